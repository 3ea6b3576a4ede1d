//! One page without scripts: a matrix for each problem, then every counterexample with its picture.

use std::io::{self, Write};

use askama::Template;

use super::summary;
use super::words::{self, Description};
use crate::check::{Results, SharedInput, SharedOrigin, Solution, Standing, TrialResult};
use crate::findings::Verdict;
use crate::locale;
use crate::report::plain::{excerpt, one_line};
use crate::report::{picture, wording};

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
    columns: &'a [SharedInput],
}

struct MatrixRow {
    class: &'static str,
    anchor: Option<String>,
    /// As [`words::headings`].
    cells: [String; 6],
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
    description: Description,
    /// Markup, already escaped.
    picture: Option<String>,
}

impl Page<'_> {
    fn say(&self, english: &'static str, korean: &'static str) -> &'static str {
        locale::Phrase::new(english, korean).as_str()
    }

    fn notes(&self) -> Vec<String> {
        let notes = summary::notes(self.results)
            .into_iter()
            .map(|note| one_line(&note));
        summary::footnotes(self.results, str::to_owned)
            .into_iter()
            .chain(notes)
            .collect()
    }

    fn matrices(&self) -> Vec<Matrix<'_>> {
        let problems = self.results.problems.iter();
        let mut matrices: Vec<Matrix<'_>> = problems
            .map(|(problem_key, record)| Matrix {
                problem_key: Some(problem_key),
                name: one_line(&record.name),
                columns: &record.inputs,
            })
            .collect();
        matrices.sort_by(|a, b| a.name.cmp(&b.name));
        let rest = Matrix {
            problem_key: None,
            name: wording::verdict(Verdict::Error),
            columns: &[],
        };
        if self.rows(&rest).next().is_some() {
            matrices.push(rest);
        }
        matrices
    }

    fn rows(&self, matrix: &Matrix<'_>) -> impl Iterator<Item = io::Result<MatrixRow>> {
        let solutions = self
            .results
            .solutions_where(|_, info| info.problem_key.as_deref() == matrix.problem_key);
        solutions.map(|solution| {
            let solution = solution?;
            Ok(MatrixRow {
                class: class(solution.standing),
                anchor: has_article(&solution).then(|| anchor(&solution)),
                cells: words::cells(&solution),
                marks: matrix
                    .columns
                    .iter()
                    .map(|column| mark(solution.trials.get(&column.input.id)))
                    .collect(),
            })
        })
    }

    fn articles(&self) -> impl Iterator<Item = io::Result<Article>> {
        let solutions = self
            .results
            .solutions()
            .filter(|solution| solution.as_ref().map_or(true, has_article));
        solutions.map(|solution| {
            let solution = solution?;
            Ok(Article {
                class: class(solution.standing),
                anchor: anchor(&solution),
                description: Description::of(&solution, self.results),
                picture: self.picture(&solution),
            })
        })
    }

    /// Of the first test case that the solution got wrong.
    fn picture(&self, solution: &Solution) -> Option<String> {
        let findings = &solution.findings;
        let pictures = words::built_in_problem(solution, self.results)?
            .pictures(findings.facts.input.as_deref()?);
        let mut actual = findings
            .facts
            .actual
            .as_deref()
            .unwrap_or_default()
            .split_whitespace();
        let mut expected = findings
            .facts
            .expected
            .as_deref()
            .unwrap_or_default()
            .split_whitespace();
        let wrong = expected.position(|answer| actual.next() != Some(answer));
        pictures.get(wrong.unwrap_or(0)).map(picture::html)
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

fn has_article(solution: &Solution) -> bool {
    solution.standing != Standing::Passes || !solution.findings.warnings.is_empty()
}

fn anchor(solution: &Solution) -> String {
    format!(
        "s{}",
        &blake3::hash(solution.findings.facts.file.as_bytes()).to_hex()[..12]
    )
}

fn class(standing: Standing) -> &'static str {
    match standing {
        Standing::Fails | Standing::Unexpected => "fails",
        Standing::NotJudged => "unjudged",
        Standing::FailsAsExpected => "expected",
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
        Verdict::CompileError | Verdict::Error => ("untried", ""),
    };
    let cost = || {
        format!(
            "{}, {}",
            words::milliseconds(microseconds as f64 / 1e6),
            words::megabytes(bytes)
        )
    };
    Mark {
        class,
        sign,
        title: (bytes > 0).then(cost).unwrap_or_default(),
    }
}
