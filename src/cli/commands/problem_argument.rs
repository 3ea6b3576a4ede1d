//! The argument `P` of the commands that take a problem and no solution.

use std::path::Path;

use crate::builtin;
use crate::cli::flags::{FileFlags, ProblemFlags};
use crate::cli::terminal;
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::home::Home;
use crate::load;
use crate::load::settings::Settings;
use crate::load::{ProblemRef, Purpose, Toolbox};
use crate::problem::Problem;
use crate::report::wording;
use crate::run::Builder;

/// Flags that add to the problem named.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "A problem that is not built in")]
pub(super) struct OwnFlags {
    #[command(flatten)]
    files: FileFlags,
    /// Run the problem's programs with your own rights, unconfined
    #[arg(long)]
    no_sandbox: bool,
}

pub(super) const HELP: &str =
    "A name, number or Korean title, a problem folder, a package or a spec";

impl OwnFlags {
    pub(super) fn resolve(&self, name: &str) -> Result<(ProblemRef, Settings)> {
        let flags = ProblemFlags {
            problem: Some(name.to_owned()),
            files: self.files.clone(),
            ..ProblemFlags::default()
        };
        // A built-in problem needs nothing from the settings, which may be someone else's.
        let settings = match builtin::find(name) {
            Some(_) => Settings::default(),
            None => flags.settings(Path::new("."))?,
        };
        let named = flags.named(&settings)?;
        Ok((named.ok_or_else(|| load::no_such_problem(name))?, settings))
    }

    /// Tells the user of the problem's warnings.
    pub(super) fn load(
        &self,
        name: &str,
        max_side: Option<usize>,
        purpose: Purpose,
    ) -> Result<Problem> {
        let (reference, settings) = self.resolve(name)?;
        if let Some(built_in) = reference.built_in_name().and_then(builtin::find) {
            return Ok(Problem::built_in(built_in, max_side));
        }
        let sandbox = crate::cli::flags::sandbox(self.no_sandbox);
        let toolbox = Toolbox {
            builder: Builder::new(&Home::locate()?, sandbox)?,
            options: settings.build_options(Path::new("")),
            fastest_runner: RunnerKind::Resident,
            builds_ahead: false,
        };
        let problem = reference.manifest()?.build(&toolbox, max_side, purpose)?;
        problem
            .warnings
            .iter()
            .for_each(|warning| terminal::warning(&wording::warning(warning)));
        Ok(problem)
    }

    pub(super) fn has_answers(&self, name: &str) -> Result<bool> {
        let (reference, _) = self.resolve(name)?;
        Ok(reference.built_in_name().is_some() || !reference.manifest()?.right_programs.is_empty())
    }
}
