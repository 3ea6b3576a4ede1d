//! Finding recipes that meet a validator's conditions, at one size after another.

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::recipe::{Extent, Recipe};
use super::sites::Sites;
use super::wrapper::{Job, Wrapper};
use crate::random::{Random, random_at};

const MAX_STEPS: usize = 1200;
/// A safety net, for a validator that is slow on any input.
const MAX_TIME: Duration = Duration::from_secs(2);
const MAX_BYTES: u32 = 1 << 20;

pub(super) struct Climb<'a> {
    pub wrapper: &'a Wrapper,
    pub sites: &'a Sites,
}

impl Climb<'_> {
    /// Up to `wanted` recipes that work with all sizes at about `side`, and the side of the last.
    pub(super) fn step(&self, from: &[Recipe], side: i64, wanted: usize) -> (Vec<Recipe>, i64) {
        let (random, started) = (&mut random_at(0, side as u64), Instant::now());
        let (mut found, mut last_side) = (Vec::new(), side);
        for step in 0..MAX_STEPS {
            if found.len() == wanted || started.elapsed() > MAX_TIME {
                break;
            }
            let recipe = from.get(step).cloned();
            let recipe = recipe.unwrap_or_else(|| self.propose(from, &found, random));
            // Some sizes must be odd, or a power of two.
            let power = (side as u64).next_power_of_two() as i64;
            let side = [side, side, side + 1, power][random.random_range(0..4)];
            if self.is_reliable(&recipe, side) {
                found.push(recipe);
                last_side = side;
            }
        }
        (found, last_side)
    }

    fn propose(&self, earlier: &[Recipe], found: &[Recipe], random: &mut Random) -> Recipe {
        let parents = [found, earlier, &[]][random.random_range(0..3)];
        match parents.choose(random) {
            Some(parent) => parent.mutated(self.sites, &[], random),
            None => Recipe::random(self.sites, &[], random),
        }
    }

    pub(super) fn is_reliable(&self, recipe: &Recipe, side: i64) -> bool {
        let extent = Extent {
            is_full: true,
            max_bytes: MAX_BYTES,
            ..self.sites.extent(side, 1)
        };
        (0..2).all(|seed| self.accepts(recipe, &extent, seed))
    }

    pub(super) fn accepts(&self, recipe: &Recipe, extent: &Extent, seed: u32) -> bool {
        self.wrapper.accepts(&Job {
            is_dry: true,
            ..recipe.job(self.sites, extent, seed)
        })
    }
}
