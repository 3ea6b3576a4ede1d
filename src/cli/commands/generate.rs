//! `banrye gen`.

use std::hash::{BuildHasher, RandomState};

use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::error::{Error, Result};
use crate::problem::builtin::{BuiltIn, Extreme, random_at};

/// Print one legal input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye gen fire --seed 7
  banrye gen keys --max-size 4
  banrye gen fire --shape longest-route > longest.txt")]
pub(crate) struct Arguments {
    /// A name, number or Korean title
    #[arg(value_name = "P")]
    problem: String,
    /// The same seed and size give the same input [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// No side longer than this [default: 12, or the problem's limit with --shape]
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// One of the inputs at the limits, as `banrye problems P` lists them
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
}

/// Fits a screen.
const DEFAULT_SIDE: usize = 12;

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = built_in_problem(&arguments.problem)?;
    let (name, least) = (problem.info().name, problem.info().min_side);
    if let Some(size) = arguments.max_size.filter(|&size| size < least) {
        return Err(Error::Usage(tr!(
            "--max-size is {size}, but no input of {name} has a side under {least}",
            "--max-size 값이 {size}인데 {name} 문제의 한 변은 {least} 이상입니다"
        )));
    }
    let shape = arguments
        .shape
        .map(|shape| extreme(problem, &shape))
        .transpose()?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        terminal::note(&format!("--seed {seed}"));
        seed
    });
    let (mut random, mut input) = (random_at(seed, 0), String::new());
    match shape {
        Some(shape) => (shape.build)(
            &mut random,
            arguments.max_size.unwrap_or(problem.info().max_side),
            &mut input,
        ),
        None => problem.random(
            &mut random,
            arguments.max_size.unwrap_or(DEFAULT_SIDE),
            &mut input,
        ),
    }
    terminal::print(&input)?;
    Ok(Status::Fine)
}

fn extreme(problem: &dyn BuiltIn, shape: &str) -> Result<&'static Extreme> {
    let extremes = problem.extremes();
    extremes
        .iter()
        .find(|extreme| extreme.name == shape)
        .ok_or_else(|| {
            let known: Vec<&str> = extremes.iter().map(|extreme| extreme.name).collect();
            let (name, known) = (problem.info().name, known.join(", "));
            Error::Usage(tr!(
                "{name} has no shape `{shape}`; it has: {known}",
                "{name} 문제에는 `{shape}` 모양이 없습니다. 있는 모양: {known}"
            ))
        })
}
