//! The order of a search, and each part's share of the budget.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::problem::Stage;
use crate::search::Options;

/// Generated inputs that come before those at the limits: a small failure is the better one.
const EARLY_CASES: u64 = 2_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phase {
    pub stage: Stage,
    pub numbers: Range<u64>,
    time: Option<TimeShare>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TimeShare {
    /// Counted from the start of the search.
    until: Duration,
    /// Counted from the start of the phase, so that slow large inputs cannot crowd it out.
    at_least: Duration,
}

impl Phase {
    pub(super) fn deadline(&self, search_began: Instant, phase_began: Instant) -> Option<Instant> {
        let TimeShare { until, at_least } = self.time?;
        Some(
            search_began
                .checked_add(until)?
                .max(phase_began.checked_add(at_least)?),
        )
    }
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
    let phase = |stage, numbers, until: Option<Duration>| Phase {
        stage,
        numbers,
        time: until.zip(options.time).map(|(until, time)| TimeShare {
            until,
            at_least: time / 5,
        }),
    };
    VecDeque::from([
        phase(Stage::Stored, 0..stored, None),
        phase(
            Stage::Generated,
            0..generated.min(EARLY_CASES),
            Some(Duration::ZERO),
        ),
        phase(Stage::Limits, 0..extremes, None),
        phase(Stage::Generated, 0..generated, options.time),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin;
    use crate::problem::Problem;

    fn options(time: Option<Duration>, cases: Option<u64>) -> Options {
        let fire = Problem::built_in_without_inputs(builtin::find("fire").unwrap(), None);
        Options {
            time,
            cases,
            ..Options::new(&fire, 0)
        }
    }

    fn shares(cases: u64, first_inputs: u64) -> Vec<u64> {
        plan(&options(None, Some(cases)), first_inputs, 30, 8)
            .iter()
            .map(|phase| phase.numbers.end)
            .collect()
    }

    #[test]
    fn generated_inputs_get_their_time_however_late_they_begin() {
        let phases = plan(&options(Some(Duration::from_secs(10)), None), 0, 30, 8);
        let start = Instant::now();
        let ends = |began: u64| -> Vec<_> {
            let began = start + Duration::from_secs(began);
            (phases.iter())
                .map(|phase| Some((phase.deadline(start, began)? - start).as_secs()))
                .collect()
        };
        assert_eq!(ends(1), [None, Some(3), None, Some(10)]);
        assert_eq!(ends(30), [None, Some(32), None, Some(32)]);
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
