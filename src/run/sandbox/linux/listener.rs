//! The system calls that the supervisor decides on: new processes, shared memory, and signals
//! where Landlock does not cover them.
//!
//! `RLIMIT_NPROC` would not do: it exempts root, and counts all of a user's processes together.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use libc::c_long;
use rustix::process::Pid;

use super::kernel;
use crate::run::launch::MAX_TASKS;
use crate::run::usage::Group;

pub(super) const CLONES: &[c_long] = &[
    libc::SYS_clone,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];
pub(super) const SIGNALS: &[c_long] = &[libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill];

pub(in crate::run) struct Listener {
    listener: OwnedFd,
    /// As last counted, plus those let in since.
    tasks: usize,
    forked: bool,
    /// Shared pages can be held without counting as resident, so they have a budget of their own.
    shared_bytes_left: u64,
    refused_memory: bool,
}

impl Listener {
    pub(in crate::run) fn new(listener: OwnedFd, memory_bytes: u64) -> Self {
        Self {
            listener,
            tasks: 1,
            forked: false,
            shared_bytes_left: memory_bytes,
            refused_memory: false,
        }
    }

    /// Decides on one waiting call. Only arguments in registers count, which cannot be changed later.
    pub(in crate::run) fn answer(&mut self, group: &mut Group) {
        let Some(notification) = kernel::next_notification(&self.listener) else {
            return;
        };
        let (call, first_argument) = (
            c_long::from(notification.data.nr),
            notification.data.args[0] as i32,
        );
        let refusal = if SIGNALS.contains(&call) {
            let is_inside = |id| Pid::from_raw(id).is_none_or(|id| group.contains(id));
            (first_argument == -1 || !is_inside(first_argument.saturating_abs()))
                .then_some(libc::EPERM)
        } else if call == libc::SYS_mmap {
            let left = self
                .shared_bytes_left
                .checked_sub(notification.data.args[1]);
            self.shared_bytes_left = left.unwrap_or(self.shared_bytes_left);
            self.refused_memory |= left.is_none();
            left.is_none().then_some(libc::EPERM)
        } else {
            self.forked |= call != libc::SYS_clone || first_argument & libc::CLONE_THREAD == 0;
            (!self.admit(group)).then_some(libc::EAGAIN)
        };
        kernel::answer(&self.listener, &notification, refusal);
    }

    fn admit(&mut self, group: &mut Group) -> bool {
        if self.tasks >= MAX_TASKS {
            group.find_members();
            self.tasks = group.usage().tasks;
        }
        let has_room = self.tasks < MAX_TASKS;
        self.tasks += usize::from(has_room);
        has_room
    }

    pub(in crate::run) fn has_refused_memory(&self) -> bool {
        self.refused_memory
    }

    /// Whether the child has ever started a process.
    pub(in crate::run) fn has_forked(&self) -> bool {
        self.forked
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }
}
