//! Barns of up to 100 × 100, with two switches for each room.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Workload;

type Room = (usize, usize);

pub const WORKLOADS: &[Workload] = &[
    Workload {
        problem: "lights",
        name: "open",
        target: 5.0,
        build: open,
    },
    Workload {
        problem: "lights",
        name: "random",
        target: 5.0,
        build: random,
    },
    Workload {
        problem: "lights",
        name: "chain",
        target: 1.0,
        build: chain,
    },
];

/// `switch` gets every room, along a serpentine from (1, 1), and the number of a switch.
fn barn(share: f64, switch: impl Fn(&[Room], usize, &mut ChaCha8Rng) -> (Room, Room)) -> String {
    let side = (100.0 * share.sqrt()).round() as usize;
    let column = |x: usize, step: usize| if x % 2 == 1 { step } else { side + 1 - step };
    let rooms: Vec<Room> = (1..=side)
        .flat_map(|x| (1..=side).map(move |step| (x, column(x, step))))
        .collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut lines: Vec<String> = (0..2 * rooms.len())
        .map(|number| switch(&rooms, number, &mut random))
        .map(|((x, y), (a, b))| format!("{x} {y} {a} {b}\n"))
        .collect();
    lines.shuffle(&mut random);
    format!("{side} {}\n{}", lines.len(), lines.concat())
}

/// The first room lights every other, and the remaining switches are anywhere.
fn open(share: f64) -> String {
    barn(share, |rooms, number, random| match rooms.get(number) {
        Some(&room) => (rooms[0], room),
        None => (
            rooms[random.random_range(0..rooms.len())],
            rooms[random.random_range(0..rooms.len())],
        ),
    })
}

/// Each room is lit from a random earlier one, so that she gets everywhere.
fn random(share: f64) -> String {
    barn(share, |rooms, number, random| {
        let target = (number % rooms.len()).max(1);
        let sources = if number < rooms.len() {
            target
        } else {
            rooms.len()
        };
        (rooms[random.random_range(0..sources)], rooms[target])
    })
}

/// Each room lights only the next and the one before.
fn chain(share: f64) -> String {
    barn(share, |rooms, number, _| {
        let step = number % (rooms.len() - 1);
        if number < rooms.len() {
            (rooms[step], rooms[step + 1])
        } else {
            (rooms[step + 1], rooms[step])
        }
    })
}
