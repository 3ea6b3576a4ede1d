//! Changing elements of a list until its sums and counts are allowed.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Builder;
use crate::format::Int;
use crate::generate::attempt::Repair;
use crate::generate::interval::Interval;
use crate::generate::plan::{Arrangement, Group, Tally};
use crate::generate::propagate::Conflict;
use crate::generate::term::UnknownId;

/// Values to try as the replacement of one that occurs too often.
const MAX_DRAWS: usize = 16;

impl Builder<'_, '_> {
    pub fn meet_tallies(&mut self, source: UnknownId, group: &Group) -> Result<(), Conflict> {
        let plan = self.plan;
        let axis = |tally: &Tally| plan.unknowns[tally.result].axis;
        let mut tallies: Vec<_> = plan
            .tallies
            .iter()
            .filter(|tally| tally.source == source)
            .collect();
        // Rows before the whole, and counts before the sum.
        tallies.sort_by_key(|tally| (std::cmp::Reverse(axis(tally)), tally.counted.is_none()));
        for together in tallies.chunk_by(|a, b| axis(a) == axis(b) && b.counted.is_some()) {
            for tally in together.iter().filter(|tally| plan.is_list(tally.result)) {
                self.attempt.open(tally.result)?;
            }
            let outer = axis(together[0]);
            for turn in 0..self.attempt.turn_count(outer) {
                let turns = self
                    .attempt
                    .occurrences(source, self.attempt.turns_within(source, outer, turn));
                match together[0].counted {
                    Some(_) => self.meet_counts(together, turn, turns)?,
                    None => self.meet_sum(together[0], turn, turns, group)?,
                }
            }
        }
        Ok(())
    }

    /// Sets the result of a tally to the allowed value nearest to `actual`.
    fn set_result(&mut self, result: UnknownId, turn: usize, actual: Int) -> Result<Int, Conflict> {
        if !self.plan.is_list(result) {
            return match self.plan.unknowns[result].is_exact && self.repair != Repair::Never {
                true => Ok(self.attempt.domains.intervals[result].clamp(actual)),
                false => self.set_single(result, actual),
            };
        }
        self.attempt.lists[result][turn] = None;
        let nearest = self.attempt.nearest(result, turn, &actual);
        let allowed = nearest.filter(|value| self.repair != Repair::Never || *value == actual);
        let allowed = allowed.ok_or_else(|| self.dead_end(result))?;
        self.set(result, turn, allowed.clone());
        Ok(allowed)
    }

    fn meet_counts(
        &mut self,
        tallies: &[&Tally],
        turn: usize,
        mut turns: Vec<usize>,
    ) -> Result<(), Conflict> {
        let source = tallies[0].source;
        let values: Vec<_> = tallies
            .iter()
            .filter_map(|tally| tally.counted.clone())
            .collect();
        let mut surplus = Vec::new();
        for (tally, value) in tallies.iter().zip(&values) {
            let actual = turns
                .iter()
                .filter(|&&one| self.get(source, one) == *value)
                .count() as i64;
            let allowed = self.set_result(tally.result, turn, actual.into())?;
            surplus.push(actual - allowed.to_i64().unwrap_or(0));
        }
        if surplus.iter().any(|&surplus| surplus != 0) {
            turns.shuffle(self.random);
        }
        for takes_uncounted in [false, true] {
            for &one in &turns {
                let wanted = surplus.iter().position(|&surplus| surplus < 0);
                if wanted.is_none() && surplus.iter().all(|&surplus| surplus == 0) {
                    return Ok(());
                }
                let old = values
                    .iter()
                    .position(|value| *value == self.get(source, one));
                if !old.map_or(takes_uncounted && wanted.is_some(), |old| surplus[old] > 0) {
                    continue;
                }
                let is_changed = match wanted {
                    Some(wanted) => self.try_set(source, one, &values[wanted]),
                    None => self.set_uncounted(source, one, &turns, &values),
                };
                for (changed, step) in [(old, -1), (wanted, 1)] {
                    changed
                        .filter(|_| is_changed)
                        .into_iter()
                        .for_each(|one| surplus[one] += step);
                }
            }
        }
        let unmet = surplus.iter().position(|&surplus| surplus != 0);
        unmet.map_or(Ok(()), |unmet| Err(self.dead_end(tallies[unmet].result)))
    }

    /// Prefers a value that the list already has, so that it keeps its look.
    fn set_uncounted(
        &mut self,
        source: UnknownId,
        turn: usize,
        turns: &[usize],
        counted: &[Int],
    ) -> bool {
        let choices = self.attempt.domains.choices(source);
        (0..MAX_DRAWS).any(|draw| {
            let value = match &choices {
                _ if draw < 2 => turns
                    .choose(self.random)
                    .map(|&other| self.get(source, other)),
                Some(choices) => {
                    let skipped = self.random.random_range(0..=choices.len());
                    let mut all = choices.iter().skip(skipped).chain(choices.iter());
                    all.find(|one| !counted.contains(one)).cloned()
                }
                None => Some(self.attempt.domains.intervals[source].sample(self.random)),
            };
            value.is_some_and(|value| {
                !counted.contains(&value) && self.try_set(source, turn, &value)
            })
        })
    }

    fn meet_sum(
        &mut self,
        tally: &Tally,
        turn: usize,
        mut turns: Vec<usize>,
        group: &Group,
    ) -> Result<(), Conflict> {
        let (source, result) = (tally.source, tally.result);
        let sum = |builder: &Self, turns: &[usize]| {
            turns
                .iter()
                .fold(Int::ZERO, |sum, &one| &sum + &builder.get(source, one))
        };
        let (actual, before) = (sum(self, &turns), self.attempt.domains.clone());
        let mut wanted = self.set_result(result, turn, actual.clone())?;
        if wanted == actual {
            return Ok(());
        }
        // A sum that was too high does not always come down to its very limit.
        if wanted < actual
            && self.repair == Repair::Redraw
            && !group.is_distinct()
            && self.random.random_bool(0.4)
        {
            self.attempt.domains = before.clone();
            let lower = before.intervals[result]
                .intersect(&Interval::at_most(wanted))
                .sample(self.random);
            wanted = self.set_result(result, turn, lower)?;
        }
        let is_lowering = wanted < actual;
        turns.shuffle(self.random);
        if matches!(group.arrangement, Arrangement::Order { .. }) || group.is_distinct() {
            turns.sort_by_cached_key(|&one| {
                if is_lowering {
                    self.get(source, one)
                } else {
                    -&self.get(source, one)
                }
            });
        }
        let excess = self.shift(source, &turns, &actual - &wanted, true, group);
        self.shift(source, &turns, excess, false, group);
        self.attempt.domains = before;
        let actual = sum(self, &turns);
        match self.set_result(result, turn, actual.clone())? == actual {
            true => Ok(()),
            false => Err(self.dead_end(result)),
        }
    }

    /// Takes `excess` off the elements: from each in proportion, or from the first that can spare it.
    /// Gives what is left of it.
    fn shift(
        &mut self,
        source: UnknownId,
        turns: &[usize],
        mut excess: Int,
        is_even: bool,
        group: &Group,
    ) -> Int {
        let is_lowering = !excess.is_negative();
        let interval = &self.attempt.domains.intervals[source];
        let end = if is_lowering {
            interval.low()
        } else {
            interval.high()
        };
        let slack = turns.iter().fold(Int::ZERO, |sum, &one| {
            &sum + &(&self.get(source, one) - &end)
        });
        let (whole, mut room) = (excess.clone(), Interval::ALL);
        for &turn in turns {
            if excess == Int::ZERO || excess.is_negative() == is_lowering {
                return Int::ZERO;
            }
            let old = self.get(source, turn);
            let share = (&(&old - &end) * &whole).abs().div_floor(&slack.abs());
            let goal = match share.filter(|_| is_even) {
                Some(share) if is_lowering => &old - &share,
                Some(share) => &old + &share,
                None => &old - &excess,
            };
            let allowed = self.attempt.narrow(source, turn, &room);
            let beyond = match is_lowering {
                true => Interval::at_most(goal.clone()),
                false => Interval::at_least(goal.clone()),
            };
            let reached = (self.attempt).narrow(source, turn, &allowed.intersect(&beyond));
            let new = if reached.is_empty() { allowed } else { reached }.clamp(goal);
            if self.try_set(source, turn, &new) {
                excess = &excess - &(&old - &new);
            }
            if group.is_distinct() {
                let here = Interval::point(self.get(source, turn));
                room = if is_lowering {
                    here.shifted(1).or_more()
                } else {
                    here.shifted(-1).or_less()
                };
            }
        }
        excess
    }
}
