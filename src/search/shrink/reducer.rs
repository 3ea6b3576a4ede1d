//! The test that a smaller input must pass, and the one loop over a problem's shrink passes.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::error::Result;
use crate::executor::Bounds;
use crate::findings::Verdict;
use crate::problem::{Case, Input, Problem, Timeout};
use crate::search::Progress;
use crate::search::context::Context;
use crate::search::effort::Effort;
use crate::search::outcome::legality_doubts;
use crate::search::worker::{Execution, Worker};

/// A small input has no business printing this much.
const RUNAWAY_OUTPUT_BYTES: usize = 64 << 10;
/// The nominal cost of a run that is stopped at a limit.
const LIMIT_COST: Duration = Duration::from_millis(200);

/// A large input is given up once this much effort, and so many candidates, have not cut it by an eighth.
const STALL_EFFORT: Duration = Duration::from_secs(2);
const STALL_CANDIDATES: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Exactly(Verdict),
    /// A wrong answer or a crash.
    AnyMistake,
    /// With the limits drawn tight, so that a step is cheap.
    AnyLimit,
}

impl Goal {
    pub(super) fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Exactly(wanted) => verdict == wanted,
            Self::AnyMistake => verdict.is_failure() && !verdict.is_limit(),
            Self::AnyLimit => verdict.is_limit(),
        }
    }
}

/// The last step that made the input much smaller.
struct Gain {
    bytes: usize,
    /// How many have been proposed since.
    candidates: u32,
    /// The effort that may be left before the next.
    due: Effort,
}

pub(super) struct Reducer<'r, 'w> {
    worker: &'r mut Worker<'w>,
    pub context: &'w Context<'w>,
    pub problem: &'w Problem,
    pub effort: Effort,
    goal: Goal,
    /// The hashes of the inputs that did not meet the goal.
    passed: HashSet<u64>,
    /// Where one run proves a failure: the runs that did, by the hashes of their inputs.
    proofs: Vec<(u64, Execution)>,
}

impl<'r, 'w> Reducer<'r, 'w> {
    pub(super) fn new(worker: &'r mut Worker<'w>, goal: Goal, budget: Duration) -> Self {
        let context = worker.context;
        Self {
            worker,
            context,
            problem: context.problem,
            effort: context.effort(budget),
            goal,
            passed: HashSet::new(),
            proofs: Vec::new(),
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.effort.is_spent() || self.context.is_interrupted()
    }

    /// A failure that comes and goes may not show again, so its run is kept.
    pub(super) fn fresh_run_of(&self, case: &Case) -> Option<Execution> {
        let hash = hash_of(case.text());
        self.proofs
            .iter()
            .rfind(|proof| proof.0 == hash)
            .map(|proof| proof.1.clone())
    }

    /// Runs the passes in turn until none finds a smaller failure, or the effort is spent.
    pub(super) fn run_passes(&mut self, mut best: Case) -> Result<Case> {
        let problem = self.problem;
        let mut size = problem.layout.size(best.text());
        // How many passes in a row have come to their end on `best`.
        let mut stalled = 0;
        let mut gain = self.gain(&best);
        for pass in problem.passes.iter().cycle() {
            if stalled == problem.passes.len() || self.is_spent() {
                break;
            }
            stalled += 1;
            let Some(mut shrinker) = pass.start(problem, best.text()) else {
                continue;
            };
            while let Some(candidate) = shrinker.propose() {
                self.effort
                    .spend(Duration::from_nanos(10_000 + 4 * candidate.len() as u64));
                gain.candidates += 1;
                if !best.is_small()
                    && gain.candidates > STALL_CANDIDATES
                    && self.effort.is_down_to(&gain.due)
                {
                    self.effort.spend(Duration::MAX);
                }
                if self.is_spent() {
                    return Ok(best);
                }
                let candidate_size = problem.layout.size(&candidate);
                if candidate_size < size
                    && let Some(case) = self.failing(problem.made(candidate), Timeout::Medium)?
                {
                    shrinker.accept();
                    (best, size, stalled) = (case, candidate_size, 1);
                    if best.text().len() <= gain.bytes / 8 * 7 {
                        gain = self.gain(&best);
                    }
                    (self.context.progress)(Progress::Shrinking(best.text()));
                }
            }
        }
        Ok(best)
    }

    fn gain(&self, best: &Case) -> Gain {
        Gain {
            bytes: best.text().len(),
            candidates: 0,
            due: self.effort.after(self.context.effort(STALL_EFFORT)),
        }
    }

    /// The case, if the input is legal and meets the goal.
    pub(super) fn failing(&mut self, input: Input, timeout: Timeout) -> Result<Option<Case>> {
        let hash = hash_of(&input.text);
        if self.passed.contains(&hash) {
            return Ok(None);
        }
        let case = self.first_failing(self.context.usable([input], timeout)?)?;
        if case.is_none() {
            self.passed.insert(hash);
        }
        Ok(case)
    }

    pub(super) fn first_failing(&mut self, mut cases: Vec<Case>) -> Result<Option<Case>> {
        if self.goal == Goal::Exactly(Verdict::WrongAnswer) {
            cases.retain(|case| self.problem.can_check(case));
        }
        if self.context.state().needs_proved_inputs {
            cases.retain(|case| legality_doubts(self.context, case).is_empty());
        }
        let (bounds, cost) = (self.bounds(&cases), self.worker.cost());
        let one_run_proves = !self.worker.executor.is_noisy();
        let Self {
            worker,
            effort,
            goal,
            proofs,
            ..
        } = self;
        let mut found = None;
        worker.screen(&cases, bounds, |index, verdict, outcome| {
            effort.spend(cost.of(cases[index].text()));
            if verdict.is_limit() {
                effort.spend(LIMIT_COST);
            }
            if goal.is_met_by(verdict) {
                found = Some(index);
                proofs.extend(one_run_proves.then(|| {
                    let execution = Execution {
                        verdict,
                        outcome: outcome.clone(),
                        reason: None,
                        doubt: None,
                        timeout: bounds.time,
                    };
                    (hash_of(cases[index].text()), execution)
                }));
            }
            if found.is_some() || effort.is_spent() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(found.map(|index| cases.swap_remove(index)))
    }

    fn bounds(&self, cases: &[Case]) -> Bounds {
        let short = self.worker.bounds(self.worker.short_timeout(), cases);
        let long = self.worker.bounds(self.context.options.limits.time, cases);
        let is_large = |case: &Case| !case.is_small();
        match self.goal {
            Goal::AnyLimit => {
                let longest = cases
                    .iter()
                    .flat_map(|case| &case.expected)
                    .map(Vec::len)
                    .max();
                let output_bytes = longest.map_or(short.output_bytes, |longest| {
                    RUNAWAY_OUTPUT_BYTES + 2 * longest
                });
                Bounds {
                    output_bytes,
                    ..short
                }
            }
            // An input right at the limit would fail on one run and pass on the next.
            Goal::Exactly(Verdict::MemoryLimit) => Bounds {
                memory_bytes: long.memory_bytes / 8 * 9,
                ..long
            },
            Goal::Exactly(Verdict::OutputLimit) => long,
            _ if cases.iter().any(is_large) => long,
            _ => short,
        }
    }
}

fn hash_of(input: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}
