//! `banrye corpus export`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Location;
use crate::api::DEFAULT_MAX_SIDE;
use crate::cli::commands::problem_argument::{HELP, OwnFlags};
use crate::cli::hunting::interrupt::without_interruption;
use crate::cli::{Status, terminal};
use crate::corpus::Folder;
use crate::error::Result;
use crate::executor::Mode;
use crate::files;
use crate::load::Purpose;
use crate::problem::{Drawn, Stage, Stream};
use crate::report::printable;

const GENERATED: u64 = 64;

/// Write seeds for a fuzzer: your corpus, and small samples, shapes and random inputs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye corpus export fire fuzz/corpus/fire
  banrye corpus export spec.txt fuzz/corpus/solve")]
pub(super) struct Arguments {
    #[arg(value_name = "P", help = HELP)]
    problem: String,
    /// Made if it is missing; no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    own: OwnFlags,
}

pub(super) fn run(arguments: &Arguments, location: &Location) -> Result<Status> {
    let Arguments {
        problem,
        folder,
        own,
    } = arguments;
    let problem = own.load(problem, Some(DEFAULT_MAX_SIDE), Purpose::Generate)?;
    let entries = Folder::open(&location.root)?.read(&problem.label.name)?;
    let mut inputs = Vec::from_iter(entries.into_iter().map(|it| problem.given(it.input)));
    inputs.extend(problem.stored());
    inputs.extend(problem.first_generated(GENERATED));
    let shapes = Stream::plain(Stage::Limits, 0);
    let shapes = problem.draw(shapes, 0..problem.round_length(Stage::Limits))?;
    let shapes = shapes.into_iter().filter_map(Drawn::into_input);
    inputs.extend(shapes.filter(|input| input.is_small()));

    // Named by their contents, so a second export adds only what is new.
    let mut seeds = BTreeMap::new();
    for mut input in inputs {
        let name = blake3::hash(input.text.as_bytes()).to_hex();
        let path = folder.join(format!("seed-{}", &name[..16]));
        if !path.exists() && problem.validate(&mut input, Mode::Fast)?.is_none() {
            seeds.insert(path, input.text);
        }
    }
    let (count, folder) = (seeds.len(), folder.display());
    without_interruption(|| files::create_all(&Vec::from_iter(seeds)))?;
    terminal::print(&printable(&tr!(
        "New seeds in {folder}: {count}.\n",
        "{folder}에 시드 {count}개를 추가했습니다.\n"
    )))?;
    Ok(Status::Fine)
}
