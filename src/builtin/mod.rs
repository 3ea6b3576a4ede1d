//! The built-in problems. Nothing here knows of processes, languages or terminals.

mod bit_rows;
#[cfg(test)]
mod conformance;
mod definition;
mod fire;
mod grid;
mod keys;
mod lights;
mod orders;
mod pasted;
#[cfg(test)]
mod testing;

pub(crate) use definition::*;
pub(crate) use pasted::{max_pasted_bytes, read_pasted};

use crate::findings::OracleKind;
pub(crate) use crate::input::{Inputs, Size};
pub(crate) use crate::random::{Random, random_at};

pub(crate) fn all() -> impl Iterator<Item = &'static dyn BuiltIn> + Clone {
    [fire::ALL, keys::ALL, lights::ALL]
        .into_iter()
        .flatten()
        .copied()
}

/// The problem with this name, number or Korean title, in any letter case.
pub(crate) fn find(name: &str) -> Option<&'static dyn BuiltIn> {
    let name = name.trim().to_lowercase();
    let own = all().find(|problem| {
        let info = problem.info();
        name == info.name
            || name == info.number.to_string()
            || info.titles.first() == Some(&name.as_str())
    });
    // One problem's official title can be another's nickname.
    own.or_else(|| all().find(|problem| problem.info().titles.contains(&name.as_str())))
}
