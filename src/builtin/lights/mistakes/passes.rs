//! Programs that pass over the whole barn until a pass lights nothing.

use std::collections::BTreeSet;

use super::walk::printed;
use crate::builtin::lights::input::{Barn, Room, START, barn, neighbours, rooms};

pub(super) struct Passes {
    barn: Barn,
    lit: BTreeSet<Room>,
    entered: BTreeSet<Room>,
}

/// Repeats `pass` for as long as it lights a room. With `flips_first`, the switches of (1, 1) are
/// flipped before the loop.
pub(super) fn until_dark(input: &str, flips_first: bool, pass: fn(&mut Passes)) -> Option<String> {
    let mut passes = Passes {
        barn: barn(input),
        lit: [START].into(),
        entered: [START].into(),
    };
    passes.barn.switches.sort_unstable();
    if flips_first {
        passes.flip(START);
    }
    loop {
        let before = passes.lit.len();
        pass(&mut passes);
        if passes.lit.len() == before {
            return printed(before);
        }
    }
}

impl Passes {
    /// Flips all, then takes one step from every room at once.
    pub(super) fn flip_then_step(&mut self) {
        self.flip_all();
        let next: Vec<Room> = self
            .lit
            .iter()
            .copied()
            .filter(|&room| self.can_enter(room))
            .collect();
        self.entered.extend(next);
    }

    /// Flips all, then walks in reading order, so that one pass goes far to the right and down.
    pub(super) fn flip_then_sweep(&mut self) {
        self.flip_all();
        for room in self.lit.clone() {
            if self.can_enter(room) {
                self.entered.insert(room);
            }
        }
    }

    /// In reading order, enters a room and flips its switches there and then.
    pub(super) fn sweep_entering(&mut self) {
        for room in rooms(self.barn.side) {
            if self.can_enter(room) {
                self.entered.insert(room);
            }
            self.flip(room);
        }
    }

    /// In reading order, an entered room flips its switches and lets her into its lit neighbours.
    pub(super) fn sweep_spreading(&mut self) {
        for room in rooms(self.barn.side) {
            if self.entered.contains(&room) {
                self.flip(room);
                self.entered.extend(
                    neighbours(room, self.barn.side).filter(|next| self.lit.contains(next)),
                );
            }
        }
    }

    fn can_enter(&self, room: Room) -> bool {
        self.lit.contains(&room)
            && neighbours(room, self.barn.side).any(|next| self.entered.contains(&next))
    }

    fn flip_all(&mut self) {
        let flipped = self
            .barn
            .switches
            .iter()
            .filter(|[from, _]| self.entered.contains(from));
        self.lit.extend(flipped.map(|&[_, to]| to));
    }

    fn flip(&mut self, room: Room) {
        if self.entered.contains(&room) {
            let switches = &self.barn.switches;
            let own = switches[switches.partition_point(|&[from, _]| from < room)..].iter();
            self.lit
                .extend(own.take_while(|[from, _]| *from == room).map(|&[_, to]| to));
        }
    }
}
