//! Counts up what the examples show of each field.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Field, Reading, Run, Unit};
use super::roles::Counted;
use super::text::Text;

/// A field with more different words than this has no vocabulary.
pub(super) const MAX_WORDS: usize = 12;
/// An index comes at least this close to its bound, in the examples where that is large.
const TIGHT: f64 = 0.7;

/// All that the examples show of one field.
#[derive(Default)]
pub(super) struct Tally {
    pub single: bool,
    pub occurrences: usize,
    pub numbers: Vec<i64>,
    pub decimals: usize,
    pub alphabet: BTreeSet<u8>,
    pub words: BTreeSet<String>,
    pub shortest_word: String,
    /// The earlier fields that have always stated its length.
    lengths: Vec<Field>,
    /// The earlier fields that it never exceeded: by their value, the largest that it had.
    pub ceilings: Vec<(Field, BTreeMap<i64, i64>)>,
    /// The fields that count the runs which it is part of.
    pub counted_by: BTreeSet<Field>,
    pub counts: Option<Counted>,
}

impl Tally {
    fn add(&mut self, word: &str, number: Option<i64>, earlier: &[(Field, i64)]) {
        if self.occurrences == 0 {
            self.lengths = earlier.iter().map(|&(field, _)| field).collect();
            self.ceilings = earlier
                .iter()
                .map(|&(field, _)| (field, BTreeMap::new()))
                .collect();
        }
        if self.occurrences == 0
            || (word.len(), word) < (self.shortest_word.len(), &self.shortest_word)
        {
            word.clone_into(&mut self.shortest_word);
        }
        self.occurrences += 1;
        self.decimals += usize::from(number.is_none() && is_decimal(word));
        if let Some(number) = number {
            self.numbers.push(number);
        }
        self.alphabet.extend(word.bytes());
        if self.words.len() <= MAX_WORDS && !self.words.contains(word) {
            self.words.insert(word.to_owned());
        }
        let value_of = |field| {
            earlier
                .iter()
                .find(|known| known.0 == field)
                .map(|known| known.1)
        };
        self.lengths
            .retain(|&field| value_of(field) == Some(word.len() as i64));
        self.ceilings
            .retain_mut(|(field, largest)| match (number, value_of(*field)) {
                (Some(number), Some(ceiling)) if (-1..=ceiling).contains(&number) => {
                    let largest = largest.entry(ceiling).or_insert(number);
                    *largest = number.max(*largest);
                    true
                }
                _ => false,
            });
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.numbers.len() == self.occurrences
    }

    /// The field that states its length. One digit after a 1 shows nothing.
    pub(super) fn length(&self, tallies: &BTreeMap<Field, Tally>) -> Option<Field> {
        let telling = |field: &Field| tallies[field].numbers.iter().any(|&length| length > 2);
        let lengths = self
            .lengths
            .iter()
            .copied()
            .filter(|field| !self.is_numeric() || telling(field));
        lengths
            .filter(|_| self.alphabet.iter().all(u8::is_ascii))
            .min_by_key(|field| tallies[field].counts.is_some())
    }

    /// The ceiling that it follows most closely, if closely at all.
    pub(super) fn bound(&self, tallies: &BTreeMap<Field, Tally>) -> Option<Field> {
        let closeness = |largest: &BTreeMap<i64, i64>| {
            let upper_third = largest.iter().rev().take(largest.len().div_ceil(3));
            upper_third
                .map(|(&ceiling, &value)| (value + 1) as f64 / (ceiling + 1) as f64)
                .fold(0.0, f64::max)
        };
        let ceilings = self
            .ceilings
            .iter()
            .rev()
            .filter(|(field, _)| tallies[field].counts != Some(Counted::Cases));
        let rated = ceilings.map(|(field, largest)| (*field, closeness(largest)));
        let best = rated.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (best.1 >= TIGHT).then_some(best.0)
    }

    pub(super) fn reaches(&self, bound: Field) -> bool {
        let largest = self
            .ceilings
            .iter()
            .filter(|ceiling| ceiling.0 == bound)
            .flat_map(|ceiling| &ceiling.1);
        largest.into_iter().any(|(ceiling, value)| ceiling == value)
    }
}

fn is_decimal(word: &str) -> bool {
    word.trim_start_matches('-')
        .split_once('.')
        .is_some_and(|(whole, fraction)| {
            [whole, fraction]
                .iter()
                .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
        })
}

pub(super) fn tally(examples: &[(&Text, Reading)]) -> BTreeMap<Field, Tally> {
    let mut tallies: BTreeMap<Field, Tally> = BTreeMap::new();
    for (text, reading) in examples {
        let mut earlier: Vec<(Field, i64)> = Vec::new();
        for (word, place) in reading.places.iter().enumerate() {
            let number = text.number(word);
            if place.single {
                // A new case forgets what the last one stated.
                earlier.retain(|known| known.0 < place.field);
            }
            let tally = tallies.entry(place.field).or_default();
            tally.single = place.single;
            tally.add(text.word(word), number, &earlier);
            earlier.extend(
                number
                    .filter(|_| place.single)
                    .map(|number| (place.field, number)),
            );
        }
        for run in &reading.runs {
            let Some(count) = run.counted_by.map(|word| reading.places[word].field) else {
                continue;
            };
            let is_in_rows =
                |rows: &Run| rows.unit == Unit::Row && rows.field.line == run.field.line;
            let counter = tallies.entry(count).or_default();
            counter.counts = counter.counts.or_else(|| {
                Some(match run.unit {
                    Unit::Case => Counted::Cases,
                    Unit::Word if counter.single && reading.runs.iter().any(is_in_rows) => {
                        Counted::Subject
                    }
                    _ => Counted::Other,
                })
            });
            for (_, tally) in tallies
                .iter_mut()
                .filter(|(field, _)| field.line == run.field.line)
            {
                tally.counted_by.insert(count);
            }
        }
    }
    tallies
}
