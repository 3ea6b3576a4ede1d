//! A run of an interactive problem, in which the solution talks to the judge's program.

use std::io::{PipeReader, PipeWriter};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Outcome, Request};
use crate::error::Result;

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
