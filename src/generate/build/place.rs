//! Placing proposals one turn at a time, each where the conditions allow it, and apart from the
//! values and strings that it must differ from.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Builder;
use crate::format::Int;
use crate::generate::attempt::Repair;
use crate::generate::interval::Interval;
use crate::generate::plan::{Arrangement, Group, Meaning};
use crate::generate::propagate::Conflict;
use crate::generate::term::UnknownId;

/// Random tuples to try before counting through all of them.
const MAX_DRAWS: usize = 4;
/// How far that count may go for each turn, since many of its tuples may be illegal.
const COUNTING_STEPS: usize = 32;

/// For each set of distinct lists, the tuples that it holds.
type Used = Vec<FxHashSet<Vec<Int>>>;

impl Builder<'_, '_> {
    pub fn place(
        &mut self,
        group: &Group,
        turns: &[usize],
        lists: &[&mut [Int]],
    ) -> Result<(), Conflict> {
        let first = group.unknowns[0];
        let is_distinct_already = group.unknowns.len() == 1
            && self.plan.unknowns[first].checks.is_empty()
            && self.plan.unknowns[first].property.is_none();
        if !group.distinct.is_empty() && !is_distinct_already {
            return self.place_distinct(group, turns, lists);
        }
        let may_redraw =
            self.repair == Repair::Redraw && matches!(group.arrangement, Arrangement::Free);
        let kinds = (self.plan.unknowns[first].meaning == Meaning::Kind)
            .then(|| self.attempt.domains.choices(first));
        let (pile, mut height) = (&self.plan.unknowns[first].pile, 0);
        for (position, &turn) in turns.iter().enumerate() {
            for (&unknown, list) in group.unknowns.iter().zip(lists) {
                let mut proposal = &list[position];
                if let Some(Some(kinds)) = &kinds
                    && !kinds.contains(proposal)
                {
                    proposal = kinds.choose(self.random).unwrap_or(proposal);
                }
                if let Some([adds, takes]) = pile {
                    if proposal == takes && height == 0 {
                        proposal = adds;
                    }
                    height += i64::from(proposal == adds) - i64::from(proposal == takes);
                }
                if !self.try_set(unknown, turn, proposal) {
                    let target = match may_redraw {
                        true => self.redraw(unknown, turn, proposal, list),
                        false => proposal.clone(),
                    };
                    let value = self.attempt.nearest(unknown, turn, &target);
                    self.set(unknown, turn, value.ok_or_else(|| self.dead_end(unknown))?);
                }
            }
        }
        Ok(())
    }

    /// Another of the list's proposals, or else a value about as far inside the bounds as this one
    /// is outside. Either way the list keeps the range that its source chose.
    fn redraw(&mut self, unknown: UnknownId, turn: usize, proposal: &Int, list: &[Int]) -> Int {
        let allowed = self.attempt.narrow(unknown, turn, &Interval::ALL);
        if allowed.is_empty() || allowed.contains(proposal) {
            return proposal.clone();
        }
        if let Some(other) = list
            .choose(self.random)
            .filter(|other| allowed.contains(other))
        {
            return other.clone();
        }
        let edge = allowed.clamp(proposal.clone());
        let reach = &(&edge - proposal).abs() * &self.random.random_range(0..=2i64).into();
        allowed
            .intersect(&Interval::new(&edge - &reach, &edge + &reach))
            .sample(self.random)
    }

    fn place_distinct(
        &mut self,
        group: &Group,
        turns: &[usize],
        lists: &[&mut [Int]],
    ) -> Result<(), Conflict> {
        let first = group.unknowns[0];
        let taken_by_others = |set: &Vec<usize>| {
            let others = &self.plan.unknowns[group.unknowns[set[0]]].differs_from;
            let values = others
                .iter()
                .flat_map(|&other| self.attempt.lists[other].iter().flatten());
            values.map(|value| vec![value.clone()]).collect()
        };
        let mut used: Used = group.distinct.iter().map(taken_by_others).collect();
        let intervals = group
            .unknowns
            .iter()
            .map(|&one| self.attempt.domains.intervals[one].clone());
        let intervals: Vec<_> = intervals.collect();
        let mut counter: Vec<_> = intervals.iter().map(Interval::low).collect();
        let mut steps = COUNTING_STEPS * (turns.len() + COUNTING_STEPS);
        // An element with only one possible value takes it before another can.
        let is_open = |&position: &usize| {
            self.attempt
                .narrow(first, turns[position], &Interval::ALL)
                .as_point()
                .is_none()
        };
        let (open, forced): (Vec<_>, Vec<_>) = (0..turns.len()).partition(is_open);
        for position in forced.into_iter().chain(open) {
            let mut tuple: Vec<_> = lists.iter().map(|list| list[position].clone()).collect();
            let mut draws = 0;
            while !self.try_tuple(group, turns[position], &tuple, &mut used) {
                draws += 1;
                if draws <= MAX_DRAWS {
                    let changed = self.random.random_range(0..tuple.len());
                    let reach = Int::from(turns.len().saturating_mul(draws / 2) + 1);
                    let near = Interval::new(&tuple[changed] - &reach, &tuple[changed] + &reach);
                    let near =
                        Some(near.intersect(&intervals[changed])).filter(|near| !near.is_empty());
                    tuple[changed] = near
                        .as_ref()
                        .unwrap_or(&intervals[changed])
                        .sample(self.random);
                } else {
                    steps = steps.checked_sub(1).ok_or_else(|| self.dead_end(first))?;
                    if draws > MAX_DRAWS + 1
                        && self.trade(group, turns, turns[position], &tuple, &mut used)
                    {
                        break;
                    }
                    tuple.clone_from(&counter);
                    self.count_up(&group.unknowns, &mut counter);
                }
            }
        }
        Ok(())
    }

    /// Gives a free value that this turn cannot have to another turn, and takes that one's.
    fn trade(
        &mut self,
        group: &Group,
        turns: &[usize],
        turn: usize,
        tuple: &[Int],
        used: &mut Used,
    ) -> bool {
        let (&[unknown], [free], [used]) = (&group.unknowns[..], tuple, &mut used[..]) else {
            return false;
        };
        let other = turns[self.random.random_range(0..turns.len())];
        self.attempt.lists[unknown][turn] = None;
        let Some(theirs) = self.attempt.lists[unknown][other].clone() else {
            return false;
        };
        if used.contains(tuple) || !self.try_set(unknown, other, free) {
            return false;
        }
        if !self.try_set(unknown, turn, &theirs) {
            self.set(unknown, other, theirs);
            return false;
        }
        used.insert(tuple.to_vec())
    }

    /// Places the allowed tuple nearest to `tuple`, unless it was used before.
    fn try_tuple(&mut self, group: &Group, turn: usize, tuple: &[Int], used: &mut Used) -> bool {
        for &unknown in &group.unknowns {
            self.attempt.lists[unknown][turn] = None;
        }
        for (&unknown, target) in group.unknowns.iter().zip(tuple) {
            match self.attempt.nearest(unknown, turn, target) {
                Some(value) => self.set(unknown, turn, value),
                None => return false,
            }
        }
        let key = |set: &Vec<usize>| {
            set.iter()
                .map(|&one| self.get(group.unknowns[one], turn))
                .collect()
        };
        let keys: Vec<Vec<Int>> = group.distinct.iter().map(key).collect();
        let is_new = keys
            .iter()
            .zip(&*used)
            .all(|(key, used)| !used.contains(key));
        if is_new {
            for (key, used) in keys.into_iter().zip(used) {
                used.insert(key);
            }
        }
        is_new
    }

    /// The next tuple in dictionary order, or after the last, the first.
    pub fn count_up(&self, unknowns: &[UnknownId], tuple: &mut [Int]) {
        let domains = &self.attempt.domains;
        for (value, &unknown) in tuple.iter_mut().rev().zip(unknowns.iter().rev().cycle()) {
            let higher =
                domains.intervals[unknown].intersect(&Interval::at_least(&*value + &Int::ONE));
            let higher = domains.snapped(unknown, higher);
            if !higher.is_empty() {
                *value = higher.low();
                return;
            }
            *value = domains.intervals[unknown].low();
        }
    }
}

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
