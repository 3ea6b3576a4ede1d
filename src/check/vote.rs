//! Letting the solutions to a problem check each other.

use std::time::Duration;

use super::cache::Key;
use super::loaded::LoadedProblem;
use super::select::SelectedFile;
use super::{FileInfo, Tester};
use crate::error::Result;
use crate::findings::{Ballot, Trust, Verdict, Warning, excerpt};
use crate::load::files::package::{Category, Submission};
use crate::load::programs::{Panel, TieFinder};
use crate::problem::Problem;
use crate::search::{self, Options};

const TIE_CASES: u64 = 1000;
const JURY_TIME: Duration = Duration::from_secs(10);

impl Tester<'_> {
    /// Gives the solutions a vote, if the problem has no right program or a folder's only one.
    pub(super) fn convene(&self, loaded: &mut LoadedProblem, files: &[SelectedFile]) -> Result<()> {
        if loaded.package.is_some() {
            return self.poll_jury(loaded, files);
        }
        let right_programs = loaded.reference.manifest()?.right_programs;
        let is_in_doubt = match &right_programs[..] {
            [] => loaded.problem.oracle.is_none(),
            [only] => only.trust != Trust::User,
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
            if let Some((input, ballots)) = self.find_split(problem, &panel, None)? {
                problem.warnings.push(Warning::Tie { input, ballots });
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

    /// The tests alone decide what is accepted, so a disagreement is a warning and no verdict.
    fn poll_jury(&self, loaded: &mut LoadedProblem, files: &[SelectedFile]) -> Result<()> {
        let is_accepted = |info: &&FileInfo| {
            Submission::at(&info.path).is_some_and(|it| it.category == Category::Accepted)
        };
        let accepted: Vec<&FileInfo> = files
            .iter()
            .map(|file| &file.info)
            .filter(is_accepted)
            .collect();
        if accepted.len() < 2 || !loaded.problem.makes_inputs() {
            return Ok(());
        }
        let judge = loaded.online_judge;
        let mut key = loaded.cache_key.with(format!("jury {:?}", self.budget));
        for info in &accepted {
            key = key.with(info.file()).with(
                self.source_key(info, judge)
                    .map(Key::hex)
                    .unwrap_or_default(),
            );
        }
        let split = match self.cache.get(key) {
            Some(known) => known,
            None => {
                let options = accepted
                    .iter()
                    .map(|info| (info.path.clone(), self.build_options(info, judge)));
                let jury = Panel::jury(options.collect(), &self.toolbox());
                let seconds = self.budget.seconds.filter(|_| !self.budget.is_default);
                let time = seconds.map_or(JURY_TIME, Duration::from_secs_f64);
                // The right program is one of the jury, and has no more say than the others.
                let oracle = loaded.problem.oracle.take();
                let split = self.find_split(&loaded.problem, &jury, Some(time));
                loaded.problem.oracle = oracle;
                loaded.problem.release();
                // A search that could not be made takes nothing from the verdicts.
                split
                    .inspect(|split| self.cache.put(key, split))
                    .unwrap_or_default()
            }
        };
        let warning = split.map(|(input, ballots)| Warning::SplitJury { input, ballots });
        loaded.problem.warnings.extend(warning);
        Ok(())
    }

    /// An excerpt of the smallest input found on which the panel is split, and who says what.
    fn find_split(
        &self,
        problem: &Problem,
        panel: &Panel,
        time: Option<Duration>,
    ) -> Result<Option<(String, Vec<Ballot>)>> {
        let options = Options {
            cases: Some(self.budget.cases.unwrap_or(u64::MAX).min(TIE_CASES)),
            time,
            legal_only: true,
            diagnoses: false,
            skips_tests: panel.is_jury,
            ..Options::new(problem, self.budget.seed)
        };
        let facts = search::hunt(
            problem,
            &mut TieFinder { panel, problem },
            &options,
            &|_| {},
        )?
        .facts;
        let input = facts
            .input
            .filter(|_| facts.verdict == Verdict::RuntimeError);
        input
            .map(|input| Ok((excerpt(&input), panel.ballots(problem, &input)?)))
            .transpose()
    }
}
