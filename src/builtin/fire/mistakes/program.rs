//! The textbook solution, in parts that can be exchanged.

use std::collections::VecDeque;

use super::cases::{Kept, Leftovers};
use super::spread::{Burn, SPREAD, SearchKind, Spread, UNBURNT};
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
