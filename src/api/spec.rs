//! The spec of a problem that is defined in Rust.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::generate::GenerateError;
use crate::problem::{InputSpace, Scale, Spec};
use crate::random::random_at;
use crate::spec;

/// How many draws may fail before the first legal input.
const MAX_DRAWS: u64 = 200;

/// Why a spec was refused, or a struct does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", GenerateError { line: *line, cause: cause.clone() })]
#[non_exhaustive]
pub struct SpecError {
    /// Counted from 1, or 0 if no single line is the cause.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

pub(super) struct Compiled {
    pub name: String,
    pub spec: Spec,
    /// A legal input, which stands in for a draw that finds none.
    pub example: String,
}

impl Compiled {
    /// Small inputs that between them tend to have every kind of line, and each value's bounds.
    pub(super) fn varied_inputs(&self) -> impl Iterator<Item = String> {
        let (spec, shapes) = (&self.spec, self.spec.shape_names().len());
        let scale = Scale {
            max_side: 4,
            ..Scale::FULL
        };
        (0..shapes + 64).filter_map(move |number| {
            let random = &mut random_at(0, number as u64);
            spec.shape(number, random, scale)
                .or_else(|| spec.random(random, scale, &[]))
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
    let refused = |GenerateError { line, cause }| SpecError { line, cause };
    let spec = Spec::compile(name, format).map_err(refused)?;
    let drawn = |number| {
        let scale = Scale {
            max_side: 1 + number as usize,
            ..Scale::FULL
        };
        spec.random(&mut random_at(0, number), scale, &[])
    };
    let example = (0..MAX_DRAWS).find_map(drawn);
    Ok(Compiled {
        name: name.to_owned(),
        example: example.ok_or_else(|| refused(GenerateError::unsatisfiable(0)))?,
        spec,
    })
}
