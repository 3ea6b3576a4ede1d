//! One run of a program: what goes in, what bounds it, and every way that it can end.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request<'a> {
    pub stdin: &'a [u8],
    pub arguments: &'a [String],
    /// Files to lay in the working folder first, by name.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl<'a> Request<'a> {
    pub(crate) fn stdin(input: &'a str) -> Self {
        Self {
            stdin: input.as_bytes(),
            ..Self::default()
        }
    }
}

/// Where a run is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// CPU time. Sleeping or waiting for as long also stops it; waiting for a busy core does not.
    pub time: Duration,
    /// Peak resident memory, and the room given to the stack.
    pub memory_bytes: u64,
    pub output_bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum End {
    Exited(i32),
    Signaled(i32),
    OutOfTime,
    /// Also when the runtime itself gave up for lack of memory.
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub end: End,
    pub stdout: Vec<u8>,
    /// Bounded: of a long text, the start and the end.
    pub stderr: Vec<u8>,
    /// Zero where a resident runner does not measure it.
    pub cpu_time: Duration,
    /// Zero where a resident runner does not measure it.
    pub peak_memory_bytes: u64,
}

/// Slowest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RunnerKind {
    FreshProcess,
    ForkServer,
    Resident,
}
