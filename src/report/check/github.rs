//! Workflow commands that GitHub Actions shows as annotations on a pull request.

use std::io::{self, Write};

use super::inert::one_line;
use super::words::{self, Story};
use crate::check::Results;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    for solution in results.solutions_where(|standing, _| standing.needs_attention()) {
        let story = Story::of(&solution?, results);
        let (file, title) = (property(&story.file), property(&story.headline));
        writeln!(
            out,
            "::error file={file},line=1,title={title}::{}",
            message(&story.plain())
        )?;
    }
    for note in &results.notes {
        writeln!(out, "::warning title=banrye::{}", message(&one_line(note)))?;
    }
    writeln!(
        out,
        "::notice title=banrye::{}",
        message(&words::summary(results))
    )
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
