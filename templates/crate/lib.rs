//! The largest sum of one or more neighbouring integers.

/// The input's layout and constraints.
pub const SPEC: &str = include_str!("../spec.txt");

fn numbers(input: &str) -> Vec<i64> {
    let words = input.split_whitespace().skip(1);
    words.map(|word| word.parse().unwrap()).collect()
}

/// Tries everything, and so is plainly right.
pub fn naive(input: &str) -> String {
    let numbers = numbers(input);
    let runs = (1..=numbers.len()).flat_map(|length| numbers.windows(length));
    let sums = runs.map(|run| run.iter().sum::<i64>());
    sums.max().unwrap().to_string()
}

/// Has a bug to find.
pub fn fast(input: &str) -> String {
    let (mut best, mut current) = (0, 0);
    for number in numbers(input) {
        current = current.max(0) + number;
        best = best.max(current);
    }
    best.to_string()
}
