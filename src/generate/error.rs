//! Why no input can be made from a format.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GenerateError {
    /// The line of the spec, or 0 if no single line is the cause.
    pub line: usize,
    pub cause: String,
}

impl GenerateError {
    pub(crate) fn unsatisfiable(line: usize) -> Self {
        let cause = match line {
            0 => tr!(
                "found no input that satisfies all the constraints",
                "모든 제약을 만족하는 입력을 찾지 못했습니다"
            ),
            _ => tr!(
                "found no input that satisfies this together with the other constraints",
                "이 제약과 다른 제약을 함께 만족하는 입력을 찾지 못했습니다"
            ),
        };
        Self { line, cause }
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, cause } = self;
        match line {
            0 => formatter.write_str(cause),
            _ => formatter.write_str(&tr!("line {line}: {cause}", "{line}번째 줄: {cause}")),
        }
    }
}

impl std::error::Error for GenerateError {}
