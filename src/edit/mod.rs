//! Small changes to a source file, made on its syntax tree. Nothing here builds or runs a program.

mod experiments;
mod literals;
mod place;
mod propose;
mod switch;
mod syntax;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use std::ops::Range;

pub(crate) use experiments::UnsetLocal;
pub(crate) use literals::Hints;
pub(crate) use propose::propose;
pub(crate) use switch::{OUT_OF_STEPS, REACHED, Switch, refused_edits};
pub(crate) use syntax::{Grammar, Syntax};

/// Replaces one stretch of a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    pub(crate) fn apply(&self, source: &str) -> String {
        self.apply_within(source, &(0..source.len()))
    }

    /// The new text of a stretch that covers the edit.
    fn apply_within(&self, source: &str, within: &Range<usize>) -> String {
        let (before, after) = (within.start..self.range.start, self.range.end..within.end);
        [&source[before], &self.text, &source[after]].concat()
    }

    /// The number of the edited line, counted from 1, and its whole text before and after.
    pub(crate) fn line<'s>(&self, source: &'s str) -> (usize, &'s str, String) {
        let line = syntax::line_around(source, self.range.start);
        let number = source[..line.start].matches('\n').count() + 1;
        (
            number,
            &source[line.clone()],
            self.apply_within(source, &line),
        )
    }
}

/// The new text of `within`, after edits that lie in it and do not overlap.
fn apply_all(source: &str, within: Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let (mut text, mut done) = (String::new(), within.start);
    for edit in edits {
        text.extend([&source[done..edit.range.start], &edit.text]);
        done = edit.range.end;
    }
    text + &source[done..within.end]
}
