//! An input as lines of words, before anything is known of its meaning.

use std::ops::Range;

/// Longer runs of digits are strings.
const MAX_DIGITS: usize = 19;

pub(super) struct Words<'a> {
    text: &'a str,
    words: Vec<Range<usize>>,
    /// The first word and first byte of each line, and of the end.
    starts: Vec<(usize, usize)>,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut words = Vec::new();
        let mut starts = Vec::new();
        let mut offset = 0;
        for line in text.split_inclusive('\n') {
            starts.push((words.len(), offset));
            for piece in line.as_bytes().split_inclusive(u8::is_ascii_whitespace) {
                let length = piece.trim_ascii_end().len();
                if length > 0 {
                    words.push(offset..offset + length);
                }
                offset += piece.len();
            }
        }
        starts.push((words.len(), offset));
        Self {
            text,
            words,
            starts,
        }
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn start(&self, line: usize) -> (usize, usize) {
        self.starts[line.min(self.line_count())]
    }

    /// The words of a line. Lines past the end are empty.
    pub(super) fn on(&self, line: usize) -> Range<usize> {
        self.start(line).0..self.start(line + 1).0
    }

    pub(super) fn line(&self, line: usize) -> &'a str {
        self.text[self.start(line).1..self.start(line + 1).1].trim_ascii_end()
    }

    /// Whether single blanks part the line's words, so that they can be read one by one.
    pub(super) fn is_regular(&self, line: usize) -> bool {
        let words = &self.words[self.on(line)];
        let mut expected_start = self.start(line).1;
        words.iter().all(|word| {
            let follows = word.start == expected_start;
            expected_start = word.end + 1;
            follows
        })
    }

    pub(super) fn word(&self, word: usize) -> &'a str {
        &self.text[self.words[word].clone()]
    }

    pub(super) fn number(&self, word: usize) -> Option<i128> {
        integer(self.word(word))
    }
}

/// The value of an integer written as a program would print it.
pub(super) fn integer(word: &str) -> Option<i128> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    (is_plain && digits.len() <= MAX_DIGITS)
        .then(|| word.parse().ok())
        .flatten()
}

/// How many digits follow the point of a number, which is 0 for an integer.
pub(super) fn decimal_places(word: &str) -> Option<u32> {
    let Some((whole, fraction)) = word.split_once('.') else {
        return integer(word).map(|_| 0);
    };
    let is_decimal = (integer(whole).is_some() || whole == "-0")
        && (1..MAX_DIGITS).contains(&fraction.len())
        && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let is_minus_zero = whole == "-0" && fraction.bytes().all(|byte| byte == b'0');
    (is_decimal && !is_minus_zero).then_some(fraction.len() as u32)
}

/// An input without the blanks that mean nothing: those at the end of a line or of the input, and
/// those that align columns. Spaces inside other text may be data, and stay.
pub(crate) fn normalize(input: &str) -> String {
    let mut normal = String::with_capacity(input.len() + 1);
    for line in input.trim_ascii_end().lines().map(str::trim_ascii_end) {
        let is_padded = line.starts_with(' ') || line.contains("  ");
        let words = line.split_ascii_whitespace();
        if line.contains(['\t', '\r', '\x0c'])
            || (is_padded && words.clone().all(|word| decimal_places(word).is_some()))
        {
            normal += &words.collect::<Vec<_>>().join(" ");
        } else {
            normal += line;
        }
        normal.push('\n');
    }
    normal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plainly_written_integers_are_numbers() {
        let words = Words::new("0 -7 007 +1 -0 1.5 1000000000000000000 99999999999999999999\n");
        let numbers: Vec<_> = words.on(0).map(|word| words.number(word)).collect();
        let large = Some(10_i128.pow(18));
        assert_eq!(
            numbers,
            [Some(0), Some(-7), None, None, None, None, large, None]
        );
    }

    #[test]
    fn words_know_their_lines_across_empty_ones() {
        let words = Words::new("a b\n\n c\n");
        assert_eq!(
            [0, 1, 2, 9].map(|line| words.on(line)),
            [0..2, 2..2, 2..3, 3..3]
        );
        assert_eq!(
            [0, 1, 2].map(|line| words.is_regular(line)),
            [true, true, false]
        );
    }

    #[test]
    fn only_blanks_that_mean_nothing_go() {
        assert_eq!(
            normalize(" 1  2 \r\n\n#  # \n3\t4\n\n"),
            "1 2\n\n#  #\n3 4\n"
        );
        assert_eq!(normalize("7"), "7\n");
    }
}
