//! Letting the solutions to a problem check each other.

use std::time::{Duration, Instant};

use super::Tester;
use super::cache::Key;
use super::select::SelectedFile;
use super::tester::LoadedProblem;
use crate::error::Result;
use crate::executor::Mode;
use crate::files::Contained;
use crate::findings::{Ballot, Trust, Warning, excerpt};
use crate::load::files::package::Submission;
use crate::load::{Manifest, ProgramFile};
use crate::problem::{Drawn, Input, Problem, Stage, Stream};

/// What the search for a disagreement among accepted submissions may take.
const SPLIT_CASES: u64 = 1000;
const SPLIT_TIME: Duration = Duration::from_secs(10);
const SHRINK_STEPS: usize = 500;

impl Tester<'_> {
    /// Gives the solutions a vote if the problem takes one. Returns a key that stands for them all.
    pub(super) fn add_voters(&self, manifest: &mut Manifest, files: &[SelectedFile]) -> Key {
        let mut key = Key::of(b"voters");
        let mut infos: Vec<_> = files.iter().map(|file| &file.info).collect();
        infos.retain(|info| info.expected_verdict.is_none());
        if !manifest.takes_votes() || infos.len() < 2 {
            return key;
        }
        for info in infos {
            if let (Ok(path), Ok(source)) = (
                Contained::found(&info.path),
                self.source_key(info, &manifest.judge_setup()),
            ) {
                key = key.with(info.file()).with(source.hex());
                let options = self.build_options(info, &manifest.judge_setup());
                manifest
                    .voters
                    .push((ProgramFile::new(path, Trust::ThirdParty), options));
            }
        }
        key
    }

    /// A package's tests alone decide what is accepted, so a disagreement is a warning and no verdict.
    pub(super) fn compare_accepted(
        &self,
        loaded: &LoadedProblem,
        files: &[SelectedFile],
    ) -> Option<Warning> {
        let submissions = files
            .iter()
            .filter_map(|file| Submission::at(&file.info.path)?.ok());
        let accepted = submissions.filter(Submission::is_accepted);
        if loaded.package.is_none() || accepted.count() < 2 || !loaded.problem.makes_inputs() {
            return None;
        }
        let key = loaded.cache_key.with(format!("accepted {:?}", self.budget));
        let split = self.cache.get(key).or_else(|| {
            let split = self.find_split(&loaded.problem);
            loaded.problem.release();
            // A search that could not be made takes nothing from the verdicts.
            split.ok().inspect(|split| self.cache.put(key, split))
        });
        split?.map(|(input, ballots)| Warning::SplitJury { input, ballots })
    }

    /// An excerpt of a small legal input on which the right programs differ, and who prints what.
    fn find_split(&self, problem: &Problem) -> Result<Option<(String, Vec<Ballot>)>> {
        let seconds = self.budget.seconds.filter(|_| !self.budget.is_default);
        let deadline = Instant::now() + seconds.map_or(SPLIT_TIME, Duration::from_secs_f64);
        let cases = self.budget.cases.unwrap_or(u64::MAX).min(SPLIT_CASES);
        for (stage, count) in [
            (Stage::Generated, cases),
            (Stage::Limits, problem.round_length(Stage::Limits)),
        ] {
            let stream = Stream::plain(stage, self.budget.seed);
            for number in (0..count).take_while(|_| Instant::now() < deadline) {
                let drawn = problem.draw(stream, number..number + 1)?.pop();
                if let Some(input) = drawn.and_then(Drawn::into_input)
                    && input.official.is_none()
                    && let Some(ballots) = split(problem, input.clone())?
                {
                    return shrink_split(problem, input.text, ballots).map(Some);
                }
            }
        }
        Ok(None)
    }
}

/// Who prints what, if the input is legal and the right programs differ on it.
fn split(problem: &Problem, mut input: Input) -> Result<Option<Vec<Ballot>>> {
    let mut ballots = Vec::new();
    for mode in [Mode::Fast, Mode::Fresh] {
        let is_legal = problem.validate(&mut input, mode)?.is_none() && !input.is_guessed();
        let Some(oracle) = problem.oracle.as_ref().filter(|_| is_legal) else {
            return Ok(None);
        };
        ballots = oracle.ballots(problem, &input, mode)?;
        if ballots.len() < 2 {
            return Ok(None);
        }
    }
    Ok(Some(ballots))
}

fn shrink_split(
    problem: &Problem,
    mut best: String,
    mut ballots: Vec<Ballot>,
) -> Result<(String, Vec<Ballot>)> {
    for pass in &problem.passes {
        let Some(mut shrinker) = pass.start(problem, &best) else {
            continue;
        };
        for _ in 0..SHRINK_STEPS {
            let Some(text) = shrinker.propose() else {
                break;
            };
            if let Some(found) = split(problem, problem.made(text.clone()))? {
                shrinker.accept();
                (best, ballots) = (text, found);
            }
        }
    }
    Ok((excerpt(&best), ballots))
}
