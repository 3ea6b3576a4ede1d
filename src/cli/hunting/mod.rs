//! What `test`, `hunt` and `shrink` share: from a file name and flags to a printed report.

mod fixing;
pub(super) mod interrupt;
mod present;
mod progress;
mod remembered;
mod target;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::flags::{ProblemFlags, SearchFlags};
use super::{Status, UndecidedFlag, terminal};
use crate::error::Result;
use crate::executor::RunnerKind;
use crate::findings::{Findings, Warning};
use crate::home::Home;
use crate::load::Purpose;
use crate::report::wording;
use crate::run::{Builder, Language};
use crate::search::{Observer, Options, Progress};
use crate::session::Session;
use interrupt::INTERRUPT;
use present::{check_output, present};
use progress::ProgressLine;
use target::{Ready, Target};
pub(super) use watch::watch;

/// Chosen seeds are short enough to type.
const SEEDS: u64 = 1_000_000;

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct SolutionFlags {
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
    #[command(flatten)]
    pub undecided: UndecidedFlag,
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct HuntFlags {
    #[command(flatten)]
    pub solution: SolutionFlags,
    /// Add the counterexample to the solution's tests, never over another
    #[arg(long, requires = "file")]
    pub save: bool,
    /// Also write the counterexample to this file
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also say how the solution was run
    #[arg(long, short)]
    pub verbose: bool,
    #[command(flatten)]
    pub fix: fixing::FixFlags,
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
        INTERRUPT.stop_deferring();
        let said = self.line.aside(talk);
        INTERRUPT.defer();
        said
    }
}

pub(super) fn was_interrupted() -> bool {
    INTERRUPT.was_received()
}

pub(super) fn test(flags: &HuntFlags) -> Result<Status> {
    run(Purpose::Test, flags, None, |ready| {
        ready.session.test(&ready.options, &|_| false)
    })
}

/// `input` is a further file that the command reads.
pub(super) fn run(
    purpose: Purpose,
    flags: &HuntFlags,
    input: Option<&Path>,
    search: impl FnOnce(ReadyHunt<'_>) -> Result<Findings>,
) -> Result<Status> {
    let home = Home::locate()?;
    let settings = flags.problem.settings(Path::new("."))?;
    let assignment = target::assign(flags, &settings, purpose)?;
    if let Some(output) = &flags.output {
        check_output(
            output,
            flags.solution.file.as_deref().into_iter().chain(input),
            &assignment,
        )?;
    }
    let builder = Builder::new(&home, super::flags::sandbox(flags.search.no_sandbox))?;
    let seed = (flags.search.seed).unwrap_or_else(|| RandomState::new().hash_one(0) % SEEDS);

    INTERRUPT.defer();
    let (line, started) = (ProgressLine::start(), Instant::now());
    let target = target::prepare(flags, assignment, &settings, &builder, purpose)
        .inspect_err(|_| INTERRUPT.stop_deferring())?;
    let build_seconds = started.elapsed().as_secs_f64();
    let (mut findings, hunted) = match target {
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
                is_time_binding: flags.search.time.is_some(),
                cases: flags.search.cases,
                strict_time: flags.search.strict_time,
                first_inputs: remembered::recall(&home, &settings, &ready.problem)?,
                interrupted: INTERRUPT.received.clone(),
                ..Options::new(&ready.problem, seed)
            };
            let findings = judge(flags, &ready, options.clone(), &line, search);
            let mut findings =
                findings.map_err(|error| remembered::keep_disagreement(&home, error))?;
            if let Err(error) = remembered::remember(&home, &ready.problem, &findings) {
                findings.warn(Warning::NotRemembered(error.to_string()));
            }
            (findings, Some((ready, options)))
        }
    };
    drop(line);
    INTERRUPT.stop_deferring();
    findings.facts.build_seconds += build_seconds;
    findings.facts.file = (flags.solution.file.as_ref()).map_or_else(
        || flags.solution.cmd.clone().unwrap_or_default(),
        |file| file.display().to_string(),
    );
    let shown = findings
        .warnings
        .iter()
        .filter(|it| !settings.mute.iter().any(|id| id == it.id()));
    shown.for_each(|warning| terminal::warning(&wording::warning(warning)));
    let search_fix = |findings: &Findings| {
        let (ready, options) = hunted.as_ref()?;
        (flags.fix).search(&session(flags, ready, &|_| {}), options, findings)
    };
    // JSON is one object, but a person reads the counterexample while the search goes on.
    let is_json = flags.solution.format == Format::Json;
    if is_json {
        findings.facts.fix = search_fix(&findings).and_then(Result::ok);
    }
    let ready = hunted.as_ref().map(|(ready, _)| &**ready);
    let status = present(flags, &home, &findings, ready, purpose)?;
    if !is_json && let Some(searched) = search_fix(&findings) {
        terminal::print(&wording::fix(&searched))?;
    }
    Ok(flags.solution.undecided.apply(status, &settings))
}

fn judge(
    flags: &HuntFlags,
    ready: &Ready,
    options: Options,
    line: &ProgressLine,
    search: impl FnOnce(ReadyHunt<'_>) -> Result<Findings>,
) -> Result<Findings> {
    let has_failed = AtomicBool::new(false);
    let progress = |progress: Progress<'_>| {
        let is_first_failure = !matches!(progress, Progress::Searching { .. })
            && !has_failed.swap(true, Ordering::Relaxed);
        if is_first_failure && flags.verbose {
            let note = tr!(
                "found a failure; shrinking it",
                "반례를 찾았습니다. 줄이는 중입니다"
            );
            line.aside(|| terminal::note(&note));
        }
        line.show(progress);
    };
    let session = session(flags, ready, &progress);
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

fn session<'a>(flags: &HuntFlags, ready: &'a Ready, progress: Observer<'a>) -> Session<'a> {
    Session {
        problem: &ready.problem,
        program: &ready.program,
        source: &ready.source,
        fastest_runner: RunnerKind::fastest(flags.search.fresh_process),
        confidence: ready.confidence.clone(),
        time_limit: None,
        progress,
    }
}
