//! The flags that `hunt`, `shrink` and `check` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::identify::{self, Identity};
use crate::problem::builtin::{self, BuiltIn};
use crate::problem::programs::Sources;
use crate::run::RunnerKind;
use crate::settings::Settings;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The problem")]
pub(super) struct ProblemFlags {
    /// A name, number or Korean title, or a problem folder [default: worked out from the file]
    #[arg(long, short, value_name = "P")]
    pub problem: Option<String>,
    /// A slow program that gives the right answers
    #[arg(long, value_name = "FILE")]
    pub brute: Option<PathBuf>,
    /// A program that prints one input, given a seed as its first argument
    #[arg(long = "gen", value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// A program that exits with 0 on a legal input
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// A program that judges an output, with testlib's arguments and exit codes
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// testlib.h, for programs that include it
    #[arg(long, value_name = "FILE")]
    pub testlib: Option<PathBuf>,
}

impl ProblemFlags {
    /// The problem that `--problem` names.
    pub(super) fn named(&self, settings: &Settings) -> Result<Option<Identity>> {
        let Some(name) = &self.problem else {
            return Ok(None);
        };
        let identity = identify::named(name, Path::new(""), settings)?;
        if self.has_own_files() && matches!(identity, Identity::BuiltIn(_)) {
            return Err(Error::Usage(tr!(
                "--brute, --gen, --validator and --checker stand in place of a built-in --problem; give one or the other",
                "--brute, --gen, --validator, --checker는 내장된 --problem과 함께 쓸 수 없습니다"
            )));
        }
        Ok(Some(identity))
    }

    pub(super) fn has_own_files(&self) -> bool {
        [&self.brute, &self.generator, &self.validator, &self.checker]
            .iter()
            .any(|file| file.is_some())
    }

    /// Leaves `folder` to the caller.
    pub(super) fn own_files(&self, settings: &Settings) -> Sources {
        Sources {
            brute: self.brute.clone(),
            generator: self.generator.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            testlib: self.testlib.clone().or_else(|| settings.testlib.clone()),
            ..Sources::default()
        }
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The search")]
pub(super) struct SearchFlags {
    /// Repeats a search
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many cores to use [default: all]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// How long to search one solution; building and shrinking come on top
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// How many inputs to try on one solution
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// No input with a side longer than this
    #[arg(long, value_name = "N")]
    pub max_size: Option<NonZeroUsize>,
    /// One new process for every input
    #[arg(long)]
    pub fresh_process: bool,
    /// Run the solution with your own rights, unconfined
    #[arg(long)]
    pub no_sandbox: bool,
}

impl SearchFlags {
    pub(super) fn jobs(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    pub(super) fn fastest_runner(&self) -> RunnerKind {
        if self.fresh_process {
            RunnerKind::FreshProcess
        } else {
            RunnerKind::Resident
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds: f64 = text.parse().map_err(|_| "not a number of seconds")?;
    Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "must be above 0".to_owned())
}

/// The built-in problem that an argument names.
pub(super) fn built_in_problem(name: &str) -> Result<&'static dyn BuiltIn> {
    use unicode_normalization::UnicodeNormalization;

    builtin::find(&name.nfc().collect::<String>()).ok_or_else(|| {
        let known: Vec<String> = builtin::all()
            .map(|problem| format!("{} ({})", problem.info().name, problem.info().number))
            .collect();
        let known = known.join(", ");
        Error::Usage(tr!(
            "`{name}` is not a built-in problem; these are: {known}",
            "`{name}`은(는) 내장된 문제가 아닙니다. 내장된 문제: {known}"
        ))
    })
}
