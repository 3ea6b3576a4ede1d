//! A problem that is ready for solutions.

use crate::problem::Problem;
use crate::run::OnlineJudge;
use crate::session::ProblemRef;

pub(super) struct Loaded {
    pub reference: ProblemRef,
    pub problem: Problem,
    pub online_judge: OnlineJudge,
}

impl Loaded {
    pub(super) fn identity(&self) -> &String {
        &self.problem.label.identity
    }

    pub(super) fn name(&self) -> &str {
        &self.problem.label.name
    }
}
