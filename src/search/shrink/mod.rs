//! Making a failing input as small as it gets.

mod reducer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::Progress;
use super::confirm::{Checked, Failure, confirm, cross_check};
use super::worker::{Execution, Worker};
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::findings::{Legality, Verdict};
use crate::problem::Case;
use crate::shrink::search::{BELOW_EFFORT, PASSES_EFFORT, Predicate, run_passes, search_below};
use reducer::{Goal, Reducer};

/// Every step towards a smaller hang costs a timeout.
const LIMIT_EFFORT: Duration = Duration::from_secs(4);

/// Where shrinking may start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// From the input that failed, with its kind of failure kept.
    Here,
    /// From a smaller failing input of the generator's, if there is one, to a failure of any kind.
    Anywhere,
}

pub(super) struct Shrunk {
    pub failure: Failure,
    /// The case that the passes started from, and its failing run.
    pub from: (Checked, Execution),
    /// The passes ran until none could do more.
    pub is_finished: bool,
    /// Every smaller input was tried too.
    pub is_smallest: bool,
}

struct Reduced {
    case: Case,
    /// The run that showed the failure, if it was in a fresh process.
    seen: Option<Execution>,
    is_finished: bool,
    is_smallest: bool,
}

/// Shrinks with the fast runner. If a fresh process does not bear that out, shrinks again with
/// fresh processes alone. `None` if not even the first failure can be confirmed.
pub(super) fn shrink(
    worker: &mut Worker<'_>,
    first: Checked,
    execution: Execution,
    start: Start,
) -> Result<Option<Shrunk>> {
    let context = worker.context;
    let verdict = execution.verdict;
    (context.progress)(Progress::Shrinking(first.case.text()));
    let smaller = match start {
        Start::Anywhere if context.problem.space.is_none() && !verdict.is_limit() => {
            smallest_generated(worker, &first.case, verdict)?
        }
        _ => None,
    };
    let (from, execution) = smaller.map_or((first, execution), |failure| {
        (failure.checked, failure.execution)
    });
    let mut is_finished = true;
    for (goal, needs_fresh) in goals(worker, verdict, &from.case, start) {
        if needs_fresh {
            worker.executor.step_down_to(RunnerKind::FreshProcess);
        }
        let reduced = reduce(worker, from.case.clone(), goal)?;
        // A large input can time out here without being an endless loop.
        if goal == Goal::AnyLimit && !reduced.case.is_small() {
            continue;
        }
        is_finished = reduced.is_finished;
        (context.progress)(Progress::Confirming);
        let (checked, seen) = if reduced.case.text() == from.case.text() {
            (Some(from.clone()), Some(execution.clone()))
        } else {
            (cross_check(context, reduced.case)?, reduced.seen)
        };
        let failure = checked
            .map(|checked| confirm(worker, checked, seen))
            .transpose()?
            .flatten();
        if let Some(failure) = failure.filter(|failure| goal.is_met_by(failure.execution.verdict)) {
            return Ok(Some(Shrunk {
                failure,
                from: (from, execution),
                is_finished,
                is_smallest: reduced.is_smallest,
            }));
        }
    }
    (context.progress)(Progress::Confirming);
    let failure = confirm(worker, from.clone(), Some(execution.clone()))?;
    Ok(failure.map(|failure| Shrunk {
        failure,
        from: (from, execution),
        is_finished,
        is_smallest: false,
    }))
}

/// What to shrink towards, the cheapest first, and whether that takes fresh processes.
fn goals(worker: &Worker<'_>, verdict: Verdict, case: &Case, start: Start) -> Vec<(Goal, bool)> {
    // Unless the format is known, another kind of failure is a sign of a malformed input.
    let is_any_kind = start == Start::Anywhere
        && matches!(
            worker.context.problem.legality,
            Legality::Spec | Legality::BuiltIn
        );
    let same = match is_any_kind && !verdict.is_limit() {
        true => Goal::AnyMistake,
        false => Goal::Exactly(verdict),
    };
    let is_small = case.is_small();
    let goals = [
        (verdict == Verdict::TimeLimit || verdict.is_limit() && is_small)
            .then_some((Goal::AnyLimit, false)),
        (!verdict.is_limit() && worker.has_fast_runner()).then_some((same, false)),
        (verdict != Verdict::TimeLimit).then_some((same, true)),
    ];
    goals.into_iter().flatten().collect()
}

fn reduce(worker: &mut Worker<'_>, start: Case, goal: Goal) -> Result<Reduced> {
    let budget = if goal == Goal::AnyLimit {
        LIMIT_EFFORT
    } else {
        PASSES_EFFORT
    };
    let below_budget = if worker.has_fast_runner() {
        BELOW_EFFORT
    } else {
        BELOW_EFFORT * 2
    };
    let mut reducer = Reducer::new(worker, goal, budget);
    let start = reducer::smallest_stored(&mut reducer, start)?;
    let best = run_passes(&mut reducer, start)?;
    let is_finished = !reducer.is_spent();
    let seed = reducer.context.options.seed;
    let (case, is_smallest) = match reducer.problem.space.as_deref() {
        Some(space) => search_below(&mut reducer, space, best, below_budget, seed)?,
        None => (best, false),
    };
    Ok(Reduced {
        seen: reducer.fresh_run_of(&case),
        case,
        is_finished,
        is_smallest,
    })
}

fn smallest_generated(
    worker: &mut Worker<'_>,
    case: &Case,
    verdict: Verdict,
) -> Result<Option<Failure>> {
    let mut reducer = Reducer::new(worker, Goal::Exactly(verdict), BELOW_EFFORT);
    let Some(smaller) = reducer::smallest_generated(&mut reducer, case)? else {
        return Ok(None);
    };
    let Some(checked) = cross_check(worker.context, smaller)? else {
        return Ok(None);
    };
    Ok(confirm(worker, checked, None)?.filter(|failure| failure.execution.verdict == verdict))
}
