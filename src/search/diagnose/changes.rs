//! Causes that show when the source is changed, and the failures go away.

use super::probe::Probes;
use super::runtime::has_large_numbers;
use crate::error::Result;
use crate::executor::{Change, Variant};
use crate::findings::{Diagnosis, Verdict};
use crate::problem::{Case, Timeout};
use crate::search::worker::Worker;

const MAX_OTHER_FAILURES: usize = 12;

pub(super) fn diagnose(
    worker: &Worker<'_>,
    case: &Case,
    probes: &Probes,
) -> Result<Option<Diagnosis>> {
    let (context, finding) = (worker.context, probes.finding());
    // An overflowing counter can keep a loop from ending, but a large input is slow for other reasons.
    let may_help = match finding.verdict {
        Verdict::TimeLimit => case.is_small(),
        verdict => !verdict.is_limit() && context.problem.can_check(case),
    };
    if !may_help || !has_large_numbers(finding) {
        return Ok(None);
    }
    mended_by(
        worker,
        case,
        probes,
        &[Change::LargerInfinity, Change::WiderIntegers],
    )
}

/// The first change that mends the case, and other failing ones too.
pub(super) fn mended_by(
    worker: &Worker<'_>,
    case: &Case,
    probes: &Probes,
    changes: &[Change],
) -> Result<Option<Diagnosis>> {
    let context = worker.context;
    let others = probes.failures().skip(1).take(MAX_OTHER_FAILURES);
    let others = others.map(|probe| context.problem.made(probe.input.clone()));
    let mut cases = vec![case.clone()];
    cases.extend(context.usable(others, Timeout::Short)?);
    'changes: for &change in changes {
        let Some(mut changed) = worker.executor.variant(Variant::Changed(change)) else {
            continue;
        };
        let executor = &mut *changed;
        let mut changed = Worker { context, executor };
        for case in &cases {
            let run = changed.execute_within(case, context.options.limits.time)?;
            // Another mistake may show once the dialogue goes on.
            if run.outcome.is_deadlock()
                || run.verdict.is_failure() && change != Change::FlushedOutput
            {
                continue 'changes;
            }
        }
        let count = cases.len();
        return Ok(Some(Diagnosis::MendedBy { change, count }));
    }
    Ok(None)
}
