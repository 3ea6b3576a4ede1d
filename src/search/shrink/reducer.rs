//! The test that a smaller input must pass, and smaller failures among a problem's own inputs.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::time::Duration;

use crate::effort::Effort;
use crate::error::Result;
use crate::executor::Bounds;
use crate::findings::Verdict;
use crate::input::{Shrinker, Size};
use crate::problem::{Case, Drawn, Input, Problem, Stage, Stream, Timeout};
use crate::search::Progress;
use crate::search::context::Context;
use crate::search::outcome::legality_doubts;
use crate::search::worker::{Execution, Worker};
use crate::shrink::search::Predicate;

/// A small input has no business printing this much.
const RUNAWAY_OUTPUT_BYTES: usize = 64 << 10;
const BATCH: usize = 64;
const MORE_GENERATED: u64 = 512;
/// The nominal cost of a run that is stopped at a limit.
const LIMIT_COST: Duration = Duration::from_millis(200);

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

    /// A failure that comes and goes may not show again, so its run is kept.
    pub(super) fn fresh_run_of(&self, case: &Case) -> Option<Execution> {
        let hash = hash_of(case.text());
        self.proofs
            .iter()
            .rfind(|proof| proof.0 == hash)
            .map(|proof| proof.1.clone())
    }

    pub(super) fn first_failing_case(&mut self, mut cases: Vec<Case>) -> Result<Option<Case>> {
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

impl Predicate for Reducer<'_, '_> {
    type Case = Case;

    fn failing(&mut self, input: String, is_step: bool) -> Result<Option<Case>> {
        let hash = hash_of(&input);
        if self.passed.contains(&hash) {
            return Ok(None);
        }
        let timeout = if is_step {
            Timeout::Medium
        } else {
            Timeout::Short
        };
        let usable = self.context.usable([self.problem.made(input)], timeout)?;
        let case = self.first_failing_case(usable)?;
        match &case {
            Some(case) if is_step => (self.context.progress)(Progress::Shrinking(case.text())),
            Some(_) => {}
            None => _ = self.passed.insert(hash),
        }
        Ok(case)
    }

    fn first_failing(&mut self, inputs: impl Iterator<Item = String>) -> Result<Option<Case>> {
        let problem = self.problem;
        let fitting = inputs.filter(|input| problem.fits(input));
        first_failing(self, fitting.map(|input| problem.made(input)))
    }

    fn effort(&mut self) -> &mut Effort {
        &mut self.effort
    }

    fn new_effort(&self, budget: Duration) -> Effort {
        self.context.effort(budget)
    }

    fn is_spent(&self) -> bool {
        self.effort.is_spent() || self.context.is_interrupted()
    }

    fn pass_count(&self) -> usize {
        self.problem.passes.len()
    }

    fn start_pass(&self, pass: usize, input: &str) -> Option<Box<dyn Shrinker>> {
        self.problem.passes[pass].start(self.problem, input)
    }

    fn size(&self, input: &str) -> Size {
        self.problem.layout.size(input)
    }

    fn side(&self, input: &str) -> usize {
        self.problem.layout.side(input)
    }

    fn fits(&self, input: &str) -> bool {
        self.problem.fits(input)
    }
}

/// A corpus holds a smallest input for each known mistake.
pub(super) fn smallest_stored(reducer: &mut Reducer<'_, '_>, best: Case) -> Result<Case> {
    let layout = &reducer.problem.layout;
    let size = layout.size(best.text());
    let mut stored = reducer.problem.stored();
    stored.retain(|input| layout.size(&input.text) < size);
    stored.sort_by_cached_key(|input| layout.size(&input.text));
    Ok(first_failing(reducer, stored.into_iter())?.unwrap_or(best))
}

/// The smallest failure among more of the generators' own inputs, if it is smaller than `case`.
pub(super) fn smallest_generated(
    reducer: &mut Reducer<'_, '_>,
    case: &Case,
) -> Result<Option<Case>> {
    let (problem, layout) = (reducer.problem, &reducer.problem.layout);
    let stream = Stream::plain(Stage::Generated, reducer.context.options.seed);
    let (mut best, mut number) = (None, 0);
    while number < MORE_GENERATED && !reducer.is_spent() {
        // Batches start small in case the generator is slow.
        let drawn = problem.draw(stream, number..number + (number + 1).min(BATCH as u64))?;
        if drawn.is_empty() {
            break;
        }
        number += drawn.len() as u64;
        let size = layout.size(best.as_ref().unwrap_or(case).text());
        let mut smaller: Vec<Input> = drawn.into_iter().filter_map(Drawn::into_input).collect();
        smaller.retain(|input| layout.size(&input.text) < size);
        smaller.sort_by_cached_key(|input| layout.size(&input.text));
        best = first_failing(reducer, smaller.into_iter())?.or(best);
    }
    Ok(best)
}

pub(super) fn first_failing(
    reducer: &mut Reducer<'_, '_>,
    mut inputs: impl Iterator<Item = Input>,
) -> Result<Option<Case>> {
    // Batches start small in case the oracle is slow.
    let mut size = 1;
    while !reducer.is_spent() {
        let batch: Vec<Input> = inputs.by_ref().take(size).collect();
        if batch.is_empty() {
            break;
        }
        if let Some(case) =
            reducer.first_failing_case(reducer.context.usable(batch, Timeout::Short)?)?
        {
            return Ok(Some(case));
        }
        size = BATCH.min(2 * size);
    }
    Ok(None)
}

fn hash_of(input: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}
