//! Giving up a search whose solution is too slow only under this runtime. Its author may have
//! chosen a faster one, such as PyPy, under which the caller then searches again.

use std::slice;

use super::growth;
use super::outcome::Finding;
use super::worker::{Worker, request};
use crate::error::Result;
use crate::executor::{End, Variant};
use crate::findings::Verdict;
use crate::problem::Case;

/// Gives up if the faster runtime ends this slow case within the limit. That saves the wait for proof.
pub(super) fn yield_early(worker: &Worker<'_>, case: &Case) -> Result<bool> {
    yield_on(worker, case, false)
}

/// Gives up if the finding is a timeout that cannot be proved under the faster runtime as well.
pub(super) fn yield_unless_proved(worker: &Worker<'_>, finding: Option<&Finding>) -> Result<bool> {
    match finding.filter(|it| it.failure.execution.verdict == Verdict::TimeLimit) {
        Some(slow) => yield_on(worker, slow.failure.case(), true),
        None => Ok(false),
    }
}

fn yield_on(worker: &Worker<'_>, case: &Case, needs_proof: bool) -> Result<bool> {
    let (context, options) = (worker.context, worker.context.options);
    let faster =
        (options.yields_to_faster_runtime).then(|| worker.executor.variant(Variant::FasterRuntime));
    let Some(mut executor) = faster.flatten() else {
        return Ok(false);
    };
    let executor = &mut *executor;
    let mut faster = Worker { context, executor };
    let waits_for_proof = needs_proof
        && !growth::of_failing_shape(&mut faster, case)?
            .is_some_and(|growth| growth.proves_too_slow(options));
    if !waits_for_proof && context.state().slow_under_faster_runtime == case.text() {
        return Ok(false);
    }
    let time = match waits_for_proof {
        true => options.full_timeout(),
        false => options.limits.time,
    };
    let bounds = faster.bounds(time, slice::from_ref(case));
    let run = faster.executor.run_fresh(request(context, case), bounds);
    let is_in_time = run.is_ok_and(|it| it.end == End::Exited(0));
    let state = &mut *context.state();
    match is_in_time {
        true => state.needs_faster_runtime = true,
        false => case.text().clone_into(&mut state.slow_under_faster_runtime),
    }
    Ok(is_in_time)
}
