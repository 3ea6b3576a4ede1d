//! What kind of value each field of an outline holds.

use std::collections::{BTreeMap, BTreeSet};

use super::super::words::{Words, decimal_places, integer};
use super::cursor::{Cursor, Visitor};
use super::shapes::MAX_TAGS;
use super::{Field, Part, Shape};
use crate::format::Kind;

/// Numbers that tell kinds of query apart go no higher.
const MAX_NUMERIC_TAG: i128 = 4;

pub(super) struct Fields<'a>(BTreeMap<Field, Tally<'a>>);

/// What the examples show of one field.
struct Tally<'a> {
    occurrences: usize,
    /// The fewest and the most decimal places, if every value is a number.
    places: Option<(u32, u32)>,
    /// Its first few different words.
    words: BTreeSet<&'a str>,
    longest: usize,
    /// The earlier fields that have always stated its length.
    lengths: Vec<Field>,
    /// The earlier fields that it never exceeded, with their largest value.
    ceilings: Vec<(Field, i128)>,
}

impl<'a> Tally<'a> {
    fn new(cursor: &Cursor) -> Self {
        Self {
            occurrences: 0,
            places: Some((u32::MAX, 0)),
            words: BTreeSet::new(),
            longest: 0,
            lengths: cursor.known.iter().map(|known| known.0).collect(),
            ceilings: cursor.known.clone(),
        }
    }

    fn add(&mut self, word: &'a str, cursor: &Cursor) {
        self.occurrences += 1;
        self.places = self.places.and_then(|(min, max)| {
            decimal_places(word).map(|places| (min.min(places), max.max(places)))
        });
        self.longest = self.longest.max(word.len());
        self.lengths.retain(|&field| {
            cursor.value_of(field) == Some(word.len() as i128) && !word.starts_with('-')
        });
        if self.words.len() > MAX_TAGS {
            return;
        }
        self.words.insert(word);
        self.ceilings.retain_mut(|(field, largest)| {
            let ceiling = cursor.value_of(*field);
            *largest = ceiling.unwrap_or(0).max(*largest);
            integer(word) <= ceiling
        });
    }

    /// Whether its few words recur as tags do, and are not indices below some small count.
    fn holds_tags(&self) -> bool {
        let numbers: Vec<i128> = self.words.iter().filter_map(|word| integer(word)).collect();
        let is_index = numbers.iter().max().is_some_and(|max| {
            let mut ceilings = self.ceilings.iter();
            ceilings.any(|ceiling| ceiling.1 <= max + 1)
        });
        (2..=MAX_TAGS).contains(&self.words.len())
            && self.occurrences >= 4 * self.words.len()
            && numbers
                .iter()
                .all(|tag| (0..=MAX_NUMERIC_TAG).contains(tag))
            && numbers.iter().min().is_none_or(|&first| first <= 1)
            && !is_index
    }
}

impl<'a> Fields<'a> {
    pub(super) fn of(outline: &[Part], examples: &'a [Words<'a>]) -> Self {
        let mut tallies = BTreeMap::new();
        let mut visitor: Visitor<'_, 'a> = &mut |field, word, cursor| {
            let tally = tallies.entry(field).or_insert_with(|| Tally::new(cursor));
            tally.add(word, cursor);
        };
        for words in examples {
            let mut cursor = Cursor::new(words);
            for part in outline {
                cursor.read(part, Some(&mut visitor));
            }
        }
        Self(tallies)
    }

    pub(super) fn kind(&self, field: Field) -> Kind {
        let Some(tally) = self.0.get(&field) else {
            return Kind::Integer;
        };
        // Digits of a stated length are a string. One or two digits after a 1 or a 2 show nothing.
        let has_stated_length = !tally.lengths.is_empty() && tally.longest > 2;
        match tally.places {
            Some((0, 0)) if !has_stated_length => Kind::Integer,
            Some((min_places, max_places @ 1..)) => Kind::Decimal {
                min_places,
                max_places,
            },
            _ => Kind::String,
        }
    }

    /// Tags the rows of one width whose first column is one of a few words: `1 i x` and `2 l r`
    /// look alike, but their columns obey different rules. Returns whether there were any.
    pub(super) fn tag_queries(&self, outline: &mut [Part]) -> bool {
        let mut changed = false;
        for part in outline {
            match part {
                Part::Cases(_, body) => changed |= self.tag_queries(body),
                Part::Rows(_, line) => {
                    let first = self.0.get(&Field {
                        line: line.id,
                        ..Field::default()
                    });
                    if let Shape::Columns(width @ 2..) = line.shape
                        && let Some(first) = first.filter(|first| first.holds_tags())
                    {
                        let tags = first.words.iter();
                        let widths = tags.map(|&tag| (tag.to_owned(), width - 1));
                        line.shape = Shape::Tagged(widths.collect());
                        changed = true;
                    }
                }
                Part::Line(_) => {}
            }
        }
        changed
    }
}
