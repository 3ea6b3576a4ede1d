//! What went wrong, or a pattern in the failures. `count` is how many inputs bear it out.

use serde::{Deserialize, Serialize};

use super::WordedDiagnosis;
use crate::executor::SanitizerReport;

const OBSERVED: &str = "observed-";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Diagnosis {
    /// A known mistake of the problem, whose model printed what the solution did.
    Mistake {
        id: String,
        count: usize,
        failing: usize,
    },
    ExtraOutput {
        count: usize,
    },
    LetterCase {
        count: usize,
    },
    Whitespace,
    /// The outputs would match but for this character, which looks like a blank or like nothing.
    InvisibleCharacter(char),
    /// The start of two outputs for one input; `None` is a crash.
    Unstable([Option<String>; 2]),
    Sanitizer(SanitizerReport),
    EndlessRecursion,
    OnlyLarge {
        count: usize,
        max_side: usize,
    },
    AlwaysFails {
        count: usize,
    },
    /// Every wrong number differs from the right one by `offset`.
    Offset {
        count: usize,
        offset: i64,
    },
    /// Every failing input has this feature of the problem.
    Feature {
        id: String,
        failing: usize,
        with: usize,
        without: usize,
    },
    /// From a saved report.
    Saved(WordedDiagnosis),
}

impl Diagnosis {
    pub(crate) fn id(&self) -> String {
        match self {
            Self::Mistake { id, .. } | Self::Saved(WordedDiagnosis { id, .. }) => id.clone(),
            Self::ExtraOutput { .. } => "extra-output".to_owned(),
            Self::LetterCase { .. } => "letter-case".to_owned(),
            Self::Whitespace => "whitespace".to_owned(),
            Self::InvisibleCharacter(_) => "invisible-character".to_owned(),
            Self::Unstable(_) => "unstable-output".to_owned(),
            Self::Sanitizer(_) => "undefined-behaviour".to_owned(),
            Self::EndlessRecursion => "endless-recursion".to_owned(),
            Self::OnlyLarge { .. } => format!("{OBSERVED}only-above-a-size"),
            Self::AlwaysFails { .. } => format!("{OBSERVED}always-fails"),
            Self::Offset { offset: ..0, .. } => format!("{OBSERVED}always-too-low"),
            Self::Offset { .. } => format!("{OBSERVED}always-too-high"),
            Self::Feature { id, .. } => format!("{OBSERVED}only-{id}"),
        }
    }

    /// A pattern in the failures, which claims nothing about their cause.
    pub(crate) fn is_observation(&self) -> bool {
        self.id().starts_with(OBSERVED)
    }
}
