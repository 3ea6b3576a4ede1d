//! The result of a hunt, as data. `report` puts it into words.

pub(crate) mod build_warning;
mod diagnosis;
mod fault;
pub(crate) mod folder_warning;
mod verdict;
mod warning;

use serde::{Deserialize, Serialize};

use crate::executor::{RunnerKind, Turn};
pub(crate) use diagnosis::{Diagnosis, Measurement};
pub(crate) use fault::{
    Ballot, Ending, Fault, FaultKind, Origin, ProgramName, Role, Trust, excerpt,
};
pub(crate) use verdict::{Detail, Doubt, NoComparison, Verdict, WordedDoubt};
pub(crate) use warning::Warning;

pub(crate) const SCHEMA: u32 = 1;

/// What a hunt found out about one solution. Nothing in it depends on the language of messages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub facts: Facts,
    /// Empty unless the verdict is undecided.
    pub doubts: Vec<Doubt>,
    /// The most telling first.
    pub diagnoses: Vec<Diagnosis>,
    pub details: Vec<Detail>,
    pub warnings: Vec<Warning>,
}

/// The fields that a JSON report shows as they are. They are a promise: add, never change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Facts {
    /// [`SCHEMA`], once they are in a [`Record`].
    pub schema: u32,
    pub file: String,
    pub problem: Option<String>,
    pub seed: u64,
    pub verdict: Verdict,
    /// The verdict that the doubts hold back. `input`, `expected` and `actual` are then its own.
    pub suspected: Option<Verdict>,
    pub input: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// Of an interactive problem. `expected` and `actual` are then what the interactor wrote for a checker.
    pub transcript: Option<Vec<Turn>>,
    /// Of a wrong answer that was compared by words: how many words of `actual` are right.
    pub first_wrong_word: Option<usize>,
    pub oracle: Option<OracleKind>,
    /// The files that gave `expected`.
    #[serde(default)]
    pub oracle_files: Vec<String>,
    pub legality: Option<Legality>,
    pub comparison: Option<Comparison>,
    /// Whether a search below the size of `input` found no failure. Else it is only the smallest seen.
    #[serde(default)]
    pub smallest: bool,
    /// If the legality of `input` is guessed: the legal failing input that it was shrunk from.
    pub generated_input: Option<String>,
    /// A failing input that is smaller than `input`, and may not be legal.
    pub guessed_input: Option<String>,
    /// The spec that was guessed from the samples, if the inputs came from one.
    pub draft: Option<String>,
    /// With `--fix`: an edit with which the solution passed.
    pub fix: Option<Fix>,
    /// The page that the spec was read from, if it was.
    pub statement: Option<StatementUsed>,
    pub cases: u64,
    /// How many of `cases` differ from each other, unless there are too many to count.
    pub distinct_cases: Option<u64>,
    #[serde(default)]
    pub tried: Tried,
    /// Of a pass: the shape of the longest input whose output was compared with a right one.
    pub largest_compared: Option<String>,
    /// Of a pass.
    pub exhausted: Option<Exhausted>,
    /// Readings of the statement that `input` rests on, or guesses that may have kept a pass narrow.
    #[serde(default)]
    pub spec_notes: Vec<String>,
    /// The search was given up, since the program is too slow here and in time under a faster runtime.
    #[serde(skip)]
    pub needs_faster_runtime: bool,
    /// The program failed without banrye's help with local files, and differently with it.
    #[serde(skip)]
    pub is_unaided: bool,
    pub stopped: Option<StopReason>,
    pub seconds: f64,
    pub build_seconds: f64,
    pub language: Option<String>,
    /// The slowest runner that the search had to use.
    pub runner: Option<RunnerKind>,
    /// The most that any one run in a fresh process took.
    pub peak_cpu_seconds: Option<f64>,
    pub peak_memory_bytes: Option<u64>,
    /// What the judge allows this solution, in its language.
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_bytes: Option<u64>,
    /// Each test that `test` ran.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<TestRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TestRun {
    pub name: String,
    pub verdict: Verdict,
    /// Whether there was an answer to hold the output to.
    pub checked: bool,
    pub cpu_seconds: f64,
    pub memory_bytes: u64,
}

impl Facts {
    /// How the solution fared on `input`, proved or not.
    pub(crate) fn shown_verdict(&self) -> Verdict {
        self.suspected.unwrap_or(self.verdict)
    }
}

impl Findings {
    pub(crate) fn compile_error(compiler_output: String) -> Self {
        let mut findings = Self::default();
        findings.facts.verdict = Verdict::CompileError;
        findings.details.push(Detail::Compiler(compiler_output));
        findings
    }

    pub(crate) fn not_judged(reason: String) -> Self {
        let mut findings = Self::default();
        findings.facts.verdict = Verdict::Error;
        findings.warn(Warning::NotJudged(reason));
        findings
    }

    /// Adds a warning, unless it is there already.
    pub(crate) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The failing input that is known to be legal. Nobody else may be tried on less.
    pub(crate) fn legal_counterexample(&self) -> Option<&str> {
        let facts = &self.facts;
        let legal = (facts.input.as_ref()).filter(|_| facts.legality != Some(Legality::Guessed));
        let input = facts.generated_input.as_ref().or(legal)?;
        facts.verdict.is_failure().then_some(input)
    }
}

/// What stands behind an expected output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OracleKind {
    /// A built-in problem's naive reference.
    Reference,
    /// Two built-in solvers of different design.
    Solvers,
    /// The user's programs or answer files.
    User,
    /// Most of the solutions that are checked together.
    Majority,
}

/// What shows that an input is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Legality {
    BuiltIn,
    Validator,
    Spec,
    /// It is a sample, a test, or a generator's own output.
    Given,
    /// Nothing does.
    Guessed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StatementUsed {
    pub file: String,
    /// The file that holds the spec.
    pub spec: String,
    /// The user has changed that file.
    pub is_corrected: bool,
}

/// How an output is held to the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Comparison {
    /// Word by word, and nothing says that there is only one right answer.
    Words,
    /// Word by word, on a problem that has one right answer.
    Unique,
    /// As JSON values, which the results of functions are.
    Json,
    Checker,
    /// The interactor alone decides.
    Interactor,
    /// As multisets of words or of lines.
    AnyOrder,
    /// There are several right answers and no checker, so only some differences are proof.
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StopReason {
    Failure,
    Time,
    Cases,
    /// There were no more inputs.
    Exhausted,
    Interrupted,
}

/// Every legal input with no longer side and no higher number was tried and compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Exhausted {
    pub inputs: u64,
    pub max_side: usize,
    pub max_value: u64,
}

/// `cases`, by where the inputs came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tried {
    /// Remembered findings, samples and the corpus.
    pub stored: u64,
    pub generated: u64,
    /// Inputs at the limits.
    pub extreme: u64,
}

impl Tried {
    pub(crate) fn total(self) -> u64 {
        self.stored + self.generated + self.extreme
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(flatten)]
    pub facts: Facts,
    #[serde(default)]
    pub doubts: Vec<WordedDoubt>,
    pub diagnosis: Option<WordedDiagnosis>,
    pub detail: Option<String>,
    pub warnings: Vec<String>,
    /// Reports of 0.1.0 have none.
    #[serde(default)]
    pub warning_ids: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordedDiagnosis {
    pub id: String,
    pub text: String,
}

/// A saved report keeps the words that it was saved with.
impl From<Record> for Findings {
    fn from(record: Record) -> Self {
        let mut ids = record.warning_ids.into_iter();
        let warning = |text| Warning::Saved {
            id: ids.next().unwrap_or_else(|| "other".to_owned()),
            text,
        };
        Self {
            facts: record.facts,
            doubts: record.doubts.into_iter().map(Doubt::Saved).collect(),
            diagnoses: Vec::from_iter(record.diagnosis.map(Diagnosis::Saved)),
            details: Vec::from_iter(record.detail.map(Detail::Saved)),
            warnings: record.warnings.into_iter().map(warning).collect(),
        }
    }
}

/// An edit of one line with which the solution passed a hunt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fix {
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    /// It may hold line breaks.
    pub after: String,
    /// How many inputs the edited program passed.
    pub cases: u64,
}

/// Why there is no [`Fix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoFix {
    Language,
    Interactive,
    /// The counterexample has no right answer to test an edit with.
    NoAnswer,
    NonePassed {
        tried: usize,
        proposed: usize,
    },
}
