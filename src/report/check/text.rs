//! For the terminal: what needs attention, a table of everything, then the sum.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::summary;
use super::words::{self, Description};
use crate::check::{Results, Standing};

const BOLD: Style = Style::new().bold();
const ASIDE: Style = Style::new().dimmed();

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (mut rows, mut warned) = (Vec::new(), 0);
    for solution in results.solutions() {
        let solution = solution?;
        let style = style(solution.standing);
        warned += usize::from(
            solution.standing == Standing::Passes && !solution.findings.warnings.is_empty(),
        );
        if solution.standing.needs_attention() {
            description(&Description::of(&solution, results), style, out)?;
        }
        rows.push((style, words::cells(&solution)));
    }
    if !rows.is_empty() {
        rows.insert(0, (ASIDE, words::headings()));
        table(&rows, out)?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", summary::totals(results))?;
    let warnings = tr!(
        "Passed with warnings, which `banrye hunt FILE` and the HTML report show: {warned}.",
        "경고와 함께 통과한 풀이: {warned}개. 경고는 `banrye hunt FILE`이나 HTML 보고서에서 볼 수 있습니다."
    );
    (warned > 0)
        .then_some(warnings)
        .into_iter()
        .chain(summary::footnotes(results, str::to_owned))
        .try_for_each(|line| writeln!(out, "{line}"))
}

fn style(standing: Standing) -> Style {
    match standing {
        Standing::Fails | Standing::Unexpected => AnsiColor::Red.on_default().bold(),
        Standing::NotJudged => AnsiColor::Yellow.on_default().bold(),
        Standing::FailsAsExpected => Style::new(),
        Standing::Passes => AnsiColor::Green.on_default(),
    }
}

fn description(description: &Description, style: Style, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "{style}{}{style:#}: {BOLD}{}{BOLD:#}",
        description.headline, description.file
    )?;
    let width = description
        .blocks
        .iter()
        .map(|(label, _)| label.width())
        .max()
        .unwrap_or(0);
    for (label, text) in &description.blocks {
        let labels = std::iter::once(label.as_str()).chain(std::iter::repeat(""));
        for (label, line) in labels.zip(text.lines()) {
            writeln!(
                out,
                "  {ASIDE}{label}{ASIDE:#}{}  {line}",
                padding(label, width)
            )?;
        }
    }
    description
        .remarks
        .iter()
        .flat_map(|remark| remark.lines())
        .try_for_each(|remark| writeln!(out, "  {remark}"))?;
    writeln!(out)
}

/// The file comes last, so that a long name pushes nothing aside.
fn table(rows: &[(Style, [String; 6])], out: &mut dyn Write) -> io::Result<()> {
    let widths: [usize; 5] = std::array::from_fn(|column| {
        rows.iter()
            .map(|(_, cells)| cells[column].width())
            .max()
            .unwrap_or(0)
    });
    for (style, [verdict, problem, figures @ .., file]) in rows {
        write!(
            out,
            "{style}{verdict}{style:#}{}  ",
            padding(verdict, widths[0])
        )?;
        write!(out, "{problem}{}  ", padding(problem, widths[1]))?;
        for (figure, &width) in figures.iter().zip(&widths[2..]) {
            write!(out, "{}{figure}  ", padding(figure, width))?;
        }
        writeln!(out, "{file}")?;
    }
    writeln!(out)
}

/// By columns on the screen, where a Korean letter takes two.
fn padding(text: &str, width: usize) -> String {
    " ".repeat(width - text.width())
}
