//! Learns what a problem's inputs look like, once, and proposes smaller ones.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::structure::{Legality, Structure};
use crate::problems::Inputs;

/// The record of proposals starts over at this many, so that a long `check` stays small.
const MOST_PROPOSALS: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Shrinker {
    learned: Mutex<Learned>,
    proposed: Arc<Proposed>,
}

#[derive(Default)]
struct Learned {
    examples: Option<Vec<String>>,
    /// The structure of the examples, then that of the examples and one input unlike them.
    structures: Vec<Arc<Structure>>,
}

#[derive(Default)]
struct Proposed {
    hasher: RandomState,
    hashes: Mutex<HashSet<u64>>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
            if hashes.len() >= MOST_PROPOSALS {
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
        structures.truncate(usize::from(!examples.is_empty()));
        structures.push(Arc::clone(&widened));
        widened
    }
}
