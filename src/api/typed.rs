//! Problems whose inputs and answers are the user's own types.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::fmt::{self, Debug};
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;

use super::definition::{Compiled, Definition, compiled};
use super::deserialize::deserialize;
use super::inputs::Input;
use super::solution::{Failure, Rules, Run, Solution};
use super::{InputError, Problem, SpecError, Test};

/// A problem whose input is your struct `I`, and whose answer is an `O`. Made by [`Problem::typed`].
///
/// A field of `I` is filled from the spec's value of the same name, in any letter case. Values
/// that `I` has no field for, such as lengths, are left out.
///
/// | In the spec | Field |
/// |---|---|
/// | `N`, a decimal `X`, a string `S`, a character `c` | `n: usize`, `x: f64`, `s: String` or `Vec<char>`, `c: char` |
/// | `A_1 ... A_N`, a matrix | `a: Vec<i64>`, `a: Vec<Vec<i64>>` |
/// | Lines `U_i V_i` | `u: Vec<usize>` and `v: Vec<usize>`; or `u_v: Vec<(usize, usize)>`, with tuples or structs |
/// | `op_i in {push, pop}` | `op: Vec<String>`, or an enum with such variants |
/// | Test cases | `cases: Vec<Case>`, where `Case` is filled like `I` |
/// | Kinds of query | `queries: Vec<Query>`, where the enum has one variant for each kind, in order |
///
/// Numbers arrive as they are written, so vertices count from 1 if the spec says so.
pub struct Typed<'a, I, O> {
    pub(super) compiled: &'static Compiled,
    naive: Rc<dyn Fn(&I) -> O + 'a>,
    accepts: Rc<Accepts<'a, I, O>>,
}

type Accepts<'a, I, O> = dyn Fn(&I, &O, &O) -> bool + 'a;

impl Problem {
    /// A problem of your own, with no parsing: `naive` takes the input as [your struct](Typed), and
    /// gives the right answer. `name` is the problem's folder in a corpus.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Input { k: usize, a: Vec<i64> }
    ///
    /// let spec = "N K \n A_1 ... A_N \n 1 <= K <= N <= 1000 \n -100 <= A_i <= 100";
    /// let sums = |input: &Input| Vec::from_iter(input.a.windows(input.k).map(|it| it.iter().sum()));
    /// let best = banrye::Problem::typed("window", spec, |it| sums(it).into_iter().max())?;
    ///
    /// let from_zero = |it: &Input| Some(sums(it).into_iter().fold(0, i64::max));
    /// let failure = best.test(from_zero).run().unwrap_err();
    /// assert_eq!(failure.input, "1 1\n-1\n");
    /// assert_eq!(best.parse(&failure.input).unwrap().a, [-1]);
    /// # Ok::<(), banrye::SpecError>(())
    /// ```
    ///
    /// # Errors
    /// If the spec is refused, or if `I` does not fit it. The error then names the field.
    pub fn typed<'a, I: DeserializeOwned + 'static, O: PartialEq + Debug>(
        name: &str,
        spec: &str,
        naive: impl Fn(&I) -> O + 'a,
    ) -> Result<Typed<'a, I, O>, SpecError> {
        let compiled = compiled(name, spec)?;
        check_fit(compiled, TypeId::of::<I>(), |text| {
            read::<I>(compiled, &Input::Text(text)).map(drop)
        })?;
        Ok(Typed {
            compiled,
            naive: Rc::new(naive),
            accepts: Rc::new(|_, expected, actual| expected == actual),
        })
    }
}

/// Once for each spec and type, since a fuzz target makes its problem anew for every input.
fn check_fit(
    compiled: &'static Compiled,
    input_type: TypeId,
    read: impl Fn(String) -> Result<(), String>,
) -> Result<(), SpecError> {
    static FITTING: Mutex<BTreeSet<(usize, TypeId)>> = Mutex::new(BTreeSet::new());
    let fitting = || FITTING.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (std::ptr::from_ref(compiled).addr(), input_type);
    if !fitting().contains(&key) {
        let misfit = compiled.varied_inputs().try_for_each(read);
        misfit.map_err(|cause| SpecError { line: 0, cause })?;
        fitting().insert(key);
    }
    Ok(())
}

pub(super) fn read<I: DeserializeOwned>(compiled: &Compiled, input: &Input) -> Result<I, String> {
    let schema = &compiled.generator.schema;
    let filled = match input {
        Input::Generated(input) => deserialize(schema, &input.parsed),
        Input::Text(text) => deserialize(schema, &schema.read(text).map_err(|it| it.to_string())?),
    };
    filled.map_err(|misfit| {
        let name = std::any::type_name::<I>()
            .rsplit("::")
            .next()
            .unwrap_or_default();
        format!("`{name}` does not fit the spec: {misfit}")
    })
}

impl<'a, I: DeserializeOwned, O: Debug> Typed<'a, I, O> {
    /// For a problem with several right answers. `accepts` takes the input, the naive function's
    /// answer and a solution's. If it panics, that answer is wrong.
    #[must_use]
    pub fn checker(self, accepts: impl Fn(&I, &O, &O) -> bool + 'a) -> Self {
        Self {
            accepts: Rc::new(accepts),
            ..self
        }
    }

    /// Prepares to test `solution`. A [`Counterexample`](super::Counterexample) shows the input in
    /// the spec's format, and the answers as `Debug` does.
    pub fn test<F: FnMut(&I) -> O>(&self, solution: F) -> Test<impl Solution + use<'a, I, O, F>> {
        Test::new(self.problem(), TypedSolution(self.clone(), solution))
    }

    /// The value that a strictly legal text stands for, such as a counterexample's input.
    pub fn parse(&self, text: &str) -> Result<I, InputError> {
        self.problem().validate(text)?;
        read(self.compiled, &Input::Text(text.to_owned()))
            .map_err(|cause| InputError::at(text.as_bytes(), 0, cause))
    }

    pub(super) fn problem(&self) -> Problem {
        Problem {
            definition: Definition::Own(self.compiled, None),
            checker: None,
        }
    }
}

struct TypedSolution<'a, I, O, F>(Typed<'a, I, O>, F);

impl<I: DeserializeOwned, O: Debug, F: FnMut(&I) -> O> Solution for TypedSolution<'_, I, O, F> {
    fn judge(&mut self, run: Run<'_>) -> Option<Failure> {
        let Self(typed, solution) = self;
        let input = read(typed.compiled, run.input).unwrap_or_else(|misfit| run.fault(&misfit));
        let rules = Rules {
            naive: &*typed.naive,
            accepts: &*typed.accepts,
            show: |answer| format!("{answer:?}"),
        };
        run.compare(&input, &rules, solution)
    }
}

impl<I, O> Clone for Typed<'_, I, O> {
    fn clone(&self) -> Self {
        Self {
            compiled: self.compiled,
            naive: Rc::clone(&self.naive),
            accepts: Rc::clone(&self.accepts),
        }
    }
}

impl<I, O> Debug for Typed<'_, I, O> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Typed")
            .field(&self.compiled.name)
            .finish()
    }
}
