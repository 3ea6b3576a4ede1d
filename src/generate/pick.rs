//! Picking one value of an interval: at random, or the possible one nearest to a target.

use num_bigint::{BigInt, Sign};
use rand::RngExt;

use super::interval::Interval;
use crate::format::Int;
use crate::random::Random;

/// How many intervals a search for the nearest possible value may examine.
const SEARCH_STEPS: u32 = 400;

impl Interval {
    /// Uniform. The interval is bounded and not empty.
    pub fn sample(&self, random: &mut Random) -> Int {
        if let (Int::Small(low), Int::Small(high)) = (self.low(), self.high()) {
            return Int::Small(random.random_range(low..=high.max(low)));
        }
        let width = self.width();
        let digits: Vec<u32> = (0..width.bits() / 32 + 2)
            .map(|_| random.random())
            .collect();
        let offset = Int::from(BigInt::from_slice(Sign::Plus, &digits)).mod_floor(&width);
        &self.low() + &offset.unwrap_or(Int::ZERO)
    }

    /// The greatest possible value up to `target`, or else the least above it. `narrow` drops
    /// values that are impossible, and is exact on a single value.
    pub fn nearest(&self, target: &Int, mut narrow: impl FnMut(Self) -> Self) -> Option<Int> {
        let below = self.intersect(&Self::at_most(target.clone()));
        let above = self.intersect(&Self::at_least(target + &Int::ONE));
        (below.extreme(true, &mut narrow, &mut { SEARCH_STEPS }))
            .or_else(|| above.extreme(false, &mut narrow, &mut { SEARCH_STEPS }))
    }

    fn extreme(
        self,
        is_greatest: bool,
        narrow: &mut impl FnMut(Self) -> Self,
        steps: &mut u32,
    ) -> Option<Int> {
        *steps = steps.checked_sub(1).filter(|_| !self.is_empty())?;
        let rest = Some(narrow(self)).filter(|rest| !rest.is_empty())?;
        let (low, high) = (rest.low(), rest.high());
        let end = if is_greatest { &high } else { &low };
        if !narrow(Self::point(end.clone())).is_empty() {
            return Some(end.clone());
        }
        let middle = (&low + &high)
            .div_floor(&Int::Small(2))
            .filter(|_| low < high)?;
        let mut halves = [
            Self::new(low, middle.clone()),
            Self::new(&middle + &Int::ONE, high),
        ];
        if is_greatest {
            halves.reverse();
        }
        (halves.into_iter()).find_map(|half| half.extreme(is_greatest, narrow, steps))
    }
}
