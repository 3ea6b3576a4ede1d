//! Making several sizes large together, under bounds that tie them.

use crate::format::Int;
use crate::generate::interval::Interval;
use crate::generate::plan::Plan;
use crate::generate::propagate::Domains;
use crate::generate::term::UnknownId;

/// All that sets the size of a test case.
pub(super) fn all(plan: &Plan) -> impl Iterator<Item = UnknownId> {
    (0..plan.unknowns.len()).filter(|&one| plan.unknowns[one].is_size && !plan.is_case_count(one))
}

/// The domains with each of `sizes` at least `side` or at its own limit, if that is possible.
pub(super) fn raised<'a>(
    domains: &Domains<'a>,
    sizes: &[UnknownId],
    side: &Int,
) -> Option<Domains<'a>> {
    domains.assuming(|domains| {
        sizes.iter().all(|&size| {
            let least = domains.intervals[size].high().min(side.clone());
            domains.intervals[size].is_empty() || domains.limit(size, &Interval::at_least(least))
        })
    })
}

/// Raises all of `sizes` as far as they go together, so that `H*W <= 10^6` gives a square.
pub(super) fn raise(domains: &mut Domains, sizes: &[UnknownId]) {
    let highs = sizes
        .iter()
        .filter_map(|&size| domains.intervals[size].high().to_i64());
    let (mut low, mut high) = (0, highs.max().unwrap_or(0));
    let mut side = high;
    let mut best = None;
    while low < high {
        match raised(domains, sizes, &side.into()) {
            Some(raised) => (low, best) = (side, Some(raised)),
            None => high = side - 1,
        }
        side = high - (high - low) / 2;
    }
    if let Some(best) = best {
        *domains = best;
    }
}

/// Narrows one unknown if the constraints allow it.
pub(super) fn prefer(domains: &mut Domains, unknown: UnknownId, wanted: &Interval) {
    if !domains.intervals[unknown].is_within(wanted)
        && let Some(narrowed) = domains.assuming(|domains| domains.limit(unknown, wanted))
    {
        *domains = narrowed;
    }
}
