//! File names and program output as plain text, wherever a report ends up.
//!
//! Any format may be printed to a terminal or into the log of GitHub Actions, so these rules hold
//! for all of them. Each format adds the escapes of its own syntax.

use crate::report::printable;

/// A name or a sentence, with even its line breaks written out.
pub(crate) fn one_line(text: &str) -> String {
    let text = printable(text).replace('\n', "\\n").replace('\t', "\\t");
    // XML has no way to write the last two, and some viewers break lines at the first two.
    let mut text = ['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}']
        .into_iter()
        .fold(text, |text, unfit| {
            text.replace(unfit, &unfit.escape_default().to_string())
        })
        // The Actions runner obeys this older form of command anywhere in a line...
        .replace("##[", "##\\[");
    // ...and the newer one at its start.
    if text.trim_start().starts_with("::") {
        text.insert(text.len() - text.trim_start().len(), '\\');
    }
    text
}

/// The start of a text of any length, line by line.
pub(super) fn excerpt(text: &str, max_lines: usize, max_columns: usize) -> String {
    let clip = |line: &str| {
        let line = line.replace('\t', "    ");
        match line.char_indices().nth(max_columns) {
            Some((end, _)) => one_line(&line[..end]) + "…",
            None => one_line(&line),
        }
    };
    let mut lines: Vec<String> = text.trim_end().lines().take(max_lines).map(clip).collect();
    let more = text.trim_end().lines().count() - lines.len();
    if more > 0 {
        lines.push(tr!("… {more} more lines", "… {more}줄 더"));
    }
    lines.join("\n")
}
