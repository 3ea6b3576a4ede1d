//! Watching one child until it ends or passes a limit, and then ending all that it started.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, kill_process, kill_process_group};

use super::meter::{self, Group};
use super::start::Started;
use super::system::{self, Children, Reaped};
use crate::run::End;
use crate::run::launch::{Ending, Limits, MAX_TASKS, MEGABYTE, Role};
use crate::run::sandbox::Gate;

/// How often limits are looked at. A child's end is noticed at once.
const TICK: Duration = Duration::from_millis(10);
/// Of the error output, this much of the start and this much of the end is kept.
const KEPT_BYTES: usize = 16 * 1024;

/// What can wake a warden, apart from the child's own doings.
pub(super) struct Alarms<'a> {
    pub banrye: &'a UnixStream,
    pub child_ended: &'a UnixStream,
    pub told_to_stop: &'a UnixStream,
}

impl Alarms<'_> {
    /// Waits for word from banrye; false if a signal says to leave first.
    pub(super) fn order_is_next(&self) -> io::Result<bool> {
        loop {
            let [order, stop] = wait_for(
                [self.banrye, self.told_to_stop].map(|socket| Some(socket.as_fd())),
                None,
            )?;
            if !(order | stop).is_empty() {
                return Ok(stop.is_empty());
            }
        }
    }
}

fn wait_for<const N: usize>(
    sources: [Option<BorrowedFd<'_>>; N],
    timeout: Option<Duration>,
) -> io::Result<[PollFlags; N]> {
    let mut polled: Vec<_> = sources
        .iter()
        .flatten()
        .map(|&source| PollFd::from_borrowed_fd(source, PollFlags::IN))
        .collect();
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    match poll(&mut polled, timeout.as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(cause) => return Err(cause.into()),
    }
    let mut events = polled.iter().map(PollFd::revents);
    Ok(sources.map(|source| {
        source
            .and_then(|_| events.next())
            .unwrap_or(PollFlags::empty())
    }))
}

pub(super) struct Watch<'a> {
    child: Started,
    limits: Limits,
    /// The folder whose size is limited.
    quota_folder: Option<&'a Path>,
    group: Group,
    began: Instant,
    ticks: u32,
    asleep: Duration,
    status: Option<ExitStatus>,
    reaped_cpu_time: Duration,
    peak_memory_bytes: u64,
    stderr: Vec<u8>,
    stderr_is_open: bool,
    all_ended: bool,
}

impl<'a> Watch<'a> {
    pub(super) fn new(child: Started, limits: Limits, quota_folder: Option<&'a Path>) -> Self {
        Self {
            group: Group::new(child.id),
            child,
            limits,
            quota_folder,
            began: Instant::now(),
            ticks: 0,
            asleep: Duration::ZERO,
            status: None,
            reaped_cpu_time: Duration::ZERO,
            peak_memory_bytes: 0,
            stderr: Vec::new(),
            stderr_is_open: true,
            all_ended: false,
        }
    }

    pub(super) fn until_ended(mut self, alarms: &Alarms<'_>) -> io::Result<Ending> {
        let stopped_for = self.follow(alarms)?;
        self.end_all();
        while self.read_stderr() {}
        let by_itself = match self.status.map(|status| (status.code(), status.signal())) {
            Some((Some(code), _)) => End::Exited(code),
            Some((_, Some(libc::SIGXFSZ))) => End::TooMuchOutput,
            other => End::Signaled(
                other
                    .and_then(|(_, signal)| signal)
                    .unwrap_or(libc::SIGKILL),
            ),
        };
        Ok(Ending {
            end: stopped_for
                .or_else(|| self.limit_passed(self.reaped_cpu_time))
                .unwrap_or(by_itself),
            stderr: std::mem::take(&mut self.stderr),
            cpu_time: self.reaped_cpu_time,
            peak_memory_bytes: self.peak_memory_bytes,
        })
    }

    /// Returns when the child has ended, banrye has hung up, or with the limit that was passed.
    fn follow(&mut self, alarms: &Alarms<'_>) -> io::Result<Option<End>> {
        let mut last_tick = self.began;
        while self.status.is_none() {
            let sources = [
                Some(alarms.banrye.as_fd()),
                Some(alarms.told_to_stop.as_fd()),
                Some(alarms.child_ended.as_fd()),
                self.stderr_is_open.then(|| self.child.stderr.as_fd()),
                self.child.gate.as_ref().map(AsFd::as_fd),
            ];
            let [hung_up, stop, ended, stderr, knock] =
                wait_for(sources, Some(TICK.saturating_sub(last_tick.elapsed())))?;
            if !hung_up.is_empty() {
                break;
            }
            if !stop.is_empty() {
                // Reported as the warden's failure, so that the child is not blamed for its death.
                return Err(io::ErrorKind::Interrupted.into());
            }
            if !ended.is_empty() {
                let _ = { alarms.child_ended }.read(&mut [0; 256]);
                while let Children::OneEnded(reaped) = system::reap(false) {
                    self.count(&reaped);
                }
            }
            if !stderr.is_empty() {
                self.read_stderr();
            }
            match &mut self.child.gate {
                Some(gate) if knock.contains(PollFlags::IN) => gate.answer(&mut self.group),
                gate if !knock.is_empty() => *gate = None,
                _ => {}
            }
            if self.status.is_none() && last_tick.elapsed() >= TICK {
                if let Some(end) = self.tick(last_tick.elapsed()) {
                    return Ok(Some(end));
                }
                last_tick = Instant::now();
            }
        }
        Ok(None)
    }

    fn tick(&mut self, elapsed: Duration) -> Option<End> {
        self.ticks = self.ticks.wrapping_add(1);
        let forked = self
            .child
            .gate
            .as_ref()
            .filter(|_| self.limits.role == Role::Solution)
            .map(Gate::has_forked);
        if forked.unwrap_or(self.ticks.is_multiple_of(4)) {
            self.group.find_members();
        }
        let usage = self.group.usage();
        self.peak_memory_bytes = self.peak_memory_bytes.max(usage.memory_bytes);
        // Where no gate holds them back. Linkers start a thread for each core, hence the margin.
        if self.quota_folder.is_some() && usage.tasks > 4 * MAX_TASKS {
            return Some(End::Signaled(libc::SIGKILL));
        }
        if !usage.runnable {
            // A long gap means that the warden was held up, and says nothing about the child.
            self.asleep += elapsed.min(2 * TICK);
        }
        // The last resort, for a child that evades both clocks.
        let watched = TICK.saturating_mul(self.ticks);
        let is_stuck = |time: Duration| {
            self.asleep > time || watched > time.saturating_mul(100).max(Duration::from_secs(60))
        };
        if self.limits.time.is_some_and(is_stuck) {
            return Some(End::OutOfTime);
        }
        self.limit_passed(usage.cpu_time + self.reaped_cpu_time)
    }

    fn limit_passed(&self, cpu_time: Duration) -> Option<End> {
        let written = || Some(self.child.stdout.as_ref()?.metadata().ok()?.len());
        let quota = match self.limits.role {
            Role::Solution => self.limits.file_bytes,
            Role::Tool => 2048 * MEGABYTE,
        };
        if self.peak_memory_bytes > self.limits.memory_bytes {
            Some(End::OutOfMemory)
        } else if self
            .limits
            .output_bytes
            .is_some_and(|most| written() > Some(most))
            || self
                .quota_folder
                .is_some_and(|folder| meter::tree_exceeds(folder, quota, 64 * 1024))
        {
            Some(End::TooMuchOutput)
        } else {
            self.limits
                .time
                .is_some_and(|most| cpu_time > most)
                .then_some(End::OutOfTime)
        }
    }

    fn count(&mut self, reaped: &Reaped) {
        if reaped.id == self.child.id.as_raw_pid() {
            self.status = Some(reaped.status);
        }
        self.reaped_cpu_time += reaped.cpu_time;
        self.peak_memory_bytes = self.peak_memory_bytes.max(reaped.peak_memory_bytes);
    }

    /// Whether there was something to read.
    fn read_stderr(&mut self) -> bool {
        let before = self.stderr.len();
        let most = 4 * KEPT_BYTES;
        let result = (&self.child.stderr)
            .take(most as u64)
            .read_to_end(&mut self.stderr);
        self.stderr_is_open = !matches!(result, Ok(length) if length < most);
        let grew = self.stderr.len() > before;
        if self.stderr.len() > 2 * KEPT_BYTES {
            let middle = KEPT_BYTES..self.stderr.len() - KEPT_BYTES;
            self.stderr[KEPT_BYTES - 5..KEPT_BYTES].copy_from_slice(b"\n...\n");
            self.stderr.drain(middle);
        }
        grew
    }

    fn end_all(&mut self) {
        if std::mem::replace(&mut self.all_ended, true) {
            return;
        }
        let _ = kill_process_group(self.child.id, Signal::KILL);
        loop {
            let mut children = system::reap(false);
            if matches!(children, Children::AllAlive) {
                // Without the sandbox, a process can leave the group.
                for stray in meter::own_children() {
                    let _ = kill_process(stray, Signal::KILL);
                }
                children = system::reap(true);
            }
            match children {
                Children::OneEnded(reaped) => self.count(&reaped),
                Children::AllAlive => {}
                Children::NoneLeft => return,
            }
        }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.end_all();
    }
}
