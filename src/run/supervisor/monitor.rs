//! Monitoring one child until it ends or passes a limit, and then ending all that it started.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, kill_process, kill_process_group};

use super::start::Started;
use crate::executor::{End, EndCause};
use crate::run::launch::{ExitReport, MAX_TASKS, MEGABYTE, ProcessLimits, Role};
use crate::run::sandbox::Listener;
use crate::run::system::{self, Children, Reaped};
use crate::run::usage::{self, Group};

/// How often limits are looked at. A child's end is noticed at once.
const TICK: Duration = Duration::from_millis(10);
/// Of the error output, this much of the start and this much of the end is kept.
const KEPT_BYTES: usize = 16 * 1024;

pub(super) struct Monitor<'a> {
    child: Started,
    limits: ProcessLimits,
    /// The folder whose size is limited.
    quota_folder: Option<&'a Path>,
    group: Group,
    began: Instant,
    ticks: u32,
    asleep: Duration,
    status: Option<ExitStatus>,
    reaped_cpu_time: Duration,
    peak_memory_bytes: u64,
    /// As last seen while it held over half of its memory.
    stack_bytes: u64,
    was_refused_memory: bool,
    stderr: Vec<u8>,
    stderr_is_open: bool,
    all_ended: bool,
}

impl<'a> Monitor<'a> {
    pub(super) fn new(
        child: Started,
        limits: ProcessLimits,
        quota_folder: Option<&'a Path>,
    ) -> Self {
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
            stack_bytes: 0,
            was_refused_memory: false,
            stderr: Vec::new(),
            stderr_is_open: true,
            all_ended: false,
        }
    }

    pub(super) fn until_ended(mut self, wakeups: &Wakeups<'_>) -> io::Result<ExitReport> {
        let stopped_for = self.follow(wakeups)?;
        self.end_all();
        while self.read_stderr() {}
        let by_itself = match self.status.map(|status| (status.code(), status.signal())) {
            Some((Some(code), _)) => End::Exited(code),
            Some((_, Some(libc::SIGXFSZ))) => End::TooMuchOutput,
            Some((_, Some(signal))) => End::Signaled(signal),
            _ => End::Signaled(libc::SIGKILL),
        };
        let end = stopped_for.or_else(|| self.limit_passed(self.reaped_cpu_time));
        let (end, end_cause) = self.with_cause(end.unwrap_or(by_itself), by_itself);
        Ok(ExitReport {
            end,
            end_cause,
            was_refused_memory: self.was_refused_memory,
            stderr: String::from_utf8_lossy(&self.stderr).into_owned(),
            cpu_time: self.reaped_cpu_time,
            peak_memory_bytes: self.peak_memory_bytes,
        })
    }

    fn with_cause(&self, end: End, by_itself: End) -> (End, Option<EndCause>) {
        // The stack's limit and the memory's are the same; which is met first is chance.
        let stack_overflowed = by_itself == End::Signaled(libc::SIGSEGV)
            && self.peak_memory_bytes > self.limits.memory_bytes / 32 * 31;
        let is_mostly_stack = self.stack_bytes > self.limits.memory_bytes / 2;
        match end {
            End::OutOfMemory | End::Signaled(_) if stack_overflowed => {
                (End::OutOfMemory, Some(EndCause::Stack))
            }
            End::OutOfMemory if is_mostly_stack => (end, Some(EndCause::Stack)),
            End::TooMuchOutput if !self.has_printed_too_much() => (end, Some(EndCause::DiskQuota)),
            _ => (end, None),
        }
    }

    /// Returns when the child has ended, banrye has hung up, or with the limit that was passed.
    fn follow(&mut self, wakeups: &Wakeups<'_>) -> io::Result<Option<End>> {
        let mut last_tick = self.began;
        while self.status.is_none() {
            let sources = [
                Some(wakeups.banrye.as_fd()),
                Some(wakeups.told_to_stop.as_fd()),
                Some(wakeups.child_ended.as_fd()),
                self.stderr_is_open.then(|| self.child.stderr.as_fd()),
                self.child.listener.as_ref().map(AsFd::as_fd),
            ];
            let [hung_up, stop, ended, stderr, notified] =
                wait_for(sources, Some(TICK.saturating_sub(last_tick.elapsed())))?;
            if !hung_up.is_empty() {
                break;
            }
            if !stop.is_empty() {
                // Reported as the supervisor's failure, so that the child is not blamed for its death.
                return Err(io::ErrorKind::Interrupted.into());
            }
            if !ended.is_empty() {
                let _ = { wakeups.child_ended }.read(&mut [0; 256]);
                while let Children::OneEnded(reaped) = system::reap(false) {
                    self.count(&reaped);
                }
            }
            if !stderr.is_empty() {
                self.read_stderr();
            }
            match &mut self.child.listener {
                Some(listener) if notified.contains(PollFlags::IN) => {
                    listener.answer(&mut self.group);
                    self.was_refused_memory = listener.has_refused_memory();
                }
                listener if !notified.is_empty() => *listener = None,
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
            .listener
            .as_ref()
            .filter(|_| self.limits.role == Role::Solution)
            .map(Listener::has_forked);
        if forked.unwrap_or(self.ticks.is_multiple_of(4)) {
            self.group.find_members();
        }
        let usage = self.group.usage();
        self.peak_memory_bytes = self.peak_memory_bytes.max(usage.memory_bytes);
        if usage.memory_bytes > self.limits.memory_bytes / 2 {
            self.stack_bytes = self.group.stack_bytes().unwrap_or(self.stack_bytes);
        }
        // For tasks that no seccomp listener limits. The margin is for linkers, which start a thread per core.
        if self.quota_folder.is_some() && usage.tasks > 4 * MAX_TASKS {
            return Some(End::Signaled(libc::SIGKILL));
        }
        if !usage.runnable && !self.limits.may_sleep {
            // A long gap means that the supervisor was held up, and says nothing about the child.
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

    fn has_printed_too_much(&self) -> bool {
        let printed = || Some(self.child.stdout.as_ref()?.metadata().ok()?.len());
        self.limits
            .output_bytes
            .is_some_and(|max| printed() > Some(max))
    }

    fn has_passed_disk_quota(&self) -> bool {
        let quota = match self.limits.role {
            // The kernel stops a file at `file_bytes`, so one of that size has passed the quota.
            Role::Solution => self.limits.file_bytes - 1,
            Role::Tool => 2048 * MEGABYTE,
        };
        self.quota_folder
            .is_some_and(|folder| usage::tree_exceeds(folder, quota, 64 * 1024))
    }

    fn limit_passed(&self, cpu_time: Duration) -> Option<End> {
        if self.peak_memory_bytes > self.limits.memory_bytes {
            Some(End::OutOfMemory)
        } else if self.has_printed_too_much() || self.has_passed_disk_quota() {
            Some(End::TooMuchOutput)
        } else {
            self.limits
                .time
                .is_some_and(|max| cpu_time > max)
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
        let max = 4 * KEPT_BYTES;
        let result = (&self.child.stderr)
            .take(max as u64)
            .read_to_end(&mut self.stderr);
        self.stderr_is_open = !matches!(result, Ok(length) if length < max);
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
                for stray in usage::own_children() {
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

impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.end_all();
    }
}

/// What can wake a supervisor, apart from the child's output and system calls.
pub(super) struct Wakeups<'a> {
    pub banrye: &'a UnixStream,
    pub child_ended: &'a UnixStream,
    pub told_to_stop: &'a UnixStream,
}

impl Wakeups<'_> {
    /// Waits for a request from banrye; false if a signal says to leave first.
    pub(super) fn request_is_next(&self) -> io::Result<bool> {
        loop {
            let [request, stop] = wait_for(
                [self.banrye, self.told_to_stop].map(|socket| Some(socket.as_fd())),
                None,
            )?;
            if !(request | stop).is_empty() {
                return Ok(stop.is_empty());
            }
        }
    }
}

/// Waits until one of `sources` is readable, and gives the events of each.
pub(super) fn wait_for<const N: usize>(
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
