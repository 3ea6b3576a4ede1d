//! Swarm-random inputs: the distributions themselves are drawn anew for each input.
//!
//! One fixed distribution makes inputs that all look alike. Most mistakes need something that it
//! averages away: ties, a missing kind of query, or all values at their bound.

mod numbers;
mod sequences;

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Case, Proposer, Repair};
use super::interval::Interval;
use super::patterns::{GraphShape, Grid, Shuffling, Symbols};
use super::plan::{Arrangement, Group, Meaning};
use super::propagate::{Conflict, Domains};
use super::term::UnknownId;
use crate::format::Int;
use crate::random::Random;
use numbers::{Distribution, NotableNumbers, Sizes, Style};
use sequences::Alphabet;

/// A solution may fill a table up to such a limit, which then costs as much as a length.
const COSTLY_LIMITS: Range<i64> = 5_000..10_000_001;

pub(super) struct Swarm<'a> {
    /// Most values follow it, so that those of different variables are comparable.
    style: Style,
    notable: NotableNumbers<'a>,
    sizes: Sizes,
    alphabets: Vec<(Symbols, Alphabet)>,
    /// The last few lists, each with its unknown.
    earlier: Vec<(UnknownId, Vec<Int>)>,
    /// A few words from the programs' sources, for strings to be or to contain.
    pub words: Vec<Vec<Int>>,
    /// Or the characters of such words, for strings to be made of.
    pub letters: Vec<Int>,
    /// Lists that were drawn together with an earlier one.
    ahead: FxHashMap<UnknownId, Vec<Int>>,
}

impl<'a> Swarm<'a> {
    pub fn new(max_side: usize, constants: &'a [i64], random: &mut Random) -> Self {
        let notable = NotableNumbers {
            constants,
            seen: Vec::new(),
        };
        let sizes = Sizes::new(max_side, &notable, random);
        Self {
            style: Style::random(sizes.side, random),
            notable,
            sizes,
            alphabets: Vec::new(),
            earlier: Vec::new(),
            words: Vec::new(),
            letters: Vec::new(),
            ahead: FxHashMap::default(),
        }
    }

    fn distribution(
        &self,
        attempt: &Attempt,
        unknown: UnknownId,
        factor: usize,
        random: &mut Random,
    ) -> Distribution {
        let all = &attempt.domains.intervals[unknown];
        let unit = Int::power_of_ten(attempt.plan.unknowns[unknown].meaning.places());
        let draw = |is_shared, random: &mut Random| {
            let style = if is_shared {
                self.style
            } else {
                Style::random(self.sizes.side, random)
            };
            style
                .widened(factor)
                .over(all, &unit, &self.notable, random)
        };
        let distribution = draw(random.random_bool(0.7), random);
        match random.random_range(0..100) {
            0..10 => {
                let count = random.random_range(2..=(self.sizes.side / 2).clamp(2, 8));
                Distribution::Among((0..count).map(|_| distribution.sample(random)).collect())
            }
            10..22 => Distribution::Mixed(
                Box::new([distribution, draw(false, random)]),
                random.random_range(0.05..0.5),
            ),
            _ => distribution,
        }
    }

    /// Sometimes reads the lists from `first` on as coordinates.
    fn draw_points(
        &mut self,
        attempt: &Attempt,
        first: UnknownId,
        count: usize,
        random: &mut Random,
    ) {
        let width = sequences::coordinates(attempt, first);
        if !random.random_bool(match width {
            4 => 0.6,
            2 => 0.1,
            _ => 0.0,
        }) {
            return;
        }
        let (bounds, style) = (
            &attempt.domains.intervals[first..first + width],
            random.random_range(0..4),
        );
        let fresh = [0, 1].map(|axis| match style {
            0 => Distribution::Uniform(bounds[axis].clone()),
            1 => Distribution::Among(numbers::ends(&bounds[axis], random)),
            _ => self.distribution(attempt, first + axis, 1, random),
        });
        self.ahead
            .extend((first..).zip(sequences::grow(bounds, &fresh, count, random)));
    }

    /// Lists with the same symbols mostly use the same few of them.
    fn alphabet(&mut self, symbols: &Symbols, random: &mut Random) -> Alphabet {
        let known = self.alphabets.iter().find(|known| known.0 == *symbols);
        if let Some((_, alphabet)) = known.filter(|_| random.random_bool(0.85)) {
            return alphabet.clone();
        }
        let mut letters = self.letters.clone();
        letters.retain(|it| symbols.common.contains(it));
        let alphabet = if letters.is_empty() {
            Alphabet::random(&symbols.common, random)
        } else {
            letters.extend(symbols.common.choose(random).cloned());
            Alphabet::random(&letters, random)
        };
        self.alphabets.push((symbols.clone(), alphabet.clone()));
        alphabet
    }

    fn list(
        &mut self,
        attempt: &Attempt,
        id: UnknownId,
        count: usize,
        random: &mut Random,
    ) -> Vec<Int> {
        let (unknown, all) = (&attempt.plan.unknowns[id], &attempt.domains.intervals[id]);
        if all.as_point().is_some() {
            return vec![all.low(); count];
        }
        let grid = Grid::of(attempt, id, count);
        let symbols = (unknown.members.is_some() || grid.is_some())
            .then(|| Symbols::of(attempt, id))
            .flatten();
        let mut list: Vec<_> = match (symbols, grid) {
            _ if unknown.is_size => self.sizes.rows(all, count, random),
            (Some(symbols), Some(grid))
                if random.random_bool(if symbols.common.len() > 8 { 0.25 } else { 0.65 }) =>
            {
                return sequences::maze(grid, &symbols, random);
            }
            (Some(symbols), _) => {
                let alphabet = self.alphabet(&symbols, random);
                (0..count).map(|_| alphabet.sample(random)).collect()
            }
            _ => {
                let distribution = self.distribution(attempt, id, 1, random);
                (0..count)
                    .map(|_| all.clamp(distribution.sample(random)))
                    .collect()
            }
        };
        self.add_structure(attempt, id, &mut list, random);
        match unknown.meaning {
            Meaning::Length(_) => {
                for length in &mut list {
                    *length = self.word_length(all, random).unwrap_or(length.clone());
                }
            }
            Meaning::Character if !self.words.is_empty() => {
                for row in attempt.rows(unknown.axis) {
                    sequences::spell(list.get_mut(row).unwrap_or_default(), &self.words, random);
                }
            }
            _ => {}
        }
        list.into_iter().map(|value| all.clamp(value)).collect()
    }

    /// Mostly the length of one of the words, if that is allowed.
    fn word_length(&self, all: &Interval, random: &mut Random) -> Option<Int> {
        let length = Int::from(self.words.choose(random)?.len());
        (all.contains(&length) && random.random_ratio(2, 3)).then_some(length)
    }

    /// Gives the list a pattern, or makes it or its rows resemble earlier ones.
    fn add_structure(
        &mut self,
        attempt: &Attempt,
        id: UnknownId,
        list: &mut [Int],
        random: &mut Random,
    ) {
        let unknown = &attempt.plan.unknowns[id];
        let is_numeric = unknown.members.is_none() && !unknown.is_size;
        let rows: Vec<_> =
            match attempt.turn_count(unknown.axis) == list.len() && random.random_bool(0.8) {
                true => attempt.rows(unknown.axis).collect(),
                false => std::iter::once(0..list.len()).collect(),
            };
        let pattern = random
            .random_ratio(1, 3)
            .then(|| random.random_range(0..sequences::PATTERNS));
        let likeness = match (unknown.meaning, random.random_range(0..10)) {
            (Meaning::Character, 0..5) | (_, 0..2) => random.random_range(0.4..=1.0),
            _ => 0.0,
        };
        let alike = |other: UnknownId| {
            let other = &attempt.plan.unknowns[other];
            (other.meaning, other.is_size, other.members.is_some())
                == (unknown.meaning, unknown.is_size, unknown.members.is_some())
        };
        let model = self
            .earlier
            .iter()
            .rev()
            .find(|earlier| alike(earlier.0))
            .map(|earlier| &earlier.1[..]);
        for (number, row) in rows.iter().enumerate() {
            let (before, rest) = list.split_at_mut(row.start);
            let own = &mut rest[..row.len()];
            let model = match (model, random.random_range(0..=number)) {
                (Some(model), 0) => Some(model),
                _ if number > 0 => Some(&before[rows[random.random_range(0..number)].clone()]),
                _ => None,
            };
            match (model.filter(|_| random.random_bool(likeness)), pattern) {
                (Some(model), _) => sequences::imitate(own, model, random),
                (None, Some(pattern)) => sequences::impose(pattern, own, is_numeric, random),
                (None, None) => {}
            }
        }
        if self.earlier.len() == 4 {
            self.earlier.remove(0);
        }
        let kept = rows
            .choose(random)
            .map_or(&[][..], |row| &list[row.clone()]);
        self.earlier.push((id, kept.to_vec()));
        if unknown.meaning.is_number() {
            self.notable.seen.extend(kept.choose(random).cloned());
        }
    }
}

impl Proposer for Swarm<'_> {
    fn repair(&self) -> Repair {
        Repair::Redraw
    }

    fn start(&mut self, _: &mut Domains, case: Option<&Case>, random: &mut Random) {
        self.ahead.clear();
        if case.is_some_and(|case| case.index > 0) {
            self.sizes.drawn.clear();
            self.notable.seen.truncate(4);
            if random.random() {
                self.style = Style::random(self.sizes.side, random);
                self.alphabets.clear();
            }
        }
    }

    fn single(
        &mut self,
        attempt: &Attempt,
        id: UnknownId,
        random: &mut Random,
    ) -> Result<Int, Conflict> {
        let (unknown, all) = (&attempt.plan.unknowns[id], &attempt.domains.intervals[id]);
        let choices = attempt.domains.choices(id);
        let value = match (
            choices.as_ref().and_then(|all| all.choose(random)),
            random.random_range(0..100),
        ) {
            _ if all.is_empty() => return Err(attempt.domains.blame(id)),
            (Some(choice), _) => return Ok(choice.clone()),
            _ if attempt.plan.is_case_count(id) => return Ok(self.sizes.case_count(random)),
            _ if unknown.is_size
                && random.random()
                && let Some(length) = self.word_length(all, random) =>
            {
                Some(length)
            }
            _ if unknown.is_size => Some(self.sizes.single(
                all,
                !unknown.is_limit && attempt.plan.is_flat(id),
                random,
            )),
            (_, 0..70) if unknown.is_limit => Some(self.sizes.single(all, false, random)),
            _ if unknown.is_limit
                && (all.high().to_i64()).is_some_and(|high| COSTLY_LIMITS.contains(&high))
                && !self.sizes.is_large() =>
            {
                Some(self.sizes.single(all, false, random))
            }
            (_, 70..78) if unknown.is_limit => Some(all.high()),
            (_, 0..18) => self
                .notable
                .related(random)
                .map(|value| numbers::beside(&value, random)),
            (_, 18..26) => numbers::ends(all, random).choose(random).cloned(),
            _ => None,
        };
        let value = value
            .filter(|value| all.contains(value))
            .unwrap_or_else(|| {
                let factor = [1, 1, 2, self.sizes.side][random.random_range(0..4)];
                all.clamp(
                    self.distribution(attempt, id, factor, random)
                        .sample(random),
                )
            });
        self.notable.seen.push(value.clone());
        Ok(value)
    }

    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        random: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict> {
        let share = match &group.arrangement {
            Arrangement::Graph(graph) if graph.rules.is_connected => 0.95,
            Arrangement::Graph(graph)
                if graph.rules.has_no_repeats
                    || graph.rules.is_acyclic
                    || graph.rules.is_forest =>
            {
                0.85
            }
            Arrangement::Graph(_) => 0.5,
            Arrangement::Parents { .. } => 0.95,
            _ => 0.0,
        };
        let (mut lists, first) = (Vec::new(), group.unknowns[0]);
        if share <= 0.5 && !self.ahead.contains_key(&first) {
            self.draw_points(attempt, first, turns.len(), random);
        }
        if !self.ahead.contains_key(&first) && random.random_bool(share) {
            let shape =
                GraphShape::COMMON.get(random.random_range(0..GraphShape::COMMON.len() * 3 / 2));
            let shuffling = Shuffling {
                renames_vertices: random.random_bool(0.7),
                shuffles_edges: random.random_bool(0.7),
                flips_edges: random.random_bool(0.6),
            };
            let shape = shape.unwrap_or(&GraphShape::Random);
            lists = shape
                .propose(attempt, group, turns.len(), shuffling, random)
                .unwrap_or_default();
        }
        for &unknown in &group.unknowns[lists.len()..] {
            let drawn = self.ahead.remove(&unknown);
            lists.push(drawn.unwrap_or_else(|| self.list(attempt, unknown, turns.len(), random)));
        }
        Ok(lists)
    }
}
