//! Legal inputs: at random, by mutation, from a fuzzer's bytes, and all of them in order.

mod mutate;
mod swarm;

use arbitrary::Unstructured;

pub(super) use self::mutate::mutate;
pub(super) use self::swarm::{Swarm, random};
use super::input::text;
use super::maze::{DEN, FIRE, FLOOR, START, WALL, place};
use super::rules::Rules;
use crate::problem::builtin::Inputs;
use crate::problem::builtin::grid::Grid;

/// Sides stay near the size of a few tiles, and every cell has a byte of its own.
pub(super) fn arbitrary(rules: &Rules, bytes: &mut Unstructured<'_>) -> String {
    let mut below = |bound: usize| usize::from(bytes.arbitrary::<u8>().unwrap_or(0)) % bound;
    let cases = if rules.has_cases() { 1 + below(4) } else { 1 };
    let max_side = rules.clamp_side(72);
    let mut maze = || {
        let height = 1 + below(max_side);
        let min_width = if height == 1 { rules.info.min_side } else { 1 };
        let width = (1 + below(max_side)).max(min_width);
        let [start, den] = [(); 2].map(|()| (below(height), below(width)));
        let mut maze = Grid::from_fn(height, width, |_| match below(16) {
            0..10 => FLOOR,
            10..15 => WALL,
            _ => FIRE,
        });
        maze[start] = START;
        if rules.has_den() {
            place(&mut maze, den, DEN);
        }
        maze
    };
    let mazes: Vec<_> = (0..cases).map(|_| maze()).collect();
    text(rules, &mazes)
}

/// Every maze of up to 40 cells, which is more than any search gets through.
pub(super) fn enumerate(rules: &'static Rules) -> Inputs {
    let mazes = (1..=40)
        .flat_map(shapes)
        .flat_map(|(height, width)| empty_mazes(height, width, rules.has_den()))
        .flat_map(fillings);
    Box::new(mazes.map(|maze| text(rules, [&maze])))
}

/// The squarest first, since only those have an inside.
fn shapes(cells: usize) -> Vec<(usize, usize)> {
    let heights = (1..=cells).filter(|&height| cells.is_multiple_of(height));
    let mut shapes: Vec<_> = heights.map(|height| (height, cells / height)).collect();
    shapes.sort_by_key(|&(height, width)| height.abs_diff(width));
    shapes
}

/// Every placing of the walker and the den, with the walker inside first.
fn empty_mazes(height: usize, width: usize, has_den: bool) -> Vec<Grid> {
    let floor = Grid::from_fn(height, width, |_| FLOOR);
    let with = |maze: &Grid, cell| {
        let mut free: Vec<_> = maze.positions().filter(|&at| maze[at] == FLOOR).collect();
        free.sort_by_key(|&at| maze.on_border(at));
        let put = |at| {
            let mut maze = maze.clone();
            maze[at] = cell;
            maze
        };
        free.into_iter().map(put).collect::<Vec<_>>()
    };
    let mazes = with(&floor, START);
    if has_den {
        mazes.iter().flat_map(|maze| with(maze, DEN)).collect()
    } else {
        mazes
    }
}

/// Counts through floor, wall and fire on every other cell, like an odometer.
fn fillings(empty: Grid) -> impl Iterator<Item = Grid> {
    std::iter::successors(Some(empty), |maze| {
        let mut next = maze.clone();
        for cell in &mut next.cells {
            match *cell {
                FLOOR => *cell = WALL,
                WALL => *cell = FIRE,
                FIRE => {
                    *cell = FLOOR;
                    continue;
                }
                _ => continue,
            }
            return Some(next);
        }
        None
    })
}
