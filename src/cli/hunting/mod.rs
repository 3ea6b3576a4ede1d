//! What `hunt` and `shrink` share: from a file name and flags to a printed report.

mod interrupt;
mod progress;
mod remembered;
mod target;

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::flags::{ProblemFlags, SearchFlags};
use super::{Status, terminal};
use crate::error::{Error, IoContext, Result};
use crate::files;
use crate::findings::{Findings, Warning};
use crate::home::Home;
use crate::problem::Problem;
use crate::report::hunt::{self as report, Presentation};
use crate::report::wording;
use crate::run::{Builder, Language, Sandbox};
use crate::search::{Options, Progress};
use crate::session::{Assignment, Session};
use interrupt::INTERRUPT;
use progress::ProgressLine;
use target::{Ready, Target};

/// Chosen seeds are short enough to type.
const SEEDS: u64 = 1_000_000;

#[derive(Clone, Debug, clap::Args)]
pub(super) struct HuntFlags {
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
    /// Also say how the solution was run
    #[arg(long, short)]
    pub verbose: bool,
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
pub(super) struct ReadyHunt<'a> {
    pub session: Session<'a>,
    pub options: Options,
    line: &'a ProgressLine,
}

impl ReadyHunt<'_> {
    /// Runs something that talks to the user, with the progress line out of the way.
    pub(super) fn aside<T>(&self, talk: impl FnOnce() -> T) -> T {
        self.line.aside(talk)
    }
}

pub(super) fn was_interrupted() -> bool {
    INTERRUPT.was_received()
}

/// `input` is a further file that the command reads.
pub(super) fn run(
    flags: &HuntFlags,
    input: Option<&Path>,
    search: impl FnOnce(ReadyHunt<'_>) -> Result<Findings>,
) -> Result<Status> {
    let home = Home::locate()?;
    let settings = flags.problem.settings(Path::new("."))?;
    let assignment = target::assign(flags, &settings)?;
    if let Some(output) = &flags.output {
        check_output(
            output,
            flags.file.as_deref().into_iter().chain(input),
            &assignment,
        )?;
    }
    let sandbox = if flags.search.no_sandbox {
        Sandbox::off()
    } else {
        Sandbox::strongest()
    };
    let builder = Builder::new(&home, sandbox)?;
    let seed = (flags.search.seed).unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS);

    let (line, started) = (ProgressLine::start(), Instant::now());
    let target = target::prepare(flags, assignment, &settings, &builder)?;
    let build_seconds = started.elapsed().as_secs_f64();
    let (mut findings, problem) = match target {
        Target::Rejected {
            problem,
            compiler_output,
        } => {
            let mut findings = Findings::compile_error(compiler_output);
            (findings.facts.problem, findings.facts.seed) = (problem, seed);
            (findings, None)
        }
        Target::Ready(ready) => {
            let options = Options {
                jobs: flags.search.jobs(),
                time: flags.search.time,
                cases: flags.search.cases,
                strict_time: flags.search.strict_time,
                first_inputs: remembered::recall(&home, &settings, &ready.problem)?,
                interrupted: INTERRUPT.received.clone(),
                ..Options::new(&ready.problem, seed)
            };
            let findings = judge(flags, &ready, options, &line, search);
            let mut findings =
                findings.map_err(|error| remembered::keep_disagreement(&home, error))?;
            if let Err(error) = remembered::remember(&home, &ready.problem, &findings) {
                findings.warn(Warning::NotRemembered(error.to_string()));
            }
            (findings, Some(ready.problem))
        }
    };
    drop(line);
    INTERRUPT.stop_deferring();
    findings.facts.build_seconds += build_seconds;
    findings.facts.file = (flags.file.as_ref()).map_or_else(
        || flags.cmd.clone().unwrap_or_default(),
        |file| file.display().to_string(),
    );
    findings
        .warnings
        .iter()
        .for_each(|warning| terminal::warning(&wording::warning(warning)));
    present(flags, &home, &findings, problem.as_ref())
}

fn judge(
    flags: &HuntFlags,
    ready: &Ready,
    options: Options,
    line: &ProgressLine,
    search: impl FnOnce(ReadyHunt<'_>) -> Result<Findings>,
) -> Result<Findings> {
    let progress = |progress: Progress<'_>| {
        match progress {
            Progress::Searching { .. } => INTERRUPT.stop_deferring(),
            // The first sign of a failure.
            _ if INTERRUPT.defer() && flags.verbose => {
                line.aside(|| {
                    terminal::note(&tr!(
                        "found a failure; shrinking it",
                        "반례를 찾았습니다. 줄이는 중입니다"
                    ))
                });
            }
            _ => {}
        }
        line.show(progress);
    };
    let session = Session {
        problem: &ready.problem,
        program: &ready.program,
        source: &ready.source,
        fastest_runner: flags.search.fastest_runner(),
        confidence: ready.confidence.clone(),
        progress: &progress,
    };
    let warnings = &ready.problem.warnings;
    let mut findings = search(ReadyHunt {
        session,
        options,
        line,
    })
    .inspect_err(|_| {
        INTERRUPT.stop_deferring();
        // They may well be the cause.
        line.aside(|| {
            warnings
                .iter()
                .for_each(|warning| terminal::warning(&wording::warning(warning)))
        });
    })?;
    findings.warnings.splice(..0, warnings.iter().cloned());
    Ok(findings)
}

fn present(
    flags: &HuntFlags,
    home: &Home,
    findings: &Findings,
    problem: Option<&Problem>,
) -> Result<Status> {
    let facts = &findings.facts;
    // The report is printed even if a file cannot be written, so that the finding is not lost.
    let written = (flags.output.as_ref().zip(facts.input.as_ref()))
        .map(|(path, input)| std::fs::write(path, input).at(path));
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
            let presentation = Presentation {
                problem,
                input_file: output.or_else(|| file_for(&facts.input)),
                generated_file: file_for(&facts.generated_input),
                again: again(flags, facts.seed),
                verbose: flags.verbose,
            };
            terminal::print(&report::text(findings, &presentation))?;
        }
    }
    written.transpose()?;
    Ok(match facts.verdict.is_failure() {
        true => Status::Fails,
        false if was_interrupted() => Status::Undecided,
        false => Status::Fine,
    })
}

/// The command as it was typed, with its seed.
fn again(flags: &HuntFlags, seed: u64) -> String {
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

/// Refuses, before any work, an `--output` that cannot be written or that would destroy a file.
fn check_output<'a>(
    output: &Path,
    given: impl Iterator<Item = &'a Path>,
    assignment: &Assignment,
) -> Result<()> {
    files::refuse_overwrite("--output", output, given)?;
    if let Assignment::Solves(reference, _) = assignment {
        files::refuse_overwrite("--output", output, reference.files()?.paths())?;
    }
    let shown = output.display();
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
