//! Comparing the results of functions, which are JSON.

use std::cmp::Ordering;

use serde_json::Value as Json;

use crate::error::Result;
use crate::executor::Mode;
use crate::findings::{Comparison, Doubt};
use crate::problem::{Check, Checker, Input, Problem};

/// Drivers print doubles with different numbers of digits.
const ROUNDING: f64 = 1e-12;
/// Where no tolerance is stated, a smaller error than this is a doubt.
const LIKELY_TOLERANCE: f64 = 1e-5;

/// Compares results as JSON values.
pub(super) struct JsonAnswers {
    /// For a problem of the same site whose programs print plain text.
    pub otherwise: Box<dyn Checker>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// The outermost list may come in any order.
    pub is_unordered: bool,
    pub has_several_answers: bool,
}

impl Checker for JsonAnswers {
    fn comparison(&self) -> Comparison {
        match self.otherwise.comparison() {
            Comparison::Words | Comparison::Unique => Comparison::Json,
            other => other,
        }
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        if expected == actual {
            return Ok(Check::Right);
        }
        let (Ok(mut right), Ok(mut own)) = (
            serde_json::from_slice(expected),
            serde_json::from_slice(actual),
        ) else {
            return self.otherwise.check(problem, input, expected, actual, mode);
        };
        let allowed = 1.000_001 * self.tolerance.unwrap_or(ROUNDING);
        let mut error_after_sorting = |depth| {
            sort(&mut right, depth);
            sort(&mut own, depth);
            self.error(&right, &own)
        };
        let error = error_after_sorting(usize::from(self.is_unordered));
        Ok(if error <= allowed {
            Check::Right
        } else if error <= LIKELY_TOLERANCE && self.tolerance.is_none() {
            Check::Tolerated(error)
        } else if self.has_several_answers
            || self.is_unordered && error_after_sorting(usize::MAX) <= allowed
        {
            // A page seldom says whether the inner lists are free too.
            Check::Suspect(Doubt::SeveralAnswers)
        } else {
            Check::Wrong(None)
        })
    }
}

impl JsonAnswers {
    /// The largest error of a decimal, absolute or relative. Infinite for any other difference.
    fn error(&self, right: &Json, own: &Json) -> f64 {
        match (right, own, number(right).zip(number(own))) {
            _ if right == own => 0.0,
            (Json::Array(right), Json::Array(own), _) if right.len() == own.len() => {
                let errors = right
                    .iter()
                    .zip(own)
                    .map(|(right, own)| self.error(right, own));
                errors.fold(0.0, f64::max)
            }
            (Json::String(right), Json::String(own), _)
                if self.ignores_case && right.to_lowercase() == own.to_lowercase() =>
            {
                0.0
            }
            (.., Some((one, other)))
                if self.tolerance.is_some() || one.fract() != 0.0 || other.fract() != 0.0 =>
            {
                (one - other).abs() / one.abs().max(1.0)
            }
            // The sites convert a result to the declared type, so 1, 1.0 and true are one value.
            (.., Some((one, other))) if one == other && one.abs() < 9e15 => 0.0,
            // An empty tree or linked list, from a source that has no types.
            (Json::Array(empty), Json::Null, _) | (Json::Null, Json::Array(empty), _)
                if empty.is_empty() =>
            {
                0.0
            }
            _ => f64::INFINITY,
        }
    }
}

fn number(value: &Json) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

/// Sorts the lists of so many levels, the inner ones first.
fn sort(value: &mut Json, depth: usize) {
    fn order(one: &Json, other: &Json) -> Ordering {
        let rank = |value: &Json| (value.is_array(), number(value).is_some());
        rank(one).cmp(&rank(other)).then_with(|| {
            match (one, other, number(one).zip(number(other))) {
                (Json::Array(one), Json::Array(other), _) => {
                    let mut orders = one.iter().zip(other).map(|(one, other)| order(one, other));
                    orders
                        .find(|order| order.is_ne())
                        .unwrap_or(one.len().cmp(&other.len()))
                }
                (.., Some((left, right))) => left.total_cmp(&right),
                _ => one.as_str().cmp(&other.as_str()),
            }
        })
    }
    if let (Json::Array(values), 1..) = (value, depth) {
        values.iter_mut().for_each(|inner| sort(inner, depth - 1));
        values.sort_by(order);
    }
}
