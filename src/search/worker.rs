//! One thread's means of running the solution: a fast filter, and fresh processes to believe.

use std::ops::ControlFlow;
use std::slice;
use std::time::Duration;

use super::cost::Cost;
use super::rules::{Allowance, judge};
use super::{Case, Examiner, Task, Verdict};
use crate::error::Result;
use crate::run::{Bounds, FreshRunner, Language, Outcome, Program, Request, Runner, RunnerKind};

/// Longer inputs may rightly take long, and only a fresh process measures them.
pub(super) const SMALL_INPUT_BYTES: usize = 4096;

/// CPU time after which a run on a small input is first suspected of hanging.
const FIRST_PATIENCE: Duration = Duration::from_millis(200);

/// One run in a fresh process.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub verdict: Verdict,
    pub outcome: Outcome,
    pub time_bound: Duration,
}

/// A case on which a fresh process failed.
#[derive(Clone, Debug)]
pub(super) struct Suspect {
    pub case: Case,
    pub sighting: Sighting,
}

/// The most that any one fresh process took.
#[derive(Clone, Debug, Default)]
pub(super) struct Peaks {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    /// The shape of the input that took `cpu_time`, if that was over the allowance.
    pub slow_on: Option<String>,
}

pub(super) struct Worker<'a> {
    pub task: &'a dyn Task,
    pub examiner: Box<dyn Examiner + 'a>,
    pub allowance: Allowance,
    pub peaks: Peaks,
    language: Option<Language>,
    runner: Runner,
    fresh: FreshRunner,
    patience: Duration,
}

impl<'a> Worker<'a> {
    pub(super) fn new(task: &'a dyn Task, program: &Program, fastest: RunnerKind) -> Result<Self> {
        Ok(Self {
            task,
            examiner: task.examiner()?,
            allowance: Allowance::new(task.limits(), program.language()),
            peaks: Peaks::default(),
            language: program.language(),
            runner: Runner::new(program, fastest)?,
            fresh: FreshRunner::new(program)?,
            patience: FIRST_PATIENCE,
        })
    }

    pub(super) fn runner_kind(&self) -> RunnerKind {
        self.runner.kind()
    }

    pub(super) fn cost(&self) -> Cost {
        Cost::nominal(self.language, self.runner.kind())
    }

    pub(super) fn fresh_cost(&self) -> Cost {
        Cost::nominal(self.language, RunnerKind::FreshProcess)
    }

    /// How long the filter waits for a small input.
    pub(super) fn patience(&self) -> Duration {
        self.patience + self.cost().per_run() * 4
    }

    pub(super) fn use_fresh_processes(&mut self) {
        while self.runner.kind() != RunnerKind::FreshProcess {
            self.runner.step_down();
        }
    }

    /// `None` if the input is not legal.
    pub(super) fn case(&mut self, input: String) -> Result<Option<Case>> {
        Ok(self
            .examiner
            .answer(&input)?
            .map(|expected| Case { input, expected }))
    }

    /// Runs the cases through the filter, until `each` breaks.
    pub(super) fn screen(
        &mut self,
        cases: &[Case],
        bounds: Bounds,
        mut each: impl FnMut(usize, Verdict, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let examiner = &mut *self.examiner;
        let mut judged = Ok(());
        let requests = cases.iter().map(|case| Request::stdin(&case.input));
        self.runner.run_all(requests, bounds, |index, outcome| {
            match judge(outcome, &cases[index], bounds, examiner) {
                Ok(verdict) => each(index, verdict, outcome),
                Err(error) => {
                    judged = Err(error);
                    ControlFlow::Break(())
                }
            }
        })?;
        judged
    }

    /// Runs one case in a fresh process.
    pub(super) fn sight(&mut self, case: &Case, time_bound: Duration) -> Result<Sighting> {
        let bounds = self.allowance.bounds(time_bound, slice::from_ref(case));
        let outcome = self.fresh.run(Request::stdin(&case.input), bounds)?;
        let verdict = judge(&outcome, case, bounds, &mut *self.examiner)?;
        self.peaks.memory_bytes = self.peaks.memory_bytes.max(outcome.peak_memory_bytes);
        if outcome.cpu_time > self.peaks.cpu_time {
            self.peaks.cpu_time = outcome.cpu_time;
            self.peaks.slow_on =
                (outcome.cpu_time > self.allowance.time).then(|| self.task.describe(&case.input));
        }
        Ok(Sighting {
            verdict,
            outcome,
            time_bound,
        })
    }

    /// Runs one case in a fresh process, with all the time that a verdict takes.
    pub(super) fn measure(&mut self, case: &Case) -> Result<Option<Suspect>> {
        let sighting = self.sight(case, self.allowance.convicting_time())?;
        Ok(sighting.verdict.is_failure().then(|| Suspect {
            case: case.clone(),
            sighting,
        }))
    }

    /// The first case that fails in a fresh process. Cases that pass the filter are run there too
    /// where `double_check` says so, since a filter can hide failures as well as invent them.
    pub(super) fn first_failure(
        &mut self,
        cases: &[Case],
        double_check: impl Fn(usize) -> bool,
    ) -> Result<Option<(usize, Suspect)>> {
        let mut next = 0;
        while next < cases.len() {
            let filtered = self.runner.kind() != RunnerKind::FreshProcess;
            let flagged = self
                .first_flagged(&cases[next..])?
                .map(|(index, sighting)| (next + index, sighting));
            let passed = next..flagged.as_ref().map_or(cases.len(), |(index, _)| *index);
            for index in passed.filter(|&index| filtered && double_check(index)) {
                if let Some(suspect) = self.measure(&cases[index])? {
                    self.runner.step_down();
                    return Ok(Some((index, suspect)));
                }
            }
            let Some((index, flag)) = flagged else { break };
            let believable = !filtered && flag.verdict != Verdict::TimeLimit;
            let sighting = if believable {
                flag
            } else {
                self.look_again(&cases[index], flag.verdict)?
            };
            if sighting.verdict.is_failure() {
                return Ok(Some((
                    index,
                    Suspect {
                        case: cases[index].clone(),
                        sighting,
                    },
                )));
            }
            next = index + 1;
        }
        Ok(None)
    }

    fn first_flagged(&mut self, cases: &[Case]) -> Result<Option<(usize, Sighting)>> {
        let bounds = self.allowance.bounds(self.patience(), cases);
        let mut flagged = None;
        self.screen(cases, bounds, |index, verdict, outcome| {
            if !verdict.is_failure() {
                return ControlFlow::Continue(());
            }
            flagged = Some((
                index,
                Sighting {
                    verdict,
                    outcome: outcome.clone(),
                    time_bound: bounds.time,
                },
            ));
            ControlFlow::Break(())
        })?;
        Ok(flagged)
    }

    /// Runs a flagged case in a fresh process, and trusts the filter less if the two differ.
    fn look_again(&mut self, case: &Case, flagged: Verdict) -> Result<Sighting> {
        let sighting = self.sight(case, self.allowance.time)?;
        let agreed =
            sighting.verdict == flagged || sighting.verdict.is_runaway() && flagged.is_runaway();
        if !agreed {
            if flagged == Verdict::TimeLimit && self.patience < self.allowance.time {
                self.patience = (self.patience * 4).min(self.allowance.time);
            } else {
                self.runner.step_down();
            }
        }
        Ok(sighting)
    }
}
