//! A problem's entries in a corpus folder.

use crate::builtin::{self, BuiltIn};
use crate::corpus::{Added, Entry, Folder, InputReader};
use crate::error::Result;

/// By name. For a built-in problem, an input that was put there by hand is read as pasted, and
/// the solver answers it if there is no `.out`.
pub(crate) fn entries(corpus: &Folder, problem: &str) -> Result<Vec<Entry>> {
    corpus.read(problem, &*reader(problem))
}

/// Stores an entry, unless [`entries`] has its input already.
pub(crate) fn add(corpus: &Folder, problem: &str, entry: &Entry) -> Result<Added> {
    corpus.store(problem, entry, &*reader(problem))
}

fn reader(problem: &str) -> Box<dyn InputReader> {
    match builtin::find(problem) {
        Some(problem) => Box::new(AsPasted(problem)),
        None => Box::new(Unchanged),
    }
}

struct Unchanged;

impl InputReader for Unchanged {}

struct AsPasted(&'static BuiltIn);

impl InputReader for AsPasted {
    fn max_bytes(&self) -> u64 {
        self.0.max_pasted_bytes() as u64
    }

    fn read(&self, bytes: &[u8]) -> Option<String> {
        let inputs = self.0.read_pasted(bytes).ok()?.inputs;
        let [input] = inputs.try_into().ok()?;
        Some(input)
    }

    fn answer(&self, input: &str) -> Option<String> {
        let mut output = String::new();
        (self.0.solve)(input.as_bytes(), &mut output).ok()?;
        Some(output)
    }
}
