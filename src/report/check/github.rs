//! Workflow commands that GitHub Actions shows as annotations on a pull request.

use std::io::{self, Write};
use std::path::Path;

use super::summary;
use super::words::Description;
use crate::check::{Results, Standing};
use crate::files;
use crate::report::plain::one_line;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    for solution in results.solutions_where(|standing, _| standing.needs_attention()) {
        let solution = solution?;
        let description = Description::of(&solution, results);
        let file = one_line(&from_repository_root(&solution.findings.facts.file));
        let (file, title) = (property(&file), property(&description.headline));
        let level = match solution.standing {
            Standing::Undecided => "warning",
            _ => "error",
        };
        writeln!(
            out,
            "::{level} file={file},line=1,title={title}::{}",
            message(&description.plain())
        )?;
    }
    for note in &super::counted_notes(results) {
        writeln!(out, "::warning title=banrye::{}", message(&one_line(note)))?;
    }
    writeln!(
        out,
        "::notice title=banrye::{}",
        message(&summary::totals(results))
    )
}

/// GitHub reads an annotation's path from the repository's root, wherever the command ran.
fn from_repository_root(file: &str) -> String {
    let path = files::located(Path::new(file));
    let root = path.parent().and_then(files::repository_of);
    let relative = root.and_then(|root| path.strip_prefix(root).ok()?.to_str());
    relative.unwrap_or(file).to_owned()
}

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}
