//! One run of a program: what goes in, what bounds it, and every way that it can end.

use std::time::Duration;

use super::{Dialogue, Peer, SanitizerReport};

#[derive(Clone, Copy, Default)]
pub(crate) struct Request<'a> {
    pub stdin: &'a [u8],
    pub arguments: &'a [String],
    /// Files to put in the working folder first, by name.
    pub files: &'a [(&'a str, &'a [u8])],
    /// It gets `stdin` and `answer` in the program's place, and talks to the program.
    pub peer: Option<&'a dyn Peer>,
    pub answer: &'a [u8],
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

impl Bounds {
    /// Room for any right answer. The longest known is 79 MB, in Baekjoon 1616.
    pub(crate) const MAX_OUTPUT_BYTES: usize = 256 << 20;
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

/// What passed a limit, where the [`End`] alone would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum LimitCause {
    /// [`End::OutOfMemory`] because the stack filled the memory, as endless recursion does.
    Stack,
    /// [`End::TooMuchOutput`] because of the size or the number of the files that it wrote.
    DiskQuota,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub end: End,
    /// Only a fresh process reports it.
    pub limit_cause: Option<LimitCause>,
    pub stdout: Vec<u8>,
    /// Bounded: of a long text, the start and the end.
    pub stderr: Vec<u8>,
    /// Zero where a resident runner does not measure it.
    pub cpu_time: Duration,
    /// Zero where a resident runner does not measure it.
    pub peak_memory_bytes: u64,
    /// Only a variant that looks for undefined behaviour reports it.
    pub undefined: Option<SanitizerReport>,
    /// Of a run against a [`Peer`].
    pub dialogue: Option<Box<Dialogue>>,
}

impl Outcome {
    /// Whether a thread died of an uncaught error before anything was printed. Python, Java and Rust
    /// exit with 0 after that.
    pub(crate) fn crashed_in_a_thread(&self) -> bool {
        let says = |sign: &str| memchr::memmem::find(&self.stderr, sign.as_bytes()).is_some();
        self.stdout.trim_ascii().is_empty()
            && (says("Exception in thread") || says(" panicked at "))
    }
}

impl From<End> for Outcome {
    /// Without output or measurements.
    fn from(end: End) -> Self {
        Self {
            end,
            limit_cause: None,
            stdout: Vec::new(),
            stderr: Vec::new(),
            cpu_time: Duration::ZERO,
            peak_memory_bytes: 0,
            undefined: None,
            dialogue: None,
        }
    }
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
