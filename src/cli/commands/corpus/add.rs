//! `banrye corpus add`.

use std::path::{Path, PathBuf};

use super::Place;
use crate::api::Problem;
use crate::api::fuzzing::{shrunk_fault, solver_fault};
use crate::cli::commands::read_input;
use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::corpus::{Added, Entry, Folder};
use crate::error::{Error, Result};
use crate::report::printable;

/// Check an input and store it with its right output, never in place of another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye corpus add fire tie.txt --name tie-at-the-exit --why 'A tie goes to the fire'
  banrye gen keys --seed 7 | banrye corpus add keys --corpus tests/corpus
  banrye corpus add fire --corpus corpus --artifact fuzz/artifacts/fire/crash-0a1b")]
pub(super) struct Arguments {
    /// A name, number or Korean title
    #[arg(value_name = "P")]
    problem: String,
    /// A file, as pasted or saved [default: standard input]
    input: Option<PathBuf>,
    /// Take the input from a file that `cargo fuzz` left, and shrink it
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    artifact: Option<PathBuf>,
    /// What the input catches [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    /// One line on why it is kept
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

pub(super) fn run(arguments: Arguments, place: &Place) -> Result<Status> {
    let problem = Problem(built_in_problem(&arguments.problem)?);
    let folder = Folder::open(&place.root)?;
    let entries = match &arguments.artifact {
        Some(artifact) => vec![from_artifact(problem, artifact)?],
        None => from_text(problem, arguments.input.as_deref())?,
    };
    let built_in = if place.with_built_in {
        problem.corpus()
    } else {
        Vec::new()
    };
    for mut entry in entries {
        entry.name = arguments.name.clone().unwrap_or(entry.name);
        entry.why = arguments.why.clone().unwrap_or(entry.why);
        let path = |name: &str| folder.path(problem.name(), name).display().to_string();
        let line = match built_in.iter().find(|twin| twin.input == entry.input) {
            Some(Entry { name, .. }) => tr!(
                "Already built in: {name}\n",
                "이미 내장되어 있습니다: {name}\n"
            ),
            None => match folder.add(problem.name(), &entry)? {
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

fn from_text(problem: Problem, path: Option<&Path>) -> Result<Vec<Entry>> {
    let stem = path
        .and_then(Path::file_stem)
        .map(|stem| stem.to_string_lossy());
    let entry = |input: String| {
        let (_, output) = problem.0.second_opinion(&input);
        if let Some(fault) = solver_fault(problem, &input, &output) {
            let message = tr!(
                "banrye is at fault: {fault}",
                "banrye의 결함입니다: {fault}"
            );
            return Err(Error::Disagreement { message, input });
        }
        Ok(Entry {
            name: stem.as_deref().unwrap_or_default().to_owned(),
            why: tr!(
                "Added with `corpus add`: {}.",
                "`corpus add`로 추가한 입력: {}.",
                problem.0.describe(&input)
            ),
            input,
            output,
        })
    };
    read_input::pasted(
        &crate::problem::Problem::built_in_without_inputs(problem.0, None),
        path,
    )?
    .into_iter()
    .map(entry)
    .collect()
}

/// Shrinks while the solver is at fault, and takes the output from the reference.
fn from_artifact(problem: Problem, path: &Path) -> Result<Entry> {
    let bytes = read_input::bytes(Some(path), 1 << 20)?;
    let input = problem.from_bytes(&bytes);
    let (input, why) = match shrunk_fault(problem, &input) {
        Some((smallest, fault)) => (
            smallest,
            tr!("Found by fuzzing: {fault}.", "퍼징으로 찾음: {fault}."),
        ),
        None => {
            terminal::note(&tr!(
                "this build's solver is right on the artifact, so it is stored without shrinking",
                "이 빌드의 풀이는 이 입력을 맞히므로 줄이지 않고 저장합니다"
            ));
            (input, tr!("Found by fuzzing.", "퍼징으로 찾음."))
        }
    };
    Ok(Entry {
        name: "found-by-fuzzing".to_owned(),
        why,
        output: problem.0.reference(&input),
        input,
    })
}
