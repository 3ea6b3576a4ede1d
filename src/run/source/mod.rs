//! Reading and editing a source file. Edits keep every line number.

mod local_files;
mod outline;
mod read;

use std::ops::Range;

pub(super) use self::local_files::LocalFiles;
pub(super) use self::outline::{Outline, Quote, Syntax};
pub(crate) use self::read::read_source;
use crate::findings::build_warning::BuildWarning;
pub(super) use crate::text::pattern;

#[derive(Clone)]
pub(super) struct Source {
    pub text: String,
    pub outline: Outline,
    pub warnings: Vec<BuildWarning>,
    syntax: &'static Syntax,
}

impl Source {
    pub(super) fn new(text: String, syntax: &'static Syntax) -> Self {
        Self {
            outline: Outline::of(&text, syntax),
            text,
            warnings: Vec::new(),
            syntax,
        }
    }

    /// Applies replacements that are in order and do not overlap.
    pub(super) fn edit<Text: AsRef<str>>(&mut self, edits: &[(Range<usize>, Text)]) {
        if edits.is_empty() {
            return;
        }
        let (mut text, mut done) = (String::new(), 0);
        for (range, replacement) in edits {
            text.extend([&self.text[done..range.start], replacement.as_ref()]);
            done = range.end;
        }
        self.text = text + &self.text[done..];
        self.outline = Outline::of(&self.text, self.syntax);
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Replaces non-breaking and invisible spaces outside strings and comments, as in code from blogs.
    pub(super) fn replace_odd_spaces(&mut self) {
        let replacement = |character| match character {
            _ if crate::text::is_odd_space(character) => Some(" "),
            _ if crate::text::is_zero_width(character) => Some(""),
            _ => None,
        };
        let edits: Vec<_> = (self.outline.code.char_indices())
            .filter_map(|(at, character)| {
                Some((at..at + character.len_utf8(), replacement(character)?))
            })
            .collect();
        if let Some((first, _)) = edits.first() {
            let line = self.line_at(first.start);
            self.warnings.push(BuildWarning::OddSpaces { line });
        }
        self.edit(&edits);
    }
}
