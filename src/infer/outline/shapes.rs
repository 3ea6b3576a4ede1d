//! Which shapes fit some lines, and what each costs an outline.

use std::collections::BTreeMap;

use super::super::words::{decimal_places, integer};
use super::cursor::Cursor;
use super::{Count, Field, Shape};

/// A line, and the cursor that stands at the first of its rows.
pub(super) type Row<'c, 'a> = (&'c Cursor<'a>, usize);

/// More words than this on a line are a list, even if every example has as many.
const MAX_COLUMNS: usize = 6;
/// A length that never varies is the problem's own up to this (a board, an alphabet).
pub(super) const MAX_FIXED: usize = 26;
const MAX_HEAD: usize = 3;
pub(super) const MAX_TAGS: usize = 12;
/// Only the latest fields are tried as counts.
const MAX_COUNTS: usize = 10;

/// The counts that could be stated here. Between equals, one that counts nothing yet is cheaper,
/// and the earlier comes first.
pub(super) fn stated_counts(cursor: &Cursor, used: &[Field]) -> Vec<(Count, u32)> {
    let too_early = cursor.known.len().saturating_sub(MAX_COUNTS);
    let forms = [(1, 0, 2), (1, -1, 6), (1, 1, 12), (2, 0, 14)];
    cursor.known[too_early..]
        .iter()
        .flat_map(|&(field, _)| {
            let reuse = u32::from(used.contains(&field));
            forms.map(|(times, plus, cost)| (Count::Stated { field, times, plus }, cost + reuse))
        })
        .collect()
}

fn width(&(cursor, line): &Row) -> usize {
    cursor.words.on(line).len()
}

pub(super) fn fitting(
    rows: &[Row],
    id: usize,
    used: &[Field],
    repeated: bool,
) -> Vec<(Shape, u32)> {
    if !rows.iter().all(|row| row.0.words.is_regular(row.1)) {
        return vec![(Shape::Text, 40)];
    }
    let list = |count| Shape::List { head: 0, count };
    let mut shapes = Vec::new();
    let first = width(&rows[0]);
    let is_even = rows.iter().all(|row| width(row) == first);
    if is_even && first <= MAX_COLUMNS {
        shapes.push((Shape::Columns(first), 10 + 2 * first as u32));
    }
    for (count, cost) in stated_counts(rows[0].0, used) {
        if rows
            .iter()
            .all(|row| row.0.amount(&count) == Some(width(row)))
        {
            shapes.push((list(count), 11 + cost));
        }
    }
    shapes.extend(lists_with_own_count(rows, id));
    if repeated && !is_even {
        if rows.iter().all(|row| width(row) == row.1 - row.0.line + 1) {
            shapes.push((list(Count::RowNumber), 15));
        }
        shapes.extend(sentinel(rows).map(|word| (list(Count::Until(word)), 28)));
        // `1 x` and `2 x y` are two kinds of query more often than lists with their lengths.
        shapes.extend(tags(rows).map(|widths| {
            let cost = match widths.len() {
                2 => 19,
                kinds if rows.len() >= 2 * kinds => 30,
                _ => 45,
            };
            (Shape::Tagged(widths), cost)
        }));
    }
    let has_text = |&(cursor, line): &Row| {
        let mut words = cursor.words.on(line);
        words.any(|word| decimal_places(cursor.words.word(word)).is_none())
    };
    shapes.push(if is_even && first > MAX_FIXED {
        (list(Count::Rest), 35)
    } else if is_even && first > 0 {
        (list(Count::Exactly(first)), 35)
    } else if rows.iter().all(has_text) {
        (Shape::Text, 60)
    } else {
        (list(Count::Rest), 60)
    });
    shapes
}

/// Lists whose length stands before them on the same line.
fn lists_with_own_count(rows: &[Row], id: usize) -> Vec<(Shape, u32)> {
    let mut shapes = Vec::new();
    for head in 1..=MAX_HEAD {
        for (column, times) in (0..head).flat_map(|column| [(column, 1), (column, 2)]) {
            let states_the_rest = |&(cursor, line): &Row| {
                let words = cursor.words.on(line);
                words.len() >= head
                    && cursor
                        .words
                        .number(words.start + column)
                        .map(|count| count * times as i128)
                        == Some((words.len() - head) as i128)
            };
            if rows.iter().all(states_the_rest) {
                let field = Field {
                    line: id,
                    variant: 0,
                    column,
                };
                let count = Count::Stated {
                    field,
                    times,
                    plus: 0,
                };
                // On a single line, some number is easily right by chance.
                let doubt = if rows.len() == 1 {
                    12 * (head + times - 2)
                } else {
                    0
                };
                shapes.push((
                    Shape::List { head, count },
                    (18 + head + times + doubt) as u32,
                ));
            }
        }
    }
    shapes
}

/// The `0` or `-1` that ends every row.
fn sentinel(rows: &[Row]) -> Option<String> {
    let last = |&(cursor, line): &Row<'_, '_>| {
        let word = cursor.words.on(line).next_back()?;
        cursor.words.number(word)
    };
    let sentinel = last(&rows[0]).filter(|number| matches!(number, -1 | 0))?;
    let ends_all = rows.iter().all(|row| last(row) == Some(sentinel));
    ends_all.then(|| sentinel.to_string())
}

/// The first words and how many follow each, if they are few and each settles its line's width.
fn tags(rows: &[Row]) -> Option<BTreeMap<String, usize>> {
    let mut widths = BTreeMap::new();
    for &(cursor, line) in rows {
        let mut words = cursor.words.on(line);
        let tag = cursor.words.word(words.next()?);
        if *widths.entry(tag).or_insert(words.len()) != words.len() || widths.len() > MAX_TAGS {
            return None;
        }
    }
    let numbers = widths.keys().filter_map(|tag| integer(tag));
    numbers
        .min()
        .is_none_or(|first| matches!(first, 0 | 1))
        .then_some(())?;
    let owned = widths
        .into_iter()
        .map(|(tag, width)| (tag.to_owned(), width));
    // Rows that all start differently are no kinds of anything.
    Some(owned.collect()).filter(|widths: &BTreeMap<_, _>| widths.len() < rows.len().max(3))
}
