//! Letting the solutions to a problem check each other.

use super::Tester;
use super::loaded::LoadedProblem;
use super::select::SelectedFile;
use crate::error::Result;
use crate::findings::{Verdict, Warning};
use crate::problem::programs::{Panel, TieFinder};
use crate::search::{self, Options};

const TIE_CASES: u64 = 1000;

impl Tester<'_> {
    /// Gives the solutions a vote, if the problem has no right program or a folder's only one.
    pub(super) fn convene(&self, loaded: &mut LoadedProblem, files: &[SelectedFile]) -> Result<()> {
        let right_programs = loaded.reference.files()?.right_programs;
        let is_in_doubt = match &right_programs[..] {
            [] => loaded.problem.oracle.is_none(),
            [only] => only.in_folder,
            _ => false,
        };
        // A solution that is known to be wrong is no witness.
        let infos = || {
            let infos = files.iter().map(|file| &file.info);
            infos.filter(|info| info.expected_verdict.is_none())
        };
        if !is_in_doubt || infos().count() < 2 {
            return Ok(());
        }
        let judge = loaded.online_judge;
        let solutions = infos().map(|info| (info.path.clone(), self.build_options(info, judge)));
        let problem = &mut loaded.problem;
        let Some(panel) = Panel::new(problem, solutions.collect(), &self.toolbox()) else {
            return Ok(());
        };
        if problem.oracle.is_none() {
            if !panel.has_quorum(problem) {
                return Ok(());
            }
            let options = Options {
                cases: Some(self.budget.cases.unwrap_or(u64::MAX).min(TIE_CASES)),
                legal_only: true,
                diagnoses: false,
                ..Options::new(problem, self.budget.seed)
            };
            let mut finder = TieFinder {
                panel: &panel,
                problem,
            };
            let facts = search::hunt(problem, &mut finder, &options, &|_| {})?.facts;
            if let (Verdict::RuntimeError, Some(input)) = (facts.verdict, facts.input) {
                let ballots = panel.ballots(problem, &input)?;
                problem.warnings.push(Warning::tie(&input, ballots));
            }
        }
        panel.join(problem);
        problem.release();
        for info in infos() {
            let key = self.source_key(info, judge).map(|key| key.hex());
            loaded.cache_key = (loaded.cache_key.with(info.file())).with(key.unwrap_or_default());
        }
        Ok(())
    }
}
