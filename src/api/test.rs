//! Testing a Rust function against a problem.

use std::fmt;

use super::Problem;
use super::closure::Closure;
use super::panics::caught;
use crate::error::Error;
use crate::findings::{Detail, Findings, Verdict};
use crate::problem::{self, Stage};
use crate::search::{self, Options};

const DEFAULT_MAX_SIDE: usize = 16;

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
    max_side: Option<usize>,
}

impl<F: FnMut(&str) -> String> Test<F> {
    pub(super) fn new(problem: Problem, solution: F) -> Self {
        Self {
            problem,
            solution,
            seed: 0,
            cases: 2000,
            max_side: None,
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

    /// No input has a longer side. By default the whole corpus is tried, and generated inputs have
    /// sides up to 16. It is clamped to the problem's own bounds, such as [`Problem::max_side`].
    pub fn max_side(self, max_side: usize) -> Self {
        Self {
            max_side: Some(max_side),
            ..self
        }
    }

    /// Returns how many inputs passed, or the smallest failing one found.
    pub fn run(mut self) -> Result<u64, Counterexample> {
        let max_side = self.max_side.unwrap_or(DEFAULT_MAX_SIDE);
        let problem = problem::Problem::built_in(self.problem.0, Some(max_side));
        let corpus: Vec<String> = self
            .problem
            .corpus()
            .into_iter()
            .map(|entry| entry.input)
            .collect();
        let fixed = corpus.len() as u64
            + self.problem.0.info().samples.len() as u64
            + problem.round_length(Stage::Limits);
        let options = Options {
            cases: Some(self.cases.saturating_add(fixed)),
            ..self.options(&problem)
        };
        let mut solution = Closure(|input: &str| caught(|| (self.solution)(input)));
        let hunted = search::hunt(&problem, &mut solution, &options, &|_| {});
        let passed = verdict(self.problem, hunted)?;
        let larger = corpus
            .into_iter()
            .filter(|input| self.max_side.is_none() && !problem.fits(input));
        Ok(passed + self.try_inputs(larger.collect())?)
    }

    /// Tries the one input that [`Problem::from_bytes`] makes of `bytes`.
    ///
    /// # Panics
    /// With the shrunk [`Counterexample`], which is how a fuzzer learns of a failure.
    #[track_caller]
    pub fn fuzz(mut self, bytes: &[u8]) {
        if let Err(counterexample) = self.try_inputs(vec![self.problem.from_bytes(bytes)]) {
            panic!("{counterexample}");
        }
    }

    fn try_inputs(&mut self, inputs: Vec<String>) -> Result<u64, Counterexample> {
        let problem = problem::Problem::built_in_without_inputs(self.problem.0, None);
        let options = self.options(&problem);
        let mut solution = Closure(|input: &str| caught(|| (self.solution)(input)));
        verdict(
            self.problem,
            search::shrink_from(&problem, &mut solution, inputs, &options, &|_| {}),
        )
    }

    fn options(&self, problem: &problem::Problem) -> Options {
        Options {
            diagnoses: false,
            ..Options::new(problem, self.seed)
        }
    }
}

/// How many inputs passed, or the one that failed.
fn verdict(problem: Problem, findings: Result<Findings, Error>) -> Result<u64, Counterexample> {
    let Findings { facts, details, .. } = match findings {
        Ok(findings) => findings,
        Err(Error::Disagreement { message, input }) => panic!("{message}, on\n{input}"),
        Err(error) => panic!("{error}"),
    };
    let Some(input) = facts.input else {
        return Ok(facts.cases);
    };
    let panic = details.into_iter().find_map(|detail| match detail {
        Detail::Trace(message) => Some(message),
        _ => None,
    });
    Err(Counterexample {
        problem,
        input,
        expected: facts.expected.unwrap_or_default(),
        actual: match facts.verdict {
            Verdict::RuntimeError => Err(panic.unwrap_or_default()),
            _ => Ok(facts.actual.unwrap_or_default()),
        },
    })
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
