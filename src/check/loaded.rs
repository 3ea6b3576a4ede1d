//! A problem that is ready for solutions.

use super::cache::Key;
use super::package::LoadedPackage;
use crate::findings::Warning;
use crate::load::ProblemRef;
use crate::problem::Problem;
use crate::run::JudgeSetup;

pub(super) struct LoadedProblem {
    pub reference: ProblemRef,
    pub problem: Problem,
    pub judge_setup: JudgeSetup,
    /// Stands for the problem, with its programs' compilers and all that they include.
    pub cache_key: Key,
    /// The problem's own, and what came of comparing a package's accepted submissions.
    pub warnings: Vec<Warning>,
    pub package: Option<LoadedPackage>,
}

impl LoadedProblem {
    pub(super) fn identity(&self) -> &String {
        &self.problem.label.identity
    }

    pub(super) fn name(&self) -> &str {
        &self.problem.label.name
    }
}
