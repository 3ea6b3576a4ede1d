//! Fire and its relatives: a walker on a grid must outrun something that spreads.
//!
//! All that tells the relatives apart is a [`Rules`]. The code speaks of fire and of the walker
//! throughout, and holds every maze in fire's own symbols.

mod arrivals;
mod extremes;
mod features;
mod generate;
mod input;
mod maze;
mod mistakes;
mod picture;
mod rules;
mod shrink;
mod solve;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::arrivals::Arrivals;
use self::rules::{BuildingFire, Fire, Flood, MultiFire, Rules, Variant};
use super::{BuiltIn, Extreme, Feature, Info, Inputs, Mistake, OracleKind, Random, Size};
use crate::input::InputError;
use crate::picture::Picture;

pub(super) static ALL: &[&dyn BuiltIn] = &[&FIRE, &BUILDING_FIRE, &FLOOD, &MULTI_FIRE];

static FIRE: Escape = Escape::of::<Fire>();
static BUILDING_FIRE: Escape = Escape::of::<BuildingFire>();
static FLOOD: Escape = Escape::of::<Flood>();
static MULTI_FIRE: Escape = Escape::of::<MultiFire>();

/// The cell visits that the reference may spend on a second opinion.
const REFERENCE_BUDGET: usize = 20_000_000;

struct Escape {
    rules: &'static Rules,
    extremes: LazyLock<&'static [Extreme]>,
    features: LazyLock<&'static [Feature]>,
    mistakes: LazyLock<&'static [Mistake]>,
}

impl Escape {
    const fn of<V: Variant>() -> Self {
        Self {
            rules: V::RULES,
            extremes: LazyLock::new(|| extremes::all::<V>().leak()),
            features: LazyLock::new(|| features::all::<V>().leak()),
            mistakes: LazyLock::new(|| mistakes::all::<V>().leak()),
        }
    }
}

impl BuiltIn for Escape {
    fn info(&self) -> &'static Info {
        &self.rules.info
    }

    fn reprint(&self, input: &[u8]) -> Result<String, InputError> {
        Ok(input::text(self.rules, &input::parse(self.rules, input)?))
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        input::for_each_case(self.rules, input, |_| {})
    }

    fn solve(&self, input: &[u8], output: &mut String) -> Result<(), InputError> {
        solve::answer(self.rules, input, solve::fastest, output)
    }

    fn solve_every_way(&self, input: &str) -> Vec<(&'static str, String)> {
        solve::every_way(self.rules, input)
    }

    fn reference(&self, input: &str) -> String {
        (self.rules.reference)(input)
    }

    fn second_opinion(&self, input: &str) -> (OracleKind, String) {
        let (mut output, mut visits) = (String::new(), 0);
        for maze in input::mazes(self.rules, input) {
            let arrivals = Arrivals::of(&maze);
            visits += maze.cells.len() * arrivals.last_minute() as usize;
            self.rules.print_answer(arrivals.answer(), &mut output);
        }
        if visits <= REFERENCE_BUDGET {
            (OracleKind::Reference, self.reference(input))
        } else {
            (OracleKind::Solvers, output)
        }
    }

    fn random(&self, random: &mut Random, max_side: usize, output: &mut String) {
        generate::random(self.rules, random, max_side, output);
    }

    fn mutate(&self, input: &str, random: &mut Random, max_side: usize, output: &mut String) {
        generate::mutate(self.rules, input, random, max_side, output);
    }

    fn enumerate(&self) -> Inputs {
        generate::enumerate(self.rules)
    }

    fn extremes(&self) -> &'static [Extreme] {
        *self.extremes
    }

    fn size(&self, input: &str) -> Size {
        shrink::size(&input::mazes(self.rules, input))
    }

    fn describe(&self, input: &str) -> String {
        input::describe_shape(&input::mazes(self.rules, input))
    }

    fn smaller(&self, input: &str) -> Inputs {
        shrink::smaller(self.rules, input::mazes(self.rules, input))
    }

    fn mistakes(&self) -> &'static [Mistake] {
        *self.mistakes
    }

    fn features(&self) -> &'static [Feature] {
        *self.features
    }

    fn pictures(&self, input: &str) -> Vec<Picture> {
        input::mazes(self.rules, input)
            .iter()
            .map(|maze| picture::draw(self.rules, maze))
            .collect()
    }
}
