//! `banrye shrink`.

use std::path::PathBuf;

use super::read_input;
use crate::cli::Status;
use crate::cli::hunting::{self, HuntFlags};
use crate::error::Result;
use crate::load::Purpose;

/// Shrink a failing input that you already have
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye shrink my.cpp --input big.txt
  banrye shrink my.py --problem keys < pasted.txt
  banrye shrink my.cpp --brute slow.py --validator valid.py --input big.txt")]
pub(crate) struct Arguments {
    /// The failing input [default: standard input]
    #[arg(long, short, value_name = "INPUT")]
    input: Option<PathBuf>,
    #[command(flatten)]
    flags: HuntFlags,
}

pub(super) fn run(Arguments { input, flags }: Arguments) -> Result<Status> {
    hunting::run(Purpose::Judge, &flags, input.as_deref(), |prepared| {
        let inputs =
            prepared.aside(|| read_input::pasted(prepared.session.problem, input.as_deref()))?;
        prepared.session.shrink(&inputs, &prepared.options)
    })
}
