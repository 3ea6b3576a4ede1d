//! What decides the values of an input. It proposes them, and the builder makes them legal.

use super::attempt::Attempt;
use super::plan::Group;
use super::propagate::{Conflict, Domains};
use super::term::UnknownId;
use crate::format::Int;
use crate::random::Random;

pub(super) trait Proposer {
    fn repair(&self) -> Repair;

    /// Called before the values outside the test cases, and before those of each case. It may
    /// narrow the domains.
    fn start(&mut self, _domains: &mut Domains, _case: Option<&Case>, _random: &mut Random) {}

    fn single(
        &mut self,
        attempt: &Attempt,
        unknown: UnknownId,
        random: &mut Random,
    ) -> Result<Int, Conflict>;

    /// For each list of the group, a value for each of `turns`.
    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        random: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict>;
}

/// What becomes of a proposal that breaks a constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repair {
    /// Another value is drawn, so that values do not pile up at their bounds.
    Redraw,
    Nearest,
    /// The attempt fails. Such a source puts the values of lists into the attempt itself.
    Never,
}

pub(super) struct Case {
    pub index: usize,
    /// For each total over the cases: this case's part, and what it is if the rest is split evenly.
    pub even_shares: Vec<(UnknownId, Int)>,
}
