//! What each field holds: a count, an index below some count, a plain number, or a string.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Field, Reading};
use super::tally::{MAX_WORDS, Tally, tally};
use super::text::Text;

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
    let few = tally.words.len() <= MAX_WORDS && tally.occurrences >= 4 * tally.words.len();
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
