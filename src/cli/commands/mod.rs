//! One file per command.

mod check;
mod collection;
mod completions;
mod corpus;
mod explain;
mod generate;
mod hunt;
mod init;
mod merge;
mod problem_argument;
mod problems;
mod read_input;
mod shrink;
mod solve;
mod spec;
mod test;
mod validate;

use super::Status;
use crate::error::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Test(test::Arguments),
    Hunt(hunt::Arguments),
    Shrink(shrink::Arguments),
    Check(check::Arguments),
    Merge(merge::Arguments),
    Collection(collection::Arguments),
    Spec(spec::Arguments),
    Solve(solve::Arguments),
    Explain(explain::Arguments),
    Validate(validate::Arguments),
    #[command(name = "gen")]
    Generate(generate::Arguments),
    Corpus(corpus::Arguments),
    Problems(problems::Arguments),
    Init(init::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Test(arguments) => test::run(arguments),
            Self::Collection(arguments) => collection::run(arguments),
            Self::Hunt(arguments) => hunt::run(arguments),
            Self::Shrink(arguments) => shrink::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Merge(arguments) => merge::run(arguments),
            Self::Spec(arguments) => spec::run(arguments),
            Self::Solve(arguments) => solve::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Validate(arguments) => validate::run(arguments),
            Self::Generate(arguments) => generate::run(arguments),
            Self::Corpus(arguments) => corpus::run(arguments),
            Self::Problems(arguments) => problems::run(arguments),
            Self::Init(arguments) => init::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
