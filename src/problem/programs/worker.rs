//! Runs one helper on one thread, fast, and holds the fast runner to fresh processes.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::helper::{BOUNDS, Helper};
use crate::error::Result;
use crate::run::{Bounds, FreshRunner, Outcome, Request, Runner, RunnerKind};

/// A batch ends early after so much output or time, which bounds memory and keeps the search prompt.
const BATCH_BYTES: usize = 4 << 20;
const BATCH_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    /// Good enough to search and to shrink by.
    Fast,
    /// Good enough to accuse by.
    Fresh,
}

pub(super) struct Worker<'a> {
    pub helper: &'a Helper,
    runner: Option<Runner>,
    fresh: Option<FreshRunner>,
    /// Whether an audit has seen two fresh runs of one request differ.
    pub is_erratic: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(helper: &'a Helper) -> Self {
        Self {
            helper,
            runner: None,
            fresh: None,
            is_erratic: false,
        }
    }

    pub(super) fn run_fresh(&mut self, request: Request<'_>) -> Result<Outcome> {
        self.fresh_within(request, BOUNDS)
    }

    fn fresh_within(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let fresh = match &mut self.fresh {
            Some(fresh) => fresh,
            empty => empty.insert(FreshRunner::new(self.helper.program()?)?),
        };
        fresh.run(request, bounds)
    }

    fn runner(&mut self) -> Result<&mut Runner> {
        let fastest = self.helper.fastest_runner();
        self.runner.take_if(|runner| runner.kind() > fastest);
        Ok(match &mut self.runner {
            Some(runner) => runner,
            empty => empty.insert(Runner::new(self.helper.program()?, fastest)?),
        })
    }

    /// Gives up the runner in use, on every thread. `false` if it was fresh processes already.
    pub(super) fn step_down(&mut self) -> bool {
        let kind = self
            .runner
            .as_ref()
            .map_or(self.helper.fastest_runner(), Runner::kind);
        self.helper.distrust(kind);
        kind > RunnerKind::FreshProcess
    }

    pub(super) fn run_with(
        &mut self,
        care: Care,
        request: Request<'_>,
        is_usual: fn(&Outcome) -> bool,
    ) -> Result<Outcome> {
        match care {
            Care::Fast => self.run(request, BOUNDS, is_usual),
            Care::Fresh => self.run_fresh(request),
        }
    }

    pub(super) fn run(
        &mut self,
        request: Request<'_>,
        bounds: Bounds,
        is_usual: fn(&Outcome) -> bool,
    ) -> Result<Outcome> {
        Ok(self.run_some(&[request], bounds, is_usual)?.swap_remove(0))
    }

    /// The outcomes of the first requests, at least one. An unusual outcome is the last, and is
    /// what a fresh process gives too.
    pub(super) fn run_some(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        is_usual: fn(&Outcome) -> bool,
    ) -> Result<Vec<Outcome>> {
        loop {
            let runner = self.runner()?;
            let (mut outcomes, mut bytes, start) =
                (Vec::with_capacity(requests.len()), 0, Instant::now());
            runner.run_all(requests.iter().copied(), bounds, |_, outcome| {
                bytes += outcome.stdout.len() + outcome.stderr.len();
                outcomes.push(outcome.clone());
                let goes_on =
                    is_usual(outcome) && bytes < BATCH_BYTES && start.elapsed() < BATCH_TIME;
                if goes_on {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            let is_fresh = runner.kind() == RunnerKind::FreshProcess;
            let last = outcomes.len() - 1;
            let is_due = self.helper.is_due_for_audit(outcomes.len());
            if !is_due && (is_fresh || is_usual(&outcomes[last])) {
                return Ok(outcomes);
            }
            let fresh = self.fresh_within(requests[last], bounds)?;
            if same(&fresh, &outcomes[last]) {
                outcomes[last] = fresh;
                return Ok(outcomes);
            }
            // A program that differs from itself is not the runner's doing.
            if is_fresh
                || (is_usual(&outcomes[last])
                    && !same(&fresh, &self.fresh_within(requests[last], bounds)?))
            {
                self.is_erratic = true;
                return Ok(outcomes);
            }
            self.step_down();
        }
    }
}

fn same(a: &Outcome, b: &Outcome) -> bool {
    a.end == b.end && a.stdout == b.stdout
}
