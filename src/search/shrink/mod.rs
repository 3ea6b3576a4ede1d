//! Making a failing input as small as it gets, with the kind of failure kept.

mod below;
mod shrinker;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::confirm::{Conviction, convict};
use super::cost::Effort;
use super::worker::{SMALL_INPUT_BYTES, Suspect, Worker};
use super::{Case, Observer, Options, Progress, Verdict};
use crate::error::Result;
use crate::run::RunnerKind;
use shrinker::{Goal, Shrinker};

const CUTTING_EFFORT: Duration = Duration::from_secs(8);
/// Every step towards a smaller hang costs a timeout.
const RUNAWAY_EFFORT: Duration = Duration::from_secs(4);
const BELOW_EFFORT: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct Shrinking<'a> {
    pub options: &'a Options,
    pub progress: Observer<'a>,
    /// Whether a problem without a model may swap the input for a smaller generated one.
    pub may_generate: bool,
}

pub(super) struct Shrunk {
    /// `None` if no smaller input was found and confirmed.
    pub conviction: Option<Conviction>,
    /// The input that the cutting started from.
    pub origin: String,
    pub cut_short: bool,
}

impl Shrinking<'_> {
    /// Shrinks with the fast filter. If a fresh process does not bear that out, shrinks again with
    /// fresh processes alone.
    pub(super) fn run(self, worker: &mut Worker<'_>, suspect: &Suspect) -> Result<Shrunk> {
        let verdict = suspect.sighting.verdict;
        let start = self.smallest_generated(worker, suspect)?;
        let small = start.input.len() <= SMALL_INPUT_BYTES;
        let mut goals = Vec::new();
        if verdict == Verdict::TimeLimit || verdict.is_runaway() && small {
            goals.push((Goal::Runaway, false));
        }
        if !verdict.is_runaway() && worker.runner_kind() != RunnerKind::FreshProcess {
            goals.push((Goal::Exactly(verdict), false));
        }
        if verdict != Verdict::TimeLimit {
            goals.push((Goal::Exactly(verdict), true));
        }
        for (goal, fresh) in goals {
            if fresh {
                worker.use_fresh_processes();
            }
            let (case, cut_short) = self.minimize(worker, &start, goal)?;
            // A long input that outlasts a short patience may be no more than long.
            if goal == Goal::Runaway && case.input.len() > SMALL_INPUT_BYTES {
                continue;
            }
            (self.progress)(Progress::Confirming);
            let seen = (case == suspect.case).then(|| suspect.sighting.clone());
            let conviction = convict(worker, &case, seen)?
                .filter(|conviction| goal.is_met_by(conviction.verdict));
            if conviction.is_some() {
                return Ok(Shrunk {
                    conviction,
                    origin: start.input,
                    cut_short,
                });
            }
        }
        Ok(Shrunk {
            conviction: None,
            origin: suspect.case.input.clone(),
            cut_short: true,
        })
    }

    fn minimize(self, worker: &mut Worker<'_>, start: &Case, goal: Goal) -> Result<(Case, bool)> {
        let slow = worker.runner_kind() == RunnerKind::FreshProcess;
        let effort = if goal == Goal::Runaway {
            RUNAWAY_EFFORT
        } else {
            CUTTING_EFFORT
        };
        let mut shrinker = Shrinker::new(worker, goal, self.effort(effort), self.progress);
        let start = below::smallest_stored(&mut shrinker, start.clone())?;
        let best = shrinker.cut(start)?;
        let cut_short = shrinker.effort.is_spent();
        let budget = if slow { BELOW_EFFORT * 2 } else { BELOW_EFFORT };
        let best = below::search(&mut shrinker, best, self.options.seed, || {
            self.effort(budget)
        })?;
        Ok((best, cut_short))
    }

    fn smallest_generated(self, worker: &mut Worker<'_>, suspect: &Suspect) -> Result<Case> {
        let verdict = suspect.sighting.verdict;
        if !self.may_generate || worker.task.model().is_some() || verdict.is_runaway() {
            return Ok(suspect.case.clone());
        }
        let mut shrinker = Shrinker::new(
            worker,
            Goal::Exactly(verdict),
            self.effort(BELOW_EFFORT),
            self.progress,
        );
        let case =
            below::smallest_generated(&mut shrinker, suspect.case.clone(), self.options.seed)?;
        let confirmed = case != suspect.case && convict(worker, &case, None)?.is_some();
        Ok(if confirmed {
            case
        } else {
            suspect.case.clone()
        })
    }

    fn effort(self, budget: Duration) -> Effort {
        Effort::new(budget, self.options.cases.is_some())
    }
}
