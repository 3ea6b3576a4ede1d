//! `banrye solve`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::read_input;
use crate::cli::flags::built_in_problem;
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::problem::builtin::BuiltIn;

/// Print the right output for an input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye solve fire maze.txt
  banrye gen keys --seed 7 | banrye solve keys
  banrye solve 11967 rooms.txt --reference")]
pub(crate) struct Arguments {
    /// A name, number or Korean title
    #[arg(value_name = "P")]
    problem: String,
    /// A file, as pasted or saved [default: standard input]
    input: Option<PathBuf>,
    /// Answer with the naive reference, not the optimized solver
    #[arg(long)]
    reference: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let problem = built_in_problem(&arguments.problem)?;
    let whole = crate::problem::Problem::built_in_without_inputs(problem, None);
    let inputs = read_input::pasted(&whole, arguments.input.as_deref())?;
    let output = if arguments.reference {
        by_reference(problem, &inputs)
    } else {
        String::from_utf8_lossy(
            &inputs
                .iter()
                .map(|input| read_input::answer(&whole, input))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        )
        .into_owned()
    };
    terminal::print(&output)?;
    Ok(Status::Fine)
}

/// The reference's time depends on the shape more than the size, so a clock decides on the note.
fn by_reference(problem: &dyn BuiltIn, inputs: &[String]) -> String {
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
        let output = inputs
            .iter()
            .map(|input| problem.reference(input))
            .collect();
        drop(running);
        output
    })
}
