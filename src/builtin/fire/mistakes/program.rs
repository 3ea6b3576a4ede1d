//! The textbook solution, in parts that can be exchanged.

use std::collections::VecDeque;

use super::cases::{Kept, Leftovers};
use crate::builtin::fire::input::mazes;
use crate::builtin::fire::maze::{DEN, FIRE, WALL, find, find_all, is_exit, start};
use crate::builtin::fire::rules::Rules;
use crate::builtin::grid::{Grid, Position};
use crate::builtin::models::{Steps, USUAL_STEPS};

pub(super) type Minute = i64;
pub(super) const NEVER: Minute = Minute::MAX / 2;

pub(super) struct Program {
    /// The maze as the program sees it, or `None` if what it does cannot be predicted.
    pub read: fn(Grid) -> Option<Grid>,
    pub order: Steps,
    pub spread: Spread,
    /// Changes the fire's minutes before the walker sets out.
    pub after_spread: fn(&Grid, &mut [Burn]),
    pub walk: SearchKind,
    pub marks_start: bool,
    pub enters: fn(&Step<'_>) -> bool,
    pub leaves: fn(&Step<'_>) -> bool,
    pub choice: Choice,
    /// The number printed for a walk of so many minutes, or `None` for the word.
    pub number: fn(Minute) -> Option<Minute>,
    /// The word printed, given the right one.
    pub word: fn(&str) -> String,
    pub kept: &'static [Kept],
    /// Rewrites the whole output.
    pub print: fn(&Rules, String) -> String,
}

pub(super) const RIGHT: Program = Program {
    read: Some,
    order: USUAL_STEPS[0],
    spread: SPREAD,
    after_spread: |_, _| {},
    walk: SearchKind::Queue,
    marks_start: true,
    enters: |step| step.is_ahead(),
    leaves: |step| step.at_exit(),
    choice: Choice::First,
    number: Some,
    word: str::to_owned,
    kept: &[],
    print: |_, output| output,
};

/// Which exit gives the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    First,
    /// The nearest of all, where the search turns back at an exit.
    Nearest,
    /// The nearest of all, where the search goes on past exits.
    NearestPassing,
    Last,
    FirstInReadingOrder,
}

/// What a program knows of one case once the fire has spread.
pub(super) struct Scene<'a> {
    pub maze: &'a Grid,
    pub start: Position,
    pub den: Option<Position>,
    pub burns: &'a [Burn],
    /// The last minute in which a cell catches fire, or -1 without fire.
    pub last_burn: Minute,
}

impl Scene<'_> {
    pub(super) fn burn(&self, (row, column): Position) -> Burn {
        self.burns[row * self.maze.width + column]
    }
}

/// The walker on a cell, or about to enter it.
pub(super) struct Step<'a> {
    pub scene: &'a Scene<'a>,
    pub at: Position,
    pub minute: Minute,
    /// How many cells the search has taken up so far.
    pub turn: Minute,
}

impl Step<'_> {
    pub(super) fn fire(&self) -> Minute {
        self.scene.burn(self.at).minute
    }

    pub(super) fn is_ahead(&self) -> bool {
        self.minute < self.fire()
    }

    pub(super) fn at_exit(&self) -> bool {
        is_exit(self.scene.maze, self.scene.den, self.at)
    }
}

/// The state in which the walker's search ends.
pub(super) struct Walk {
    pub visited: Vec<bool>,
    pub pending: VecDeque<(Position, Minute)>,
    /// The minute of the last cell taken up.
    pub minute: Minute,
}

impl Program {
    pub(super) fn run(&self, rules: &Rules, input: &str) -> Option<String> {
        let (mut output, mut leftovers) = (String::new(), Leftovers::new(self.kept));
        for maze in mazes(rules, input) {
            let minutes = self.solve(&(self.read)(maze)?, rules, &mut leftovers)?;
            output += &match leftovers.answer(minutes).and_then(self.number) {
                Some(number) => number.to_string(),
                None => (self.word)(rules.trapped),
            };
            output.push('\n');
        }
        Some((self.print)(rules, output))
    }

    /// `Some(None)` when it finds no way out.
    fn solve(
        &self,
        maze: &Grid,
        rules: &Rules,
        leftovers: &mut Leftovers,
    ) -> Option<Option<Minute>> {
        let (start, den) = (start(maze), find(maze, DEN));
        if rules.has_den() && den.is_none() {
            return Some(None);
        }
        let mut fires: Vec<_> = find_all(maze, FIRE).collect();
        let mut burns = vec![UNBURNT; maze.cells.len()];
        let mut walk = Walk {
            visited: vec![false; burns.len()],
            pending: VecDeque::new(),
            minute: 0,
        };
        leftovers.restore(maze, &mut fires, &mut burns, &mut walk)?;

        self.spread.run(maze, self.order, &fires, &mut burns);
        (self.after_spread)(maze, &mut burns);
        let minutes = burns.iter().map(|burn| burn.minute);
        let last_burn = minutes
            .filter(|&minute| minute != NEVER)
            .max()
            .unwrap_or(-1);
        let scene = Scene {
            maze,
            start,
            den,
            burns: &burns,
            last_burn,
        };
        let exits = self.search(&scene, &mut walk).into_iter();
        leftovers.keep(&scene, fires, walk);

        let exit = match self.choice {
            Choice::First | Choice::Last => exits.last(),
            Choice::Nearest | Choice::NearestPassing => exits.min_by_key(|&(_, minute)| minute),
            Choice::FirstInReadingOrder => exits.min(),
        };
        Some(exit.map(|(_, minute)| minute + 1))
    }

    /// The exits that the walker comes to, in the order of the search.
    fn search(&self, scene: &Scene<'_>, walk: &mut Walk) -> Vec<(Position, Minute)> {
        let maze = scene.maze;
        let index = |(row, column): Position| row * maze.width + column;
        let recursive = self.walk == SearchKind::Recursion;
        walk.pending.push_back((scene.start, 0));
        walk.visited[index(scene.start)] |= self.marks_start && !recursive;
        let (mut exits, mut turn) = (Vec::new(), 0);
        while let Some((at, minute)) = self.walk.pop(&mut walk.pending) {
            if recursive && std::mem::replace(&mut walk.visited[index(at)], true) {
                continue;
            }
            walk.minute = minute;
            turn += 1;
            if (self.leaves)(&Step {
                scene,
                at,
                minute,
                turn,
            }) {
                exits.push((at, minute));
                match self.choice {
                    Choice::First => break,
                    Choice::Nearest => continue,
                    _ => {}
                }
            }
            for to in self.walk.pushes(maze, at, self.order) {
                let step = Step {
                    scene,
                    at: to,
                    minute: minute + 1,
                    turn,
                };
                let open = !walk.visited[index(to)] && !matches!(maze[to], WALL | DEN);
                if open && (self.enters)(&step) {
                    walk.visited[index(to)] = !recursive;
                    walk.pending.push_back((to, step.minute));
                }
            }
        }
        exits
    }
}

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
