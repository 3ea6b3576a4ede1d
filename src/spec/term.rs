//! An expression as it was written, before its names are looked up in the layout.

use std::hash::{DefaultHasher, Hash, Hasher};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::format::Operator;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub head: Head,
    /// Subscripts, arguments or operands.
    pub parts: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Head {
    /// The digits, and how many of them follow the decimal point.
    Number(BigInt, u32),
    Text(String),
    Name(String),
    Call(String),
    Binary(Operator),
    Magnitude,
    Tuple,
    Dots,
    /// The `?` of `A_?`.
    Unknown,
    /// The index of the enclosing repeat that has this many levels of repeats inside it.
    Turn(usize),
}

impl Head {
    pub fn of(self, parts: Vec<Term>) -> Term {
        Term { head: self, parts }
    }

    pub fn alone(self) -> Term {
        self.of(Vec::new())
    }
}

impl Term {
    pub fn integer(value: i64) -> Self {
        Head::Number(value.into(), 0).alone()
    }

    pub fn named(name: &str) -> Self {
        Head::Name(name.to_owned()).alone()
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Head::Binary(operator).of(vec![left, right])
    }

    pub fn times(self, other: Self) -> Self {
        Self::binary(Operator::Multiply, self, other)
    }

    /// Adds a constant, and merges it with one that already ends the term.
    pub fn plus(self, amount: i64) -> Self {
        let trailing = self.parts.get(1).and_then(Self::as_integer);
        let (rest, amount) = match (&self.head, self.as_integer(), trailing) {
            (_, Some(value), _) => return Self::integer(value + amount),
            (Head::Binary(Operator::Add), _, Some(value)) => (&self.parts[0], amount + value),
            (Head::Binary(Operator::Subtract), _, Some(value)) => (&self.parts[0], amount - value),
            _ => (&self, amount),
        };
        match amount {
            0 => rest.clone(),
            1.. => Self::binary(Operator::Add, rest.clone(), Self::integer(amount)),
            _ => Self::binary(Operator::Subtract, rest.clone(), Self::integer(-amount)),
        }
    }

    /// A constant small enough to be an index, so that arithmetic on it cannot overflow.
    pub fn as_integer(&self) -> Option<i64> {
        match &self.head {
            Head::Number(digits, 0) => digits.to_i32().map(i64::from),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.head {
            Head::Name(name) => Some(name),
            _ => None,
        }
    }

    /// A name without subscripts.
    pub fn plain_name(&self) -> Option<&str> {
        self.name().filter(|_| self.parts.is_empty())
    }

    /// The text of a subscript that may be part of a name, as in `x_1`, `s_x` or `A_{max}`.
    pub fn label(&self) -> Option<String> {
        match &self.head {
            Head::Number(digits, 0) => digits.to_u32().map(|number| number.to_string()),
            _ => self.plain_name().map(str::to_owned),
        }
    }

    /// The two or three subscripts that were read as one: `11`, `1W`, `H1` or `ij`.
    pub fn unpacked(&self) -> Option<Vec<Term>> {
        let text = match (&self.head, self.parts.as_slice()) {
            (Head::Binary(Operator::Multiply), [digit, name]) => digit.label()? + &name.label()?,
            _ => self.label()?,
        };
        let single = |character: char| match character.to_digit(10) {
            Some(digit) => Term::integer(digit.into()),
            None => Term::named(&character.to_string()),
        };
        let parts: Vec<Term> = text.chars().map(single).collect();
        (2..=3).contains(&parts.len()).then_some(parts)
    }

    /// This term and all that it contains, outermost first.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let term = stack.pop()?;
            stack.extend(term.parts.iter().rev());
            Some(term)
        })
    }

    /// Applies a change to every term, innermost first.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Self)) {
        for part in &mut self.parts {
            part.rewrite(change);
        }
        change(self);
    }

    pub fn substitute(&mut self, old: &Self, new: &Self) {
        self.rewrite(&mut |part| {
            if part == old {
                part.clone_from(new);
            }
        });
    }

    /// The parts of a tuple, or else the term alone.
    pub fn members(&self) -> &[Self] {
        match self.head {
            Head::Tuple => &self.parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn depth(&self) -> usize {
        1 + self.parts.iter().map(Self::depth).max().unwrap_or(0)
    }

    pub fn is_constant(&self) -> bool {
        self.descendants().all(|term| term.name().is_none())
    }

    /// The value when every name stands for a large arbitrary number. Two terms whose fingerprints
    /// differ by a little differ by that constant, however they are spelled.
    pub fn fingerprint(&self) -> i64 {
        let parts: Vec<i64> = self.parts.iter().map(Self::fingerprint).collect();
        match (&self.head, self.as_integer(), parts.as_slice()) {
            (_, Some(value), _) => value,
            (Head::Binary(operator), _, &[left, right]) => combine(*operator, left, right),
            (head, ..) => arbitrary_number((format!("{head:?}"), parts)),
        }
    }

    /// `self - other`, if that is a small constant.
    pub fn offset_from(&self, other: &Self) -> Option<i64> {
        small_difference(self.fingerprint(), other.fingerprint())
    }
}

pub(super) fn small_difference(left: i64, right: i64) -> Option<i64> {
    i32::try_from(left.wrapping_sub(right)).ok().map(i64::from)
}

pub(super) fn combine(operator: Operator, left: i64, right: i64) -> i64 {
    match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Multiply => left.wrapping_mul(right),
        _ => arbitrary_number((operator as u8, left, right)),
    }
}

pub(super) fn arbitrary_number(seed: impl Hash) -> i64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish().cast_signed()
}
