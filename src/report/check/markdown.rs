//! GitHub's Markdown, short enough for a job summary, which takes 1 MB.
//!
//! Other people's text goes only into code, where neither markup nor a mention or a link is live.

use std::io::{self, Write};

use super::summary;
use super::words::{self, Description};
use crate::check::Results;
use crate::report::plain::one_line;

const MAX_ROWS: usize = 200;
const MAX_DESCRIPTIONS: usize = 25;
const MAX_NOTES: usize = 25;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "## banrye check\n\n**{}** {}",
        summary::totals(results),
        summary::footnotes(results, code).join(" ")
    )?;
    let counts = results.counts().into_iter();
    let flagged: usize = counts
        .filter(|(standing, _)| standing.needs_attention())
        .map(|(_, count)| count)
        .sum();
    if flagged > 0 {
        writeln!(
            out,
            "\n| {} |\n|---|---|--:|--:|--:|---|",
            words::headings().join(" | ")
        )?;
    }
    let mut descriptions = Vec::new();
    for solution in results
        .solutions_where(|standing, _| standing.needs_attention())
        .take(MAX_ROWS)
    {
        let solution = solution?;
        let [verdict, problem, inputs, time, memory, file] = words::cells(&solution, results);
        writeln!(
            out,
            "| {verdict} | {} | {inputs} | {time} | {memory} | {} |",
            code(&problem),
            code(&file)
        )?;
        if descriptions.len() < MAX_DESCRIPTIONS {
            descriptions.push((verdict, Description::of(&solution, results)));
        }
    }
    if flagged > MAX_DESCRIPTIONS {
        let rows = flagged.min(MAX_ROWS);
        let line = tr!(
            "Of these {flagged}, {rows} are listed and {MAX_DESCRIPTIONS} described. The HTML report has them all.",
            "{flagged}개 중 {rows}개를 표에, {MAX_DESCRIPTIONS}개를 아래에 실었습니다. 전체는 HTML 보고서에 있습니다."
        );
        writeln!(out, "\n{line}")?;
    }
    for (verdict, description) in descriptions {
        writeln!(
            out,
            "\n<details><summary>{verdict}: {}</summary>\n",
            code(&description.file)
        )?;
        writeln!(out, "{}\n\n</details>", fenced(&description.plain()))?;
    }
    let notes: Vec<String> = super::counted_notes(results)
        .iter()
        .take(MAX_NOTES)
        .map(|note| one_line(note))
        .collect();
    if !notes.is_empty() {
        writeln!(out, "\n{}", fenced(&notes.join("\n")))?;
    }
    Ok(())
}

/// Backticks would not do: a `|` still ends a cell within them, and HTML blocks ignore them.
fn code(line: &str) -> String {
    let escape = |character: char| match character {
        '.' | '/' | '-' => character.to_string(),
        _ if character.is_ascii_punctuation() => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    format!(
        "<code>{}</code>",
        line.chars().map(escape).collect::<String>()
    )
}

fn fenced(text: &str) -> String {
    let longest_run = text
        .split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}
