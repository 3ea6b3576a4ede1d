//! `banrye completions`.

use clap::CommandFactory;

use crate::cli::{Status, terminal};
use crate::error::Result;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye completions bash > ~/.local/share/bash-completion/completions/banrye
  banrye completions fish > ~/.config/fish/completions/banrye.fish")]
pub(crate) struct Arguments {
    shell: clap_complete::Shell,
}

pub(super) fn run(Arguments { shell }: Arguments) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut crate::cli::Arguments::command(),
        "banrye",
        &mut script,
    );
    terminal::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Fine)
}
