//! A solution, and the naive function that it is compared with.

/// The input's layout and constraints.
pub const SPEC: &str = include_str!("../spec.txt");

/// Add a field for each name in the spec that you need, such as `pub n: usize` or `pub a: Vec<i64>`.
#[derive(Debug, serde::Deserialize)]
pub struct Input {}

/// Gives the right answer, however slowly. It may be of any type.
pub fn naive(input: &Input) -> i64 {
    todo!("write the naive function, to answer {input:?}")
}

/// The function to test.
pub fn fast(input: &Input) -> i64 {
    todo!("write the solution, to answer {input:?}")
}
