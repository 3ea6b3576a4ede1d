//! All printing. Results go to standard output, everything else to standard error.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};

use crate::error::{IoContext, Result};
use crate::report::printable;

/// Prints a result. Colours are dropped off a terminal, and a closed pipe is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.doing("standard output"),
    }
}

pub(super) fn note(text: &str) {
    tell(&tr!("note", "참고"), AnsiColor::Cyan, text);
}

pub(super) fn warning(text: &str) {
    tell(&tr!("warning", "경고"), AnsiColor::Yellow, text);
}

pub(super) fn error(text: &str) {
    tell(&tr!("error", "오류"), AnsiColor::Red, text);
}

fn tell(label: &str, colour: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    // With standard error gone there is nowhere left to complain.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{label}:{style:#} {}",
        printable(text)
    );
}
