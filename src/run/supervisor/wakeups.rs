//! Waiting for whatever comes first.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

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
