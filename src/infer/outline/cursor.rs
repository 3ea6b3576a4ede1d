//! Reads an input by an outline, one part at a time.

use super::super::words::Words;
use super::{Count, Field, Line, Part, Shape};

/// Hears of each value: its field, its text, and the words that a count there could refer to.
pub(super) type Visitor<'v, 'a> = &'v mut dyn FnMut(Field, &'a str, &Cursor<'a>);

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub words: &'a Words<'a>,
    pub line: usize,
    /// The numbers so far that a count may refer to.
    pub known: Vec<(Field, i128)>,
}

pub(super) fn reads<'a>(outline: &[Part], words: &'a Words<'a>) -> bool {
    let mut cursor = Cursor::new(words);
    let mut parts = outline.iter();
    parts.all(|part| cursor.read(part, None).is_some()) && cursor.is_done()
}

impl<'a> Cursor<'a> {
    pub(super) fn new(words: &'a Words<'a>) -> Self {
        Self {
            words,
            line: 0,
            known: Vec::new(),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.line >= self.words.line_count()
    }

    pub(super) fn value_of(&self, field: Field) -> Option<i128> {
        let known = self.known.iter().rfind(|known| known.0 == field)?;
        Some(known.1)
    }

    /// What a count comes to here, if it is known in advance.
    pub(super) fn amount(&self, count: &Count) -> Option<usize> {
        match *count {
            Count::Stated { field, times, plus } => {
                let value = usize::try_from(self.value_of(field)?).ok()?;
                value.checked_mul(times)?.checked_add_signed(plus)
            }
            Count::Exactly(amount) => Some(amount),
            Count::RowNumber | Count::Rest | Count::Until(_) => None,
        }
    }

    /// Whether another row or case follows the `done` that have been read.
    pub(super) fn goes_on(&self, count: &Count, done: usize) -> Option<bool> {
        let more = match count {
            Count::Rest => !self.is_done(),
            Count::Until(sentinel) => self.words.line(self.line) != sentinel,
            _ => {
                // Each takes a line, so most values that are no count fail at once.
                let left = self.amount(count)?.saturating_sub(done);
                (left <= self.words.line_count().saturating_sub(self.line)).then_some(left > 0)?
            }
        };
        (!more || !self.is_done()).then_some(more)
    }

    pub(super) fn read(
        &mut self,
        part: &Part,
        mut visitor: Option<&mut Visitor<'_, 'a>>,
    ) -> Option<()> {
        let (first, outer) = (self.line, self.known.len());
        let count = match part {
            Part::Line(line) => return self.read_line(line, 0, visitor),
            Part::Rows(count, line) => {
                while self.goes_on(count, self.line - first)? {
                    self.read_line(line, self.line - first, visitor.as_deref_mut())?;
                    self.known.truncate(outer);
                }
                count
            }
            Part::Cases(count, body) => {
                let mut done = 0;
                while self.goes_on(count, done)? {
                    let start = self.line;
                    for part in body {
                        self.read(part, visitor.as_deref_mut())?;
                    }
                    self.known.truncate(outer);
                    done = (self.line > start).then_some(done + 1)?;
                }
                count
            }
        };
        self.line += usize::from(matches!(count, Count::Until(_)));
        Some(())
    }

    fn read_line(
        &mut self,
        line: &Line,
        row: usize,
        mut visitor: Option<&mut Visitor<'_, 'a>>,
    ) -> Option<()> {
        let mut words = self.words.on(self.line);
        let mut field = Field {
            line: line.id,
            ..Field::default()
        };
        let head = match &line.shape {
            Shape::Text => {
                (!self.is_done()).then_some(())?;
                if let Some(visit) = visitor {
                    visit(field, self.words.line(self.line), self);
                }
                self.line += 1;
                return Some(());
            }
            Shape::Columns(width) => (words.len() == *width).then_some(*width)?,
            Shape::List { head, .. } => (words.len() >= *head).then_some(*head)?,
            Shape::Tagged(widths) => {
                let tag = self.words.word(words.next()?);
                field.variant = widths.keys().position(|known| known == tag)?;
                (words.len() == widths[tag]).then_some(words.len())?
            }
        };
        self.words.is_regular(self.line).then_some(())?;
        for word in words.by_ref().take(head) {
            if let Some(visit) = &mut visitor {
                visit(field, self.words.word(word), self);
            }
            let number = self.words.number(word);
            self.known.extend(number.map(|number| (field, number)));
            field.column += 1;
        }
        if let Shape::List { count, .. } = &line.shape {
            let fits = match count {
                Count::Rest => head == 0 || !words.is_empty(),
                Count::RowNumber => words.len() == row + 1,
                Count::Until(sentinel) => {
                    let is_sentinel = |word| self.words.word(word) == sentinel;
                    is_sentinel(words.next_back()?) && !words.clone().any(is_sentinel)
                }
                _ => self.amount(count)? == words.len(),
            };
            fits.then_some(())?;
            if let Some(visit) = visitor {
                words.for_each(|word| visit(field, self.words.word(word), self));
            }
        }
        self.line += 1;
        Some(())
    }
}
