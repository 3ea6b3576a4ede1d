//! Finding recipes that meet a validator's conditions, at one size after another.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::recipe::{Extent, Recipe};
use super::sites::Sites;
use super::wrapper::{Ending, Job, NoReply, Wrapper};
use crate::random::{Random, random_at};

const MAX_STEPS: usize = 1200;
/// How many values the validator may read in one search. It counts effort in place of time, so that
/// load does not change which recipes are found.
const MAX_WORK: i64 = 20_000_000;
/// A run that hangs counts as this many values.
const TIMEOUT_WORK: i64 = MAX_WORK / 2;
const MAX_BYTES: u32 = 1 << 20;

pub(super) struct RecipeSearch<'a> {
    pub wrapper: &'a Wrapper,
    pub sites: &'a Sites,
}

impl RecipeSearch<'_> {
    /// Up to `wanted` recipes that work with all sizes at about `side`, and the side of the last.
    pub(super) fn find(&self, from: &[Recipe], side: i64, wanted: usize) -> (Vec<Recipe>, i64) {
        let (random, mut work) = (&mut random_at(0, side as u64), 0);
        let (mut found, mut last_side) = (Vec::new(), side);
        for step in 0..MAX_STEPS {
            if found.len() == wanted || work >= MAX_WORK {
                break;
            }
            let recipe = from.get(step).cloned();
            let recipe = recipe.unwrap_or_else(|| self.propose(from, &found, random));
            // Some sizes must be odd, or a power of two.
            let power = (side as u64).next_power_of_two() as i64;
            let side = [side, side, side + 1, power][random.random_range(0..4)];
            if self.try_twice(&recipe, side, &mut work) {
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
        self.try_twice(recipe, side, &mut 0)
    }

    fn try_twice(&self, recipe: &Recipe, side: i64, work: &mut i64) -> bool {
        let extent = Extent {
            is_full: true,
            max_bytes: MAX_BYTES,
            ..self.sites.extent(side, 1)
        };
        (0..2).all(|seed| self.run(recipe, &extent, seed, work))
    }

    pub(super) fn accepts(&self, recipe: &Recipe, extent: &Extent) -> bool {
        self.run(recipe, extent, 0, &mut 0)
    }

    fn run(&self, recipe: &Recipe, extent: &Extent, seed: u32, work: &mut i64) -> bool {
        let job = Job {
            is_dry: true,
            ..recipe.job(self.sites, extent, seed)
        };
        let reply = self.wrapper.run(&job, None);
        *work += match &reply {
            Ok(reply) => reply.work,
            Err(NoReply::TimedOut) => TIMEOUT_WORK,
            Err(NoReply::Failed) => 0,
        };
        reply.is_ok_and(|reply| reply.ending == Ending::Accepted)
    }
}
