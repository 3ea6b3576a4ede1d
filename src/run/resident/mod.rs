//! Running many inputs without starting a process for each. See docs/runners.md.

use std::ops::ControlFlow;

use super::fresh::FreshRunner;
use super::launch::ExitReport;
use super::program::Program;
use super::stub::Stub;
use crate::error::Result;
use crate::executor::{Bounds, End, Outcome, Request, RunnerKind};
use protocol::{Batch, Record, Reply};
use server::{Server, Stop};

mod protocol;
mod server;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod watchdog;

/// The fastest way to run a program. Its failures must be confirmed by a [`FreshRunner`].
/// One per thread; `Send`.
pub(super) struct Runner {
    program: Program,
    fresh: Option<FreshRunner>,
    server: Option<Server>,
    stub: Option<Stub>,
    // Reused, so that a run allocates nothing.
    batch: Batch,
    records: Vec<u8>,
    outcome: Outcome,
}

/// Hands outcomes to the caller in order.
struct Delivery<F> {
    each: F,
    count: usize,
    stopped: bool,
}

impl<F: FnMut(usize, &Outcome) -> ControlFlow<()>> Delivery<F> {
    fn deliver(&mut self, outcome: &Outcome) {
        self.stopped = (self.each)(self.count, outcome).is_break();
        self.count += 1;
    }
}

impl Runner {
    /// The fastest runner, up to `fastest`, that works for this program on this machine.
    pub(super) fn new(program: &Program, fastest: RunnerKind) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            fresh: None,
            server: None,
            stub: program.fastest_stub(|kind| kind <= fastest),
            batch: Batch::default(),
            records: Vec::new(),
            outcome: Outcome::from(End::Exited(0)),
        })
    }

    /// It may fall during any run, when the program does something that the runner cannot follow.
    pub(super) fn kind(&self) -> RunnerKind {
        self.stub
            .as_ref()
            .map_or(RunnerKind::FreshProcess, |stub| stub.kind)
    }

    /// Gives up this kind of runner for the next slower one.
    pub(super) fn step_down(&mut self) {
        let current = self.kind();
        self.server = None;
        self.stub = self.program.fastest_stub(|kind| kind < current);
    }

    pub(super) fn run_fresh(&mut self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        let fresh = match &mut self.fresh {
            Some(fresh) => fresh,
            empty => empty.insert(FreshRunner::new(&self.program)?),
        };
        fresh.run(request, bounds)
    }

    /// Runs the requests in order, each within `bounds`, until `each` breaks. Nothing runs past a
    /// request that ran out of time before `each` has seen it.
    pub(super) fn run_all<'a>(
        &mut self,
        requests: impl IntoIterator<Item = Request<'a>>,
        bounds: Bounds,
        each: impl FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut requests = requests.into_iter().fuse();
        let mut delivery = Delivery {
            each,
            count: 0,
            stopped: false,
        };
        let mut batched = Vec::with_capacity(requests.size_hint().0.min(1024));
        while !delivery.stopped {
            batched.clear();
            self.batch.clear();
            while !self.batch.is_full()
                && let Some(request) = requests.next()
            {
                batched.push(request);
                self.batch.push(request);
            }
            if batched.is_empty() {
                break;
            }
            let first = delivery.count;
            while !delivery.stopped && delivery.count - first < batched.len() {
                self.advance(&batched, delivery.count - first, bounds, &mut delivery)?;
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
        delivery: &mut Delivery<impl FnMut(usize, &Outcome) -> ControlFlow<()>>,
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
