//! Running many inputs without starting a process for each.

use std::ops::ControlFlow;

use super::{Bounds, FreshRunner, Outcome, Program, Request};
use crate::error::Result;

/// Slowest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RunnerKind {
    FreshProcess,
    ForkServer,
    Resident,
}

/// The fastest way to run a program. It is only a filter: believe a [`FreshRunner`] alone.
/// One per thread; `Send`.
pub(crate) struct Runner {
    fresh: FreshRunner,
}

impl Runner {
    /// The fastest runner, up to `fastest`, that works for this program on this machine.
    pub(crate) fn new(program: &Program, fastest: RunnerKind) -> Result<Self> {
        Ok(Self {
            fresh: FreshRunner::new(program)?,
        })
    }

    pub(crate) fn kind(&self) -> RunnerKind {
        RunnerKind::FreshProcess
    }

    /// Gives up this kind of runner for the next slower one.
    pub(crate) fn step_down(&mut self) {}

    /// Runs the requests in order, each within `bounds`, until `each` breaks. Nothing runs past a
    /// request that ran out of time before `each` has seen it.
    pub(crate) fn run_all<'a>(
        &mut self,
        requests: impl IntoIterator<Item = Request<'a>>,
        bounds: Bounds,
        mut each: impl FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        for (index, request) in requests.into_iter().enumerate() {
            if each(index, &self.fresh.run(request, bounds)?).is_break() {
                break;
            }
        }
        Ok(())
    }
}
