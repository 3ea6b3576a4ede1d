//! For the terminal: what needs attention, what is near a limit, warnings, tables, then the sum.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::summary::{self, Folder, WarningGroup};
use super::words::{self, Description};
use crate::check::{NearLimit, Results, Solution, Standing};
use crate::report::columns;

const BOLD: Style = Style::new().bold();
const ASIDE: Style = Style::new().dimmed();

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (mut rows, mut strained) = (Vec::new(), Vec::new());
    for solution in results.ranked(|_, _, _| true) {
        let solution = solution?;
        let (style, cells) = (style(&solution), words::cells(&solution, results));
        if solution.standing.needs_attention() {
            description(&Description::of(&solution, results), style, out)?;
        } else if NearLimit::of(&solution.findings.facts).is_some() {
            let ([verdict, .., file], usage) = (&cells, words::usage(&solution));
            strained.push(format!("{style}{verdict}{style:#} ({usage}): {file}\n"));
        }
        rows.push((style, cells));
    }
    if !strained.is_empty() {
        writeln!(out, "{}", strained.concat())?;
    }
    warnings(results, out)?;
    if !rows.is_empty() {
        rows.insert(0, (ASIDE, words::headings()));
        table(&rows, out)?;
    }
    let folders = Folder::all(results);
    if !folders.is_empty() {
        let rows = std::iter::once(Folder::headings()).chain(folders.iter().map(Folder::cells));
        writeln!(out, "{}", columns(rows))?;
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", summary::totals(results))?;
    (summary::footnotes(results, str::to_owned).iter()).try_for_each(|line| writeln!(out, "{line}"))
}

fn style(solution: &Solution) -> Style {
    match solution.standing {
        Standing::Fails | Standing::Unexpected => AnsiColor::Red.on_default().bold(),
        Standing::NotJudged | Standing::Undecided => AnsiColor::Yellow.on_default().bold(),
        Standing::FailsAsExpected => Style::new(),
        Standing::Passes if NearLimit::of(&solution.findings.facts).is_some() => {
            AnsiColor::Yellow.on_default()
        }
        Standing::Passes => AnsiColor::Green.on_default(),
    }
}

fn warnings(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let groups = WarningGroup::all(results)?;
    if groups.is_empty() {
        return Ok(());
    }
    let heading = tr!(
        "Warnings, with the first of each kind (--mute ID hides one):",
        "경고와 종류별 첫 사례 (--mute ID로 숨길 수 있습니다):"
    );
    writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
    for group in groups {
        let (file, text) = &group.files[0];
        writeln!(
            out,
            "  {}\n    {file}: {}",
            group.heading(),
            text.replace('\n', "\n    ")
        )?;
    }
    writeln!(out)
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
    let about: Vec<&str> = description
        .title
        .iter()
        .chain(&description.link)
        .map(String::as_str)
        .collect();
    if !about.is_empty() {
        writeln!(
            out,
            "  {ASIDE}{} {}{ASIDE:#}",
            tr!("Problem:", "문제:"),
            about.join(", ")
        )?;
    }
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
