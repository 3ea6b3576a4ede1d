//! A maze is a [`Grid`] of the same cells for every relative, and is searched once for the fire and
//! once for the walker.
//!
//! This is the solver of another design behind second opinions, and what pictures show.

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

pub(super) const NEVER: u32 = u32::MAX;

/// The minute at which a search reaches each cell.
#[derive(Default)]
pub(super) struct Minutes {
    width: usize,
    minutes: Vec<u32>,
    /// The cells reached, earliest first.
    pub reached: Vec<Position>,
}

impl Minutes {
    /// Searches from `sources` over all but walls and the den, into the cells that `may_enter`
    /// allows at that minute.
    pub(super) fn search(
        &mut self,
        maze: &Grid,
        sources: impl IntoIterator<Item = Position>,
        may_enter: impl Fn(Position, u32) -> bool,
    ) {
        self.width = maze.width;
        self.minutes.clear();
        self.minutes.resize(maze.cells.len(), NEVER);
        self.reached.clear();
        sources.into_iter().for_each(|source| self.reach(source, 0));
        let mut head = 0;
        while let Some(&from) = self.reached.get(head) {
            head += 1;
            let minute = self.at(from) + 1;
            for to in maze.neighbours(from) {
                if self.at(to) == NEVER && !matches!(maze[to], WALL | DEN) && may_enter(to, minute)
                {
                    self.reach(to, minute);
                }
            }
        }
    }

    fn reach(&mut self, at: Position, minute: u32) {
        self.minutes[at.0 * self.width + at.1] = minute;
        self.reached.push(at);
    }

    pub(super) fn at(&self, (row, column): Position) -> u32 {
        self.minutes[row * self.width + column]
    }

    pub(super) fn last(&self) -> u32 {
        self.reached.last().map_or(0, |&at| self.at(at))
    }

    /// The nearest cell from which one more step ends the walk.
    pub(super) fn exit(&self, maze: &Grid) -> Option<Position> {
        let den = find(maze, DEN);
        self.reached
            .iter()
            .copied()
            .find(|&at| is_exit(maze, den, at))
    }

    /// A shortest route from a source to `end`, both included.
    #[cfg(any(test, feature = "fuzzing"))]
    pub(super) fn route(&self, maze: &Grid, end: Position) -> Vec<Position> {
        let earlier = |&at: &Position| maze.neighbours(at).find(|&to| self.at(to) < self.at(at));
        let mut route: Vec<_> = std::iter::successors(Some(end), earlier).collect();
        route.reverse();
        route
    }
}

pub(super) struct Arrivals {
    pub fire: Minutes,
    /// Only where he is ahead of the fire.
    pub walker: Minutes,
    pub exit: Option<Position>,
}

impl Arrivals {
    pub(super) fn of(maze: &Grid) -> Self {
        let (mut fire, mut walker) = (Minutes::default(), Minutes::default());
        fire.search(maze, find_all(maze, FIRE), |_, _| true);
        walker.search(maze, [start(maze)], |to, minute| minute < fire.at(to));
        let exit = walker.exit(maze);
        Self { fire, walker, exit }
    }

    pub(super) fn answer(&self) -> Option<u32> {
        self.exit.map(|exit| self.walker.at(exit) + 1)
    }

    /// The minute at which he is out, or after which nothing moves.
    pub(super) fn last_minute(&self) -> u32 {
        self.answer()
            .unwrap_or_else(|| self.fire.last().max(self.walker.last()) + 1)
    }
}
