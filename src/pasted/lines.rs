//! The lines of a pasted text, cleaned of what the format has no use for.
//!
//! Cleaning overwrites with spaces, so a place in the cleaned text leads back to the pasted one.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::ops::Range;

use super::labels::{self, COLONS, LabelKind};
use super::notes::{self, Notes};
use crate::format::{Kind, Schema};
use crate::input::InputError;
use crate::text::as_seen;

/// Punctuation of lists, tables and code spans.
const SEPARATORS: [char; 8] = [',', ';', '|', '"', '\'', '`', '[', ']'];
const COMMENT_STARTS: [&str; 5] = ["//", "/*", "<-", "←", "# "];
const LINE_MARKS: [char; 8] = ['#', '/', '>', '*', '-', '%', '!', '•'];
const WRITTEN_BREAKS: [&str; 6] = ["\\r", "\\n", "<br>", "<br/>", "<br />", "/"];

/// The characters that a format uses. Those are never taken for a slip.
#[derive(Default)]
pub(super) struct Spelling {
    used: BTreeSet<char>,
    /// Of each string, or list of words.
    alphabets: Vec<Vec<char>>,
    pub starts_with_number: bool,
}

impl Spelling {
    pub(super) fn of(schema: &Schema) -> Self {
        let alphabet = |variable| {
            let facts = schema.facts(variable);
            let words = || Some(facts.one_of.as_ref()?.concat().chars().collect());
            facts.alphabet.clone().or_else(words)
        };
        let first = schema.format.variables.first().map(|first| first.kind);
        Self {
            used: schema.characters(),
            alphabets: schema.variables().filter_map(alphabet).collect(),
            starts_with_number: matches!(first, Some(Kind::Integer | Kind::Decimal { .. })),
        }
    }

    pub(super) fn uses(&self, character: char) -> bool {
        self.used.contains(&character)
    }

    /// Whether one string of the format may hold all of these characters.
    pub(super) fn spells(&self, word: &str) -> bool {
        (self.alphabets.iter()).any(|all| word.chars().all(|one| all.contains(&one)))
    }

    /// Changes only what nobody can see, and keeps a line break at the end.
    pub(super) fn visible(&self, text: &str, notes: &mut Notes) -> String {
        let mut seen = |character: char| {
            let seen = as_seen(character);
            let is_kept = seen == Some(character) || self.uses(character);
            notes.add_if(!is_kept, notes::ODD_SPACES);
            if is_kept { Some(character) } else { seen }
        };
        let lines = text.lines().flat_map(|line| line.chars().chain(['\n']));
        lines.filter_map(&mut seen).collect()
    }

    /// The characters that a line stands for, each with its column from 0.
    fn characters(&self, line: &str, notes: &mut Notes) -> Vec<(usize, char)> {
        let mut all = Vec::with_capacity(line.len());
        for (column, (offset, given)) in line.char_indices().enumerate() {
            let after = &line[offset + given.len_utf8()..];
            // `1,000` may be one number or two.
            let groups_digits = || {
                line[..offset].ends_with(char::is_numeric)
                    && after.bytes().take_while(u8::is_ascii_digit).count() == 3
            };
            let upper = given.to_ascii_uppercase();
            let (meant, times, note) = match given {
                _ if given.is_ascii_digit() || given == ' ' || self.uses(given) => (given, 1, None),
                '\t' => (' ', 1, Some(notes::TABS)),
                '…' => ('.', 3, Some(notes::LOOK_ALIKES)),
                '−' => ('-', 1, Some(notes::LOOK_ALIKES)),
                '！'..='～' => (narrow(given), 1, Some(notes::LOOK_ALIKES)),
                '\\' if after.starts_with(['*', '#', '$', '.']) => {
                    (' ', 0, Some(notes::LOOK_ALIKES))
                }
                _ if SEPARATORS.contains(&given) && !groups_digits() && !self.spells(" ") => {
                    (' ', 1, Some(notes::SEPARATORS))
                }
                _ if self.uses(upper) => (upper, 1, Some(notes::LOWER_CASE)),
                _ => match as_seen(given) {
                    Some(seen) if seen == given => (given, 1, None),
                    seen => (' ', usize::from(seen.is_some()), Some(notes::ODD_SPACES)),
                },
            };
            note.into_iter().for_each(|note| notes.add(note));
            all.extend(repeat_n((column, meant), times));
        }
        all
    }

    /// A line without its mark, its comment and the leading zeros of its numbers.
    fn cleaned(&self, line: &Line<'_>, notes: &mut Notes) -> String {
        let is_plain = |it: char| it.is_ascii_digit() || it == ' ' || self.uses(it);
        let has_zero = line.pasted.starts_with('0') || line.pasted.contains(" 0");
        if line.pasted == line.unmarked && !has_zero && line.pasted.chars().all(is_plain) {
            return line.pasted.to_owned();
        }
        let first = line.pasted[..line.pasted.len() - line.unmarked.len()]
            .chars()
            .count();
        let blank_mark = |(column, character)| if column < first { ' ' } else { character };
        let characters = self.characters(line.pasted, notes).into_iter();
        let mut text: String = characters.map(blank_mark).collect();
        for start in COMMENT_STARTS
            .iter()
            .filter(|start| !start.starts_with(|it| self.uses(it)))
        {
            let mut found = text.match_indices(start).map(|(offset, _)| offset);
            if let Some(offset) = found.find(|&at| at == 0 || text[..at].ends_with(' ')) {
                text.truncate(offset);
                notes.add(notes::OTHER_TEXT);
            }
        }
        let words = text.split(' ').map(|word| {
            let digits = word.trim_start_matches('0').len().max(1);
            if digits >= word.len() || !is_digits(word) || self.spells(word) {
                return word.to_owned();
            }
            notes.add(notes::LEADING_ZEROS);
            " ".repeat(word.len() - digits) + &word[word.len() - digits..]
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// A text of one line, without the `\n`, `<br>` or `/` that stand for its line breaks.
    pub(super) fn without_written_breaks(&self, text: &str, notes: &mut Notes) -> String {
        let mut text = text.to_owned();
        if !text.trim().contains('\n') && !text.contains("//") {
            for written in WRITTEN_BREAKS {
                if text.contains(written) && !written.starts_with(|first| self.uses(first)) {
                    text = text.replace(written, &" ".repeat(written.len()));
                    notes.add(notes::LINE_BREAKS);
                }
            }
        }
        text
    }
}

fn narrow(full_width: char) -> char {
    char::from((u32::from(full_width) - 0xFEE0) as u8)
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A sign counts, so that `-1` is refused as a number and not passed over as a label.
pub(super) fn is_number(word: &str) -> bool {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    unsigned.splitn(2, '.').all(is_digits)
}

/// As the first line of an input does, and `1 번 반례` does not.
pub(super) fn starts_with_number(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(is_number) && !words.next().is_some_and(labels::is_korean)
}

pub(super) struct Line<'a> {
    pasted: &'a str,
    /// Without the comment mark that stands before every line.
    pub unmarked: &'a str,
    /// Its offset in the cleaned text.
    pub start: usize,
    /// A code fence or a clear label. No input goes on past it.
    pub is_label: bool,
}

pub(super) struct Lines<'a> {
    pub spelling: &'a Spelling,
    pub all: Vec<Line<'a>>,
    /// Has the same lines. Of a label, only the input in `Input: 4 5` is left.
    pub text: String,
    /// The offsets of the labels.
    labels: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// `is_label` takes the number of a line, from 0, and its text.
    pub(super) fn new(
        pasted: &'a str,
        spelling: &'a Spelling,
        cleans: bool,
        is_label: impl Fn(usize, &str) -> bool,
    ) -> Self {
        let mark = line_mark(pasted).filter(|_| spelling.starts_with_number);
        let (mut all, mut text, mut labels) = (Vec::new(), String::new(), Vec::new());
        for (index, pasted) in pasted.lines().enumerate() {
            let unmarked = mark.and_then(|mark| without_mark(pasted, mark));
            let unmarked = unmarked.unwrap_or(pasted);
            let line = Line {
                pasted,
                unmarked,
                start: text.len(),
                is_label: is_label(index, unmarked),
            };
            let cleaned = match cleans {
                true => spelling.cleaned(&line, &mut Notes::default()),
                false => pasted.to_owned(),
            };
            if !line.is_label {
                text += &cleaned;
            } else if let Some((LabelKind::Input, _)) = LabelKind::at_start(unmarked)
                && let Some((label, input)) = cleaned.split_once(&COLONS[..2])
            {
                text.extend(repeat_n(' ', label.chars().count() + 1));
                text += input.trim_end_matches('*');
            }
            labels.extend(line.is_label.then_some(line.start));
            text.push('\n');
            all.push(line);
        }
        Self {
            spelling,
            all,
            text,
            labels,
        }
    }

    /// The number of the line that holds an offset, from 0.
    pub(super) fn index(&self, offset: usize) -> usize {
        (self.all.partition_point(|line| line.start <= offset)).saturating_sub(1)
    }

    /// From an offset to the end of its line.
    pub(super) fn rest(&self, offset: usize) -> &str {
        self.text[offset..].lines().next().unwrap_or_default()
    }

    /// The offset of the next label, or else of the end.
    pub(super) fn limit(&self, offset: usize) -> usize {
        let next = self.labels.partition_point(|&label| label <= offset);
        self.labels.get(next).copied().unwrap_or(self.text.len())
    }

    /// The same text with no blank line and no space between the cells of a row. It has the same
    /// length, and every line of it that is left ends where it did.
    pub(super) fn packed(&self) -> String {
        let pack = |line: &str| {
            let joined = line.replace(' ', "");
            let is_spaced = line.split_whitespace().count() == joined.chars().count();
            if joined.is_empty() {
                " ".repeat(line.len() + 1)
            } else if is_spaced && self.spelling.spells(&joined) {
                " ".repeat(line.len() - joined.len()) + &joined + "\n"
            } else {
                format!("{line}\n")
            }
        };
        self.text.lines().map(pack).collect()
    }

    /// Adds what was cleaned from the lines that hold these offsets.
    pub(super) fn add_notes(&self, span: Range<usize>, notes: &mut Notes) {
        for line in &self.all[self.index(span.start)..=self.index(span.end)] {
            notes.add_if(line.pasted != line.unmarked, notes::MARKS);
            if !line.is_label {
                self.spelling.cleaned(line, notes);
            }
        }
    }

    /// An error at the place in the pasted text that an offset stands for.
    pub(super) fn error(&self, offset: usize, cause: String) -> InputError {
        let index = self.index(offset);
        let (line, column) = match self.all.get(index).filter(|_| offset < self.text.len()) {
            Some(Line { pasted, start, .. }) => {
                let characters = self.spelling.characters(pasted, &mut Notes::default());
                let found = characters.get(self.text[*start..offset].chars().count());
                (index, found.map_or(pasted.chars().count(), |found| found.0))
            }
            None => (self.all.len(), 0),
        };
        InputError {
            line: line + 1,
            column: column + 1,
            cause,
        }
    }
}

/// The comment or quotation mark before the first line of numbers and the line after it, with a
/// space if one follows: that tells the comment `# .J` from the wall in `#.J`.
fn line_mark(text: &str) -> Option<&str> {
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .peekable();
    while let Some(line) = lines.next().filter(|line| !starts_with_number(line)) {
        let rest = line.trim_start_matches(LINE_MARKS);
        let space = rest.chars().next().filter(|first| first.is_whitespace());
        let mark = &line[..line.len() - rest.len() + space.map_or(0, char::len_utf8)];
        let goes_on = |next: &&str| without_mark(next, mark).is_some();
        if starts_with_number(rest) && lines.peek().is_none_or(goes_on) {
            return Some(mark);
        }
    }
    None
}

fn without_mark<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let is_bare = line.trim() == mark.trim();
    (line.trim_start().strip_prefix(mark)).or(is_bare.then_some(""))
}
