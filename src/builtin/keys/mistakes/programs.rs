//! Whole programs around the search: how they find entrances, and how often they search.

use super::search::{AtEdge, Behaviour, KeyEffect, LockedDoor, Order, RIGHT, Search};
use crate::builtin::grid::{Grid, Position};
use crate::builtin::keys::input::{Building, DOCUMENT, FLOOR, WALL, buildings, letter_set};
use crate::builtin::models::{USUAL_STEPS, unanimous};

pub(super) const ANY_ORDER: Order = Order {
    steps: USUAL_STEPS[0],
    looks_late: false,
};

/// How a program finds its entrances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scan {
    ReadingOrder,
    /// A loop over the left and right edges, then one over the top and bottom; corners come twice.
    SidesFirst,
    EndsFirst,
    /// No scan: a ring of floor is laid around the building.
    Ring,
}

pub(super) const BORDER_SCANS: &[Scan] = &[Scan::ReadingOrder, Scan::SidesFirst, Scan::EndsFirst];
pub(super) const ALL_SCANS: &[Scan] = &[
    Scan::ReadingOrder,
    Scan::Ring,
    Scan::SidesFirst,
    Scan::EndsFirst,
];

/// A building as one program holds it.
pub(super) struct Job {
    pub grid: Grid,
    pub entrances: Vec<Position>,
    pub held: u32,
    pub order: Order,
}

impl Job {
    pub(super) fn new(Building { grid, held }: &Building, scan: Scan) -> Self {
        let (height, width) = (grid.height, grid.width);
        let sides = (0..height).flat_map(|row| [(row, 0), (row, width - 1)]);
        let ends = (0..width).flat_map(|column| [(0, column), (height - 1, column)]);
        let entrances = match scan {
            Scan::ReadingOrder => grid.positions().filter(|&at| grid.on_border(at)).collect(),
            Scan::SidesFirst => sides.chain(ends).collect(),
            Scan::EndsFirst => ends.chain(sides).collect(),
            Scan::Ring => vec![(0, 0)],
        };
        let grid = if scan == Scan::Ring {
            ringed(grid)
        } else {
            grid.clone()
        };
        Self {
            grid,
            entrances,
            held: letter_set(held),
            order: ANY_ORDER,
        }
    }

    pub(super) fn start(&self, behaviour: Behaviour) -> Search<'_> {
        Search::new(behaviour, self.order, &self.grid, self.held)
    }

    /// Goes in by every entrance at once.
    pub(super) fn finish<'a>(&self, mut search: Search<'a>) -> Search<'a> {
        self.entrances.iter().for_each(|&at| search.scan(at));
        search.run();
        search
    }

    pub(super) fn documents(&self, behaviour: Behaviour) -> usize {
        self.finish(self.start(behaviour)).taken.len()
    }

    /// The documents of each search, when it starts anew for as long as the last found a key.
    pub(super) fn passes(&self, key: KeyEffect) -> impl Iterator<Item = usize> {
        let behaviour = right_but!(locked_door: LockedDoor::Forgotten, key: key);
        let mut next_keys = Some(self.held);
        std::iter::from_fn(move || {
            let held = next_keys?;
            let search = self.finish(Search::new(behaviour, self.order, &self.grid, held));
            next_keys = Some(search.held | search.pocket).filter(|&now| now != held);
            Some(search.taken.len())
        })
    }
}

fn ringed(grid: &Grid) -> Grid {
    Grid::from_fn(grid.height + 2, grid.width + 2, |(row, column)| {
        let inside = (1..=grid.height).contains(&row) && (1..=grid.width).contains(&column);
        if inside {
            grid[(row - 1, column - 1)]
        } else {
            FLOOR
        }
    })
}

/// The output of a program that answers building by building.
pub(super) fn each(input: &str, answer: impl FnMut(Building) -> Option<usize>) -> Option<String> {
    buildings(input)
        .into_iter()
        .map(answer)
        .map(|count| Some(format!("{}\n", count?)))
        .collect()
}

/// For a program whose answer does not depend on the order of its search.
pub(super) fn in_one_order(input: &str, answer: impl Fn(Job) -> usize) -> Option<String> {
    each(input, |building| {
        Some(answer(Job::new(&building, Scan::ReadingOrder)))
    })
}

/// For one whose answer may: it is predicted only where all the usual orders agree.
pub(super) fn in_every_order(
    input: &str,
    scans: &[Scan],
    answer: impl Fn(&Job) -> usize,
) -> Option<String> {
    each(input, |building| {
        let cells = &building.grid.cells;
        let order_matters = cells.contains(&DOCUMENT)
            && cells
                .iter()
                .any(|&key| key.is_ascii_lowercase() && cells.contains(&key.to_ascii_uppercase()));
        let answers = scans.iter().flat_map(|&scan| {
            let (mut job, answer) = (Job::new(&building, scan), &answer);
            let orders = USUAL_STEPS
                .into_iter()
                .flat_map(|steps| [false, true].map(|looks_late| Order { steps, looks_late }));
            orders.map(move |order| {
                job.order = order;
                answer(&job)
            })
        });
        unanimous(answers.take(if order_matters { usize::MAX } else { 1 }))
    })
}

pub(super) fn by_rules(input: &str, behaviour: Behaviour) -> Option<String> {
    in_one_order(input, |job| job.documents(behaviour))
}

/// A right search from the wrong cells: `is_entrance` takes row, column, height and width.
pub(super) fn entering_at(
    input: &str,
    is_entrance: fn(usize, usize, usize, usize) -> bool,
) -> Option<String> {
    in_one_order(input, |mut job| {
        let (grid, all) = (&job.grid, job.grid.positions());
        let entrances = all.filter(|at| is_entrance(at.0, at.1, grid.height, grid.width));
        job.entrances = entrances.collect();
        job.documents(RIGHT)
    })
}

/// A right search in a building that was read wrongly.
pub(super) fn misreading(input: &str, misread: impl Fn(&mut Building)) -> Option<String> {
    each(input, |mut building| {
        misread(&mut building);
        Some(Job::new(&building, Scan::ReadingOrder).documents(RIGHT))
    })
}

/// Keys and documents at the edge are treated by one rule, and doors there by another.
pub(super) fn items(rule: AtEdge, doors: AtEdge) -> Behaviour {
    right_but!(edge_key: rule, edge_document: rule, edge_door: doors)
}

pub(super) fn always_waiting(input: &str, marked: bool, old_keys: bool) -> Option<String> {
    let waits = AtEdge::AlwaysWaits { marked };
    by_rules(
        input,
        right_but!(edge_door: waits, old_keys_count: old_keys),
    )
}

pub(super) fn in_any_search(input: &str, rule: LockedDoor) -> Option<String> {
    let behaviour = right_but!(locked_door: rule);
    in_every_order(input, ALL_SCANS, |job| job.documents(behaviour))
}

/// For a scan that takes the keys at the edge as it goes.
pub(super) fn looking_early(input: &str, behaviour: Behaviour) -> Option<String> {
    in_every_order(input, BORDER_SCANS, |job| {
        let mut order = job.order;
        order.looks_late = false;
        let search = Search::new(behaviour, order, &job.grid, job.held);
        job.finish(search).taken.len()
    })
}

/// Finishes with each entrance before trying the next, once. `doors_wait` from one to the next.
pub(super) fn entrance_by_entrance(
    input: &str,
    rules: Behaviour,
    doors_wait: bool,
) -> Option<String> {
    in_every_order(input, BORDER_SCANS, |job| {
        let mut search = job.start(rules);
        for &at in &job.entrances {
            search.scan(at);
            search.run();
            for door in search.waiting.extract_if(.., |_| !doors_wait) {
                search.marks[door] = 0;
            }
        }
        search.taken.len()
    })
}

/// `count` gets the documents of a separate search from each entrance that is open at the start.
pub(super) fn separate_visits(input: &str, count: fn(&[Vec<Position>]) -> usize) -> Option<String> {
    in_one_order(input, |job| {
        let visits = job.entrances.iter().filter_map(|&at| {
            let mut search = job.start(RIGHT);
            search.scan(at);
            let is_open = job.grid[at] != WALL && search.waiting.is_empty();
            search.run();
            is_open.then_some(search.taken)
        });
        count(&Vec::from_iter(visits))
    })
}

/// So many searches, in each of which a key serves as soon as it is found.
pub(super) fn eager_passes(input: &str, count: usize) -> Option<String> {
    let last = |job: &Job| job.passes(KeyEffect::OpensWaiting).take(count).last();
    in_every_order(input, ALL_SCANS, |job| last(job).unwrap_or(0))
}

/// So many searches, each with the keys of those before it.
pub(super) fn passes(input: &str, count: usize) -> Option<String> {
    let last = |job: Job| job.passes(KeyEffect::NextSearch).take(count).last();
    in_one_order(input, |job| last(job).unwrap_or(0))
}

pub(super) fn zero_as(input: &str, key: u8) -> Option<String> {
    misreading(input, |it| {
        it.held.extend(it.held.is_empty().then_some(key))
    })
}

pub(super) fn reading_as(input: &str, misread: u8, plain: u8) -> Option<String> {
    let read = |cell: &mut u8| *cell = if *cell == misread { plain } else { *cell };
    misreading(input, |it| it.grid.cells.iter_mut().for_each(read))
}
