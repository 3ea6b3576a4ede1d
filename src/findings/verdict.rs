//! How a solution fared.

use serde::{Deserialize, Serialize};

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
