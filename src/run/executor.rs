//! The [`Executor`] whose program is a process.

use std::ops::ControlFlow;

use super::language::Language;
use super::program::Program;
use super::resident::Runner;
use super::variant;
use crate::error::Result;
use crate::executor::{Bounds, Cost, Executor, Outcome, Request, RunnerKind, Variant};

/// Starts no process before its first run.
pub(crate) struct ProcessExecutor {
    program: Program,
    runner: Runner,
}

impl ProcessExecutor {
    /// With the fastest runner, up to `fastest`, that works for this program on this machine.
    pub(crate) fn new(program: &Program, fastest: RunnerKind) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            runner: Runner::new(program, fastest)?,
        })
    }
}

impl Executor for ProcessExecutor {
    fn run_fresh(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        self.runner.run_fresh(request, bounds)
    }

    fn run_fast(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        each: &mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        self.runner.run_all(requests.iter().copied(), bounds, each)
    }

    fn variant(&self, variant: Variant) -> Option<Box<dyn Executor>> {
        variant::build(&self.program, variant)
    }

    fn runner(&self) -> RunnerKind {
        self.runner.kind()
    }

    fn step_down(&mut self) {
        self.runner.step_down();
    }

    fn cost(&self, runner: RunnerKind) -> Cost {
        // A command may be as slow as any language.
        let language = self.program.language().unwrap_or(Language::Python);
        language.cost(runner)
    }

    fn needs_frequent_audits(&self) -> bool {
        self.program.may_depend_on_hash_seed()
    }

    fn duplicate(&self) -> Result<Option<Box<dyn Executor + Send>>> {
        Ok(Some(Box::new(Self::new(&self.program, self.runner())?)))
    }
}
