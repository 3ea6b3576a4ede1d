//! The dialogue of an interactive problem, a line for each line.

use crate::executor::{Speaker, Turn};
use crate::report::{columns, printable};

const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 18;
const MAX_COLUMNS: usize = 80;

/// Of a long one, the start and the end.
pub(super) fn transcript(turns: &[Turn]) -> String {
    let lines = turns
        .iter()
        .flat_map(|turn| turn.text.lines().map(|line| (turn.from, line)));
    let mut rows = Vec::from_iter(lines.map(|(speaker, line)| {
        let speaker = match speaker {
            Speaker::Solution => tr!("you", "풀이"),
            Speaker::Judge => tr!("judge", "채점기"),
        };
        match line.char_indices().nth(MAX_COLUMNS) {
            Some((end, _)) => [speaker, printable(&line[..end]) + "…"],
            None => [speaker, printable(line)],
        }
    }));
    if let skipped @ 2.. = rows.len().saturating_sub(FIRST_LINES + LAST_LINES) {
        let gap = [
            "…".to_owned(),
            tr!("{skipped} more lines", "{skipped}줄 더"),
        ];
        rows.splice(FIRST_LINES..FIRST_LINES + skipped, [gap]);
    }
    match rows.is_empty() {
        true => tr!("(neither side wrote anything)", "(어느 쪽도 출력하지 않음)"),
        false => columns(rows),
    }
}
