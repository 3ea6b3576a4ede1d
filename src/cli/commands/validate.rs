//! `banrye validate`.

use std::path::PathBuf;

use super::read_input::Source;
use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::report::printable;

/// Say whether an input is strictly legal, and where it is not
#[derive(clap::Args)]
#[command(after_help = "\
Nothing is forgiven: single spaces, LF line ends, and a line break at the end.
The exit status is 0 for a legal input and 1 for any other.

Examples:
  banrye validate fire maze.txt
  python3 gen.py 7 | banrye validate lights")]
pub(crate) struct Arguments {
    /// A name, number or Korean title
    #[arg(value_name = "P")]
    problem: String,
    /// A file [default: standard input]
    input: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = built_in_problem(&arguments.problem)?;
    let name = problem.info().name;
    let shape =
        Source::open(arguments.input.as_deref())?.parse(problem.info().max_bytes, |bytes| {
            problem.validate(bytes)?;
            Ok(problem.describe(&String::from_utf8_lossy(bytes)))
        })?;
    let (verdict, status) = match shape {
        Ok(shape) => (
            tr!(
                "A legal input of {name}: {shape}\n",
                "{name} 문제의 올바른 입력입니다: {shape}\n"
            ),
            Status::Fine,
        ),
        Err(error) => (
            tr!(
                "Not a legal input of {name}: {error}\n",
                "{name} 문제의 올바른 입력이 아닙니다: {error}\n"
            ),
            Status::Fails,
        ),
    };
    terminal::print(&printable(&verdict))?;
    Ok(status)
}
