//! Smaller inputs, the largest cuts first: fewer cases, then fewer rows and columns, then plainer cells.

use std::iter::{once, successors};
use std::ops::Range;
use std::sync::Arc;

use super::input::text;
use super::maze::{DEN, FIRE, FLOOR, START, WALL, find, place};
use super::rules::Rules;
use crate::builtin::grid::{Grid, runs};
use crate::builtin::{Inputs, Size};

/// Up to this many cells, every row is also cut together with every column.
const FEW_CELLS: usize = 100;

pub(super) fn size(mazes: &[Grid]) -> Size {
    let count = |maze: &Grid, cell| memchr::memchr_iter(cell, &maze.cells).count() as u64;
    let sides = mazes.iter().map(|maze| maze.height.max(maze.width));
    Size {
        cases: mazes.len(),
        elements: mazes.iter().map(|maze| maze.cells.len()).sum(),
        side: sides.max().unwrap_or(0),
        clutter: mazes
            .iter()
            .map(|maze| count(maze, WALL) + 2 * count(maze, FIRE))
            .sum(),
    }
}

pub(super) fn smaller(rules: &'static Rules, mazes: Vec<Grid>) -> Inputs {
    let mazes: Arc<[Grid]> = mazes.into();
    let all = fewer_cases(rules, mazes.clone())
        .chain(in_each_case(rules, mazes.clone(), fewer_cells))
        .chain(in_each_case(rules, mazes, plainer_cells));
    Box::new(all)
}

/// Each case alone, then all but a run of them.
fn fewer_cases(rules: &'static Rules, mazes: Arc<[Grid]>) -> impl Iterator<Item = String> {
    let count = mazes.len();
    let alone = (0..count).map(|kept| (kept..kept + 1, 0..0));
    let without = runs(count).map(move |run| (0..run.start, run.end..count));
    let with_several = without.filter(|(before, after)| before.len() + after.len() > 1);
    (alone.filter(move |_| count > 1).chain(with_several))
        .map(move |(before, after)| text(rules, mazes[before].iter().chain(&mazes[after])))
}

fn in_each_case<Candidates: Iterator<Item = Grid>>(
    rules: &'static Rules,
    mazes: Arc<[Grid]>,
    candidates: fn(Grid) -> Candidates,
) -> impl Iterator<Item = String> {
    (0..mazes.len()).flat_map(move |case| {
        let mazes = mazes.clone();
        candidates(mazes[case].clone()).map(move |maze| {
            text(
                rules,
                mazes[..case]
                    .iter()
                    .chain(once(&maze))
                    .chain(&mazes[case + 1..]),
            )
        })
    })
}

fn fewer_cells(maze: Grid) -> impl Iterator<Item = Grid> {
    let (height, width) = (maze.height, maze.width);
    let rows = |run| (run, 0..0);
    let columns = |run| (0..0, run);
    let cells_lost = |(rows, columns): &(Range<usize>, Range<usize>)| {
        std::cmp::Reverse(rows.len() * width + columns.len() * height)
    };
    let both_ways = |runs_of: fn(usize) -> Vec<Range<usize>>| {
        let mut cuts: Vec<_> = runs_of(height).into_iter().map(rows).collect();
        cuts.extend(runs_of(width).into_iter().map(columns));
        cuts.sort_by_key(cells_lost);
        cuts
    };
    let mut cuts = both_ways(probes);
    // A failure that needs a square, or both sides over a bound, survives only a cut of both.
    cuts.extend(
        probes(height.min(width))
            .into_iter()
            .map(|run| (run.clone(), run)),
    );
    cuts.extend(both_ways(|side| runs(side).collect()));
    if maze.cells.len() <= FEW_CELLS {
        cuts.extend(
            maze.positions()
                .map(|(row, column)| (row..row + 1, column..column + 1)),
        );
    }
    let mut seen = std::collections::HashSet::new();
    cuts.retain(|cut| seen.insert(cut.clone()));
    cuts.into_iter()
        .filter_map(move |(rows, columns)| cut(&maze, rows, columns))
}

/// A few runs of every power of two: in the middle, at the end and at the start. They find a bound
/// on a side as a binary search would, and keep the period of a serpentine.
fn probes(side: usize) -> Vec<Range<usize>> {
    successors(Some(1), |length| Some(2 * length))
        .take_while(|&length| length < side)
        .flat_map(|length| {
            [(side - length) / 2, side - length, 0].map(|start| start..start + length)
        })
        .collect()
}

/// The maze without these rows and columns. A walker or den that is cut moves to the nearest cell.
pub(super) fn cut(maze: &Grid, rows: Range<usize>, columns: Range<usize>) -> Option<Grid> {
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

/// Over ever shorter runs of cells: fires put out, walls taken down, fires turned into walls.
fn plainer_cells(maze: Grid) -> impl Iterator<Item = Grid> {
    let cells = maze.cells.len();
    once(0..cells)
        .chain(runs(cells))
        .flat_map(|run| {
            [(FIRE, FLOOR), (WALL, FLOOR), (FIRE, WALL)].map(|change| (run.clone(), change))
        })
        .filter_map(move |(run, (from, to))| {
            maze.cells[run.clone()].contains(&from).then(|| {
                let mut plainer = maze.clone();
                let changed = plainer.cells[run].iter_mut().filter(|cell| **cell == from);
                changed.for_each(|cell| *cell = to);
                plainer
            })
        })
}
