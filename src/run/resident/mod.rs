//! The [`Executor`] whose program is a process. It runs many inputs without starting a process for
//! each, where it can. See docs/runners.md.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::fresh::FreshRunner;
use super::language::Language;
use super::launch::ExitReport;
use super::program::{FasterRuntime, Program};
use super::relay::{Call, relay};
use super::stub::Stub;
use crate::error::Result;
use crate::executor::{
    Bounds, Cost, Dialogue, End, Executor, Outcome, Pipes, Request, RunnerKind, Variant,
};
use protocol::{Batch, Record, Reply};
use server::{Server, Stop};

mod protocol;
mod server;
#[cfg(all(test, target_os = "linux"))]
mod tests;

/// Starts no process before its first run. One per thread; `Send`.
pub(crate) struct ProcessExecutor {
    program: Program,
    fresh: Option<FreshRunner>,
    server: Option<Server>,
    stub: Option<Stub>,
    faster_runtime: FasterRuntime,
    /// The program under that runtime, once it has been needed.
    faster: Option<Box<Self>>,
    // Reused, so that a run allocates nothing.
    batch: Batch,
    records: Vec<u8>,
    outcome: Outcome,
}

type Receiver<'a> = &'a mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>;

/// Hands outcomes to the caller in order.
struct Delivery<'a> {
    each: Receiver<'a>,
    count: usize,
    stopped: bool,
}

impl Delivery<'_> {
    fn deliver(&mut self, outcome: &Outcome) {
        self.stopped = (self.each)(self.count, outcome).is_break();
        self.count += 1;
    }
}

impl ProcessExecutor {
    /// With the fastest runner, up to `fastest`, that works for this program on this machine.
    pub(crate) fn new(program: &Program, fastest: RunnerKind) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            fresh: None,
            server: None,
            stub: program.fastest_stub(|kind| kind <= fastest),
            faster_runtime: FasterRuntime::Never,
            faster: None,
            batch: Batch::default(),
            records: Vec::new(),
            outcome: Outcome::from(End::Exited(0)),
        })
    }

    pub(crate) fn with_faster_runtime(self, faster_runtime: FasterRuntime) -> Self {
        Self {
            faster_runtime,
            ..self
        }
    }

    /// Runs this program as the interactor of a running solution, which may sleep for `time`.
    pub(crate) fn interact(
        &mut self,
        call: Call<'_>,
        solution: Pipes,
        time: Duration,
    ) -> Result<Dialogue> {
        relay(self.fresh()?, call, solution, time)
    }

    fn fresh(&mut self) -> Result<&mut FreshRunner> {
        Ok(match &mut self.fresh {
            Some(fresh) => fresh,
            empty => empty.insert(FreshRunner::new(&self.program)?),
        })
    }

    /// The executor under a faster runtime, if inputs of this length are to go there.
    fn faster_for(&mut self, bytes: usize) -> Option<&mut Self> {
        if self.stub.is_none()
            || !self
                .program
                .pace()
                .needs_faster_runtime(self.faster_runtime, bytes)
        {
            return None;
        }
        if self.faster.is_none() {
            let program = self.program.under_faster_runtime().ok().flatten();
            self.faster = program.and_then(|it| Self::new(&it, self.runner()).ok().map(Box::new));
            self.program.pace().keeps_its_runtime |= self.faster.is_none();
        }
        self.faster.as_deref_mut()
    }

    /// Delivers the outcomes that are still due.
    fn deliver(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        delivery: &mut Delivery<'_>,
    ) -> Result<()> {
        while !delivery.stopped && delivery.count < requests.len() {
            let first = delivery.count;
            let batched = &requests[first..][..self.batch.fill(&requests[first..])];
            while !delivery.stopped && delivery.count - first < batched.len() {
                self.advance(batched, delivery.count - first, bounds, delivery)?;
            }
        }
        Ok(())
    }

    /// Delivers the outcome of `batched[next]` and perhaps more, or else drops the server.
    fn advance(
        &mut self,
        batched: &[Request<'_>],
        mut next: usize,
        bounds: Bounds,
        delivery: &mut Delivery<'_>,
    ) -> Result<()> {
        let Some(stub) = &self.stub else {
            delivery.deliver(&self.run_fresh(batched[next], bounds)?);
            return Ok(());
        };
        self.server.take_if(|server| !server.can_serve(bounds));
        if self.server.is_none() {
            self.server = Server::start(&self.program, stub, bounds)?;
        }
        let Some(mut server) = self.server.take() else {
            self.step_down();
            return Ok(());
        };
        let time = bounds.time.saturating_mul(stub.busy_threads);
        let stop = server.run_slice(self.batch.from(next), time, &mut self.records)?;

        let mut records = protocol::records(&self.records).peekable();
        if let Stop::Replied(reply) = stop
            && (reply == Reply::Unsupported || records.peek().is_none())
        {
            drop(records);
            self.step_down();
            return Ok(());
        }
        for record in records.take(batched.len() - next) {
            fill(&mut self.outcome, &record, &self.program, bounds);
            delivery.deliver(&self.outcome);
            next += 1;
            server.served += 1;
            if delivery.stopped {
                break;
            }
        }
        match stop {
            Stop::Replied(Reply::Ready) => self.server = Some(server),
            Stop::Ended | Stop::OutOfTime if !delivery.stopped && next < batched.len() => {
                if let Some(outcome) =
                    self.outcome_after_stop(server, &stop, batched[next], bounds)?
                {
                    delivery.deliver(&outcome);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The outcome of the request during which a server stopped; `None` to run it again.
    fn outcome_after_stop(
        &mut self,
        server: Server,
        stop: &Stop,
        request: Request<'_>,
        bounds: Bounds,
    ) -> Result<Option<Outcome>> {
        let was_new = server.served == 0;
        Ok(match server.limit_passed(stop)? {
            // Earlier runs may have left the memory behind.
            Some(End::OutOfMemory) if !was_new => None,
            Some(end) => Some(Outcome::from(end)),
            None => {
                let outcome = self.run_fresh(request, bounds)?;
                if outcome.end == End::Exited(0) {
                    self.step_down();
                }
                Some(outcome)
            }
        })
    }
}

impl Executor for ProcessExecutor {
    fn run_fresh(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let outcome = self.fresh()?.run(request, bounds)?;
        self.program.pace().note_fresh(outcome.cpu_time);
        Ok(outcome)
    }

    /// Nothing runs past a request that ran out of time before `each` has seen it.
    fn run_fast(
        &mut self,
        requests: &[Request<'_>],
        bounds: Bounds,
        each: Receiver<'_>,
    ) -> Result<()> {
        if requests.iter().any(|request| request.peer.is_some()) {
            self.step_down_to(RunnerKind::FreshProcess);
        }
        let mut delivery = Delivery {
            each,
            count: 0,
            stopped: false,
        };
        let bytes = requests.iter().map(|it| it.stdin.len()).max().unwrap_or(0);
        if let Some(faster) = self.faster_for(bytes) {
            match faster.deliver(requests, bounds, &mut delivery) {
                Ok(()) => return Ok(()),
                // It may lack a library.
                Err(_) => self.step_down(),
            }
        }
        let started = Instant::now();
        self.deliver(requests, bounds, &mut delivery)?;
        self.program
            .pace()
            .note_batch(started.elapsed(), delivery.count, bytes);
        Ok(())
    }

    fn variant(&self, variant: Variant) -> Option<Box<dyn Executor>> {
        super::variant::build(&self.program, variant)
    }

    fn runner(&self) -> RunnerKind {
        (self.stub.as_ref()).map_or(RunnerKind::FreshProcess, |stub| stub.kind)
    }

    fn step_down(&mut self) {
        if self.faster.take().is_some() {
            self.program.pace().keeps_its_runtime = true;
            return;
        }
        let current = self.runner();
        self.server = None;
        self.stub = self.program.fastest_stub(|kind| kind < current);
    }

    fn cost(&self, runner: RunnerKind) -> Cost {
        // A command may be as slow as any language.
        let language = self.program.language().unwrap_or(Language::Python);
        language.cost(runner)
    }

    fn needs_frequent_audits(&self) -> bool {
        self.program.may_depend_on_hash_seed()
    }

    fn has_changed_runtime(&self) -> bool {
        self.faster.is_some()
            && self
                .program
                .pace()
                .needs_faster_runtime(self.faster_runtime, 0)
    }

    fn duplicate(&self) -> Result<Option<Box<dyn Executor + Send>>> {
        let other = Self::new(&self.program, self.runner())?;
        Ok(Some(Box::new(
            other.with_faster_runtime(self.faster_runtime),
        )))
    }
}

fn fill(outcome: &mut Outcome, record: &Record<'_>, program: &Program, bounds: Bounds) {
    if record.stdout.len() > bounds.output_bytes {
        *outcome = Outcome::from(End::TooMuchOutput);
        return;
    }
    outcome.end = record.end;
    record.stdout.clone_into(&mut outcome.stdout);
    record.stderr.clone_into(&mut outcome.stderr);
    if record.end != End::Exited(0) {
        // The runtime's error output may say that it ran out of memory.
        let report = ExitReport {
            stderr: String::from_utf8_lossy(record.stderr).into_owned(),
            ..record.end.into()
        };
        *outcome = program.outcome(report, std::mem::take(&mut outcome.stdout));
    }
}
