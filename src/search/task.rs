//! What the search needs to know of a problem, built in or the user's own.

use crate::error::Result;
use crate::problem::builtin::{BuiltIn, Inputs, Limits, Oracle, Size};

/// An input with its right output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Case {
    pub input: String,
    pub expected: String,
}

/// A problem, shared by all threads of a search.
pub(crate) trait Task: Send + Sync {
    /// The `problem` of a report.
    fn name(&self) -> &str;

    /// Changes whenever the inputs or the answers may. Safe as a file name.
    fn identity(&self) -> String;

    fn limits(&self) -> Limits;

    /// Samples first, then other inputs worth trying on every solution.
    fn stored_inputs(&self) -> Vec<String>;

    /// Whether a stored input is within the size asked for.
    fn admits(&self, _input: &str) -> bool {
        true
    }

    /// How many inputs at the limits [`Examiner::extreme`] has.
    fn extreme_count(&self) -> usize;

    fn examiner(&self) -> Result<Box<dyn Examiner + '_>>;

    fn size(&self, input: &str) -> Size;

    /// The shape in words.
    fn describe(&self, input: &str) -> String;

    /// Smaller inputs, boldest first. [`Examiner::answer`] has the last word on which are legal.
    fn smaller(&self, input: &str) -> Inputs;

    /// Whether a shrunk input is known to be legal, rather than only like the generated ones.
    fn validates(&self) -> bool;

    /// What the search has brought to light about the problem's own programs.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The model behind a built-in problem, for enumeration, diagnosis and pictures.
    fn model(&self) -> Option<&'static dyn BuiltIn> {
        None
    }
}

/// The part of a problem that may need processes of its own. One per thread.
pub(crate) trait Examiner: Send {
    /// Overwrites `cases` with the generated cases numbered from `first`. Each depends on the seed
    /// and its number alone. Returns how many it filled, 0 if there is no generator.
    fn generate(&mut self, seed: u64, first: u64, cases: &mut [Case]) -> Result<usize>;

    /// `None` if it is over the size asked for.
    fn extreme(&mut self, seed: u64, index: usize) -> Result<Option<Case>>;

    /// The right output, or `None` if the input is not legal.
    fn answer(&mut self, input: &str) -> Result<Option<String>>;

    /// Whether an output whose tokens differ from the expected ones is right all the same.
    fn accepts(&mut self, case: &Case, actual: &[u8]) -> Result<bool>;

    /// Works out the answer again, independently, before anyone is accused. `None` if nothing
    /// vouches for this case, and the search should go on without it.
    fn vouch(&mut self, case: &Case) -> Result<Option<Oracle>>;
}
