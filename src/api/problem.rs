//! The handle on a built-in problem.

use std::fmt;

use arbitrary::Unstructured;

use super::{Entry, InputError, Reading, Test};
use crate::problem::builtin::{self, random_at};

/// A built-in problem. Inputs and outputs are text, in the judge's own format.
#[derive(Clone, Copy)]
pub struct Problem(pub(crate) &'static dyn builtin::BuiltIn);

impl Problem {
    /// The problem with this name, number or Korean title, in any letter case.
    ///
    /// ```
    /// # use banrye::Problem;
    /// assert_eq!(Problem::find("9328"), Problem::find("열쇠"));
    /// assert_eq!(Problem::find("tetris"), None);
    /// ```
    pub fn find(name: &str) -> Option<Self> {
        builtin::find(name).map(Self)
    }

    /// Every built-in problem.
    pub fn all() -> impl Iterator<Item = Self> {
        builtin::all().map(Self)
    }

    /// The short name, such as `fire`.
    pub fn name(self) -> &'static str {
        self.0.info().name
    }

    /// The number on its judge.
    pub fn number(self) -> u32 {
        self.0.info().number
    }

    /// The longest side that a legal input may have.
    pub fn max_side(self) -> usize {
        self.0.info().max_side
    }

    /// Checks that an input is strictly legal, as a judge's validator would.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// let error = fire.validate("2 2\n.J\nJ.\n").unwrap_err();
    /// assert_eq!((error.line, error.column), (3, 1));
    /// ```
    pub fn validate(self, input: impl AsRef<[u8]>) -> Result<(), InputError> {
        self.0.validate(input.as_ref())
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
        builtin::read_pasted(self.0, text.as_ref())
    }

    /// The right output for a strictly legal input, from the optimized solver.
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

    /// Like [`Self::solve`], but overwrites `output`, and allocates nothing once warm.
    pub fn solve_into(
        self,
        input: impl AsRef<[u8]>,
        output: &mut String,
    ) -> Result<(), InputError> {
        output.clear();
        self.0.solve(input.as_ref(), output)
    }

    /// The output of each path that the solver can take on this machine, with the path's name.
    pub fn solve_every_way(self, input: &str) -> Result<Vec<(&'static str, String)>, InputError> {
        self.validate(input)?;
        Ok(self.0.solve_every_way(input))
    }

    /// The right output from the naive reference, which shares no code with the solver.
    /// It can take very long on a large input.
    pub fn reference(self, input: &str) -> Result<String, InputError> {
        self.validate(input)?;
        Ok(self.0.reference(input))
    }

    /// The legal input that `seed` names, with no side over `max_side`, which is clamped to the
    /// problem's own bounds.
    pub fn generate(self, seed: u64, max_side: usize) -> String {
        let mut input = String::new();
        self.generate_into(seed, max_side, &mut input);
        input
    }

    /// Like [`Self::generate`], but overwrites `input`, and allocates nothing once warm.
    pub fn generate_into(self, seed: u64, max_side: usize, input: &mut String) {
        input.clear();
        self.0.random(&mut random_at(seed, 0), max_side, input);
    }

    /// Inputs that stress one thing each, such as the longest path, with their names.
    pub fn extremes(
        self,
        seed: u64,
        max_side: usize,
    ) -> impl Iterator<Item = (&'static str, String)> {
        self.0.extremes().iter().map(move |extreme| {
            let mut input = String::new();
            (extreme.build)(&mut random_at(seed, 0), max_side, &mut input);
            (extreme.name, input)
        })
    }

    /// A legal input from any bytes. Bytes that are a legal input stand for themselves, so files
    /// of inputs can seed a fuzzer.
    ///
    /// ```
    /// let fire = banrye::Problem::find("fire").unwrap();
    /// assert_eq!(fire.from_bytes(b"1 1\nJ\n"), "1 1\nJ\n");
    /// assert!(fire.validate(fire.from_bytes(b"anything")).is_ok());
    /// ```
    pub fn from_bytes(self, bytes: &[u8]) -> String {
        let as_text = self.0.reprint(bytes);
        as_text.unwrap_or_else(|_| self.0.arbitrary(&mut Unstructured::new(bytes)))
    }

    /// The built-in counterexamples, each named for the mistake that it catches.
    pub fn corpus(self) -> Vec<Entry> {
        crate::corpus::embedded(self.name())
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
        holds: impl FnMut(&str) -> bool,
    ) -> Result<String, InputError> {
        self.validate(input)?;
        Ok(super::closure::smallest(self.0, input, holds))
    }

    /// Prepares to test `solution`, a function from the whole input to the whole output.
    pub fn test<F: FnMut(&str) -> String>(self, solution: F) -> Test<F> {
        Test::new(self, solution)
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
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

/// The name and the number, as in `fire (4179)`.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.name(), self.number())
    }
}
