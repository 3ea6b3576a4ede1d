//! Testing a Rust function against a problem.

use std::fmt;

use super::Problem;
use super::panics::caught;
use crate::problem::builtin::random_at;

/// A test of one solution, made by [`Problem::test`]. Outputs are compared token by token.
///
/// ```
/// let fire = banrye::Problem::find("fire").unwrap();
/// let solution = |input: &str| {
///     assert!(input.contains('F'), "there is always a fire");
///     fire.solve(input).unwrap()
/// };
/// let failure = fire.test(solution).seed(7).cases(500).run().unwrap_err();
/// assert_eq!(failure.input, "1 1\nJ\n");
/// assert!(failure.actual.unwrap_err().contains("there is always a fire"));
/// ```
///
/// The solution runs in this process, so nothing stops an endless loop or a stack overflow.
/// Its panics are caught by a panic hook that hands all others on.
#[must_use = "a test does nothing until `run` or `fuzz` is called"]
pub struct Test<F> {
    problem: Problem,
    solution: F,
    seed: u64,
    cases: u64,
    max_side: usize,
}

impl<F: FnMut(&str) -> String> Test<F> {
    pub(super) fn new(problem: Problem, solution: F) -> Self {
        Self {
            problem,
            solution,
            seed: 0,
            cases: 2000,
            max_side: 16,
        }
    }

    /// Chooses the random inputs. The default is 0, so a test always tries the same ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many inputs to try besides the corpus and the extremes; 2000 by default.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// No generated input has a longer side; 16 by default. [`Problem::max_side`] is the limit.
    pub fn max_side(self, max_side: usize) -> Self {
        Self { max_side, ..self }
    }

    /// Returns how many inputs passed, or the smallest failing one found.
    pub fn run(mut self) -> Result<u64, Counterexample> {
        let Self {
            problem,
            seed,
            cases,
            max_side,
            ..
        } = self;
        let tiny_cases = cases / 4;
        let stored = problem.corpus().into_iter().map(|entry| entry.input);
        let tiny = problem
            .0
            .enumerate()
            .zip(0..tiny_cases)
            .map(|(input, _)| input);
        let random = (tiny_cases..cases).map(|index| {
            let mut input = String::new();
            problem
                .0
                .random(&mut random_at(seed, index), max_side, &mut input);
            input
        });
        let extremes = problem.extremes(seed, max_side).map(|(_, input)| input);
        let mut passed = 0;
        for input in stored.chain(tiny).chain(random).chain(extremes) {
            self.check(&input)?;
            passed += 1;
        }
        Ok(passed)
    }

    /// Tries the one input that [`Problem::from_bytes`] makes of `bytes`.
    ///
    /// # Panics
    /// With the shrunk [`Counterexample`], which is how a fuzzer learns of a failure.
    #[track_caller]
    pub fn fuzz(mut self, bytes: &[u8]) {
        if let Err(counterexample) = self.check(&self.problem.from_bytes(bytes)) {
            panic!("{counterexample}");
        }
    }

    fn check(&mut self, input: &str) -> Result<(), Counterexample> {
        let Some(mut best) = self.failure(input) else {
            return Ok(());
        };
        // Each failure is kept as it is seen, since a flaky one may not show again.
        super::shrink::smallest(self.problem.0, input, |candidate| {
            let failure = self.failure(candidate);
            let same_kind = failure.filter(|failure| failure.actual.is_ok() == best.actual.is_ok());
            same_kind.map(|failure| best = failure).is_some()
        });
        let (_, vouched) = self.problem.0.second_opinion(&best.input);
        assert_eq!(
            best.expected, vouched,
            "banrye's solver is at fault on\n{}",
            best.input
        );
        Err(best)
    }

    fn failure(&mut self, input: &str) -> Option<Counterexample> {
        let expected = self
            .problem
            .solve(input)
            .expect("only legal inputs are made");
        let actual = caught(|| (self.solution)(input));
        let is_right = |actual: &String| actual.split_whitespace().eq(expected.split_whitespace());
        (!actual.as_ref().is_ok_and(is_right)).then(|| Counterexample {
            problem: self.problem,
            input: input.to_owned(),
            expected,
            actual,
        })
    }
}

/// A shrunk input on which a solution fails.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The problem that it is an input of.
    pub problem: Problem,
    /// Strictly legal.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// What the solution returned, or the place and message of its panic.
    pub actual: Result<String, String>,
}

impl fmt::Display for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            problem,
            input,
            expected,
            actual,
        } = self;
        let (Ok(output) | Err(output)) = actual;
        let verdict = if actual.is_ok() {
            "Wrong answer"
        } else {
            "Panic"
        };
        let in_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        writeln!(
            formatter,
            "{verdict} on {problem}, smallest failing input:\n\n{input}"
        )?;
        writeln!(formatter, "expected  {}", in_line(expected))?;
        write!(formatter, "actual    {}", in_line(output))
    }
}

/// The same as `Display`, so that `unwrap` shows the input in the problem's own format.
impl fmt::Debug for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Counterexample {}
