//! The breadth-first search that people write, with a setting for each place where it goes wrong.

use std::collections::VecDeque;

use crate::builtin::grid::{Grid, Position};
use crate::builtin::keys::input::{DOCUMENT, WALL, letter};
use crate::builtin::models::Steps;

#[derive(Clone, Copy)]
pub(super) struct Behaviour {
    pub edge_door: AtEdge,
    pub edge_key: AtEdge,
    pub edge_document: AtEdge,
    pub locked_door: LockedDoor,
    pub key: KeyEffect,
    /// A key that is already held does its work again when picked up.
    pub old_keys_count: bool,
}

pub(super) const RIGHT: Behaviour = Behaviour {
    edge_door: AtEdge::Right,
    edge_key: AtEdge::Right,
    edge_document: AtEdge::Right,
    locked_door: LockedDoor::Waits,
    key: KeyEffect::OpensWaiting,
    old_keys_count: false,
};

/// What the scan of the border does with a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtEdge {
    Right,
    /// No entrance, though it can be reached from a neighbour.
    Skipped,
    /// Not to be entered from any side.
    Wall,
    /// Entered as if it were floor.
    Floor,
    /// Entered as if it were floor, and left unmarked, so that a neighbour steps back on it.
    UnmarkedFloor,
    /// A door that is an entrance only if its key is held by then.
    NowOrNever,
    /// A door that waits even if its key is held; `marked`, it cannot be entered from inside either.
    AlwaysWaits {
        marked: bool,
    },
    /// A key that is kept, but opens no door that is already waiting.
    OpensNothing,
    /// A document that counts each time the scan comes by.
    CountedPerScan,
    /// A document that counts in the scan, and again when the search meets it.
    CountedAgain,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LockedDoor {
    Waits,
    Forgotten,
    /// `marked`, a door that is met and not kept is never met again.
    FirstOfLetterWaits {
        marked: bool,
    },
    LastOfLetterWaits {
        marked: bool,
    },
    Passed,
    /// Passed from a neighbour, while the scan of the border respects it.
    PassedInside,
    /// As `PassedInside`, but a door that the scan has marked stays shut.
    PassedUnlessAtEdge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyEffect {
    OpensWaiting,
    /// He appears at every door of its letter.
    OpensAll,
    /// It serves only from the next search on.
    NextSearch,
}

/// The choices that are nobody's mistake, but on which a mistake's effect can depend.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub steps: Steps,
    /// A cell is looked at when it leaves the queue, not when it joins.
    pub looks_late: bool,
}

pub(super) struct Search<'a> {
    behaviour: Behaviour,
    order: Order,
    grid: &'a Grid,
    /// Cells to go on from, and whether each has been looked at.
    queue: VecDeque<(Position, bool)>,
    /// Not 0 where a cell is marked.
    pub marks: Grid,
    pub waiting: Vec<Position>,
    pub held: u32,
    /// Keys put aside by [`KeyEffect::NextSearch`].
    pub pocket: u32,
    pub taken: Vec<Position>,
}

impl<'a> Search<'a> {
    pub(super) fn new(behaviour: Behaviour, order: Order, grid: &'a Grid, held: u32) -> Self {
        let mut marks = Grid::default();
        marks.reset(grid.height, grid.width, 0);
        let (queue, waiting, taken) = Default::default();
        Self {
            behaviour,
            order,
            grid,
            queue,
            marks,
            waiting,
            held,
            pocket: 0,
            taken,
        }
    }

    /// The scan of the border comes by `at`.
    pub(super) fn scan(&mut self, at: Position) {
        let cell = self.grid[at];
        let rule = match cell {
            b'A'..=b'Z' => self.behaviour.edge_door,
            b'a'..=b'z' => self.behaviour.edge_key,
            DOCUMENT => self.behaviour.edge_document,
            _ => AtEdge::Right,
        };
        match rule {
            AtEdge::Right if self.is_locked(cell) => match self.behaviour.locked_door {
                LockedDoor::PassedInside => self.waiting.push(at),
                LockedDoor::PassedUnlessAtEdge => self.hold_back(at, true),
                _ => self.step(at),
            },
            AtEdge::Right => self.step(at),
            AtEdge::Skipped => {}
            AtEdge::NowOrNever if self.is_locked(cell) => {}
            AtEdge::NowOrNever => self.step(at),
            AtEdge::Wall => self.marks[at] = 1,
            AtEdge::Floor => self.appear(at),
            AtEdge::UnmarkedFloor => self.queue.push_back((at, true)),
            AtEdge::AlwaysWaits { marked } => self.hold_back(at, marked),
            AtEdge::OpensNothing => {
                self.held |= 1 << letter(cell);
                self.appear(at);
            }
            AtEdge::CountedPerScan => {
                self.taken.push(at);
                self.appear(at);
            }
            AtEdge::CountedAgain => {
                self.taken.push(at);
                self.step(at);
            }
        }
    }

    pub(super) fn run(&mut self) {
        while let Some((at, looked_at)) = self.queue.pop_front() {
            if looked_at || self.look(at) {
                for next in self.order.steps.from(at, self.grid.height, self.grid.width) {
                    self.step(next);
                }
            }
        }
    }

    pub(super) fn step(&mut self, at: Position) {
        if self.marks[at] == 0 && self.grid[at] != WALL {
            self.marks[at] = 1;
            if self.order.looks_late || self.look(at) {
                self.queue.push_back((at, !self.order.looks_late));
            }
        }
    }

    /// Goes on from `at`, whatever is there.
    pub(super) fn appear(&mut self, at: Position) {
        self.marks[at] = 1;
        self.queue.push_back((at, true));
    }

    pub(super) fn appear_at_doors(&mut self, letters: u32) {
        for at in self.grid.positions() {
            if self.grid[at].is_ascii_uppercase() && letters >> letter(self.grid[at]) & 1 == 1 {
                self.appear(at);
            }
        }
    }

    fn is_locked(&self, cell: u8) -> bool {
        cell.is_ascii_uppercase() && self.held >> letter(cell) & 1 == 0
    }

    fn hold_back(&mut self, door: Position, marked: bool) {
        self.marks[door] = u8::from(marked);
        self.waiting.push(door);
    }

    /// Deals with what is in a cell, and says whether he goes on from it.
    fn look(&mut self, at: Position) -> bool {
        match self.grid[at] {
            DOCUMENT => self.taken.push(at),
            key @ b'a'..=b'z' => self.pick_up(key),
            door if self.is_locked(door) => return self.meet_locked(at),
            _ => {}
        }
        true
    }

    fn meet_locked(&mut self, door: Position) -> bool {
        let grid = self.grid;
        let same_letter = |&other: &Position| grid[other] == grid[door];
        match self.behaviour.locked_door {
            LockedDoor::Waits => self.hold_back(door, true),
            LockedDoor::Forgotten => self.marks[door] = 0,
            LockedDoor::FirstOfLetterWaits { marked } if self.waiting.iter().any(same_letter) => {
                self.marks[door] = u8::from(marked)
            }
            LockedDoor::FirstOfLetterWaits { marked } => self.hold_back(door, marked),
            LockedDoor::LastOfLetterWaits { marked } => {
                self.waiting.retain(|other| !same_letter(other));
                self.hold_back(door, marked);
            }
            LockedDoor::Passed | LockedDoor::PassedInside | LockedDoor::PassedUnlessAtEdge => {
                return true;
            }
        }
        false
    }

    fn pick_up(&mut self, key: u8) {
        let bit = 1 << letter(key);
        if self.held & bit != 0 && !self.behaviour.old_keys_count {
            return;
        }
        match self.behaviour.key {
            KeyEffect::NextSearch => return self.pocket |= bit,
            KeyEffect::OpensAll => self.appear_at_doors(bit),
            KeyEffect::OpensWaiting => {
                let grid = self.grid;
                let opens = |door: &mut Position| grid[*door] == key.to_ascii_uppercase();
                for door in self.waiting.extract_if(.., opens).collect::<Vec<_>>() {
                    self.appear(door);
                }
            }
        }
        self.held |= bit;
    }
}
