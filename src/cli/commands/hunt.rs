//! `banrye hunt`.

use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use crate::cli::pursuit::{self, PursuitFlags};
use crate::cli::{Status, terminal};
use crate::error::Result;
use crate::search;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const WATCH_INTERVAL: Duration = Duration::from_millis(150);

/// Search for the smallest input on which a solution fails
#[derive(clap::Args)]
#[command(after_help = "\
Without --time or --cases the search takes about 10 seconds.

Examples:
  banrye hunt my.cpp
  banrye hunt Main.java --problem 9328 --time 60
  banrye hunt my.py --watch
  banrye hunt my.cpp --brute slow.py --gen gen.py
  banrye hunt --cmd 'ruby my.rb' --problem fire")]
pub(crate) struct Arguments {
    /// Hunt again whenever the file is saved
    #[arg(long, requires = "file")]
    watch: bool,
    #[command(flatten)]
    flags: PursuitFlags,
}

pub(super) fn run(Arguments { watch, flags }: Arguments) -> Result<Status> {
    if !watch {
        return hunt(&flags);
    }
    let own = &flags.problem;
    let files: Vec<&PathBuf> = [
        &flags.file,
        &own.brute,
        &own.generator,
        &own.validator,
        &own.checker,
    ]
    .into_iter()
    .flatten()
    .collect();
    // Contents, not times: editors also touch a file without changing it.
    let contents = || {
        files
            .iter()
            .map(|file| fs::read(file).ok())
            .collect::<Option<Vec<_>>>()
    };
    if contents().is_none() {
        return hunt(&flags);
    }
    loop {
        let hunted = contents();
        if let Err(error) = hunt(&flags) {
            terminal::error(&error.to_string());
        }
        terminal::note(&tr!(
            "waiting for a change; Ctrl-C stops",
            "파일이 바뀌기를 기다립니다. 끝내려면 Ctrl-C를 누르세요"
        ));
        // A file in the middle of being saved is missing or still changing.
        let mut last = hunted.clone();
        loop {
            sleep(WATCH_INTERVAL);
            let now = contents();
            if now.is_some() && now != hunted && now == last {
                break;
            }
            last = now;
        }
        terminal::print("\n")?;
    }
}

fn hunt(flags: &PursuitFlags) -> Result<Status> {
    pursuit::run(flags, |mut pursuit| {
        if pursuit.options.cases.is_none() {
            pursuit.options.time.get_or_insert(DEFAULT_TIME);
        }
        search::hunt(
            pursuit.task,
            pursuit.program,
            &pursuit.options,
            &|progress| pursuit.show(progress),
        )
    })
}
