//! Finds the simplest grammar that reads every example.
//!
//! A cheapest-first search reads all examples in step, one item at a time. An item costs less the
//! more it explains: a length that a header states is cheap, a length that nothing states is dear.

use std::collections::{BTreeMap, HashSet};

use super::grammar::{self, Count, Cursor, Field, Item, Line, Reading, Shape};
use super::shapes::{self, Row};
use super::text::Text;

/// How many examples the search starts with. Those that its result misreads are added.
const FIRST_EXAMPLES: usize = 8;
const MAX_STATES: usize = 400;
const MAX_CASE_BODIES: usize = 60;
/// Test cases are looked for after at most so many items.
const LONGEST_PREAMBLE: usize = 2;

/// Some items, and where they leave each example.
#[derive(Clone)]
struct State<'a> {
    items: Vec<Item>,
    cursors: Vec<Cursor<'a>>,
    cost: u32,
    next_id: u8,
    /// The fields that count something already.
    used: Vec<Field>,
}

/// A grammar that reads all of `examples`.
pub(super) fn grammar(examples: &[&Text]) -> Vec<Item> {
    let mut by_length = examples.to_vec();
    by_length.sort_by_key(|text| text.source().len());
    // The very smallest are full of coincidences, and the largest are slow.
    let mut chosen: Vec<&Text> = by_length
        .iter()
        .copied()
        .step_by((examples.len() / FIRST_EXAMPLES / 2).max(1))
        .take(FIRST_EXAMPLES)
        .collect();
    for _ in 0..FIRST_EXAMPLES {
        let start = State {
            items: Vec::new(),
            cursors: chosen.iter().map(|text| Cursor::new(text)).collect(),
            cost: 0,
            next_id: 0,
            used: Vec::new(),
        };
        let complete = |state: &State| state.cursors.iter().all(Cursor::is_done);
        let Some(found) = cheapest_first(start, true).take(MAX_STATES).find(complete) else {
            break;
        };
        match by_length
            .iter()
            .find(|text| grammar::read(&found.items, text).is_none())
        {
            Some(misread) => chosen.push(misread),
            None => return found.items,
        }
    }
    let shape = Shape::List {
        head: 0,
        count: Count::Rest,
    };
    vec![Item::Rows(Count::Rest, Line { id: 0, shape })]
}

fn cheapest_first(start: State<'_>, outermost: bool) -> impl Iterator<Item = State<'_>> {
    let mut queue = BTreeMap::from([((start.cost, 0), start)]);
    let mut serial = 0;
    let mut reached = HashSet::new();
    let mut last: Option<State> = None;
    std::iter::from_fn(move || {
        for next in last
            .take()
            .map_or(Vec::new(), |state| state.successors(outermost))
        {
            serial += 1;
            queue.insert((next.cost, serial), next);
        }
        while let Some((_, state)) = queue.pop_first() {
            let stand: Vec<_> = state
                .cursors
                .iter()
                .map(|at| (at.line, at.known.len()))
                .collect();
            if reached.insert(stand) {
                last = Some(state.clone());
                return Some(state);
            }
        }
        None
    })
}

impl<'a> State<'a> {
    fn successors(&self, outermost: bool) -> Vec<Self> {
        let mut successors = Vec::new();
        let Some(next_id) = self.next_id.checked_add(1) else {
            return successors;
        };
        let id = self.next_id;
        let here: Vec<Row> = self
            .cursors
            .iter()
            .map(|cursor| (cursor, cursor.line))
            .collect();
        for (shape, cost) in shapes::fitting(&here, id, &self.used, false) {
            successors.extend(self.then(Item::Line(Line { id, shape }), cost, next_id));
        }
        for (count, count_cost) in self.counts(outermost) {
            let Some(rows) = self.rows(&count) else {
                continue;
            };
            let used: Vec<Field> = self.used.iter().copied().chain(stated(&count)).collect();
            for (shape, cost) in shapes::fitting(&rows, id, &used, true) {
                let item = Item::Rows(count.clone(), Line { id, shape });
                successors.extend(self.then(item, count_cost + cost, next_id));
            }
            let plain = matches!(
                count,
                Count::Stated {
                    times: 1,
                    plus: 0,
                    ..
                } | Count::Rest
                    | Count::Until(_)
            );
            if outermost && plain && self.items.len() <= LONGEST_PREAMBLE {
                successors.extend(self.cases(&count, count_cost, used));
            }
        }
        successors
    }

    /// Every way to say how many lines or cases come next, with its cost.
    fn counts(&self, outermost: bool) -> Vec<(Count, u32)> {
        let first = &self.cursors[0];
        let mut counts = shapes::stated_counts(first.known.iter().map(|known| known.0), &self.used);
        let alike = self.cursors.iter().map(|cursor| {
            let width = |line| cursor.text.words_on(line).len();
            let lines = cursor.line..cursor.text.line_count();
            lines
                .take_while(|&line| width(line) == width(cursor.line))
                .count()
        });
        counts.extend(
            alike
                .min()
                .filter(|&rows| rows > 3)
                .map(|rows| (Count::Exactly(rows), 65)),
        );
        if outermost {
            let closing =
                |cursor: &Cursor<'a>| cursor.text.line(cursor.text.line_count().saturating_sub(1));
            let agreed = self
                .cursors
                .iter()
                .all(|cursor| closing(cursor) == closing(first));
            let telling = self.cursors.len() > 2
                || closing(first)
                    .split(' ')
                    .all(|word| matches!(word, "0" | "-1"));
            if agreed && telling {
                counts.push((Count::Until(closing(first).to_owned()), 25));
            }
            counts.push((Count::Rest, 60));
        }
        counts
    }

    /// The lines that `count` would take, if it takes any.
    fn rows(&self, count: &Count) -> Option<Vec<Row<'_, 'a>>> {
        let mut rows = Vec::new();
        for cursor in &self.cursors {
            let mut ahead = cursor.clone();
            while ahead.goes_on(count, ahead.line - cursor.line)? {
                rows.push((cursor, ahead.line));
                ahead.line += 1;
            }
        }
        (!rows.is_empty()).then_some(rows)
    }

    /// Guesses what a case holds from the first of each example, and tries that on the others.
    fn cases(&self, count: &Count, count_cost: u32, used: Vec<Field>) -> Vec<Self> {
        let entered = |cursor: &&Cursor| cursor.goes_on(count, 0) == Some(true);
        let cursors = self.cursors.iter().filter(entered).cloned().collect();
        let start = State {
            items: Vec::new(),
            cursors,
            cost: 0,
            next_id: self.next_id,
            used,
        };
        cheapest_first(start, false)
            .take(MAX_CASE_BODIES)
            .filter(|body| body.items.len() > 1)
            .filter_map(|body| {
                self.then(
                    Item::Cases(count.clone(), body.items),
                    count_cost + body.cost,
                    body.next_id,
                )
            })
            .collect()
    }

    fn then(&self, item: Item, cost: u32, next_id: u8) -> Option<Self> {
        let mut next = self.clone();
        for cursor in &mut next.cursors {
            cursor.read(&item, &mut Reading::default())?;
        }
        if let Item::Rows(count, _) | Item::Cases(count, _) = &item {
            next.used.extend(stated(count));
        }
        if let Item::Line(line) | Item::Rows(_, line) = &item
            && let Shape::List { count, .. } = &line.shape
        {
            next.used.extend(stated(count));
        }
        next.items.push(item);
        Some(Self {
            cost: self.cost + cost,
            next_id,
            ..next
        })
    }
}

fn stated(count: &Count) -> Option<Field> {
    match count {
        Count::Stated { field, .. } => Some(*field),
        _ => None,
    }
}
