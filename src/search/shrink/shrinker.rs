//! The test that a candidate must pass, and the greedy loop over a problem's candidates.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::slice;
use std::time::Duration;

use crate::error::Result;
use crate::run::Bounds;
use crate::search::cost::Effort;
use crate::search::worker::{SMALL_INPUT_BYTES, Worker};
use crate::search::{Case, Observer, Progress, Verdict};

/// A small input has no business printing this much.
const RUNAWAY_OUTPUT_BYTES: usize = 64 << 10;
/// The nominal cost of a run that is stopped at a limit.
const RUNAWAY_COST: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Exactly(Verdict),
    /// Any limit, with the limits drawn tight so that a step is cheap.
    Runaway,
}

impl Goal {
    pub(super) fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Exactly(wanted) => verdict == wanted,
            Self::Runaway => verdict.is_runaway(),
        }
    }
}

pub(super) struct Shrinker<'w, 'a> {
    pub worker: &'w mut Worker<'a>,
    pub effort: Effort,
    goal: Goal,
    progress: Observer<'w>,
    /// Whether an input met the goal, by its hash.
    known: HashMap<u64, bool>,
}

impl<'w, 'a> Shrinker<'w, 'a> {
    pub(super) fn new(
        worker: &'w mut Worker<'a>,
        goal: Goal,
        effort: Effort,
        progress: Observer<'w>,
    ) -> Self {
        Self {
            worker,
            effort,
            goal,
            progress,
            known: HashMap::new(),
        }
    }

    /// Takes smaller candidates until a whole pass finds none, or the effort is spent.
    pub(super) fn cut(&mut self, mut best: Case) -> Result<Case> {
        let task = self.worker.task;
        // After a step, the candidates that were too bold before it most likely still are.
        let mut resume_at = 0;
        'passes: loop {
            let size = task.size(&best.input);
            (self.progress)(Progress::Shrinking {
                elements: size.elements,
            });
            for (position, candidate) in task.smaller(&best.input).enumerate() {
                self.effort
                    .spend(Duration::from_nanos(500 + 4 * candidate.len() as u64));
                if self.effort.is_spent() {
                    return Ok(best);
                }
                if position >= resume_at
                    && task.size(&candidate) < size
                    && let Some(case) = self.failing(candidate)?
                {
                    (best, resume_at) = (case, position);
                    continue 'passes;
                }
            }
            if resume_at == 0 {
                return Ok(best);
            }
            resume_at = 0;
        }
    }

    /// The case, if the input is legal and meets the goal.
    pub(super) fn failing(&mut self, input: String) -> Result<Option<Case>> {
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let hash = hasher.finish();
        let known = self.known.get(&hash).copied();
        if known == Some(false) {
            return Ok(None);
        }
        let case = self.worker.case(input)?;
        let fails = match &case {
            Some(case) => known.is_some() || self.first_failing(slice::from_ref(case))?.is_some(),
            None => false,
        };
        self.known.insert(hash, fails);
        Ok(case.filter(|_| fails))
    }

    pub(super) fn first_failing(&mut self, cases: &[Case]) -> Result<Option<usize>> {
        let (bounds, cost) = (self.bounds(cases), self.worker.cost());
        let Self {
            worker,
            effort,
            goal,
            ..
        } = self;
        let mut found = None;
        worker.screen(cases, bounds, |index, verdict, _| {
            effort.spend(cost.of(&cases[index].input));
            if verdict.is_runaway() {
                effort.spend(RUNAWAY_COST);
            }
            found = goal.is_met_by(verdict).then_some(index);
            if found.is_some() || effort.is_spent() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(found)
    }

    fn bounds(&self, cases: &[Case]) -> Bounds {
        let allowance = self.worker.allowance;
        let quick = allowance.bounds(self.worker.patience(), cases);
        let patient = allowance.bounds(allowance.time, cases);
        match self.goal {
            Goal::Runaway => {
                let longest = cases
                    .iter()
                    .map(|case| case.expected.len())
                    .max()
                    .unwrap_or(0);
                Bounds {
                    output_bytes: RUNAWAY_OUTPUT_BYTES + 2 * longest,
                    ..quick
                }
            }
            // An input right at the limit would fail on one run and pass on the next.
            Goal::Exactly(Verdict::MemoryLimit) => Bounds {
                memory_bytes: patient.memory_bytes / 8 * 9,
                ..patient
            },
            Goal::Exactly(Verdict::OutputLimit) => patient,
            Goal::Exactly(_)
                if cases
                    .iter()
                    .any(|case| case.input.len() > SMALL_INPUT_BYTES) =>
            {
                patient
            }
            Goal::Exactly(_) => quick,
        }
    }
}
