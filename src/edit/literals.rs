//! Other values for a number or a string of the source, partly taken from the failures.

use std::collections::BTreeSet;

use super::experiments::widen_conversions;
use crate::problem::{Case, largest_number};

const MAX_WORDS: usize = 40;
const MAX_WORD_BYTES: usize = 40;
const MAX_DIFFERENCES: usize = 4;
/// The product of two smaller numbers fits 32 bits.
const MIN_OVERFLOWING: u64 = 30_000;

/// What the failing runs suggest.
#[derive(Default)]
pub(crate) struct Hints {
    /// A word that was printed, and the right one. Either is empty where the other has no partner.
    pub(super) differences: Vec<(String, String)>,
    /// From the right outputs and the inputs.
    words: Vec<String>,
    /// The length of the first failing input, or its largest number if that is more.
    input_size: u64,
    /// Whether the first failure has numbers that could overflow.
    pub(super) has_large_numbers: bool,
}

impl Hints {
    /// The most telling failure comes first.
    pub(crate) fn add_failure(&mut self, case: &Case, output: &[u8]) {
        let texts =
            [case.expected.as_deref().unwrap_or_default(), output].map(String::from_utf8_lossy);
        let [input, expected, output] = [case.text(), &texts[0], &texts[1]];
        if self.words.is_empty() {
            self.input_size = largest_number(input).max(input.len() as u64);
            let numbers = [input, expected, output].map(largest_number);
            self.has_large_numbers = numbers.iter().any(|&it| it >= MIN_OVERFLOWING);
        }
        let padded = |text| str::split_whitespace(text).chain([""]);
        let difference = padded(output)
            .zip(padded(expected))
            .find(|(yours, right)| yours != right);
        let difference =
            difference.filter(|(yours, right)| yours.len().max(right.len()) <= MAX_WORD_BYTES);
        self.differences
            .extend(difference.map(|(yours, right)| (yours.to_owned(), right.to_owned())));
        self.differences = distinct(self.differences.drain(..).take(MAX_DIFFERENCES));

        let words = [expected, input]
            .into_iter()
            .flat_map(|text| text.split_whitespace().take(MAX_WORDS / 4));
        self.words.extend(
            words
                .filter(|word| word.len() <= MAX_WORD_BYTES)
                .map(str::to_owned),
        );
        self.words = distinct(self.words.drain(..).take(MAX_WORDS));
    }

    /// Other values for the number `value`, the likeliest first. `others` are those of the source.
    pub(super) fn numbers(&self, value: i128, others: &[i128]) -> Vec<i128> {
        let mut numbers = vec![value + 1, value - 1];
        for (yours, right) in &self.differences {
            if let (Ok(yours), Ok(right)) = (yours.parse::<i64>(), right.parse::<i64>()) {
                let (yours, right) = (i128::from(yours), i128::from(right));
                numbers.extend((yours == value).then_some(right));
                numbers.extend((value.abs() > 9).then_some(value + right - yours));
            }
        }
        match value {
            ..=2 => numbers.extend([0, 1, 2, -1, 3, 1_000_000_000, -1_000_000_000]),
            3..=64 => {
                numbers.extend([2 * value, value + 2, value - 2, 1, 0, 10 * value, 100, 1000])
            }
            _ => numbers.extend([
                2 * value,
                10 * value,
                value + 10,
                100 * value,
                value / 10,
                1 << 30,
            ]),
        }
        if value > 100_000_000 {
            numbers.extend([998_244_353, 1_000_000_007, (1 << 61) - 1]);
        }
        numbers.extend(others.iter().filter(|&&other| other > 2).take(3));
        if self.has_large_numbers {
            numbers.extend([
                10_i128.pow(18),
                -10_i128.pow(18),
                value.saturating_mul(value),
            ]);
        }
        distinct(numbers.into_iter().filter(|&number| number != value))
    }

    /// Larger lengths for an array, unless the failing input is far too small to fill it.
    pub(super) fn lengths(&self, length: i128) -> Vec<i128> {
        let may_be_short = length <= 10 * i128::from(self.input_size);
        let longer = [10 * length, (100 * length).max(300_005)];
        longer.into_iter().filter(|_| may_be_short).collect()
    }

    /// The format of `printf` that the first wrong number should have had, if that is special.
    pub(super) fn number_format(&self) -> Option<String> {
        let (_, right) = self
            .differences
            .first()
            .filter(|it| it.1.parse::<f64>().is_ok())?;
        match right.split_once('.') {
            Some((_, fraction)) => Some(format!("%.{}f", fraction.len())),
            None => {
                (right.len() > 1 && right.starts_with('0')).then(|| format!("%0{}d", right.len()))
            }
        }
    }

    /// Other texts for a string, the likeliest first. `others` are those of the source.
    pub(super) fn strings(&self, text: &str, others: &[&str]) -> Vec<String> {
        let mut texts = Vec::new();
        for (yours, right) in &self.differences {
            if !yours.is_empty() && text.contains(yours) {
                texts.push(text.replace(yours, right));
            }
            // The string may be only a part of the word.
            let start = common_length(yours.chars(), right.chars());
            let (yours, right) = (&yours[start..], &right[start..]);
            let end = common_length(yours.chars().rev(), right.chars().rev());
            let (yours, right) = (&yours[..yours.len() - end], &right[..right.len() - end]);
            match yours {
                "" => texts.extend([format!("{text}{right}"), format!("{right}{text}")]),
                _ => texts.push(text.replacen(yours, right, 1)),
            }
        }
        let is_similar = |word: &&String| {
            2 * strsim::damerau_levenshtein(&word.to_lowercase(), &text.to_lowercase())
                <= text.len()
        };
        texts.extend(self.words.iter().filter(is_similar).cloned());
        texts.extend([
            format!("{text} "),
            format!(" {text}"),
            format!("{text}\\n"),
            text.trim().to_owned(),
        ]);
        texts.extend([
            text.to_uppercase(),
            text.to_lowercase(),
            text.chars().rev().collect(),
        ]);
        if text.contains('%') {
            let precise =
                |conversion: &str| text.replace(conversion, &conversion.replace('%', "%.12"));
            texts.extend([
                widen_conversions(text),
                precise("%f"),
                precise("%lf"),
                text.replace("%d%d", "%d %d"),
            ]);
            texts.extend([text.replace("%d", "%02d"), text.replace("%c", " %c")]);
            texts.extend(["%I64d", "%l64d", "%i64d", "%ld"].map(|it| text.replace(it, "%lld")));
            // Without a label that was meant for a person.
            texts.extend(text.find('%').map(|start| text[start..].to_owned()));
        }
        texts.extend(others.iter().take(6).map(|&other| other.to_owned()));
        let words = self
            .words
            .iter()
            .filter(|word| word.parse::<f64>().is_err());
        match text.chars().count() {
            1 => texts.extend(
                distinct(self.words.iter().flat_map(|it| it.chars()))
                    .iter()
                    .take(10)
                    .map(char::to_string),
            ),
            _ => texts.extend(words.take(4).cloned()),
        }
        texts.push(String::new());
        distinct(texts.into_iter().filter(|other| other != text))
    }
}

/// The length in bytes of what two texts begin with.
fn common_length(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .map(|(one, _)| one.len_utf8())
        .sum()
}

/// The first of each, in their order.
pub(super) fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items
        .into_iter()
        .filter(|item| seen.insert(item.clone()))
        .collect()
}

/// The value of a literal such as `1'000LL`, `0xff` or `1e9`, if that is a whole number.
pub(super) fn whole_number(literal: &str) -> Option<i128> {
    let digits = literal.trim().replace(['_', '\''], "").to_lowercase();
    let digits = digits.trim_end_matches(['l', 'u']);
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return u64::from_str_radix(hexadecimal, 16).ok().map(i128::from);
    }
    let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() < 1e30;
    (digits.parse::<i64>().ok().map(i128::from))
        .or_else(|| digits.parse().ok().filter(is_whole).map(|it| it as i128))
}
