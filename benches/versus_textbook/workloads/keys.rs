//! Up to 100 buildings of 100 × 100.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Workload;

const SIDE: usize = 100;
const CASES: f64 = 100.0;

pub const WORKLOADS: &[Workload] = &[
    Workload {
        problem: "keys",
        name: "open",
        target: 5.0,
        build: open,
    },
    Workload {
        problem: "keys",
        name: "random",
        target: 5.0,
        build: random,
    },
    Workload {
        problem: "keys",
        name: "serpentine across",
        target: 1.0,
        build: |share| buildings(share, serpentine),
    },
    Workload {
        problem: "keys",
        name: "serpentine down",
        target: 1.0,
        build: |share| buildings(share, |row, column| serpentine(column, row)),
    },
    Workload {
        problem: "keys",
        name: "chain of 26 keys",
        target: 1.0,
        build: |share| buildings(share, chain),
    },
];

fn buildings(share: f64, mut cell: impl FnMut(usize, usize) -> u8) -> String {
    let cases = (CASES * share).round();
    let mut input = format!("{cases}\n");
    for _ in 0..cases as usize {
        input += &format!("{SIDE} {SIDE}\n");
        for row in 0..SIDE {
            input.extend((0..SIDE).map(|column| char::from(cell(row, column))));
            input.push('\n');
        }
        input += "0\n";
    }
    input
}

fn open(share: f64) -> String {
    buildings(
        share,
        |row, column| if (row + column) % 7 == 0 { b'$' } else { b'.' },
    )
}

fn random(share: f64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    buildings(share, |_, _| match random.random_range(0..100) {
        0..25 => b'*',
        25..35 => b'$',
        35..40 => random.random_range(b'A'..=b'Z'),
        40 => random.random_range(b'a'..=b'z'),
        _ => b'.',
    })
}

/// One passage through the whole building, from an entrance at the top left.
fn serpentine(row: usize, column: usize) -> u8 {
    let inside = (1..SIDE - 1).contains(&column) && row < SIDE - 1;
    let turn = if row.is_multiple_of(4) { 1 } else { SIDE - 2 };
    if inside && (row % 2 == 1 || column == turn) {
        b'$'
    } else {
        b'*'
    }
}

/// The serpentine, with a key and then its door in each of the first 26 rows of the passage.
fn chain(row: usize, column: usize) -> u8 {
    let letter = (row / 2) as u8;
    let (key, door) = if row % 4 == 1 { (30, 60) } else { (60, 30) };
    match column {
        _ if row.is_multiple_of(2) || letter >= 26 => serpentine(row, column),
        _ if column == key => b'a' + letter,
        _ if column == door => b'A' + letter,
        _ => serpentine(row, column),
    }
}
