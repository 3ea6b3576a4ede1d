//! What each field holds: a count, an index below some count, a plain number, or a string.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Field, Reading, Run, Unit};
use super::text::Text;

/// A field with more different words than this has no vocabulary.
const MOST_WORDS: usize = 12;
/// An index comes at least this close to its bound, in the examples where that is large.
const TIGHT: f64 = 0.7;

pub(super) type Roles = BTreeMap<Field, Role>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// It states a length, or bounds an index.
    Count(Counted),
    /// It names one of the things that `of` counts, the first being `base`.
    Index {
        of: Field,
        base: i64,
    },
    /// One of a few words, or a decimal: it is not cut.
    Atom,
    /// Characters, as many as `length` states if anything does.
    String {
        length: Option<Field>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counted {
    Cases,
    /// What the problem is about: the first thing counted, or a side of a grid.
    Subject,
    /// Edges, queries and the like.
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Role {
    pub kind: Kind,
    pub single: bool,
    pub least: i64,
    pub most: i64,
    pub alphabet: BTreeSet<u8>,
    /// Every word seen, if they are few and recur.
    pub vocabulary: Option<BTreeSet<String>>,
    pub shortest_word: String,
    /// Counts that it never exceeded, though it did not come near them.
    pub loosely_below: Vec<Field>,
}

impl Role {
    pub(super) fn is_numeric(&self) -> bool {
        matches!(
            self.kind,
            Kind::Number | Kind::Count(_) | Kind::Index { .. }
        )
    }
}

/// All that the examples show of one field.
#[derive(Default)]
struct Tally {
    single: bool,
    occurrences: usize,
    numbers: Vec<i64>,
    decimals: usize,
    alphabet: BTreeSet<u8>,
    words: BTreeSet<String>,
    shortest_word: String,
    /// The earlier fields that have always stated its length.
    lengths: Vec<Field>,
    /// The earlier fields that it never exceeded: by their value, the largest that it had.
    ceilings: Vec<(Field, BTreeMap<i64, i64>)>,
    /// The fields that count the runs which it is part of.
    counted_by: BTreeSet<Field>,
    counts: Option<Counted>,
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
        if self.words.len() <= MOST_WORDS && !self.words.contains(word) {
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

    fn is_numeric(&self) -> bool {
        self.numbers.len() == self.occurrences
    }

    /// The field that states its length. One digit after a 1 shows nothing.
    fn length(&self, tallies: &BTreeMap<Field, Tally>) -> Option<Field> {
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
    fn bound(&self, tallies: &BTreeMap<Field, Tally>) -> Option<Field> {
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

    fn reaches(&self, bound: Field) -> bool {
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

fn tally(examples: &[(&Text, Reading)]) -> BTreeMap<Field, Tally> {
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

pub(super) fn learn(examples: &[(&Text, Reading)]) -> Roles {
    let tallies = tally(examples);
    let mut roles: Roles = tallies
        .iter()
        .map(|(&field, tally)| (field, role(tally, &tallies)))
        .collect();
    let stating = roles.values().filter_map(|role| match role.kind {
        Kind::String { length } => length,
        Kind::Index { of, .. } => Some(of),
        _ => None,
    });
    for field in stating.collect::<Vec<_>>() {
        roles.entry(field).and_modify(|role| {
            (role.kind, role.vocabulary) = (Kind::Count(Counted::Subject), None)
        });
    }
    let is_subject = |role: &&mut Role| {
        role.single && matches!(role.kind, Kind::Count(Counted::Subject | Counted::Other))
    };
    if let Some(first) = roles.values_mut().find(is_subject) {
        first.kind = Kind::Count(Counted::Subject);
    }
    let kinds: BTreeMap<Field, Kind> = roles
        .iter()
        .map(|(&field, role)| (field, role.kind))
        .collect();
    let indices_of = |bound| {
        kinds
            .iter()
            .filter(move |(_, kind)| matches!(kind, Kind::Index { of, .. } if *of == bound))
            .map(|(field, _)| field)
    };
    for (field, role) in &mut roles {
        let tally = &tallies[field];
        match &mut role.kind {
            Kind::Index { of, base } => {
                let from_zero = indices_of(*of).any(|index| tallies[index].numbers.contains(&0));
                *base = i64::from(
                    !from_zero || indices_of(*of).any(|index| tallies[index].reaches(*of)),
                );
            }
            // Beside a true index, or in the count's own list, a small number is just small.
            Kind::Number if !role.single => {
                role.loosely_below = (tally.ceilings.iter().map(|ceiling| ceiling.0))
                    .filter(|count| {
                        matches!(kinds[count], Kind::Count(Counted::Subject | Counted::Other))
                            && !tally.counted_by.contains(count)
                    })
                    .filter(|count| {
                        indices_of(*count).next().is_none() && role.vocabulary.is_none()
                    })
                    .collect();
            }
            _ => {}
        }
    }
    roles
}

fn role(tally: &Tally, tallies: &BTreeMap<Field, Tally>) -> Role {
    let few = tally.words.len() <= MOST_WORDS && tally.occurrences >= 4 * tally.words.len();
    let kind = if let Some(counted) = tally.counts {
        Kind::Count(counted)
    } else if let Some(length) = tally.length(tallies) {
        Kind::String {
            length: Some(length),
        }
    } else if tally.is_numeric() {
        tally
            .bound(tallies)
            .map_or(Kind::Number, |of| Kind::Index { of, base: 1 })
    } else if few
        || (tally.decimals > 0 && tally.decimals + tally.numbers.len() == tally.occurrences)
        || !tally.alphabet.iter().all(u8::is_ascii)
    {
        Kind::Atom
    } else {
        Kind::String { length: None }
    };
    Role {
        kind,
        single: tally.single,
        least: tally.numbers.iter().copied().min().unwrap_or(0),
        most: tally.numbers.iter().copied().max().unwrap_or(0),
        alphabet: tally.alphabet.clone(),
        vocabulary: (few && matches!(kind, Kind::Number | Kind::Atom)).then(|| tally.words.clone()),
        shortest_word: tally.shortest_word.clone(),
        loosely_below: Vec::new(),
    }
}
