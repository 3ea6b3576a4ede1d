//! Bessie's walk, round by round. It looks around a room when that is lit, where the solver keeps
//! flags: it is the second opinion, and what pictures are drawn from.

use super::input::{Barn, Room, START, neighbours, rank};

/// In round 1 she is in (1, 1) and flips its switches. In each later round she enters every lit room
/// beside those that she knows, and flips theirs.
pub(super) struct Trace {
    side: u8,
    lit: Vec<Option<u32>>,
    entered: Vec<Option<u32>>,
    pub rounds: u32,
}

impl Trace {
    pub(super) fn of(&Barn { side, ref switches }: &Barn) -> Self {
        let never = vec![None; usize::from(side).pow(2)];
        let mut targets = vec![Vec::new(); never.len()];
        for &[from, to] in switches {
            targets[rank(from, side)].push(to);
        }
        let mut trace = Self {
            side,
            lit: never.clone(),
            entered: never,
            rounds: 0,
        };
        trace.lit[0] = Some(0);
        let mut entering = vec![START];
        while !entering.is_empty() {
            trace.rounds += 1;
            let mut candidates = Vec::new();
            for room in entering {
                trace.entered[rank(room, side)] = Some(trace.rounds);
                for &target in &targets[rank(room, side)] {
                    trace.lit[rank(target, side)].get_or_insert(trace.rounds);
                    candidates.push(target);
                }
                candidates.extend(neighbours(room, side));
            }
            candidates.retain(|&room| {
                trace.lit(room).is_some()
                    && trace.entered(room).is_none()
                    && trace.passed(room).is_some()
            });
            candidates.sort_unstable();
            candidates.dedup();
            entering = candidates;
        }
        trace
    }

    /// The round in which a room is lit; 0 for (1, 1).
    pub(super) fn lit(&self, room: Room) -> Option<u32> {
        self.lit[rank(room, self.side)]
    }

    pub(super) fn entered(&self, room: Room) -> Option<u32> {
        self.entered[rank(room, self.side)]
    }

    /// The first round in which she is beside a room.
    fn passed(&self, room: Room) -> Option<u32> {
        neighbours(room, self.side)
            .filter_map(|beside| self.entered(beside))
            .min()
    }

    pub(super) fn lit_count(&self) -> usize {
        self.lit.iter().flatten().count()
    }
}

#[cfg(any(test, feature = "fuzzing"))]
impl Trace {
    pub(super) fn entered_count(&self) -> usize {
        self.entered.iter().flatten().count()
    }

    /// Rooms that are lit and never entered.
    pub(super) fn out_of_reach(&self) -> impl Iterator<Item = Room> {
        super::input::rooms(self.side)
            .filter(|&room| self.lit(room).is_some() && self.entered(room).is_none())
    }

    /// Rooms that were dark when she first passed them, and that she goes back to.
    pub(super) fn lit_late(&self) -> impl Iterator<Item = Room> {
        super::input::rooms(self.side).filter(|&room| {
            self.entered(room).is_some()
                && self
                    .passed(room)
                    .is_some_and(|passed| Some(passed) < self.lit(room))
        })
    }
}
