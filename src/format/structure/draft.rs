//! Changes to a text, gathered in any order and applied at once.

use std::cmp::Reverse;
use std::ops::Range;

use super::grammar::{Run, Unit};
use super::text::Text;

enum Change {
    Erase,
    /// A word goes with one of the spaces beside it.
    EraseWord,
    Write(String),
}

pub(super) struct Draft<'a> {
    text: &'a Text,
    changes: Vec<(Range<usize>, Change)>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(text: &'a Text) -> Self {
        Self {
            text,
            changes: Vec::new(),
        }
    }

    pub(super) fn write(&mut self, word: usize, value: impl ToString) {
        self.changes
            .push((self.text.span(word), Change::Write(value.to_string())));
    }

    pub(super) fn write_character(&mut self, byte: usize, character: u8) {
        self.changes
            .push((byte..byte + 1, Change::Write(char::from(character).into())));
    }

    pub(super) fn erase_lines(&mut self, lines: Range<usize>) {
        self.changes
            .push((self.text.bytes_of(lines), Change::Erase));
    }

    pub(super) fn erase_words(&mut self, words: Range<usize>) {
        let bytes = self.text.span(words.start).start..self.text.span(words.end - 1).end;
        self.changes.push((bytes, Change::EraseWord));
    }

    pub(super) fn erase_members(&mut self, run: &Run, members: Range<usize>) {
        let members = members.start..members.end.min(run.len());
        if members.is_empty() {
            return;
        }
        let extent = run.member(members.start).start..run.member(members.end - 1).end;
        match run.unit {
            Unit::Case | Unit::Row => self.erase_lines(extent),
            Unit::Word => self.erase_words(extent),
            Unit::Character => self.changes.push((extent, Change::Erase)),
        }
    }

    /// Where changes overlap, the wider one holds, and erasing comes before writing.
    pub(super) fn finish(mut self) -> String {
        let source = self.text.source();
        self.changes.sort_by_key(|(bytes, change)| {
            (
                bytes.start,
                Reverse(bytes.end),
                matches!(change, Change::Write(_)),
            )
        });
        let mut result = String::with_capacity(source.len());
        let mut copied = 0;
        for (bytes, change) in self.changes {
            if bytes.start < copied {
                continue;
            }
            result.push_str(&source[copied..bytes.start]);
            copied = bytes.end;
            match change {
                Change::Erase => {}
                Change::EraseWord if result.ends_with(' ') => drop(result.pop()),
                Change::EraseWord => copied += usize::from(source[copied..].starts_with(' ')),
                Change::Write(value) => result.push_str(&value),
            }
        }
        result + &source[copied..]
    }
}
