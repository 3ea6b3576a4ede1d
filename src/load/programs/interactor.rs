//! The interactor of an interactive problem, with testlib's arguments and exit codes or a package's.

use std::sync::Arc;
use std::time::Duration;

use super::checker::{FILES, score, verdict_of};
use super::helper::{BOUNDS, Helper};
use crate::error::Result;
use crate::executor::{Dialogue, Mode, Outcome, Peer, Pipes, Request};
use crate::findings::Comparison;
use crate::load::Protocol;
use crate::problem::{Check, Checker, Input, Interactor, Problem};
use crate::run::Call;

pub(crate) struct ProgramInteractor(pub Arc<Helper>);

impl Peer for ProgramInteractor {
    fn talk(&self, request: Request<'_>, solution: Pipes, time: Duration) -> Result<Dialogue> {
        let (helper, [input, output, answer]) = (&self.0, FILES);
        let (arguments, output_file) = match helper.protocol {
            // The working folder is the one for feedback.
            Protocol::Package => ([input, answer, "./"], "judgemessage.txt"),
            Protocol::Testlib | Protocol::Cph => (FILES, output),
        };
        let call = Call {
            request: Request {
                arguments: &[&arguments.map(str::to_owned)[..], &helper.arguments].concat(),
                files: &[(input, request.stdin), (answer, request.answer)],
                ..Request::default()
            },
            bounds: BOUNDS,
            output_file,
            acceptance: helper.protocol.acceptance(),
        };
        let mut dialogue =
            helper.with_executor(|executor| executor.interact(call, solution, time))?;
        if helper.protocol == Protocol::Package {
            // That file has its reason, and no checker follows.
            let Outcome { stdout, stderr, .. } = &mut dialogue.interactor;
            stderr.append(stdout);
        }
        Ok(dialogue)
    }
}

impl Interactor for ProgramInteractor {
    fn ruling(&self, input: &Input, run: &Outcome) -> Check {
        match score(run) {
            // Nothing says how many points are full marks.
            Some(_) => Check::Failed(self.0.failure(input, run)),
            None => verdict_of(&self.0, input, run),
        }
    }
}

/// Stands in for the checker where the interactor has the last word.
pub(crate) struct NoChecker;

impl Checker for NoChecker {
    fn comparison(&self) -> Comparison {
        Comparison::Interactor
    }

    fn needs_answer(&self) -> bool {
        false
    }

    fn check(&self, _: &Problem, _: &Input, _: &[u8], written: &[u8], _: Mode) -> Result<Check> {
        Ok(match written.trim_ascii() {
            [] => Check::Right,
            _ => Check::LeftToChecker,
        })
    }
}
