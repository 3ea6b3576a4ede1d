//! The case count, the sizes and the switches: from a pasted text to strict inputs.

use std::fmt::Write;

use super::margin::{self, Claim, looks_like_row};
use super::notes::{Forgiven, Notes};
use super::rows::Shape;
use super::words::{Cursor, characters, error_at, glyphs, is_line_break, is_number, offset};
use super::{Body, Field, InputError, Reading};
use crate::input::Scanner;
use crate::problem::builtin::BuiltIn;

/// The count above several inputs of a problem that has one case per input.
const EXTRA_COUNT: Field = Field::new("T", 1, 1000);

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

    /// The input, or the problem's own objection to it at its place in `pasted`.
    fn validated(self, problem: &dyn BuiltIn, pasted: &str) -> Result<String, InputError> {
        let Err(error) = problem.validate(self.text.as_bytes()) else {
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
    pub problem: &'a dyn BuiltIn,
    pub cells: &'static str,
    pub cursor: Cursor<'a>,
    pub draft: Draft<'a>,
    pub notes: Notes,
    /// Where the current case gives its size.
    pub size_line: &'a str,
    /// The case goes on after its size on the same line, so line breaks say nothing.
    pub flowing: bool,
}

pub(super) fn read(problem: &dyn BuiltIn, text: &str, notes: Notes) -> Result<Reading, InputError> {
    let cells = problem.info().layout.cells();
    let reader = Reader {
        problem,
        cells,
        cursor: Cursor::new(text, cells),
        draft: Draft::default(),
        notes,
        size_line: text,
        flowing: false,
    };
    reader.read()
}

impl Reader<'_> {
    fn read(mut self) -> Result<Reading, InputError> {
        let (problem, text) = (self.problem, self.cursor.text);
        let own_count = problem.info().layout.cases;
        if !margin::skip_heading(&mut self.cursor, self.cells, &mut self.notes) {
            return Err(self.missing_size());
        }
        let start = self.cursor.line;
        let announced = self.case_count(own_count)?;
        let most = announced.or(own_count.map(|field| field.most)).unwrap_or(1);

        let (mut inputs, mut claim, mut given) = (Vec::new(), Claim::default(), 0);
        let mut end = 0;
        let mut goes_on = announced.is_none()
            || claim.skip_remarks(&mut self.cursor, self.cells, 0, &mut self.notes);
        while given == 0 || goes_on && given < most && !looks_like_row(&self.cursor, self.cells) {
            self.case()?;
            given += 1;
            end = self.cursor.offset();
            if own_count.is_none() {
                inputs.push(std::mem::take(&mut self.draft).validated(problem, text)?);
            }
            let bare_answers = if given < announced.unwrap_or(0) {
                0
            } else {
                given
            };
            goes_on =
                claim.skip_remarks(&mut self.cursor, self.cells, bare_answers, &mut self.notes);
        }
        if goes_on {
            return Err(self.surplus(announced));
        }
        if let Some(announced) = announced.filter(|&announced| given < announced) {
            return Err(self.cursor.error(tr!(
                "{announced} cases announced, {given} given",
                "테스트 케이스가 {announced}개라고 했는데 {given}개만 있습니다"
            )));
        }
        if own_count.is_some() {
            self.draft.text.insert_str(0, &format!("{given}\n"));
            self.draft.origins.insert(0, start);
            inputs.push(self.draft.validated(problem, text)?);
        }
        self.notes.survey(text, &text[offset(text, start)..end]);
        Ok(Reading {
            inputs,
            notes: self.notes.into_texts(),
            claimed_answer: claim.into_text(),
        })
    }

    /// Reads the case count if the text has one: three numbers come before the first row, not two.
    fn case_count(&mut self, own_count: Option<Field>) -> Result<Option<usize>, InputError> {
        let mut next = self.cursor.clone();
        next.skip_line();
        Claim::default().skip_remarks(&mut next, self.cells, 0, &mut Notes::default());
        let (here, below) = (self.cursor.numbers_ahead(5), next.numbers_ahead(3));
        let present = match self.problem.info().layout.body {
            Body::Switches { .. } if here == 4 => return Err(self.missing_size()),
            Body::Switches { .. } => here == 1 && below == 2,
            Body::Grid { .. } if here == 1 && below == 1 => {
                next.word();
                next.word().is_some_and(is_number)
            }
            Body::Grid { .. } => here == 3 || here == 1 && (below > 1 || own_count.is_some()),
        };
        match (present, own_count) {
            (true, None) => self.notes.add(Forgiven::ExtraCaseCount),
            (false, Some(_)) => self.notes.add(Forgiven::MissingCaseCount),
            _ => {}
        }
        let count = present.then(|| self.number(own_count.unwrap_or(EXTRA_COUNT)));
        count.transpose()
    }

    fn case(&mut self) -> Result<(), InputError> {
        match self.problem.info().layout.body {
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
                self.rows(Shape {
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

    fn number(&mut self, field: Field) -> Result<usize, InputError> {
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

    fn missing_size(&self) -> InputError {
        let layout = self.problem.info().layout;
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

    /// Why the text should have ended at the cursor.
    fn surplus(&mut self, announced: Option<usize>) -> InputError {
        self.cursor.find_word();
        let numbers = self.cursor.numbers_ahead(4);
        let cause = match announced {
            _ if !self.cursor.in_mid_line && looks_like_row(&self.cursor, self.cells) => tr!(
                "the grid has more rows than its size says",
                "격자의 행이 적힌 크기보다 많습니다"
            ),
            _ if numbers == 4 && self.cells.is_empty() => tr!(
                "there are more switches than announced",
                "스위치가 적힌 개수보다 많습니다"
            ),
            Some(count) if numbers == 2 => tr!(
                "there are more cases than the {count} announced",
                "테스트 케이스가 적힌 {count}개보다 많습니다"
            ),
            None if numbers == 2 => tr!(
                "another input starts here; give one at a time, or their count on the first line",
                "여기서 다른 입력이 시작됩니다. 하나씩 넣거나 첫 줄에 개수를 적으세요"
            ),
            _ => return self.cursor.unexpected(&crate::input::describe(None)),
        };
        self.cursor.error(cause)
    }
}
