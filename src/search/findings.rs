//! The result of a hunt. Its JSON form is a promise: add fields, never change them.

use serde::{Deserialize, Serialize};

use crate::problem::builtin::Oracle;
use crate::run::{Language, RunnerKind};

pub(crate) const SCHEMA: u32 = 1;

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
            Self::Error => "error",
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::NoneFound => tr!("Nothing found", "반례 없음"),
            Self::WrongAnswer => tr!("Wrong answer", "틀렸습니다"),
            Self::RuntimeError => tr!("Runtime error", "런타임 에러"),
            Self::TimeLimit => tr!("Time limit exceeded", "시간 초과"),
            Self::MemoryLimit => tr!("Memory limit exceeded", "메모리 초과"),
            Self::OutputLimit => tr!("Output limit exceeded", "출력 초과"),
            Self::CompileError => tr!("Compile error", "컴파일 에러"),
            Self::Error => tr!("Not judged", "채점 불가"),
        }
    }

    /// Stopped at a limit. Which limit an endless loop meets first is an accident.
    pub(crate) fn is_runaway(self) -> bool {
        matches!(
            self,
            Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit
        )
    }

    pub(crate) fn is_failure(self) -> bool {
        !matches!(self, Self::NoneFound | Self::Error)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    pub id: String,
    pub text: String,
}

impl Diagnosis {
    const OBSERVED: &str = "observed-";

    /// A pattern in the failures, which claims nothing about their cause.
    pub(super) fn observation(pattern: &str, text: String) -> Self {
        Self {
            id: format!("{}{pattern}", Self::OBSERVED),
            text,
        }
    }

    pub(crate) fn is_observation(&self) -> bool {
        self.id.starts_with(Self::OBSERVED)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tried {
    /// Remembered findings, samples and the corpus.
    pub stored: u64,
    pub generated: u64,
    /// Inputs at the limits.
    pub extreme: u64,
}

impl Tried {
    pub(super) fn total(self) -> u64 {
        self.stored + self.generated + self.extreme
    }
}

/// What a hunt found out about one solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub schema: u32,
    pub file: String,
    pub problem: Option<String>,
    pub seed: u64,
    pub verdict: Verdict,
    pub input: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub oracle: Option<Oracle>,
    pub diagnosis: Option<Diagnosis>,
    pub cases: u64,
    pub seconds: f64,
    pub build_seconds: f64,
    pub warnings: Vec<String>,
    /// The compiler's words, the signal, the end of the trace, or the limit that was passed.
    pub detail: Option<String>,
    pub language: Option<Language>,
    /// The slowest runner that the search had to use.
    pub runner: Option<RunnerKind>,
    /// The most that any one run in a fresh process took.
    pub peak_cpu_seconds: Option<f64>,
    pub peak_memory_bytes: Option<u64>,
    /// Without a validator: the smallest failing input that the generator itself made.
    pub generated_input: Option<String>,
    /// `cases`, by where the inputs came from.
    #[serde(default)]
    pub tried: Tried,
}

impl Findings {
    /// Leaves `file`, `problem`, `seed` and `build_seconds` to the caller.
    pub(crate) fn compile_error(compiler_words: String) -> Self {
        Self {
            schema: SCHEMA,
            verdict: Verdict::CompileError,
            detail: Some(compiler_words),
            ..Self::default()
        }
    }
}
