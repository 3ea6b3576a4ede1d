//! From `fork` to `exec`: a child's group, limits, confinement and descriptors.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, PipeReader, Write};
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::io::fcntl_dupfd_cloexec;
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setpgid, setrlimit};

use super::{receive_with_descriptors, send_with_descriptors};
use crate::run::launch::{Launch, ProcessLimits};
use crate::run::sandbox::{Confinement, Listener};
use crate::run::system;

/// A child's descriptors are numbered below this, and wait above it until they are renumbered.
const OPEN_FILES: RawFd = 256;

pub(super) struct Started {
    pub id: Pid,
    /// Kept if its size is limited. A pipe then stays open until the child has ended.
    pub stdout: Option<File>,
    pub stderr: PipeReader,
    pub listener: Option<Listener>,
    /// Landlock's rule for the child's `/proc` folder lasts only while the kernel keeps that inode.
    pub _own_proc_folder: Option<File>,
}

/// # Safety
/// The process has one thread.
pub(super) unsafe fn start(
    launch: &Launch,
    given: Vec<(RawFd, OwnedFd)>,
    work: &Path,
    confinement: &Confinement,
) -> io::Result<Started> {
    let stdout = given.iter().find(|(number, _)| *number == 1);
    let stdout = stdout
        .filter(|_| launch.limits.output_bytes.is_some())
        .map(|(_, file)| file.try_clone().map(File::from))
        .transpose()?;
    let (stderr, stderr_writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&stderr, true)?;
    let null = File::options().read(true).write(true).open("/dev/null")?;

    let defaults = [
        (0, null.as_fd()),
        (1, null.as_fd()),
        (2, stderr_writer.as_fd()),
    ];
    let descriptors = (defaults
        .into_iter()
        .chain(given.iter().map(|(number, file)| (*number, file.as_fd()))))
    .map(|(number, file)| Ok((number, fcntl_dupfd_cloexec(file, OPEN_FILES)?)))
    .collect::<io::Result<Vec<_>>>()?;
    let (ours, theirs) = UnixStream::pair()?;
    let theirs = fcntl_dupfd_cloexec(OwnedFd::from(theirs), OPEN_FILES).map(UnixStream::from)?;

    let child = || {
        // SAFETY: this runs in the copy, which uses only `theirs` afterwards and then exits.
        let Err(cause) = unsafe { become_child(launch, work, confinement, &descriptors, &theirs) };
        let _ = (&theirs).write_all(cause.to_string().as_bytes());
    };
    // SAFETY: the caller promises that there is one thread.
    let id = unsafe { system::fork(child) }?;
    drop(theirs);
    let own_proc_folder = File::open(format!("/proc/{}", id.as_raw_pid())).ok();
    match await_exec(&ours) {
        Ok(listener) => Ok(Started {
            id,
            stdout,
            stderr,
            listener: listener.map(|listener| Listener::new(listener, launch.limits.memory_bytes)),
            _own_proc_folder: own_proc_folder,
        }),
        Err(cause) => {
            let _ = rustix::process::kill_process(id, rustix::process::Signal::KILL);
            system::reap(true);
            Err(cause)
        }
    }
}

/// The child sends its seccomp listener, if it has one, and then either an error message or nothing.
fn await_exec(socket: &UnixStream) -> io::Result<Option<OwnedFd>> {
    let (mut listener, mut buffer) = (None, [0; 512]);
    loop {
        let (length, mut descriptors) = receive_with_descriptors(socket, &mut buffer[..1])?;
        match descriptors.pop() {
            Some(descriptor) => listener = Some(descriptor),
            None if length == 0 => return Ok(listener),
            None => {
                let (rest, _) = receive_with_descriptors(socket, &mut buffer[1..])?;
                return Err(io::Error::other(String::from_utf8_lossy(&buffer[..=rest])));
            }
        }
    }
}

/// # Safety
/// If it returns, the process may use no descriptor below [`OPEN_FILES`] again.
unsafe fn become_child(
    launch: &Launch,
    work: &Path,
    confinement: &Confinement,
    descriptors: &[(RawFd, OwnedFd)],
    supervisor: &UnixStream,
) -> io::Result<std::convert::Infallible> {
    setpgid(None, None)?;
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    std::env::set_current_dir(launch.folder.as_ref().map_or(work, Path::new))?;
    if let Some(listener) = confinement.enter(work, launch)? {
        send_with_descriptors(supervisor, &[0], &[listener.as_fd()])?;
    }
    let mut command = Command::new(launch.program());
    command.args(launch.command.iter().skip(1));
    command.env_clear().env("HOME", work).env("TMPDIR", work);
    command.envs(launch.environment.iter().map(|(name, value)| (name, value)));
    for (number, descriptor) in descriptors {
        // SAFETY: `exec` follows, and the caller gives up these numbers if that fails.
        unsafe { system::renumber(descriptor, *number) }?;
    }
    set_limits(&launch.limits)?;
    Err(command.exec())
}

fn set_limits(limits: &ProcessLimits) -> io::Result<()> {
    // Only for a child whose supervisor was itself killed.
    let cpu_seconds = limits.time.map_or(u64::MAX, |time| {
        time.as_secs().saturating_mul(2).saturating_add(10)
    });
    let wanted = [
        (Resource::Core, 0),
        (Resource::Cpu, cpu_seconds),
        (Resource::Fsize, limits.file_bytes),
        (Resource::Nofile, OPEN_FILES.unsigned_abs().into()),
        (Resource::Stack, limits.stack_bytes),
    ];
    // A soft limit on address space is the shell's, and not the judge's.
    let maximum = getrlimit(Resource::As).maximum;
    let _ = setrlimit(
        Resource::As,
        Rlimit {
            current: maximum,
            maximum,
        },
    );
    for (resource, wanted) in wanted.into_iter().filter(|&(_, wanted)| wanted != u64::MAX) {
        let inherited = getrlimit(resource).maximum;
        let current = Some(inherited.map_or(wanted, |max| max.min(wanted)));
        // Solutions raise their stack limit, which judges allow. The memory limit still holds.
        let maximum = if resource == Resource::Stack {
            inherited
        } else {
            current
        };
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    Ok(())
}
