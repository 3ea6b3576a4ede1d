//! Integers that are exact at any size, and cost no allocation below 2^63.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use num_traits::{Euclid, ToPrimitive};

/// The most digits that a number may have. 10^1000000 fits.
pub(crate) const MAX_DIGITS: usize = 1 << 20;
/// The largest product or power, a little above [`MAX_DIGITS`] digits.
const MAX_BITS: u64 = 1 << 22;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Int {
    Small(i64),
    /// Only what does not fit in `Small`. Build it with `Int::from`.
    Big(Arc<BigInt>),
}

impl Int {
    pub(crate) const ZERO: Self = Self::Small(0);
    pub(crate) const ONE: Self = Self::Small(1);

    /// `digits` must be ASCII digits.
    pub(crate) fn from_digits(digits: &[u8]) -> Self {
        if digits.len() <= 18 {
            let append = |sum, digit: &u8| sum * 10 + i64::from(digit - b'0');
            return Self::Small(digits.iter().fold(0, append));
        }
        if digits.len() <= 2000 {
            return BigInt::parse_bytes(digits, 10).unwrap_or_default().into();
        }
        // The library's parser is quadratic.
        let (high, low) = digits.split_at(digits.len() / 2);
        &(&Self::from_digits(high) * &Self::power_of_ten(low.len() as u32))
            + &Self::from_digits(low)
    }

    #[inline]
    pub(crate) fn power_of_ten(exponent: u32) -> Self {
        let small = 10i64.checked_pow(exponent);
        small.map_or_else(|| BigInt::from(10).pow(exponent).into(), Self::Small)
    }

    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Small(small) => Some(*small),
            Self::Big(_) => None,
        }
    }

    pub(crate) fn to_big(&self) -> BigInt {
        match self {
            Self::Small(small) => BigInt::from(*small),
            Self::Big(big) => BigInt::clone(big),
        }
    }

    /// Kept out of line, so that the arithmetic of small numbers is a few instructions.
    #[cold]
    fn with_big(&self, other: &Self, operation: fn(BigInt, BigInt) -> BigInt) -> Self {
        operation(self.to_big(), other.to_big()).into()
    }

    #[cold]
    fn compare_big(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Big(a), Self::Big(b)) => a.cmp(b),
            (Self::Big(a), _) => a.sign().cmp(&Sign::NoSign),
            _ => other.compare_big(self).reverse(),
        }
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }

    #[inline]
    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// The length of the absolute value in binary.
    pub(crate) fn bits(&self) -> u64 {
        match self {
            Self::Small(small) => u64::from(64 - small.unsigned_abs().leading_zeros()),
            Self::Big(big) => big.bits(),
        }
    }

    /// Rounds down. `None` for a divisor of 0.
    #[inline]
    pub(crate) fn div_floor(&self, divisor: &Self) -> Option<Self> {
        match (self, divisor) {
            (Self::Small(a), Self::Small(b @ 1..)) => Some(Self::Small(i64::div_euclid(*a, *b))),
            (_, Self::Small(0)) => None,
            _ if divisor.is_negative() => (-self).div_floor(&-divisor),
            _ => Some(self.with_big(divisor, |a, b| Euclid::div_euclid(&a, &b))),
        }
    }

    /// The remainder of [`Int::div_floor`].
    pub(crate) fn mod_floor(&self, divisor: &Self) -> Option<Self> {
        Some(self - &(&self.div_floor(divisor)? * divisor))
    }

    pub(crate) fn gcd(&self, other: &Self) -> Self {
        let (mut a, mut b) = (self.abs(), other.abs());
        while let Some(rest) = a.mod_floor(&b) {
            (a, b) = (b, rest);
        }
        a
    }

    /// `None` if the product is too large to compute.
    pub(crate) fn checked_mul(&self, other: &Self) -> Option<Self> {
        (self.bits() + other.bits() <= MAX_BITS).then(|| self * other)
    }

    /// `None` if the exponent is negative, or the power is too large to compute.
    pub(crate) fn checked_pow(&self, exponent: &Self) -> Option<Self> {
        let exponent = u32::try_from(exponent.to_i64()?).ok()?;
        if let Some(small) = self.to_i64().and_then(|base| base.checked_pow(exponent)) {
            return Some(Self::Small(small));
        }
        (self.bits().saturating_mul(exponent.into()) <= MAX_BITS)
            .then(|| self.to_big().pow(exponent).into())
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(small: i64) -> Self {
        Self::Small(small)
    }
}

impl From<usize> for Int {
    #[inline]
    fn from(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| BigInt::from(count).into(), Self::Small)
    }
}

impl From<BigInt> for Int {
    fn from(big: BigInt) -> Self {
        big.to_i64()
            .map_or_else(|| Self::Big(Arc::new(big)), Self::Small)
    }
}

impl From<&BigInt> for Int {
    fn from(big: &BigInt) -> Self {
        big.to_i64()
            .map_or_else(|| Self::Big(Arc::new(big.clone())), Self::Small)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $checked:ident) => {
        impl $trait for &Int {
            type Output = Int;

            #[inline]
            fn $method(self, other: &Int) -> Int {
                if let (Int::Small(a), Int::Small(b)) = (self, other)
                    && let Some(small) = i64::$checked(*a, *b)
                {
                    return Int::Small(small);
                }
                self.with_big(other, BigInt::$method)
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(b),
            _ => self.compare_big(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(small) => small.fmt(formatter),
            Self::Big(big) => big.fmt(formatter),
        }
    }
}
