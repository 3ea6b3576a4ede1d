//! The supervisor: a second, small banrye process that starts children on the first one's behalf.
//!
//! It has one thread, so it may do anything between `fork` and `exec`. It is small, so a child
//! inherits no large peak memory. It survives `kill -9` of banrye, sees its socket close, and ends
//! every child.

mod monitor;
mod protocol;
mod serve;
mod start;

use std::cell::Cell;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::Duration;

use self::protocol::Event;
use self::serve::NAME;
pub(crate) use self::serve::init;
use super::launch::{ExitReport, Launch};
use super::sandbox::Sandbox;
use super::scratch::Scratch;
use crate::error::{Error, IoContext, Result};

/// banrye's end of a supervisor, which runs one child at a time in one scratch folder.
pub(super) struct Supervisor {
    process: process::Child,
    socket: UnixStream,
    scratch: Scratch,
    has_left: Cell<bool>,
}

impl Supervisor {
    pub(super) fn new(sandbox: &Sandbox, scratch_parent: &Path) -> Result<Self> {
        let scratch = Scratch::new(scratch_parent)?;
        let (socket, theirs) = UnixStream::pair().doing(NAME)?;
        // The link still works after an upgrade has replaced the file.
        let executable = if cfg!(target_os = "linux") {
            PathBuf::from("/proc/self/exe")
        } else {
            std::env::current_exe().doing(NAME)?
        };
        let process = Command::new(executable)
            .arg0(NAME)
            .arg(scratch.work())
            .arg(serde_json::to_string(sandbox).doing(NAME)?)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of Ctrl-C, so that it can tidy up.
            .process_group(0)
            .spawn()
            .doing(NAME)?;
        Ok(Self {
            process,
            socket,
            scratch,
            has_left: Cell::new(false),
        })
    }

    pub(super) fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    /// Starts a child with each descriptor under its number, and gives its process id.
    pub(super) fn start(
        &self,
        launch: &Launch,
        descriptors: &[(RawFd, BorrowedFd<'_>)],
    ) -> Result<u32> {
        let (numbers, descriptors): (Vec<RawFd>, Vec<_>) = descriptors.iter().copied().unzip();
        protocol::send(&self.socket, &(launch, numbers), &descriptors).doing(NAME)?;
        match protocol::receive(&self.socket).doing(NAME)?.0 {
            Event::Started(id) => Ok(id),
            Event::Failed(cause) => {
                let program = launch.program().display();
                Err(Error::Unavailable(tr!(
                    "cannot start {program}: {cause}",
                    "{program}을(를) 실행할 수 없습니다: {cause}"
                )))
            }
            Event::Ended(_) => Err(io::ErrorKind::InvalidData).doing(NAME),
        }
    }

    pub(super) fn has_ended_within(&self, time: Duration) -> bool {
        !monitor::wait_for([Some(self.as_fd())], Some(time)).is_ok_and(|[event]| event.is_empty())
    }

    /// Waits until the child and all that it started have ended.
    pub(super) fn wait(&self) -> Result<ExitReport> {
        match protocol::receive(&self.socket).doing(NAME)?.0 {
            Event::Ended(report) => Ok(report),
            Event::Failed(cause) => Err(io::Error::other(cause)).doing(NAME),
            Event::Started(_) => Err(io::ErrorKind::InvalidData).doing(NAME),
        }
    }

    /// Has the supervisor kill its child, report that, and leave.
    pub(super) fn stop(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
        self.has_left.set(true);
    }

    pub(super) fn has_left(&self) -> bool {
        self.has_left.get()
    }
}

/// Readable once the child has ended.
impl AsFd for Supervisor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
