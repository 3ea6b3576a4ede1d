//! Confining a child with the kernel's own features. `docs/sandbox.md` says what is stopped.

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

use super::source::pattern;
use crate::findings::build_warning::{BuildWarning, NoNotifications, SandboxGap};

pub(super) use platform::{Confinement, Listener};

/// For tests: a comma-separated list of the kernel features to do without, as on an older system.
const PRETEND_MISSING: &str = "BANRYE_SANDBOX_WITHOUT";

/// The kernel features that are in use.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sandbox {
    wanted: bool,
    landlock: bool,
    /// Landlock keeps signals inside the sandbox, since Linux 6.12.
    signal_scope: bool,
    seccomp: bool,
    /// seccomp lets the supervisor decide on a system call.
    listener: bool,
    /// banrye itself runs under a listener, and a process can have only one.
    listener_is_taken: bool,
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
            listener: self.listener && keeps("seccomp") && keeps("listener"),
            ..self
        }
    }

    /// The protections that this machine lacks.
    pub(crate) fn warnings(&self) -> Vec<BuildWarning> {
        let cause = if self.listener_is_taken {
            NoNotifications::ListenerTaken
        } else {
            NoNotifications::Unsupported
        };
        let gaps = [
            (!self.landlock, SandboxGap::Files),
            (!self.seccomp, SandboxGap::SystemCalls),
            (self.seccomp && !self.listener, SandboxGap::Processes(cause)),
            (
                !self.signal_scope && !self.listener,
                SandboxGap::Signals(cause),
            ),
        ];
        let open = gaps
            .into_iter()
            .filter(|&(is_open, _)| is_open && self.wanted);
        open.map(|(_, gap)| BuildWarning::Sandbox(gap)).collect()
    }

    /// The phrase, if any, with which an error message reports what the sandbox would cause.
    pub(super) fn refusal_in(message: &str) -> Option<&str> {
        let phrases =
            pattern!(r"(?i)permission denied|operation not permitted|function not implemented");
        phrases.find(message).map(|phrase| phrase.as_str())
    }

    pub(super) fn is_on(&self) -> bool {
        self.wanted
    }

    pub(super) fn hides_files(&self) -> bool {
        self.landlock
    }
}
