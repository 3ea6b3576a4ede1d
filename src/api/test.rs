//! Testing a Rust function against a problem, and keeping its failures in a corpus folder.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::definition::Definition;
use super::inputs::{self, Input};
use super::solution::{Failure, Run, Solution};
use super::watchdog::Watch;
use super::{Entry, Problem};
use crate::corpus::{Added, Folder, artifact};
use crate::error::{Error, Result};
use crate::generate::Scale;
use crate::text::same_words;

/// How many inputs [`Test::run_all`] may build, unless the test has more cases.
const MAX_EXHAUSTIVE: u64 = 2_000_000;

/// A test of one solution, made by [`Typed::test`](super::Typed::test) or [`Problem::test`].
/// Outputs that are text are compared token by token, unless the problem has a checker.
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
/// The solution runs on this thread, so a stack overflow ends the process, and so does an
/// [endless loop](Self::timeout). Its panics are caught by a panic hook that hands all others on.
#[must_use = "a test does nothing until `run`, `run_all` or `fuzz` is called"]
pub struct Test<F> {
    problem: Problem,
    solution: F,
    seed: u64,
    cases: u64,
    max_side: Option<usize>,
    corpus: Option<PathBuf>,
    timeout: Duration,
}

impl<F: Solution> Test<F> {
    pub(super) fn new(problem: Problem, solution: F) -> Self {
        Self {
            problem,
            solution,
            seed: 0,
            cases: 2000,
            max_side: None,
            corpus: None,
            timeout: Duration::from_secs(10),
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

    /// How long the solution or the naive function may take on one input; 10 seconds by default.
    /// On Linux, time spent waiting for a free processor does not count.
    /// After that the input is printed and the process exits with status 101, since a thread
    /// cannot be stopped. A fuzzer keeps the input as it does a crash.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Returns how many inputs passed, or the smallest failing one found.
    ///
    /// # Panics
    /// If the corpus folder cannot be used or holds an illegal input, or if the problem's own
    /// functions fail.
    pub fn run(mut self) -> Result<u64, Counterexample> {
        let inputs = inputs::drawn(
            self.problem.definition,
            self.max_side,
            self.seed,
            self.cases,
        );
        self.try_inputs(
            &mut self
                .regressions()
                .into_iter()
                .map(Input::Text)
                .chain(inputs),
        )
    }

    /// Tries every legal input in which no list or string is longer than `max_side`, and no number
    /// is further than `max_value` from 0. The smallest come first. Returns how many there were.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Input { p: Vec<usize> }
    ///
    /// let spec = "N \n P_1 ... P_N \n 1 <= N <= 1000 \n permutation(P)";
    /// let largest = banrye::Problem::typed("largest", spec, |it: &Input| it.p.iter().copied().max())?;
    /// assert_eq!(largest.test(|it| Some(it.p.len())).run_all(4, 4), Ok(1 + 2 + 6 + 24));
    /// # Ok::<(), banrye::SpecError>(())
    /// ```
    ///
    /// The spec's own lower bounds win over both caps. Lengths, vertices and the elements of a
    /// permutation are capped by `max_side` alone, and characters by neither.
    ///
    /// # Panics
    /// At once, if that means building more than two million inputs, or more than
    /// [`cases`](Self::cases) if that is larger. Also if the problem's own functions fail.
    #[track_caller]
    pub fn run_all(mut self, max_side: usize, max_value: u64) -> Result<u64, Counterexample> {
        let (problem, limit) = (self.problem, self.cases.max(MAX_EXHAUSTIVE));
        let scale = Scale {
            max_side,
            max_value: Some(max_value),
        };
        self.max_side = Some(max_side);
        let Some(inputs) = problem.definition.all_inputs(scale, limit) else {
            panic!(
                "too many inputs of {problem} have sides up to {max_side} and values up to \
                 {max_value}: over {limit} would have to be built. Lower either, or raise `cases`"
            );
        };
        self.try_inputs(&mut inputs.into_iter().map(Input::Text))
    }

    /// Tries the one input that [`Problem::from_bytes`] makes of `bytes`. The first call in a
    /// process tries the [corpus folder](Self::corpus) before it.
    ///
    /// # Panics
    /// With the shrunk [`Counterexample`], which is how a fuzzer learns of a failure.
    #[track_caller]
    pub fn fuzz(mut self, bytes: &[u8]) {
        static REPLAYED: Mutex<BTreeSet<(PathBuf, &str, &str)>> = Mutex::new(BTreeSet::new());
        let replayed = || REPLAYED.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.corpus.clone())
            .map(|root| (root, self.problem.name(), std::any::type_name::<F>()))
            .filter(|key| !replayed().contains(key));
        let mut inputs = key.as_ref().map(|_| self.regressions()).unwrap_or_default();
        inputs.push(self.problem.decode(bytes, self.max_side));
        let Err(failure) = self.try_inputs(&mut inputs.into_iter().map(Input::Text)) else {
            return replayed().extend(key);
        };
        match artifact::leave_shrunk(bytes, &failure.input) {
            Ok(None) => panic!("{failure}"),
            Ok(Some(file)) => panic!("{failure}\n\nThis input is in {}", file.display()),
            Err(error) => panic!("{failure}\n\n{error}"),
        }
    }

    fn regressions(&self) -> Vec<String> {
        let inputs = (self.corpus.as_ref()).map(|root| inputs(root, self.problem));
        inputs
            .transpose()
            .unwrap_or_else(|error| panic!("{error}"))
            .unwrap_or_default()
    }

    fn try_inputs(
        &mut self,
        inputs: &mut dyn Iterator<Item = Input>,
    ) -> Result<u64, Counterexample> {
        let (problem, watch) = (self.problem, &Watch::new(self.problem, self.timeout));
        let mut judge = |input: &Arc<Input>| {
            self.solution.judge(Run {
                problem,
                input,
                watch,
            })
        };
        let mut passed = 0;
        for input in inputs.map(Arc::new) {
            if let Some(failure) = judge(&input) {
                let (input, mut judge) = (input.text().to_owned(), |it: &str| {
                    judge(&Input::Text(it.to_owned()).into())
                });
                let failure = shrunk(problem, self.max_side, input, failure, &mut judge);
                return Err(stored(failure, self.corpus.as_deref()));
            }
            passed += 1;
        }
        Ok(passed)
    }
}

/// A panic stays a panic, and a wrong answer a wrong answer.
fn shrunk(
    problem: Problem,
    max_side: Option<usize>,
    input: String,
    failure: Failure,
    judge: &mut dyn FnMut(&str) -> Option<Failure>,
) -> Counterexample {
    if let Err(error) = problem.validate(&input) {
        panic!("banrye generated an illegal input ({error}):\n{input}");
    }
    let is_panic = failure.actual.is_err();
    let mut fails = |input: &str| judge(input).filter(|it| it.actual.is_err() == is_panic);
    let smallest = inputs::smallest(problem.definition, max_side, &input, &mut |input| {
        fails(input).is_some()
    });
    // A failure that comes and goes is reported as it was first seen.
    let (input, Failure { expected, actual }) =
        fails(&smallest).map_or((input, failure), |it| (smallest, it));
    if let Definition::BuiltIn(built_in) = problem.definition {
        let (_, second) = built_in.second_opinion(&input);
        assert!(
            same_words(&second, &expected),
            "banrye's solver and reference differ, on\n{input}"
        );
    }
    Counterexample {
        problem,
        input,
        expected,
        actual,
        stored: None,
    }
}

fn stored(failure: Counterexample, corpus: Option<&Path>) -> Counterexample {
    match corpus.map(|root| store(root, &failure)).transpose() {
        Ok(stored) => Counterexample {
            stored: stored.map(Box::new),
            ..failure
        },
        Err(error) => panic!("{failure}\n\n{error}"),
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

/// The problem's inputs in the folder, each strictly legal.
pub(super) fn inputs(root: &Path, problem: Problem) -> Result<Vec<String>> {
    let (folder, mut inputs) = (Folder::open(root)?, Vec::new());
    for Entry { name, input, .. } in folder.read(problem.name())? {
        let reading = problem.read_pasted(input).map_err(|error| {
            let path = folder.path(problem.name(), &name);
            Error::Usage(format!("{}: {error}", path.display()))
        })?;
        inputs.extend(reading.inputs);
    }
    Ok(inputs)
}

/// Returns the file that holds the input, which may have been there before.
pub(super) fn store(root: &Path, failure: &Counterexample) -> Result<PathBuf> {
    let (name, why) = match &failure.actual {
        Ok(_) => ("wrong-answer", "A function gave a wrong answer.".to_owned()),
        Err(panic) => ("panic", format!("A function {panic}")),
    };
    let entry = Entry {
        name: name.to_owned(),
        why,
        input: failure.input.clone(),
        output: format!("{}\n", failure.expected.trim_end()),
    };
    let (folder, problem) = (Folder::open(root)?, failure.problem.name());
    let (Added::New(name) | Added::AlreadyThere(name)) = folder.store(problem, &entry)?;
    Ok(folder.path(problem, &name))
}
