//! The order of a search, the cheapest inputs first, and each part's share of the budget.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::problem::Stage;
use crate::search::Options;

/// The smallest inputs come before any that may be slow.
const SMALL_CASES: u64 = 256;
/// Generated inputs that come before those at the limits: a small failure is the better one.
const EARLY_CASES: u64 = 2_000;
/// In tenths of the time: when the last phase ends for a program that is slow on every input.
const SLOW_RUNS_UNTIL: u32 = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phase {
    pub stage: Stage,
    pub numbers: Range<u64>,
    /// A slow input waits for the end of the cheap phases, and others like it are not drawn.
    pub sets_aside: bool,
    /// It is left out unless the clock ended the phase before it.
    pub is_for_costly_inputs: bool,
    time: Option<TimeShare>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TimeShare {
    /// Counted from the start of the search.
    until: Duration,
    /// Counted from the start of the phase, so that slow inputs before it cannot crowd it out.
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

/// Changes the rest of a plan for programs that are slow even on small inputs. More of those would
/// cost no less than others, and the few runs that fit into the time are better spent at random.
pub(super) fn adapt_to_slow_runs(phases: &mut VecDeque<Phase>) {
    phases.retain(|phase| !phase.is_for_costly_inputs);
    if let Some(share) = phases.back_mut().and_then(|last| last.time.as_mut()) {
        share.until = (share.until / 10).saturating_mul(SLOW_RUNS_UNTIL);
    }
}

/// How many inputs there are of each finite kind.
#[derive(Clone, Copy)]
pub(super) struct Supply {
    /// The first of `stored`, which no budget of cases drops.
    pub first_inputs: u64,
    pub stored: u64,
    pub extremes: u64,
    pub has_small: bool,
}

/// Shares out the budget. Half of a very small one goes to the inputs at the limits.
pub(super) fn plan(options: &Options, supply: Supply) -> VecDeque<Phase> {
    let budget = options.cases.unwrap_or(u64::MAX / 2);
    let spare = budget.saturating_sub(supply.stored);
    let small = SMALL_CASES.min(spare / 4) * u64::from(supply.has_small);
    let extremes = (supply.extremes).min((spare - small).max(budget / 2));
    let stored = (supply.stored.min(budget - extremes)).max(supply.first_inputs);
    let generated = budget.saturating_sub(stored + extremes + small);
    // Both in tenths of the time.
    let phase = |stage, end, share: Option<(u32, u32)>| Phase {
        stage,
        numbers: 0..end,
        sets_aside: false,
        is_for_costly_inputs: false,
        time: (share.zip(options.time)).map(|((until, at_least), time)| TimeShare {
            until: (time / 10).saturating_mul(until),
            at_least: time / 10 * at_least,
        }),
    };
    let more_small = options.cases.map_or(budget, |_| small);
    VecDeque::from([
        // The first input shows how long the solution takes to start.
        phase(Stage::Stored, stored.min(1), None),
        Phase {
            sets_aside: supply.has_small,
            ..phase(Stage::Stored, stored, None)
        },
        phase(Stage::Small, small, Some((0, 2))),
        Phase {
            sets_aside: supply.has_small,
            ..phase(
                Stage::Generated,
                generated.div_ceil(2).min(EARLY_CASES),
                Some((0, 2)),
            )
        },
        Phase {
            sets_aside: true,
            is_for_costly_inputs: true,
            ..phase(Stage::Small, more_small, Some((0, 1)))
        },
        phase(Stage::Limits, extremes, Some((15, 5))),
        phase(Stage::Generated, generated, Some((10, 2))),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin;
    use crate::problem::Problem;

    const SUPPLY: Supply = Supply {
        first_inputs: 0,
        stored: 30,
        extremes: 8,
        has_small: true,
    };

    fn options(time: Option<Duration>, cases: Option<u64>) -> Options {
        let fire = Problem::built_in(builtin::find("fire").unwrap(), None);
        Options {
            time,
            cases,
            ..Options::new(&fire, 0)
        }
    }

    fn shares(cases: u64, supply: Supply) -> Vec<u64> {
        let phases = plan(&options(None, Some(cases)), supply);
        let usual = phases.iter().filter(|phase| !phase.is_for_costly_inputs);
        usual.skip(1).map(|phase| phase.numbers.end).collect()
    }

    #[test]
    fn each_phase_gets_its_time_however_late_it_begins() {
        let phases = plan(&options(Some(Duration::from_secs(10)), None), SUPPLY);
        let start = Instant::now();
        let ends = |began: u64| -> Vec<_> {
            let began = start + Duration::from_secs(began);
            (phases.iter())
                .filter_map(|phase| Some((phase.deadline(start, began)? - start).as_secs()))
                .collect()
        };
        assert_eq!(ends(1), [3, 3, 2, 15, 10]);
        assert_eq!(ends(30), [32, 32, 31, 35, 32]);
    }

    #[test]
    fn a_short_budget_still_reaches_the_limits() {
        assert_eq!(shares(10_000, SUPPLY), [30, 256, 2_000, 8, 9_706]);
        assert_eq!(shares(50, SUPPLY), [30, 5, 4, 8, 7]);
        assert_eq!(shares(10, SUPPLY), [5, 0, 0, 5, 0]);
        assert_eq!(shares(1, SUPPLY), [1, 0, 0, 0, 0]);
    }

    #[test]
    fn no_budget_drops_a_known_counterexample() {
        let supply = Supply {
            first_inputs: 20,
            ..SUPPLY
        };
        assert_eq!(shares(2, supply), [20, 0, 0, 1, 0]);
    }
}
