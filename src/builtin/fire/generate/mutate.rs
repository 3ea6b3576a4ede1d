//! Small random edits that keep an input legal.

use std::ops::Range;

use rand::RngExt;

use super::swarm::{Swarm, anywhere, paint};
use crate::builtin::Random;
use crate::builtin::fire::input::{mazes, text};
use crate::builtin::fire::maze::{DEN, FIRE, FLOOR, START, WALL, find, is_unique, place};
use crate::builtin::fire::rules::Rules;
use crate::builtin::grid::Grid;

pub(in crate::builtin::fire) fn mutate(
    rules: &Rules,
    input: &str,
    random: &mut Random,
    max_side: usize,
    output: &mut String,
) {
    let max_side = rules.clamp_side(max_side);
    let mut mazes = mazes(rules, input);
    if let Some(cases) = rules.format.cases {
        let [one, other] = [(); 2].map(|()| random.random_range(0..mazes.len()));
        match random.random_range(0..12) {
            0 if mazes.len() < cases.max => mazes.insert(one, mazes[other].clone()),
            1 if mazes.len() > 1 => drop(mazes.remove(one)),
            2 => mazes.swap(one, other),
            _ => {}
        }
    }
    let chosen = random.random_range(0..mazes.len());
    for _ in 0..random.random_range(1..=3) {
        edit(&mut mazes[chosen], random);
    }
    for maze in &mut mazes {
        let (height, width) = (maze.height, maze.width);
        if height.max(width) > max_side {
            *maze = cut(
                maze,
                max_side.min(height)..height,
                max_side.min(width)..width,
            )
            .expect("the least side leaves room for the walker and the den");
        }
    }
    output.push_str(&text(rules, &mazes));
}

fn edit(maze: &mut Grid, random: &mut Random) {
    let at @ (row, column) = anywhere(maze, random);
    let changed = match random.random_range(0..16) {
        0..6 => {
            return paint(
                maze,
                at,
                [FLOOR, FLOOR, WALL, WALL, FIRE][random.random_range(0..5)],
            );
        }
        6..9 => {
            let cell = [START, FIRE, DEN][random.random_range(0..3)];
            return nudge(maze, find(maze, cell).unwrap_or(at), random);
        }
        9 => {
            let lead = random.random_range(0..=1);
            let mut swarm = Swarm::default();
            swarm.maze = std::mem::take(maze);
            swarm.race(random, lead);
            Some(swarm.maze)
        }
        10 => Some(maze.transposed()),
        11 => Some(maze.mirrored()),
        12 => cut(maze, row..row + 1, 0..0),
        13 => cut(maze, 0..0, column..column + 1),
        14 => Some(with_row_doubled(maze, row)),
        _ => Some(with_row_doubled(&maze.transposed(), column).transposed()),
    };
    if let Some(changed) = changed {
        *maze = changed;
    }
}

/// Swaps a cell with one of its neighbours.
fn nudge(maze: &mut Grid, from: (usize, usize), random: &mut Random) {
    if let Some(to) = maze.neighbours(from).nth(random.random_range(0..4)) {
        (maze[from], maze[to]) = (maze[to], maze[from]);
    }
}

fn with_row_doubled(maze: &Grid, doubled: usize) -> Grid {
    Grid::from_fn(maze.height + 1, maze.width, |(row, column)| {
        let cell = maze[(row - usize::from(row > doubled), column)];
        if row == doubled && is_unique(cell) {
            FLOOR
        } else {
            cell
        }
    })
}

/// The maze without these rows and columns. A walker or den that is cut moves to the nearest cell.
fn cut(maze: &Grid, rows: Range<usize>, columns: Range<usize>) -> Option<Grid> {
    if rows.len() == maze.height || columns.len() == maze.width {
        return None;
    }
    let mut rest = maze.without(rows.clone(), columns.clone());
    let moved = |index: usize, gap: &Range<usize>, side: usize| {
        (index - (index.clamp(gap.start, gap.end) - gap.start)).min(side - 1)
    };
    for cell in [START, DEN] {
        if let (Some((row, column)), None) = (find(maze, cell), find(&rest, cell)) {
            let at = (
                moved(row, &rows, rest.height),
                moved(column, &columns, rest.width),
            );
            place(&mut rest, at, cell)?;
        }
    }
    Some(rest)
}
