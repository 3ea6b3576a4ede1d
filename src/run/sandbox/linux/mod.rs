//! Landlock for files, seccomp for everything else, and no capabilities even for root.

mod allowed;
mod files;
mod filters;
mod gate;
mod kernel;

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use self::files::FileRules;
pub(in crate::run) use self::gate::Gate;
use super::Sandbox;
use crate::run::launch::{Launch, Role};

pub(super) fn available() -> Sandbox {
    let version = kernel::landlock_version();
    // A filter binds only the thread that takes it, so a thread can try one and leave.
    let trial = std::thread::Builder::new().spawn(|| {
        let seccomp = filters::forbidden()
            .and_then(|filter| apply(&filter))
            .is_ok();
        let gate = filters::gated(gate::SIGNALS)
            .and_then(|filter| kernel::listen(&filter))
            .is_ok();
        (seccomp, seccomp && gate && kernel::can_resume_calls())
    });
    let (seccomp, gate) = trial
        .ok()
        .and_then(|trial| trial.join().ok())
        .unwrap_or_default();
    Sandbox {
        wanted: true,
        landlock: version >= 1,
        signal_scope: version >= 6,
        seccomp,
        gate,
    }
}

fn apply(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(io::Error::other)
}

pub(in crate::run) struct Confinement {
    wanted: bool,
    files: Option<FileRules>,
    forbidden: Option<BpfProgram>,
    gated_for_solutions: Option<BpfProgram>,
    gated_for_tools: Option<BpfProgram>,
}

impl Confinement {
    pub(super) fn prepare(sandbox: &Sandbox) -> io::Result<Self> {
        // The long filter is slow to load, so the warden takes it once and children inherit it.
        if sandbox.seccomp {
            apply(&filters::allowed()?)?;
        }
        let signals = if sandbox.signal_scope {
            &[]
        } else {
            gate::SIGNALS
        };
        let gated = |calls: &[_]| {
            (sandbox.gate && !calls.is_empty())
                .then(|| filters::gated(calls))
                .transpose()
        };
        Ok(Self {
            wanted: sandbox.wanted,
            files: sandbox
                .landlock
                .then(|| FileRules::new(sandbox.signal_scope)),
            forbidden: sandbox.seccomp.then(filters::forbidden).transpose()?,
            gated_for_solutions: gated(&[gate::CLONES, signals].concat())?,
            // A `fork` that waits at the gate fails if a signal comes, which shells do not expect.
            // So a tool's processes are counted after the fact.
            gated_for_tools: gated(signals)?,
        })
    }

    /// Confines the calling process for good, and gives the listener for its warden's [`Gate`].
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
        let gated = match launch.limits.role {
            Role::Solution => &self.gated_for_solutions,
            Role::Tool => &self.gated_for_tools,
        };
        gated.as_ref().map(kernel::listen).transpose()
    }
}
