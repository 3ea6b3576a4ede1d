//! The state that all steps of building share.

use std::collections::{HashMap, HashSet};

use crate::format::Int;
use crate::generate::attempt::Attempt;
use crate::generate::plan::Plan;
use crate::generate::propagate::Conflict;
use crate::generate::source::Repair;
use crate::generate::term::UnknownId;
use crate::random::Random;

pub(super) struct Builder<'a, 'b> {
    pub plan: &'a Plan,
    pub attempt: Attempt<'a>,
    pub repair: Repair,
    pub random: &'b mut Random,
    /// The values that earlier test cases have, of the unknowns that differ by case.
    pub taken: HashSet<(UnknownId, Int)>,
    /// By unknown: all values below this one have been taken.
    pub first_free: HashMap<UnknownId, Int>,
}

impl Builder<'_, '_> {
    pub fn set_single(&mut self, unknown: UnknownId, proposal: Int) -> Result<Int, Conflict> {
        let domains = &mut self.attempt.domains;
        match self.repair {
            Repair::Never if domains.fix(unknown, &proposal) => Ok(proposal),
            Repair::Never => Err(Conflict(0)),
            _ => domains.settle(unknown, proposal),
        }
    }

    /// The proposal, or if an earlier test case has it, the least value that none has.
    pub fn untaken(&mut self, unknown: UnknownId, proposal: Int) -> Int {
        if !self.plan.unknowns[unknown].differs_by_case || self.repair == Repair::Never {
            return proposal;
        }
        let all = &self.attempt.domains.intervals[unknown];
        let mut value = all.clamp(proposal);
        while !self.taken.insert((unknown, value.clone())) {
            let free = self.first_free.entry(unknown).or_insert_with(|| all.low());
            value = std::mem::replace(free, &*free + &Int::ONE);
        }
        value
    }

    pub fn set(&mut self, unknown: UnknownId, turn: usize, value: Int) {
        self.attempt.lists[unknown][turn] = Some(value);
    }

    /// An element that has been placed.
    pub fn get(&self, unknown: UnknownId, turn: usize) -> Int {
        self.attempt.lists[unknown][turn]
            .clone()
            .unwrap_or(Int::ZERO)
    }

    /// Changes an element if the conditions allow it.
    pub fn try_set(&mut self, unknown: UnknownId, turn: usize, value: &Int) -> bool {
        let is_allowed = self.attempt.allows(unknown, turn, value);
        if is_allowed {
            self.set(unknown, turn, value.clone());
        }
        is_allowed
    }

    pub fn dead_end(&self, unknown: UnknownId) -> Conflict {
        self.attempt.domains.blame(unknown)
    }
}
