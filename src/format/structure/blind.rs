//! Changes that trust no grammar, for when a validator can tell the legal ones.

use std::ops::Range;

use super::draft::Draft;
use super::plainer::parts;
use super::text::Text;

/// How many numbers before a cut are tried as its count, from the start and from nearby.
const COUNTS: usize = 4;

#[derive(Clone, Debug)]
pub(super) enum Guess {
    Lines(Range<usize>, Option<usize>),
    Words(Range<usize>, Option<usize>),
    Number(usize, i64),
}

impl Guess {
    pub(super) fn apply(&self, text: &Text) -> Option<String> {
        let mut draft = Draft::new(text);
        match self {
            Self::Lines(lines, _) => draft.erase_lines(lines.clone()),
            Self::Words(words, _) => draft.erase_words(words.clone()),
            Self::Number(word, value) => draft.write(*word, value),
        }
        if let Self::Lines(gone, Some(count)) | Self::Words(gone, Some(count)) = self {
            draft.write(
                *count,
                Some(text.number(*count)? - gone.len() as i64).filter(|&left| left >= 0)?,
            );
        }
        Some(draft.finish())
    }
}

pub(super) fn guesses(text: &Text) -> impl Iterator<Item = Guess> {
    let lines = parts(text.line_count()).flat_map(|lines| {
        counts_before(text.words_of(lines.clone()).start)
            .map(move |count| Guess::Lines(lines.clone(), count))
    });
    let words = (0..text.line_count()).flat_map(|line| {
        let first = text.words_on(line).start;
        parts(text.words_on(line).len())
            .skip(1)
            .flat_map(move |part| {
                let words = first + part.start..first + part.end;
                counts_before(words.start.min(first + 1))
                    .map(move |count| Guess::Words(words.clone(), count))
            })
    });
    let numbers = (0..text.word_count()).flat_map(|word| {
        let lower = text
            .number(word)
            .map(|value| [value / 2, value - value.signum()]);
        lower
            .into_iter()
            .flatten()
            .map(move |value| Guess::Number(word, value))
    });
    lines.chain(words).chain(numbers)
}

fn counts_before(word: usize) -> impl Iterator<Item = Option<usize>> {
    let counts = (0..word.min(COUNTS)).chain(word.saturating_sub(COUNTS / 2).max(COUNTS)..word);
    std::iter::once(None).chain(counts.map(Some))
}
