//! Small random changes to an input.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::builtin::Random;
use crate::builtin::grid::Grid;
use crate::builtin::keys::input::{Building, CASES, DOCUMENT, FLOOR, MAX_SIDE, MIN_SIDE, WALL};

pub(in crate::builtin::keys) fn mutate(
    mut buildings: Vec<Building>,
    random: &mut Random,
    max_side: usize,
) -> Vec<Building> {
    let max_side = max_side.clamp(MIN_SIDE, MAX_SIDE);
    for _ in 0..random.random_range(1..=3) {
        let (cases, case) = (buildings.len(), random.random_range(0..buildings.len()));
        match random.random_range(0..24) {
            0 if cases < CASES.max => buildings.push(buildings[case].clone()),
            1 if cases > 1 => drop(buildings.remove(case)),
            2 => buildings.swap(0, case),
            _ => change(&mut buildings[case], random),
        }
    }
    for building in &mut buildings {
        let grid = &building.grid;
        let beyond = |side: usize| side.min(max_side)..side;
        building.grid = grid.without(beyond(grid.height), beyond(grid.width));
        building.drop_repeated_keys();
    }
    buildings
}

fn change(building: &mut Building, random: &mut Random) {
    let key = likely_key(building, random);
    let Building { grid, held } = building;
    let (row, column) = (
        random.random_range(0..grid.height),
        random.random_range(0..grid.width),
    );
    match random.random_range(0..16) {
        0 if held.contains(&key) => held.retain(|&other| other != key),
        0 => held.push(key),
        1 => *grid = grid.transposed(),
        2 => *grid = grid.mirrored(),
        3 if grid.height > MIN_SIDE => *grid = grid.without(row..row + 1, 0..0),
        4 if grid.width > MIN_SIDE => *grid = grid.without(0..0, column..column + 1),
        5 => *grid = with_row_doubled(grid, row),
        6 => *grid = with_row_doubled(&grid.transposed(), column).transposed(),
        7..10 => {
            let other = random.random_range(0..grid.cells.len());
            grid.cells.swap(row * grid.width + column, other);
        }
        _ => {
            let cells = [WALL, FLOOR, DOCUMENT, key.to_ascii_uppercase(), key];
            grid[(row, column)] = cells[random.random_range(0..cells.len())];
        }
    }
}

/// Mostly a letter that the building has: any other fits nothing.
fn likely_key(building: &Building, random: &mut Random) -> u8 {
    let cells = building.grid.cells.iter().chain(&building.held);
    let letters: Vec<u8> = cells.copied().filter(u8::is_ascii_alphabetic).collect();
    match letters.choose(random) {
        Some(letter) if random.random_ratio(4, 5) => letter.to_ascii_lowercase(),
        _ => random.random_range(b'a'..=b'z'),
    }
}

fn with_row_doubled(grid: &Grid, doubled: usize) -> Grid {
    Grid::from_fn(grid.height + 1, grid.width, |(row, column)| {
        grid[(row - usize::from(row > doubled), column)]
    })
}
