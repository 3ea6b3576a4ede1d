//! The Landlock and seccomp calls that the crates do not wrap.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};

use seccompiler::BpfProgram;

/// Zero without Landlock.
pub(super) fn landlock_version() -> i64 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and makes no descriptor.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0_usize,
            0_usize,
            ASK_VERSION,
        )
    }
    .max(0)
}

/// Whether a call that the supervisor was asked about can be let through, as since Linux 5.5.
pub(super) fn can_resume_calls() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let version: Vec<u32> = release
        .split(['.', '-'])
        .map_while(|part| part.parse().ok())
        .collect();
    version.as_slice() >= [5, 5].as_slice()
}

/// Puts the calling thread under `filter`, and gives the descriptor on which it asks.
pub(super) fn listen(filter: &BpfProgram) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_ptr().cast_mut().cast(),
    };
    // SAFETY: `program` points at `len` instructions in the kernel's layout, which are only read.
    let result = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            libc::SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &program,
        )
    };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(result as RawFd) })
}

/// `None` if the asker has been killed or interrupted meanwhile.
pub(super) fn next_notification(listener: &OwnedFd) -> Option<libc::seccomp_notif> {
    // SAFETY: all zeroes is a valid value, and the request writes just this structure.
    unsafe {
        let mut notification: libc::seccomp_notif = std::mem::zeroed();
        (libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_RECV,
            &mut notification,
        ) == 0)
            .then_some(notification)
    }
}

/// Lets the call go ahead, or fails it with the error number `refusal`.
pub(super) fn answer(listener: &OwnedFd, notification: &libc::seccomp_notif, refusal: Option<i32>) {
    let answer = libc::seccomp_notif_resp {
        id: notification.id,
        val: 0,
        error: -refusal.unwrap_or(0),
        flags: refusal.map_or(libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32, |_| 0),
    };
    // SAFETY: the request reads just this structure. It fails only if the asker is gone.
    unsafe {
        libc::ioctl(
            listener.as_raw_fd(),
            libc::SECCOMP_IOCTL_NOTIF_SEND,
            &answer,
        )
    };
}
