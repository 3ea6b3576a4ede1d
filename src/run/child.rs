//! A confined child that lives for many inputs.

use std::os::fd::{AsFd, BorrowedFd, RawFd};

use rustix::process::Pid;

use super::Program;
use super::launch::{Ending, Launch};
use super::warden::{Group, Usage, Warden};
use crate::error::Result;

/// Dropping it ends the child and all that the child started.
pub(super) struct Child {
    warden: Warden,
    id: u32,
}

impl Child {
    /// Starts `launch`, without a time limit, with each descriptor under its number.
    pub(super) fn spawn(
        program: &Program,
        mut launch: Launch,
        descriptors: &[(RawFd, BorrowedFd<'_>)],
    ) -> Result<Self> {
        let warden = program.warden()?;
        program.local_files().lay(warden.scratch().work())?;
        launch.limits.time = None;
        launch.limits.output_bytes = None;
        let id = warden.start(&launch, descriptors)?;
        Ok(Self { warden, id })
    }

    pub(super) fn usage(&self) -> Usage {
        Pid::from_raw(self.id.cast_signed()).map_or_else(Usage::default, |leader| {
            let mut group = Group::new(leader);
            group.find_members();
            group.usage()
        })
    }

    pub(super) fn wait(self) -> Result<Ending> {
        self.warden.wait()
    }

    pub(super) fn kill(self) -> Result<Ending> {
        self.warden.dismiss();
        self.wait()
    }
}

/// Readable once the child has ended.
impl AsFd for Child {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.warden.as_fd()
    }
}
