//! A budget of work, counted in nominal costs.

use std::time::{Duration, Instant};

/// Where the clock may not decide, it still ends work that overruns by this factor.
const OVERRUN: u32 = 10;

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
