//! How long the lists of a random input are.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::numbers::{self, NotableNumbers};
use crate::format::Int;
use crate::generate::interval::Interval;
use crate::random::Random;

/// The longest side of a small input. Few inputs are larger, since each costs more to run.
const SMALL_SIDE: usize = 60;

pub(super) struct Sizes {
    /// What the sizes stay below, as far as their bounds allow.
    pub side: usize,
    /// The sizes are at `side` or next to it.
    hits_side: bool,
    /// Those of this test case so far.
    pub drawn: Vec<Int>,
}

impl Sizes {
    pub fn new(max_side: usize, notable: &NotableNumbers, random: &mut Random) -> Self {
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
            _ => notable.constant(&Interval::new(2usize, max_side), &Int::ONE, random),
        };
        let side = side.and_then(|side| usize::try_from(side.to_i64()?).ok());
        let side = side.unwrap_or(SMALL_SIDE).clamp(1, max_side.max(1));
        Self {
            side,
            hits_side: roll >= 97,
            drawn: Vec::new(),
        }
    }

    pub fn is_large(&self) -> bool {
        self.side > SMALL_SIDE
    }

    pub fn case_count(&mut self, random: &mut Random) -> Int {
        Int::Small(match random.random_range(0..100) {
            _ if self.is_large() && random.random_ratio(1, 4) => {
                std::mem::replace(&mut self.side, 3) as i64
            }
            0..45 => 1,
            45..72 => 2,
            72..94 => random.random_range(3..=4),
            _ if self.is_large() => 2,
            _ => random.random_range(5..=15),
        })
    }

    /// `is_length` is for the length of a list that is no side of a matrix.
    pub fn single(&mut self, all: &Interval, is_length: bool, random: &mut Random) -> Int {
        // There are often several edges or queries for each vertex.
        let factor = match is_length && !self.drawn.is_empty() && !self.is_large() {
            true => [1, 1, 2, 4][random.random_range(0..4)],
            false => 1,
        };
        let sizes = up_to(all, self.side * factor);
        let size = match (random.random_range(0..100), self.drawn.choose(random)) {
            (0..80, _) if self.hits_side => numbers::beside(&self.side.into(), random),
            (0..5, _) => all.low(),
            (5..20, Some(earlier)) => numbers::beside(earlier, random),
            (20..60, _) => sizes.sample(random).max(sizes.sample(random)),
            (60..68, _) => sizes.high(),
            _ => sizes.sample(random),
        };
        let size = all.clamp(size);
        self.drawn.push(size.clone());
        size
    }

    /// The lengths of `count` rows or strings, which are shorter when there are many.
    pub fn rows(&self, all: &Interval, count: usize, random: &mut Random) -> Vec<Int> {
        let side = self
            .side
            .min((8 * self.side.max(SMALL_SIDE) / count).max(3));
        let sizes = up_to(all, [side, side, side.min(3)][random.random_range(0..3)]);
        (0..count).map(|_| sizes.sample(random)).collect()
    }
}

/// The sizes up to `side`, or if there are few or none, some above the least.
fn up_to(all: &Interval, side: usize) -> Interval {
    let high = Int::from(side).max(&all.low() + &(side / 2).into());
    all.intersect(&Interval::at_most(high))
}
