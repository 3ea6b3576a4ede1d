//! What a built-in problem provides. Inputs and outputs cross this boundary as text.

use std::sync::{Arc, LazyLock};

use crate::findings::OracleKind;
use crate::format::Schema;
use crate::input::{InputError, Inputs, Size};
use crate::pasted::{self, Layout, Reading};
use crate::problem::Limits;
use crate::random::Random;

/// A longer text that is refused is not tried as an input of the other problems.
const MAX_COMPARED_BYTES: usize = 64 << 10;

/// One problem of the judge.
///
/// A `&str` input is strictly legal, which the caller has made sure of. A `&mut String` is appended
/// to. A `usize` caps every side of a generated grid, and is clamped to the problem's own bounds.
pub(crate) struct BuiltIn {
    pub info: &'static Info,
    /// For reading pastes and for shrinking. It may allow more than `validate` does.
    pub spec: LazyLock<Arc<Schema>>,

    /// The strict parser alone, so that an input can be checked while the solver has a bug.
    pub validate: fn(&[u8]) -> Result<(), InputError>,
    /// Prints an input again without what is legal, but is in none of the judge's tests.
    pub normalize: fn(&str) -> String,
    /// The cases, their cells or switches, and the longest side.
    pub measure: fn(&str) -> Size,
    /// The size in words, such as "1000 × 1000" or "3 buildings, up to 40 × 7".
    pub describe: fn(&str) -> String,

    /// Parses strictly and answers with the optimized solver, allocating nothing once warm.
    pub solve: fn(&[u8], &mut String) -> Result<(), InputError>,
    pub solve_every_way: fn(&str) -> Outputs,
    /// The naive reference, however long it takes.
    pub reference: fn(&str) -> String,
    /// The answer of a solver of another design, where the reference would take over a second.
    pub second_solver: fn(&str) -> Option<String>,

    /// Sizes, densities, alphabet and shape are drawn anew each time. Allocates nothing once warm.
    pub random: fn(&mut Random, usize, &mut String),
    /// A small random change, which may grow or shrink the input a little.
    pub mutate: fn(&str, &mut Random, usize, &mut String),
    /// Every one-case input (up to renaming of letters), in order of [`Size::bulk`].
    pub enumerate: fn() -> Inputs,
    /// The inputs at the limits, the most useful first.
    pub extremes: &'static [Extreme],

    #[cfg(any(test, feature = "fuzzing"))]
    pub mistakes: &'static [super::Mistake],
    #[cfg(any(test, feature = "fuzzing"))]
    pub features: &'static [super::Feature],
    /// One picture per test case.
    #[cfg(any(test, feature = "fuzzing"))]
    pub pictures: fn(&str) -> Vec<crate::picture::Picture>,
}

/// The output of every path that a solver can take on this machine, with the path's name.
pub(crate) type Outputs = Vec<(&'static str, String)>;

impl BuiltIn {
    /// An answer found without the solver.
    pub(crate) fn second_opinion(&self, input: &str) -> (OracleKind, String) {
        match (self.second_solver)(input) {
            Some(output) => (OracleKind::Solvers, output),
            None => (OracleKind::Reference, (self.reference)(input)),
        }
    }

    /// The longest text worth reading as a paste: room for UTF-16, spaced cells and labels.
    pub(crate) fn max_pasted_bytes(&self) -> usize {
        let legal = self.info.max_bytes;
        legal + (7 * legal).min(8 << 20) + (64 << 10)
    }

    /// An error also says if the text is an input of another built-in problem.
    pub(crate) fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        let read = |problem: &Self| {
            let layout = Layout {
                schema: &problem.spec,
                validate: &problem.validate,
                has_one_word_answers: true,
            };
            pasted::read(text, Some(layout), problem.max_pasted_bytes())
        };
        read(self).map_err(|mut error| {
            let mut others = super::all().filter(|other| {
                text.len() <= MAX_COMPARED_BYTES
                    && other.spec.characters() != self.spec.characters()
            });
            if let Some(Info { name, number, .. }) =
                others.find(|it| read(it).is_ok()).map(|it| it.info)
            {
                error.cause += &tr!(
                    "; this is an input of {name} ({number})",
                    ". 이것은 {name} ({number}) 문제의 입력입니다"
                );
            }
            error
        })
    }

    pub(crate) fn size(&self, input: &str) -> Size {
        Size {
            clutter: crate::format::size(input).clutter,
            ..(self.measure)(input)
        }
    }
}

pub(super) fn schema(spec: &str) -> Arc<Schema> {
    let format = crate::spec::parse(spec).expect("the conformance tests read every spec");
    Arc::new(Schema::new(format))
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

/// An input at the limits, built to stress one thing.
pub(crate) struct Extreme {
    pub name: &'static str,
    /// Takes `max_side`, so that the same shape exists at every scale.
    pub build: fn(&mut Random, usize, &mut String),
}
