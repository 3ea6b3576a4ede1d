//! Intervals of integers, and arithmetic that never leaves out a possible result.

use std::cmp::{Ordering, max, min};

use num_bigint::{BigInt, Sign};
use rand::RngExt;

use crate::format::Int;
use crate::random::Random;
use Bound::{At, Infinity, NegativeInfinity};

/// A power of an interval counts as unbounded beyond this, to keep propagation cheap.
const MAX_POWER_BITS: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Bound {
    NegativeInfinity,
    At(Int),
    Infinity,
}

const ZERO: Bound = At(Int::ZERO);
const ONE: Bound = At(Int::ONE);

impl Ord for Bound {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (At(a), At(b)) => a.cmp(b),
            (NegativeInfinity, NegativeInfinity) | (Infinity, Infinity) => Ordering::Equal,
            (NegativeInfinity, _) | (_, Infinity) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Bound {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Bound {
    fn negated(&self) -> Self {
        match self {
            NegativeInfinity => Infinity,
            At(value) => At(-value),
            Infinity => NegativeInfinity,
        }
    }

    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (At(a), At(b)) => At(a + b),
            (At(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    fn times(&self, other: &Self) -> Self {
        if let (At(a), At(b)) = (self, other)
            && let Some(product) = a.checked_mul(b)
        {
            At(product)
        } else if *self == ZERO || *other == ZERO {
            ZERO
        } else if (*self < ZERO) == (*other < ZERO) {
            Infinity
        } else {
            NegativeInfinity
        }
    }

    /// Rounds down. The divisor is positive.
    fn over(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (At(a), At(b)) => a.div_floor(b).map_or(Infinity, At),
            (At(a), _) => At(Int::Small(-i64::from(a.is_negative()))),
            (infinite, _) => infinite.clone(),
        }
    }

    /// Both are at least 0. `None` if the power is infinite or very large.
    fn power(&self, exponent: &Self) -> Option<Self> {
        let (At(base), At(exponent)) = (self, exponent) else {
            return None;
        };
        let bits = base.bits().checked_mul(exponent.to_i64()?.unsigned_abs())?;
        (bits <= MAX_POWER_BITS).then(|| base.checked_pow(exponent).map(At))?
    }
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    low: Bound,
    high: Bound,
}

impl Interval {
    pub const ALL: Self = Self::of(NegativeInfinity, Infinity);
    pub const EMPTY: Self = Self::of(ONE, ZERO);
    pub const NATURAL: Self = Self::of(ZERO, Infinity);
    pub const POSITIVE: Self = Self::of(ONE, Infinity);

    const fn of(low: Bound, high: Bound) -> Self {
        Self { low, high }
    }

    pub fn new(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        Self::of(At(low.into()), At(high.into()))
    }

    pub fn point(value: impl Into<Int>) -> Self {
        let value = value.into();
        Self::new(value.clone(), value)
    }

    /// From the first of some sorted values to the last.
    pub fn spanning(values: &[Int]) -> Self {
        let ends = values.first().zip(values.last());
        ends.map_or(Self::EMPTY, |(low, high)| {
            Self::new(low.clone(), high.clone())
        })
    }

    pub fn at_least(low: impl Into<Int>) -> Self {
        Self::of(At(low.into()), Infinity)
    }

    pub fn at_most(high: impl Into<Int>) -> Self {
        Self::of(NegativeInfinity, At(high.into()))
    }

    /// The values no greater than some value of this.
    pub fn or_less(&self) -> Self {
        Self::of(NegativeInfinity, self.high.clone())
    }

    pub fn or_more(&self) -> Self {
        Self::of(self.low.clone(), Infinity)
    }

    pub fn has_low(&self) -> bool {
        matches!(self.low, At(_))
    }

    pub fn has_high(&self) -> bool {
        matches!(self.high, At(_))
    }

    /// `i64::MIN` if there is no lower end.
    #[inline]
    pub fn low(&self) -> Int {
        match &self.low {
            At(low) => low.clone(),
            _ => Int::Small(i64::MIN),
        }
    }

    /// `i64::MAX` if there is no upper end.
    #[inline]
    pub fn high(&self) -> Int {
        match &self.high {
            At(high) => high.clone(),
            _ => Int::Small(i64::MAX),
        }
    }

    #[inline]
    pub fn as_point(&self) -> Option<&Int> {
        match (&self.low, &self.high) {
            (At(low), At(high)) if low == high => Some(low),
            _ => None,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    pub fn is_positive(&self) -> bool {
        self.low > ZERO
    }

    pub fn is_natural(&self) -> bool {
        self.low >= ZERO
    }

    pub fn is_within(&self, other: &Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    #[inline]
    pub fn contains(&self, value: &Int) -> bool {
        let value = At(value.clone());
        self.low <= value && value <= self.high
    }

    #[inline]
    pub fn clamp(&self, value: Int) -> Int {
        match (&self.low, &self.high) {
            (At(low), _) if value < *low => low.clone(),
            (_, At(high)) if value > *high => high.clone(),
            _ => value,
        }
    }

    #[inline]
    pub fn intersect(&self, other: &Self) -> Self {
        let (low, high) = (max(&self.low, &other.low), min(&self.high, &other.high));
        Self::of(low.clone(), high.clone())
    }

    /// How many values there are.
    pub fn width(&self) -> Int {
        max(&(&self.high() - &self.low()) + &Int::ONE, Int::ZERO)
    }

    pub fn negated(&self) -> Self {
        Self::of(self.high.negated(), self.low.negated())
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self::of(self.low.plus(&other.low), self.high.plus(&other.high))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn shifted(&self, amount: i64) -> Self {
        self.plus(&Self::point(amount))
    }

    pub fn times(&self, other: &Self) -> Self {
        if self.is_natural() && other.is_natural() {
            return Self::of(self.low.times(&other.low), self.high.times(&other.high));
        }
        let mut corners = [&self.low, &self.high, &self.low, &self.high].map(Bound::clone);
        for (corner, by) in
            (corners.iter_mut()).zip([&other.low, &other.low, &other.high, &other.high])
        {
            *corner = corner.times(by);
        }
        corners.sort();
        let [low, _, _, high] = corners;
        Self::of(low, high)
    }

    /// Rounds down.
    pub fn over(&self, divisor: &Self) -> Self {
        if divisor.is_positive() {
            let by = |bound: &Bound| [bound.over(&divisor.low), bound.over(&divisor.high)];
            let ([a, b], [c, d]) = (by(&self.low), by(&self.high));
            Self::of(min(a, b), max(c, d))
        } else if divisor.high < ZERO {
            self.negated().over(&divisor.negated())
        } else if divisor.as_point().is_some() {
            Self::EMPTY
        } else {
            let high = self.abs().high;
            Self::of(high.negated(), high)
        }
    }

    /// The values that some value of `factor` multiplies into this.
    pub fn cofactor(&self, factor: &Self) -> Self {
        if factor.is_positive() {
            let low = self.negated().over(factor).high.negated();
            Self::of(low, self.over(factor).high)
        } else if factor.high < ZERO {
            self.negated().cofactor(&factor.negated())
        } else if factor.is_natural() && factor.high > ZERO && !self.contains(&Int::ZERO) {
            self.cofactor(&factor.intersect(&Self::POSITIVE))
        } else {
            Self::ALL
        }
    }

    pub fn remainder(&self, divisor: &Self) -> Self {
        let quotient = self.over(divisor);
        if quotient.is_empty() {
            quotient
        } else if quotient.as_point().is_some() && divisor.as_point().is_some() {
            self.minus(&quotient.times(divisor))
        } else if divisor.is_natural() {
            Self::of(ZERO, divisor.shifted(-1).high)
        } else {
            Self::ALL
        }
    }

    pub fn power(&self, exponent: &Self) -> Self {
        if let (Some(base), Some(exponent)) = (self.as_point(), exponent.as_point()) {
            return base.checked_pow(exponent).map_or(Self::ALL, Self::point);
        }
        if !exponent.is_natural() {
            return Self::ALL;
        }
        let high = max(self.abs().high, ONE).power(&exponent.high);
        let high = high.unwrap_or(Infinity);
        let low = if self.is_positive() {
            self.low.power(&exponent.low).unwrap_or(self.low.clone())
        } else if self.is_natural() {
            ZERO
        } else {
            high.negated()
        };
        Self::of(low, high)
    }

    pub fn min(&self, other: &Self) -> Self {
        let (low, high) = (min(&self.low, &other.low), min(&self.high, &other.high));
        Self::of(low.clone(), high.clone())
    }

    pub fn max(&self, other: &Self) -> Self {
        self.negated().min(&other.negated()).negated()
    }

    pub fn abs(&self) -> Self {
        self.max(&self.negated()).intersect(&Self::NATURAL)
    }
}

/// How many intervals a search for the nearest possible value may examine.
const SEARCH_STEPS: u32 = 400;

impl Interval {
    /// Uniform. The interval is bounded and not empty.
    #[inline]
    pub fn sample(&self, random: &mut Random) -> Int {
        match (self.low(), self.high()) {
            (Int::Small(low), Int::Small(high)) => {
                Int::Small(random.random_range(low..=high.max(low)))
            }
            _ => self.sample_big(random),
        }
    }

    #[cold]
    fn sample_big(&self, random: &mut Random) -> Int {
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
