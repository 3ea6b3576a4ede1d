//! Strings that must differ from each other, or from a sentinel.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Builder;
use crate::format::Int;
use crate::generate::propagate::Conflict;
use crate::generate::term::UnknownId;

/// Single characters to change before counting through all strings of the length.
const MAX_EDITS: usize = 6;
/// No list has 2^32 strings, so a string this much longer always has room.
const MAX_LENGTH_CHANGE: i64 = 32;

impl Builder<'_, '_> {
    /// Lengthens strings where the alphabet cannot spell as many different ones as were drawn.
    pub fn spread_lengths(&mut self, lengths: UnknownId, characters: UnknownId) {
        let unknown = &self.plan.unknowns[characters];
        let Some(alphabet) = self
            .attempt
            .domains
            .choices(characters)
            .filter(|_| unknown.has_distinct_rows)
        else {
            return;
        };
        let mut taken: FxHashMap<i64, u64> = FxHashMap::default();
        for word in &unknown.forbidden_rows {
            *taken.entry(word.len() as i64).or_default() += 1;
        }
        let room = |length: i64| (alphabet.len() as u64).saturating_pow(length.clamp(0, 64) as u32);
        for turn in self
            .attempt
            .occurrences(lengths, 0..self.attempt.lists[lengths].len())
        {
            let drawn = self.get(lengths, turn).to_i64().unwrap_or(0);
            let changes = (0..MAX_LENGTH_CHANGE).chain((-MAX_LENGTH_CHANGE..0).rev());
            let length = changes.map(|change| drawn + change).find(|&length| {
                taken.get(&length).is_none_or(|&count| count < room(length))
                    && self.try_set(lengths, turn, &length.into())
            });
            *taken.entry(length.unwrap_or(drawn)).or_default() += 1;
        }
    }

    pub fn separate_strings(&mut self, characters: UnknownId) -> Result<(), Conflict> {
        let unknown = &self.plan.unknowns[characters];
        if !unknown.has_distinct_rows && unknown.forbidden_rows.is_empty() {
            return Ok(());
        }
        let alphabet = self.attempt.domains.choices(characters).unwrap_or_default();
        let mut used: FxHashSet<Vec<Int>> = unknown.forbidden_rows.iter().cloned().collect();
        let mut counters: FxHashMap<usize, Vec<Int>> = FxHashMap::default();
        let rows: Vec<_> = self
            .attempt
            .rows(unknown.axis)
            .filter(|row| !row.is_empty())
            .collect();
        for row in rows {
            let mut string: Vec<_> = row.clone().map(|turn| self.get(characters, turn)).collect();
            let mut tries = 0;
            while used.contains(&string)
                || tries > 0 && !self.try_string(characters, row.start, &string)
            {
                tries += 1;
                let letter = alphabet.choose(self.random).ok_or(Conflict(unknown.line))?;
                if tries <= MAX_EDITS {
                    string[self.random.random_range(0..row.len())] = letter.clone();
                } else if tries <= 2 * used.len() + 8 * MAX_EDITS {
                    let counter = counters
                        .entry(row.len())
                        .or_insert_with(|| vec![alphabet[0].clone(); row.len()]);
                    string.clone_from(counter);
                    self.count_up(&[characters], counter);
                } else {
                    return Err(Conflict(unknown.line));
                }
            }
            if unknown.has_distinct_rows {
                used.insert(string);
            }
        }
        Ok(())
    }

    fn try_string(&mut self, characters: UnknownId, start: usize, string: &[Int]) -> bool {
        self.attempt.lists[characters][start..start + string.len()].fill(None);
        (start..)
            .zip(string)
            .all(|(turn, letter)| self.try_set(characters, turn, letter))
    }
}
