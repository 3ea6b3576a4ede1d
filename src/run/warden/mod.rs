//! The warden: a second, small banrye process that starts children on the first one's behalf.
//!
//! Being single-threaded, it may do anything between `fork` and `exec`. Being small, it does not
//! pass a large peak memory on to the child. Being apart, it survives `kill -9` of banrye, sees
//! its socket close, and ends every child.

mod meter;
mod protocol;
mod serve;
mod start;
mod system;
mod watch;

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub(super) use self::meter::{Group, Usage};
use self::protocol::Report;
use super::Sandbox;
use super::launch::{Ending, Launch};
use super::scratch::Scratch;
use crate::error::{Error, IoContext, Result};

const NAME: &str = "banrye-warden";

/// Call first in `main`: a process that was started as a warden does that job and never returns.
pub(crate) fn init() {
    let mut arguments = std::env::args_os();
    if arguments.next().is_some_and(|name| name == NAME) {
        let work = PathBuf::from(arguments.next().unwrap_or_default());
        let sandbox = arguments
            .next()
            .and_then(|text| serde_json::from_str(text.to_str()?).ok());
        process::exit(sandbox.map_or(2, |sandbox| serve::serve(&work, &sandbox)));
    }
    // Every runner and every build in use holds a few descriptors.
    let maximum = getrlimit(Resource::Nofile).maximum;
    let current = Some(maximum.unwrap_or(u64::MAX).min(10_240));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

/// banrye's end of a warden, which runs one child at a time in one scratch folder.
pub(super) struct Warden {
    process: process::Child,
    socket: UnixStream,
    scratch: Scratch,
}

impl Warden {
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
        protocol::send_order(&self.socket, launch, descriptors).doing(NAME)?;
        match protocol::receive_report(&self.socket).doing(NAME)? {
            Report::Started(id) => Ok(id),
            Report::Failed(cause) => {
                let program = launch.program().display();
                Err(Error::Unavailable(tr!(
                    "cannot start {program}: {cause}",
                    "{program}을(를) 실행할 수 없습니다: {cause}"
                )))
            }
            Report::Ended(_) => Err(io::ErrorKind::InvalidData).doing(NAME),
        }
    }

    /// Waits until the child and all that it started have ended.
    pub(super) fn wait(&self) -> Result<Ending> {
        match protocol::receive_report(&self.socket).doing(NAME)? {
            Report::Ended(ending) => Ok(ending),
            Report::Failed(cause) => Err(io::Error::other(cause)).doing(NAME),
            Report::Started(_) => Err(io::ErrorKind::InvalidData).doing(NAME),
        }
    }

    /// Has the warden kill its child, report that, and leave.
    pub(super) fn dismiss(&self) {
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl AsFd for Warden {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
