//! An input as lines of words, before anything is known of its meaning.

use std::ops::Range;

use crate::input::Size;

/// Longer runs of digits are strings.
const MAX_DIGITS: usize = 19;

pub(super) struct Text {
    source: String,
    words: Vec<Range<u32>>,
    /// The first word and first byte of each line, and of the end.
    starts: Vec<(u32, u32)>,
}

impl Text {
    pub(super) fn new(source: String) -> Self {
        let mut words = Vec::new();
        let mut starts = Vec::new();
        let mut offset = 0;
        for line in source.split_inclusive('\n') {
            starts.push((words.len() as u32, offset));
            for piece in line.as_bytes().split_inclusive(u8::is_ascii_whitespace) {
                let length = piece.trim_ascii_end().len() as u32;
                if length > 0 {
                    words.push(offset..offset + length);
                }
                offset += piece.len() as u32;
            }
        }
        starts.push((words.len() as u32, offset));
        Self {
            source,
            words,
            starts,
        }
    }

    pub(super) fn source(&self) -> &str {
        &self.source
    }

    pub(super) fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    fn start(&self, line: usize) -> (usize, usize) {
        let (word, byte) = self.starts[line.min(self.line_count())];
        (word as usize, byte as usize)
    }

    /// The words of these lines. Lines past the end are empty.
    pub(super) fn words_of(&self, lines: Range<usize>) -> Range<usize> {
        self.start(lines.start).0..self.start(lines.end).0
    }

    pub(super) fn words_on(&self, line: usize) -> Range<usize> {
        self.words_of(line..line + 1)
    }

    pub(super) fn bytes_of(&self, lines: Range<usize>) -> Range<usize> {
        self.start(lines.start).1..self.start(lines.end).1
    }

    pub(super) fn line(&self, line: usize) -> &str {
        self.source[self.bytes_of(line..line + 1)].trim_ascii()
    }

    pub(super) fn line_of(&self, word: usize) -> usize {
        self.starts
            .partition_point(|&(first, _)| first as usize <= word)
            - 1
    }

    pub(super) fn span(&self, word: usize) -> Range<usize> {
        self.words[word].start as usize..self.words[word].end as usize
    }

    pub(super) fn word(&self, word: usize) -> &str {
        &self.source[self.span(word)]
    }

    /// The value of an integer written as a program would print it. Two can be added safely.
    pub(super) fn number(&self, word: usize) -> Option<i64> {
        let word = self.word(word);
        let digits = word.strip_prefix('-').unwrap_or(word);
        let plain = word == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
        if !plain || digits.len() > MAX_DIGITS {
            return None;
        }
        word.parse()
            .ok()
            .filter(|value: &i64| value.unsigned_abs() < 1 << 62)
    }
}

/// Lower for the characters that a reader takes for background.
pub(super) fn weight(character: u8) -> u64 {
    if character == b'.' {
        0
    } else {
        character.into()
    }
}

/// A run of digits is one element, and so is every other visible character.
pub(crate) fn size(input: &str) -> Size {
    let mut size = Size {
        cases: 1,
        side: input.len(),
        ..Size::default()
    };
    for run in input
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    {
        if run[0].is_ascii_whitespace() {
            continue;
        }
        size.elements += 1;
        size.clutter = size.clutter.saturating_add(if run[0].is_ascii_digit() {
            // In groups, so that a sum of many long numbers still tells them apart.
            run.rchunks(12)
                .zip(0..)
                .map(|(group, place)| value(group) << (4 * place.min(1)))
                .sum()
        } else {
            weight(run[0])
        });
    }
    size
}

fn value(digits: &[u8]) -> u64 {
    digits
        .iter()
        .fold(0, |value, digit| value * 10 + u64::from(digit - b'0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plainly_written_integers_are_numbers() {
        let text =
            Text::new("0 -7 007 +1 -0 1.5 1000000000000000000 99999999999999999999\n".into());
        let numbers: Vec<_> = (0..text.word_count())
            .map(|word| text.number(word))
            .collect();
        assert_eq!(
            numbers,
            [
                Some(0),
                Some(-7),
                None,
                None,
                None,
                None,
                Some(10_i64.pow(18)),
                None
            ]
        );
    }

    #[test]
    fn words_know_their_lines_across_empty_ones() {
        let text = Text::new("a b\n\n c\n".into());
        assert_eq!([0, 1, 2].map(|word| text.line_of(word)), [0, 0, 2]);
        assert_eq!(text.words_on(1), 2..2);
        assert_eq!(text.words_on(9), 3..3);
    }

    #[test]
    fn fewer_elements_come_before_shorter_text_and_lower_values() {
        let ascending = ["1000\n", "1 .\n", "1 #\n", "2 #\n", "10 #\n", "1 ..\n"].map(size);
        assert!(ascending.is_sorted_by(|a, b| a < b));
        assert!(size("0111\n") < size("10111\n"));
    }
}
