//! Inputs at the limits.
//!
//! A search that starts again for each new letter is accepted by the judge, and passes these too:
//! the shapes with many large buildings have one letter. Work that is repeated for each key of one
//! letter times out.

use super::{Builder, alphabet, random_cases};
use crate::builtin::grid::Grid;
use crate::builtin::keys::input::{
    Building, CASES, DOCUMENT, FLOOR, LETTERS, MIN_SIDE, WALL, print,
};
use crate::builtin::{Extreme, Random};

pub(in crate::builtin::keys) const EXTREMES: &[Extreme] = &[
    ("open-floor", |_, side| print(&[open_floor(side)])),
    ("chain-of-every-letter", |random, side| {
        print(&[chain(random, side, side), chain(random, side.min(3), side)])
    }),
    ("most-cases", |random, side| {
        let mut output = String::new();
        random_cases(random, CASES.max, side.min(12), &mut output);
        output
    }),
    ("serpentine", |_, side| {
        let down = without_keys(serpentine(side).grid.transposed().mirrored());
        print(&[serpentine(side), down])
    }),
    ("most-waiting-doors", |_, side| {
        print(&[waiting_doors(side)])
    }),
    ("large-then-thin", |random, side| {
        let (less, thin) = (MIN_SIDE.max(side - 1), side.min(3));
        let heights = [side, less, side, thin, side, 2, 2].into_iter();
        let sizes = heights.zip([side, side, thin, side, 2, side, 2]);
        print(&Vec::from_iter(
            sizes.map(|size| maze(random, size.0, size.1)),
        ))
    }),
    ("every-key-held", |random, side| {
        let mut building = maze(random, side, side);
        building.held = alphabet(random).to_vec();
        print(&[building])
    }),
    ("many-keys-for-sealed-doors", |_, side| {
        print(&vec![sealed_doors(side); side])
    }),
    ("many-keys-for-waiting-doors", |_, side| {
        print(&vec![doors_then_keys(side); side / 2])
    }),
];

fn without_keys(grid: Grid) -> Building {
    Building {
        grid,
        held: Vec::new(),
    }
}

/// The largest answer, the widest frontier and the deepest recursion.
fn open_floor(side: usize) -> Building {
    without_keys(Grid::from_fn(side, side, |_| DOCUMENT))
}

fn chain(random: &mut Random, height: usize, width: usize) -> Building {
    let (mut building, alphabet) = (Building::default(), alphabet(random));
    Builder::new(&mut building, random, alphabet, height, width).vaults(LETTERS, true);
    building
}

fn maze(random: &mut Random, height: usize, width: usize) -> Building {
    let (mut building, alphabet) = (Building::default(), alphabet(random));
    Builder::new(&mut building, random, alphabet, height, width)
        .scatter_by([5, 7, 4, 3, 1], LETTERS);
    building
}

/// One passage from the bottom to the top, with every key just before its door.
fn serpentine(side: usize) -> Building {
    let mut grid = Grid::from_fn(side, side, |_| WALL);
    let mut path = vec![(side - 1, 1)];
    for (turn, row) in (1..side - 1).rev().enumerate() {
        let columns = 1..side - 1;
        match turn % 4 {
            0 => path.extend(columns.map(|column| (row, column))),
            1 => path.push((row, side - 2)),
            2 => path.extend(columns.rev().map(|column| (row, column))),
            _ => path.push((row, 1)),
        }
    }
    let stretch = (path.len() / LETTERS).max(3);
    for (index, &at) in path.iter().enumerate() {
        grid[at] = match (index / stretch, index % stretch) {
            (letter @ 0..LETTERS, 0) => b'z' - letter as u8,
            (letter @ 0..LETTERS, 1) => b'Z' - letter as u8,
            _ => DOCUMENT,
        };
    }
    without_keys(grid)
}

/// Thousands of doors of one letter, each before its own document, and their key far inside.
fn waiting_doors(side: usize) -> Building {
    let mut grid = Grid::from_fn(side, side, |(row, column)| match (row % 6, column % 2) {
        _ if column == 0 => FLOOR,
        _ if column + 1 == side || row + 1 == side => WALL,
        (3, _) => FLOOR,
        (2 | 4, _) => b'Z',
        (1 | 5, 0) => DOCUMENT,
        _ => WALL,
    });
    let last_corridor = (3..side - 1).step_by(6).next_back();
    grid[last_corridor.map_or((0, 0), |row| (row, side - 2))] = b'z';
    without_keys(grid)
}

/// One half is keys of one letter, and the other half their doors, which are walled in.
fn sealed_doors(side: usize) -> Building {
    let inside = 1..side - 1;
    without_keys(Grid::from_fn(side, side, |(row, column)| match row {
        0 if column == 0 => DOCUMENT,
        _ if row < side / 2 => b'k',
        _ if row > side / 2 && inside.contains(&row) && inside.contains(&column) => b'K',
        _ => WALL,
    }))
}

/// A winding corridor between doors of one letter leads to a hall that is full of their keys.
fn doors_then_keys(side: usize) -> Building {
    let hall_wall = side / 6 * 3;
    let mut grid = Grid::from_fn(side, side, |(row, column)| {
        // The corridor runs along every third row, and turns at each side in turn.
        let turn = if (row + 5) / 3 % 2 == 0 { side - 2 } else { 1 };
        match row {
            _ if column == 0 || column + 1 == side || row + 1 == side => WALL,
            _ if row > hall_wall => b'k',
            _ if row % 3 == 1 || row > 0 && column == turn => FLOOR,
            _ if row == hall_wall => WALL,
            _ => b'K',
        }
    });
    grid[(1, 0)] = DOCUMENT;
    without_keys(grid)
}
