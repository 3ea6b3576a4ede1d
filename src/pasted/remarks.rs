//! The text between and below the cases: labels, comments, rules and claimed answers.
//!
//! Only what cannot be part of an input is passed over.

use super::InputError;
use super::inputs::{Reader, unexpected};
use super::labels::{self, LabelKind, Labelled};
use super::lines::{is_number, starts_with_number};
use super::notes::{self, Notes};

/// More text than this in one stretch is the wrong file, not a remark.
pub(super) const MAX_TEXT_BYTES: usize = 64 << 10;
/// The name of answers that stand under no label. No line of text can spell it.
const NO_LABEL: &str = "\n";

/// What is known of the input above the remarks.
#[derive(Clone, Copy)]
pub(super) struct Above<'a> {
    pub case: &'a str,
    /// How many one-word answers may stand without a label.
    pub answerable: usize,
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
    /// Where more input may start.
    pub next: Option<usize>,
    /// A label announces that input.
    pub has_label: bool,
}

impl Reader<'_> {
    /// Reads from `start` up to whatever may be input.
    pub(super) fn remarks(
        &self,
        start: usize,
        above: Above<'_>,
        notes: &mut Notes,
    ) -> Result<Remarks, InputError> {
        let (mut found, mut next) = (Vec::new(), None);
        let first = self.lines.index(start);
        for (index, line) in self.lines.all.iter().enumerate().skip(first) {
            let offset = line.start.max(start);
            let cleaned = self.lines.rest(offset).trim();
            let remark = if index == first {
                cleaned
            } else {
                line.unmarked.trim()
            };
            if self.has_one_word_answers() && offset - start > MAX_TEXT_BYTES {
                return Err(self.lines.error(offset, unexpected(remark)));
            }
            let is_input = if cleaned.is_empty() {
                false
            } else if line.is_label && index > first {
                self.case(offset).is_some() || self.is_count(offset) || !self.has_one_word_answers()
            } else if self.has_one_word_answers() {
                self.is_input_or_bare_answer(offset, index == first, above, &mut found)
            } else {
                self.continues_input(offset, index - first, above, &found)
            };
            notes.add_if(line.is_label && index > first, notes::OTHER_TEXT);
            if is_input {
                next = Some(self.skip_blanks(offset));
                break;
            }
            if !self.has_one_word_answers() {
                notes.add_if(
                    !remark.is_empty() && !is_answer_line(remark),
                    notes::OTHER_TEXT,
                );
                add_free_text(remark, line.is_label, &mut found);
            } else if !remark.is_empty() && (line.is_label || labels::bare(cleaned).is_empty()) {
                notes.add(notes::OTHER_TEXT);
                add_text(remark, cleaned.is_empty() && !line.is_label, &mut found);
            }
        }
        let is_inline = next.is_some_and(|next| {
            self.lines.index(next) > first && self.lines.all[self.lines.index(next)].is_label
        });
        let has_label = is_inline || found.last().is_some_and(|it| it.label == LabelKind::Input);
        found.retain(|it| it.label != LabelKind::Unknown || it.words.len() <= above.answerable);
        let claimed = labels::claimed(found);
        Ok(Remarks {
            claimed,
            next,
            has_label,
        })
    }

    /// Whether the line may be input. If it is nothing but answers instead, adds them.
    fn is_input_or_bare_answer(
        &self,
        offset: usize,
        is_mid_line: bool,
        above: Above<'_>,
        found: &mut Vec<Labelled>,
    ) -> bool {
        let line = self.lines.rest(offset).trim();
        let (bare, is_row) = (labels::bare(line), self.is_row(line, above.case));
        if self.case(offset).is_some() || line.contains(' ') && has_same_shape(above.case, line) {
            return true;
        }
        if bare.is_empty() || is_row && !line.eq_ignore_ascii_case("impossible") {
            let numbers = line.split_whitespace().filter(|word| is_number(word));
            let may_be_input =
                is_row || is_mid_line || starts_with_number(line) || numbers.count() >= 4;
            return may_be_input && LabelKind::at_start(line).is_none();
        }
        // A lone number above a case may be a count, or the answer to the case before it.
        let is_answer = match found.last() {
            Some(last) if last.label == LabelKind::Input => false,
            Some(last) if last.label != LabelKind::Unknown && last.words.is_empty() => true,
            Some(last) if !last.awaits_answer() && last.words.len() >= above.answerable => false,
            _ => above.count == Count::Absent,
        };
        if !is_answer && above.count != Count::Unmet && self.is_count(offset) {
            return true;
        }
        let last = open_label(found);
        if last.name == NO_LABEL && last.words.len() + bare.len() > above.answerable {
            return true;
        }
        last.extend(bare);
        false
    }

    /// Where any words may be an answer, more input needs a count or a label to announce it.
    fn continues_input(
        &self,
        offset: usize,
        distance: usize,
        above: Above<'_>,
        found: &[Labelled],
    ) -> bool {
        let line = self.lines.rest(offset).trim();
        let last = found.last().map(|last| last.label);
        let is_answer = last.is_some_and(|last| last > LabelKind::Unknown);
        match above.count {
            _ if last == Some(LabelKind::Input) || distance == 0 => true,
            Count::Unmet => self.case(offset).is_some() || !is_answer && starts_with_number(line),
            Count::Absent
                if last.is_none() && self.has_own_count() && self.case(offset).is_some() =>
            {
                true
            }
            _ => {
                distance == 1
                    && self.layout.is_some()
                    && is_answer_line(line)
                    && has_same_shape(above.case, line)
            }
        }
    }

    /// Whether the line could be a row of the grid above, perhaps with a slip in it.
    fn is_row(&self, line: &str, case: &str) -> bool {
        let (spelling, cells) = (self.lines.spelling, line.replace(' ', ""));
        let (words, length) = (line.split_whitespace().count(), cells.chars().count());
        let marks = cells
            .chars()
            .filter(|&it| !it.is_alphanumeric() && spelling.uses(it));
        let is_prose = |it: char| it.is_numeric() || it.is_alphabetic() && !it.is_ascii();
        let is_rule = length >= 3
            && cells.starts_with(|it: char| {
                it.is_ascii_punctuation() && line.chars().all(|other| other == it)
            })
            && (case.lines().rev().take(2)).all(|row| row.len().abs_diff(length) > 1);
        let is_cells = (words == 1 || words == length) && spelling.spells(&cells);
        !is_rule
            && line != "*/"
            && !cells.contains(is_prose)
            && (is_cells || 2 * marks.count() >= length)
    }
}

/// Whether the line looks like one more of the list that the case ends with.
fn has_same_shape(case: &str, line: &str) -> bool {
    let shape = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [word] if word.len() > 1 && !is_number(word) => Some((1, word.len())),
        [] | [_] => None,
        ref words => Some((words.len(), usize::from(is_number(words[0])))),
    };
    let last = case.lines().last().and_then(shape);
    last.is_some() && last == shape(line)
}

/// The label that a line of bare answers stands under.
fn open_label(found: &mut Vec<Labelled>) -> &mut Labelled {
    if found
        .last()
        .is_none_or(|last| last.label == LabelKind::Input)
    {
        found.push(Labelled::new(LabelKind::Output, NO_LABEL));
    }
    found.last_mut().expect("one was just added")
}

/// Adds a line of text, where answers are one word each.
fn add_text(line: &str, is_comment: bool, found: &mut Vec<Labelled>) {
    let waiting = found.last_mut().filter(|last| last.words.is_empty());
    if let Some(waiting) = waiting.filter(|last| last.label > LabelKind::Unknown) {
        // An underline, a code fence's language, or the answer in bold or in a comment.
        let inner = line.trim_matches(|it: char| !it.is_alphanumeric());
        let answers = labels::bare(inner);
        if ["", "text"].contains(&inner) || !answers.is_empty() {
            return waiting.extend(answers);
        }
    }
    let labelled = labels::labelled(line);
    if labelled.is_empty() && !is_comment && !labels::is_fence(line) {
        found.push(Labelled::new(LabelKind::Unknown, line));
    }
    found.extend(labelled);
}

/// Not a sentence, a rule or a comment.
fn is_answer_line(line: &str) -> bool {
    let is_rule = line.len() >= 3 && line.chars().all(|it| "-=_".contains(it));
    let is_sentence = line.ends_with(['!', '?', ':'])
        || line.ends_with('.') && line.contains(char::is_alphabetic);
    line.is_ascii() && !is_rule && !is_sentence && !line.starts_with("//")
}

/// Adds a line of text, where any words may be an answer.
fn add_free_text(line: &str, is_label: bool, found: &mut Vec<Labelled>) {
    let words = |text: &str| {
        text.split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let mut clauses = labels::labelled(line);
    clauses.retain(|clause| clause.label > LabelKind::Unknown && !clause.words.is_empty());
    let label = labels::clear(line, true).filter(|_| is_label && clauses.len() <= 1);
    if let Some((label, value)) = label {
        let name = line[..line
            .find(value)
            .filter(|_| !value.is_empty())
            .unwrap_or(line.len())]
            .trim();
        let mut answer = Labelled::new(label, name.replace(char::is_numeric, ""));
        answer.words = clauses
            .pop()
            .filter(|_| labels::is_korean(value))
            .map_or_else(|| words(value), |clause| clause.words);
        answer.may_be_numbering = is_number(value) && !line.contains([':', '：', '>', '→']);
        found.push(answer);
    } else if !clauses.is_empty() && (is_label || found.is_empty()) {
        found.extend(clauses);
    } else if !line.is_empty() && !is_label && is_answer_line(line) {
        open_label(found).extend(words(line));
    }
}
