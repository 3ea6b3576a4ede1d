//! Programs that leave something over from one building for the next.

use std::collections::{HashMap, HashSet};

use super::programs::{Job, Scan, each};
use super::search::RIGHT;
use crate::builtin::grid::Position;
use crate::builtin::keys::input::{FLOOR, WALL, letter, letter_set};

pub(super) fn keys(input: &str, found_too: bool) -> Option<String> {
    let mut held = 0;
    each(input, |building| {
        let mut job = Job::new(&building, Scan::ReadingOrder);
        job.held |= held;
        let search = job.finish(job.start(RIGHT));
        held = if found_too { search.held } else { job.held };
        Some(search.taken.len())
    })
}

/// The key line replaces the old keys, unless it is `0`.
pub(super) fn keys_after_zero(input: &str) -> Option<String> {
    let mut held = 0;
    each(input, |building| {
        let mut job = Job::new(&building, Scan::ReadingOrder);
        if job.held == 0 {
            job.held = held;
        }
        let search = job.finish(job.start(RIGHT));
        held = search.held;
        Some(search.taken.len())
    })
}

pub(super) fn count(input: &str) -> Option<String> {
    let mut total = 0;
    each(input, |building| {
        total += Job::new(&building, Scan::ReadingOrder).documents(RIGHT);
        Some(total)
    })
}

pub(super) fn marks(input: &str, scan: Scan) -> Option<String> {
    let mut marked: HashSet<Position> = HashSet::new();
    each(input, |building| {
        let job = Job::new(&building, scan);
        let mut search = job.start(RIGHT);
        for at in job.grid.positions() {
            search.marks[at] = u8::from(marked.contains(&at));
        }
        let search = job.finish(search);
        marked.extend(job.grid.positions().filter(|&at| search.marks[at] != 0));
        Some(search.taken.len())
    })
}

/// The array is not wiped, so the ring around a smaller building holds cells of a larger one,
/// apart from those that the program `erases` as it takes them.
pub(super) fn cells(input: &str, erases: fn(&u8) -> bool) -> Option<String> {
    let mut array: HashMap<Position, u8> = HashMap::new();
    each(input, |building| {
        let mut job = Job::new(&building, Scan::Ring);
        for at in job.grid.positions() {
            if job.grid.on_border(at) {
                job.grid[at] = array.get(&at).copied().unwrap_or(FLOOR);
            }
        }
        let search = job.finish(job.start(RIGHT));
        array.extend(job.grid.positions().map(|at| {
            let erased =
                search.marks[at] != 0 && !search.waiting.contains(&at) && erases(&job.grid[at]);
            (at, if erased { FLOOR } else { job.grid[at] })
        }));
        Some(search.taken.len())
    })
}

/// What a program does at the place of an old door.
#[derive(Clone, Copy)]
pub(super) enum OldDoor {
    /// Goes on from there without a look.
    GoesOn,
    /// Goes on from there, even from a wall, and takes what lies there.
    Takes,
    /// Steps on it as on any other cell.
    Steps,
}

/// Doors that never opened still wait, and the key of their letter leads to where they stood.
/// With `old_keys_count`, so does a key that is picked up while already held.
pub(super) fn doors(input: &str, old_door: OldDoor, old_keys_count: bool) -> Option<String> {
    let mut left: Vec<(u8, Position)> = Vec::new();
    each(input, |building| {
        let job = Job::new(&building, Scan::ReadingOrder);
        let grid = &job.grid;
        let mut search = job.finish(job.start(RIGHT));
        loop {
            let is_picked_up =
                |&at: &Position| grid[at].is_ascii_lowercase() && search.marks[at] != 0;
            let keys: Vec<u8> = grid
                .positions()
                .filter(is_picked_up)
                .map(|at| grid[at])
                .collect();
            let opening = letter_set(&keys) & if old_keys_count { u32::MAX } else { !job.held };
            let Some(index) = left
                .iter()
                .position(|&(door, _)| opening >> letter(door) & 1 == 1)
            else {
                break;
            };
            let (_, at) = left.swap_remove(index);
            if at.0 >= grid.height || at.1 >= grid.width {
                continue;
            }
            match old_door {
                OldDoor::Steps => search.step(at),
                OldDoor::Takes if grid[at] != WALL && !grid[at].is_ascii_uppercase() => {
                    search.step(at)
                }
                OldDoor::GoesOn | OldDoor::Takes => {
                    let mark = search.marks[at];
                    search.appear(at);
                    search.marks[at] = mark;
                }
            }
            search.run();
        }
        left.extend(search.waiting.iter().map(|&at| (grid[at], at)));
        Some(search.taken.len())
    })
}
