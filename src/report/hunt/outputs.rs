//! The blocks of a text report: tables, clipped text, and the expected output beside the solution's.

use indicatif::HumanCount;
use unicode_width::UnicodeWidthStr;

use super::MAX_COLUMNS;
use crate::findings::{Facts, Verdict};
use crate::problem::compare::{is_invisible, same_words};
use crate::report::printable;
use crate::report::transcript::transcript;

const MAX_OUTPUT_LINES: usize = 8;
const MAX_WORD_COLUMNS: usize = 40;

pub(super) fn outputs(facts: &Facts) -> String {
    let Some(turns) = &facts.transcript else {
        return compared(facts);
    };
    let written = facts
        .expected
        .as_ref()
        .map(|_| format!("\n{}", compared(facts)));
    indented(&transcript(turns)) + &written.unwrap_or_default()
}

fn compared(facts: &Facts) -> String {
    let (expected, actual) = (
        facts.expected.as_deref().unwrap_or_default(),
        facts.actual.as_deref().unwrap_or_default(),
    );
    // Long outputs are shown from just before the line where they part.
    let long = expected.lines().count() > MAX_OUTPUT_LINES;
    let skipped = if long && facts.shown_verdict() == Verdict::WrongAnswer {
        common_lines(expected, actual).saturating_sub(2)
    } else {
        0
    };
    let show = |output: &str| {
        let rest = output.lines().skip(skipped).collect::<Vec<_>>().join("\n");
        match clipped(
            &visible(rest.trim_matches('\n')),
            MAX_OUTPUT_LINES,
            MAX_COLUMNS,
        ) {
            shown if skipped > 0 => tr!(
                "({skipped} equal lines)\n{shown}",
                "(같은 줄 {skipped}개)\n{shown}"
            ),
            shown if shown.trim().is_empty() => tr!("(nothing)", "(출력 없음)"),
            shown => shown,
        }
    };
    let expected = facts
        .expected
        .as_ref()
        .map(|_| (tr!("expected", "정답"), show(expected)));
    table(&Vec::from_iter(
        expected
            .into_iter()
            .chain([(tr!("yours", "출력"), show(actual))]),
    ))
}

/// The word of a wrong output that first differs, where its two lines may be too long to compare.
pub(super) fn first_difference(facts: &Facts) -> Option<String> {
    let index = facts.first_wrong_word?;
    let [expected, actual] = [facts.expected.as_ref()?, facts.actual.as_ref()?].map(|text| {
        let lines = (1..).zip(text.lines());
        let words = lines.flat_map(|(line, text)| {
            (1..)
                .zip(text.split_ascii_whitespace())
                .map(move |(place, word)| (line, place, word))
        });
        words.collect::<Vec<(usize, usize, &str)>>()
    });
    let &(line, place, _) = actual.get(index).or(expected.get(index))?;
    let [expected, actual] = [expected.get(index), actual.get(index)].map(|word| match word {
        Some((.., word)) => format!("`{}`", clipped(&visible(word), 1, MAX_WORD_COLUMNS)),
        None => tr!("the end", "출력의 끝"),
    });
    Some(tr!(
        "The first difference is at line {line}, word {place}: expected {expected}, got {actual}.",
        "처음 다른 곳은 {line}번째 줄의 {place}번째 토큰입니다. 정답: {expected}, 출력: {actual}."
    ))
}

/// With the characters that look like a blank, or like nothing, written out.
fn visible(output: &str) -> String {
    let shown = |character: char| {
        if is_invisible(character) {
            character.escape_unicode().to_string()
        } else {
            character.into()
        }
    };
    output.chars().map(shown).collect()
}

fn common_lines(expected: &str, actual: &str) -> usize {
    expected
        .lines()
        .zip(actual.lines())
        .take_while(|(one, other)| same_words(one, other))
        .count()
}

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
