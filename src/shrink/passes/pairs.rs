//! Lowering numbers that only fail together.

use std::collections::BTreeSet;

use super::bulk::{divide_all, subtract_all};
use super::numbers::{Number, lower, remainder};
use super::search::search_amount;
use super::single::minimize;
use crate::format::Int;
use crate::shrink::state::State;

/// Each number is paired with so many that follow it.
const REACH: usize = 8;
const MAX_PAIRS: usize = 60;

/// A failure often rests on two values being equal, so that neither can change alone.
pub(super) async fn equals(state: &mut State<'_>) {
    let variables = state.amount_variables();
    let values: BTreeSet<Int> = state
        .numbers(&variables)
        .into_iter()
        .map(|one| one.value)
        .collect();
    for value in values {
        let mut equals = state.numbers(&variables);
        equals.retain(|number| number.value == value);
        if equals.len() > 1 {
            minimize(state, &equals).await;
        }
    }
}

pub(super) async fn run(state: &mut State<'_>) {
    let mut numbers = state.numbers(&state.number_variables());
    numbers.retain(|number| number.value != state.origin(number));
    let pairs = (1..=REACH).flat_map(|gap| numbers.iter().zip(numbers.iter().skip(gap)));
    for (first, second) in pairs.take(MAX_PAIRS) {
        let current = |state: &State| {
            let [first, second] = [first, second].map(|old| state.number(old.variable, old.turn));
            Some([first?, second?])
        };
        if let Some(pair) = current(state) {
            subtract_all(state, &pair).await;
        }
        if [first, second]
            .iter()
            .any(|number| state.model.is_length(number.variable))
        {
            continue;
        }
        if let Some(pair) = current(state) {
            divide_all(state, &pair).await;
        }
        if let Some([first, second]) = current(state) {
            let (low, high) = if first.value.abs() <= second.value.abs() {
                (first, second)
            } else {
                (second, first)
            };
            // A step of Euclid's algorithm keeps the common divisors.
            let reduced = |_: &State, _: &Number| remainder(&high.value, &low.value.abs());
            if !state.change(std::slice::from_ref(&high), reduced).await {
                move_amount(state, low, high).await;
            }
        }
    }
}

/// Keeps the sum of two numbers, and makes one of them plain.
async fn move_amount(state: &mut State<'_>, from: Number, to: Number) {
    let base = state.best.clone();
    let room = (&from.value - &state.origin(&from)).abs();
    let pair = [from.clone(), to];
    let mut shift = async |amount: Int| {
        let lowered = lower(&from.value, &amount);
        let new = |_: &State, number: &Number| {
            if (number.variable, number.turn) == (from.variable, from.turn) {
                lowered.clone()
            } else {
                &number.value + &(&from.value - &lowered)
            }
        };
        state.change_in(&base, &pair, new).await
    };
    if !shift(room.clone()).await && !shift(&room - &Int::ONE).await {
        search_amount(&room, &Int::ONE, &mut shift).await;
    }
}
