//! Where and why an input is not legal.

use std::fmt;

/// Where and why an input is not legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError {
    /// The line, counted from 1.
    pub line: usize,
    /// The column, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl InputError {
    /// An error at byte `offset` of `text`.
    #[cold]
    pub(crate) fn at(text: &[u8], offset: usize, cause: String) -> Self {
        let before = &text[..offset.min(text.len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        Self {
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            column: before.len() - line_start + 1,
            cause,
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            line,
            column,
            cause,
        } = self;
        formatter.write_str(&tr!(
            "line {line}, column {column}: {cause}",
            "{line}번째 줄 {column}번째 칸: {cause}"
        ))
    }
}

impl std::error::Error for InputError {}
