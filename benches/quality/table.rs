//! The line for each case, and the totals.

use crate::case::Case;
use crate::hunt::Hunt;

/// What one binary made of one case.
pub struct Row<'a> {
    pub case: &'a Case,
    pub wrong: Hunt,
    pub second: Option<Hunt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Passed,
    Failed,
    /// Undecided, with a suspect input.
    Suspected,
    /// Undecided, without one.
    Undecided,
    /// Exit status 2, or the program does not compile.
    Error,
    TimedOut,
}

impl Hunt {
    fn outcome(&self) -> Outcome {
        match self.status {
            Some(0) => Outcome::Passed,
            Some(1) if self.report["verdict"] != "compile-error" => Outcome::Failed,
            Some(3) if self.report["suspected"].is_string() => Outcome::Suspected,
            Some(3) => Outcome::Undecided,
            Some(_) => Outcome::Error,
            None => Outcome::TimedOut,
        }
    }

    /// The verdict, or the doubts that hold it back.
    fn summary(&self) -> String {
        let doubts = self.report["doubts"].as_array().into_iter().flatten();
        let doubts: Vec<&str> = doubts.filter_map(|doubt| doubt["id"].as_str()).collect();
        let words = match doubts.is_empty() {
            true => self.report["verdict"].as_str().unwrap_or("-").to_owned(),
            false => doubts.join(","),
        };
        format!("{:?}:{words}", self.outcome())
    }
}

impl Row<'_> {
    pub const HEADING: &'static str = "case\tbinary\twrong\tbytes\ts\tcpu s\tcause\tfix\tsecond";

    pub fn line(&self, binary: &str) -> String {
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        let fix = self.fixed_line();
        let fix = fix.map(|line| format!("line {line} of {:?}", self.case.faulty_lines));
        [
            self.case.name.clone(),
            binary.to_owned(),
            self.wrong.summary(),
            or_dash(self.bytes().map(|bytes| bytes.to_string())),
            format!("{:.1}", self.wrong.seconds),
            format!("{:.1}", self.wrong.cpu_seconds),
            or_dash(self.cause().map(str::to_owned)),
            or_dash(fix),
            or_dash(self.second.as_ref().map(Hunt::summary)),
        ]
        .join("\t")
    }

    fn bytes(&self) -> Option<f64> {
        Some(self.wrong.report["input"].as_str()?.len() as f64)
    }

    /// An observation claims no cause, so it does not count.
    fn cause(&self) -> Option<&str> {
        let id = self.wrong.report["diagnosis"]["id"].as_str();
        id.filter(|id| !id.starts_with("observed"))
    }

    /// `None` unless a cause is named and the true ones are known.
    fn cause_is_true(&self) -> Option<bool> {
        let (named, known) = (self.cause()?, &self.case.causes);
        (!known.is_empty()).then(|| known.iter().any(|cause| cause == named))
    }

    fn fixed_line(&self) -> Option<u64> {
        self.wrong.report["fix"]["line"].as_u64()
    }
}

/// Prints a Markdown table with a column for each binary.
pub fn print_totals(columns: &[(&str, Vec<Row>)]) {
    use Outcome::{Error, Failed, Passed, Suspected, TimedOut, Undecided};
    let line = |label: &str, cell: &dyn Fn(&[Row]) -> String| {
        let cells: Vec<String> = columns.iter().map(|(_, rows)| cell(rows)).collect();
        println!("| {label} | {} |", cells.join(" | "));
    };
    let count = |label: &str, test: &dyn Fn(&Row) -> bool| {
        line(label, &|rows| {
            rows.iter().filter(|row| test(row)).count().to_string()
        });
    };
    let wrong = |label: &str, outcomes: &[Outcome]| {
        count(label, &|row| outcomes.contains(&row.wrong.outcome()));
    };
    let second = |label: &str, outcomes: &[Outcome]| {
        count(label, &|row| {
            (row.second.as_ref()).is_some_and(|hunt| outcomes.contains(&hunt.outcome()))
        });
    };
    let spread = |label: &str, decimals: usize, value: &dyn Fn(&Row) -> Option<f64>| {
        line(&format!("{label}: median, 95%, most"), &|rows| {
            percentiles(rows.iter().filter_map(value).collect(), decimals)
        });
    };

    let names: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
    println!("| | {} |", names.join(" | "));
    println!("|---|{}", "--:|".repeat(names.len()));
    count("**Wrong programs**", &|_| true);
    wrong("caught", &[Failed]);
    wrong("undecided, with a suspect input", &[Suspected]);
    wrong("undecided, without one", &[Undecided]);
    wrong("missed", &[Passed]);
    wrong("error or timeout", &[Error, TimedOut]);
    count("cause named", &|row| row.cause().is_some());
    count("rightly", &|row| row.cause_is_true() == Some(true));
    count("wrongly", &|row| row.cause_is_true() == Some(false));
    count("mended", &|row| row.fixed_line().is_some());
    count("on a faulty line", &|row| {
        (row.fixed_line()).is_some_and(|line| row.case.faulty_lines.contains(&line))
    });
    spread("bytes of input", 0, &|row| row.bytes());
    spread("seconds", 1, &|row| Some(row.wrong.seconds));
    spread("CPU seconds", 1, &|row| Some(row.wrong.cpu_seconds));
    count("**Second right programs**", &|row| row.second.is_some());
    second("passed", &[Passed]);
    second("reported as wrong", &[Failed]);
    second("undecided", &[Suspected, Undecided]);
    second("error or timeout", &[Error, TimedOut]);
}

fn percentiles(mut values: Vec<f64>, decimals: usize) -> String {
    if values.is_empty() {
        return "-".to_owned();
    }
    values.sort_by(f64::total_cmp);
    let at = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
    let cells = [50, 95, 100].map(|percent| format!("{:.decimals$}", at(percent)));
    cells.join(", ")
}
