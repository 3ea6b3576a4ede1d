//! The text around an input: titles, labels, comments and a claimed answer.
//!
//! Only what cannot be part of the input is passed over.

use super::notes::{Forgiven, Notes};
use super::words::{Cursor, Prefix, characters, is_gap, is_number};

const INPUT_LABELS: &[&str] = &[
    "input",
    "in",
    "stdin",
    "sample",
    "example",
    "test",
    "case",
    "testcase",
    "tc",
    "counterexample",
    "text",
    "입력",
    "예제",
    "예제입력",
    "반례",
    "테스트",
    "케이스",
    "테케",
];
const ANSWER_LABELS: &[&str] = &[
    "answer",
    "answers",
    "ans",
    "output",
    "out",
    "stdout",
    "expected",
    "correct",
    "result",
    "답",
    "정답",
    "답은",
    "정답은",
    "출력",
    "예제출력",
    "결과",
    "기댓값",
    "기대값",
    "예상",
    "올바른",
];
/// Labels of an answer that is known to be wrong.
const MISTAKE_LABELS: &[&str] = &[
    "wrong", "my", "mine", "your", "yours", "actual", "got", "오답", "내", "제", "나의", "실제",
];
/// More than any input has cases.
const MAX_ANSWERS: usize = 2000;
/// More text than this in one stretch is the wrong file, not a remark.
const MAX_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Answer,
    Mistake,
}

/// The label that a line starts with, and what follows it.
fn label(line: &str) -> Option<(Label, &str)> {
    let is_trim = |character: char| !character.is_alphanumeric();
    let mut rest = line.trim_start_matches(is_gap);
    let mut found = ["->", "=>", "→"].iter().find_map(|arrow| {
        rest = rest.strip_prefix(arrow)?;
        Some(Label::Answer)
    });
    loop {
        let start = rest.trim_start_matches(is_trim);
        let word = start
            .split(|character: char| !character.is_alphabetic())
            .next()?;
        let among = |labels: &[&str]| labels.iter().any(|label| word.eq_ignore_ascii_case(label));
        found = Some(match found {
            _ if among(MISTAKE_LABELS) => Label::Mistake,
            None | Some(Label::Input) if among(ANSWER_LABELS) => Label::Answer,
            Some(label) if among(ANSWER_LABELS) || among(INPUT_LABELS) => label,
            None if among(INPUT_LABELS) => Label::Input,
            _ => break,
        });
        rest = &start[word.len()..];
    }
    // In `Sample output 1: 3` the first number belongs to the label.
    let value = rest
        .split_once([':', '：', '='])
        .map_or(rest, |(_, value)| value);
    Some((found?, value))
}

pub(super) fn is_answer_label(word: &str) -> bool {
    matches!(label(word), Some((Label::Answer, _)))
}

/// Whether the rest of the cursor's line could be a row of a grid, perhaps with a slip in it.
pub(super) fn looks_like_row(cursor: &Cursor<'_>, cells: &str) -> bool {
    let mut words = cursor.words_on_line();
    let glyphs = words.clone().flat_map(characters);
    let total = glyphs.clone().count();
    let marks = glyphs
        .clone()
        .filter(|&glyph| !glyph.is_alphabetic() && cells.contains(glyph));
    let is_prose = |glyph: char| glyph.is_numeric() || glyph.is_alphabetic() && !glyph.is_ascii();
    let one_word = words.clone().nth(1).is_none();
    let all_cells = glyphs
        .clone()
        .all(|glyph| cells.contains(glyph.to_ascii_uppercase()));
    let in_pieces = !one_word && words.any(|word| characters(word).nth(1).is_some());
    total > 0
        && label(cursor.line).is_none()
        && cursor.line.trim_end() != "*/"
        && !glyphs.clone().any(is_prose)
        && (all_cells && !in_pieces || 2 * marks.count() >= total)
}

/// Whether the cursor is at the numbers that start an input or a case, not at `1 번 반례`.
fn at_numbers(cursor: &Cursor<'_>) -> bool {
    let mut words = cursor.words_on_line();
    let is_korean = |word: &str| word.starts_with(|first| matches!(first, '가'..='힣'));
    words.next().is_some_and(is_number) && !words.next().is_some_and(is_korean)
}

/// Moves to the first number of the input. Returns false at a row of cells or the end of the text.
pub(super) fn skip_heading(cursor: &mut Cursor<'_>, cells: &str, notes: &mut Notes) -> bool {
    while cursor.next_line() && cursor.offset() <= MAX_BYTES {
        if at_numbers(cursor) {
            return true;
        }
        if let Some(inside) = inside_comment(cursor, cells) {
            notes.add(Forgiven::Prefix);
            *cursor = inside;
            return true;
        }
        notes.add(Forgiven::OtherText);
        if let Some(after) = after_input_label(cursor) {
            *cursor = after;
            return true;
        }
        let is_title = cursor.line.trim_end().chars().all(char::is_alphabetic);
        if !is_title && looks_like_row(cursor, cells) && !heads_numbers(cursor) {
            return false;
        }
    }
    false
}

/// Whether a line such as `#####` is a rule above the input: the next line starts the input, and
/// with a size.
fn heads_numbers(cursor: &Cursor<'_>) -> bool {
    let mut ahead = cursor.clone();
    let mut glyphs = characters(cursor.line);
    let first = glyphs.next();
    glyphs.all(|glyph| Some(glyph) == first) && ahead.next_line() && !is_bare_row(&ahead)
}

fn is_bare_row(cursor: &Cursor<'_>) -> bool {
    !at_numbers(cursor) && label(cursor.line).is_none()
}

/// The cursor past the comment mark, if this line and the next are an input inside a comment.
fn inside_comment<'a>(cursor: &Cursor<'a>, cells: &str) -> Option<Cursor<'a>> {
    let prefix = Prefix::of(cursor.line)?;
    let mut inside = cursor.clone();
    inside.line = prefix.strip(cursor.line)?;
    if !at_numbers(&inside) {
        return None;
    }
    let mut next = cursor.clone();
    next.next_line();
    inside.prefix = Some(prefix);
    if next.line.is_empty() || inside.words_on_line().nth(2).is_some() && !at_numbers(&next) {
        return (inside.numbers_ahead(2) == 2).then_some(inside);
    }
    prefix.strip(next.line)?;
    next = inside.clone();
    next.next_line();
    (at_numbers(&next) || looks_like_row(&next, cells)).then_some(inside)
}

/// The cursor past the label in `Input: 4 5`.
fn after_input_label<'a>(cursor: &Cursor<'a>) -> Option<Cursor<'a>> {
    let (Label::Input, value) = label(cursor.line)? else {
        return None;
    };
    let mut after = cursor.clone();
    after.line = value;
    let is_comment = Prefix::of(cursor.line).is_some();
    (!is_comment && cursor.line.contains([':', '：', '=']) && at_numbers(&after)).then_some(after)
}

/// The answers written under an input, or under each of its cases.
#[derive(Default)]
pub(super) struct Claim {
    answers: Vec<String>,
    /// The label that lines of bare answers stand under.
    heading: Option<Label>,
    /// The last answer shared a line with its label, as the `1` of `Sample output 1` does.
    may_be_numbering: bool,
}

impl Claim {
    /// Moves past everything that is not input. Returns false at the end of the text.
    /// `bare_answers` is how many answers may stand there without a label.
    pub(super) fn skip_remarks(
        &mut self,
        cursor: &mut Cursor<'_>,
        cells: &str,
        bare_answers: usize,
        notes: &mut Notes,
    ) -> bool {
        let (start, mut bare_left) = (cursor.offset(), bare_answers);
        self.heading = None;
        while !cursor.line.chars().all(is_gap) || cursor.next_line() {
            if cursor.offset() - start > MAX_BYTES {
                return true;
            }
            let answers = answers_in(cursor.line, cells);
            if let Some((label, value)) = label(cursor.line) {
                self.under_label(label, value, cursor.line, notes);
            } else if !answers.is_empty() && !starts_case(cursor, cells) {
                if self.heading.is_none() {
                    let Some(left) = bare_left.checked_sub(answers.len()) else {
                        return true;
                    };
                    bare_left = left;
                }
                self.add_bare(answers, notes);
            } else if could_be_input(cursor, cells) {
                return true;
            } else {
                notes.add(Forgiven::OtherText);
                self.heading = Some(Label::Mistake).filter(|_| !cursor.at_line_end());
            }
            cursor.skip_line();
        }
        false
    }

    fn under_label(&mut self, label: Label, value: &str, line: &str, notes: &mut Notes) {
        self.heading = Some(label).filter(|&label| label != Label::Input);
        let value = value.split('(').next().unwrap_or(value);
        let answers = answers_in(value.trim_matches(|c: char| !c.is_alphanumeric()), "");
        if label == Label::Answer {
            self.may_be_numbering =
                answers.len() == 1 && !line.contains([':', '：', '=', '>', '→']);
            self.add(answers);
            notes.add(Forgiven::Answer);
        } else {
            notes.add(Forgiven::OtherText);
        }
    }

    fn add_bare(&mut self, answers: Vec<String>, notes: &mut Notes) {
        if self.heading == Some(Label::Mistake) {
            return;
        }
        if std::mem::take(&mut self.may_be_numbering) {
            self.answers.pop();
        }
        self.add(answers);
        notes.add(Forgiven::Answer);
    }

    fn add(&mut self, answers: Vec<String>) {
        self.answers.extend(answers);
        self.answers.truncate(MAX_ANSWERS);
    }

    pub(super) fn into_text(self) -> Option<String> {
        (!self.answers.is_empty()).then(|| self.answers.join(" "))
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

/// Whether a line of numbers is input after all: a switch, or a size with a row under it.
fn starts_case(cursor: &Cursor<'_>, cells: &str) -> bool {
    let numbers = cursor.numbers_ahead(3);
    if cells.is_empty() {
        return numbers > 1;
    }
    let mut next = cursor.clone();
    let row_follows = next.next_line() && looks_like_row(&next, cells);
    numbers > 0 && row_follows && answers_in(next.line, cells).is_empty()
}

/// The words of a line if each could be an answer: a number, or a word such as `IMPOSSIBLE`.
fn answers_in(line: &str, cells: &str) -> Vec<String> {
    let is_verdict = |word: &str| {
        word.len() > 4
            && word.bytes().all(|byte| byte.is_ascii_uppercase())
            && !word.chars().all(|letter| cells.contains(letter))
    };
    let mut cursor = Cursor::new(line, "");
    cursor.next_line();
    let words = cursor.words_on_line().take(MAX_ANSWERS);
    let answers = words.map(|word| {
        let is_answer =
            is_number(word) || is_verdict(word) || word.eq_ignore_ascii_case("impossible");
        is_answer.then(|| characters(word).take(32).collect())
    });
    answers.collect::<Option<_>>().unwrap_or_default()
}
