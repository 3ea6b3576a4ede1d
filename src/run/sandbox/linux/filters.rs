//! The three seccomp filters: what is allowed at all, what children are forbidden on top of that,
//! and what the supervisor is asked about. The strictest answer wins.

use std::collections::BTreeMap;
use std::io;

use libc::{c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::allowed;

/// Calls, each with the cases in which it matches. A call without cases always matches.
#[derive(Default)]
struct Rules(BTreeMap<c_long, Vec<Vec<Test>>>);

/// An argument's position, how to compare it, and with what.
type Test = (u8, SeccompCmpOp, u64);

fn has(argument: u8, bits: c_int) -> Test {
    masked(argument, bits, bits)
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Test {
    (
        argument,
        SeccompCmpOp::MaskedEq(mask.unsigned_abs().into()),
        value.unsigned_abs().into(),
    )
}

fn is(argument: u8, value: c_int) -> Test {
    (argument, SeccompCmpOp::Eq, value.unsigned_abs().into())
}

impl Rules {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: c_long, tests: &[Test]) {
        self.0.entry(call).or_default().push(tests.to_vec());
    }

    fn compile(self, matching: SeccompAction, otherwise: SeccompAction) -> io::Result<BpfProgram> {
        let condition = |(argument, comparison, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
        };
        let rule = |tests: Vec<Test>| {
            SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        let compile = || -> Result<BpfProgram, BackendError> {
            let rules = self.0.into_iter().map(|(call, cases)| {
                Ok((call, cases.into_iter().map(rule).collect::<Result<_, _>>()?))
            });
            let rules = rules.collect::<Result<_, BackendError>>()?;
            SeccompFilter::new(
                rules,
                otherwise,
                matching,
                std::env::consts::ARCH.try_into()?,
            )?
            .try_into()
        };
        compile().map_err(io::Error::other)
    }
}

pub(super) fn allowed() -> io::Result<BpfProgram> {
    let mut rules = Rules::default();
    rules.always(allowed::CALLS);
    rules.always(allowed::OLDER_CALLS);
    let harmless = [
        libc::TCGETS,
        libc::TIOCGWINSZ,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
    ];
    for request in harmless.into_iter().chain([
        libc::SECCOMP_IOCTL_NOTIF_RECV,
        libc::SECCOMP_IOCTL_NOTIF_SEND,
    ]) {
        rules.when(
            libc::SYS_ioctl,
            &[(1, SeccompCmpOp::Eq, u64::from(request as u32))],
        );
    }
    rules.compile(
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS.unsigned_abs()),
    )
}

pub(super) fn forbidden() -> io::Result<BpfProgram> {
    const F_SETOWN_EX: c_int = 15;

    let mut rules = Rules::default();
    // Leaving the group would escape the kill at the end. Landlock does not cover modes.
    rules.always(&[libc::SYS_setpgid, libc::SYS_fchmodat]);
    #[cfg(target_arch = "x86_64")]
    rules.always(&[libc::SYS_chmod]);
    // It would fill the disk faster than the quota is looked at. Linkers can do without it.
    rules.always(&[libc::SYS_fallocate]);
    let opens = [
        (libc::SYS_openat, 2),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, 1),
    ];
    for (call, flags) in opens {
        // A file without a name is hidden from the disk quota.
        rules.when(call, &[has(flags, libc::O_TMPFILE)]);
        // Landlock before Linux 6.2 lets a file that may be read be emptied this way.
        for mode in [libc::O_RDONLY, libc::O_WRONLY | libc::O_RDWR] {
            rules.when(
                call,
                &[masked(
                    flags,
                    libc::O_TRUNC | libc::O_WRONLY | libc::O_RDWR,
                    libc::O_TRUNC | mode,
                )],
            );
        }
    }
    rules.when(libc::SYS_clone, &[has(0, libc::CLONE_NEWUSER)]);
    rules.when(libc::SYS_prlimit64, &[(0, SeccompCmpOp::Ne, 0)]);
    // These have the kernel signal, or hold up, some other process.
    for command in [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE] {
        rules.when(libc::SYS_fcntl, &[is(1, command)]);
    }
    // One end of a datagram pair can send to any address.
    rules.when(
        libc::SYS_socketpair,
        &[(0, SeccompCmpOp::Ne, libc::AF_UNIX.unsigned_abs().into())],
    );
    rules.when(libc::SYS_socketpair, &[has(1, libc::SOCK_DGRAM)]);
    rules.compile(
        SeccompAction::Errno(libc::EPERM.unsigned_abs()),
        SeccompAction::Allow,
    )
}

/// Asks the supervisor about `calls`, and about shared anonymous mappings.
pub(super) fn notified(calls: &[c_long]) -> io::Result<BpfProgram> {
    let mut rules = Rules::default();
    rules.always(calls);
    rules.when(
        libc::SYS_mmap,
        &[has(3, libc::MAP_SHARED | libc::MAP_ANONYMOUS)],
    );
    // seccompiler has no action for notifying, so another stands in for it.
    let mut program = rules.compile(SeccompAction::Trace(0), SeccompAction::Allow)?;
    for instruction in &mut program {
        if u32::from(instruction.code) == libc::BPF_RET && instruction.k == libc::SECCOMP_RET_TRACE
        {
            instruction.k = libc::SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}
