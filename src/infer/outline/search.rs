//! Finds the simplest outline that reads every example.
//!
//! A cheapest-first search reads all examples in step, one part at a time. A part costs less the
//! more it explains: a length that a header states is cheap, a length that nothing states is dear.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::super::words::Words;
use super::cursor::{Cursor, reads};
use super::shapes::{self, Row};
use super::{Count, Field, Line, Part, Shape};

/// How many examples the search starts with. Those that its result misreads are added.
const FIRST_EXAMPLES: usize = 8;
const MAX_ROUNDS: usize = 16;
const MAX_STATES: usize = 400;
const MAX_CASE_BODIES: usize = 300;
/// For all places in one round at which test cases may start. The likeliest come first.
const MAX_ALL_CASE_BODIES: usize = 1500;
/// How many shapes are tried for the same lines.
const MAX_SHAPES: usize = 3;
/// Test cases are looked for after at most so many parts.
const MAX_PREAMBLE: usize = 2;
const REUSED_CASE_COUNT: u32 = 15;

/// Some parts, and where they leave each example.
#[derive(Clone)]
struct State<'a> {
    parts: Vec<Part>,
    cursors: Vec<Cursor<'a>>,
    cost: u32,
    next_id: usize,
    /// The fields that count something already.
    used: Vec<Field>,
    /// How many more bodies of a test case may be tried.
    bodies_left: Rc<Cell<usize>>,
}

/// An outline that reads all of `examples`.
pub(super) fn simplest<'a>(examples: &'a [Words<'a>]) -> Vec<Part> {
    let mut by_length: Vec<&Words> = examples.iter().collect();
    by_length.sort_by_key(|words| words.text().len());
    // The very smallest are full of coincidences, and the largest are slow.
    let mut chosen: Vec<&Words> = by_length
        .iter()
        .copied()
        .step_by((examples.len() / FIRST_EXAMPLES / 2).max(1))
        .take(FIRST_EXAMPLES)
        .collect();
    for _ in 0..MAX_ROUNDS {
        let start = State {
            parts: Vec::new(),
            cursors: chosen.iter().map(|words| Cursor::new(words)).collect(),
            cost: 0,
            next_id: 0,
            used: Vec::new(),
            bodies_left: Rc::new(Cell::new(MAX_ALL_CASE_BODIES)),
        };
        let is_complete = |state: &State| state.cursors.iter().all(Cursor::is_done);
        let Some(found) = cheapest_first(start, true)
            .take(MAX_STATES)
            .find(is_complete)
        else {
            break;
        };
        match by_length.iter().find(|words| !reads(&found.parts, words)) {
            Some(misread) => chosen.push(misread),
            None => return found.parts,
        }
    }
    let lists = fallback(Shape::List {
        head: 0,
        count: Count::Rest,
    });
    if examples.iter().all(|words| reads(&lists, words)) {
        lists
    } else {
        fallback(Shape::Text)
    }
}

pub(super) fn fallback(shape: Shape) -> Vec<Part> {
    vec![Part::Rows(Count::Rest, Line { id: 0, shape })]
}

fn cheapest_first(start: State<'_>, outermost: bool) -> impl Iterator<Item = State<'_>> {
    let mut queue = BTreeMap::from([((start.cost, 0), start)]);
    let mut serial = 0;
    let mut reached = HashSet::new();
    let mut last: Option<State> = None;
    std::iter::from_fn(move || {
        for next in last
            .take()
            .iter()
            .flat_map(|last| last.successors(outermost))
        {
            serial += 1;
            queue.insert((next.cost, serial), next);
        }
        while let Some((_, state)) = queue.pop_first() {
            let cursors = state.cursors.iter();
            let places: Vec<_> = cursors.map(|at| (at.line, at.known.len())).collect();
            // A body is tried on later cases too, where two that agree on the first may differ.
            let counts = (!outermost).then(|| (state.parts.len(), state.used.clone()));
            if reached.insert((places, counts)) {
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
        let id = self.next_id;
        let here: Vec<Row> = self.cursors.iter().map(|at| (at, at.line)).collect();
        for (shape, cost) in self.shapes(&here, &self.used, false) {
            successors.extend(self.then(Part::Line(Line { id, shape }), cost, id + 1));
        }
        for (count, count_cost) in &self.counts(outermost) {
            let Some(rows) = self.rows(count) else {
                continue;
            };
            let used: Vec<Field> = self.used.iter().copied().chain(stated(count)).collect();
            for (shape, cost) in self.shapes(&rows, &used, true) {
                let part = Part::Rows(count.clone(), Line { id, shape });
                let cost = count_cost + cost;
                successors.extend(self.then(part, cost, id + 1));
            }
            let is_plain = match count {
                Count::Stated { times, plus, .. } => (*times, *plus) == (1, 0),
                _ => matches!(count, Count::Rest | Count::Until(_)),
            };
            let has_cases = self
                .parts
                .iter()
                .any(|part| matches!(part, Part::Cases(..)));
            if outermost && is_plain && !has_cases && self.parts.len() <= MAX_PREAMBLE {
                successors.extend(self.cases(count, *count_cost, used));
            }
        }
        successors
    }

    fn shapes(&self, rows: &[Row], used: &[Field], repeated: bool) -> Vec<(Shape, u32)> {
        let mut shapes = shapes::fitting(rows, self.next_id, used, repeated);
        shapes.sort_by_key(|shape| shape.1);
        shapes.truncate(MAX_SHAPES);
        shapes
    }

    /// Every way to say how many lines or cases come next, with its cost.
    fn counts(&self, outermost: bool) -> Vec<(Count, u32)> {
        let first = &self.cursors[0];
        let mut counts = shapes::stated_counts(first, &self.used);
        let alike = self.cursors.iter().map(|cursor| {
            let width = |line| cursor.words.on(line).len();
            let lines = cursor.line..cursor.words.line_count();
            lines
                .take_while(|&line| width(line) == width(cursor.line))
                .count()
        });
        if let Some(rows @ 4..) = alike.min() {
            counts.push((
                Count::Exactly(rows),
                if rows <= shapes::MAX_FIXED { 40 } else { 65 },
            ));
        }
        if outermost {
            let last_line =
                |at: &Cursor<'a>| at.words.line(at.words.line_count().saturating_sub(1));
            let sentinel = last_line(first);
            let agreed = self.cursors.iter().all(|at| last_line(at) == sentinel);
            let is_telling = self.cursors.len() > 2
                || sentinel.split(' ').all(|word| matches!(word, "0" | "-1"));
            if agreed && is_telling && !sentinel.is_empty() {
                counts.push((Count::Until(sentinel.to_owned()), 25));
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
        let start = State {
            parts: Vec::new(),
            cursors: self.cursors.iter().filter(entered).cloned().collect(),
            cost: 0,
            used,
            bodies_left: Rc::clone(&self.bodies_left),
            ..*self
        };
        cheapest_first(start, false)
            .take(MAX_CASE_BODIES.min(self.bodies_left.get()))
            .inspect(|_| self.bodies_left.update(|left| left - 1))
            .filter(|body| body.parts.len() > 1)
            .filter_map(|body| {
                // The number of cases hardly ever is a length within a case too.
                let uses = body
                    .used
                    .iter()
                    .filter(|&&field| Some(field) == stated(count));
                let reuse = if uses.count() > 1 {
                    REUSED_CASE_COUNT
                } else {
                    0
                };
                let part = Part::Cases(count.clone(), body.parts);
                self.then(part, count_cost + body.cost + reuse, body.next_id)
            })
            .collect()
    }

    fn then(&self, part: Part, cost: u32, next_id: usize) -> Option<Self> {
        let mut next = self.clone();
        for cursor in &mut next.cursors {
            cursor.read(&part, None)?;
        }
        if let Part::Rows(count, _) | Part::Cases(count, _) = &part {
            next.used.extend(stated(count));
        }
        if let Part::Line(line) | Part::Rows(_, line) = &part
            && let Shape::List { count, .. } = &line.shape
        {
            next.used.extend(stated(count));
        }
        next.parts.push(part);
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
