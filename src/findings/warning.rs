//! What the user should know besides the verdict. The ids are a promise.

use serde::{Deserialize, Serialize};

use super::build_warning::BuildWarning;
use super::folder_warning::FolderWarning;
use super::{Ballot, Fault, FaultKind, ProgramName, Verdict};
use crate::executor::SanitizerReport;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Warning {
    Build(BuildWarning),
    Folder(FolderWarning),

    // The problem.
    ProgramLeftOut(Fault),
    TestSkipped(Fault),
    /// The first of the faults for which inputs were skipped.
    InputsSkipped(Fault),
    NoOracle,
    ConstantGenerator {
        generator: ProgramName,
        seeds: usize,
        distinct: usize,
    },
    UnseededGenerator(ProgramName),
    ValidatorRejectsMost {
        percent: usize,
        first: Fault,
    },
    /// One of a folder's programs gave the expected output, and nothing else bears it out.
    LoneOracle(String),
    /// The right program was too slow for this many inputs.
    Unanswered {
        count: u64,
    },
    NoEffect {
        flag: String,
    },
    /// The tests in this place beside the solution seem to be another problem's.
    ForeignTests(String),
    /// The answer that `--save` stored with this test is not the right program's any more.
    OutdatedAnswer(String),

    // The outputs.
    WhitespaceDiffers,
    /// The run passed all the same. Texts are excerpts, here and in the next two.
    Sanitizer {
        report: SanitizerReport,
        input: String,
        /// Whether its output was compared with a right one.
        is_checked: bool,
    },
    /// It passes only because the judge starts locals at zero.
    ZeroedLocal(SanitizerReport),
    UnstableOutput {
        input: String,
        outputs: [String; 2],
    },
    /// A package's accepted submissions disagree on an input that its validators pass.
    SplitJury {
        input: String,
        ballots: Vec<Ballot>,
    },
    /// A package's validator rejects one of its own tests, which fails a check.
    IllegalTest(Fault),

    // The search.
    OnlyStoredInputs {
        cases: u64,
    },
    FewDistinctInputs {
        cases: u64,
        distinct: u64,
    },
    FewInputsInTime {
        cases: u64,
    },
    /// How many stored inputs, inputs at the limits and slow inputs the time did not reach.
    Untried {
        stored: u64,
        extreme: u64,
        slow: u64,
    },
    FailedOnce(Verdict),
    OverTimeLimit {
        seconds: f64,
        limit_seconds: f64,
        lines: usize,
        words: usize,
    },
    /// It was too slow under CPython, and was judged under PyPy.
    NeedsPypy,
    ShrinkingUnfinished,
    Interrupted,
    GuessedInput,

    // `check`.
    OutOfTime {
        cases: u64,
    },
    FailedSharedInputOnce {
        id: String,
    },

    // Errors are worded where they arise, and are never cached.
    NotJudged(String),
    NotShared(String),
    NotRemembered(String),
    /// From a saved report.
    Saved {
        id: String,
        text: String,
    },
}

impl Warning {
    pub(crate) fn id(&self) -> &str {
        match self {
            Self::Build(warning) => warning.id(),
            Self::Folder(warning) => warning.id(),
            Self::ProgramLeftOut(_) => "program-left-out",
            Self::TestSkipped(_) => "test-skipped",
            Self::InputsSkipped(Fault {
                kind: FaultKind::Undefined { .. } | FaultKind::Disagrees { other: Some(_), .. },
                ..
            }) => "oracle-in-doubt",
            Self::InputsSkipped(_) => "inputs-skipped",
            Self::NoOracle => "no-oracle",
            Self::Sanitizer { .. } | Self::ZeroedLocal(_) => "undefined-behaviour",
            Self::UnstableOutput { .. } => "unstable-output",

            Self::IllegalTest(_) => "illegal-test",
            Self::SplitJury { .. } => "accepted-disagree",

            Self::ConstantGenerator { .. } => "constant-generator",
            Self::UnseededGenerator(_) => "unseeded-generator",
            Self::ValidatorRejectsMost { .. } => "validator-rejects-most",
            Self::LoneOracle(_) => "lone-oracle",
            Self::Unanswered { .. } => "unanswered-inputs",
            Self::NoEffect { .. } => "no-effect",
            Self::OutdatedAnswer(_) => "outdated-answer",
            Self::ForeignTests(_) => "foreign-tests",

            Self::WhitespaceDiffers => "whitespace-differs",
            Self::OnlyStoredInputs { .. }
            | Self::FewDistinctInputs { .. }
            | Self::FewInputsInTime { .. } => "thin-search",
            Self::FailedOnce(_) | Self::FailedSharedInputOnce { .. } => "failed-once",
            Self::OverTimeLimit { .. } => "over-time-limit",
            Self::NeedsPypy => "needs-pypy",
            Self::ShrinkingUnfinished => "shrinking-unfinished",
            Self::Interrupted => "interrupted",
            Self::GuessedInput => "guessed-input",

            Self::OutOfTime { .. } | Self::Untried { .. } => "out-of-time",
            Self::NotJudged(_) => "not-judged",
            Self::NotShared(_) => "not-shared",
            Self::NotRemembered(_) => "not-remembered",
            Self::Saved { id, .. } => id,
        }
    }
}
