//! Reading inputs strictly, as a judge's validator would, and the order in which they shrink.

mod scanner;

use std::fmt;

pub(crate) use scanner::{Field, Scanner, describe};

/// A lazy sequence of inputs.
pub(crate) type Inputs = Box<dyn Iterator<Item = String> + Send>;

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

/// Shrinks one input. It keeps the parsed form of the best input so far.
pub(crate) trait Shrinker {
    /// The next candidate, boldest first. `None` once nothing more is worth trying on the best input.
    fn propose(&mut self) -> Option<String>;

    /// The last candidate failed too, and is now the best input. Without this call, it passed.
    fn accept(&mut self);
    /// Before the first candidate: asks for random ones of no greater [`Size::bulk`], in place of
    /// smaller ones. Returns whether it can give such.
    fn walk(&mut self, _seed: u64) -> bool {
        false
    }
}

/// How large an input is. The order of the fields is the order of shrinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    /// Test cases. It is 1 where they are not known.
    pub cases: usize,
    /// Cells or switches, or in plain text numbers and other visible characters. Over all cases.
    pub elements: usize,
    /// The longest side of a grid, or the bytes of plain text.
    pub side: usize,
    /// Lower for lower numbers, plainer cells and earlier letters.
    pub clutter: u64,
}

impl Size {
    /// The size without its cosmetic parts.
    pub(crate) fn bulk(self) -> (usize, usize) {
        (self.cases, self.elements)
    }
}

/// The length of a text of unknown layout, in words.
#[cfg(feature = "cli")]
pub(crate) fn describe_length(lines: usize, words: usize) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    let english = format!(
        "{lines} line{}, {words} word{}",
        plural(lines),
        plural(words)
    );
    tr!("{english}", "{lines}줄, 토큰 {words}개")
}
