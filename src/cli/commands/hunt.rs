//! `banrye hunt`.

use std::fs;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use crate::cli::hunting::{self, HuntFlags};
use crate::cli::{Status, terminal};
use crate::error::Result;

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
  banrye hunt my.cpp --brute slow.py --spec spec.txt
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
    if !watch {
        return hunt(&flags);
    }
    let own = &flags.problem.files;
    let files: Vec<&PathBuf> = [
        &flags.file,
        &own.brute,
        &own.generator,
        &own.validator,
        &own.checker,
        &own.spec,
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
        match hunt(&flags) {
            result if hunting::was_interrupted() => return result,
            Err(error) => terminal::error(&error.to_string()),
            Ok(_) => {}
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

fn hunt(flags: &HuntFlags) -> Result<Status> {
    hunting::run(flags, None, |mut prepared| {
        if prepared.options.cases.is_none() {
            prepared.options.time.get_or_insert(DEFAULT_TIME);
        }
        prepared.session.hunt(&prepared.options)
    })
}
