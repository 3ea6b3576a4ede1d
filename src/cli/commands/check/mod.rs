//! `banrye check`.

mod outputs;
mod progress;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::check::{self, Budget, Scope, Selection, Shard, Tester};
use crate::cli::flags::{ProblemFlags, SearchFlags};
use crate::cli::{Status, terminal};
use crate::corpus::Folder;
use crate::error::{Error, IoContext, Result};
use crate::home::Home;
use crate::load::settings::Settings;
use crate::load::{ProblemRef, portable};
use crate::report::{self, one_line, wording};
use crate::run::Sandbox;

pub(super) use outputs::Outputs;
pub(super) use progress::Bar;

const DEFAULT_SEED: u64 = 1;
const DEFAULT_CASES: u64 = 5_000;
/// Only a safety net: a clock that decided would make verdicts depend on the machine's load.
const DEFAULT_TIME: Duration = Duration::from_secs(180);

/// Regression-test every solution in the files and folders given
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye check .
  banrye check my-package/
  banrye check week3 --problem fire --corpus corpus --save
  banrye check . --report junit=junit.xml --report html=report.html
  banrye check . --shard 2/3 --format json > shard-2.json

Each solution gets 5000 inputs from seed 1, unless a flag or banrye.toml says otherwise.
Exit status: 1 if a solution fails, else 2 if one could not be judged or none was found, else 3 if
one is suspected or no answer at all was checked, else 0.")]
pub(crate) struct Arguments {
    /// Files and folders [default: `paths` in banrye.toml, or the working folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge only the K-th of N parts; `banrye merge` joins their JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The repository's own corpus, which is tried on every solution [default: `corpus` in banrye.toml]
    #[arg(long, value_name = "FOLDER")]
    corpus: Option<PathBuf>,
    /// Add the counterexamples to that corpus
    #[arg(long)]
    save: bool,
    /// Judge unchanged files again
    #[arg(long)]
    no_cache: bool,
    /// Download the crates that Rust solutions need, if this machine lacks them
    #[arg(long)]
    download: bool,
    /// Only list each file with its problem (`?` where the samples must tell), or why it is skipped
    #[arg(long, conflicts_with_all = ["save", "format", "files"])]
    list: bool,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// Go on even if this machine cannot keep every promise of the sandbox
    #[arg(long, conflicts_with = "no_sandbox")]
    allow_partial_sandbox: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let scope = scope(&arguments)?;
    let selection = Selection::of(&scope);
    if arguments.list {
        return list(&selection);
    }
    (arguments.outputs).prepare(scope.corpus.as_deref(), || selection.read_files(&scope))?;
    prepare_corpus(scope.corpus.as_deref(), arguments.save)?;
    let sandbox = sandbox(arguments.search.no_sandbox, arguments.allow_partial_sandbox)?;
    let home = Home::locate()?;

    let bar = Bar::new();
    let show = |progress| bar.show(progress);
    let mut tester = Tester::new(
        &home,
        &scope.settings,
        sandbox,
        scope.budget,
        arguments.search.jobs(),
        check::Permissions {
            uses_cache: !arguments.no_cache,
            may_download: arguments.download,
        },
        &show,
    )?;
    tester.saves = arguments.save;
    let results = check::run(&scope, selection, &tester, &home);
    bar.clear();
    arguments.outputs.deliver(results?, &scope.settings)
}

fn list(selection: &Selection) -> Result<Status> {
    terminal::print(&report::check::listing(selection))?;
    (selection.notes.iter()).for_each(|note| terminal::warning(&one_line(note)));
    if selection.is_empty() {
        return Err(outputs::nothing_to_check());
    }
    Ok(Status::Fine)
}

fn scope(arguments: &Arguments) -> Result<Scope> {
    let mut settings = Settings::discover(
        arguments
            .paths
            .first()
            .map_or(Path::new("."), PathBuf::as_path),
    )?;
    if settings.root.is_none() {
        settings = Settings::discover(Path::new("."))?;
    }
    let written: Vec<PathBuf> = settings.paths.iter().map(|path| portable(path)).collect();
    let paths = [arguments.paths.clone(), written]
        .into_iter()
        .find(|paths| !paths.is_empty());
    let flags = &arguments.problem;
    let settings = flags.amend(settings)?;
    let sources = flags.sources(&settings);
    let own = || {
        sources
            .has_own_files()
            .then(|| ProblemRef::own(sources.clone()))
    };
    Ok(Scope {
        paths: paths.unwrap_or_else(|| vec![".".into()]),
        problem: flags.named(&settings)?.or_else(own),
        sources,
        budget: budget(&arguments.search, &settings),
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        corpus: arguments.corpus.clone().or_else(|| settings.corpus.clone()),
        settings,
    })
}

/// `--time` and `--cases` are one budget, so either flag sets aside both of the settings' values.
fn budget(flags: &SearchFlags, settings: &Settings) -> Budget {
    let written = settings.budget;
    let chosen = [
        (flags.time, flags.cases),
        (written.time, written.cases.map(NonZeroU64::get)),
    ]
    .into_iter()
    .find(|(time, cases)| time.is_some() || cases.is_some());
    let (time, cases) = chosen.unwrap_or((Some(DEFAULT_TIME), Some(DEFAULT_CASES)));
    Budget {
        seed: flags.seed.or(written.seed).unwrap_or(DEFAULT_SEED),
        cases,
        seconds: time.map(|time| time.as_secs_f64()),
        is_default: chosen.is_none(),
        max_size: flags.max_size.or(written.max_size).map(NonZeroUsize::get),
        fresh_process: flags.fresh_process,
        strict_time: flags.strict_time,
    }
}

/// Finds out before the work whether the corpus can be read, and written if it is to be.
pub(super) fn prepare_corpus(corpus: Option<&Path>, saves: bool) -> Result<()> {
    match corpus {
        Some(corpus) if saves => {
            Folder::open(corpus)?;
            std::fs::create_dir_all(corpus)
                .and_then(|()| tempfile::tempfile_in(corpus))
                .map(drop)
                .at(corpus)
        }
        Some(corpus) => Folder::open(corpus).map(drop),
        None if saves => Err(Error::Usage(tr!(
            "--save needs a corpus folder: give `check` the flag --corpus, or set `corpus` in banrye.toml",
            "--save에는 코퍼스 폴더가 필요합니다. `check`에 --corpus를 주거나 banrye.toml에 `corpus`를 적으세요"
        ))),
        None => Ok(()),
    }
}

/// Other people's code is not run with less than the whole sandbox unless the user says so.
pub(super) fn sandbox(is_off: bool, may_be_partial: bool) -> Result<Sandbox> {
    if is_off {
        return Ok(Sandbox::off());
    }
    let sandbox = Sandbox::strongest();
    let gaps: Vec<String> = sandbox
        .warnings()
        .iter()
        .map(wording::build::warning)
        .collect();
    if !gaps.is_empty() && !may_be_partial {
        let gaps = gaps.join("\n  - ");
        return Err(Error::Unavailable(tr!(
            "nothing was run, because this machine cannot confine solutions fully:\n  - {gaps}\nIf you trust them that far, go on with --allow-partial-sandbox.",
            "이 컴퓨터에서는 풀이를 완전히 격리할 수 없어 아무것도 실행하지 않았습니다:\n  - {gaps}\n그래도 괜찮다면 --allow-partial-sandbox를 주세요."
        )));
    }
    gaps.iter().for_each(|gap| terminal::warning(gap));
    Ok(sandbox)
}
