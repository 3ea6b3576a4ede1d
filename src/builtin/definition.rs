//! What a built-in problem provides. Inputs and outputs cross this boundary as text.

use std::time::Duration;

use crate::findings::OracleKind;
use crate::input::pasted::Layout;
use crate::input::{InputError, Inputs, Size};
use crate::locale::Phrase;
use crate::picture::Picture;
use crate::random::Random;

/// One problem of the judge.
///
/// A `&str` input is strictly legal, which the caller has made sure of. Methods with an `output`
/// append to it. `max_side` caps every side of a generated grid; it is clamped to the problem's
/// own bounds.
pub(crate) trait BuiltIn: Sync {
    fn info(&self) -> &'static Info;

    /// Parses strictly and prints again, which gives the same text for every legal input.
    fn reprint(&self, input: &[u8]) -> Result<String, InputError>;

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        self.solve(input, &mut String::new())
    }

    /// Parses strictly and answers with the optimized solver, allocating nothing once warm.
    fn solve(&self, input: &[u8], output: &mut String) -> Result<(), InputError>;

    /// The answer by every path that [`Self::solve`] can take on this machine, each with its name.
    fn solve_every_way(&self, input: &str) -> Vec<(&'static str, String)>;

    /// The naive reference, however long it takes.
    fn reference(&self, input: &str) -> String;

    /// An answer found without the solver: the reference's where it takes under about a
    /// second, else that of a solver of another design.
    fn second_opinion(&self, input: &str) -> (OracleKind, String);

    /// A random input: sizes, densities, alphabet and shape are themselves drawn anew each time.
    /// Allocates nothing once warm.
    fn random(&self, random: &mut Random, max_side: usize, output: &mut String);

    /// A small random change to `input`, which may grow or shrink it a little.
    fn mutate(&self, input: &str, random: &mut Random, max_side: usize, output: &mut String);

    /// Every one-case input (up to renaming of letters), in order of [`Size::bulk`]. In effect
    /// endless.
    fn enumerate(&self) -> Inputs;

    /// The inputs at the limits, the most useful first.
    fn extremes(&self) -> &'static [Extreme];

    fn size(&self, input: &str) -> Size;

    /// The shape in words, such as "1000 × 1000" or "3 buildings, up to 40 × 7".
    fn describe(&self, input: &str) -> String;

    /// Inputs of smaller [`Size`], the largest cuts first.
    fn smaller(&self, input: &str) -> Inputs;

    fn mistakes(&self) -> &'static [Mistake];

    /// Properties of inputs by which failures can be told from passes when no mistake matches.
    fn features(&self) -> &'static [Feature];

    /// One picture per test case.
    fn pictures(&self, input: &str) -> Vec<Picture>;
}

pub(crate) struct Info {
    pub name: &'static str,
    /// The number on `judge`.
    pub number: u32,
    /// "BOJ" or "UVa".
    pub judge: &'static str,
    /// Korean titles and other names, in lower case, the official one first.
    pub titles: &'static [&'static str],
    pub limits: Limits,
    pub layout: Layout,
    pub min_side: usize,
    pub max_side: usize,
    /// No legal input is longer.
    pub max_bytes: usize,
    /// Small inputs that nearly every attempt answers rightly; the first tells this problem from
    /// the others.
    pub samples: &'static [&'static str],
    /// Literals that a solution's source tends to hold, without their quotes.
    pub source_literals: &'static [&'static str],
}

/// The limits of the statement, before the extra time and memory that some languages get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            memory_bytes: megabytes << 20,
        }
    }
}

/// An input at the limits, built to stress one thing.
pub(crate) struct Extreme {
    pub name: &'static str,
    /// Takes `max_side`, so that the same shape exists at every scale.
    pub build: fn(&mut Random, usize, &mut String),
}

/// A mistake that people make, as programs that make it.
pub(crate) struct Mistake {
    pub id: &'static str,
    pub wrong: Phrase,
    pub mend: Phrase,
    /// The ways in which people write it. Each maps an input to what such a program prints, or to
    /// `None` where it would crash or its output cannot be predicted. That is no prediction, so it
    /// is neither a failure of the model nor evidence against a diagnosis.
    pub models: &'static [fn(&str) -> Option<String>],
}

pub(crate) struct Feature {
    pub id: &'static str,
    /// Completes "It fails only when …".
    pub when: Phrase,
    pub holds: fn(&str) -> bool,
}
