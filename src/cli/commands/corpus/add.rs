//! `banrye corpus add`.

use std::path::{Path, PathBuf};

use super::Location;
use crate::api;
use crate::api::fuzzing::{shrunk_fault, solver_fault};
use crate::cli::commands::problem_argument::{HELP, OwnFlags};
use crate::cli::commands::read_input;
use crate::cli::{Status, terminal};
use crate::corpus::{self, Added, Entry, Folder, artifact};
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::load::Purpose;
use crate::problem::{CrossCheck, Problem};
use crate::report::printable;

/// Check an input and store it with its right output, never in place of another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye corpus add fire tie.txt --name tie-at-the-exit --why 'A tie goes to the fire'
  banrye gen keys --seed 7 | banrye corpus add keys --corpus tests/corpus
  banrye corpus add fire --corpus corpus --artifact fuzz/artifacts/fire/crash-0a1b")]
pub(super) struct Arguments {
    #[arg(value_name = "P", help = HELP)]
    problem: String,
    /// A file, as pasted or saved [default: standard input]
    input: Option<PathBuf>,
    /// Take the input from a file that `cargo fuzz` left, shrunk
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    artifact: Option<PathBuf>,
    /// What the input catches [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// One line on why it is kept
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
    #[command(flatten)]
    own: OwnFlags,
}

pub(super) fn run(arguments: Arguments, location: &Location) -> Result<Status> {
    // The library decodes a fuzzer's bytes at this size.
    let max_side = arguments.artifact.as_ref().map(|_| api::DEFAULT_MAX_SIDE);
    let problem = arguments
        .own
        .load(&arguments.problem, max_side, Purpose::Solve)?;
    let name = &problem.label.name;
    let folder = Folder::open(&location.root)?;
    let entries = match &arguments.artifact {
        Some(artifact) => vec![from_artifact(&problem, artifact)?],
        None => from_text(&problem, arguments.input.as_deref())?,
    };
    let built_in = if location.with_built_in {
        corpus::embedded(name)
    } else {
        Vec::new()
    };
    for mut entry in entries {
        entry.name = arguments.name.clone().unwrap_or(entry.name);
        entry.why = arguments.why.clone().unwrap_or(entry.why);
        let path = |entry: &str| folder.path(name, entry).display().to_string();
        let line = match built_in.iter().find(|twin| twin.input == entry.input) {
            Some(Entry { name, .. }) => tr!(
                "Already built in: {name}\n",
                "이미 내장되어 있습니다: {name}\n"
            ),
            None => match folder.store(name, &entry)? {
                Added::New(name) => tr!("Added {}\n", "추가했습니다: {}\n", path(&name)),
                Added::AlreadyThere(name) => {
                    tr!("Already there: {}\n", "이미 있습니다: {}\n", path(&name))
                }
            },
        };
        terminal::print(&printable(&line))?;
    }
    Ok(Status::Fine)
}

fn from_text(problem: &Problem, path: Option<&Path>) -> Result<Vec<Entry>> {
    let stem = path
        .and_then(Path::file_stem)
        .map(|stem| stem.to_string_lossy());
    let entry = |input: String| {
        let output = confirmed_answer(problem, &input)?;
        Ok(Entry {
            name: stem.as_deref().unwrap_or_default().to_owned(),
            why: tr!(
                "Added with `corpus add`: {}.",
                "`corpus add`로 추가한 입력: {}.",
                problem.layout.describe(&input)
            ),
            input,
            output,
        })
    };
    read_input::pasted(problem, path)?
        .into_iter()
        .map(entry)
        .collect()
}

fn confirmed_answer(problem: &Problem, input: &str) -> Result<String> {
    let answer = read_input::answer(problem, input)?;
    let checked = (problem.oracle.as_ref())
        .map(|oracle| oracle.cross_check(problem, &problem.given(input.to_owned()), &answer));
    match checked.transpose()? {
        Some(CrossCheck::Refuted(fault)) => return Err(fault.into()),
        Some(CrossCheck::Stale) => return confirmed_answer(problem, input),
        Some(CrossCheck::Confirmed(_)) | None => {}
    }
    let answer = String::from_utf8_lossy(&answer).into_owned();
    // A built-in solver has several paths, and all must agree.
    let built_in = api::Problem::find(&problem.label.key);
    match built_in.and_then(|built_in| solver_fault(built_in, input, &answer)) {
        Some(fault) => Err(Error::Disagreement {
            message: tr!(
                "banrye is at fault: {fault}",
                "banrye의 결함입니다: {fault}"
            ),
            input: input.to_owned(),
        }),
        None => Ok(answer),
    }
}

/// The input as the target shrank it, or else shrunk while a built-in solver is at fault.
fn from_artifact(problem: &Problem, path: &Path) -> Result<Entry> {
    let bytes = read_input::bytes(Some(path), 1 << 20)?;
    let entry = |why, input, output| Entry {
        name: "found-by-fuzzing".to_owned(),
        why,
        input,
        output,
    };
    let built_in = api::Problem::find(&problem.label.key);
    let decoded = match built_in {
        Some(built_in) => Some(built_in.from_bytes(&bytes)),
        None if problem.layout.validate(&bytes).is_ok() => String::from_utf8(bytes.clone()).ok(),
        None => problem.space.as_deref().and_then(|space| {
            let side = |input: &str| problem.layout.side(input);
            api::decode(&bytes, space, problem.scale().max_side, &[], &side)
        }),
    };
    // A target that takes a `Legal` input has seen only the decoded text.
    let shrunk = match (artifact::shrunk_input(path, &bytes)?, &decoded) {
        (None, Some(text)) => artifact::shrunk_input(path, text.as_bytes())?,
        (shrunk, _) => shrunk,
    };
    let is_shrunk = shrunk.is_some() || artifact::is_shrunk(path);
    let input = shrunk.or(decoded).ok_or_else(|| {
        Error::Usage(tr!(
            "--artifact needs a built-in problem or a spec",
            "--artifact에는 내장된 문제나 명세가 필요합니다"
        ))
    })?;
    let mut input = problem.given(input);
    if let Some(fault) = problem.validate(&mut input, Mode::Fresh)? {
        return Err(fault.into());
    }
    if let Some(built_in) = built_in
        && let Some((smallest, fault)) = shrunk_fault(built_in, &input.text)
        && let Ok(output) = built_in.reference(&smallest)
    {
        let why = tr!("Found by fuzzing: {fault}.", "퍼징으로 찾음: {fault}.");
        return Ok(entry(why, smallest, output));
    }
    if !is_shrunk {
        terminal::note(&tr!(
            "no shrunk input lies beside the artifact, so it is stored without shrinking; `cargo fuzz run TARGET ARTIFACT` leaves one",
            "아티팩트 옆에 줄인 입력이 없어 줄이지 않고 저장합니다. `cargo fuzz run TARGET ARTIFACT`를 실행하면 생깁니다"
        ));
    }
    let output = confirmed_answer(problem, &input.text)?;
    let why = tr!("Found by fuzzing.", "퍼징으로 찾음.");
    Ok(entry(why, input.text, output))
}
