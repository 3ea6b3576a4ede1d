//! What went wrong, or a pattern in the failures. `count` is the number of inputs that show it.

use serde::{Deserialize, Serialize};

use super::WordedDiagnosis;
use crate::executor::{Change, SanitizerReport};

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
    RecursionDepth,
    IndexOutOfRange,
    /// Every wrong number is the right one, cut to so many bits.
    Wraparound {
        bits: u32,
    },
    /// Every right number is the remainder of the printed one.
    MissingModulus {
        modulus: i64,
    },
    /// Only answers from this constant of the source on are wrong.
    SmallInfinity {
        constant: i64,
    },
    /// With this change to its source it passes so many inputs that it failed.
    MendedBy {
        change: Change,
        count: usize,
    },
    Precision {
        count: usize,
    },
    ConstantOutput {
        count: usize,
    },
    /// Each test case passes alone.
    LeftoverState,
    /// It fails where a value or a size is the most or the least allowed, and passes beside it.
    AtBound {
        value: i64,
        is_most: bool,
    },
    /// Of the time, or else of the memory.
    Growth {
        is_time: bool,
        doubled_exponent: u32,
        from: Measurement,
        to: Measurement,
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub elements: usize,
    /// Milliseconds or kilobytes.
    pub amount: u64,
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
            Self::RecursionDepth => "recursion-depth".to_owned(),
            Self::IndexOutOfRange => "index-out-of-range".to_owned(),
            Self::Wraparound { .. } => "integer-overflow".to_owned(),
            Self::MissingModulus { .. } => "missing-modulus".to_owned(),
            Self::SmallInfinity { .. } => "small-infinity".to_owned(),
            Self::MendedBy { change, .. } => match change {
                Change::LargerInfinity => "small-infinity".to_owned(),
                Change::WiderIntegers => "integer-overflow".to_owned(),
                Change::FlushedOutput => "missing-flush".to_owned(),
            },
            Self::Precision { .. } => "precision".to_owned(),
            Self::ConstantOutput { .. } => "constant-output".to_owned(),
            Self::LeftoverState => "leftover-state".to_owned(),
            Self::AtBound { .. } => "at-bound".to_owned(),
            Self::Growth { is_time: true, .. } => "too-slow".to_owned(),
            Self::Growth { .. } => "too-much-memory".to_owned(),
            Self::OnlyLarge { .. } => format!("{OBSERVED}only-above-a-size"),
            Self::AlwaysFails { .. } => format!("{OBSERVED}always-fails"),
            Self::Offset { offset: ..0, .. } => format!("{OBSERVED}always-too-low"),
            Self::Offset { .. } => format!("{OBSERVED}always-too-high"),
            Self::Feature { id, .. } => format!("{OBSERVED}only-{id}"),
        }
    }

    /// A pattern in the failures, which claims nothing about their cause.
    pub(crate) fn is_observation(&self) -> bool {
        let id = self.id();
        id.starts_with(OBSERVED) || id == "at-bound"
    }
}
