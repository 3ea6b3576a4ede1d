//! Legal inputs, from the tiniest to the limits. No switch lights its own room.

mod extremes;
mod growth;

use std::cell::RefCell;

use rand::RngExt;

use super::input::{Barn, COUNT, Room, SIDE, START, Switch, rooms};
use crate::builtin::Random;
pub(super) use extremes::EXTREMES;
use growth::{Growth, Weights};

/// For a barn that would otherwise have none.
const PLAINEST_SWITCH: Switch = [START, [1, 2]];

fn clamp(side: usize) -> u8 {
    side.clamp(SIDE.min, SIDE.max) as u8
}

fn any_room(random: &mut Random, side: u8) -> Room {
    [random.random_range(1..=side), random.random_range(1..=side)]
}

pub(super) fn random(random: &mut Random, max_side: usize, output: &mut String) {
    thread_local!(static GROWTH: RefCell<Growth> = RefCell::default());
    let (sides, max_switches) = match random.random_range(0..100) {
        0..10 => (2..=2, 6),
        10..40 => (3..=3, 10),
        40..72 => (4..=5, 24),
        72..88 => (6..=9, 60),
        88..98 => (10..=14, 120),
        _ => (15..=30, 400),
    };
    let side = clamp(max_side).min(random.random_range(sides));
    let count = random.random_range(1..=max_switches);
    let weights = Weights::random(random);
    GROWTH.with_borrow_mut(|growth| growth.grow(random, side, count, weights).print(output));
}

/// By the number of switches, and for each number only the small barns: N up to 4 with one switch,
/// and up to 3 with more. The switches of one room come in every order, the rooms in one.
pub(super) fn every_barn() -> impl Iterator<Item = Barn> + Send {
    (1..=COUNT.max).flat_map(|count| {
        let sides = if count == 1 { 2..=4 } else { 2..=3 };
        sides.flat_map(move |side| with_switches(side, count))
    })
}

fn with_switches(side: u8, count: usize) -> impl Iterator<Item = Barn> + Send {
    let pairs = rooms(side).flat_map(|from| rooms(side).map(move |to| [from, to]));
    let all: Vec<Switch> = pairs.filter(|[from, to]| from != to).collect();
    let (choices, per_room) = (all.len(), usize::from(side).pow(2) - 1);
    let next = move |picks: &Vec<usize>| {
        let place = picks.iter().rposition(|&pick| pick + 1 < choices)?;
        let mut next = picks.clone();
        next[place] += 1;
        let first_of_room = next[place] - next[place] % per_room;
        next[place + 1..].fill(first_of_room);
        Some(next)
    };
    std::iter::successors(Some(vec![0; count]), next).map(move |picks| Barn {
        side,
        switches: picks.into_iter().map(|pick| all[pick]).collect(),
    })
}
