//! What is true of fire and its relatives in particular; `conformance` has the rest.

mod answers;
mod laws;
mod parser;
mod pictures;
mod shrinking;
mod solver;

use super::rules::{BuildingFire, Fire, Flood, MultiFire, Rules, Variant};
use crate::builtin::BuiltIn;

fn rules(problem: &BuiltIn) -> &'static Rules {
    let all = [
        Fire::RULES,
        BuildingFire::RULES,
        Flood::RULES,
        MultiFire::RULES,
    ];
    (all.into_iter()
        .find(|rules| rules.info.name == problem.info.name))
    .unwrap()
}
