//! The supervisor's main loop: take a request, start the child, monitor it, and report.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::monitor::{Monitor, Wakeups};
use super::start::start;
use super::{Event, StartRequest};
use crate::run::sandbox::{Confinement, Sandbox};
use crate::run::{scratch, system};

pub(super) const NAME: &str = "banrye-supervisor";

/// Call first in `main`: a process that was started as a supervisor does that job and never returns.
pub(crate) fn init() {
    let mut arguments = std::env::args_os();
    if arguments.next().is_some_and(|name| name == NAME) {
        let work = PathBuf::from(arguments.next().unwrap_or_default());
        let sandbox = arguments
            .next()
            .and_then(|text| serde_json::from_str(text.to_str()?).ok());
        // SAFETY: only `Supervisor::new` starts a process under this name, and `main` comes here
        // before it opens a file or starts a thread.
        let status = sandbox.map_or(2, |sandbox| unsafe { serve(&work, &sandbox) });
        std::process::exit(status);
    }
    // Every runner and every build in use holds a few descriptors.
    let maximum = getrlimit(Resource::Nofile).maximum;
    let current = Some(maximum.unwrap_or(u64::MAX).min(10_240));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

/// Serves the socket on standard input until it closes, and gives the exit status.
///
/// # Safety
/// The process has one thread, and nothing in it owns a descriptor above 2.
unsafe fn serve(work: &Path, sandbox: &Sandbox) -> i32 {
    // SAFETY: the caller promises that no descriptor has an owner.
    unsafe { system::close_inherited_descriptors() };
    let Ok(socket) = io::stdin()
        .as_fd()
        .try_clone_to_owned()
        .map(UnixStream::from)
    else {
        return 2;
    };
    // SAFETY: the caller promises that there is one thread.
    if let Err(cause) = unsafe { take_requests(&socket, work, sandbox) } {
        let _ = super::send(&socket, &Event::Failed(cause.to_string()), &[]);
    }
    if let Some(root) = work.parent() {
        let _ = scratch::remove(root);
    }
    0
}

/// # Safety
/// The process has one thread.
unsafe fn take_requests(socket: &UnixStream, work: &Path, sandbox: &Sandbox) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        rustix::thread::set_name(c"supervisor")?;
        // Orphaned grandchildren come here, to be counted and ended.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }
    let wakeups = Wakeups {
        banrye: socket,
        child_ended: &listen_for(&[SIGCHLD])?,
        told_to_stop: &listen_for(&[SIGTERM, SIGINT, SIGHUP])?,
    };
    let confinement = Confinement::prepare(sandbox)?;
    while wakeups.request_is_next()? {
        let ((launch, numbers), descriptors) = match super::receive::<StartRequest>(socket) {
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => break,
            request => request?,
        };
        let descriptors = Vec::from_iter(numbers.into_iter().zip(descriptors));
        // SAFETY: the caller promises that there is one thread, and none is started here.
        let event = match unsafe { start(&launch, descriptors, work, &confinement) } {
            Ok(started) => {
                let id = started.id.as_raw_pid().unsigned_abs();
                let monitor = Monitor::new(started, launch.limits, sandbox.is_on().then_some(work));
                super::send(socket, &Event::Started(id), &[])?;
                Event::Ended(monitor.until_ended(&wakeups)?)
            }
            Err(cause) => Event::Failed(cause.to_string()),
        };
        super::send(socket, &event, &[])?;
    }
    Ok(())
}

/// A socket that turns readable when one of the signals arrives.
fn listen_for(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}
