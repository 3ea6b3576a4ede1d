//! Shrinking against a predicate in this process.

use crate::problem::builtin::BuiltIn;

/// Effort is counted in bytes of candidates, not in time, so that a result repeats.
const MAX_BYTES: usize = 256 << 20;
/// How many of the tiniest inputs are tried once cutting has stalled.
const MAX_TINY_INPUTS: usize = 30_000;

pub(super) fn smallest(
    problem: &dyn BuiltIn,
    input: &str,
    mut holds: impl FnMut(&str) -> bool,
) -> String {
    let cut = cut_down(problem, input.to_owned(), &mut holds);
    let bulk = problem.size(&cut).bulk();
    let tiny = problem.enumerate().take(MAX_TINY_INPUTS);
    match tiny
        .take_while(|tiny| problem.size(tiny).bulk() < bulk)
        .find(|tiny| holds(tiny))
    {
        Some(tiny) => cut_down(problem, tiny, &mut holds),
        None => cut,
    }
}

fn cut_down(
    problem: &dyn BuiltIn,
    mut best: String,
    holds: &mut impl FnMut(&str) -> bool,
) -> String {
    let mut spent = 0;
    loop {
        let mut affordable = problem.smaller(&best).take_while(|candidate| {
            spent += candidate.len();
            spent <= MAX_BYTES
        });
        match affordable.find(|candidate| holds(candidate)) {
            Some(smaller) => best = smaller,
            None => return best,
        }
    }
}
