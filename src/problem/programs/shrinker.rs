//! Learns what a problem's inputs look like, once, and proposes smaller ones.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};

use super::lock;
use crate::format::structure::{Legality, Structure};
use crate::problem::builtin::Inputs;

/// The record of proposals starts over at this many, so that a long `check` stays small.
const MAX_PROPOSALS: usize = 1 << 20;
/// `check` shrinks for several solutions at once, and each may need a structure of its own.
const MAX_STRUCTURES: usize = 64;

#[derive(Default)]
pub(super) struct Shrinker {
    learned: Mutex<Learned>,
    proposed: Arc<Proposed>,
}

#[derive(Default)]
struct Learned {
    examples: Option<Vec<String>>,
    /// The structure of the examples, then those of the examples with one input unlike them.
    structures: Vec<Arc<Structure>>,
}

#[derive(Default)]
struct Proposed {
    hasher: RandomState,
    hashes: Mutex<HashSet<u64>>,
}

impl Shrinker {
    /// `finish` puts a candidate in the form that the problem's inputs have.
    pub(super) fn smaller(
        &self,
        input: &str,
        legality: Legality,
        examples: impl FnOnce() -> Vec<String>,
        finish: fn(String) -> String,
    ) -> Inputs {
        let proposed = Arc::clone(&self.proposed);
        let candidates = self
            .structure(input, legality, examples)
            .smaller(input)
            .map(finish);
        Box::new(candidates.inspect(move |candidate| {
            let mut hashes = lock(&proposed.hashes);
            if hashes.len() >= MAX_PROPOSALS {
                hashes.clear();
            }
            hashes.insert(proposed.hasher.hash_one(candidate));
        }))
    }

    /// Whether an input is banrye's own guess, so that no helper is to blame for choking on it.
    pub(super) fn has_proposed(&self, input: &str) -> bool {
        lock(&self.proposed.hashes).contains(&self.proposed.hasher.hash_one(input))
    }

    /// An input unlike the examples is a stored or generated one, so it is an example too.
    fn structure(
        &self,
        input: &str,
        legality: Legality,
        examples: impl FnOnce() -> Vec<String>,
    ) -> Arc<Structure> {
        let Learned {
            examples: known,
            structures,
        } = &mut *lock(&self.learned);
        let examples = known.get_or_insert_with(examples);
        if structures.is_empty() && !examples.is_empty() {
            structures.push(Arc::new(Structure::learn(examples, legality)));
        }
        // The latest first: a shrink that needed the wider structure goes on with it.
        if let Some(structure) = structures
            .iter()
            .rev()
            .find(|structure| structure.covers(input))
        {
            return Arc::clone(structure);
        }
        let widened = Arc::new(Structure::learn(
            &[&examples[..], &[input.to_owned()]].concat(),
            legality,
        ));
        if structures.len() == MAX_STRUCTURES {
            structures.remove(1);
        }
        structures.push(Arc::clone(&widened));
        widened
    }
}
