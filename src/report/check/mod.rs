//! The reports of `check` and `merge`, one file per format. Each is written as the solutions are
//! read from disk, since together they may not fit in memory.

mod github;
mod html;
mod json;
mod junit;
mod markdown;
mod summary;
mod text;
mod words;

use std::io::{self, Write};

use crate::check::Results;

pub(crate) use summary::{counted_notes, listing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A table for the terminal
    Text,
    /// For scripts and for `banrye merge`
    Json,
    /// JUnit XML
    Junit,
    /// One page that needs no other file
    Html,
    /// For a job summary or a comment
    Markdown,
    /// Annotations for GitHub Actions
    Github,
}

/// `Text` has ANSI colours, which `cli` strips where they are not wanted.
pub(crate) fn write(format: Format, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let write = match format {
        Format::Text => text::write,
        Format::Json => json::write,
        Format::Junit => junit::write,
        Format::Html => html::write,
        Format::Markdown => markdown::write,
        Format::Github => github::write,
    };
    write(results, out)
}
