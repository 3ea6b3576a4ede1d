//! Fire and its relatives: a walker on a grid must outrun something that spreads.
//!
//! All that tells the relatives apart is a [`Rules`]. The code speaks of fire and of the walker
//! throughout, and holds every maze in fire's own symbols.

mod extremes;
mod generate;
mod input;
mod maze;
#[cfg(any(test, feature = "fuzzing"))]
mod mistakes;
#[cfg(any(test, feature = "fuzzing"))]
mod picture;
mod rules;
mod solve;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::input::mazes;
use self::rules::{BuildingFire, Fire, Flood, MultiFire, Rules, Variant};
use super::{BuiltIn, compiled, grid};
use maze::Arrivals;

pub(super) static FIRE: LazyLock<BuiltIn> = LazyLock::new(problem::<Fire>);
pub(super) static BUILDING_FIRE: LazyLock<BuiltIn> = LazyLock::new(problem::<BuildingFire>);
pub(super) static FLOOD: LazyLock<BuiltIn> = LazyLock::new(problem::<Flood>);
pub(super) static MULTI_FIRE: LazyLock<BuiltIn> = LazyLock::new(problem::<MultiFire>);

/// The cell visits that the reference may spend on a second opinion.
const REFERENCE_BUDGET: usize = 20_000_000;

fn problem<V: Variant>() -> BuiltIn {
    BuiltIn {
        info: &V::RULES.info,
        spec: LazyLock::new(|| compiled(V::RULES.spec)),
        validate: |input| input::for_each_case(V::RULES, input, |_| {}),
        normalize: |input| input::text(V::RULES, &mazes(V::RULES, input)),
        measure: |input| grid::measure(mazes(V::RULES, input).iter()),
        describe: |input| input::describe_shape(&mazes(V::RULES, input)),
        solve: |input, output| solve::answer(V::RULES, input, solve::fastest, output),
        solve_every_way: |input| solve::every_way(V::RULES, input),
        reference: V::RULES.reference,
        second_solver: |input| second_solver(V::RULES, input),
        random: |random, max_side, output| generate::random(V::RULES, random, max_side, output),
        enumerate: || generate::enumerate(V::RULES),
        extremes: extremes::all::<V>().leak(),
        #[cfg(any(test, feature = "fuzzing"))]
        mistakes: mistakes::all::<V>().leak(),
        #[cfg(any(test, feature = "fuzzing"))]
        features: picture::all::<V>().leak(),
        #[cfg(any(test, feature = "fuzzing"))]
        pictures: |input| {
            let draw = |maze| picture::draw(V::RULES, maze);
            mazes(V::RULES, input).iter().map(draw).collect()
        },
    }
}

fn second_solver(rules: &Rules, input: &str) -> Option<String> {
    let (mut output, mut visits) = (String::new(), 0);
    for maze in mazes(rules, input) {
        let arrivals = Arrivals::of(&maze);
        visits += maze.cells.len() * arrivals.last_minute() as usize;
        rules.print_answer(arrivals.answer(), &mut output);
    }
    (visits > REFERENCE_BUDGET).then_some(output)
}
