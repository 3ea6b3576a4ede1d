//! `banrye merge`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::check::{Bar, Outputs, prepare_corpus, sandbox};
use crate::check::{self, Tester};
use crate::cli::Status;
use crate::error::Result;
use crate::home::Home;
use crate::load::settings::Settings;

/// Join the JSON reports of `check` shards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye merge shard-*.json
  banrye merge shard-*.json --report junit=junit.xml --report html=report.html
  banrye merge report.json --format markdown

Run it where `check` was run, or in another checkout of the same files: it then tries each shard's
counterexamples on the other shards' solutions, in the sandbox, as one run would have.
The exit status is that of `check`.")]
pub(crate) struct Arguments {
    /// One JSON report for each shard
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Only join the reports, and run no solution
    #[arg(long, conflicts_with = "save")]
    no_spread: bool,
    /// Add the counterexamples to the corpus that the shards used
    #[arg(long)]
    save: bool,
    /// How many cores to use [default: all]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run solutions with your own rights, unconfined
    #[arg(long)]
    no_sandbox: bool,
    /// Go on even if this machine cannot keep every promise of the sandbox
    #[arg(long, conflicts_with = "no_sandbox")]
    allow_partial_sandbox: bool,
    #[command(flatten)]
    outputs: Outputs,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    arguments
        .outputs
        .prepare(None, || arguments.reports.clone())?;
    let home = Home::locate()?;
    let mut results = check::merge(&arguments.reports, &home)?;
    let (lacking, files_are_here) = check::lacks_trials(&results)?;
    let is_split = arguments.reports.len() > 1;
    let runs_solutions = arguments.save || is_split && files_are_here && !arguments.no_spread;
    // Joining reports needs nothing from the settings but what they mute.
    let settings = match Settings::discover(Path::new(".")) {
        Err(_) if !runs_solutions => Settings::default(),
        settings => settings?,
    };
    if runs_solutions {
        prepare_corpus(results.run.corpus.as_ref().map(Path::new), arguments.save)?;
        let sandbox = sandbox(arguments.no_sandbox, arguments.allow_partial_sandbox)?;
        let jobs = crate::cli::flags::jobs(arguments.jobs);
        let bar = Bar::new();
        let show = |progress| bar.show(progress);
        let budget = results.run.budget;
        let permissions = check::Permissions {
            uses_cache: true,
            may_download: false,
        };
        let mut tester = Tester::new(&home, &settings, sandbox, budget, jobs, permissions, &show)?;
        tester.saves = arguments.save;
        let share = check::finish_sharing(&mut results, &tester);
        bar.clear();
        share?;
    } else if is_split && lacking > 0 {
        results.notes.push(tr!(
            "solutions that were not tried on the other shards' counterexamples: {lacking}. For that, run merge beside their files, without --no-spread",
            "풀이 {lacking}개에는 다른 샤드의 반례를 시도하지 않았습니다. 시도하려면 풀이 파일이 있는 곳에서 --no-spread 없이 merge를 실행하세요"
        ));
    }
    arguments.outputs.deliver(results, &settings)
}
