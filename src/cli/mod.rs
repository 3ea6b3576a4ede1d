//! The command line. Not part of the library's API.

mod commands;
mod flags;
mod hunting;
mod korean_help;
mod terminal;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::load::settings::{Settings, UndecidedAs};
use commands::Command;

/// Finds the smallest input on which a solution fails.
#[derive(Parser)]
#[command(
    name = "banrye",
    version,
    after_help = "\
Examples:
  banrye test my.cpp                                  run the samples
  banrye hunt my.cpp --brute slow.py --spec spec.txt  find a counterexample
  banrye collection clone                             get Baekjoon's problems, once
  banrye hunt 1697.cpp                                and then give nothing else
  banrye check solutions/                             test a repository or a problem package

Exit status: 0 all is well, 1 the thing under test fails, 2 banrye could not do its job,
3 undecided: the report says what would decide it."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of reports and help [default: by LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, global = true, env = "BANRYE_LANG", value_name = "LANG", value_parser = ["en", "ko"])]
    lang: Option<String>,
}

/// How a command that did its job ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Fine = 0,
    /// The thing under test fails.
    Fails = 1,
    /// Something could not be judged, and the command has said so.
    Error = 2,
    /// Neither a failure nor a pass.
    Undecided = 3,
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
struct UndecidedFlag {
    /// Exit with 0 or 1 in place of 3 when the result is undecided [default: `undecided` in banrye.toml]
    #[arg(long, value_enum, value_name = "AS")]
    undecided: Option<UndecidedAs>,
}

impl UndecidedFlag {
    fn apply(self, status: Status, settings: &Settings) -> Status {
        match (status, self.undecided.or(settings.undecided)) {
            (Status::Undecided, Some(UndecidedAs::Pass)) => Status::Fine,
            (Status::Undecided, Some(UndecidedAs::Fail)) => Status::Fails,
            _ => status,
        }
    }
}

/// Runs the `banrye` command.
pub fn main() -> ExitCode {
    crate::run::init();
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        let is_help = matches!(
            error.kind(),
            ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        );
        if is_help && is_korean(language_asked()) {
            // This prints the help, and exits.
            korean_help::translate(Arguments::command()).get_matches();
        }
        error.exit()
    });
    crate::locale::set_korean(is_korean(arguments.lang));
    let status = arguments.command.run().unwrap_or_else(|error| {
        terminal::error(&error.to_string());
        Status::Error
    });
    ExitCode::from(status as u8)
}

fn is_korean(language: Option<String>) -> bool {
    language
        .or_else(system_locale)
        .is_some_and(|it| it.starts_with("ko"))
}

/// `--lang`, on a command line that the parser has left at `--help`.
fn language_asked() -> Option<String> {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words
        .flat_map(|word| word.splitn(2, '=').map(str::to_owned).collect::<Vec<_>>())
        .collect();
    let flag = words.into_iter().skip_while(|word| word != "--lang").nth(1);
    flag.or_else(|| std::env::var("BANRYE_LANG").ok())
}

fn system_locale() -> Option<String> {
    ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
}
