//! What stands behind the library's handle on a problem: a built-in one, or a compiled spec.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use crate::builtin::{self, BuiltIn};
use crate::format::{Schema, size};
use crate::generate::{Generator, InputSpace, Scale, SpecError};
use crate::input::{Shrinker, Size};
use crate::random::random_at;
use crate::spec;

/// The longest side of a generated input, unless a test says otherwise.
pub(crate) const DEFAULT_MAX_SIDE: usize = 16;
/// How many draws may fail before the first legal input.
const MAX_DRAWS: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Definition {
    BuiltIn(&'static BuiltIn),
    /// A typed problem keeps its naive function itself.
    Own(&'static Compiled, Option<fn(&str) -> String>),
}

impl Definition {
    pub(super) fn space(&self) -> &dyn InputSpace {
        match self {
            Self::BuiltIn(built_in) => built_in,
            Self::Own(own, _) => &own.generator,
        }
    }

    pub(super) fn size(self, input: &str) -> Size {
        match self {
            Self::BuiltIn(built_in) => built_in.size(input),
            Self::Own(..) => size(input),
        }
    }

    /// The longest side of a legal input.
    pub(super) fn side(self, input: &str) -> usize {
        match self {
            Self::BuiltIn(built_in) => (built_in.measure)(input).side,
            Self::Own(own, _) => own.generator.schema.side(input),
        }
    }

    /// The side that generated inputs keep to, given the one that was asked for.
    pub(super) fn max_side(self, wanted: Option<usize>) -> usize {
        match self {
            Self::BuiltIn(BuiltIn { info, .. }) => {
                wanted.map_or(info.max_side, |it| info.clamp(it))
            }
            Self::Own(..) => wanted.unwrap_or(DEFAULT_MAX_SIDE),
        }
    }

    pub(super) fn shrinker(self, input: &str) -> Option<Box<dyn Shrinker>> {
        match self {
            Self::BuiltIn(built_in) => built_in.shrinker(input),
            Self::Own(own, _) => crate::shrink::shrinker(Arc::clone(&own.generator.schema), input),
        }
    }

    /// Every input within a scale, smallest first. `None` if that means building over `limit`.
    pub(super) fn all_inputs(self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        let Self::BuiltIn(built_in) = self else {
            return self.space().all_inputs(scale, limit);
        };
        let mut inputs = built_in.spec.all_inputs(scale, limit)?;
        inputs.retain(|it| built_in.normalized(it).as_ref() == Some(it));
        Some(inputs)
    }

    /// The inputs of the built-in corpus, which is read once.
    pub(super) fn corpus(self) -> &'static [String] {
        static INPUTS: LazyLock<BTreeMap<&str, OnceLock<Vec<String>>>> = LazyLock::new(|| {
            (builtin::all().map(|problem| (problem.info.name, OnceLock::new()))).collect()
        });
        let Self::BuiltIn(BuiltIn { info, .. }) = self else {
            return &[];
        };
        let entries = || crate::corpus::embedded(info.name).into_iter();
        INPUTS[info.name].get_or_init(|| entries().map(|entry| entry.input).collect())
    }
}

pub(super) struct Compiled {
    pub name: String,
    pub generator: Generator,
    /// A legal input, which stands in for a draw that finds none.
    pub example: String,
}

impl Compiled {
    /// Small inputs that between them tend to have every kind of line, and each value's bounds.
    pub(super) fn varied_inputs(&self) -> impl Iterator<Item = String> {
        let (space, scale) = (&self.generator, Scale::up_to(4));
        (0..space.shape_names().len() + 64).filter_map(move |number| {
            let random = &mut random_at(0, number as u64);
            space
                .shape(number, random, scale)
                .or_else(|| space.random(random, scale, &[]))
        })
    }
}

/// Each spec is compiled once and never freed. So a [`Problem`](super::Problem) stays `Copy`, and
/// a fuzz target may make it anew for every input.
pub(super) fn compiled(name: &str, text: &str) -> Result<&'static Compiled, SpecError> {
    static KNOWN: Mutex<BTreeMap<(String, String), &Compiled>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (name.to_owned(), text.to_owned());
    if let Some(compiled) = known.get(&key) {
        return Ok(compiled);
    }
    let compiled = Box::leak(Box::new(compile(name, text)?));
    known.insert(key, compiled);
    Ok(compiled)
}

fn compile(name: &str, text: &str) -> Result<Compiled, SpecError> {
    let format = spec::parse(text).map_err(|error| SpecError {
        line: error.line,
        cause: error.cause.to_string(),
    })?;

    let generator = Generator::new(Arc::new(Schema::new(format)))?;
    let drawn =
        |side| generator.random(&mut random_at(0, side as u64 - 1), Scale::up_to(side), &[]);
    let example = (1..=MAX_DRAWS).find_map(drawn);
    Ok(Compiled {
        name: name.to_owned(),
        example: example.ok_or_else(|| SpecError::unsatisfiable(0))?,
        generator,
    })
}
