//! Effort, counted in the nominal cost of runs.
//!
//! A budget read off a clock would make the finding depend on the machine and its load. These
//! figures need only be right to within a small factor.

use std::time::{Duration, Instant};

use crate::run::{Language, RunnerKind};

/// Where the clock may not decide, it still ends an effort that overruns by this factor.
const OVERRUN: u32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    per_run: Duration,
    per_kilobyte: Duration,
}

impl Cost {
    pub(super) fn nominal(language: Option<Language>, runner: RunnerKind) -> Self {
        use Language::{C, Cpp, Go, Java, Javascript, Kotlin, Pypy, Python, Rust};

        let [fresh, forked, resident, per_kilobyte] = match language {
            Some(C | Cpp | Rust | Go) => [2_000, 500, 25, 20],
            Some(Java | Kotlin) => [80_000, 80_000, 250, 150],
            Some(Javascript) => [40_000, 40_000, 100, 150],
            Some(Python | Pypy) | None => [20_000, 3_000, 50, 500],
        };
        let per_run = match runner {
            RunnerKind::FreshProcess => fresh,
            RunnerKind::ForkServer => forked,
            RunnerKind::Resident => resident,
        };
        Self {
            per_run: Duration::from_micros(per_run),
            per_kilobyte: Duration::from_micros(per_kilobyte),
        }
    }

    pub(super) fn of(self, input: &str) -> Duration {
        self.per_run + self.per_kilobyte * (input.len() >> 10) as u32
    }

    pub(super) fn per_run(self) -> Duration {
        self.per_run
    }

    /// How many runs on small inputs fit into `time`.
    pub(super) fn runs_in(self, time: Duration) -> usize {
        (time.as_micros() / self.per_run.as_micros()) as usize
    }
}

/// What is left of a budget.
#[derive(Debug)]
pub(super) struct Effort {
    left: Duration,
    deadline: Instant,
}

impl Effort {
    /// With `repeatable`, the clock is only a safety net.
    pub(super) fn new(budget: Duration, repeatable: bool) -> Self {
        let wall = if repeatable {
            budget * OVERRUN
        } else {
            budget * 3 / 2
        };
        Self {
            left: budget,
            deadline: Instant::now() + wall,
        }
    }

    pub(super) fn spend(&mut self, cost: Duration) {
        self.left = self.left.saturating_sub(cost);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left.is_zero() || Instant::now() > self.deadline
    }
}
