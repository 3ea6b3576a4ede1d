//! The [`Executor`] whose program is a function in this process.

use std::time::Duration;

use crate::error::Result;
use crate::executor::{Bounds, Cost, End, Executor, Outcome, Request, RunnerKind};
use crate::findings::Verdict;
use crate::search;

/// What a process exits with on a panic.
const PANIC_STATUS: i32 = 101;

/// A function that gives its output, or the message of its panic.
pub(super) struct Closure<F>(pub F);

impl<F: FnMut(&str) -> Result<String, String>> Executor for Closure<F> {
    fn run_fresh(&mut self, request: Request<'_>, _: Bounds) -> Result<Outcome> {
        Ok(match (self.0)(&String::from_utf8_lossy(request.stdin)) {
            Ok(output) => Outcome {
                stdout: output.into_bytes(),
                ..End::Exited(0).into()
            },
            Err(message) => Outcome {
                stderr: message.into_bytes(),
                ..End::Exited(PANIC_STATUS).into()
            },
        })
    }

    fn cost(&self, _: RunnerKind) -> Cost {
        Cost {
            per_run: Duration::from_micros(20),
            per_kilobyte: Duration::from_micros(25),
        }
    }

    fn is_noisy(&self) -> bool {
        false
    }
}

/// The smallest input found on which `holds` is still true, as it must be for `input`.
pub(super) fn smallest(
    problem: super::Problem,
    input: &str,
    mut holds: impl FnMut(&str) -> bool,
) -> String {
    let mut problem = problem.parts(None);
    // `holds` may be about a fault of the solver itself.
    problem.oracle = None;
    let mut executor = Closure(|input: &str| {
        if holds(input) {
            Err(String::new())
        } else {
            Ok(String::new())
        }
    });
    let smallest = search::minimize(&problem, &mut executor, input, Verdict::RuntimeError);
    smallest.unwrap_or_else(|error| panic!("{error}"))
}
