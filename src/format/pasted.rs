//! What the reader of pasted text needs to know of a format.

use std::collections::BTreeSet;

use super::read::{Reader, Spacing};
use super::schema::Schema;
use super::tree::{End, Expr, Format, Item};
use crate::input::InputError;

impl Schema {
    /// Reads the input at `offset` with any blanks, and checks no constraint. Returns it with exact
    /// spacing, and the offset of its end.
    pub(crate) fn respace(
        &self,
        text: &str,
        offset: usize,
        ignores_line_breaks: bool,
    ) -> Result<(String, usize), InputError> {
        let spacing = match ignores_line_breaks {
            true => Spacing::AnyWhitespace,
            false => Spacing::AnyBlanks,
        };
        let mut reader = Reader::new(self, text, offset, spacing);
        match reader.read_start() {
            Ok(()) => Ok((self.write(&reader.input), reader.cursor.offset)),
            Err(mismatch) => Err(mismatch.into_error(self, &reader.input, text)),
        }
    }

    /// If an input is a line with a count, and then so many cases: the layout of one case. Its
    /// constraints are not fit to be checked.
    pub(crate) fn one_case(&self) -> Option<Self> {
        let [Item::Value(count), Item::Literal(end), Item::Repeat(cases)] = &self.format.layout[..]
        else {
            return None;
        };
        let is_counted = cases.end == End::Last(Expr::Element(*count, Vec::new()));
        (end == "\n" && cases.is_cases && cases.first == 1 && is_counted).then(|| {
            Self::new(Format {
                layout: cases.body.clone(),
                ..self.format.clone()
            })
        })
    }

    /// The characters of its strings, words and punctuation.
    pub(crate) fn characters(&self) -> BTreeSet<char> {
        let mut all = BTreeSet::new();
        for facts in self.variables().map(|variable| self.facts(variable)) {
            all.extend(facts.alphabet.iter().flatten());
            all.extend(facts.one_of.iter().flatten().flat_map(|word| word.chars()));
        }
        let mut items = Vec::from_iter(&self.format.layout);
        while let Some(item) = items.pop() {
            match item {
                Item::Value(_) => {}
                Item::Literal(text) => all.extend(text.chars()),
                Item::Repeat(repeat) => {
                    all.extend(repeat.separator.chars());
                    if let End::Sentinel(text) = &repeat.end {
                        all.extend(text.chars());
                    }
                    items.extend(&repeat.body);
                }
                Item::Choice(_, kinds) => items.extend(kinds.iter().flatten()),
                Item::UnlessZero(_, inner) => items.extend(inner),
            }
        }
        all
    }
}
