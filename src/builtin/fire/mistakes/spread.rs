//! The ways, right and wrong, in which programs spread the fire.

use std::collections::VecDeque;

use super::program::{Minute, NEVER};
use crate::builtin::fire::maze::{DEN, WALL};
use crate::builtin::grid::{Grid, Position};
use crate::builtin::models::Steps;

/// Which cell a search takes up next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchKind {
    Queue,
    /// Marks cells when it pushes them, and pops the newest.
    Stack,
    /// Marks cells when it enters them, as a recursive function does.
    Recursion,
}

impl SearchKind {
    pub(super) fn pop<T>(self, pending: &mut VecDeque<T>) -> Option<T> {
        match self {
            Self::Queue => pending.pop_front(),
            Self::Stack | Self::Recursion => pending.pop_back(),
        }
    }

    /// The neighbours of a cell, in the order of pushing that makes the search try them in `order`.
    pub(super) fn pushes(
        self,
        maze: &Grid,
        from: Position,
        order: Steps,
    ) -> impl Iterator<Item = Position> {
        let mut neighbours = order.from(from, maze.height, maze.width);
        let mut pushes = [(); 4].map(|()| neighbours.next());
        if self == Self::Recursion {
            pushes.reverse();
        }
        pushes.into_iter().flatten()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub search: SearchKind,
    pub stopped_by: &'static [u8],
    pub arrival: fn(Hop) -> Minute,
}

/// The fire passing from one cell to the next.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    /// When it reached the cell that it leaves.
    pub minute: Minute,
    /// How many cells have spread so far, this one included.
    pub turn: Minute,
}

pub(super) const SPREAD: Spread = Spread {
    search: SearchKind::Queue,
    stopped_by: &[WALL, DEN],
    arrival: |hop| hop.minute + 1,
};

/// When the fire reaches a cell, and from which of the first fires.
#[derive(Clone, Copy)]
pub(super) struct Burn {
    pub minute: Minute,
    pub source: Position,
}

pub(super) const UNBURNT: Burn = Burn {
    minute: NEVER,
    source: (0, 0),
};

impl Spread {
    /// Fills in the cells of `burns` that have no minute yet.
    pub(super) fn run(self, maze: &Grid, order: Steps, fires: &[Position], burns: &mut [Burn]) {
        let index = |(row, column): Position| row * maze.width + column;
        let mut pending: VecDeque<_> = (fires.iter())
            .map(|&source| (source, Burn { minute: 0, source }))
            .collect();
        for &(at, burn) in &pending {
            burns[index(at)] = burn;
        }
        let recursive = self.search == SearchKind::Recursion;
        if recursive {
            pending.make_contiguous().reverse();
        }
        let mut turn = 0;
        while let Some((from, burn)) = self.search.pop(&mut pending) {
            if recursive && burn.minute > 0 && burns[index(from)].minute != NEVER {
                continue;
            }
            burns[index(from)] = burn;
            turn += 1;
            let minute = (self.arrival)(Hop {
                minute: burn.minute,
                turn,
            });
            for to in self.search.pushes(maze, from, order) {
                let open = burns[index(to)].minute == NEVER && !self.stopped_by.contains(&maze[to]);
                if open && minute != NEVER {
                    pending.push_back((to, Burn { minute, ..burn }));
                    if !recursive {
                        burns[index(to)] = Burn { minute, ..burn };
                    }
                }
            }
        }
    }
}

/// Sweeps the grid in place once a minute, so that the fire runs on down and to the right.
pub(super) fn sweep_in_place(maze: &Grid, burns: &mut [Burn]) {
    let index = |(row, column): Position| row * maze.width + column;
    let sources = maze.positions().filter(|&at| burns[index(at)].minute == 0);
    // Each cell with the sweep in which it first spreads; a cell lit ahead of the sweep joins it.
    let mut pending: VecDeque<_> = sources.map(|at| (at, 1)).collect();
    let mut swept = vec![false; burns.len()];
    burns
        .iter_mut()
        .filter(|burn| burn.minute > 0)
        .for_each(|burn| *burn = UNBURNT);
    while let Some((from, sweep)) = pending.pop_front() {
        if std::mem::replace(&mut swept[index(from)], true) {
            continue;
        }
        for to in maze
            .neighbours(from)
            .filter(|&to| !SPREAD.stopped_by.contains(&maze[to]))
        {
            burns[index(to)].minute = burns[index(to)].minute.min(sweep);
            if to > from {
                pending.push_front((to, sweep));
            } else {
                pending.push_back((to, sweep + 1));
            }
        }
    }
}
