//! The text between and below the cases: labels, comments, rules and claimed answers.
//!
//! Only what cannot be part of an input is passed over.

use super::answers::{self, MAX_ANSWERS};
use super::heading::{MAX_TEXT_BYTES, after_input_label, at_numbers, looks_like_row};
use super::labels::{self, LabelKind, Labelled};
use super::notes::{Forgiven, Notes};
use super::words::{Cursor, characters, is_gap, is_number};

/// How many lines of titles may stand between a case count and its first case.
const MAX_TITLE_LINES: usize = 4;
/// The name of answers that stand under no label. No line of text can spell it.
const NO_LABEL: &str = "\n";

/// What is known of the input above the remarks.
#[derive(Clone, Copy)]
pub(super) struct Above {
    pub cells: &'static str,
    /// The width of the last grid.
    pub width: usize,
    /// How many cases there were, and so how many answers may stand without a label.
    pub cases: usize,
    pub count: Count,
}

/// The case count of the input above.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Absent,
    /// More cases must follow.
    Unmet,
    /// The input is complete, and a next one would start with a count too.
    Met,
}

pub(super) struct Remarks {
    pub claimed: Vec<String>,
    /// The cursor is at what may be more input, not at the end of the text.
    pub more_follows: bool,
}

/// Moves past everything that is not input.
pub(super) fn skip(cursor: &mut Cursor<'_>, above: Above, notes: &mut Notes) -> Remarks {
    let mut reader = RemarkReader {
        above,
        found: Vec::new(),
        bare_answers: 0,
    };
    let (start, mut more_follows) = (cursor.offset(), false);
    while !cursor.line.chars().all(is_gap) || cursor.next_line() {
        if cursor.offset() - start > MAX_TEXT_BYTES || !reader.take_line(cursor, notes) {
            more_follows = true;
            break;
        }
        cursor.skip_line();
    }
    let mut found = reader.found;
    found.retain(|answer| answer.label != LabelKind::Unknown || answer.words.len() <= above.cases);
    let mut claimed = labels::claimed(found);
    claimed.truncate(MAX_ANSWERS);
    if !claimed.is_empty() {
        notes.add(Forgiven::Answer);
    }
    Remarks {
        claimed,
        more_follows,
    }
}

struct RemarkReader {
    above: Above,
    /// The last is the label that a line of bare answers stands under.
    found: Vec<Labelled>,
    bare_answers: usize,
}

impl RemarkReader {
    /// Returns false if the line may be input.
    fn take_line(&mut self, cursor: &mut Cursor<'_>, notes: &mut Notes) -> bool {
        let cells = self.above.cells;
        let starts_input = |after: &Cursor<'_>| {
            at_size(after, cells) || self.above.count == Count::Met && at_case_count(after, cells)
        };
        if let Some(after) = after_input_label(cursor).filter(starts_input) {
            notes.add(Forgiven::OtherText);
            *cursor = after;
            return false;
        }
        if LabelKind::at_start(cursor.line).is_none() {
            let answers = answers::bare(cursor.line, cells);
            if !answers.is_empty() && !starts_case(cursor, cells) {
                return !self.is_case_count(cursor) && self.take_bare(answers);
            }
            if could_be_input(cursor, cells) && !is_rule(cursor, self.above.width) {
                return false;
            }
        }
        notes.add(Forgiven::OtherText);
        self.take_text(cursor);
        true
    }

    /// A lone number above a size line may also be the answer to the case before it.
    fn is_case_count(&self, cursor: &Cursor<'_>) -> bool {
        let is_answer = match self.found.last() {
            Some(last) if last.label == LabelKind::Input => false,
            Some(last) if last.label != LabelKind::Unknown && last.words.is_empty() => true,
            Some(last) if !last.awaits_answer() && last.words.len() >= self.above.cases => false,
            _ => self.above.count == Count::Absent,
        };
        !is_answer && self.above.count != Count::Unmet && at_case_count(cursor, self.above.cells)
    }

    fn take_bare(&mut self, answers: Vec<String>) -> bool {
        if self
            .found
            .last()
            .is_none_or(|last| last.label == LabelKind::Input)
        {
            self.found.push(Labelled::new(LabelKind::Output, NO_LABEL));
        }
        let last = self.found.last_mut().expect("one was just added");
        if last.name == NO_LABEL {
            self.bare_answers += answers.len();
            if self.bare_answers > self.above.cases {
                return false;
            }
        }
        last.extend(answers);
        true
    }

    fn take_text(&mut self, cursor: &Cursor<'_>) {
        let line = cursor.line.trim_end();
        let waiting = self.found.last_mut().filter(|last| last.words.is_empty());
        if let Some(waiting) = waiting.filter(|last| last.label > LabelKind::Unknown) {
            // An underline, a code fence's language, or the answer in bold or in a comment.
            let inner = line.trim_matches(|c: char| !c.is_alphanumeric());
            let answers = answers::bare(inner, "");
            if ["", "text"].contains(&inner) || !answers.is_empty() {
                return waiting.extend(answers);
            }
        }
        let labelled = answers::labelled(line);
        if labelled.is_empty() && !cursor.at_line_end() {
            self.found.push(Labelled::new(LabelKind::Unknown, line));
        }
        self.found.extend(labelled);
    }
}

/// Whether the cursor's line is a lone number above the start of a case.
pub(super) fn at_case_count(cursor: &Cursor<'_>, cells: &str) -> bool {
    if cursor.numbers_ahead(1) == 0 || cursor.words_on_line().nth(1).is_some() {
        return false;
    }
    let mut next = cursor.clone();
    (0..=MAX_TITLE_LINES).any(|_| !next.next_line() || at_numbers(&next)) && at_size(&next, cells)
}

/// Whether the cursor is at two numbers that rows or switches follow, on this line or the next.
fn at_size(cursor: &Cursor<'_>, cells: &str) -> bool {
    let mut body = cursor.clone();
    body.word_on_line();
    body.word_on_line();
    cursor.numbers_ahead(2) == 2 && at_body(body, cells)
}

fn at_body(mut cursor: Cursor<'_>, cells: &str) -> bool {
    cursor.find_word();
    if cells.is_empty() {
        return cursor.numbers_ahead(4) == 4;
    }
    if cursor.in_mid_line {
        cursor.line = cursor.words_on_line().next().unwrap_or(cursor.line);
    }
    looks_like_row(&cursor, cells) && answers::bare(cursor.line, cells).is_empty()
}

/// Whether a line of numbers is input after all: a switch, or a size with a row under it.
fn starts_case(cursor: &Cursor<'_>, cells: &str) -> bool {
    let mut next = cursor.clone();
    next.next_line();
    match cursor.numbers_ahead(2) {
        // The two numbers of the size may be on a line each.
        1 => next.numbers_ahead(2) == 1 && next.word_on_line().is_some() && at_body(next, cells),
        2 => cells.is_empty() || at_body(next, cells),
        _ => false,
    }
}

/// Words after the input on its own line, or around four numbers, are not taken for prose.
fn could_be_input(cursor: &Cursor<'_>, cells: &str) -> bool {
    let numbers = cursor.words_on_line().filter(|word| is_number(word));
    at_numbers(cursor)
        || looks_like_row(cursor, cells)
        || cursor.in_mid_line && !cursor.at_line_end()
        || numbers.count() >= 4
}

/// Whether the line is a horizontal rule such as `#########`, which is no row of this width.
fn is_rule(cursor: &Cursor<'_>, width: usize) -> bool {
    let mut marks = characters(cursor.line);
    let length = marks.clone().count();
    let is_repeated = marks
        .next()
        .is_some_and(|first| first.is_ascii_punctuation() && marks.all(|mark| mark == first));
    !cursor.in_mid_line && is_repeated && length >= 3 && length.abs_diff(width) > 1
}
