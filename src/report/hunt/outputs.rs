//! The blocks of a text report: tables text, and the expected output beside the solution's.

use super::MAX_COLUMNS;
use crate::findings::{Facts, Verdict};
use crate::problem::compare::is_invisible;
use crate::report::transcript::transcript;
use crate::report::{columns, equal_lines, excerpt, outputs_of};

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
    let [expected, actual] = outputs_of(facts);
    // Long outputs are shown from just before the line where they part.
    let long = expected.lines().count() > MAX_OUTPUT_LINES;
    let skipped = if long && facts.shown_verdict() == Verdict::WrongAnswer {
        equal_lines(facts).saturating_sub(2)
    } else {
        0
    };
    let show = |output: &str| {
        let rest = output.lines().skip(skipped).collect::<Vec<_>>().join("\n");
        match excerpt(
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
        Some((.., word)) => format!("`{}`", excerpt(&visible(word), 1, MAX_WORD_COLUMNS)),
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

/// Labels and values; a value may have several lines.
pub(super) fn table(rows: &[(String, String)]) -> String {
    let lines = rows.iter().flat_map(|(label, value)| {
        let labels = std::iter::once(label.clone()).chain(std::iter::repeat(String::new()));
        labels
            .zip(value.lines())
            .map(|(label, line)| [label, line.to_owned()])
    });
    indented(&columns(lines))
}

pub(super) fn indented(text: &str) -> String {
    let lines = text
        .lines()
        .map(|it| [if it.is_empty() { "" } else { "  " }, it, "\n"]);
    lines.flatten().collect()
}
