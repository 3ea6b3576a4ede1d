//! The system calls that a supervisor needs and that have no safe wrapper.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// The test harness has a `main` of its own, so a supervisor that the unit tests start branches off
/// before it.
#[cfg(test)]
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn before_main() {
        // SAFETY: ignoring a signal runs no code. Rust's own start-up does the same.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        crate::run::init();
    }
    before_main
};

/// Closes what banrye's own caller left open, so that no child gets it.
///
/// # Safety
/// Nothing in the process owns a descriptor above 2.
pub(super) unsafe fn close_inherited_descriptors() {
    let listing = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers: Vec<RawFd> = listing
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // SAFETY: the caller promises that it has no owner.
        unsafe { libc::close(number) };
    }
}

/// Runs `child` in a new process, which then exits unless `child` has replaced it.
///
/// # Safety
/// The process has one thread.
pub(super) unsafe fn fork(child: impl FnOnce()) -> io::Result<Pid> {
    // SAFETY: with one thread, the copy holds no lock that another thread took.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        id => Pid::from_raw(id).ok_or(()).or_else(|()| {
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(child));
            // SAFETY: `_exit` has no precondition, and skips the supervisor's own clean-up.
            unsafe { libc::_exit(127) }
        }),
    }
}

/// Makes `descriptor` survive `exec` under `number`.
///
/// # Safety
/// Whatever owns `number` is never used again.
pub(super) unsafe fn renumber(descriptor: &OwnedFd, number: RawFd) -> io::Result<()> {
    // SAFETY: the caller gives up `number`.
    match unsafe { libc::dup2(descriptor.as_raw_fd(), number) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Zero for the kernel's own tasks, which `rustix` does not expect, and -1 for one that is gone.
pub(super) fn group_of(task: Pid) -> i32 {
    // SAFETY: the call touches no memory.
    unsafe { libc::getpgid(task.as_raw_pid()) }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    /// With that of the children that have been waited for.
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    /// Whether some thread is running, or waiting for a core or the disk.
    pub runnable: bool,
    /// Processes and threads.
    pub tasks: usize,
}

pub(super) struct Reaped {
    pub id: i32,
    pub status: ExitStatus,
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

pub(super) enum Children {
    OneEnded(Reaped),
    AllAlive,
    NoneLeft,
}

/// Collects any one child that has ended.
pub(super) fn reap(wait: bool) -> Children {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
    let options = if wait { 0 } else { libc::WNOHANG };
    // SAFETY: both pointers are valid for writing, and all zeroes is a valid `rusage`.
    let (id, usage) = unsafe {
        (
            libc::wait4(-1, &mut status, options, usage.as_mut_ptr()),
            usage.assume_init(),
        )
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    match id {
        -1 if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted => Children::NoneLeft,
        -1 | 0 => Children::AllAlive,
        id => Children::OneEnded(Reaped {
            id,
            status: ExitStatus::from_raw(status),
            cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory_bytes: usage.ru_maxrss as u64 * unit,
        }),
    }
}

/// What macOS knows of a running process.
#[cfg(target_os = "macos")]
pub(super) fn task_usage(id: Pid) -> Option<Usage> {
    #[repr(C)]
    struct Timebase {
        numerator: u32,
        denominator: u32,
    }
    unsafe extern "C" {
        fn mach_timebase_info(timebase: *mut Timebase) -> i32;
    }

    let mut task = MaybeUninit::<libc::proc_taskinfo>::zeroed();
    let mut timebase = Timebase {
        numerator: 1,
        denominator: 1,
    };
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: both buffers have the size that the calls write, and all zeroes is a valid task.
    let (written, task) = unsafe {
        mach_timebase_info(&mut timebase);
        let written = libc::proc_pidinfo(
            id.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            task.as_mut_ptr().cast(),
            size,
        );
        (written, task.assume_init())
    };
    let ticks = task.pti_total_user + task.pti_total_system;
    (written == size).then(|| Usage {
        cpu_time: Duration::from_nanos(
            ticks * u64::from(timebase.numerator) / u64::from(timebase.denominator),
        ),
        memory_bytes: task.pti_resident_size,
        runnable: task.pti_numrunning > 0,
        tasks: task.pti_threadnum as usize,
    })
}
