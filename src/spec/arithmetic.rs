//! Builds expressions, and works out their constant parts.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::error::{Cause, Limit};
use super::limits::{MAX_CONSTANT_DIGITS, MAX_DECIMAL_PLACES, MAX_EXPRESSION_DEPTH};
use super::term::{arbitrary_number, combine};
use crate::format::{Expr, Int, Operator};

/// A little more than the logarithm of 10 to base 2, in thousandths.
const MAX_CONSTANT_BITS: u64 = MAX_CONSTANT_DIGITS as u64 * 3322 / 1000 + 1;

pub(super) fn integer(value: i64) -> Expr {
    Expr::Integer(value.into())
}

pub(super) fn number(mut digits: BigInt, mut places: u32) -> Result<Expr, Cause> {
    if digits.bits() > MAX_CONSTANT_BITS {
        return Err(Cause::TooLarge(Limit::ConstantDigits));
    }
    while places > 0 && (&digits % 10_u8).is_zero() {
        digits /= 10_u8;
        places -= 1;
    }
    match places {
        0 => Ok(Expr::Integer(digits)),
        1..=MAX_DECIMAL_PLACES => Ok(Expr::Decimal { digits, places }),
        _ => Err(Cause::TooLarge(Limit::DecimalPlaces)),
    }
}

fn constant(expr: &Expr) -> Option<(&BigInt, u32)> {
    match expr {
        Expr::Integer(digits) => Some((digits, 0)),
        Expr::Decimal { digits, places } => Some((digits, *places)),
        _ => None,
    }
}

/// Two constants with the same number of places, and that number.
pub(super) fn aligned(left: &Expr, right: &Expr) -> Option<(BigInt, BigInt, u32)> {
    let ((left, left_places), (right, right_places)) = (constant(left)?, constant(right)?);
    let places = left_places.max(right_places);
    let scale = |digits: &BigInt, own: u32| digits * BigInt::from(10).pow(places - own);
    Some((scale(left, left_places), scale(right, right_places), places))
}

pub(super) fn binary(operator: Operator, left: Expr, right: Expr) -> Result<Expr, Cause> {
    let divides = matches!(operator, Operator::Divide | Operator::Remainder);
    if divides && right == integer(0) {
        return Err(Cause::DivisionByZero);
    }
    if operator == Operator::Power
        && constant(&right).is_some_and(|(digits, _)| digits.abs() > MAX_CONSTANT_BITS.into())
    {
        return Err(Cause::TooLarge(Limit::ConstantDigits));
    }
    let Some((first, second, places)) = aligned(&left, &right) else {
        // A call of `min` is one level as written, but one for each argument in the tree.
        if depth(&left) >= MAX_EXPRESSION_DEPTH {
            return Err(Cause::TooLarge(Limit::ExpressionDepth));
        }
        return Ok(Expr::Binary(operator, Box::new(left), Box::new(right)));
    };
    let remainder = || (&first % &second + &second) % &second;
    match operator {
        Operator::Add => number(first + second, places),
        Operator::Subtract => number(first - second, places),
        Operator::Multiply => number(first * second, 2 * places),
        Operator::Divide => number((&first - remainder()) / &second, 0),
        Operator::Remainder => number(remainder(), places),
        Operator::Gcd => number(Int::from(first).gcd(&second.into()).to_big(), places),
        Operator::Min => number(first.min(second), places),
        Operator::Max => number(first.max(second), places),
        Operator::Power => match (places, second.to_i32()) {
            (0, Some(exponent @ ..0)) if first == 10.into() => {
                number(1.into(), exponent.unsigned_abs())
            }
            (0, Some(exponent @ 0..)) => power(&first, exponent.unsigned_abs()),
            _ => Err(Cause::InexactPower),
        },
    }
}

fn depth(expr: &Expr) -> usize {
    1 + expr.children().map(depth).max().unwrap_or(0)
}

fn power(base: &BigInt, exponent: u32) -> Result<Expr, Cause> {
    if base.bits().saturating_sub(1) * u64::from(exponent) > MAX_CONSTANT_BITS {
        return Err(Cause::TooLarge(Limit::ConstantDigits));
    }
    number(base.pow(exponent), 0)
}

pub(super) fn plus(expr: Expr, amount: i64) -> Result<Expr, Cause> {
    match amount {
        0 => Ok(expr),
        1.. => binary(Operator::Add, expr, integer(amount)),
        _ => binary(Operator::Subtract, expr, integer(-amount)),
    }
}

/// As [`super::term::Term::fingerprint`], but every index counts as 0.
pub(super) fn fingerprint(expr: &Expr) -> i64 {
    match expr {
        Expr::Integer(value) => value.to_i64().unwrap_or_else(|| arbitrary_number(value)),
        Expr::Index(_) => 0,
        Expr::Binary(operator, left, right) => {
            combine(*operator, fingerprint(left), fingerprint(right))
        }
        Expr::Element(variable, subscripts) => arbitrary_number((
            variable,
            subscripts.iter().map(fingerprint).collect::<Vec<_>>(),
        )),
        _ => arbitrary_number(format!("{expr:?}")),
    }
}
