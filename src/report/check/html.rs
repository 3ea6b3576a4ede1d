//! One page without scripts: the counterexamples, what is near a limit, then the rest, folded.

use std::io::{self, Write};

use askama::Template;

use super::counted_notes;
use super::summary::{self, Folder, WarningGroup};
use super::words::{self, Description};
use crate::check::{
    FileInfo, NearLimit, Results, SharedInput, SharedOrigin, Solution, Standing, TrialResult,
};
use crate::findings::Verdict;
use crate::locale;
use crate::report::plain::{excerpt, one_line};
use crate::report::{megabytes, milliseconds, picture, wording};

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut out = KeepsError { out, error: None };
    let written = Page { results }.write_into(&mut out);
    out.error.map_or(written, Err)
}

/// askama reports a failed write without its cause.
struct KeepsError<'a> {
    out: &'a mut dyn Write,
    error: Option<io::Error>,
}

impl Write for KeepsError<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out
            .write_all(bytes)
            .map(|()| bytes.len())
            .map_err(|error| self.error.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[derive(Template)]
#[template(path = "check.html", whitespace = "minimize")]
struct Page<'a> {
    results: &'a Results,
}

/// The solutions to one problem, or with no key, those whose problem is not known.
struct Matrix<'a> {
    problem_key: Option<&'a str>,
    name: String,
    link: Option<String>,
    columns: &'a [SharedInput],
    solutions: usize,
    /// It has something to show.
    is_open: bool,
}

struct Row {
    class: &'static str,
    anchor: Option<String>,
    /// As [`words::headings`].
    cells: [String; 6],
    usage: String,
    marks: Vec<Mark>,
}

/// A cell of the matrix, clear without its colour.
struct Mark {
    class: &'static str,
    sign: &'static str,
    title: String,
}

struct Article {
    class: &'static str,
    anchor: String,
    verdict: String,
    problem: Option<String>,
    description: Description,
    /// Markup, already escaped.
    picture: Option<String>,
}

impl Page<'_> {
    fn say(&self, english: &'static str, korean: &'static str) -> &'static str {
        locale::Phrase::new(english, korean).as_str()
    }

    fn notes(&self) -> Vec<String> {
        counted_notes(self.results)
            .iter()
            .map(|note| one_line(note))
            .collect()
    }

    /// Those with a failure first.
    fn matrices(&self) -> Vec<Matrix<'_>> {
        let matrix = |problem_key, name, link, columns| {
            let solutions = self.results.outline();
            let own = solutions.filter(|(.., info)| info.problem_key.as_deref() == problem_key);
            let standings: Vec<Standing> = own.map(|(standing, ..)| standing).collect();
            Matrix {
                problem_key,
                name,
                link,
                columns,
                solutions: standings.len(),
                is_open: standings.iter().any(|standing| standing.needs_attention()),
            }
        };
        let problems = self.results.problems.iter().map(|(key, record)| {
            let name = one_line(record.title.as_ref().unwrap_or(&record.name));
            matrix(
                Some(key.as_str()),
                name,
                words::link(record),
                &record.inputs[..],
            )
        });
        let rest = matrix(None, wording::verdict(Verdict::Error), None, &[]);
        let mut matrices: Vec<Matrix<'_>> = problems
            .chain([rest])
            .filter(|it| it.solutions > 0)
            .collect();
        matrices.sort_by_cached_key(|it| (!it.is_open, it.problem_key.is_none(), it.name.clone()));
        matrices
    }

    fn rows(
        &self,
        columns: &[SharedInput],
        wanted: impl Fn(Standing, Option<NearLimit>, &FileInfo) -> bool,
    ) -> io::Result<Vec<Row>> {
        let row = |solution: io::Result<Solution>| {
            let solution = solution?;
            Ok(Row {
                class: class(&solution),
                anchor: (solution.standing != Standing::Passes).then(|| anchor(&solution)),
                cells: words::cells(&solution, self.results),
                usage: words::usage(&solution),
                marks: (columns.iter())
                    .map(|column| mark(solution.trials.get(&column.input.id)))
                    .collect(),
            })
        };
        self.results.ranked(wanted).map(row).collect()
    }

    fn matrix_rows(&self, matrix: &Matrix<'_>) -> io::Result<Vec<Row>> {
        self.rows(matrix.columns, |_, _, info| {
            info.problem_key.as_deref() == matrix.problem_key
        })
    }

    fn folder_rows(&self, folder: &Folder) -> io::Result<Vec<Row>> {
        self.rows(&[], |_, _, info| folder.holds(info))
    }

    fn strained_rows(&self) -> io::Result<Vec<Row>> {
        self.rows(&[], |standing, near_limit, _| {
            standing == Standing::Passes && near_limit.is_some()
        })
    }

    /// Those that need attention, or else those that fail as expected.
    fn articles(&self, need_attention: bool) -> impl Iterator<Item = io::Result<Article>> {
        let solutions = self.results.ranked(move |standing, _, _| {
            standing != Standing::Passes && standing.needs_attention() == need_attention
        });
        solutions.map(|solution| {
            let solution = solution?;
            Ok(Article {
                class: class(&solution),
                anchor: anchor(&solution),
                verdict: words::verdict(&solution),
                problem: solution.findings.facts.problem.as_deref().map(one_line),
                description: Description::of(&solution, self.results),
                picture: self.picture(&solution),
            })
        })
    }

    /// Of the first test case that the solution got wrong.
    fn picture(&self, solution: &Solution) -> Option<String> {
        let findings = &solution.findings;
        let problem = words::built_in_problem(solution, self.results)?;
        let pictures = (problem.pictures)(findings.facts.input.as_deref()?);
        let wrong = crate::report::wrong_cases(&findings.facts).next();
        pictures.get(wrong.map_or(0, |it| it.0)).map(picture::html)
    }

    fn origin(&self, column: &SharedInput) -> &'static str {
        match column.origin {
            SharedOrigin::BuiltIn => self.say("built in", "내장"),
            SharedOrigin::Corpus => self.say("corpus", "코퍼스"),
            SharedOrigin::Found => self.say("counterexample to", "반례:"),
        }
    }

    fn preview(&self, column: &SharedInput) -> String {
        let bytes = column.input.bytes;
        column.text.as_deref().map_or_else(
            || tr!("{bytes} bytes", "{bytes}바이트"),
            |text| excerpt(text, 24, 80),
        )
    }
}

fn anchor(solution: &Solution) -> String {
    format!(
        "s{}",
        &blake3::hash(solution.findings.facts.file.as_bytes()).to_hex()[..12]
    )
}

fn class(solution: &Solution) -> &'static str {
    match solution.standing {
        Standing::Fails | Standing::Unexpected => "fails",
        Standing::NotJudged | Standing::Undecided => "unjudged",
        Standing::FailsAsExpected => "expected",
        Standing::Passes if NearLimit::of(&solution.findings.facts).is_some() => "strained",
        Standing::Passes => "passes",
    }
}

fn mark(cell: Option<&TrialResult>) -> Mark {
    let TrialResult(verdict, microseconds, bytes) =
        cell.copied().unwrap_or(TrialResult(Verdict::Error, 0, 0));
    let (class, sign) = match verdict {
        Verdict::NoneFound => ("ok", "·"),
        Verdict::WrongAnswer => ("no", "W"),
        Verdict::RuntimeError => ("no", "R"),
        Verdict::TimeLimit => ("no", "T"),
        Verdict::MemoryLimit => ("no", "M"),
        Verdict::OutputLimit => ("no", "O"),
        Verdict::CompileError | Verdict::Undecided | Verdict::Error => ("untried", ""),
    };
    let cost = || {
        format!(
            "{}, {}",
            milliseconds(microseconds as f64 / 1e6),
            megabytes(bytes)
        )
    };
    Mark {
        class,
        sign,
        title: (bytes > 0).then(cost).unwrap_or_default(),
    }
}
