//! Building the solution and settling which problem it is held to.

use std::path::Path;
use std::{panic, thread};

use super::HuntFlags;
use crate::error::{Error, Result};
use crate::identify::{self, Candidates, Confidence, Identity};
use crate::problem::Problem;
use crate::problem::builtin::{self, BuiltIn};
use crate::problem::files::Sources;
use crate::problem::programs::{Purpose, Toolbox};
use crate::run::{Build, BuildOptions, Builder, OnlineJudge, Program, read_source};
use crate::session::ProblemRef;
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

/// What the flags and the file's name and text say of its problem.
pub(super) enum Claim {
    Solves(ProblemRef, Confidence),
    /// Only the program's answers to samples can tell.
    Unsettled(Identity),
}

pub(super) fn claim(flags: &HuntFlags, settings: &Settings) -> Result<Claim> {
    let sources = flags.problem.sources(settings);
    if let Some(named) = flags.problem.named(settings)? {
        return Ok(Claim::Solves(named, Confidence::Confirmed));
    }
    let own = || Claim::Solves(ProblemRef::own(sources.clone()), Confidence::Confirmed);
    let Some(file) = flags
        .file
        .as_ref()
        .filter(|_| !flags.problem.gives_inputs())
    else {
        let unknown = Claim::Unsettled(Identity::Uncertain(Candidates::default()));
        return Ok(if flags.problem.has_own_files() {
            own()
        } else {
            unknown
        });
    };
    let source = source(flags)?;
    let identity = identify::from_file(file, &source, settings);
    let confidence = identify::confidence(&identity, file, &source, settings);
    Ok(match identity {
        Identity::Folder(folder) => Claim::Solves(
            ProblemRef::own(Sources {
                folder: Some(folder),
                ..sources
            }),
            confidence,
        ),
        _ if flags.problem.has_own_files() => own(),
        Identity::BuiltIn(problem) => {
            Claim::Solves(ProblemRef::built_in(problem, &sources), confidence)
        }
        unsettled => Claim::Unsettled(unsettled),
    })
}

pub(super) fn prepare(
    flags: &HuntFlags,
    claim: Claim,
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
    let (build, loaded) = match &claim {
        Claim::Unsettled(_) => (build(flags, settings, OnlineJudge::Unknown, builder), None),
        // Both mostly wait for compilers.
        Claim::Solves(reference, _) => thread::scope(|scope| {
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
                problem: name(&claim),
                compiler_output,
            });
        }
    };
    let (reference, confidence) = match claim {
        Claim::Solves(reference, confidence) => (reference, confidence),
        Claim::Unsettled(identity) => {
            let sources = flags.problem.sources(settings);
            (
                ProblemRef::built_in(settle(identity, &program)?, &sources),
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
fn settle(identity: Identity, program: &Program) -> Result<&'static dyn BuiltIn> {
    let settled = match &identity {
        Identity::Uncertain(candidates) => identify::by_running(program, candidates)?,
        // The number in a file's name may be a date.
        _ => identify::by_running(program, &Candidates::default())?,
    };
    match (settled, identity) {
        (Identity::BuiltIn(problem), _) => Ok(problem),
        (_, Identity::Other(other)) => Err(unknown(&other)),
        (Identity::Uncertain(candidates), _) => Err(uncertain(&candidates)),
        _ => Err(uncertain(&Candidates::default())),
    }
}

fn name(claim: &Claim) -> Option<String> {
    match claim {
        Claim::Solves(ProblemRef::Own(sources), _) => Some(
            sources
                .folder
                .as_ref()?
                .file_name()?
                .to_string_lossy()
                .into_owned(),
        ),
        Claim::Solves(reference, _) => reference.built_in_name().map(str::to_owned),
        Claim::Unsettled(Identity::Uncertain(Candidates {
            problems,
            exhaustive: true,
        })) => Some(problems.first()?.info().name.to_owned()),
        Claim::Unsettled(_) => None,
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
