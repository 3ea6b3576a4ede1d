//! Building the solution and settling which problem it is held to.

use std::path::Path;

use super::PursuitFlags;
use crate::error::{Error, Result};
use crate::identify::{self, Candidates, Identity};
use crate::problem::builtin::{self, BuiltIn};
use crate::problem::programs::{self, Sources};
use crate::run::{Build, BuildOptions, Builder, Program, read_source};
use crate::search::{self, Task};
use crate::settings::Settings;

pub(super) enum Target {
    Ready {
        task: Box<dyn Task>,
        program: Program,
        warnings: Vec<String>,
    },
    /// The solution does not compile.
    Rejected {
        problem: Option<String>,
        words: String,
    },
}

pub(super) fn prepare(
    flags: &PursuitFlags,
    settings: &Settings,
    builder: &Builder,
) -> Result<Target> {
    let identity = identity(flags, settings)?;
    let program = match build(flags, builder)? {
        Build::Ready(program) => program,
        Build::Rejected(words) => {
            return Ok(Target::Rejected {
                problem: identity.as_ref().and_then(name),
                words,
            });
        }
    };
    let folder = match identity
        .map(|identity| settle(identity, &program))
        .transpose()?
    {
        Some(Identity::BuiltIn(problem)) => {
            let task = search::built_in(problem, max_side(flags, problem)?);
            return Ok(Target::Ready {
                task,
                program,
                warnings: Vec::new(),
            });
        }
        Some(Identity::Folder(folder)) => Some(folder),
        Some(Identity::Other(other)) => return Err(unknown(&other)),
        Some(Identity::Uncertain(candidates)) => return Err(uncertain(&candidates)),
        None => None,
    };
    let sources = Sources {
        folder,
        ..flags.problem.own_files(settings)
    };
    let (task, mut warnings) = programs::load(&sources, builder, flags.search.fastest_runner())?;
    if flags.search.max_size.is_some() {
        warnings.push(tr!(
            "--max-size applies to built-in problems only",
            "--max-size는 내장된 문제에만 적용됩니다"
        ));
    }
    Ok(Target::Ready {
        task,
        program,
        warnings,
    })
}

/// `None` if the problem is made of the user's own files alone.
fn identity(flags: &PursuitFlags, settings: &Settings) -> Result<Option<Identity>> {
    if let Some(named) = flags.problem.named(settings)? {
        return Ok(Some(named));
    }
    Ok(match &flags.file {
        _ if flags.problem.has_own_files() => None,
        // A command's file may well be a binary.
        Some(file) if flags.cmd.is_some() => Some(identify::from_file(
            file,
            &read_source(file).unwrap_or_default(),
            settings,
        )),
        Some(file) => Some(identify::from_file(file, &read_source(file)?, settings)),
        None => Some(Identity::Uncertain(Candidates::default())),
    })
}

fn build(flags: &PursuitFlags, builder: &Builder) -> Result<Build> {
    let file = flags.file.as_deref().unwrap_or(Path::new(""));
    let Some(command) = &flags.cmd else {
        return builder.build(
            file,
            &BuildOptions {
                language: flags.language,
                ..BuildOptions::default()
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
fn settle(identity: Identity, program: &Program) -> Result<Identity> {
    match &identity {
        Identity::Uncertain(candidates) => identify::by_running(program, candidates),
        // The number in a file's name may be a date.
        Identity::Other(_) => match identify::by_running(program, &Candidates::default())? {
            built_in @ Identity::BuiltIn(_) => Ok(built_in),
            _ => Ok(identity),
        },
        Identity::BuiltIn(_) | Identity::Folder(_) => Ok(identity),
    }
}

fn name(identity: &Identity) -> Option<String> {
    match identity {
        Identity::BuiltIn(problem) => Some(problem.info().name.to_owned()),
        Identity::Folder(folder) => Some(folder.file_name()?.to_string_lossy().into_owned()),
        Identity::Uncertain(Candidates {
            problems,
            exhaustive: true,
        }) => Some(problems.first()?.info().name.to_owned()),
        _ => None,
    }
}

fn max_side(flags: &PursuitFlags, problem: &dyn BuiltIn) -> Result<Option<usize>> {
    let (name, least) = (problem.info().name, problem.info().min_side);
    match flags.search.max_size.map(usize::from) {
        Some(side) if side < least => Err(Error::Usage(tr!(
            "--max-size {side} leaves no input: the least side in {name} is {least}",
            "--max-size {side}(으)로는 입력을 만들 수 없습니다. {name}의 한 변은 {least} 이상입니다"
        ))),
        side => Ok(side),
    }
}

fn unknown(other: &str) -> Error {
    let known = listed(builtin::all());
    Error::Usage(tr!(
        "this looks like a solution to {other}, which is not built in. Give --brute and --gen, or name the problem with --problem: a problem folder, or one of {known}",
        "{other}의 풀이로 보이는데, 내장된 문제가 아닙니다. --brute와 --gen을 주거나, --problem으로 문제 폴더나 다음 중 하나를 지정하세요: {known}"
    ))
}

fn uncertain(candidates: &Candidates) -> Error {
    let known = if candidates.problems.is_empty() {
        listed(builtin::all())
    } else {
        listed(candidates.problems.iter().copied())
    };
    Error::Usage(tr!(
        "cannot tell for certain which problem this solves; name it with --problem. Candidates: {known}",
        "어느 문제의 풀이인지 확실하지 않습니다. --problem으로 지정하세요. 후보: {known}"
    ))
}

fn listed(problems: impl Iterator<Item = &'static dyn BuiltIn>) -> String {
    problems
        .map(|problem| format!("{} ({})", problem.info().name, problem.info().number))
        .collect::<Vec<_>>()
        .join(", ")
}
