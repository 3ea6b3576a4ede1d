//! One running stub, and the files and pipes that lead to it.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::retry_on_intr;

use super::protocol::{self, Reply};
use crate::error::{IoContext, Result};
use crate::executor::{Bounds, End};
use crate::run::launch::memory_file;
use crate::run::program::Program;
use crate::run::stub::Stub;
use crate::run::supervisor::Supervisor;
use crate::run::usage::{Group, Usage};

/// What an I/O error is said to be about.
const RUNNER: &str = "banrye-runner";
const START_UP_TIME: Duration = Duration::from_secs(5);
/// Files hold a slice's earlier output besides one request's, and the native stub's fill patterns.
const SPARE_FILE_BYTES: u64 = 8 << 20;
const LEAK_CHECK_INTERVAL: Duration = Duration::from_millis(500);
const LEAK_BYTES: u64 = 128 << 20;

/// Why a stub is no longer working.
pub(super) enum Stop {
    Replied(Reply),
    Ended,
    OutOfTime,
}

/// Dropping it ends the stub and all that the stub started.
pub(super) struct Server {
    supervisor: Supervisor,
    process_id: u32,
    bounds: Bounds,
    stdout: File,
    requests: File,
    records: File,
    commands: PipeWriter,
    /// Held so that a command to a dead stub raises no SIGPIPE.
    _commands_reader: PipeReader,
    replies: PipeReader,
    last_leak_check: Instant,
    min_memory_bytes: u64,
    /// How many requests it has answered.
    pub served: usize,
}

fn appending_file() -> Result<File> {
    let file = memory_file()?;
    fcntl_setfl(&file, OFlags::APPEND).doing(RUNNER)?;
    Ok(file)
}

impl Server {
    /// `None` if the stub does not come up.
    pub(super) fn start(program: &Program, stub: &Stub, bounds: Bounds) -> Result<Option<Self>> {
        let (stdin, stdout, stderr) = (memory_file()?, appending_file()?, appending_file()?);
        let (requests, records, spare) = (memory_file()?, appending_file()?, memory_file()?);
        let (commands_reader, commands) = io::pipe().doing(RUNNER)?;
        let (replies, replies_writer) = io::pipe().doing(RUNNER)?;
        fcntl_setfl(&commands, OFlags::NONBLOCK).doing(RUNNER)?;

        // Room to spare, so that a slightly higher limit later needs no new process.
        let output_bytes = bounds.output_bytes.saturating_add(bounds.output_bytes / 2);
        let bounds = Bounds {
            output_bytes,
            ..bounds
        };
        let mut launch = program.bare_launch(bounds);
        stub.add_to(&mut launch);
        // These two are enforced here, for each request.
        (launch.limits.time, launch.limits.output_bytes) = (None, None);
        launch.limits.file_bytes = (bounds.output_bytes as u64).saturating_add(SPARE_FILE_BYTES);
        let descriptors = [
            (0, stdin.as_fd()),
            (1, stdout.as_fd()),
            (2, stderr.as_fd()),
            (200, requests.as_fd()),
            (201, records.as_fd()),
            (202, commands_reader.as_fd()),
            (203, replies_writer.as_fd()),
            (204, spare.as_fd()),
        ];
        let supervisor = program.supervisor()?;
        program.local_files().supply(supervisor.scratch().work())?;
        let mut server = Self {
            process_id: supervisor.start(&launch, &descriptors)?,
            supervisor,
            bounds,
            stdout,
            requests,
            records,
            commands,
            _commands_reader: commands_reader,
            replies,
            last_leak_check: Instant::now(),
            min_memory_bytes: u64::MAX,
            served: 0,
        };
        drop(replies_writer);
        let ready = matches!(server.wait(START_UP_TIME)?, Stop::Replied(Reply::Ready));
        Ok(ready.then_some(server))
    }

    /// Whether it may be given requests with these bounds: it was started with room for them,
    /// and the program has not leaked much into it.
    pub(super) fn can_serve(&mut self, bounds: Bounds) -> bool {
        if self.last_leak_check.elapsed() > LEAK_CHECK_INTERVAL {
            self.last_leak_check = Instant::now();
            let memory_bytes = self.usage().memory_bytes;
            self.min_memory_bytes = self.min_memory_bytes.min(memory_bytes);
            if memory_bytes - self.min_memory_bytes > LEAK_BYTES {
                return false;
            }
        }
        bounds.memory_bytes == self.bounds.memory_bytes
            && bounds.output_bytes <= self.bounds.output_bytes
    }

    /// Lets the stub work on `requests` until it stops, and puts what it recorded in `records`.
    pub(super) fn run_slice(
        &mut self,
        requests: &[u8],
        time: Duration,
        records: &mut Vec<u8>,
    ) -> Result<Stop> {
        self.records.set_len(0).doing(RUNNER)?;
        self.requests.write_all_at(requests, 0).doing(RUNNER)?;
        let command = protocol::command(requests.len(), self.bounds.output_bytes);
        if self.commands.write_all(command.as_flattened()).is_err() {
            return Ok(Stop::Replied(Reply::Unsupported));
        }
        let stop = self.wait(time)?;
        records.resize(length(&self.records)? as usize, 0);
        let read = self.records.read_at(records, 0).doing(RUNNER)?;
        records.truncate(read);
        Ok(stop)
    }

    /// The limit that stopped the stub in the middle of a request, if one did.
    pub(super) fn limit_passed(self, stop: &Stop) -> Result<Option<End>> {
        let printed_too_much =
            length(&self.stdout)? > self.bounds.output_bytes as u64 + SPARE_FILE_BYTES / 2;
        Ok(match stop {
            _ if printed_too_much => Some(End::TooMuchOutput),
            Stop::OutOfTime => Some(End::OutOfTime),
            _ => {
                self.supervisor.stop();
                Some(self.supervisor.wait()?.end).filter(|&end| end == End::OutOfMemory)
            }
        })
    }

    fn usage(&self) -> Usage {
        let mut group = Group::of(self.process_id);
        group.find_members();
        group.usage()
    }

    fn wait(&mut self, time: Duration) -> Result<Stop> {
        let tick = Timespec {
            tv_sec: 0,
            tv_nsec: TICK.subsec_nanos() as _,
        };
        let mut watchdog = Watchdog::new(time);
        loop {
            let ends = [self.replies.as_fd(), self.supervisor.as_fd()];
            let mut events = ends.map(|end| PollFd::from_borrowed_fd(end, PollFlags::IN));
            retry_on_intr(|| poll(&mut events, Some(&tick))).doing(RUNNER)?;
            let [replied, ended] = events.map(|event| event.revents());
            let mut reply = [0];
            if replied.contains(PollFlags::IN) && self.replies.read(&mut reply).doing(RUNNER)? == 1
            {
                return Ok(Stop::Replied(reply[0].into()));
            }
            if !(replied | ended).is_empty() {
                return Ok(Stop::Ended);
            }
            let usage = self.usage();
            if watchdog.has_expired(Sample {
                recorded_bytes: length(&self.records)?,
                cpu_time: usage.cpu_time,
                runnable: usage.runnable,
            }) {
                return Ok(Stop::OutOfTime);
            }
        }
    }
}

fn length(file: &File) -> Result<u64> {
    Ok(file.metadata().doing(RUNNER)?.len())
}

/// How often a stub that has not replied is sampled. Most slices end before the first sample.
pub(super) const TICK: Duration = Duration::from_millis(30);

/// A stub starts no request once its slice is over, so more progress than this is forged.
const MAX_RESTARTS: u32 = 8;

/// The state of a stub at one tick.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub recorded_bytes: u64,
    pub cpu_time: Duration,
    pub runnable: bool,
}

/// Counts from the first sample that finds a request running, so it never counts too much time.
pub(super) struct Watchdog {
    limit: Duration,
    start: Option<Sample>,
    asleep: Duration,
    restarts: u32,
}

impl Watchdog {
    pub(super) fn new(limit: Duration) -> Self {
        Self {
            limit,
            start: None,
            asleep: Duration::ZERO,
            restarts: 0,
        }
    }

    /// Call once per [`TICK`].
    pub(super) fn has_expired(&mut self, now: Sample) -> bool {
        let forged = self.restarts > MAX_RESTARTS;
        let same_request = |start: &Sample| forged || start.recorded_bytes == now.recorded_bytes;
        let Some(start) = self.start.filter(same_request) else {
            self.start = Some(now);
            self.asleep = Duration::ZERO;
            self.restarts += 1;
            return false;
        };
        if !now.runnable {
            self.asleep += TICK;
        }
        now.cpu_time.saturating_sub(start.cpu_time).max(self.asleep) > self.limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tick at which a limit of ten ticks runs out.
    fn expiry(sample: impl Fn(u32) -> (u32, Duration, bool)) -> Option<u32> {
        let mut watchdog = Watchdog::new(TICK * 10);
        (0..1000).find(|&tick| {
            let (recorded, cpu_time, runnable) = sample(tick);
            watchdog.has_expired(Sample {
                recorded_bytes: recorded.into(),
                cpu_time,
                runnable,
            })
        })
    }

    #[test]
    fn computing_and_sleeping_count_but_waiting_for_a_core_does_not() {
        assert_eq!(expiry(|tick| (0, TICK * (500 + tick), true)), Some(11));
        assert_eq!(expiry(|_| (0, TICK, false)), Some(11));
        assert_eq!(expiry(|_| (0, TICK, true)), None);
    }

    #[test]
    fn progress_restarts_the_clock_but_not_forever() {
        assert_eq!(expiry(|tick| (tick.min(3), TICK * tick, true)), Some(14));
        assert_eq!(expiry(|tick| (tick, TICK * tick, true)), Some(19));
    }
}
