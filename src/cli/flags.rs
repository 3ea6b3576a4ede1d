//! The flags that `test`, `hunt`, `shrink` and `check` share.

use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::terminal;
use crate::builtin::{self, BuiltIn};
use crate::error::{Error, IoContext, Result};

use crate::files;
use crate::format::AnyOrder;
use crate::load::files::collection;
use crate::load::identify::{self, Identity};
use crate::load::settings::{Settings, UserSettings};
use crate::load::{ProblemRef, Sources, Tolerance, keep_pasted_statement};
use crate::run::{OnlineJudge, Sandbox};
use crate::statement::MAX_STATEMENT_BYTES;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "The problem")]
pub(super) struct ProblemFlags {
    /// A name, number or Korean title, a problem folder, a package or a spec [default: worked out from the file]
    #[arg(long, short, value_name = "P")]
    pub problem: Option<String>,
    #[command(flatten)]
    pub files: FileFlags,
    /// Whose compiler flags, macros and bonuses apply [default: by a URL in the problem's files]
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    pub judge: Option<OnlineJudge>,
    /// The problem's time limit
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<Duration>,
    /// The problem's memory limit
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// The absolute or relative error that numbers in an output may have, such as 1e-6
    #[arg(long, value_name = "E", value_parser = tolerance)]
    pub tolerance: Option<Tolerance>,
    /// Take YES, Yes and yes for the same
    #[arg(long)]
    pub ignore_case: bool,
    /// Take the same words, or the same lines, in any order
    #[arg(long, value_enum, value_name = "PARTS")]
    pub any_order: Option<AnyOrder>,
}

/// The files that make up a problem, or replace those of its folder.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct FileFlags {
    /// A program that gives the right answers, however slowly
    #[arg(long, value_name = "FILE")]
    pub brute: Option<PathBuf>,
    /// The input's layout and constraints, as the statement gives them
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// The problem's page as text, Markdown or HTML; - is standard input. It gives the spec, samples, limits and rules for outputs
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(statement_file))]
    pub statement: Option<PathBuf>,
    /// A .in file or a folder of them, each with its answer in .out or .ans, or a file of CPH's or cargo-compete's
    #[arg(long, value_name = "PATH")]
    pub samples: Option<PathBuf>,
    /// A program that prints one input, given a seed as its first argument
    #[arg(long = "gen", value_name = "FILE")]
    pub generator: Option<PathBuf>,
    /// More arguments for that program, as in a shell; the seed comes first, or where {seed} stands
    #[arg(long = "gen-args", value_name = "WORDS", requires = "generator", allow_hyphen_values = true, value_parser = shell_words)]
    pub generator_arguments: Option<ShellWords>,
    /// A program that exits with 0 on a legal input
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// A program that judges an output, with testlib's arguments and exit codes
    #[arg(long, value_name = "FILE")]
    pub checker: Option<PathBuf>,
    /// The judge's side of an interactive problem, with testlib's arguments and exit codes
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// testlib.h, for programs that include it
    #[arg(long, value_name = "FILE")]
    pub testlib: Option<PathBuf>,
    /// A folder of headers or modules that programs may use; may be repeated
    #[arg(long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// A clone of testcase-ac/testcase-ac, for Baekjoon's problems by number; the first is remembered
    #[arg(long, value_name = "DIR")]
    pub collection: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ShellWords(Vec<String>);

impl ProblemFlags {
    /// The settings in or above `start`, with what the flags add to them.
    pub(super) fn settings(&self, start: &Path) -> Result<Settings> {
        self.amend(Settings::discover(start)?)
    }

    pub(super) fn amend(&self, mut settings: Settings) -> Result<Settings> {
        let folder = |path: &PathBuf| {
            std::fs::read_dir(path)
                .and_then(|_| path.canonicalize())
                .at(path)
        };
        let files = &self.files;
        if let Some(collection) = files.collection.as_ref().map(folder).transpose()? {
            remember_collection(&collection)
                .unwrap_or_else(|error| terminal::warning(&error.to_string()));
            settings.collection = Some(collection);
        } else if settings.collection.is_none() {
            settings.collection = UserSettings::read()?.collection();
        }
        settings.testlib = files.testlib.clone().or(settings.testlib);
        for path in files.include.iter().rev() {
            settings.include.insert(0, folder(path)?);
        }
        Ok(settings)
    }

    /// The problem that `--problem` names.
    pub(super) fn named(&self, settings: &Settings) -> Result<Option<ProblemRef>> {
        let Some(name) = &self.problem else {
            return Ok(None);
        };
        let sources = self.sources(settings);
        Ok(Some(match identify::named(name, Path::new(""), settings) {
            Ok(Identity::BuiltIn(_)) if sources.has_own_files() => {
                return Err(Error::Usage(tr!(
                    "--brute, --spec, --statement, --gen, --validator, --checker and --interactor stand in place of a built-in --problem; give one or the other",
                    "--brute, --spec, --statement, --gen, --validator, --checker, --interactor는 내장된 --problem과 함께 쓸 수 없습니다"
                )));
            }
            Ok(Identity::BuiltIn(problem)) => ProblemRef::built_in(problem, &sources),
            Ok(Identity::Folder(folder)) => ProblemRef::own(Sources {
                folder: Some(folder),
                ..sources
            }),
            _ if sources
                .statement
                .as_ref()
                .is_some_and(|page| name.is_empty() || page == Path::new(name)) =>
            {
                ProblemRef::own(sources)
            }
            _ if Path::new(name).is_file() && sources.spec.is_none() => ProblemRef::own(Sources {
                spec: Some(name.into()),
                ..sources
            }),
            Err(error) => return Err(error),
            Ok(Identity::Other(_) | Identity::Uncertain(_)) => return Ok(None),
        }))
    }

    /// Leaves `folder` to the caller.
    pub(super) fn sources(&self, settings: &Settings) -> Sources {
        let files = self.files.clone();
        Sources {
            brute: files.brute,
            generator: files.generator,
            generator_arguments: files.generator_arguments.unwrap_or_default().0,
            validator: files.validator,
            checker: files.checker,
            interactor: files.interactor,
            spec: files.spec,
            statement: files.statement,
            samples: files.samples,
            testlib: settings.testlib.clone(),
            include: settings.include.clone(),
            judge: self.judge,
            time_limit: self.time_limit,
            memory_limit_bytes: self.memory_limit.map(|megabytes| megabytes << 20),
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
            any_order: self.any_order,
            ..Sources::default()
        }
    }
}

/// The flag does not replace a collection that is in use.
fn remember_collection(folder: &Path) -> Result<()> {
    let mut settings = UserSettings::read()?;
    if settings.collection().is_some() || collection::count_problems(folder) == 0 {
        return Ok(());
    }
    settings.set_collection(Some(folder))?;
    let file = settings.file().display();
    terminal::note(&tr!(
        "the collection is now remembered in {file}; `banrye collection forget` undoes that",
        "문제 모음의 위치를 {file}에 기억했습니다. `banrye collection forget`으로 지울 수 있습니다"
    ));
    Ok(())
}

#[derive(Clone, Debug, Default, clap::Args)]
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
    /// Call a solution too slow at the time limit itself, not at three times it
    #[arg(long)]
    pub strict_time: bool,
    /// One new process for every input
    #[arg(long)]
    pub fresh_process: bool,
    /// Run the solution with your own rights, unconfined
    #[arg(long)]
    pub no_sandbox: bool,
}

impl SearchFlags {
    pub(super) fn jobs(&self) -> usize {
        jobs(self.jobs)
    }
}

/// A page on standard input is read at once, and stands in a file from then on.
pub(super) fn statement_file(path: PathBuf) -> Result<PathBuf> {
    if path != Path::new("-") {
        return Ok(path);
    }
    let (mut bytes, name) = (Vec::new(), tr!("standard input", "표준 입력"));
    // One byte more, so that the file is refused as too large.
    let mut input = std::io::stdin().take(MAX_STATEMENT_BYTES + 1);
    input.read_to_end(&mut bytes).doing(&name)?;
    keep_pasted_statement(&files::decode(Path::new(&name), &bytes)?)
}

fn shell_words(text: &str) -> Result<ShellWords, String> {
    (shlex::split(text).map(ShellWords)).ok_or_else(|| "a quote is not closed".to_owned())
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds: f64 = text.parse().map_err(|_| "not a number of seconds")?;
    Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "must be above 0".to_owned())
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = Some(seconds(text)?).filter(|&limit| limit <= Duration::from_hours(1));
    limit.ok_or_else(|| "must be at most 3600".to_owned())
}

fn tolerance(text: &str) -> Result<Tolerance, String> {
    match text.parse::<f64>() {
        Ok(error) if error.is_finite() && error >= 0.0 => Ok(error.into()),
        _ => Err("must be a number of 0 or more, such as 1e-6".to_owned()),
    }
}

pub(super) fn sandbox(is_off: bool) -> Sandbox {
    match is_off {
        true => Sandbox::off(),
        false => Sandbox::strongest(),
    }
}

pub(super) fn jobs(wanted: Option<NonZeroUsize>) -> usize {
    (wanted.or_else(|| std::thread::available_parallelism().ok())).map_or(1, NonZeroUsize::get)
}

/// The built-in problem that an argument names.
pub(super) fn built_in_problem(name: &str) -> Result<&'static BuiltIn> {
    use unicode_normalization::UnicodeNormalization;

    builtin::find(&name.nfc().collect::<String>()).ok_or_else(|| {
        let known = identify::listed(builtin::all());
        Error::Usage(tr!(
            "`{name}` is not a built-in problem; these are: {known}",
            "`{name}`은(는) 내장된 문제가 아닙니다. 내장된 문제: {known}"
        ))
    })
}
