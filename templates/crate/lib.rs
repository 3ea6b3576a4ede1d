//! The largest sum of one or more neighbouring integers.

/// The input's layout and constraints.
pub const SPEC: &str = include_str!("../spec.txt");

/// Its fields are filled by the names in the spec.
#[derive(Debug, serde::Deserialize)]
pub struct Input {
    pub a: Vec<i64>,
}

/// Tries everything, and so is plainly right.
pub fn naive(input: &Input) -> i64 {
    let runs = (1..=input.a.len()).flat_map(|length| input.a.windows(length));
    runs.map(|run| run.iter().sum()).max().unwrap()
}

/// Has a bug to find.
pub fn fast(input: &Input) -> i64 {
    let (mut best, mut current) = (0, 0);
    for number in &input.a {
        current = current.max(0) + number;
        best = best.max(current);
    }
    best
}
