//! Legal inputs: at random, and all of them in order.

mod swarm;

pub(super) use self::swarm::{Swarm, random};
use super::input::text;
use super::maze::{DEN, FIRE, FLOOR, START, WALL};
use super::rules::Rules;
use crate::builtin::Inputs;
use crate::builtin::grid::Grid;

/// Every maze of up to 40 cells, which is more than any search gets through.
pub(super) fn enumerate(rules: &'static Rules) -> Inputs {
    let mazes = (1..=40)
        .flat_map(shapes)
        .flat_map(|(height, width)| empty_mazes(height, width, rules.has_den()))
        .flat_map(fillings);
    Box::new(mazes.map(|maze| text(rules, &[maze])))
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
