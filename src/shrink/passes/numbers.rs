//! The numbers of the best input, and lowering many of them at once.

use num_bigint::BigInt;

use super::{bisect, in_chunks, search_amount};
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
        let variables = self.schema.variables();
        variables
            .filter(|&variable| self.schema.is_number(variable))
            .collect()
    }

    /// The numbers that the layout does not depend on, so that changing them moves nothing.
    pub(super) fn amount_variables(&self) -> Vec<VariableId> {
        let mut variables = self.number_variables();
        variables.retain(|&variable| !self.schema.is_length(variable));
        variables
    }

    pub(super) fn number(&self, variable: VariableId, turn: usize) -> Option<Number> {
        let value = self
            .schema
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
            self.schema
                .all_values(input, variable)
                .filter_map(move |(turn, value)| {
                    let value = self.schema.scaled(variable, &value)?;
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
        self.schema.range(number.variable).origin()
    }

    /// What 1 is scaled to.
    pub(super) fn unit(&self, number: &Number) -> Int {
        Int::power_of_ten(self.schema.kind(number.variable).max_places())
    }

    /// The n-th plainest whole number that the variable allows.
    pub(super) fn plain(&self, number: &Number, nth: i64) -> Int {
        let (origin, unit) = (self.origin(number), self.unit(number));
        let whole = origin.abs().div_floor(&unit).unwrap_or(Int::ZERO);
        let distance = &(&whole + &nth.into()) * &unit;
        let is_negative = self
            .schema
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

    /// As [`Self::change`], for all numbers of some variables.
    async fn change_all(
        &mut self,
        variables: &[VariableId],
        new: impl Fn(&Self, &Number) -> Int,
    ) -> bool {
        self.change(&self.numbers(variables), new).await
    }

    /// Gives the numbers their plainest value, or else the next.
    async fn make_plain(&mut self, numbers: &[Number]) -> bool {
        self.change(numbers, |state, it| state.plain(it, 0)).await
            || self.change(numbers, |state, it| state.plain(it, 1)).await
    }

    /// As [`Self::change`], starting from the input that the numbers were taken from.
    pub(super) async fn change_in(
        &mut self,
        base: &Parsed,
        numbers: &[Number],
        new: impl Fn(&Self, &Number) -> Int,
    ) -> bool {
        let (mut edited, mut changes_layout) = (None, false);
        for number in numbers {
            let value = self.schema.range(number.variable).clamp(new(self, number));
            if value != number.value {
                let value = self.schema.number(number.variable, value);
                edited
                    .get_or_insert_with(|| base.clone())
                    .set(number.variable, number.turn, value);
                changes_layout |= self.schema.facts(number.variable).states_length;
            }
        }
        if changes_layout {
            edited = edited.and_then(|edited| fit_lengths(self.schema, edited));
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

/// All variables together, then each alone.
fn groups(state: &State) -> Vec<Vec<VariableId>> {
    let all = state.amount_variables();
    let singles = all.iter().map(|&variable| vec![variable]);
    let together = Some(all.clone()).filter(|all| all.len() > 1);
    together.into_iter().chain(singles).collect()
}

/// Gives all numbers of a group the plainest value, or the next.
pub(super) async fn fill(state: &mut State<'_>) {
    for group in groups(state) {
        state.make_plain(&state.numbers(&group)).await;
    }
    // The lengths of many rows or test cases.
    for variable in state.number_variables() {
        let numbers = state.numbers(&[variable]);
        if state.schema.is_length(variable) && numbers.len() > 1 {
            state.change(&numbers, |state, it| state.plain(it, 0)).await;
        }
    }
}

pub(super) async fn fill_chunks(state: &mut State<'_>) {
    for variable in state.amount_variables() {
        let length = state.schema.all_turns(&state.best, variable).len();
        in_chunks(state, length, async |state, turns| {
            let mut numbers: Vec<Number> = turns
                .filter_map(|turn| state.number(variable, turn))
                .collect();
            numbers.retain(|number| number.value.abs() > state.plain(number, 1).abs());
            if numbers.is_empty() {
                return None;
            }
            Some(state.make_plain(&numbers).await)
        })
        .await;
    }
}

/// Changes that keep the order of the numbers, their differences, their ratios or their remainders.
pub(super) async fn run(state: &mut State<'_>) {
    for group in groups(state) {
        if state.numbers(&group).len() < 2 {
            continue;
        }
        rank(state, &group).await;
        for modulus in [2, 10, 12, 100, 1000] {
            let reduce = |state: &State, number: &Number| {
                let modulus = &state.unit(number) * &Int::Small(modulus);
                let origin = state.origin(number);
                &origin + &remainder(&(&number.value - &origin), &modulus)
            };
            state.change_all(&group, reduce).await;
        }
        state
            .change_all(&group, |_, number| number.value.abs())
            .await;
        let whole = |state: &State, number: &Number| {
            &number.value - &remainder(&number.value, &state.unit(number))
        };
        state.change_all(&group, whole).await;
        divide_all(state, &state.numbers(&group)).await;
        subtract_all(state, &state.numbers(&group)).await;
        // What is left of a huge sum: one value for all.
        let numbers = state.numbers(&group);
        if !state.is_small() && group.len() == 1 && !numbers.is_empty() {
            let sum = numbers
                .iter()
                .fold(Int::ZERO, |sum, number| &sum + &number.value);
            let mean = divide(&sum, &numbers.len().into());
            state.change(&numbers, |_, _| mean.clone()).await;
        }
    }
}

/// Equal numbers stay equal, the order stays, and so do the signs.
async fn rank(state: &mut State<'_>, group: &[VariableId]) {
    let numbers = state.numbers(group);
    let mut sorted: Vec<&Int> = numbers.iter().map(|number| &number.value).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |value: &Int| sorted.partition_point(|&other| other < value) as i64;
    let zero = rank(&Int::ZERO);
    let lowest = numbers
        .iter()
        .map(|number| divide(&state.origin(number), &state.unit(number)))
        .min();
    let lowest = lowest
        .and_then(|lowest| lowest.to_i64())
        .unwrap_or(0)
        .max(0);
    for (first, keeps_signs) in [
        (lowest, false),
        (lowest.saturating_add(1), false),
        (1, true),
    ] {
        let new = |state: &State, number: &Number| {
            let steps = match rank(&number.value) {
                rank if keeps_signs && number.value <= Int::ZERO => rank - zero,
                rank if keeps_signs => rank - rank_after_zero(&sorted) + first,
                rank => rank.saturating_add(first),
            };
            &state.unit(number) * &steps.into()
        };
        if state.change(&numbers, new).await {
            return;
        }
    }
}

fn rank_after_zero(sorted: &[&Int]) -> i64 {
    sorted.partition_point(|&other| *other <= Int::ZERO) as i64
}

/// By the highest power of two that keeps the failure. It may come and go with the rounding, so on
/// a small input each power is tried.
pub(super) async fn divide_all(state: &mut State<'_>, numbers: &[Number]) {
    const MAX_SHIFTS_TRIED: u64 = 64;
    let base = state.best.clone();
    let bits = numbers
        .iter()
        .map(|number| number.value.bits())
        .max()
        .unwrap_or(0);
    let is_thorough = state.is_small() && bits <= MAX_SHIFTS_TRIED;
    let mut shift_by = async |shift| {
        let divisor = power_of_two(shift);
        state
            .change_in(&base, numbers, |_, number| divide(&number.value, &divisor))
            .await
    };
    if is_thorough {
        for shift in (1..bits).rev() {
            if shift_by(shift).await {
                return;
            }
        }
    } else if shift_by(1).await {
        bisect(bits, async |more| shift_by(more + 1).await).await;
        return;
    }
    for divisor in [1000, 10, 7, 5, 3].map(Int::Small) {
        let is_exact = numbers
            .iter()
            .all(|number| remainder(&number.value, &divisor) == Int::ZERO);
        if is_exact
            && state
                .change(numbers, |_, number| divide(&number.value, &divisor))
                .await
        {
            return;
        }
    }
}

/// The same amount from each, as much as keeps the failure.
pub(super) async fn subtract_all(state: &mut State<'_>, numbers: &[Number]) {
    let room = |number: &Number| (&number.value - &state.origin(number)).abs();
    let Some(room) = numbers
        .iter()
        .map(room)
        .min()
        .filter(|room| *room > Int::ZERO)
    else {
        return;
    };
    let base = state.best.clone();
    let mut subtract = async |amount: Int| {
        state
            .change_in(&base, numbers, |_, number| lower(&number.value, &amount))
            .await
    };
    for left in 0..3_i64 {
        if room > left.into() && subtract(&room - &left.into()).await {
            return;
        }
    }
    for step in [1, 2].map(Int::Small) {
        if search_amount(&room, &step, &mut subtract).await {
            return;
        }
    }
}
