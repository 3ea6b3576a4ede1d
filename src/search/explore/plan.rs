//! The order of a search, and each part's share of the budget.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use crate::search::Options;

/// Generated inputs that come before those at the limits: a small failure is the better one.
const EARLY_CASES: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Stored,
    Generated,
    Extreme,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phase {
    pub source: Source,
    pub numbers: Range<u64>,
    /// Counted from the start of the search.
    pub ends_after: Option<Duration>,
}

/// Shares out the budget. Half of a very small one goes to the inputs at the limits.
pub(super) fn plan(
    options: &Options,
    first_inputs: u64,
    stored: u64,
    extremes: u64,
) -> VecDeque<Phase> {
    let budget = options.cases.unwrap_or(u64::MAX / 2);
    let extremes = extremes.min(budget.saturating_sub(stored).max(budget / 2));
    let stored = stored.min(budget - extremes).max(first_inputs);
    let generated = budget.saturating_sub(stored + extremes);
    let phase = |source, numbers, ends_after| Phase {
        source,
        numbers,
        ends_after,
    };
    VecDeque::from([
        phase(Source::Stored, 0..stored, None),
        phase(
            Source::Generated,
            0..generated.min(EARLY_CASES),
            options.time.map(|time| time / 5),
        ),
        phase(Source::Extreme, 0..extremes, None),
        phase(Source::Generated, 0..generated, options.time),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::RunnerKind;

    fn shares(cases: u64, first_inputs: u64) -> Vec<u64> {
        let options = Options {
            seed: 0,
            jobs: 1,
            time: None,
            cases: Some(cases),
            nominal_time: None,
            fastest_runner: RunnerKind::Resident,
            first_inputs: Vec::new(),
        };
        plan(&options, first_inputs, 30, 8)
            .iter()
            .map(|phase| phase.numbers.end)
            .collect()
    }

    #[test]
    fn a_short_budget_still_reaches_the_limits() {
        assert_eq!(shares(10_000, 0), [30, 2_000, 8, 9_962]);
        assert_eq!(shares(50, 0), [30, 12, 8, 12]);
        assert_eq!(shares(10, 0), [5, 0, 5, 0]);
        assert_eq!(shares(1, 0), [1, 0, 0, 0]);
    }

    #[test]
    fn no_budget_drops_a_known_counterexample() {
        assert_eq!(shares(2, 20), [20, 0, 1, 0]);
    }
}
