//! The command line. Not part of the library's API.

mod commands;
mod flags;
mod hunting;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Finds the smallest input on which a solution fails.
#[derive(Parser)]
#[command(
    name = "banrye",
    version,
    after_help = "\
Examples:
  banrye hunt my.cpp                                  find a counterexample
  banrye hunt my.cpp --brute slow.py --spec spec.txt  the same for any problem
  banrye explain fire input.txt                       see why an answer is right
  banrye check solutions/                             test a whole repository

Exit status: 0 all is well, 1 the thing under test fails, 2 banrye could not do its job."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of reports [default: by LC_ALL, LC_MESSAGES or LANG]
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
    Undecided = 2,
}

/// Runs the `banrye` command.
pub fn main() -> ExitCode {
    crate::run::init();
    let arguments = Arguments::parse();
    crate::locale::set_korean(
        arguments
            .lang
            .or_else(system_locale)
            .is_some_and(|lang| lang.starts_with("ko")),
    );
    let status = arguments.command.run().unwrap_or_else(|error| {
        terminal::error(&error.to_string());
        Status::Undecided
    });
    ExitCode::from(status as u8)
}

fn system_locale() -> Option<String> {
    ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty())
}
