//! The supervisor: a second, small banrye process that starts children on the first one's behalf.
//!
//! It has one thread, so it may do anything between `fork` and `exec`. It is small, so a child
//! inherits no large peak memory. It survives `kill -9` of banrye, sees its socket close, and ends
//! every child.

mod monitor;
mod serve;
mod start;

use std::cell::Cell;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::Duration;

use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::launch::{ExitReport, Launch};
use super::sandbox::Sandbox;
use super::scratch::Scratch;
use crate::error::{Error, IoContext, Result};
use serve::NAME;
pub(crate) use serve::init;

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
        send(&self.socket, &(launch, numbers), &descriptors).doing(NAME)?;
        match receive(&self.socket).doing(NAME)?.0 {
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
        match receive(&self.socket).doing(NAME)?.0 {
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

const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(16));

/// What to start, and the number that each attached descriptor gets.
type StartRequest = (Launch, Vec<RawFd>);

#[derive(Serialize, Deserialize)]
enum Event {
    Started(u32),
    Failed(String),
    Ended(ExitReport),
}

fn send(
    socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    let bytes = [&json.len().to_ne_bytes()[..], &json].concat();
    send_with_descriptors(socket, &bytes, descriptors)
}

fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let (received, descriptors) = receive_with_descriptors(socket, &mut length)?;
    socket.read_exact(&mut length[received..])?;
    let mut json = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut json)?;
    Ok((serde_json::from_slice(&json)?, descriptors))
}

fn send_with_descriptors(
    mut socket: &UnixStream,
    bytes: &[u8],
    descriptors: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut space);
    if !descriptors.is_empty() && !control.push(SendAncillaryMessage::ScmRights(descriptors)) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let sent = retry_on_intr(|| {
        sendmsg(
            socket,
            &[IoSlice::new(bytes)],
            &mut control,
            SendFlags::empty(),
        )
    })?;
    socket.write_all(&bytes[sent..])
}

fn receive_with_descriptors(
    socket: &UnixStream,
    bytes: &mut [u8],
) -> io::Result<(usize, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(
            socket,
            &mut [IoSliceMut::new(bytes)],
            &mut control,
            RecvFlags::empty(),
        )
    })?;
    let mut descriptors = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            descriptors.extend(rights);
        }
    }
    descriptors
        .iter()
        .try_for_each(|descriptor| fcntl_setfd(descriptor, FdFlags::CLOEXEC))?;
    Ok((received.bytes, descriptors))
}
