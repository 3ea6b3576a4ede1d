//! Landlock for files, seccomp for everything else, and no capabilities even for root.

mod allowed;
mod files;
mod filters;
mod kernel;
mod listener;

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use self::files::FileRules;
pub(in crate::run) use self::listener::Listener;
use super::Sandbox;
use crate::run::launch::{Launch, Role};

pub(super) fn available() -> Sandbox {
    let version = kernel::landlock_version();
    // A filter binds only the thread that takes it, so a thread can try one and leave.
    let trial = std::thread::Builder::new().spawn(|| {
        let seccomp = filters::forbidden()
            .and_then(|filter| apply(&filter))
            .is_ok();
        let listening = filters::notified(&[]).and_then(|filter| kernel::listen(&filter));
        let is_taken = listening
            .as_ref()
            .is_err_and(|cause| cause.raw_os_error() == Some(libc::EBUSY));
        (
            seccomp,
            seccomp && listening.is_ok() && kernel::can_resume_calls(),
            is_taken,
        )
    });
    let (seccomp, listener, listener_is_taken) = trial
        .ok()
        .and_then(|trial| trial.join().ok())
        .unwrap_or_default();
    Sandbox {
        wanted: true,
        landlock: version >= 1,
        signal_scope: version >= 6,
        seccomp,
        listener,
        listener_is_taken,
    }
}

fn apply(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(io::Error::other)
}

pub(in crate::run) struct Confinement {
    wanted: bool,
    files: Option<FileRules>,
    forbidden: Option<BpfProgram>,
    notified_for_solutions: Option<BpfProgram>,
    notified_for_tools: Option<BpfProgram>,
}

impl Confinement {
    /// Does, once in a supervisor, the part of the work that all its children share.
    pub(in crate::run) fn prepare(sandbox: &Sandbox) -> io::Result<Self> {
        // The long filter is slow to load, so the supervisor takes it once and children inherit it.
        if sandbox.seccomp {
            apply(&filters::allowed()?)?;
        }
        let signals = if sandbox.signal_scope {
            &[]
        } else {
            listener::SIGNALS
        };
        let notified = |calls: &[_]| {
            sandbox
                .listener
                .then(|| filters::notified(calls))
                .transpose()
        };
        Ok(Self {
            wanted: sandbox.wanted,
            files: sandbox
                .landlock
                .then(|| FileRules::new(sandbox.signal_scope)),
            forbidden: sandbox.seccomp.then(filters::forbidden).transpose()?,
            notified_for_solutions: notified(&[listener::CLONES, signals].concat())?,
            // A `fork` that waits for the supervisor fails if a signal comes, which shells do not expect.
            // So a tool's processes are counted after the fact.
            notified_for_tools: notified(signals)?,
        })
    }

    /// Confines the calling process permanently, and gives the listener for its supervisor's [`Listener`].
    pub(in crate::run) fn enter(
        &self,
        work: &Path,
        launch: &Launch,
    ) -> io::Result<Option<OwnedFd>> {
        if !self.wanted {
            return Ok(None);
        }
        set_no_new_privs(true)?;
        if let Some(files) = &self.files {
            files.enforce(work, launch).map_err(io::Error::other)?;
        }
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
        self.forbidden.iter().try_for_each(apply)?;
        let notified = match launch.limits.role {
            Role::Solution => &self.notified_for_solutions,
            Role::Tool => &self.notified_for_tools,
        };
        notified.as_ref().map(kernel::listen).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::build_warning::{BuildWarning, NoNotifications, SandboxGap};
    use crate::skip::{Missing, skip_without};

    #[test]
    fn a_host_that_holds_the_listener_is_named_as_the_cause() {
        if !available().listener {
            return skip_without(Missing::KernelFeature("seccomp notifications"));
        }
        let under_a_listener = std::thread::spawn(|| {
            set_no_new_privs(true).unwrap();
            let _held = kernel::listen(&filters::notified(&[]).unwrap()).unwrap();
            available().warnings()
        });
        let gap = SandboxGap::Processes(NoNotifications::ListenerTaken);
        assert!(
            under_a_listener
                .join()
                .unwrap()
                .contains(&BuildWarning::Sandbox(gap))
        );
    }
}
