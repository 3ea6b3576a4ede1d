//! The mistakes that people make, each as programs that make it.
//!
//! A model is the textbook solution ([`program::RIGHT`]) with a part or two exchanged. Models share
//! the parser with the solver, and nothing of the search.

/// One model for each `{ part: value, .. }`. With `in every order`, one for each of those and each
/// order in which people commonly list the four directions.
macro_rules! models {
    ($($parts:tt),+ $(,)?) => { &[$(models!(@one $parts [0])),+] };
    (in every order $($parts:tt),+ $(,)?) => { &[$(
        models!(@one $parts [0]),
        models!(@one $parts [1]),
        models!(@one $parts [2]),
        models!(@one $parts [3]),
        models!(@one $parts [4]),
        models!(@one $parts [5]),
        models!(@one $parts [6]),
        models!(@one $parts [7])
    ),+] };
    (@one { $($part:ident: $value:expr),+ $(,)? } [$order:literal]) => {
        |input| {
            static PROGRAM: Program = Program {
                $($part: $value,)+
                order: crate::builtin::orders::USUAL_STEPS[$order],
                ..RIGHT
            };
            PROGRAM.run(V::RULES, input)
        }
    };
}

mod cases;
mod goal;
mod hazard;
mod program;
mod search;
mod spread;
mod timing;

use super::rules::Variant;
use crate::builtin::Mistake;

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    let groups = [
        timing::all::<V>,
        hazard::all::<V>,
        goal::all::<V>,
        search::all::<V>,
        cases::all::<V>,
    ];
    groups.into_iter().flat_map(|group| group()).collect()
}
