//! What a statement's header and Output section say about how a solution is judged.

use std::time::Duration;

/// Everything is absent or false unless the spec states it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judging {
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    /// In lower case, such as `codeforces`.
    pub judge: Option<String>,
    /// The file that a solution reads in place of standard input. A name without a folder.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub ignores_case: bool,
    /// The absolute or relative error that a number may have.
    pub tolerance: Option<f64>,
    pub any_order: Option<AnyOrder>,
    pub has_several_answers: bool,
    /// The words that say that there is no answer, such as `-1` or `NO`. If only one of two outputs
    /// has such a line, they cannot both be right.
    pub no_answer: Vec<String>,
    /// Each right answer starts with the same number, such as the least cost.
    pub has_unique_first_number: bool,
    pub is_interactive: bool,
    /// If the solution is a function: the JSON form of each argument, such as `[A, ...]`.
    pub arguments: Vec<String>,
}

#[cfg(feature = "cli")]
impl Judging {
    /// With what `other` states where this says nothing.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            time_limit: self.time_limit.or(other.time_limit),
            memory_limit_bytes: self.memory_limit_bytes.or(other.memory_limit_bytes),
            judge: self.judge.or(other.judge),
            input_file: self.input_file.or(other.input_file),
            output_file: self.output_file.or(other.output_file),
            ignores_case: self.ignores_case || other.ignores_case,
            tolerance: self.tolerance.or(other.tolerance),
            any_order: self.any_order.or(other.any_order),
            has_several_answers: self.has_several_answers || other.has_several_answers,
            no_answer: [self.no_answer, other.no_answer].concat(),
            has_unique_first_number: self.has_unique_first_number || other.has_unique_first_number,
            is_interactive: self.is_interactive || other.is_interactive,
            arguments: self.arguments,
        }
    }
}

// A tolerance is never NaN.
impl Eq for Judging {}

/// The parts of an output that may come in any order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnyOrder {
    Words,
    Lines,
}

/// The limits of the statement, before the extra time and memory that some languages get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            memory_bytes: megabytes << 20,
        }
    }
}
