//! Making proposals sorted, distinct or a graph, with as little change as it takes.

use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use super::{Builder, edges};
use crate::format::Int;
use crate::generate::interval::Interval;
use crate::generate::plan::{Arrangement, Graph, Group, Meaning, character, code};
use crate::generate::propagate::Conflict;
use crate::generate::term::{Term, UnknownId};

/// How far a value is moved to share no divisor with the others.
const MAX_COPRIME_DISTANCE: i64 = 32;

impl Builder<'_, '_> {
    pub fn arrange(
        &mut self,
        group: &Group,
        turns: &[usize],
        lists: &mut [&mut [Int]],
    ) -> Result<(), Conflict> {
        let first = group.unknowns[0];
        let arranged = match &group.arrangement {
            Arrangement::Free => 0,
            Arrangement::Order {
                gaps,
                is_descending,
            } => {
                self.sort(&group.unknowns, gaps, *is_descending, turns, lists);
                gaps.len()
            }
            Arrangement::Graph(graph) => {
                self.repair_graph(graph, lists)
                    .ok_or_else(|| self.dead_end(first))?;
                2
            }
            Arrangement::Parents { has_root_marker } => {
                self.repair_parents(first, *has_root_marker, lists[0]);
                1
            }
        };
        for set in &group.distinct {
            if let [position] = set[..]
                && position >= arranged
            {
                self.make_distinct(group.unknowns[position], lists[position]);
            }
        }
        Ok(())
    }

    /// Changes a proposal for `covers`, `gcd`, `balanced` and `unpadded`.
    pub fn meet_list_rules(&mut self, id: UnknownId, list: &mut [Int]) {
        let (unknown, all) = (
            &self.plan.unknowns[id],
            self.attempt.domains.intervals[id].clone(),
        );
        if unknown.covers_all {
            self.add_missing_values(id, list);
        }
        if unknown.is_coprime
            && let Some((last, others)) = list.split_last_mut()
        {
            let gcd = others.iter().fold(Int::ZERO, |gcd, value| gcd.gcd(value));
            let nearby = (0..MAX_COPRIME_DISTANCE)
                .flat_map(|step| [step, -step])
                .map(|step| &*last + &step.into());
            let mut candidates = nearby.chain([Int::ONE]).filter(|value| all.contains(value));
            *last = candidates
                .find(|value| value.gcd(&gcd) == Int::ONE)
                .unwrap_or(last.clone());
        }
        if let (Some(property), Meaning::Character, Some(members)) =
            (unknown.property, unknown.meaning, &unknown.members)
        {
            let spell =
                |codes: &[Int]| -> Vec<char> { codes.iter().filter_map(character).collect() };
            let alphabet = spell(members);
            for row in self.attempt.rows(unknown.axis) {
                let row = list.get_mut(row).unwrap_or_default();
                let mut text = spell(row);
                property.impose(&mut text, &alphabet);
                row.iter_mut()
                    .zip(text)
                    .for_each(|(old, new)| *old = code(new));
            }
        }
    }

    /// Puts each possible value that the list lacks in place of one that it has twice.
    fn add_missing_values(&mut self, unknown: UnknownId, list: &mut [Int]) {
        let all = &self.attempt.domains.intervals[unknown];
        let possible = self.attempt.values_to_cover(unknown, list.len());
        let mut seen = FxHashSet::default();
        let mut places: Vec<_> = list.iter_mut().collect();
        places.shuffle(self.random);
        places.retain(|value| !all.contains(value) || !seen.insert(Int::clone(value)));
        let missing = possible
            .into_iter()
            .filter(|value| seen.insert(value.clone()));
        places
            .into_iter()
            .zip(missing)
            .for_each(|(place, value)| *place = value);
    }

    fn sort(
        &mut self,
        unknowns: &[UnknownId],
        gaps: &[Term],
        is_descending: bool,
        turns: &[usize],
        lists: &mut [&mut [Int]],
    ) {
        let gap = |term: &Term| {
            term.evaluate(&self.attempt.domains)
                .map_or(Int::ZERO, |gap| gap.low())
        };
        let stride = Int::from(self.plan.unknowns[unknowns[0]].stride.unwrap_or(1));
        let widened = |gap: Int| if gap == Int::ONE { stride.clone() } else { gap };
        let gaps: Vec<_> = gaps.iter().map(gap).map(widened).collect();
        let mut values: Vec<_> = lists[..gaps.len()]
            .iter()
            .flat_map(|list| list.iter().cloned())
            .collect();
        values.sort_unstable();
        let place = |rank: usize| match is_descending {
            true => (0, turns.len() - 1 - rank),
            false => (rank % gaps.len(), rank / gaps.len()),
        };
        let gap = |rank| gaps[place(rank).0].clone();
        if gaps == [Int::ONE] && self.plan.unknowns[unknowns[0]].members.is_some() {
            self.push_apart(unknowns[0], &mut values);
        } else {
            spread(&mut values, gap, |rank| {
                let (list, position) = place(rank);
                self.attempt
                    .narrow(unknowns[list], turns[position], &Interval::ALL)
            });
        }
        for (rank, value) in values.into_iter().enumerate() {
            let (list, position) = place(rank);
            lists[list][position] = value;
        }
    }

    /// Keeps the order of the values, and breaks ties at random.
    fn make_distinct(&mut self, unknown: UnknownId, list: &mut [Int]) {
        let mut ranked: Vec<_> = list.iter().cloned().zip(0usize..).collect();
        ranked.shuffle(self.random);
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        let (own, all) = (
            &self.plan.unknowns[unknown],
            &self.attempt.domains.intervals[unknown],
        );
        if all.width() == list.len().into() && own.members.is_none() && own.stride.is_none() {
            // A permutation has no choice of values.
            let low = all.low();
            return (ranked.iter().enumerate())
                .for_each(|(rank, it)| list[it.1] = &low + &rank.into());
        }
        let (mut values, positions): (Vec<_>, Vec<_>) = ranked.into_iter().unzip();
        self.push_apart(unknown, &mut values);
        for (value, position) in values.into_iter().zip(positions) {
            list[position] = value;
        }
    }

    /// Makes sorted values strictly increasing.
    fn push_apart(&self, unknown: UnknownId, values: &mut [Int]) {
        let domains = &self.attempt.domains;
        let Some(choices) = domains
            .choices(unknown)
            .filter(|choices| !choices.is_empty())
        else {
            let stride = self.plan.unknowns[unknown].stride.unwrap_or(1);
            return spread(
                values,
                |_| stride.into(),
                |_| domains.intervals[unknown].clone(),
            );
        };
        for value in values.iter_mut() {
            *value = choices.partition_point(|choice| choice < value).into();
        }
        spread(
            values,
            |_| Int::ONE,
            |_| Interval::new(Int::ZERO, choices.len() - 1),
        );
        for value in values {
            let rank = value
                .to_i64()
                .unwrap_or(0)
                .clamp(0, choices.len() as i64 - 1);
            *value = choices[rank as usize].clone();
        }
    }

    fn repair_graph(&mut self, graph: &Graph, lists: &mut [&mut [Int]]) -> Option<()> {
        let rules = graph.rules;
        if !(rules.is_connected || rules.has_no_loops || rules.has_no_repeats || rules.is_ordered) {
            return Some(());
        }
        let (first, count) = self.attempt.domains.vertices(graph)?;
        let vertices = Interval::new(Int::ZERO, count - 1);
        let number = |value: &Int| vertices.clamp(value - &first).to_i64().unwrap_or(0) as usize;
        let ends = lists[0].iter().zip(lists[1].iter());
        let mut pairs: Vec<_> = ends.map(|(from, to)| (number(from), number(to))).collect();
        edges::repair(&mut pairs, count, rules, self.random)?;
        for (position, (from, to)) in pairs.into_iter().enumerate() {
            lists[0][position] = &first + &from.into();
            lists[1][position] = &first + &to.into();
        }
        Some(())
    }

    fn repair_parents(&mut self, unknown: UnknownId, has_root_marker: bool, list: &mut [Int]) {
        let first = self.plan.axis_of(unknown).first;
        let offset = |value: &Int| usize::try_from(value.to_i64()?.checked_sub(first)?).ok();
        let mut parents: Vec<_> = list
            .iter()
            .map(|value| offset(value).filter(|&one| one < list.len()))
            .collect();
        edges::repair_parents(&mut parents, has_root_marker, self.random);
        let lowest = self.attempt.domains.intervals[unknown].low();
        for ((value, parent), own) in list.iter_mut().zip(parents).zip(first..) {
            *value = match parent {
                Some(parent) => (first + parent as i64).into(),
                None if !has_root_marker => (first - 1).into(),
                None if lowest < first.into() => lowest.clone(),
                None => own.into(),
            };
        }
    }
}

/// Moves sorted values into their bounds, each at least its gap below the next.
fn spread(values: &mut [Int], gap: impl Fn(usize) -> Int, bounds: impl Fn(usize) -> Interval) {
    let mut allowed: Vec<_> = (0..values.len()).map(bounds).collect();
    for rank in (1..values.len()).rev() {
        let ceiling = Interval::at_most(&allowed[rank].high() - &gap(rank - 1));
        allowed[rank - 1] = allowed[rank - 1].intersect(&ceiling);
    }
    for (rank, allowed) in allowed.iter().enumerate() {
        let floor = rank
            .checked_sub(1)
            .map(|before| &values[before] + &gap(before));
        let value = allowed.clamp(values[rank].clone());
        values[rank] = floor.into_iter().fold(value, Ord::max);
    }
}
