//! Integer expressions on values that are only known to lie in intervals.
//!
//! Evaluation runs from the leaves up. Narrowing runs from the root down, and drops the values of
//! each leaf that cannot give the wanted result.

use super::interval::Interval;
use crate::format::{Int, Operator, Relation};

/// A position in the plan's unknowns.
pub(super) type UnknownId = usize;
/// A position in the plan's axes.
pub(super) type AxisId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Constant(Interval),
    /// The index with this number, and the axis that it runs along.
    Index(usize, Option<AxisId>),
    Element(UnknownId, Vec<Term>),
    /// Any value that the unknown may still take. Narrowing leaves it alone.
    Any(UnknownId),
    /// Up to the number of values that the unknown may still take.
    Variety(UnknownId),
    Abs(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

/// What is known of the leaves.
pub(super) trait Leaves {
    /// `None` for an element that does not exist.
    fn get(&self, leaf: &Term) -> Option<Interval>;
}

/// Leaves that can be narrowed.
pub(super) trait Narrow: Leaves {
    /// Whether any value is left.
    fn restrict(&mut self, unknown: UnknownId, subscripts: &[Term], to: Interval) -> bool;
}

impl From<i64> for Term {
    fn from(constant: i64) -> Self {
        Self::Constant(Interval::point(constant))
    }
}

impl From<Int> for Term {
    fn from(constant: Int) -> Self {
        Self::Constant(Interval::point(constant))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $operator:ident) => {
        impl<T: Into<Term>> std::ops::$trait<T> for Term {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.with(Operator::$operator, other)
            }
        }
    };
}

operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);

impl Term {
    /// Folds constants, so that `N - 1 + 1` equals `N`.
    pub fn with(self, operator: Operator, other: impl Into<Self>) -> Self {
        let other = other.into();
        let constants = (self.as_i64(), other.as_i64());
        match (operator, self, other, constants) {
            (_, Self::Constant(a), Self::Constant(b), _) => Self::Constant(apply(operator, &a, &b)),
            (Operator::Subtract, a, Self::Constant(b), _) => a + Self::Constant(b.negated()),
            (Operator::Add, a @ Self::Constant(_), b, _) => b + a,
            (Operator::Add, a, _, (_, Some(0)))
            | (Operator::Multiply, a, _, (_, Some(1)))
            | (Operator::Multiply, _, a, (Some(1), _)) => a,
            (Operator::Add, Self::Binary(Operator::Add, a, b), c, (_, Some(_)))
                if b.as_i64().is_some() =>
            {
                *a + (*b + c)
            }
            (_, a, b, _) => Self::Binary(operator, Box::new(a), Box::new(b)),
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Constant(constant) => constant.as_point()?.to_i64(),
            _ => None,
        }
    }

    /// The number of the index and the constant in `i`, `i + 1` or `i - 1`.
    pub fn as_shifted_index(&self) -> Option<(usize, i64)> {
        match self {
            Self::Index(number, _) => Some((*number, 0)),
            Self::Binary(Operator::Add, index, shift) => match **index {
                Self::Index(number, _) => Some((number, shift.as_i64()?)),
                _ => None,
            },
            _ => None,
        }
    }

    /// This term and all inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Element(_, subscripts) => subscripts.iter().flat_map(Self::parts).collect(),
            Self::Abs(inner) => inner.parts(),
            Self::Binary(_, left, right) => [left.parts(), right.parts()].concat(),
            _ => Vec::new(),
        };
        [vec![self], inner].concat()
    }

    pub fn elements(&self) -> impl Iterator<Item = (UnknownId, &[Self])> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Element(unknown, subscripts) => Some((*unknown, &subscripts[..])),
            _ => None,
        })
    }

    /// Whether an element of the unknown is one of its leaves.
    pub fn mentions(&self, unknown: UnknownId) -> bool {
        match self {
            Self::Element(own, _) => *own == unknown,
            Self::Abs(inner) => inner.mentions(unknown),
            Self::Binary(_, left, right) => left.mentions(unknown) || right.mentions(unknown),
            _ => false,
        }
    }

    pub fn map_leaves(&self, map: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Abs(inner) => Self::Abs(Box::new(inner.map_leaves(map))),
            Self::Binary(operator, left, right) => {
                left.map_leaves(map).with(*operator, right.map_leaves(map))
            }
            leaf => map(leaf),
        }
    }

    /// `None` if an element does not exist.
    pub fn evaluate(&self, leaves: &impl Leaves) -> Option<Interval> {
        Some(match self {
            Self::Constant(constant) => constant.clone(),
            Self::Abs(inner) => match inner.evaluate(leaves)? {
                empty if empty.is_empty() => empty,
                inner => inner.abs(),
            },
            Self::Binary(operator, left, right) => {
                apply(*operator, &left.evaluate(leaves)?, &right.evaluate(leaves)?)
            }
            leaf => leaves.get(leaf)?,
        })
    }

    /// Narrows the leaves so that the term can lie in `wanted`. False if it cannot.
    pub fn narrow(&self, wanted: &Interval, leaves: &mut impl Narrow) -> bool {
        (self.evaluate(leaves)).is_none_or(|value| self.narrow_from(&value, wanted, leaves))
    }

    /// The same, for a term that is known to lie in `value`.
    fn narrow_from(&self, value: &Interval, wanted: &Interval, leaves: &mut impl Narrow) -> bool {
        let wanted = value.intersect(wanted);
        if wanted.is_empty() || wanted == *value {
            return !wanted.is_empty();
        }
        match self {
            Self::Element(unknown, subscripts) => leaves.restrict(*unknown, subscripts, wanted),
            Self::Abs(inner) => {
                let now = inner.evaluate(leaves).unwrap_or(Interval::ALL);
                let both = wanted.negated().or_more().intersect(&wanted.or_less());
                match [&wanted, &wanted.negated()].map(|side| side.intersect(&now)) {
                    [none, only] | [only, none] if none.is_empty() => inner.narrow(&only, leaves),
                    _ => inner.narrow(&both, leaves),
                }
            }
            Self::Binary(operator, left, right) => {
                [(true, left, right), (false, right, left)].into_iter().all(
                    |(is_left, own, other)| {
                        // In `N × Any` it stands for N values, whose sum need not be a multiple of N.
                        let now = own
                            .evaluate(leaves)
                            .filter(|_| !matches!(**own, Self::Any(_)));
                        let now = now.filter(|now| now.as_point().is_none());
                        let sides = now.and_then(|now| Some((now, other.evaluate(leaves)?)));
                        sides.is_none_or(|(now, other)| {
                            own.narrow_from(
                                &now,
                                &operand(*operator, is_left, &wanted, &now, &other),
                                leaves,
                            )
                        })
                    },
                )
            }
            _ => true,
        }
    }
}

/// Narrows the leaves of both sides so that they can be in this relation. False if they cannot.
pub(super) fn relate(
    left: &Term,
    relation: Relation,
    right: &Term,
    leaves: &mut impl Narrow,
) -> bool {
    let (Some(a), Some(b)) = (left.evaluate(leaves), right.evaluate(leaves)) else {
        return true;
    };
    if a.is_empty() || b.is_empty() {
        return false;
    }
    if is_certain(&a, relation, &b) {
        return true;
    }
    let (for_left, for_right) = match relation {
        Relation::Less => (b.shifted(-1).or_less(), a.shifted(1).or_more()),
        Relation::LessOrEqual => (b.or_less(), a.or_more()),
        Relation::Equal => (b, a.clone()),
        Relation::NotEqual => (without(&a, &b), without(&b, &a)),
    };
    left.narrow_from(&a, &for_left, leaves) && right.narrow(&for_right, leaves)
}

/// Whether the relation holds for all values of both sides.
pub(super) fn is_certain(left: &Interval, relation: Relation, right: &Interval) -> bool {
    let is_bounded = left.has_high() && right.has_low();
    match relation {
        Relation::Less => is_bounded && left.high() < right.low(),
        Relation::LessOrEqual => is_bounded && left.high() <= right.low(),
        Relation::Equal => left.as_point().is_some() && left == right,
        Relation::NotEqual => left.intersect(right).is_empty(),
    }
}

/// An interval can only lose a value at one of its ends.
fn without(values: &Interval, other: &Interval) -> Interval {
    match other.as_point() {
        Some(point) if values.has_low() && values.low() == *point => other.shifted(1).or_more(),
        Some(point) if values.has_high() && values.high() == *point => other.shifted(-1).or_less(),
        _ => Interval::ALL,
    }
}

fn apply(operator: Operator, left: &Interval, right: &Interval) -> Interval {
    match operator {
        _ if left.is_empty() || right.is_empty() => Interval::EMPTY,
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.over(right),
        Operator::Remainder => left.remainder(right),
        Operator::Power => left.power(right),
        Operator::Min => left.min(right),
        Operator::Max => left.max(right),
        Operator::Gcd => match (left.as_point(), right.as_point()) {
            (Some(a), Some(b)) => Interval::point(a.gcd(b)),
            _ => left
                .abs()
                .max(&right.abs())
                .or_less()
                .intersect(&Interval::NATURAL),
        },
    }
}

/// Where an operand, which is `now` so far, has to lie for the operation to give `result`.
fn operand(
    operator: Operator,
    is_left: bool,
    result: &Interval,
    now: &Interval,
    other: &Interval,
) -> Interval {
    let decides = || other.intersect(result).is_empty();
    match (operator, is_left) {
        (Operator::Add, _) => result.minus(other),
        (Operator::Subtract, true) => result.plus(other),
        (Operator::Subtract, false) => other.minus(result),
        (Operator::Multiply, _) => result.cofactor(other),
        (Operator::Divide, true) if other.is_positive() => {
            let high = result.shifted(1).times(other).shifted(-1).or_less();
            result.times(other).or_more().intersect(&high)
        }
        (Operator::Remainder, true) => dividend(result, now, other).unwrap_or(Interval::ALL),
        (Operator::Gcd, _) => {
            dividend(&Interval::point(Int::ZERO), now, result).unwrap_or(Interval::ALL)
        }
        (Operator::Power, true) if other.is_positive() && result.is_natural() => {
            result.or_less().intersect(&result.negated().or_more())
        }
        (Operator::Power, false) if other.low() > Int::ONE && result.has_high() => {
            Interval::at_most(result.high().bits() as i64)
        }
        (Operator::Min | Operator::Max, _) if decides() => result.clone(),
        (Operator::Min, _) => result.or_more(),
        (Operator::Max, _) => result.or_less(),
        _ => Interval::ALL,
    }
}

/// Moves the ends of `now` inward to the nearest values whose remainder is in `wanted`.
fn dividend(wanted: &Interval, now: &Interval, divisor: &Interval) -> Option<Interval> {
    let divisor = divisor.as_point().filter(|_| divisor.is_positive())?;
    let (low, high) = (now.low(), now.high());
    let mut result = Interval::ALL;
    if now.has_low() && !wanted.contains(&low.mod_floor(divisor)?) {
        result = Interval::at_least(&low + &(&wanted.low() - &low).mod_floor(divisor)?);
    }
    if now.has_high() && !wanted.contains(&high.mod_floor(divisor)?) {
        let high = &high - &(&high - &wanted.high()).mod_floor(divisor)?;
        result = result.intersect(&Interval::at_most(high));
    }
    Some(result)
}
