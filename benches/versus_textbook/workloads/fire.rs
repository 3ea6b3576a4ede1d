//! Walled rooms with one exit in a far corner, so that the search has to cover them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Workload;

pub const WORKLOADS: &[Workload] = &[
    workload("open", 5.0, |share| room(share, false, |_, _, _| false)),
    workload("open, with fire", 5.0, |share| {
        room(share, true, |_, _, _| false)
    }),
    workload("random, 10% walls", 5.0, |share| rubble(share, 0.1)),
    workload("random, 30% walls", 5.0, |share| rubble(share, 0.3)),
    workload("serpentine along rows", 1.0, |share| {
        room(share, true, is_baffle)
    }),
    workload("serpentine along columns", 1.0, |share| {
        room(share, true, |row, column, side| {
            is_baffle(column, row, side)
        })
    }),
];

const fn workload(name: &'static str, target: f64, build: fn(f64) -> String) -> Workload {
    Workload {
        problem: "fire",
        name,
        target,
        build,
    }
}

/// The exit is in the bottom right corner and the fire, if any, in the top left one.
fn room(share: f64, fire: bool, mut is_wall: impl FnMut(usize, usize, usize) -> bool) -> String {
    let side = (1000.0 * share.sqrt()) as usize / 4 * 4;
    let mut rows = vec![vec![b'#'; side]; side];
    for (row, cells) in rows.iter_mut().enumerate().take(side - 1).skip(1) {
        for (column, cell) in cells.iter_mut().enumerate().take(side - 1).skip(1) {
            if !is_wall(row, column, side) {
                *cell = b'.';
            }
        }
    }
    rows[side - 1][side - 2] = b'.';
    let (row, column) = match (rows[2][2], rows[1][2]) {
        // From the middle of a room, he and the fire each cover a part and together all of it.
        (b'.', _) if fire => (side / 2, side / 2),
        (_, b'.') => (1, 2),
        _ => (2, 1),
    };
    rows[row][column] = b'J';
    if fire {
        rows[1][1] = b'F';
    }
    format!(
        "{side} {side}\n{}\n",
        String::from_utf8_lossy(&rows.join(&b'\n'))
    )
}

fn is_baffle(line: usize, along: usize, side: usize) -> bool {
    line.is_multiple_of(2) && along != if line % 4 == 2 { side - 2 } else { 1 }
}

/// The two corners and the middle are kept clear, so that chance walls nobody in.
fn rubble(share: f64, density: f64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    room(share, true, |row, column, side| {
        let near = |at: usize| row.abs_diff(at).max(column.abs_diff(at)) < side / 20;
        ![0, side / 2, side].into_iter().any(near) && random.random_bool(density)
    })
}
