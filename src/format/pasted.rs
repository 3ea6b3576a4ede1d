//! Reading an input as people post and save it.

use super::read::{Reader, Spacing};
use super::schema::Schema;
use crate::input::InputError;

/// Words that mark the line above an input, and the line above its answer.
const INPUT_LABELS: [&str; 8] = [
    "input", "sample", "example", "test", "입력", "예제", "반례", "入力",
];
const ANSWER_LABELS: [&str; 9] = [
    "output", "answer", "ans", "expected", "correct", "출력", "정답", "답", "出力",
];
const MAX_LABEL_LINES: usize = 3;
const MAX_LABEL_BYTES: usize = 60;

/// A pasted text, made strictly legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pasted {
    pub input: String,
    /// The lines that were skipped above the input, such as "Sample Input 1".
    pub above: Option<String>,
    /// The lines below the input, without their label. They are most likely its answer.
    pub below: Option<String>,
}

impl Schema {
    /// Forgives spacing, labels above and an answer below. It never changes a value.
    pub(crate) fn read_pasted(&self, text: &str) -> Result<Pasted, InputError> {
        if self.parse(text).is_ok() {
            return Ok(Pasted {
                input: text.to_owned(),
                above: None,
                below: None,
            });
        }
        let text = self.plain_spacing(text);
        let starts = input_starts(&text);
        // A label could pass for a string of the input, so the reading that skips labels is first.
        let labelled = starts.iter().take_while(|start| start.1).last();
        let first = labelled.map_or(0, |start| start.0);
        self.read_from(&text, first, Spacing::AnyBlanks)
            .or_else(|error| {
                let others = starts.iter().map(|start| (start.0, Spacing::AnyBlanks));
                let mut readings = others.chain([(first, Spacing::AnyWhitespace)]);
                readings
                    .find_map(|(start, spacing)| self.read_from(&text, start, spacing).ok())
                    .ok_or(error)
            })
    }

    /// Keeps the number of each line, and the characters that the format itself allows.
    fn plain_spacing(&self, text: &str) -> String {
        let is_allowed = |character: &char| {
            let mut alphabets = self
                .variables()
                .filter_map(|one| self.facts(one).alphabet.as_ref());
            !character.is_ascii() && alphabets.any(|all| all.binary_search(character).is_ok())
        };
        let plain = |character: char| match character {
            _ if is_allowed(&character) => Some(character),
            '\n' | '\r' | '\u{85}' | '\u{2028}' => Some('\n'),
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => None,
            '\u{2212}' => Some('-'),
            _ if character.is_whitespace() => Some(' '),
            _ => Some(character),
        };
        text.replace("\r\n", "\n")
            .chars()
            .filter_map(plain)
            .collect()
    }

    fn read_from(&self, text: &str, offset: usize, spacing: Spacing) -> Result<Pasted, InputError> {
        // Without a label to stop at, a list of unstated length would take in the answer.
        let label = lines(text, offset)
            .skip(1)
            .find(|(_, line)| is_answer_label(line));
        let before_label = label.map(|(end, _)| self.read_span(text, offset, end, spacing));
        match before_label {
            Some(Ok(pasted)) => Ok(pasted),
            Some(Err(error)) => self
                .read_span(text, offset, text.len(), spacing)
                .or(Err(error)),
            None => self.read_span(text, offset, text.len(), spacing),
        }
    }

    fn read_span(
        &self,
        text: &str,
        offset: usize,
        end: usize,
        spacing: Spacing,
    ) -> Result<Pasted, InputError> {
        let start = Reader::new(self, &text[..end], offset, spacing);
        let mut reader = start.clone();
        let mut outcome = reader.read_start();
        let (read, rest) = text.split_at(reader.cursor.offset);
        if outcome.is_ok() && (spacing == Spacing::AnyWhitespace || continues_list(read, rest)) {
            outcome = reader.read_end();
        }
        let input = self.write(&self.judge(start, reader.input, outcome.err())?);
        // Spacing can hide a sentinel, or an empty string.
        self.parse(&input)?;
        Ok(Pasted {
            input,
            above: Some(text[..offset].trim().to_owned()).filter(|above| !above.is_empty()),
            below: answer(rest),
        })
    }
}

/// Each line from `offset` on, trimmed, with where it starts.
fn lines(text: &str, offset: usize) -> impl Iterator<Item = (usize, &str)> {
    text[offset..]
        .split_inclusive('\n')
        .scan(offset, |next, line| {
            *next += line.len();
            Some((*next - line.len(), line.trim()))
        })
}

/// Where the input may start, and whether all that lies before is surely a label. A line of numbers
/// is never skipped: it is more likely a wrong count.
fn input_starts(text: &str) -> Vec<(usize, bool)> {
    let mut starts = Vec::new();
    let mut is_sure = true;
    for (offset, line) in lines(text, 0).filter(|(_, line)| !line.is_empty()) {
        starts.push((offset, is_sure));
        is_sure &= is_fence(line) || line.ends_with(':') || has_label(line, &INPUT_LABELS);
        if starts.len() > MAX_LABEL_LINES || !is_sure && !line.contains(char::is_alphabetic) {
            break;
        }
    }
    starts
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

fn has_label(line: &str, labels: &[&str]) -> bool {
    let mut words = line.split(|character: char| !character.is_alphabetic());
    line.len() <= MAX_LABEL_BYTES
        && words.any(|word| labels.iter().any(|label| word.eq_ignore_ascii_case(label)))
}

fn is_answer_label(line: &str) -> bool {
    is_fence(line) || has_label(line, &ANSWER_LABELS)
}

/// Whether what follows looks like more of the input than its count states.
fn continues_list(read: &str, rest: &str) -> bool {
    let shape = |line: Option<&str>| {
        let words: Vec<&str> = line.unwrap_or_default().split_whitespace().collect();
        match words[..] {
            [word] if word.len() > 1 && word.parse::<f64>().is_err() => Some((1, word.len())),
            [] | [_] => None,
            _ => Some((words.len(), 0)),
        }
    };
    let last = shape(read.lines().last());
    last.is_some() && last == shape(rest.lines().next())
}

fn answer(rest: &str) -> Option<String> {
    let lines = rest.lines().map(str::trim_end);
    let mut lines = lines
        .filter(|line| !line.is_empty() && !is_fence(line))
        .peekable();
    let label = lines.next_if(|line| has_label(line, &ANSWER_LABELS));
    let beside_label = label.and_then(|line| Some(line.split_once(':')?.1.trim()));
    let all = beside_label
        .filter(|line| !line.is_empty())
        .into_iter()
        .chain(lines);
    Some(all.flat_map(|line| [line, "\n"]).collect::<String>()).filter(|all| !all.is_empty())
}
