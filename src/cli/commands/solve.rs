//! `banrye solve`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::problem_argument::{HELP, OwnFlags};
use super::read_input;
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::load::Purpose;
use crate::problem::Problem;

/// Print the right output for an input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye solve fire maze.txt
  banrye gen keys --seed 7 | banrye solve keys
  banrye solve 11967 rooms.txt --reference
  banrye solve spec.txt input.txt --brute slow.py")]
pub(crate) struct Arguments {
    #[arg(value_name = "P", help = HELP)]
    problem: String,
    /// A file, as pasted or saved [default: standard input]
    input: Option<PathBuf>,
    /// Answer with a built-in problem's naive reference, not its optimized solver
    #[arg(long)]
    reference: bool,
    #[command(flatten)]
    own: OwnFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = arguments
        .own
        .load(&arguments.problem, None, Purpose::Solve)?;
    let mut output = String::new();
    for input in read_input::pasted(&problem, arguments.input.as_deref())? {
        match arguments
            .reference
            .then(|| by_reference(&problem, &input))
            .flatten()
        {
            Some(answer) => output += &answer,
            None => output += &String::from_utf8_lossy(&read_input::answer(&problem, &input)?),
        }
    }
    terminal::print(&output)?;
    Ok(Status::Fine)
}

/// The reference's time depends on the shape more than the size, so a clock decides on the note.
fn by_reference(problem: &Problem, input: &str) -> Option<String> {
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                terminal::note(&tr!(
                    "the reference sweeps the whole grid once for every step, which can take very long on a large input; without --reference the answer comes at once",
                    "기준 풀이는 한 단계마다 격자 전체를 훑기 때문에 큰 입력에서는 매우 오래 걸릴 수 있습니다. --reference를 빼면 바로 답이 나옵니다"
                ));
            }
        });
        let output = problem
            .oracle
            .as_ref()
            .and_then(|oracle| oracle.reference(input));
        drop(running);
        output
    })
}
