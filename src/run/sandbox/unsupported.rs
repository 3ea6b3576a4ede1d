//! Systems that have neither Landlock nor seccomp. Only the supervisor's limits hold there.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use super::Sandbox;
use crate::run::launch::Launch;
use crate::run::usage::Group;

pub(super) fn available() -> Sandbox {
    Sandbox::off()
}

pub(in crate::run) struct Confinement;

impl Confinement {
    pub(in crate::run) fn prepare(_: &Sandbox) -> io::Result<Self> {
        Ok(Self)
    }

    pub(in crate::run) fn enter(&self, _: &Path, _: &Launch) -> io::Result<Option<OwnedFd>> {
        Ok(None)
    }
}

pub(in crate::run) struct Listener(OwnedFd);

impl Listener {
    pub(in crate::run) fn new(listener: OwnedFd, _: u64) -> Self {
        Self(listener)
    }

    pub(in crate::run) fn answer(&mut self, _: &mut Group) {}

    pub(in crate::run) fn has_refused_memory(&self) -> bool {
        false
    }

    pub(in crate::run) fn has_forked(&self) -> bool {
        false
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
