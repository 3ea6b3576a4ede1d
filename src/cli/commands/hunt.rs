//! `banrye hunt`.

use std::time::Duration;

use crate::cli::Status;
use crate::cli::hunting::{self, HuntFlags};
use crate::error::Result;
use crate::load::Purpose;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Confirming and explaining a failure come on top, and with slow programs take a few seconds.
const HURRY_AFTER: Duration = Duration::from_secs(13);

/// Search for the smallest input on which a solution fails
#[derive(clap::Args)]
#[command(after_help = "\
Without --time or --cases the search takes about 10 seconds. It starts from the tests that
`banrye test` finds. For Baekjoon's problems, run `banrye collection clone` once.

Examples:
  banrye hunt my.cpp
  banrye hunt Main.java --problem 9328 --time 60
  banrye hunt my.py --watch
  banrye hunt my.cpp --brute slow.py --spec spec.txt --save
  banrye hunt my.cpp --brute slow.py --gen gen.py
  banrye hunt --cmd 'ruby my.rb' --problem fire")]
pub(crate) struct Arguments {
    /// Hunt again whenever the file is saved
    #[arg(long, requires = "file")]
    watch: bool,
    #[command(flatten)]
    flags: HuntFlags,
}

pub(super) fn run(Arguments { watch, flags }: Arguments) -> Result<Status> {
    if watch {
        hunting::watch(&flags, || hunt(&flags))
    } else {
        hunt(&flags)
    }
}

fn hunt(flags: &HuntFlags) -> Result<Status> {
    hunting::run(Purpose::Judge, flags, None, |mut prepared| {
        let options = &mut prepared.options;
        if options.cases.is_none() && options.time.is_none() {
            options.time = Some(DEFAULT_TIME);
            options.hurry_after = Some(HURRY_AFTER);
        }
        prepared.session.hunt(&prepared.options)
    })
}
