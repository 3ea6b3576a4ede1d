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
use super::watchdog::{Sample, TICK, Watchdog};
use crate::error::{IoContext, Result};
use crate::executor::{Bounds, End};
use crate::locale::Phrase;
use crate::run::child::Child;
use crate::run::launch::memory_file;
use crate::run::program::Program;
use crate::run::stub::Stub;

const TALKING: Phrase = Phrase::new("talking to a resident runner", "상주 실행기와 통신");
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

pub(super) struct Server {
    child: Child,
    bounds: Bounds,
    stdout: File,
    requests: File,
    records: File,
    commands: PipeWriter,
    /// Held so that a command to a dead stub raises no SIGPIPE.
    _commands_outlet: PipeReader,
    replies: PipeReader,
    last_leak_check: Instant,
    min_memory_bytes: u64,
    /// How many requests it has answered.
    pub served: usize,
}

fn appending_file() -> Result<File> {
    let file = memory_file()?;
    fcntl_setfl(&file, OFlags::APPEND).doing(TALKING.as_str())?;
    Ok(file)
}

impl Server {
    /// `None` if the stub does not come up.
    pub(super) fn start(program: &Program, stub: &Stub, bounds: Bounds) -> Result<Option<Self>> {
        let (stdin, stdout, stderr) = (memory_file()?, appending_file()?, appending_file()?);
        let (requests, records, spare) = (memory_file()?, appending_file()?, memory_file()?);
        let (commands_outlet, commands) = io::pipe().doing(TALKING.as_str())?;
        let (replies, replies_inlet) = io::pipe().doing(TALKING.as_str())?;
        fcntl_setfl(&commands, OFlags::NONBLOCK).doing(TALKING.as_str())?;

        // Room to spare, so that a slightly higher limit later needs no new process.
        let output_bytes = bounds.output_bytes.saturating_add(bounds.output_bytes / 2);
        let bounds = Bounds {
            output_bytes,
            ..bounds
        };
        let mut launch = program.bare_launch(bounds);
        stub.add_to(&mut launch);
        launch.limits.file_bytes = (bounds.output_bytes as u64).saturating_add(SPARE_FILE_BYTES);
        let descriptors = [
            (0, stdin.as_fd()),
            (1, stdout.as_fd()),
            (2, stderr.as_fd()),
            (200, requests.as_fd()),
            (201, records.as_fd()),
            (202, commands_outlet.as_fd()),
            (203, replies_inlet.as_fd()),
            (204, spare.as_fd()),
        ];
        let child = Child::spawn(program, launch, &descriptors)?;
        let mut server = Self {
            child,
            bounds,
            stdout,
            requests,
            records,
            commands,
            _commands_outlet: commands_outlet,
            replies,
            last_leak_check: Instant::now(),
            min_memory_bytes: u64::MAX,
            served: 0,
        };
        drop(replies_inlet);
        let ready = matches!(server.wait(START_UP_TIME)?, Stop::Replied(Reply::Ready));
        Ok(ready.then_some(server))
    }

    /// Whether it may be given requests with these bounds: it was started with room for them,
    /// and the program has not leaked much into it.
    pub(super) fn is_fit_for(&mut self, bounds: Bounds) -> bool {
        if self.last_leak_check.elapsed() > LEAK_CHECK_INTERVAL {
            self.last_leak_check = Instant::now();
            let memory_bytes = self.child.usage().memory_bytes;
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
        self.records.set_len(0).doing(TALKING.as_str())?;
        self.requests
            .write_all_at(requests, 0)
            .doing(TALKING.as_str())?;
        let command = protocol::command(requests.len(), self.bounds.output_bytes);
        if self.commands.write_all(command.as_flattened()).is_err() {
            return Ok(Stop::Replied(Reply::Unsupported));
        }
        let stop = self.wait(time)?;
        records.resize(length(&self.records)? as usize, 0);
        let read = self.records.read_at(records, 0).doing(TALKING.as_str())?;
        records.truncate(read);
        Ok(stop)
    }

    /// The limit that stopped the stub in the middle of a request, if one did.
    pub(super) fn limit_passed(self, stop: &Stop) -> Result<Option<End>> {
        let flooded =
            length(&self.stdout)? > self.bounds.output_bytes as u64 + SPARE_FILE_BYTES / 2;
        Ok(match stop {
            _ if flooded => Some(End::TooMuchOutput),
            Stop::OutOfTime => Some(End::OutOfTime),
            _ => Some(self.child.kill()?.end).filter(|&end| end == End::OutOfMemory),
        })
    }

    fn wait(&mut self, time: Duration) -> Result<Stop> {
        let tick = Timespec {
            tv_sec: 0,
            tv_nsec: TICK.subsec_nanos() as _,
        };
        let mut watchdog = Watchdog::new(time);
        loop {
            let ends = [self.replies.as_fd(), self.child.as_fd()];
            let mut events = ends.map(|end| PollFd::from_borrowed_fd(end, PollFlags::IN));
            retry_on_intr(|| poll(&mut events, Some(&tick))).doing(TALKING.as_str())?;
            let [replied, ended] = events.map(|event| event.revents());
            let mut reply = [0];
            if replied.contains(PollFlags::IN)
                && self.replies.read(&mut reply).doing(TALKING.as_str())? == 1
            {
                return Ok(Stop::Replied(reply[0].into()));
            }
            if !(replied | ended).is_empty() {
                return Ok(Stop::Ended);
            }
            let usage = self.child.usage();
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
    Ok(file.metadata().doing(TALKING.as_str())?.len())
}
