//! Which shapes fit some lines, and what each costs a grammar.

use std::collections::{BTreeMap, BTreeSet};

use super::grammar::{Count, Cursor, Field, Item, Line, Shape};
use super::text::Text;

/// A line, and the cursor that knows the counts before it.
pub(super) type Row<'c, 'a> = (&'c Cursor<'a>, usize);

/// More words than this on a line are a list, even if every example has as many.
const MAX_COLUMNS: usize = 6;
const LONGEST_HEAD: usize = 3;
const MAX_TAGS: usize = 12;
/// Only the latest fields are tried as counts.
const MAX_COUNTS: usize = 10;

/// The counts that these fields could state. Between equals, one that counts nothing yet is
/// cheaper, and the earlier comes first.
pub(super) fn stated_counts(
    fields: impl ExactSizeIterator<Item = Field>,
    used: &[Field],
) -> Vec<(Count, u32)> {
    let too_early = fields.len().saturating_sub(MAX_COUNTS);
    let forms = [(1, 0, 2), (1, -1, 6), (1, 1, 12), (2, 0, 14)];
    fields
        .skip(too_early)
        .flat_map(|field| {
            let reuse = u32::from(used.contains(&field));
            forms.map(|(times, plus, cost)| (Count::Stated { field, times, plus }, cost + reuse))
        })
        .collect()
}

pub(super) fn fitting(rows: &[Row], id: u8, used: &[Field], repeated: bool) -> Vec<(Shape, u32)> {
    let width = |&(cursor, line): &Row| cursor.text.words_on(line).len();
    let mut shapes = Vec::new();
    let first = width(&rows[0]);
    let even = rows.iter().all(|row| width(row) == first);
    if even && first <= MAX_COLUMNS {
        shapes.push((Shape::Columns(first), 10 + 2 * first as u32));
    }
    let outer = rows[0].0.known.iter().map(|known| known.0);
    for (count, cost) in stated_counts(outer, used) {
        if rows
            .iter()
            .all(|row| row.0.amount(&count) == Some(width(row)))
        {
            shapes.push((Shape::List { head: 0, count }, 11 + cost));
        }
    }
    for head in 1..=LONGEST_HEAD {
        for (column, times) in (0..head).flat_map(|column| [(column, 1), (column, 2)]) {
            let states_the_rest = |row: &Row| {
                let words = row.0.text.words_on(row.1);
                words.len() >= head
                    && row
                        .0
                        .text
                        .number(words.start + column)
                        .map(|value| value * times as i64)
                        == Some((words.len() - head) as i64)
            };
            if rows.iter().all(states_the_rest) {
                let field = Field {
                    line: id,
                    column: column as u8,
                    tag: 0,
                };
                let count = Count::Stated {
                    field,
                    times,
                    plus: 0,
                };
                shapes.push((Shape::List { head, count }, 18 + (head + times) as u32));
            }
        }
    }
    if repeated
        && !even
        && let Some(tags) = tags(rows)
    {
        // `1 x` and `2 x y` are two kinds of query more often than lists with their lengths.
        shapes.push((Shape::Tagged, if tags == 2 { 19 } else { 30 }));
    }
    shapes.push((
        Shape::List {
            head: 0,
            count: Count::Rest,
        },
        if even { 35 } else { 60 },
    ));
    shapes.sort_by_key(|shape| shape.1);
    shapes.truncate(3);
    shapes
}

/// How many first words there are, if they are few and each settles its line's width.
fn tags(rows: &[Row]) -> Option<usize> {
    let mut widths = BTreeMap::new();
    for &(cursor, line) in rows {
        let words = cursor.text.words_on(line);
        let tag = cursor.text.word(words.clone().next()?);
        if *widths.entry(tag).or_insert(words.len()) != words.len() || widths.len() > MAX_TAGS {
            return None;
        }
    }
    Some(widths.len())
}

/// Marks rows of one width as tagged where the first column is a word or a digit out of a few:
/// `1 i x` and `2 l r` look alike, but their columns obey different rules.
pub(super) fn tag_queries(
    grammar: &mut [Item],
    first_words: &impl Fn(u8) -> Option<BTreeSet<String>>,
) {
    for item in grammar {
        match item {
            Item::Cases(_, body) => tag_queries(body, first_words),
            Item::Rows(
                _,
                Line {
                    id,
                    shape: shape @ Shape::Columns(2..),
                },
            ) => {
                let is_tag = |word: &String| {
                    Text::new(word.clone())
                        .number(0)
                        .is_none_or(|tag| (0..=4).contains(&tag))
                };
                if first_words(*id).is_some_and(|words| words.len() > 1 && words.iter().all(is_tag))
                {
                    *shape = Shape::Tagged;
                }
            }
            _ => {}
        }
    }
}
