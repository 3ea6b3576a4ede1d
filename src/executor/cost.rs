//! The nominal cost of a run.
//!
//! A budget read off a clock would make a finding depend on the machine and its load, so budgets
//! are counted in these costs. They need only be right to within a small factor.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub per_run: Duration,
    pub per_kilobyte: Duration,
}

impl Cost {
    pub(crate) fn of(self, input: &str) -> Duration {
        self.per_run + self.per_kilobyte * (input.len() >> 10) as u32
    }

    /// How many runs on small inputs fit into `time`.
    pub(crate) fn runs_in(self, time: Duration) -> usize {
        (time.as_nanos() / self.per_run.as_nanos().max(1)) as usize
    }
}
