//! Looking for faults that need no right answer: under sanitizers, and by running an input twice.

use std::time::Duration;

use crate::error::Result;
use crate::executor::{Mode, Variant, undefined_behaviour};
use crate::findings::{Warning, excerpt};
use crate::problem::compare::same_words;
use crate::problem::{Input, Stage, Timeout};
use crate::random::random_at;
use crate::search::context::Context;
use crate::search::worker::{Candidate, Worker};

/// A smaller budget is not worth a second build.
const MIN_CASES: u64 = 5000;
const MIN_TIME: Duration = Duration::from_secs(3);
const STORED: usize = 8;
const GENERATED: u64 = 24;
/// The last of that stage, which are the largest.
const AT_THE_LIMITS: u64 = 8;
const EFFORT: Duration = Duration::from_secs(2);
/// How many inputs are tried near a small one on which the sanitizers stop, and near a large one.
const MUTANTS: u64 = 500;
const OTHER_SEEDS: u64 = 4;

/// The number of an input at the limits, by which others of its shape can be drawn.
type ShapeNumber = Option<u64>;

/// A fault with a right output is a warning. The candidate is a real failure near it.
pub(super) fn inspect(worker: &mut Worker<'_>, stored: &[Input]) -> Result<Option<Candidate>> {
    let context = worker.context;
    let (problem, options) = (context.problem, context.options);
    if problem.oracle.is_none() && !context.must_stop() {
        repeat_some(worker)?;
    }
    let is_short = options.cases.is_some_and(|cases| cases < MIN_CASES)
        || options.time.is_some_and(|time| time < MIN_TIME);
    if is_short || context.must_stop() {
        return Ok(None);
    }
    // A build with sanitizers takes several times as long as an ordinary one.
    let has_time = context.time_left().is_none_or(|time| time >= MIN_TIME);
    let sanitized = has_time.then_some(Variant::Sanitized);
    let variants = sanitized.into_iter().chain([Variant::FilledLocals]);
    let mut variants: Vec<_> = variants
        .filter_map(|it| worker.executor.variant(it))
        .collect();
    if variants.is_empty() {
        return Ok(None);
    }
    // Sanitizers would keep a slow solution on each large input for many times the limit.
    let is_slow = context.state().peaks.cpu_time > options.limits.time / 2;
    let at_limits = if is_slow {
        0
    } else {
        problem.round_length(Stage::Limits)
    };
    let shapes = (at_limits.saturating_sub(AT_THE_LIMITS)..at_limits).map(|n| (Stage::Limits, n));
    let numbers = (0..GENERATED).map(|n| (Stage::Generated, n)).chain(shapes);
    let drawn = numbers.filter_map(|(stage, number)| {
        let input = draw(context, stage, options.seed, number)?;
        Some((input, (stage == Stage::Limits).then_some(number)))
    });
    let stored = stored.iter().take(STORED).map(|it| (it.clone(), None));
    let mut effort = context.effort(EFFORT);
    for (mut input, shape) in stored.chain(drawn) {
        if let Some(report) = variants
            .iter_mut()
            .find_map(|it| undefined_behaviour(&mut **it, problem.request_for(&input)))
            && problem.validate(&mut input, Mode::Fresh)?.is_none()
            && !input.is_guessed()
        {
            let candidate = follow(worker, &input, shape)?;
            if candidate.is_none() {
                let case = context.usable([input.clone()], Timeout::Medium)?.pop();
                let is_checked = case.is_some_and(|case| problem.can_check(&case));
                let input = excerpt(&input.text);
                context.warn(Warning::Sanitizer {
                    report,
                    input,
                    is_checked,
                });
            }
            return Ok(candidate);
        }
        effort.spend(worker.cost().of(&input.text));
        if effort.is_spent() || context.must_stop() {
            break;
        }
    }
    Ok(None)
}

fn draw(context: &Context<'_>, stage: Stage, seed: u64, number: u64) -> Option<Input> {
    context.drawn(stage, seed, number, context.problem.scale())
}

fn follow(worker: &mut Worker<'_>, input: &Input, shape: ShapeNumber) -> Result<Option<Candidate>> {
    let context = worker.context;
    let (problem, seed) = (context.problem, context.options.seed);
    let others = shape.into_iter().flat_map(|number| {
        (1..=OTHER_SEEDS)
            .filter_map(move |other| draw(context, Stage::Limits, seed ^ other, number))
    });
    let space = problem.space.as_deref().filter(|_| input.is_small());
    let mutants = (0..MUTANTS).map_while(|number| {
        Some(space?.mutate(&input.text, &mut random_at(!seed, number), problem.scale()))
    });
    let effort = context.effort(EFFORT);
    for near in others.chain(mutants.flatten().map(|text| problem.made(text))) {
        let timeout = if near.is_small() {
            Timeout::Short
        } else {
            Timeout::Medium
        };
        for case in context.usable([near], timeout)? {
            // What stray memory holds differs under a fast runner.
            if let Some(candidate) = worker.try_fresh(&case)? {
                return Ok(Some(candidate));
            }
        }
        if effort.is_spent() || context.must_stop() {
            break;
        }
    }
    Ok(None)
}

fn repeat_some(worker: &mut Worker<'_>) -> Result<()> {
    let context = worker.context;
    let effort = context.effort(EFFORT / 2);
    let numbers = 0..GENERATED.min(context.options.cases.unwrap_or(u64::MAX) / 4);
    for input in numbers.filter_map(|n| draw(context, Stage::Generated, context.options.seed, n)) {
        for case in context.usable([input], Timeout::Short)? {
            let [one, other] = [worker.execute(&case)?, worker.execute(&case)?];
            if ![&one, &other].iter().any(|run| run.verdict.is_failure())
                && !same_words(&one.outcome.stdout, &other.outcome.stdout)
            {
                let shown = |output: &[u8]| excerpt(&String::from_utf8_lossy(output));
                context.warn(Warning::UnstableOutput {
                    input: excerpt(case.text()),
                    outputs: [one, other].map(|run| shown(&run.outcome.stdout)),
                });
                return Ok(());
            }
        }
        if effort.is_spent() || context.must_stop() {
            break;
        }
    }
    Ok(())
}
