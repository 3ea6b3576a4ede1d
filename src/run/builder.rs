//! From a source file, or a command line, to a [`Program`].

use std::path::Path;
use std::sync::Arc;

use super::build::BuildContext;
use super::options::BuildOptions;
use super::program::{Build, Program, Submission};
use super::sandbox::Sandbox;
use crate::error::Result;
use crate::home::Home;

/// Shared by all threads; cheap to clone.
#[derive(Clone)]
pub(crate) struct Builder {
    context: Arc<BuildContext>,
}

impl Builder {
    pub(crate) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let context = Arc::new(BuildContext::new(home, sandbox)?);
        Ok(Self { context })
    }

    /// For other people's solutions, whose manifests could name any address.
    pub(crate) fn without_downloads(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let mut context = BuildContext::new(home, sandbox)?;
        context.may_download = false;
        let context = Arc::new(context);
        Ok(Self { context })
    }

    /// A mistake in the source is [`Build::Rejected`]. Whatever this machine lacks is an error.
    pub(crate) fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        Program::build(Submission::read(&self.context, path, options)?)
    }

    /// `--cmd`: a command line of the user's own.
    pub(crate) fn command(&self, command_line: &str) -> Result<Program> {
        Program::command(&self.context, command_line)
    }

    /// Changes with anything that decides what `build` makes of the file.
    pub(crate) fn fingerprint(&self, path: &Path, options: &BuildOptions) -> Result<String> {
        Submission::read(&self.context, path, options)?.fingerprint()
    }
}
