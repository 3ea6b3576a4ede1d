//! A budget of work, counted in nominal costs.

use std::time::{Duration, Instant};

/// Where the clock may not decide, it still ends work that overruns by this factor.
const OVERRUN: u32 = 10;

/// What is left of a budget.
#[derive(Debug)]
pub(crate) struct Effort {
    left: Duration,
    deadline: Instant,
}

impl Effort {
    /// With `repeatable`, the clock is only a safety net.
    pub(crate) fn new(budget: Duration, repeatable: bool) -> Self {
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

    #[cfg(feature = "cli")]
    pub(crate) fn ending_by(self, deadline: Instant) -> Self {
        let deadline = self.deadline.min(deadline);
        Self { deadline, ..self }
    }

    pub(crate) fn spend(&mut self, cost: Duration) {
        self.left = self.left.saturating_sub(cost);
    }

    /// What will be left of this effort once `part` has been spent.
    pub(crate) fn after(&self, part: Self) -> Self {
        Self {
            left: self.left.saturating_sub(part.left),
            ..part
        }
    }

    pub(crate) fn is_down_to(&self, rest: &Self) -> bool {
        self.left <= rest.left || Instant::now() > rest.deadline
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.left.is_zero() || Instant::now() > self.deadline
    }
}
