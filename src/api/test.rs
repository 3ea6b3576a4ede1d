//! Testing a Rust function against a problem.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::closure::Closure;
use super::panics::caught;
use super::{DEFAULT_MAX_SIDE, Problem, regressions};
use crate::corpus::artifact;
use crate::error::Error;
use crate::findings::{Detail, Findings, Verdict};
use crate::problem::{self, Stage};
use crate::search::{self, Options};

/// A test of one solution, made by [`Problem::test`]. Outputs are compared token by token,
/// unless the problem has a [checker](Problem::checker).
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
    corpus: Option<PathBuf>,
}

impl<F: FnMut(&str) -> String> Test<F> {
    pub(super) fn new(problem: Problem, solution: F) -> Self {
        Self {
            problem,
            solution,
            seed: 0,
            cases: 2000,
            max_side: None,
            corpus: None,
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

    /// A corpus folder of your own, to commit. Its inputs are tried first, whatever their size, and
    /// a failure is added to it, shrunk. The `banrye` command reads the same folders.
    pub fn corpus(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            corpus: Some(folder.into()),
            ..self
        }
    }

    /// Returns how many inputs passed, or the smallest failing one found.
    ///
    /// # Panics
    /// If the corpus folder cannot be used or holds an illegal input, or if the problem's own
    /// functions fail.
    pub fn run(mut self) -> Result<u64, Counterexample> {
        let passed = (self.replay()).and_then(|replayed| Ok(replayed + self.search()?));
        passed.map_err(|failure| self.store(failure))
    }

    fn search(&mut self) -> Result<u64, Counterexample> {
        let max_side = self.max_side.unwrap_or(DEFAULT_MAX_SIDE);
        let problem = self.problem.parts_with_inputs(max_side);
        let corpus: Vec<String> = self
            .problem
            .corpus()
            .into_iter()
            .map(|entry| entry.input)
            .collect();
        let stored = problem.round_length(Stage::Stored).max(corpus.len() as u64);
        let fixed = stored + problem.round_length(Stage::Limits);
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

    /// Tries the one input that [`Problem::from_bytes`] makes of `bytes`. The first call in a
    /// process tries the [corpus folder](Self::corpus) before it.
    ///
    /// # Panics
    /// With the shrunk [`Counterexample`], which is how a fuzzer learns of a failure.
    #[track_caller]
    pub fn fuzz(mut self, bytes: &[u8]) {
        let input = self.problem.decode(bytes, self.max_side);
        let passed = (self.replay_once()).and_then(|()| self.try_inputs(vec![input]));
        if let Err(failure) = passed {
            let failure = self.store(failure);
            match artifact::leave_shrunk(bytes, &failure.input) {
                Ok(()) => panic!("{failure}"),
                Err(error) => panic!("{failure}\n\n{error}"),
            }
        }
    }

    fn replay(&mut self) -> Result<u64, Counterexample> {
        let Some(root) = &self.corpus else {
            return Ok(0);
        };
        let inputs = regressions::inputs(root, self.problem);
        self.try_inputs(inputs.unwrap_or_else(|error| panic!("{error}")))
    }

    fn replay_once(&mut self) -> Result<(), Counterexample> {
        static PASSED: Mutex<BTreeSet<(PathBuf, &str, &str)>> = Mutex::new(BTreeSet::new());
        let Some(root) = self.corpus.clone() else {
            return Ok(());
        };
        let passed = || PASSED.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (root, self.problem.name(), std::any::type_name::<F>());
        if !passed().contains(&key) {
            self.replay()?;
            passed().insert(key);
        }
        Ok(())
    }

    fn store(&self, failure: Counterexample) -> Counterexample {
        let stored = (self.corpus.as_ref()).map(|root| regressions::store(root, &failure));
        match stored.transpose() {
            Ok(stored) => Counterexample {
                stored: stored.map(Box::new),
                ..failure
            },
            Err(error) => panic!("{failure}\n\n{error}"),
        }
    }

    fn try_inputs(&mut self, inputs: Vec<String>) -> Result<u64, Counterexample> {
        let problem = self.problem.parts(Some(usize::MAX));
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
        stored: None,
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
    /// Boxed, since Clippy would tell users of a larger error type to box it.
    stored: Option<Box<PathBuf>>,
}

impl Counterexample {
    /// The file that holds it, if the test has a [corpus folder](Test::corpus).
    pub fn stored(&self) -> Option<&Path> {
        self.stored.as_deref().map(PathBuf::as_path)
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            problem,
            input,
            expected,
            actual,
            stored,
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
        write!(formatter, "actual    {}", in_line(output))?;
        (stored.iter()).try_for_each(|file| write!(formatter, "\n\nKept in {}", file.display()))
    }
}

/// The same as `Display`, so that `unwrap` shows the input in the problem's own format.
impl fmt::Debug for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Counterexample {}
