//! The mistakes that people make, each as programs that make it.
//!
//! A model is the textbook solution ([`program::RIGHT`]) with a part or two exchanged. Models share
//! the parser with the solver, and nothing of the search.

/// One model for each `{ part: value, .. }`. With `in every order`, one for each of those and each
/// order in which people commonly list the four directions.
macro_rules! programs {
    ($($parts:tt),+ $(,)?) => { &[$(programs!(@one $parts [0])),+] };
    (in every order $($parts:tt),+ $(,)?) => { &[$(
        programs!(@one $parts [0]),
        programs!(@one $parts [1]),
        programs!(@one $parts [2]),
        programs!(@one $parts [3]),
        programs!(@one $parts [4]),
        programs!(@one $parts [5]),
        programs!(@one $parts [6]),
        programs!(@one $parts [7])
    ),+] };
    (@one { $($part:ident: $value:expr),+ $(,)? } [$order:literal]) => {
        |input| {
            static PROGRAM: Program = Program {
                $($part: $value,)+
                order: crate::builtin::models::USUAL_STEPS[$order],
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
