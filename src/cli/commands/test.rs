//! `banrye test`.

use crate::cli::Status;
use crate::cli::flags::{ProblemFlags, SearchFlags};
use crate::cli::hunting::{self, HuntFlags, SolutionFlags};
use crate::error::Result;

/// Run a solution on its samples and saved tests
#[derive(clap::Args)]
#[command(after_help = "\
Tests are found beside the file: in CPH's .cph/, in test/ or tests/, or as NAME.in with NAME.out or
NAME.ans. Those of its problem are added, if it has a folder or is in the collection.

Examples:
  banrye test my.cpp
  banrye test my.py --watch
  banrye test my.cpp --samples data --tolerance 1e-6")]
pub(crate) struct Arguments {
    /// Test again whenever the file or a test is saved
    #[arg(long, requires = "file")]
    watch: bool,
    #[command(flatten)]
    solution: SolutionFlags,
    /// Call a solution too slow at the time limit itself, not at three times it
    #[arg(long)]
    strict_time: bool,
    /// Run the solution with your own rights, unconfined
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let flags = HuntFlags {
        solution: arguments.solution,
        problem: arguments.problem,
        search: SearchFlags {
            seed: Some(0),
            fresh_process: true,
            strict_time: arguments.strict_time,
            no_sandbox: arguments.no_sandbox,
            ..SearchFlags::default()
        },
        ..HuntFlags::default()
    };
    if arguments.watch {
        hunting::watch(&flags, || hunting::test(&flags))
    } else {
        hunting::test(&flags)
    }
}
