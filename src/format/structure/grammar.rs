//! Which lines an input has, and which numbers say how many.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::text::Text;

/// The words that play one part, such as every edge's weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Field {
    /// The [`Line::id`].
    pub line: u8,
    pub column: u8,
    /// Tells the kinds of a [`Shape::Tagged`] line apart.
    pub tag: u16,
}

/// A number that stands for a word.
pub(super) fn fingerprint(word: &str) -> i64 {
    let mut hasher = DefaultHasher::new();
    word.hash(&mut hasher);
    hasher.finish() as i64
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Count {
    /// `times` × the field's latest value + `plus`.
    Stated {
        field: Field,
        times: usize,
        plus: isize,
    },
    Exactly(usize),
    /// Up to the end of the line, or of the input.
    Rest,
    /// Up to a closing line, such as `0 0`.
    Until(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// So many words, each with a meaning of its own.
    Columns(usize),
    /// `head` such words, then a list.
    List { head: usize, count: Count },
    /// The first word says what the others mean, as in a query.
    Tagged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub id: u8,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Line(Line),
    Rows(Count, Line),
    /// Several lines that repeat together, as test cases do.
    Cases(Count, Vec<Item>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unit {
    Case,
    Row,
    Word,
    Character,
}

/// Things of one kind that follow each other in an input.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub unit: Unit,
    /// The first field of its members, which names the run across inputs.
    pub field: Field,
    /// Its lines, words or bytes.
    pub extent: Range<usize>,
    /// For cases, the first line of each and the end.
    pub case_starts: Vec<usize>,
    /// The word that states its length, with that count's `times` and `plus`.
    pub counted_by: Option<usize>,
    pub times: usize,
    pub plus: isize,
}

impl Run {
    pub(super) fn new(unit: Unit, field: Field, extent: Range<usize>) -> Self {
        Self {
            unit,
            field,
            extent,
            case_starts: Vec::new(),
            counted_by: None,
            times: 1,
            plus: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        match self.unit {
            Unit::Case => self.case_starts.len() - 1,
            _ => self.extent.len(),
        }
    }

    /// The lines, word or byte of one member.
    pub(super) fn member(&self, index: usize) -> Range<usize> {
        match self.unit {
            Unit::Case => self.case_starts[index]..self.case_starts[index + 1],
            _ => self.extent.start + index..self.extent.start + index + 1,
        }
    }
}

/// What one word turned out to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub field: Field,
    /// The first line of its test case, plus one; 0 outside any.
    pub case: u32,
    /// Whether its field occurs just once in a case, as those of a header do.
    pub single: bool,
}

/// An input as a grammar reads it.
#[derive(Default)]
pub(super) struct Reading {
    /// One for each word.
    pub places: Vec<Place>,
    /// Inner runs come before those that hold them.
    pub runs: Vec<Run>,
}

/// Reads the whole of `text`.
pub(super) fn read(grammar: &[Item], text: &Text) -> Option<Reading> {
    let mut reading = Reading::default();
    let mut cursor = Cursor::new(text);
    for item in grammar {
        cursor.read(item, &mut reading)?;
    }
    cursor.is_done().then_some(reading)
}

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub text: &'a Text,
    pub line: usize,
    /// The words so far that a count may refer to.
    pub known: Vec<(Field, usize)>,
    case: u32,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a Text) -> Self {
        Self {
            text,
            line: 0,
            known: Vec::new(),
            case: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.text.words_on(self.line).start == self.text.word_count()
    }

    fn word_of(&self, field: Field) -> Option<usize> {
        self.known
            .iter()
            .rfind(|known| known.0 == field)
            .map(|known| known.1)
    }

    /// What a count comes to here, if it is known in advance.
    pub(super) fn amount(&self, count: &Count) -> Option<usize> {
        match *count {
            Count::Stated { field, times, plus } => {
                let value = usize::try_from(self.text.number(self.word_of(field)?)?).ok()?;
                value.checked_mul(times)?.checked_add_signed(plus)
            }
            Count::Exactly(amount) => Some(amount),
            Count::Rest | Count::Until(_) => None,
        }
    }

    /// Whether another member follows the `done` that have been read.
    pub(super) fn goes_on(&self, count: &Count, done: usize) -> Option<bool> {
        let more = match count {
            Count::Rest => !self.is_done(),
            Count::Until(closing) => self.text.line(self.line) != closing,
            _ => done < self.amount(count)?,
        };
        (!more || self.line < self.text.line_count()).then_some(more)
    }

    pub(super) fn read(&mut self, item: &Item, reading: &mut Reading) -> Option<()> {
        let (first, outer) = (self.line, self.known.len());
        match item {
            Item::Line(line) => self.read_line(line, true, reading)?,
            Item::Rows(count, line) => {
                while self.goes_on(count, self.line - first)? {
                    self.read_line(line, false, reading)?;
                    self.known.truncate(outer);
                }
                let field = Field {
                    line: line.id,
                    ..Field::default()
                };
                reading
                    .runs
                    .push(self.counted(Run::new(Unit::Row, field, first..self.line), count));
            }
            Item::Cases(count, body) => {
                let mut case_starts = vec![first];
                while self.goes_on(count, case_starts.len() - 1)? {
                    let start = self.line;
                    self.case = start as u32 + 1;
                    body.iter().try_for_each(|item| self.read(item, reading))?;
                    self.known.truncate(outer);
                    case_starts.push((self.line > start).then_some(self.line)?);
                }
                self.case = 0;
                let run = Run::new(Unit::Case, Field::default(), first..self.line);
                reading
                    .runs
                    .push(self.counted(Run { case_starts, ..run }, count));
            }
        }
        Some(())
    }

    fn counted(&self, run: Run, count: &Count) -> Run {
        match *count {
            Count::Stated { field, times, plus } => Run {
                counted_by: self.word_of(field),
                times,
                plus,
                ..run
            },
            _ => run,
        }
    }

    fn read_line(&mut self, line: &Line, single: bool, reading: &mut Reading) -> Option<()> {
        let words = self.text.words_on(self.line);
        let case = self.case;
        let field = |column: usize, tag| Field {
            line: line.id,
            column: column.min(255) as u8,
            tag,
        };
        let head = match line.shape {
            Shape::Columns(width) => (words.len() == width).then_some(width)?,
            Shape::List { head, .. } => (words.len() >= head).then_some(head)?,
            Shape::Tagged => words.len(),
        };
        let tagged = line.shape == Shape::Tagged && head > 0;
        let tag = if tagged {
            fingerprint(self.text.word(words.start)) as u16 | 1
        } else {
            0
        };
        for column in 0..head {
            let field = field(column, if column == 0 { 0 } else { tag });
            self.known.push((field, words.start + column));
            reading.places.push(Place {
                field,
                case,
                single,
            });
        }
        if let Shape::List { count, .. } = &line.shape {
            let run = Run::new(Unit::Word, field(head, 0), words.start + head..words.end);
            if *count != Count::Rest && self.amount(count)? != run.len() {
                return None;
            }
            let place = Place {
                field: run.field,
                case,
                single: false,
            };
            reading.places.extend(std::iter::repeat_n(place, run.len()));
            reading.runs.push(self.counted(run, count));
        }
        self.line += 1;
        Some(())
    }
}
