//! The operators and relations of expressions, on values.

use std::cmp::Ordering;

use super::int::{Int, MAX_DIGITS};
use super::tree::{Operator, Relation};
use super::value::Value;

impl Operator {
    /// `None` for a word, a division by zero, or a result too large to compute.
    pub(crate) fn apply(self, left: &Value, right: &Value) -> Option<Value> {
        let (a, b, places) = match self {
            Self::Power => return power(left, right),
            Self::Multiply => {
                let ((a, a_places), (b, b_places)) = (left.as_number()?, right.as_number()?);
                return number(a.checked_mul(&b)?, a_places.checked_add(b_places)?);
            }
            _ => left.align(right)?,
        };
        match self {
            Self::Add => number(&a + &b, places),
            Self::Subtract => number(&a - &b, places),
            Self::Divide => number(a.div_floor(&b)?, 0),
            Self::Remainder => number(a.mod_floor(&b)?, places),
            Self::Min => number(a.min(b), places),
            _ => number(a.max(b), places),
        }
    }
}

fn number(digits: Int, places: u32) -> Option<Value> {
    (places as usize <= MAX_DIGITS).then(|| Value::number(digits, places))
}

fn power(base: &Value, exponent: &Value) -> Option<Value> {
    let ((digits, places), exponent) = (base.as_number()?, exponent.to_i64()?);
    let times = u32::try_from(exponent.unsigned_abs()).ok()?;
    match (exponent < 0, digits.to_i64(), places) {
        (false, ..) => number(
            digits.checked_pow(&exponent.into())?,
            places.checked_mul(times)?,
        ),
        (true, Some(10), 0) => number(Int::ONE, times),
        (true, Some(2), 0) => number(Int::Small(5).checked_pow(&(-exponent).into())?, times),
        (true, ..) => None,
    }
}

impl Relation {
    #[inline]
    pub(crate) fn holds(self, left: &Value, right: &Value) -> bool {
        let order = left.compare(right);
        match self {
            Self::Less => order == Some(Ordering::Less),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::Equal => order == Some(Ordering::Equal),
            Self::NotEqual => order != Some(Ordering::Equal),
        }
    }
}
