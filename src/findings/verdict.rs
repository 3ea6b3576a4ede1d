//! How a solution fared: the verdict, how the failing run ended, and why a result is neither a
//! failure nor a pass. The ids are a promise.

use serde::{Deserialize, Serialize};

use super::{Ballot, Fault};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    NoneFound,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    /// Neither a failure nor a pass. The doubts say why.
    Undecided,
    /// `check` could not judge the file.
    Error,
}

impl Verdict {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::NoneFound => "none-found",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::CompileError => "compile-error",
            Self::Undecided => "undecided",
            Self::Error => "error",
        }
    }

    /// Stopped at a limit. Which limit an endless loop meets first is chance.
    pub(crate) fn is_limit(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit
        )
    }

    pub(crate) fn is_failure(self) -> bool {
        !matches!(self, Self::NoneFound | Self::Undecided | Self::Error)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Compiler(String),
    TimeLimit {
        limit_seconds: f64,
        waited_seconds: f64,
    },
    /// The solution and the interactor each waited for the other.
    Deadlock,
    /// What the run would take, by the steady growth on smaller inputs of its shape.
    Projected {
        seconds: f64,
    },
    /// The name of the shape that passed a limit.
    Shape(String),
    MemoryLimit {
        bytes: u64,
    },
    /// The problem states no time limit, so banrye's own was applied.
    DefaultTimeLimit,
    DefaultMemoryLimit,
    OutputLimit,
    DiskQuota,
    Signal(i32),
    ExitStatus(i32),
    /// The end of a crash's standard error.
    Trace(String),
    /// The end of what a program that did not crash wrote to standard error.
    Stderr(String),
    /// The checker's reason.
    Checker(String),
    Interactor(String),
    /// The input is this sample or test, or was shrunk from it.
    FailedTest {
        name: String,
        is_sample: bool,
    },
    /// Python's, where the output may depend on it.
    HashSeed(u32),
    /// From a saved report.
    Saved(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Doubt {
    /// Nothing has checked the input.
    GuessedInput,
    /// A guess or an unchecked guarantee of the spec that the input rests on, in words.
    Assumption(String),
    /// The right program fails on the input too, so the spec may lack a rule.
    RightProgramFails(Box<Fault>),
    /// The right program prints nothing, as on no sample, so a statement's rule may have been missed.
    RightProgramIsSilent,
    /// The right program has undefined behaviour on the input, so its answer may be the wrong one.
    RightProgramIsUndefined(Box<Fault>),
    /// The outputs differ, several are right, and there is no checker.
    SeveralAnswers,
    /// Only a vote says which output is right. The largest group comes first.
    Vote(Vec<Ballot>),
    NearLimit {
        seconds: f64,
        limit_seconds: f64,
    },
    /// The largest error that was forgiven, absolute or relative.
    Tolerance {
        error: f64,
    },
    /// The output differs only as `Yes` from `YES`, which this judge often accepts.
    LetterCase,
    NothingCompared(NoComparison),
    /// From a saved report.
    Saved(WordedDoubt),
}

/// Why no output was compared with a right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NoComparison {
    NoAnswers,
    /// The right program printed nothing on every input.
    SilentRightProgram,
    /// The only answers were those of other contributed solutions.
    OnlyVotes,
    /// The time ran out, or the user interrupted, before any input with an answer.
    StoppedEarly,
    /// An interactor wrote to its output file, which only a checker can judge.
    NoChecker,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordedDoubt {
    pub id: String,
    pub text: String,
}

impl Doubt {
    pub(crate) fn id(&self) -> &str {
        match self {
            Self::GuessedInput
            | Self::Assumption(_)
            | Self::RightProgramFails(_)
            | Self::RightProgramIsSilent => "legality",
            Self::RightProgramIsUndefined(_) => "right-program",
            Self::SeveralAnswers => "several-answers",
            Self::Vote(_) => "vote",
            Self::NearLimit { .. } => "near-limit",
            Self::Tolerance { .. } | Self::LetterCase => "tolerance",
            Self::NothingCompared(_) => "nothing-compared",
            Self::Saved(doubt) => &doubt.id,
        }
    }

    pub(crate) fn is_about_legality(&self) -> bool {
        self.id() == "legality"
    }
}
