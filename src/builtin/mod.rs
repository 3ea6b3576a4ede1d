//! The built-in problems. Nothing here knows of processes, languages or terminals.

#[cfg(any(test, feature = "fuzzing"))]
#[macro_use]
mod models;

mod bit_rows;
#[cfg(test)]
mod conformance;
mod definition;
mod fire;
mod grid;
mod keys;
mod lights;
#[cfg(test)]
mod testing;

pub(crate) use definition::*;

use crate::format::Limits;
use crate::input::{Inputs, Size};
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
