//! Swarm-random inputs: the distributions themselves are drawn anew for each input.
//!
//! One fixed distribution makes inputs that all look alike. Most mistakes need something that it
//! averages away: ties, a missing kind of query, or all values at their bound.

mod numbers;
mod sequences;
mod symbols;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::attempt::Attempt;
use super::interval::Interval;
use super::patterns::graphs::{Disguise, GraphShape};
use super::patterns::grids::{Grid, Symbols};
use super::plan::{Arrangement, Group, Role};
use super::propagate::{Conflict, Domains};
use super::source::{Case, Repair, Source};
use super::term::UnknownId;
use crate::format::Int;
use crate::random::Random;
use numbers::{Distribution, Landmarks, Style};
use symbols::Alphabet;

/// The longest side of a small input. Few inputs are larger, since each costs more to run.
const SMALL_SIDE: usize = 60;

pub(super) struct Swarm<'a> {
    /// What the sizes stay below, as far as their bounds allow.
    side: usize,
    /// The sizes are at `side` or next to it.
    hits_side: bool,
    /// Most values follow it, so that those of different variables are comparable.
    style: Style,
    landmarks: Landmarks<'a>,
    sizes: Vec<Int>,
    alphabets: Vec<(Symbols, Alphabet)>,
    /// The last few lists, each with its unknown.
    earlier: Vec<(UnknownId, Vec<Int>)>,
}

impl<'a> Swarm<'a> {
    pub fn new(max_side: usize, constants: &'a [i64], random: &mut Random) -> Self {
        let landmarks = Landmarks {
            constants,
            seen: Vec::new(),
        };
        let large = Interval::new(max_side.min(SMALL_SIDE / 2), max_side);
        let roll = random.random_range(0..100);
        let side = match roll {
            0..10 => Some(3usize.into()),
            10..30 => Some(5usize.into()),
            30..55 => Some(8usize.into()),
            55..75 => Some(13usize.into()),
            75..87 => Some(25usize.into()),
            87..94 => Some(SMALL_SIDE.into()),
            94..97 => Some(numbers::magnitude(&large, random)),
            97 => Some(numbers::round(
                &Interval::at_most(numbers::magnitude(&large, random)).intersect(&large),
                random,
            )),
            _ => landmarks.constant(&Interval::new(2usize, max_side), &Int::ONE, random),
        };
        let side = side.and_then(|side| usize::try_from(side.to_i64()?).ok());
        let side = side.unwrap_or(SMALL_SIDE).clamp(1, max_side.max(1));
        Self {
            side,
            hits_side: roll >= 97,
            style: Style::random(side, random),
            landmarks,
            sizes: Vec::new(),
            alphabets: Vec::new(),
            earlier: Vec::new(),
        }
    }

    fn case_count(&mut self, random: &mut Random) -> Int {
        Int::Small(match random.random_range(0..100) {
            _ if self.side > SMALL_SIDE && random.random_ratio(1, 4) => {
                std::mem::replace(&mut self.side, 3) as i64
            }
            0..45 => 1,
            45..72 => 2,
            72..94 => random.random_range(3..=4),
            _ if self.side > SMALL_SIDE => 2,
            _ => random.random_range(5..=15),
        })
    }

    fn size(&mut self, all: &Interval, is_length: bool, random: &mut Random) -> Int {
        // There are often several edges or queries for each vertex.
        let factor = match is_length && !self.sizes.is_empty() && self.side <= SMALL_SIDE {
            true => [1, 1, 2, 4][random.random_range(0..4)],
            false => 1,
        };
        let sizes = up_to(all, self.side * factor);
        let size = match (random.random_range(0..100), self.sizes.choose(random)) {
            (0..80, _) if self.hits_side => numbers::beside(&self.side.into(), random),
            (0..5, _) => all.low(),
            (5..20, Some(earlier)) => numbers::beside(earlier, random),
            (20..60, _) => sizes.sample(random).max(sizes.sample(random)),
            (60..68, _) => sizes.high(),
            _ => sizes.sample(random),
        };
        let size = all.clamp(size);
        self.sizes.push(size.clone());
        size
    }

    fn distribution(
        &self,
        attempt: &Attempt,
        unknown: UnknownId,
        factor: usize,
        random: &mut Random,
    ) -> Distribution {
        let all = &attempt.domains.intervals[unknown];
        let unit = Int::power_of_ten(attempt.plan.unknowns[unknown].role.places());
        let draw = |is_shared, random: &mut Random| {
            let style = if is_shared {
                self.style
            } else {
                Style::random(self.side, random)
            };
            style
                .widened(factor)
                .over(all, &unit, &self.landmarks, random)
        };
        let distribution = draw(random.random_bool(0.7), random);
        match random.random_range(0..100) {
            0..10 => {
                let count = random.random_range(2..=(self.side / 2).clamp(2, 8));
                Distribution::Among((0..count).map(|_| distribution.sample(random)).collect())
            }
            10..22 => Distribution::Mixed(
                Box::new([distribution, draw(false, random)]),
                random.random_range(0.05..0.5),
            ),
            _ => distribution,
        }
    }

    /// Lists with the same symbols mostly use the same few of them.
    fn alphabet(&mut self, symbols: &Symbols, random: &mut Random) -> Alphabet {
        let known = self.alphabets.iter().find(|known| known.0 == *symbols);
        if let Some((_, alphabet)) = known.filter(|_| random.random_bool(0.85)) {
            return alphabet.clone();
        }
        let alphabet = Alphabet::random(&symbols.common, random);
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
        let symbols =
            Symbols::of(attempt, id).filter(|_| unknown.members.is_some() || grid.is_some());
        let mut list: Vec<_> = match (symbols, grid) {
            _ if unknown.is_size => {
                let side = self
                    .side
                    .min((8 * self.side.max(SMALL_SIDE) / count).max(3));
                let sizes = up_to(all, [side, side, side.min(3)][random.random_range(0..3)]);
                (0..count).map(|_| sizes.sample(random)).collect()
            }
            (Some(symbols), Some(grid))
                if random.random_bool(if symbols.common.len() > 8 { 0.25 } else { 0.65 }) =>
            {
                return symbols::maze(grid, &symbols, random);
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
        list.into_iter().map(|value| all.clamp(value)).collect()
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
        let likeness = match (unknown.role, random.random_range(0..10)) {
            (Role::Character, 0..5) | (_, 0..2) => random.random_range(0.4..=1.0),
            _ => 0.0,
        };
        let alike = |other: UnknownId| {
            let other = &attempt.plan.unknowns[other];
            (other.role, other.is_size, other.members.is_some())
                == (unknown.role, unknown.is_size, unknown.members.is_some())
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
        if unknown.role.is_number() {
            self.landmarks.seen.extend(kept.choose(random).cloned());
        }
    }
}

/// The sizes up to `side`, or if there are few or none, some above the least.
fn up_to(all: &Interval, side: usize) -> Interval {
    let high = Int::from(side).max(&all.low() + &(side / 2).into());
    all.intersect(&Interval::at_most(high))
}

impl Source for Swarm<'_> {
    fn repair(&self) -> Repair {
        Repair::Redraw
    }

    fn start(&mut self, _: &mut Domains, case: Option<&Case>, random: &mut Random) {
        if case.is_some_and(|case| case.index > 0) {
            self.sizes.clear();
            self.landmarks.seen.truncate(4);
            if random.random() {
                self.style = Style::random(self.side, random);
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
            _ if attempt.plan.is_case_count(id) => return Ok(self.case_count(random)),
            _ if unknown.is_size => {
                Some(self.size(all, !unknown.is_limit && attempt.plan.is_flat(id), random))
            }
            (_, 0..70) if unknown.is_limit => Some(self.size(all, false, random)),
            (_, 0..18) => self
                .landmarks
                .related(random)
                .map(|value| numbers::beside(&value, random)),
            (_, 18..26) => numbers::ends(all, random).choose(random).cloned(),
            _ => None,
        };
        let value = value
            .filter(|value| all.contains(value))
            .unwrap_or_else(|| {
                let factor = [1, 1, 2, self.side][random.random_range(0..4)];
                all.clamp(
                    self.distribution(attempt, id, factor, random)
                        .sample(random),
                )
            });
        self.landmarks.seen.push(value.clone());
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
            Arrangement::Graph(graph) if graph.rules.has_no_repeats || graph.rules.is_acyclic => {
                0.85
            }
            Arrangement::Graph(_) => 0.5,
            Arrangement::Parents { .. } => 0.95,
            _ => 0.0,
        };
        let mut lists = Vec::new();
        if random.random_bool(share) {
            let shape = GraphShape::ALL.get(random.random_range(0..GraphShape::ALL.len() * 3 / 2));
            let disguise = Disguise {
                renames_vertices: random.random_bool(0.7),
                shuffles_edges: random.random_bool(0.7),
                flips_edges: random.random_bool(0.6),
            };
            let shape = shape.unwrap_or(&GraphShape::Random);
            lists = shape
                .propose(attempt, group, turns.len(), disguise, random)
                .unwrap_or_default();
        }
        for &unknown in &group.unknowns[lists.len()..] {
            lists.push(self.list(attempt, unknown, turns.len(), random));
        }
        Ok(lists)
    }
}
