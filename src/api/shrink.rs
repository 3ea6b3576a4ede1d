//! Shrinking an input by a predicate, with the search that shrinks for programs.

use std::time::Duration;

use crate::error::Result;
use crate::executor::{Bounds, Cost, End, Executor, Outcome, Request, RunnerKind};
use crate::findings::Verdict;
use crate::search;

/// A program that crashes on the inputs of which a predicate holds.
struct Predicate<'a>(&'a mut dyn FnMut(&str) -> bool);

impl Executor for Predicate<'_> {
    fn run_fresh(&mut self, request: Request<'_>, _: Bounds) -> Result<Outcome> {
        let holds = (self.0)(&String::from_utf8_lossy(request.stdin));
        Ok(End::Exited(holds.into()).into())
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
    max_side: Option<usize>,
    input: &str,
    holds: &mut dyn FnMut(&str) -> bool,
) -> String {
    let mut problem = problem.parts(max_side);
    // `holds` may be about a fault of the solver itself.
    problem.oracle = None;
    let smallest = search::minimize(
        &problem,
        &mut Predicate(holds),
        input,
        Verdict::RuntimeError,
    );
    smallest.unwrap_or_else(|error| panic!("{error}"))
}
