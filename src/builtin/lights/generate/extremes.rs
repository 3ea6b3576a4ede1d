//! Inputs at the limits.

use rand::seq::SliceRandom;

use super::{Growth, PLAINEST_SWITCH, Weights};
use crate::builtin::lights::input::{Barn, COUNT, Room, START, Switch, rooms};
use crate::builtin::{Extreme, Random};

pub(in crate::builtin::lights) const EXTREMES: &[Extreme] = &[
    ("far-column-out-of-reach", |_, side| {
        far_column(side as u8).text()
    }),
    ("near-column-out-of-reach", |_, side| {
        near_column(side as u8).text()
    }),
    ("every-switch-in-the-first-room", |_, side| {
        let switches = rooms(side as u8).skip(1).map(|room| [START, room]);
        repeated(side as u8, switches.collect()).text()
    }),
    ("rooms-lit-late", |random, side| {
        let weights = Weights {
            from: [1, 6, 1, 4],
            to: [0, 1, 1, 2, 2],
            repeats: 1,
            shuffled: true,
        };
        let (side, mut growth) = (side as u8, Growth::default());
        growth
            .grow(random, side, max_switches(side), weights)
            .text()
    }),
    ("one-room-at-a-time", |random, side| {
        serpentine(random, side as u8).text()
    }),
    ("rows-out-of-reach", |_, side| {
        far_column(side as u8).transposed().text()
    }),
    ("one-search-per-room", |_, side| {
        diagonals(side as u8).text()
    }),
    ("one-switch-repeated", |_, side| {
        repeated(side as u8, [PLAINEST_SWITCH].into()).text()
    }),
    ("chain-of-repeated-switches", |_, side| {
        let chain = (1..side as u8).map(|y| [[1, y], [1, y + 1]]);
        repeated(side as u8, chain.collect()).text()
    }),
];

/// Two for each room, which at N = 100 is the limit.
fn max_switches(side: u8) -> usize {
    COUNT.max.min(2 * usize::from(side).pow(2))
}

/// These switches over and over, up to the limit.
fn repeated(side: u8, switches: Vec<Switch>) -> Barn {
    let switches = switches
        .into_iter()
        .cycle()
        .take(max_switches(side))
        .collect();
    Barn { side, switches }
}

/// Each room lights only the next, along the diagonals. A search from (1, 1) has by then left every
/// room that touches the new one, so it has to start again for each.
fn diagonals(side: u8) -> Barn {
    let mut path: Vec<Room> = rooms(side).collect();
    path.sort_by_key(|&[x, y]| x + y);
    repeated(side, path.array_windows().copied().collect())
}

/// She walks the top row and the last column. A flattened index that wraps or collides takes her to
/// the first column, whose switches light more.
fn far_column(side: u8) -> Barn {
    let walk = (2..=side)
        .map(|y| [1, y])
        .chain((2..=side).map(|x| [x, side]));
    trap(
        side,
        walk,
        (3..=side).map(|x| [[x, 1], [x, side.div_ceil(2)]]),
    )
}

/// The other way round: she walks the first column, and the last one is the trap.
fn near_column(side: u8) -> Barn {
    trap(
        side,
        (2..=side).map(|x| [x, 1]),
        (1..=side).map(|x| [[x, side], [x, side.div_ceil(2)]]),
    )
}

/// Lights `walk` and the rooms that hold the `traps` from (1, 1). The end of the walk has a switch too.
fn trap(side: u8, walk: impl Iterator<Item = Room>, traps: impl Iterator<Item = Switch>) -> Barn {
    let mut switches: Vec<Switch> = walk.map(|room| [START, room]).collect();
    let [_, end] = switches.last().copied().unwrap_or(PLAINEST_SWITCH);
    switches.push([end, [side / 2, side / 3 + 1]]);
    switches.extend(traps.flat_map(|trap| [[START, trap[0]], trap]));
    Barn { side, switches }.moved(|room| room)
}

/// Each room lights only the next, down and up the columns. The spare switches are in the first
/// rooms, where a search that restarts meets them every time.
fn serpentine(random: &mut Random, side: u8) -> Barn {
    let path: Vec<Room> = rooms(side)
        .map(|[y, x]| [if y % 2 == 1 { x } else { side + 1 - x }, y])
        .collect();
    let onward = path.array_windows().copied();
    let spare = path
        .array_windows()
        .take(side.into())
        .map(|&[before, room]| [room, before])
        .cycle();
    let mut switches: Vec<Switch> = onward.chain(spare).take(max_switches(side)).collect();
    switches.shuffle(random);
    Barn { side, switches }
}
