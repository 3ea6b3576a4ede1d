//! One run of a program: what goes in, what bounds it, the dialogue of an interactive problem,
//! and every way that it can end.

use std::io::{PipeReader, PipeWriter};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::SanitizerReport;
use crate::error::Result;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum End {
    Exited(i32),
    Signaled(i32),
    OutOfTime,
    /// Also when the runtime itself gave up for lack of memory.
    OutOfMemory,
    TooMuchOutput,
}

/// Why a run ended, where the [`End`] alone would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum EndCause {
    /// [`End::OutOfMemory`] because the stack filled the memory, as endless recursion does.
    Stack,
    /// [`End::TooMuchOutput`] because of the size or the number of the files that it wrote.
    DiskQuota,
    /// The driver of a function failed, because the input does not fit the parameters.
    MisfitInput,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub end: End,
    /// Only a fresh process is sure to report it.
    pub end_cause: Option<EndCause>,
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
            end_cause: None,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RunnerKind {
    FreshProcess,
    ForkServer,
    Resident,
}

impl RunnerKind {
    /// The fastest that `--fresh-process`, given or not, allows.
    pub(crate) fn fastest(fresh_process: bool) -> Self {
        if fresh_process {
            Self::FreshProcess
        } else {
            Self::Resident
        }
    }
}

/// The program at the other end of a solution's standard input and output.
pub(crate) trait Peer: Send + Sync {
    /// Returns when both have ended, or when the solution is to be stopped. `request` has the hidden
    /// input, and `time` is how long the solution may sleep.
    fn talk(&self, request: Request<'_>, solution: Pipes, time: Duration) -> Result<Dialogue>;
}

/// A running process. Its output ends only when the process does, even if it closes it earlier.
pub(crate) struct Pipes {
    pub process_id: u32,
    pub stdin: PipeWriter,
    pub stdout: PipeReader,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialogue {
    /// Of a long one, the end.
    pub turns: Vec<Turn>,
    /// Its `stdout` is what it wrote to its output file.
    pub interactor: Outcome,
    pub ending: DialogueEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DialogueEnd {
    /// The interactor accepted, or ended only after it saw the end of the solution's output.
    SolutionEnded,
    /// The interactor rejected or failed before that, so what became of the solution does not count.
    InteractorStopped,
    /// The solution slept for all its time, or kept the interactor busy without end.
    OutOfTime,
    /// Each waited for the other.
    Deadlock,
}

/// What one side wrote before the other did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub from: Speaker,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Speaker {
    Solution,
    Judge,
}

impl Outcome {
    pub(crate) fn is_deadlock(&self) -> bool {
        (self.dialogue.as_ref()).is_some_and(|it| it.ending == DialogueEnd::Deadlock)
    }

    /// The interactor's run, unless the solution failed before it had its say.
    pub(crate) fn ruling(&self) -> Option<&Outcome> {
        let dialogue = self.dialogue.as_ref()?;
        (dialogue.ending == DialogueEnd::InteractorStopped || self.end == super::End::Exited(0))
            .then_some(&dialogue.interactor)
    }
}
