//! What `hunt` and `shrink` share: from a file name and flags to a printed report.

mod progress;
mod remembered;
mod target;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use super::flags::{ProblemFlags, SearchFlags};
use super::{Status, terminal};
use crate::error::{Error, IoContext, Result};
use crate::home::Home;
use crate::report::hunt::{self as report, Context};
use crate::run::{Builder, Language, Program, Sandbox};
use crate::search::{self, Findings, Options, Progress, Task};
use crate::settings::Settings;
use progress::ProgressLine;
use target::Target;

/// Chosen seeds are short enough to type.
const SEEDS: u64 = 1_000_000;

#[derive(Clone, Debug, clap::Args)]
pub(super) struct PursuitFlags {
    /// The solution's source file
    #[arg(required_unless_present = "cmd")]
    pub file: Option<PathBuf>,
    /// Run this command line in place of a source file; `{}` in it stands for FILE
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
    /// The solution's language [default: by the file's extension]
    #[arg(long, value_enum, conflicts_with = "cmd")]
    pub language: Option<Language>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also write the counterexample to this file
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

/// A built solution and its problem, ready for a search.
pub(super) struct Pursuit<'a> {
    pub task: &'a dyn Task,
    pub program: &'a Program,
    pub options: Options,
    line: &'a ProgressLine,
}

impl Pursuit<'_> {
    pub(super) fn show(&self, progress: Progress) {
        self.line.show(progress);
    }

    /// Runs something that talks to the user, with the progress line out of the way.
    pub(super) fn aside<T>(&self, talk: impl FnOnce() -> T) -> T {
        self.line.aside(talk)
    }
}

pub(super) fn run(
    flags: &PursuitFlags,
    search: impl FnOnce(Pursuit<'_>) -> Result<Findings>,
) -> Result<Status> {
    if let Some(output) = &flags.output {
        check_output(output, flags)?;
    }
    let home = Home::locate()?;
    let settings = Settings::discover(&env::current_dir().doing("the current folder")?)?;
    let sandbox = if flags.search.no_sandbox {
        Sandbox::off()
    } else {
        Sandbox::strongest()
    };
    let gaps = if flags.search.no_sandbox {
        Vec::new()
    } else {
        sandbox.gaps()
    };
    gaps.iter().for_each(|gap| terminal::warning(gap));
    let builder = Builder::new(&home, sandbox)?;
    let seed = flags
        .search
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS);

    let line = ProgressLine::start();
    let started = Instant::now();
    let target = target::prepare(flags, &settings, &builder)?;
    let build_seconds = started.elapsed().as_secs_f64();
    let (mut findings, task) = match target {
        Target::Rejected { problem, words } => (
            Findings {
                problem,
                seed,
                ..Findings::compile_error(words)
            },
            None,
        ),
        Target::Ready {
            task,
            program,
            warnings,
        } => {
            let options = Options {
                seed,
                jobs: flags.search.jobs(),
                time: flags.search.time,
                cases: flags.search.cases,
                nominal_time: None,
                fastest_runner: flags.search.fastest_runner(),
                first_inputs: remembered::recall(&home, &settings, &*task)?,
            };
            let pursuit = Pursuit {
                task: &*task,
                program: &program,
                options,
                line: &line,
            };
            let mut findings =
                search(pursuit).map_err(|error| remembered::keep_disagreement(&home, error))?;
            if let Some(file) = &flags.file {
                search::with_sanitizers(&mut findings, &builder, file);
            }
            findings.warnings.extend(warnings);
            findings.warnings.extend(task.warnings());
            if let Err(error) = remembered::remember(&home, &*task, &findings) {
                findings.warnings.push(error.to_string());
            }
            (findings, Some(task))
        }
    };
    drop(line);
    findings.build_seconds += build_seconds;
    findings.file = flags.file.as_ref().map_or_else(
        || flags.cmd.clone().unwrap_or_default(),
        |file| file.display().to_string(),
    );
    findings
        .warnings
        .iter()
        .for_each(|warning| terminal::warning(warning));
    findings.warnings.extend(gaps);
    present(flags, &home, &findings, task.as_deref())
}

fn present(
    flags: &PursuitFlags,
    home: &Home,
    findings: &Findings,
    task: Option<&dyn Task>,
) -> Result<Status> {
    // The report is printed even if a file cannot be written, so that the finding is not lost.
    let written = flags
        .output
        .as_ref()
        .zip(findings.input.as_ref())
        .map(|(path, input)| fs::write(path, input).at(path));
    match flags.format {
        Format::Json => terminal::print(&report::json(findings))?,
        Format::Text => {
            let file_for = |input: &Option<String>| {
                let input = input
                    .as_ref()
                    .filter(|input| report::is_too_large_to_show(input))?;
                remembered::save(home, input)
                    .inspect_err(|error| terminal::warning(&error.to_string()))
                    .ok()
            };
            let output = flags
                .output
                .clone()
                .filter(|_| matches!(written, Some(Ok(()))));
            let context = Context {
                task,
                input_file: output.or_else(|| file_for(&findings.input)),
                generated_file: file_for(&findings.generated_input),
                again: again(flags, findings.seed),
            };
            terminal::print(&report::text(findings, &context))?;
        }
    }
    written.transpose()?;
    Ok(if findings.verdict.is_failure() {
        Status::Fails
    } else {
        Status::Fine
    })
}

/// The command as it was typed, with its seed.
fn again(flags: &PursuitFlags, seed: u64) -> String {
    let typed = env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .filter(|word| word != "--watch");
    let seed = flags
        .search
        .seed
        .is_none()
        .then(|| format!("--seed {seed}"));
    let quoted = typed.map(|word| {
        let plain = !word.is_empty()
            && word
                .chars()
                .all(|character| character.is_alphanumeric() || "-_./=".contains(character));
        if plain {
            word
        } else {
            shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
        }
    });
    std::iter::once("banrye".to_owned())
        .chain(quoted)
        .chain(seed)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Refuses, before any work, an `--output` that cannot be written or that would destroy a program.
fn check_output(output: &Path, flags: &PursuitFlags) -> Result<()> {
    let ProblemFlags {
        brute,
        generator,
        validator,
        checker,
        testlib,
        ..
    } = &flags.problem;
    let shown = output.display();
    let programs = [&flags.file, brute, generator, validator, checker, testlib];
    if programs
        .into_iter()
        .flatten()
        .any(|program| is_same_file(program, output))
    {
        return Err(Error::Usage(tr!(
            "--output {shown} would overwrite one of your programs",
            "--output {shown}은(는) 소스 파일을 덮어쓰게 됩니다"
        )));
    }
    let folder_is_there = output
        .parent()
        .is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    if output.is_dir() || !folder_is_there {
        return Err(Error::Usage(tr!(
            "--output {shown} must name a file in a folder that exists",
            "--output {shown}은(는) 이미 있는 폴더 안의 파일이어야 합니다"
        )));
    }
    Ok(())
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Path| {
        path.metadata()
            .ok()
            .map(|metadata| (metadata.dev(), metadata.ino()))
    };
    identity(one).is_some_and(|one| Some(one) == identity(other))
}
