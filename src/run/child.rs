//! A confined child that lives for many inputs.

use std::os::fd::{AsFd, BorrowedFd, RawFd};

use rustix::process::Pid;

use super::launch::{ExitReport, Launch};
use super::program::Program;
use super::supervisor::Supervisor;
use super::usage::{Group, Usage};
use crate::error::Result;

/// Dropping it ends the child and all that the child started.
pub(super) struct Child {
    supervisor: Supervisor,
    id: u32,
}

impl Child {
    /// Starts `launch`, without a time limit, with each descriptor under its number.
    pub(super) fn spawn(
        program: &Program,
        mut launch: Launch,
        descriptors: &[(RawFd, BorrowedFd<'_>)],
    ) -> Result<Self> {
        let supervisor = program.supervisor()?;
        program.local_files().supply(supervisor.scratch().work())?;
        launch.limits.time = None;
        launch.limits.output_bytes = None;
        let id = supervisor.start(&launch, descriptors)?;
        Ok(Self { supervisor, id })
    }

    pub(super) fn usage(&self) -> Usage {
        Pid::from_raw(self.id.cast_signed()).map_or_else(Usage::default, |leader| {
            let mut group = Group::new(leader);
            group.find_members();
            group.usage()
        })
    }

    pub(super) fn wait(self) -> Result<ExitReport> {
        self.supervisor.wait()
    }

    pub(super) fn kill(self) -> Result<ExitReport> {
        self.supervisor.stop();
        self.wait()
    }
}

/// Readable once the child has ended.
impl AsFd for Child {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.supervisor.as_fd()
    }
}
