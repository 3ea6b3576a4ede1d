//! Keeps other people's text inert: unable to act on a terminal or on the log of a CI job.
//!
//! Any report may be printed to either, so these rules hold for all formats. Each format adds the
//! escapes of its own syntax.

use indicatif::HumanCount;

/// `text` with everything that could act written out as an escape. Line breaks and tabs stay.
/// Applying it twice changes nothing more.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        push_escaped(&mut shown, indent);
        // GitHub Actions obeys `::command::` at the start of a line, and `##[command]` anywhere.
        if rest.starts_with("::") {
            shown.push('\\');
        }
        push_escaped(&mut shown, &rest.replace("##[", "##\\["));
    }
    shown
}

fn push_escaped(shown: &mut String, text: &str) {
    for character in text.chars() {
        let needs_escape = match character {
            '\n' | '\t' => false,
            // These reorder text or break lines in some viewers, and XML cannot hold the last two.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
            _ => character.is_control(),
        };
        if needs_escape {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
}

/// A name or a sentence, with even its line breaks and tabs written out.
pub(crate) fn one_line(text: &str) -> String {
    printable(&text.replace('\n', "\\n").replace('\t', "\\t"))
}

/// The start of a text of any length, line by line.
pub(crate) fn excerpt(text: &str, max_lines: usize, max_columns: usize) -> String {
    let clip = |line: &str| {
        let line = line.replace('\t', "    ");
        match line.char_indices().nth(max_columns) {
            Some((end, _)) => one_line(&line[..end]) + "…",
            None => one_line(&line),
        }
    };
    let mut lines: Vec<String> = text.trim_end().lines().take(max_lines).map(clip).collect();
    let more = HumanCount((text.trim_end().lines().count() - lines.len()) as u64);
    if more.0 > 0 {
        lines.push(tr!("… {more} more lines", "… {more}줄 더"));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_workflow_commands_are_written_out() {
        let shown = printable("a::b\n  ::error::x\nx ##[group]\u{1b}[2J\r::y\u{202e}\n");
        let expected = "a::b\n  \\::error::x\nx ##\\[group]\\u{1b}[2J\\r::y\\u{202e}\n";
        assert_eq!(shown, expected);
        assert_eq!(printable(&shown), shown);
        assert_eq!(one_line("a\n::b"), "a\\n::b");
    }
}
