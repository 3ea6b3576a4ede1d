//! Confining a child with the kernel's own means. `docs/sandbox.md` says what is stopped.

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "unsupported.rs"]
mod platform;

use std::io;

pub(super) use platform::{Confinement, Gate};

/// For tests: a comma-separated list of the kernel's means to do without, as on an older system.
const PRETEND_MISSING: &str = "BANRYE_SANDBOX_WITHOUT";

/// The kernel's means that are in use.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sandbox {
    wanted: bool,
    landlock: bool,
    /// Landlock keeps signals inside the sandbox, since Linux 6.12.
    signal_scope: bool,
    seccomp: bool,
    /// seccomp lets the warden decide on a system call.
    gate: bool,
}

impl Sandbox {
    /// Every protection that this machine offers.
    pub(crate) fn strongest() -> Self {
        platform::available().without(&std::env::var(PRETEND_MISSING).unwrap_or_default())
    }

    pub(crate) fn off() -> Self {
        Self::default()
    }

    pub(super) fn without(self, names: &str) -> Self {
        let keeps = |name| !names.split(',').any(|missing| missing == name);
        Self {
            wanted: true,
            landlock: self.landlock && keeps("landlock"),
            signal_scope: self.signal_scope && keeps("landlock") && keeps("signal-scope"),
            seccomp: self.seccomp && keeps("seccomp"),
            gate: self.gate && keeps("seccomp") && keeps("gate"),
        }
    }

    /// The promises that this machine cannot keep, each ready to show.
    pub(crate) fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        if !self.wanted {
            return gaps;
        }
        if !self.landlock {
            gaps.push(tr!(
                "a solution can read and change your files (needs Landlock, in Linux 5.13 or later)",
                "풀이가 사용자의 파일을 읽고 바꿀 수 있습니다 (Linux 5.13 이상의 Landlock 필요)"
            ));
        }
        if !self.seccomp {
            gaps.push(tr!(
                "a solution can use the network, change files' modes and times, and start processes without limit (needs seccomp, in Linux)",
                "풀이가 네트워크를 쓰고, 파일의 권한과 시각을 바꾸고, 프로세스를 제한 없이 만들 수 있습니다 (Linux의 seccomp 필요)"
            ));
        } else if !self.gate {
            gaps.push(tr!(
                "a solution can start processes without limit (needs seccomp notifications, in Linux 5.5 or later)",
                "풀이가 프로세스를 제한 없이 만들 수 있습니다 (Linux 5.5 이상의 seccomp 알림 필요)"
            ));
        }
        if !self.signal_scope && !self.gate {
            gaps.push(tr!(
                "a solution can signal your other processes (needs seccomp notifications, or Linux 6.12 or later)",
                "풀이가 사용자의 다른 프로세스에 시그널을 보낼 수 있습니다 (seccomp 알림 또는 Linux 6.12 이상 필요)"
            ));
        }
        gaps
    }

    pub(crate) fn warnings(&self) -> Vec<crate::findings::build_warning::BuildWarning> {
        Vec::new()
    }

    pub(super) fn is_on(&self) -> bool {
        self.wanted
    }

    pub(super) fn hides_files(&self) -> bool {
        self.landlock
    }

    /// Does, once in a warden, the part of the work that all its children share.
    pub(super) fn prepare(&self) -> io::Result<Confinement> {
        Confinement::prepare(self)
    }
}
