//! Laying out the blocks of a text report.

use indicatif::HumanCount;
use unicode_width::UnicodeWidthStr;

use crate::report::printable;

/// Labels and values; a value may have several lines.
pub(super) fn table(rows: &[(String, String)]) -> String {
    let width = rows
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0)
        + 2;
    let lines = rows.iter().flat_map(|(label, value)| {
        let labels = std::iter::once(label.as_str()).chain(std::iter::repeat(""));
        labels
            .zip(value.lines())
            .map(|(label, line)| format!("{label}{}{line}\n", " ".repeat(width - label.width())))
    });
    indented(&lines.collect::<String>())
}

pub(super) fn indented(text: &str) -> String {
    text.lines()
        .map(|line| {
            if line.is_empty() {
                "\n".to_owned()
            } else {
                format!("  {line}\n")
            }
        })
        .collect()
}

/// Other people's text, cut to size and made safe for a terminal.
pub(super) fn clipped(text: &str, max_lines: usize, max_columns: usize) -> String {
    let clip = |line: &str| match line.char_indices().nth(max_columns) {
        Some((end, _)) => printable(&line[..end]) + "…",
        None => printable(line),
    };
    let mut lines: Vec<String> = text.lines().take(max_lines).map(clip).collect();
    let more = text.lines().count() - lines.len();
    if more > 0 {
        lines.push(tr!("… {} more lines", "… {}줄 더", HumanCount(more as u64)));
    }
    lines.join("\n")
}
