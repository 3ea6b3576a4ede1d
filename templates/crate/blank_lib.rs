//! A solution, and the naive function that it is held to.

/// The input's layout and constraints.
pub const SPEC: &str = include_str!("../spec.txt");

/// From the whole input to the right output, however slowly.
pub fn naive(input: &str) -> String {
    todo!("write the naive function, to answer {input:?}")
}

/// From the whole input to the whole output.
pub fn fast(input: &str) -> String {
    todo!("write the solution, to answer {input:?}")
}
