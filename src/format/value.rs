//! One value of a variable or an expression, and the operators and relations on values.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::int::{Int, MAX_DIGITS};
use super::tree::{Operator, Relation};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// The variable does not occur in this turn.
    #[default]
    Absent,
    Integer(Int),
    /// The digits, and how many of them follow the point.
    Decimal(Int, u32),
    Character(char),
    Text(Arc<Text>),
}

/// A string whose characters can be counted and indexed in constant time.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Text {
    string: Box<str>,
    /// Empty for ASCII.
    characters: Box<[char]>,
}

impl Text {
    pub(crate) fn as_str(&self) -> &str {
        &self.string
    }

    /// In characters.
    pub(crate) fn length(&self) -> usize {
        match self.characters.len() {
            0 => self.string.len(),
            count => count,
        }
    }

    pub(crate) fn get(&self, position: usize) -> Option<char> {
        if self.characters.is_empty() {
            self.string
                .as_bytes()
                .get(position)
                .copied()
                .map(char::from)
        } else {
            self.characters.get(position).copied()
        }
    }
}

impl Value {
    pub(crate) fn text(string: impl Into<Box<str>>) -> Self {
        let string = string.into();
        let characters = if string.is_ascii() {
            Box::default()
        } else {
            string.chars().collect()
        };
        Self::Text(Arc::new(Text { string, characters }))
    }

    /// An integer if there are no places.
    pub(crate) fn number(digits: Int, places: u32) -> Self {
        match places {
            0 => Self::Integer(digits),
            _ => Self::Decimal(digits, places),
        }
    }

    /// Reads `-12` or `3.50`. Leading zeros are allowed.
    pub(crate) fn parse_number(word: &str) -> Option<Self> {
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let (digits, places) = match unsigned.split_once('.') {
            _ if unsigned.len() > MAX_DIGITS => return None,
            None if is_digits(unsigned) => (Int::from_digits(unsigned.as_bytes()), 0),
            Some((whole, fraction)) if is_digits(whole) && is_digits(fraction) => {
                let joined = [whole, fraction].concat();
                (Int::from_digits(joined.as_bytes()), fraction.len() as u32)
            }
            _ => return None,
        };
        let is_negative = unsigned.len() < word.len();
        Some(Self::number(
            if is_negative { -&digits } else { digits },
            places,
        ))
    }

    /// The digits and places of a number, or of a character or string that spells one.
    pub(crate) fn as_number(&self) -> Option<(Int, u32)> {
        match self {
            Self::Absent => None,
            Self::Integer(integer) => Some((integer.clone(), 0)),
            Self::Decimal(digits, places) => Some((digits.clone(), *places)),
            Self::Character(digit) => Some((Int::Small(digit.to_digit(10)?.into()), 0)),
            Self::Text(text) => Self::parse_number(text.as_str())?.as_number(),
        }
    }

    /// A number times 10^`places`, rounded down.
    pub(crate) fn scaled(&self, places: u32) -> Option<Int> {
        match self.as_number()? {
            (digits, own) if own == places => Some(digits),
            (digits, own) => {
                (&digits * &Int::power_of_ten(places)).div_floor(&Int::power_of_ten(own))
            }
        }
    }

    /// Equal values have the same canonical form: a decimal loses its trailing zeros.
    pub(crate) fn canonical(&self) -> Self {
        self.trimmed(0)
    }

    /// Drops a decimal's trailing zeros, as far as it has more than `min_places`.
    pub(crate) fn trimmed(&self, min_places: u32) -> Self {
        let Self::Decimal(digits, places) = self else {
            return self.clone();
        };
        let zeros = match digits {
            Int::Small(0) => *places,
            _ => digits
                .to_string()
                .bytes()
                .rev()
                .take_while(|&digit| digit == b'0')
                .count() as u32,
        };
        let dropped = zeros.min(places.saturating_sub(min_places));
        let digits = digits.div_floor(&Int::power_of_ten(dropped));
        Self::number(digits.unwrap_or(Int::ZERO), places - dropped)
    }

    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Integer(integer) => integer.to_i64(),
            _ => self.as_number().filter(|number| number.1 == 0)?.0.to_i64(),
        }
    }

    pub(crate) fn as_text(&self) -> Option<&Text> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The digits of both numbers at the same number of places, and that number.
    pub(crate) fn align(&self, other: &Self) -> Option<(Int, Int, u32)> {
        let ((a, a_places), (b, b_places)) = (self.as_number()?, other.as_number()?);
        let places = a_places.max(b_places);
        let scale = |digits: Int, own: u32| match places - own {
            0 => digits,
            more => &digits * &Int::power_of_ten(more),
        };
        Some((scale(a, a_places), scale(b, b_places), places))
    }

    /// Numbers by value and strings in dictionary order. `None` for a number and a word.
    #[inline]
    pub(crate) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::Character(a), Self::Character(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.as_str().cmp(b.as_str())),
            (Self::Character(a), Self::Text(b)) => Some([*a].into_iter().cmp(b.as_str().chars())),
            (Self::Text(_), Self::Character(_)) => other.compare(self).map(Ordering::reverse),
            _ => self.align(other).map(|(a, b, _)| a.cmp(&b)),
        }
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(Int::Small(integer))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => Ok(()),
            Self::Integer(digits) | Self::Decimal(digits, 0) => digits.fmt(formatter),
            Self::Decimal(digits, places) => {
                let sign = if digits.is_negative() { "-" } else { "" };
                let (digits, places) = (digits.abs().to_string(), *places as usize);
                let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
                let (whole, fraction) = padded.split_at(padded.len() - places);
                write!(formatter, "{sign}{whole}.{fraction}")
            }
            Self::Character(character) => character.fmt(formatter),
            Self::Text(text) => formatter.write_str(text.as_str()),
        }
    }
}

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
            Self::Gcd => number(a.gcd(&b), places),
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
        self.allows(left.compare(right))
    }

    #[inline]
    pub(super) fn allows(self, order: Option<Ordering>) -> bool {
        match self {
            Self::Less => order == Some(Ordering::Less),
            Self::LessOrEqual => order.is_some_and(Ordering::is_le),
            Self::Equal => order == Some(Ordering::Equal),
            Self::NotEqual => order != Some(Ordering::Equal),
        }
    }
}
