//! The built-in problems, and what each provides. Inputs and outputs cross this boundary as text.

#[cfg(any(test, feature = "fuzzing"))]
#[macro_use]
mod models;

mod bit_rows;
#[cfg(test)]
mod conformance;
mod fire;
mod grid;
mod keys;
mod lights;
#[cfg(test)]
mod testing;

use std::sync::{Arc, LazyLock};

use crate::format::{Limits, Schema};
use crate::generate::{Generator, InputSpace, Scale};
use crate::input::{InputError, Inputs, Shrinker, Size};
use crate::pasted::{self, Layout, Reading};
use crate::random::Random;
#[cfg(test)]
use crate::random::random_at;

pub(crate) fn all() -> impl Iterator<Item = &'static BuiltIn> + Clone {
    let fires = [
        &fire::FIRE,
        &fire::BUILDING_FIRE,
        &fire::FLOOD,
        &fire::MULTI_FIRE,
    ];
    (fires.into_iter().map(|fire| &**fire)).chain([&keys::KEYS, &lights::LIGHTS])
}

/// The problem with this name, number or Korean title, in any letter case.
pub(crate) fn find(name: &str) -> Option<&'static BuiltIn> {
    let name = name.trim().to_lowercase();
    let own = all().find(|problem| {
        let info = problem.info;
        name == info.name
            || name == info.number.to_string()
            || info.titles.first() == Some(&name.as_str())
    });
    // One problem's official title can be another's nickname.
    own.or_else(|| all().find(|problem| problem.info.titles.contains(&name.as_str())))
}

/// How often a mutation is tried again, if the spec allows what the problem does not.
const MAX_MUTATIONS: usize = 8;
/// A longer text that is refused is not tried as an input of the other problems.
const MAX_COMPARED_BYTES: usize = 64 << 10;

/// One problem of the judge.
///
/// A `&str` input is strictly legal, which the caller has made sure of. A `&mut String` is appended
/// to. A `usize` caps every side of a generated grid, and is clamped to the problem's own bounds.
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command reads it all")
)]
pub(crate) struct BuiltIn {
    pub info: &'static Info,
    /// For reading pastes, mutating and shrinking. It may allow more than `validate` does.
    pub spec: LazyLock<Generator>,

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
    /// Every one-case input (up to renaming of letters), in order of [`Size::bulk`].
    pub enumerate: fn() -> Inputs,
    /// The inputs at the limits, the most useful first.
    pub extremes: &'static [Extreme],

    #[cfg(any(test, feature = "fuzzing"))]
    pub mistakes: &'static [Mistake],
    #[cfg(any(test, feature = "fuzzing"))]
    pub features: &'static [Feature],
    /// One picture per test case.
    #[cfg(any(test, feature = "fuzzing"))]
    pub pictures: fn(&str) -> Vec<crate::picture::Picture>,
}

/// The output of every path that a solver can take on this machine, with the path's name.
pub(crate) type Outputs = Vec<(&'static str, String)>;

/// What gave a second opinion.
#[derive(Debug, PartialEq)]
pub(crate) enum Opinion {
    Reference,
    SecondSolver,
}

impl BuiltIn {
    pub(crate) fn answer(&self, input: &[u8]) -> Result<String, InputError> {
        let mut output = String::new();
        (self.solve)(input, &mut output).map(|()| output)
    }

    /// An input of the spec as the judge's tests have it, if the problem's own parser accepts that.
    pub(crate) fn normalized(&self, input: &str) -> Option<String> {
        let is_legal = |input: &str| (self.validate)(input.as_bytes()).is_ok();
        is_legal(input)
            .then(|| (self.normalize)(input))
            .filter(|it| is_legal(it))
    }

    /// An answer found without the solver.
    pub(crate) fn second_opinion(&self, input: &str) -> (Opinion, String) {
        match (self.second_solver)(input) {
            Some(output) => (Opinion::SecondSolver, output),
            None => (Opinion::Reference, (self.reference)(input)),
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
                schema: &problem.spec.schema,
                validate: &problem.validate,
                has_one_word_answers: true,
            };
            pasted::read(text, Some(layout), problem.max_pasted_bytes())
        };
        read(self).map_err(|mut error| {
            let mut others = all().filter(|other| {
                text.len() <= MAX_COMPARED_BYTES
                    && other.spec.schema.characters() != self.spec.schema.characters()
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

    pub(crate) fn shrinker(&'static self, input: &str) -> Option<Box<dyn Shrinker>> {
        crate::shrink::mapped_shrinker(&self.spec.schema, input, |it| self.normalized(&it))
    }
}

impl InputSpace for &'static BuiltIn {
    fn random(&self, random: &mut Random, scale: Scale, _: &[i64]) -> Option<String> {
        let mut text = String::with_capacity(256);
        (self.random)(random, scale.max_side, &mut text);
        Some(text)
    }

    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        let max_side = self.info.clamp(scale.max_side);
        let mut mutants =
            (0..MAX_MUTATIONS).filter_map(|_| self.spec.mutate(input, random, Scale::FULL));
        mutants.find_map(|it| {
            self.normalized(&it)
                .filter(|it| (self.measure)(it).side <= max_side)
        })
    }

    fn enumerate(&self) -> Inputs {
        (self.enumerate)()
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let built_in = *self;
        let is_below = move |input: &String| (built_in.measure)(input).bulk() < size.bulk();
        (Box::new((built_in.enumerate)().take_while(is_below)), true)
    }

    fn shape_names(&self) -> Vec<&str> {
        self.extremes.iter().map(|extreme| extreme.0).collect()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        Some((self.extremes[index].1)(
            random,
            self.info.clamp(scale.max_side),
        ))
    }

    #[cfg(feature = "cli")]
    fn sides(&self) -> std::ops::RangeInclusive<usize> {
        self.info.min_side..=self.info.max_side
    }
}

fn compiled(spec: &str) -> Generator {
    let format = crate::spec::parse(spec).expect("the conformance tests read every spec");
    Generator::new(Arc::new(Schema::new(format))).expect("its inputs exist")
}

#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command reads it all")
)]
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

impl Info {
    pub(crate) fn clamp(&self, side: usize) -> usize {
        side.clamp(self.min_side, self.max_side)
    }
}

/// An input at the limits, built to stress one thing: its name, and how to build it. That takes a
/// legal side, so that the same shape exists at every scale.
pub(crate) type Extreme = (&'static str, fn(&mut Random, usize) -> String);

/// A mistake that people make, as programs that make it.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command reads it all")
)]
pub(crate) struct Mistake {
    pub id: &'static str,
    pub wrong: crate::locale::Phrase,
    pub mend: crate::locale::Phrase,
    /// The ways in which people write it. Each maps an input to what such a program prints, or to
    /// `None` where it would crash or its output cannot be predicted. That is no prediction, so it
    /// is neither a failure of the model nor evidence against a diagnosis.
    pub models: &'static [fn(&str) -> Option<String>],
}

/// A property of inputs, which tells failures from passes when no mistake matches.
#[cfg(any(test, feature = "fuzzing"))]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command reads it all")
)]
pub(crate) struct Feature {
    pub id: &'static str,
    /// Completes "It fails only when …".
    pub when: crate::locale::Phrase,
    pub holds: fn(&str) -> bool,
}
