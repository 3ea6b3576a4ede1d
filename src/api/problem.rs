//! The handle on a problem.

use std::fmt;

use super::definition::Definition::{self, BuiltIn, Own};
use super::{Entry, InputError, Reading, SpecError, Test, inputs};
use crate::builtin;
use crate::generate::{InputSpace, Scale};
use crate::pasted;
use crate::random::random_at;

/// A problem, built in or your own. Inputs and outputs are text, in the judge's own format.
#[derive(Clone, Copy)]
pub struct Problem {
    pub(super) definition: Definition,
    pub(super) checker: Option<fn(&str, &str, &str) -> bool>,
}

impl Problem {
    /// A problem of your own, from text to text; [`Problem::typed`] spares you the parsing. `spec` is
    /// the input's layout and constraints as a statement gives them, `naive` gives the right
    /// output, and `name` is its folder in a corpus.
    ///
    /// ```
    /// # use banrye::Problem;
    /// let length = |input: &str| input.trim().len().to_string();
    /// let digits = Problem::new("digits", "N \n 1 <= N <= 10^18", length)?;
    /// assert_eq!(digits.solve("250\n").unwrap(), "3");
    ///
    /// let error = Problem::new("digits", "N \n 1 <= M <= 10^18", length).unwrap_err();
    /// assert_eq!(error.line, 2);
    /// # Ok::<(), banrye::SpecError>(())
    /// ```
    ///
    /// `naive` must be quick on sides up to 16 ([`Test::max_side`]) with any
    /// values that the spec allows. A spec is compiled once and kept, so this is cheap to repeat.
    pub fn new(name: &str, spec: &str, naive: fn(&str) -> String) -> Result<Self, SpecError> {
        Ok(Self {
            definition: Own(super::definition::compiled(name, spec)?, Some(naive)),
            checker: None,
        })
    }

    /// For a problem with several right answers. `accepts` takes the input, the expected output
    /// and a solution's output. If it panics, that output is wrong.
    ///
    /// ```
    /// let number = |text: &str| text.trim().parse::<f64>().unwrap();
    /// let third = |input: &str| (input.trim().parse::<f64>().unwrap() / 3.0).to_string();
    /// let problem = banrye::Problem::new("third", "N \n 1 <= N <= 100", third)?
    ///     .checker(|_input, expected, actual| {
    ///         let [expected, actual] = [expected, actual].map(|it| it.parse::<f64>().unwrap());
    ///         (expected - actual).abs() < 1e-3
    ///     });
    /// let rounded = |input: &str| format!("{:.4}", number(input) / 3.0);
    /// assert!(problem.test(rounded).cases(100).run().is_ok());
    /// # Ok::<(), banrye::SpecError>(())
    /// ```
    #[must_use]
    pub fn checker(self, accepts: fn(&str, &str, &str) -> bool) -> Self {
        Self {
            checker: Some(accepts),
            ..self
        }
    }

    pub(crate) fn built_in(built_in: &'static builtin::BuiltIn) -> Self {
        Self {
            definition: BuiltIn(built_in),
            checker: None,
        }
    }

    /// The built-in problem with this name, number or Korean title, in any letter case.
    ///
    /// ```
    /// # use banrye::Problem;
    /// assert_eq!(Problem::find("9328"), Problem::find("열쇠"));
    /// assert_eq!(Problem::find("tetris"), None);
    /// ```
    pub fn find(name: &str) -> Option<Self> {
        builtin::find(name).map(Self::built_in)
    }

    /// Every built-in problem.
    pub fn all() -> impl Iterator<Item = Self> {
        builtin::all().map(Self::built_in)
    }

    /// The short name, such as `fire`.
    pub fn name(self) -> &'static str {
        match self.definition {
            BuiltIn(built_in) => built_in.info.name,
            Own(own, _) => &own.name,
        }
    }

    /// The number on its judge, or 0 for a problem of your own.
    pub fn number(self) -> u32 {
        match self.definition {
            BuiltIn(built_in) => built_in.info.number,
            Own(..) => 0,
        }
    }

    /// The longest side that a legal input may have.
    pub fn max_side(self) -> usize {
        match self.definition {
            BuiltIn(built_in) => built_in.info.max_side,
            Own(own, _) => own.generator.max_side(),
        }
    }

    /// Checks that an input is strictly legal, as a judge's validator would.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// let error = fire.validate("2 2\n.J\nJ.\n").unwrap_err();
    /// assert_eq!((error.line, error.column), (3, 1));
    /// ```
    pub fn validate(self, input: impl AsRef<[u8]>) -> Result<(), InputError> {
        match self.definition {
            BuiltIn(built_in) => (built_in.validate)(input.as_ref()),
            Own(own, _) => {
                pasted::refuse_too_long(input.as_ref(), pasted::MAX_SPEC_INPUT_BYTES)?;
                own.generator.schema.validate(input.as_ref())
            }
        }
    }

    /// Reads an input as people post and save it. What is ambiguous is an error.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// let reading = fire.read_pasted("Input:\r\n1 3\r\n# j f\r\n\r\nans: 1")?;
    /// assert_eq!(reading.inputs, ["1 3\n#JF\n"]);
    /// assert_eq!(reading.claimed_answer.as_deref(), Some("1"));
    /// # Ok::<(), banrye::InputError>(())
    /// ```
    pub fn read_pasted(self, text: impl AsRef<[u8]>) -> Result<Reading, InputError> {
        match self.definition {
            BuiltIn(built_in) => built_in.read_pasted(text.as_ref()),
            Own(own, _) => pasted::read_by_spec(text.as_ref(), &own.generator.schema),
        }
    }

    /// The right output for a strictly legal input, from the optimized solver if there is one.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// assert_eq!(fire.solve("3 3\nF.F\n.J.\nF.F\n")?, "IMPOSSIBLE\n");
    /// # Ok::<(), banrye::InputError>(())
    /// ```
    pub fn solve(self, input: impl AsRef<[u8]>) -> Result<String, InputError> {
        let mut output = String::new();
        self.solve_into(input, &mut output)?;
        Ok(output)
    }

    /// Like [`Self::solve`], but overwrites `output`. A built-in problem allocates nothing once warm.
    pub fn solve_into(
        self,
        input: impl AsRef<[u8]>,
        output: &mut String,
    ) -> Result<(), InputError> {
        output.clear();
        match self.definition {
            BuiltIn(built_in) => (built_in.solve)(input.as_ref(), output),
            Own(..) => {
                *output = self.reference(&String::from_utf8_lossy(input.as_ref()))?;
                Ok(())
            }
        }
    }

    /// The right output for an input that is known to be legal.
    pub(super) fn answer(self, input: &str) -> String {
        match self.definition {
            Own(_, Some(naive)) => naive(input),
            _ => self.solve(input).unwrap_or_else(|error| panic!("{error}")),
        }
    }

    /// The output of each path that the solver can take on this machine, with the path's name.
    pub fn solve_every_way(self, input: &str) -> Result<Vec<(&'static str, String)>, InputError> {
        self.validate(input)?;
        Ok(match self.definition {
            BuiltIn(built_in) => (built_in.solve_every_way)(input),
            Own(..) => vec![("naive", self.reference(input)?)],
        })
    }

    /// The right output from the naive reference, which shares no code with the solver.
    /// It can take very long on a large input.
    pub fn reference(self, input: &str) -> Result<String, InputError> {
        self.validate(input)?;
        match self.definition {
            BuiltIn(built_in) => Ok((built_in.reference)(input)),
            Own(_, Some(naive)) => Ok(naive(input)),
            Own(_, None) => {
                let cause = "a typed problem has no output as text; call its naive function";
                Err(InputError::at(b"", 0, cause.to_owned()))
            }
        }
    }

    /// The legal input that `seed` names, with no side over `max_side`, which is clamped to the
    /// problem's own bounds.
    pub fn generate(self, seed: u64, max_side: usize) -> String {
        let mut input = String::new();
        self.generate_into(seed, max_side, &mut input);
        input
    }

    /// Like [`Self::generate`], but overwrites `input`. A built-in problem allocates nothing once warm.
    pub fn generate_into(self, seed: u64, max_side: usize, input: &mut String) {
        input.clear();
        let random = &mut random_at(seed, 0);
        match self.definition {
            BuiltIn(built_in) => (built_in.random)(random, max_side, input),
            Own(own, _) => {
                let drawn = own.generator.random(random, Scale::up_to(max_side), &[]);
                input.push_str(drawn.as_ref().unwrap_or(&own.example));
            }
        }
    }

    /// Inputs that stress one thing each, such as the longest path, with their names.
    pub fn extremes(
        self,
        seed: u64,
        max_side: usize,
    ) -> impl Iterator<Item = (&'static str, String)> {
        let names = match self.definition {
            BuiltIn(built_in) => built_in.extremes.iter().map(|it| it.0).collect(),
            Own(own, _) => own.generator.shape_names(),
        };
        (names.into_iter().enumerate()).filter_map(move |(index, name)| {
            let (space, random) = (self.definition.space(), &mut random_at(seed, 0));
            let input = space.shape(index, random, Scale::up_to(max_side))?;
            Some((name, input))
        })
    }

    /// A legal input from any bytes. Bytes that are a legal input stand for themselves, so files
    /// of inputs can seed a fuzzer. Of any others, the first four choose a corpus entry, a shape or
    /// a random input, and up to 32 more each make a small edit to it.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// assert_eq!(fire.from_bytes(b"1 1\nJ\n"), "1 1\nJ\n");
    /// assert!(fire.validate(fire.from_bytes(b"anything")).is_ok());
    /// ```
    pub fn from_bytes(self, bytes: &[u8]) -> String {
        self.decode(bytes, None)
    }

    /// As [`Self::from_bytes`], with no side over `wanted_side`.
    pub(super) fn decode(self, bytes: &[u8], wanted_side: Option<usize>) -> String {
        let problem = self.definition;
        let (max_side, side_of) = (problem.max_side(wanted_side), |it: &str| problem.side(it));
        let text = str::from_utf8(bytes)
            .ok()
            .filter(|it| self.validate(it).is_ok());
        text.filter(|it| wanted_side.is_none() || side_of(it) <= max_side)
            .map(str::to_owned)
            .or_else(|| {
                inputs::decode(bytes, problem.space(), max_side, problem.corpus(), &side_of)
            })
            .unwrap_or_else(|| self.generate(0, max_side))
    }

    /// The built-in counterexamples, each named for the mistake that it catches.
    pub fn corpus(self) -> Vec<Entry> {
        match self.definition {
            BuiltIn(_) => crate::corpus::embedded(self.name()),
            Own(..) => Vec::new(),
        }
    }

    /// The smallest input found on which `holds` is still true, as it must be for `input`.
    /// Every input that `holds` sees is strictly legal.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// let maze = "4 5\n#####\n#.J.F\n#..##\n##.##\n";
    /// let smallest = fire.shrink(maze, |input| input.contains('F'))?;
    /// assert_eq!(smallest.matches(['#', '.', 'J', 'F']).count(), 2);
    /// # Ok::<(), banrye::InputError>(())
    /// ```
    pub fn shrink(
        self,
        input: &str,
        mut holds: impl FnMut(&str) -> bool,
    ) -> Result<String, InputError> {
        self.validate(input)?;
        Ok(inputs::smallest(self.definition, None, input, &mut holds))
    }

    /// Prepares to test `solution`, a function from the whole input to the whole output.
    pub fn test<F: FnMut(&str) -> String>(self, solution: F) -> Test<F> {
        Test::new(self, solution)
    }
}

/// By name and spec. Functions cannot be compared.
impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        match (self.definition, other.definition) {
            (BuiltIn(_), BuiltIn(_)) => self.name() == other.name(),
            (Own(one, _), Own(other, _)) => std::ptr::eq(one, other),
            _ => false,
        }
    }
}

impl Eq for Problem {}

impl fmt::Debug for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Problem")
            .field(&self.name())
            .finish()
    }
}

/// The name and any number, as in `fire (4179)`.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.definition {
            BuiltIn(_) => write!(formatter, "{} ({})", self.name(), self.number()),
            Own(..) => formatter.write_str(self.name()),
        }
    }
}
