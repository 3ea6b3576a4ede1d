//! Seeded randomness.

use rand::SeedableRng;

/// ChaCha's stream is fixed by its specification, so a seed names the same input everywhere.
pub(crate) type Random = rand_chacha::ChaCha8Rng;

/// The generator for input number `index` of a search, independent of every other index.
pub(crate) fn random_at(seed: u64, index: u64) -> Random {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&index.to_le_bytes());
    Random::from_seed(key)
}
