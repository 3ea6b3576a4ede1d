//! Building the solution and settling which problem it is held to.

use std::path::Path;
use std::{panic, thread};

use super::HuntFlags;
use crate::error::{Error, Result};
use crate::identify::{self, Candidates, Confidence, Identity};
use crate::problem::Problem;
use crate::problem::builtin::{self, BuiltIn};
use crate::problem::programs::{Purpose, Toolbox};
use crate::run::{Build, BuildOptions, Builder, OnlineJudge, Program, read_source};
use crate::session::{Assignment, ProblemRef};
use crate::settings::Settings;

pub(super) enum Target {
    Ready(Box<Ready>),
    /// The solution does not compile.
    Rejected {
        problem: Option<String>,
        compiler_output: String,
    },
}

pub(super) struct Ready {
    pub problem: Problem,
    pub program: Program,
    pub source: String,
    pub confidence: Confidence,
}

/// What the flags and the file say of its problem.
pub(super) fn assign(flags: &HuntFlags, settings: &Settings) -> Result<Assignment> {
    if let Some(named) = flags.problem.named(settings)? {
        return Ok(Assignment::Solves(named, Confidence::Confirmed));
    }
    let sources = flags.problem.sources(settings);
    let assignment = match flags
        .file
        .as_ref()
        .filter(|_| !flags.problem.gives_inputs())
    {
        Some(file) => Assignment::of(file, &source(flags)?, settings, &sources)?,
        None => Assignment::MaySolve(Candidates::default()),
    };
    Ok(match assignment {
        // A brute force alone gets its inputs from the folder that the file is named for.
        Assignment::Solves(ProblemRef::Own(_), _) => assignment,
        _ if flags.problem.has_own_files() => {
            Assignment::Solves(ProblemRef::own(sources), Confidence::Confirmed)
        }
        _ => assignment,
    })
}

pub(super) fn prepare(
    flags: &HuntFlags,
    assignment: Assignment,
    settings: &Settings,
    builder: &Builder,
) -> Result<Target> {
    let toolbox = Toolbox {
        builder: builder.clone(),
        options: settings.build_options(Path::new("")),
        fastest_runner: flags.search.fastest_runner(),
    };
    let load = |reference: &ProblemRef| {
        reference.load(&toolbox, flags.search.max_side(reference)?, Purpose::Judge)
    };
    let (build, loaded) = match &assignment {
        Assignment::MaySolve(_) | Assignment::Other(_) => {
            (build(flags, settings, OnlineJudge::Unknown, builder), None)
        }
        // Both mostly wait for compilers.
        Assignment::Solves(reference, _) => thread::scope(|scope| {
            let loading = scope.spawn(|| load(reference));
            let build = build(flags, settings, reference.online_judge(), builder);
            (
                build,
                Some(
                    loading
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                ),
            )
        }),
    };
    let program = match build? {
        Build::Ready(program) => program,
        Build::Rejected(compiler_output) => {
            return Ok(Target::Rejected {
                problem: name(&assignment),
                compiler_output,
            });
        }
    };
    let (reference, confidence) = match assignment {
        Assignment::Solves(reference, confidence) => (reference, confidence),
        unsettled => {
            let sources = flags.problem.sources(settings);
            (
                ProblemRef::built_in(settle(unsettled, &program)?, &sources),
                Confidence::Confirmed,
            )
        }
    };
    let problem = loaded.unwrap_or_else(|| load(&reference))?;
    Ok(Target::Ready(Box::new(Ready {
        problem,
        program,
        source: source(flags)?,
        confidence,
    })))
}

fn source(flags: &HuntFlags) -> Result<String> {
    match &flags.file {
        // A command's file may well be a binary.
        Some(file) if flags.cmd.is_some() => Ok(read_source(file).unwrap_or_default()),
        Some(file) => read_source(file),
        None => Ok(String::new()),
    }
}

fn build(
    flags: &HuntFlags,
    settings: &Settings,
    judge: OnlineJudge,
    builder: &Builder,
) -> Result<Build> {
    let file = flags.file.as_deref().unwrap_or(Path::new(""));
    let Some(command) = &flags.cmd else {
        let options = settings.build_options(file);
        let language = flags.language.or(options.language);
        return builder.build(
            file,
            &BuildOptions {
                language,
                judge,
                ..options
            },
        );
    };
    let name = file.to_string_lossy();
    let command = match shlex::try_quote(&name) {
        Ok(quoted) if flags.file.is_some() => command.replace("{}", &quoted),
        _ => command.clone(),
    };
    builder.command(&command).map(Build::Ready)
}

/// Asks the program itself where its path and source left doubt.
fn settle(assignment: Assignment, program: &Program) -> Result<&'static dyn BuiltIn> {
    let settled = match &assignment {
        Assignment::MaySolve(candidates) => identify::by_running(program, candidates)?,
        // The number in a file's name may be a date.
        _ => identify::by_running(program, &Candidates::default())?,
    };
    match (settled, assignment) {
        (Identity::BuiltIn(problem), _) => Ok(problem),
        (_, Assignment::Other(other)) => Err(unknown(&other)),
        (Identity::Uncertain(candidates), _) => Err(uncertain(&candidates)),
        _ => Err(uncertain(&Candidates::default())),
    }
}

fn name(assignment: &Assignment) -> Option<String> {
    match assignment {
        Assignment::Solves(ProblemRef::Own(sources), _) => Some(
            sources
                .folder
                .as_ref()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        ),
        Assignment::Solves(reference, _) => reference.built_in_name().map(str::to_owned),
        Assignment::MaySolve(Candidates {
            problems,
            exhaustive: true,
        }) => Some(problems.first()?.info().name.to_owned()),
        Assignment::MaySolve(_) | Assignment::Other(_) => None,
    }
}

fn unknown(other: &str) -> Error {
    let known = listed(builtin::all());
    Error::Usage(tr!(
        "this looks like a solution to {other}, which is not built in. Give --collection, or --brute with --spec or --gen, or name the problem with --problem: a problem folder, or one of {known}",
        "{other}의 풀이로 보이는데, 내장된 문제가 아닙니다. --collection을 주거나, --brute와 함께 --spec이나 --gen을 주거나, --problem으로 문제 폴더나 다음 중 하나를 지정하세요: {known}"
    ))
}

fn uncertain(candidates: &Candidates) -> Error {
    let known = if candidates.problems.is_empty() {
        listed(builtin::all())
    } else {
        listed(candidates.problems.iter().copied())
    };
    Error::Usage(tr!(
        "cannot tell for certain which problem this solves; name it with --problem, or give --brute with --spec. Candidates: {known}",
        "어느 문제의 풀이인지 확실하지 않습니다. --problem으로 지정하거나 --brute와 --spec을 주세요. 후보: {known}"
    ))
}

fn listed(problems: impl Iterator<Item = &'static dyn BuiltIn>) -> String {
    let names =
        problems.map(|problem| format!("{} ({})", problem.info().name, problem.info().number));
    names.collect::<Vec<_>>().join(", ")
}
