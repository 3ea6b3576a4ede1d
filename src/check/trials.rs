//! Trying one solution on shared inputs.

use super::loaded::LoadedProblem;
use super::matrix::Trials;
use super::results::FileInfo;
use super::{Tester, TrialResult};
use crate::error::{Error, Result};
use crate::findings::Verdict;
use crate::run::Build;
use crate::search::Runs;

impl Tester<'_> {
    /// Adds to `trials` how the solution fares on `inputs`, given with their ids, up to the first
    /// one on which it passes a limit: each of those costs seconds.
    pub(super) fn try_on(
        &self,
        info: &FileInfo,
        problem: &LoadedProblem,
        inputs: &[(&str, &str)],
        trials: &mut Trials,
        runs: Runs,
    ) -> Result<()> {
        if untried(inputs, trials).is_empty() {
            return Ok(());
        }
        let key = self
            .source_key(info, &problem.judge_setup)?
            .with(problem.cache_key.hex())
            .with("trials")
            .with(format!(
                "{runs:?} {:?}",
                (self.fastest_runner(), self.is_strict(info), info.time_limit)
            ));
        let mut known: Trials = self.cache.get(key).unwrap_or_default();
        known.append(trials);
        *trials = known;
        let (ids, texts): (Vec<&str>, Vec<String>) = untried(inputs, trials)
            .into_iter()
            .map(|(id, text)| (id, text.to_owned()))
            .unzip();
        if ids.is_empty() {
            return Ok(());
        }
        let program = match self.build(info, &problem.judge_setup)? {
            Build::Ready(program) => program,
            Build::Rejected(compiler_output) => return Err(Error::Unavailable(compiler_output)),
        };
        let outcomes = self.session(info, problem, &program, "").try_inputs(
            &texts,
            runs,
            self.is_strict(info),
        )?;
        for (id, trial) in ids.into_iter().zip(outcomes) {
            let cell = trial.map_or(TrialResult(Verdict::Error, 0, 0), |trial| {
                TrialResult(
                    trial.verdict,
                    trial.cpu_time.as_micros() as u64,
                    trial.peak_memory_bytes,
                )
            });
            trials.insert(id.to_owned(), cell);
        }
        self.cache.put(key, trials);
        Ok(())
    }
}

fn untried<'a>(inputs: &[(&'a str, &'a str)], trials: &Trials) -> Vec<(&'a str, &'a str)> {
    let before_limit = inputs
        .iter()
        .take_while(|(id, _)| !trials.get(*id).is_some_and(|cell| cell.0.is_limit()));
    before_limit
        .filter(|(id, _)| !trials.contains_key(*id))
        .copied()
        .collect()
}
