//! The numbers of the best input, to read and to change.

use num_bigint::BigInt;

use crate::format::{Int, Parsed, VariableId};
use crate::shrink::cut::fit_lengths;
use crate::shrink::state::State;

/// A number and where it stands. A decimal is scaled to an integer.
#[derive(Clone, Debug)]
pub(super) struct Number {
    pub variable: VariableId,
    pub turn: usize,
    pub value: Int,
}

impl State<'_> {
    pub(super) fn number_variables(&self) -> Vec<VariableId> {
        let variables = self.model.schema.variables();
        variables
            .filter(|&variable| self.model.is_number(variable))
            .collect()
    }

    /// The numbers that the layout does not depend on, so that changing them moves nothing.
    pub(super) fn amount_variables(&self) -> Vec<VariableId> {
        let mut variables = self.number_variables();
        variables.retain(|&variable| !self.model.is_length(variable));
        variables
    }

    pub(super) fn number(&self, variable: VariableId, turn: usize) -> Option<Number> {
        let value = self
            .model
            .scaled(variable, &self.best.get(variable, turn))?;
        Some(Number {
            variable,
            turn,
            value,
        })
    }

    pub(super) fn numbers(&self, variables: &[VariableId]) -> Vec<Number> {
        self.numbers_in(&self.best, variables)
    }

    pub(super) fn numbers_in(&self, input: &Parsed, variables: &[VariableId]) -> Vec<Number> {
        let all = variables.iter().flat_map(|&variable| {
            self.model
                .schema
                .all_values(input, variable)
                .filter_map(move |(turn, value)| {
                    let value = self.model.scaled(variable, &value)?;
                    Some(Number {
                        variable,
                        turn,
                        value,
                    })
                })
        });
        all.collect()
    }

    pub(super) fn origin(&self, number: &Number) -> Int {
        self.model.range(number.variable).origin()
    }

    /// What 1 is scaled to.
    pub(super) fn unit(&self, number: &Number) -> Int {
        Int::power_of_ten(self.model.schema.kind(number.variable).max_places())
    }

    /// The n-th plainest whole number that the variable allows.
    pub(super) fn plain(&self, number: &Number, nth: i64) -> Int {
        let (origin, unit) = (self.origin(number), self.unit(number));
        let whole = origin.abs().div_floor(&unit).unwrap_or(Int::ZERO);
        let distance = &(&whole + &nth.into()) * &unit;
        let is_negative = self
            .model
            .range(number.variable)
            .max
            .as_ref()
            .is_some_and(|max| *max <= Int::ZERO);
        if is_negative { -&distance } else { distance }
    }

    /// Tries the best input with these numbers changed, each within its constant bounds.
    pub(super) async fn change(
        &mut self,
        numbers: &[Number],
        new: impl Fn(&Self, &Number) -> Int,
    ) -> bool {
        let base = self.best.clone();
        self.change_in(&base, numbers, new).await
    }

    /// The same, starting from the input that the numbers were taken from.
    pub(super) async fn change_in(
        &mut self,
        base: &Parsed,
        numbers: &[Number],
        new: impl Fn(&Self, &Number) -> Int,
    ) -> bool {
        let (mut edited, mut changes_layout) = (None, false);
        for number in numbers {
            let value = self.model.range(number.variable).clamp(new(self, number));
            if value != number.value {
                let value = self.model.number(number.variable, value);
                edited
                    .get_or_insert_with(|| base.clone())
                    .set(number.variable, number.turn, value);
                changes_layout |= self.model.schema.facts(number.variable).states_length;
            }
        }
        if changes_layout {
            edited = edited.and_then(|edited| fit_lengths(self.model, edited));
        }
        match edited {
            Some(edited) => self.attempt(edited).await,
            None => false,
        }
    }
}

/// Rounds towards 0.
pub(super) fn divide(number: &Int, divisor: &Int) -> Int {
    with_sign_of(number, number.abs().div_floor(divisor).unwrap_or(Int::ZERO))
}

pub(super) fn remainder(number: &Int, divisor: &Int) -> Int {
    number - &(&divide(number, divisor) * divisor)
}

/// Moves a number towards 0, and not past it.
pub(super) fn lower(number: &Int, amount: &Int) -> Int {
    with_sign_of(number, (&number.abs() - amount).max(Int::ZERO))
}

pub(super) fn with_sign_of(number: &Int, magnitude: Int) -> Int {
    if number.is_negative() {
        -&magnitude
    } else {
        magnitude
    }
}

pub(super) fn power_of_two(exponent: u64) -> Int {
    match exponent {
        0..63 => Int::Small(1 << exponent),
        _ => (BigInt::from(1) << exponent).into(),
    }
}
