//! One case of a pasted text: its size, and its switches or rows.

use std::fmt::Write;

use super::notes::{Forgiven, Notes};
use super::rows::GridSize;
use super::words::{Cursor, characters, error_at, glyphs, is_line_break};
use super::{Body, Description, Field, InputError};
use crate::input::Scanner;

/// An input in its strict form, with the place in the pasted text of each of its lines.
#[derive(Default)]
pub(super) struct Draft<'a> {
    pub text: String,
    origins: Vec<&'a str>,
}

impl<'a> Draft<'a> {
    pub(super) fn start_line(&mut self, origin: &'a str) {
        self.origins.push(origin);
    }

    pub(super) fn put_count_first(&mut self, count: usize, origin: &'a str) {
        self.text.insert_str(0, &format!("{count}\n"));
        self.origins.insert(0, origin);
    }

    /// The input, or the problem's own objection to it at its place in `pasted`.
    pub(super) fn validated(
        self,
        problem: &Description<'_>,
        pasted: &str,
    ) -> Result<String, InputError> {
        let Err(error) = (problem.validate)(self.text.as_bytes()) else {
            return Ok(self.text);
        };
        let origin = self.origins.get(error.line - 1).or(self.origins.last());
        let origin = origin.copied().unwrap_or(pasted);
        let line = origin.split(is_line_break).next().unwrap_or(origin);
        let place = glyphs(line)
            .nth(error.column - 1)
            .map_or(line, |(place, _)| place);
        Err(error_at(pasted, place, error.cause))
    }
}

pub(super) struct Reader<'a> {
    pub problem: &'a Description<'a>,
    pub cells: &'static str,
    pub cursor: Cursor<'a>,
    pub draft: Draft<'a>,
    pub notes: Notes,
    /// Where the current case gives its size.
    pub size_line: &'a str,
    /// The case goes on after its size on the same line, so line breaks say nothing.
    pub flowing: bool,
    /// The width of the last grid.
    pub width: usize,
}

impl Reader<'_> {
    pub(super) fn case(&mut self) -> Result<(), InputError> {
        match self.problem.layout.body {
            Body::Grid {
                height,
                width,
                width_first,
                key_line,
                ..
            } => {
                let (height, width) = if width_first {
                    let (width, height) = self.size(width, height)?;
                    (height, width)
                } else {
                    self.size(height, width)?
                };
                self.width = width;
                self.rows(GridSize {
                    height,
                    width,
                    width_first,
                })?;
                if key_line {
                    self.key_line(width)?;
                }
                Ok(())
            }
            Body::Switches { side, count } => {
                let (side, count) = self.size(side, count)?;
                self.switches(side, count)
            }
        }
    }

    fn size(&mut self, first: Field, second: Field) -> Result<(usize, usize), InputError> {
        self.cursor.find_word();
        self.size_line = self.cursor.line;
        self.draft.start_line(self.size_line);
        let first = self.number(first)?;
        if self.cursor.at_line_end() {
            self.notes.add(Forgiven::LineBreaks);
        }
        let second = self.number(second)?;
        self.flowing = !self.cursor.at_line_end();
        let _ = writeln!(self.draft.text, "{first} {second}");
        Ok((first, second))
    }

    fn switches(&mut self, side: usize, count: usize) -> Result<(), InputError> {
        for given in 0..count {
            if self.cursor.at_line_end() {
                self.check_switch_line(given, count)?;
            } else {
                self.notes.add(Forgiven::LineBreaks);
            }
            self.draft.start_line(self.cursor.line);
            for (name, end) in [("x", ' '), ("y", ' '), ("a", ' '), ("b", '\n')] {
                let word = self.cursor.find_word();
                if word.is_some_and(|word| characters(word).eq(['0'])) {
                    return Err(self.cursor.error(tr!(
                        "{name} is 0, but rooms count from 1",
                        "{name} 값이 0입니다. 방 번호는 1부터 셉니다"
                    )));
                }
                let room = self.number(Field::new(name, 1, side))?;
                let _ = write!(self.draft.text, "{room}{end}");
            }
        }
        Ok(())
    }

    /// Moves to the next line of switches, which must not end in the middle of one.
    fn check_switch_line(&mut self, given: usize, count: usize) -> Result<(), InputError> {
        self.cursor.find_word();
        let numbers = self.cursor.numbers_ahead(usize::MAX);
        let words = self.cursor.words_on_line().count();
        let cause = if numbers == 0 && words != 4 {
            tr!(
                "{count} switches announced, {given} given",
                "스위치가 {count}개라고 했는데 {given}개만 있습니다"
            )
        } else if !self.flowing && numbers == words && !numbers.is_multiple_of(4) {
            tr!(
                "a switch is 4 numbers, but this line has {numbers}",
                "스위치는 수 4개로 적는데 이 줄에는 {numbers}개가 있습니다"
            )
        } else {
            return Ok(());
        };
        Err(self.cursor.error(cause))
    }

    pub(super) fn number(&mut self, field: Field) -> Result<usize, InputError> {
        let name = field.name;
        let is_digits = |word: &&str| characters(word).all(|glyph| glyph.is_ascii_digit());
        let Some(word) = self.cursor.find_word().filter(is_digits) else {
            return Err(self
                .cursor
                .unexpected(&tr!("the number {name}", "수 {name}")));
        };
        self.cursor.word_on_line();
        let significant = characters(word).skip_while(|&digit| digit == '0');
        let mut digits: String = significant.take(32).collect();
        if digits.is_empty() {
            digits.push('0');
        }
        if characters(word).count() > digits.len() {
            self.notes.add(Forgiven::LeadingZeros);
        }
        digits.push('\n');
        match Scanner::new(digits.as_bytes()).numbers([field]) {
            Ok([value]) => Ok(value),
            Err(error) => Err(self.cursor.error_at(word, error.cause)),
        }
    }

    pub(super) fn missing_size(&self) -> InputError {
        let layout = self.problem.layout;
        let [first, second] = match layout.body {
            Body::Grid {
                height,
                width,
                width_first: true,
                ..
            } => [width, height],
            Body::Grid { height, width, .. } => [height, width],
            Body::Switches { side, count } => [side, count],
        }
        .map(|field| field.name);
        if self.cursor.text.trim().is_empty() {
            return self
                .cursor
                .error(tr!("the input is empty", "입력이 비어 있습니다"));
        }
        self.cursor.unexpected(&tr!(
            "the size line `{first} {second}`",
            "크기를 적은 줄 `{first} {second}`"
        ))
    }
}
