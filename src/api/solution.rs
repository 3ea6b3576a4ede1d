//! Running a solution and the naive function on one input, whatever their types, with panics as values.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

use super::Problem;
use super::inputs::Input;
use super::watchdog::Watch;
use crate::text::same_words;

/// A function that a [`Test`](super::Test) can run: one from text to text, or the one that
/// [`Typed::test`](super::Typed::test) was given. It cannot be implemented outside this crate.
pub trait Solution {
    /// `None` if it gives a right answer.
    #[doc(hidden)]
    fn judge(&mut self, run: Run<'_>) -> Option<Failure>;
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub(super) problem: Problem,
    /// Strictly legal.
    pub(super) input: &'a Arc<Input>,
    pub(super) watch: &'a Watch,
}

pub struct Failure {
    pub(super) expected: String,
    /// The output, or the place and message of a panic.
    pub(super) actual: Result<String, String>,
}

/// What is right for inputs of type `I`, with answers of type `O`.
pub(super) struct Rules<'a, I: ?Sized, O> {
    pub naive: &'a dyn Fn(&I) -> O,
    /// Takes the input, the expected answer and the one to judge.
    pub accepts: &'a dyn Fn(&I, &O, &O) -> bool,
    pub show: fn(&O) -> String,
}

impl Run<'_> {
    /// A fault of the problem's own, which must not count against a solution.
    pub(super) fn fault(self, message: &str) -> ! {
        panic!("{message}, on\n{}", self.input.text())
    }

    pub(super) fn compare<I: ?Sized, O>(
        self,
        input: &I,
        rules: &Rules<'_, I, O>,
        solution: impl FnOnce(&I) -> O,
    ) -> Option<Failure> {
        let naive = || {
            let run = || caught(|| (rules.naive)(input));
            (self.watch.during("The naive function", self.input, run))
                .unwrap_or_else(|panic| self.fault(&format!("the naive function {panic}")))
        };
        // A checker that panics rejects the answer, as when that does not parse.
        let accepts =
            |expected: &O, it: &O| caught(|| (rules.accepts)(input, expected, it)) == Ok(true);
        let expected = naive();
        let actual = (self.watch).during("The solution", self.input, || caught(|| solution(input)));
        if actual
            .as_ref()
            .is_ok_and(|actual| accepts(&expected, actual))
        {
            return None;
        }
        let again = naive();
        if !accepts(&expected, &again) {
            self.fault(match (rules.show)(&again) == (rules.show)(&expected) {
                true => "the checker rejects the naive function's own output",
                false => "the naive function gives two different outputs",
            });
        }
        Some(Failure {
            expected: (rules.show)(&expected),
            actual: actual.map(|actual| (rules.show)(&actual)),
        })
    }
}

impl<F: FnMut(&str) -> String> Solution for F {
    fn judge(&mut self, run: Run<'_>) -> Option<Failure> {
        let problem = run.problem;
        let rules = Rules {
            naive: &|input: &str| problem.answer(input),
            accepts: &|input, expected: &String, actual: &String| match problem.checker {
                Some(accepts) => accepts(input, expected, actual),
                None => same_words(expected, actual),
            },
            show: String::clone,
        };
        run.compare(run.input.text(), &rules, self)
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, and returns the place and message of its panic, if any, without printing them.
///
/// Shrinking repeats a panic many times, and a fuzzer's hook aborts at the first. So a hook of our
/// own goes in front, which hands on every panic that is not being caught here.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if CATCHING.get() {
                LAST_MESSAGE.set(Some(panic.to_string().replace('\n', " ")));
            } else {
                earlier(panic);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    let message = LAST_MESSAGE.take();
    result.map_err(|_| message.unwrap_or_else(|| "panicked".to_owned()))
}
