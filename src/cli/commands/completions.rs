//! `banrye completions`.

use crate::cli::Status;
use crate::error::Result;

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    unimplemented!()
}
