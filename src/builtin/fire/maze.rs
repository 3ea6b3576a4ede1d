//! A maze is a [`Grid`] of these cells, whichever relative it came from.

use crate::builtin::grid::{Grid, Position};

pub(super) const FLOOR: u8 = b'.';
pub(super) const WALL: u8 = b'#';
pub(super) const FIRE: u8 = b'F';
pub(super) const START: u8 = b'J';
pub(super) const DEN: u8 = b'D';

/// Whether a maze has exactly one such cell, which no edit may overwrite.
pub(super) fn is_unique(cell: u8) -> bool {
    cell == START || cell == DEN
}

/// In reading order.
pub(super) fn find_all(maze: &Grid, wanted: u8) -> impl Iterator<Item = Position> {
    memchr::memchr_iter(wanted, &maze.cells).map(|index| (index / maze.width, index % maze.width))
}

pub(super) fn find(maze: &Grid, wanted: u8) -> Option<Position> {
    find_all(maze, wanted).next()
}

pub(super) fn start(maze: &Grid) -> Position {
    find(maze, START).expect("a legal maze has a walker")
}

/// Whether one more step from `at` ends the walk: into the den if there is one, else outside.
pub(super) fn is_exit(maze: &Grid, den: Option<Position>, at: Position) -> bool {
    match den {
        Some(den) => at.0.abs_diff(den.0) + at.1.abs_diff(den.1) == 1,
        None => maze.on_border(at),
    }
}

/// Puts `cell` at `at` or, if the walker or the den is there, on the next cell that is free.
pub(super) fn place(maze: &mut Grid, at: Position, cell: u8) -> Option<()> {
    let (before, after) = maze.cells.split_at_mut(at.0 * maze.width + at.1);
    let mut cells = after.iter_mut().chain(before.iter_mut().rev());
    *cells.find(|cell| !is_unique(**cell))? = cell;
    Some(())
}
