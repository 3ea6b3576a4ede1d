//! Why a result is neither a failure nor a pass. The ids are a promise.

use serde::{Deserialize, Serialize};

use super::{Ballot, Fault};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Doubt {
    /// Nothing has checked the input.
    GuessedInput,
    /// A guess or an unchecked guarantee of the spec that the input rests on, in words.
    Assumption(String),
    /// The right program fails on the input too, so the spec may lack a rule.
    RightProgramFails(Box<Fault>),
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
            Self::GuessedInput | Self::Assumption(_) | Self::RightProgramFails(_) => "legality",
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
