//! Lowering one number, several equal ones as one, or two that only fail together.

use std::collections::BTreeSet;

use super::numbers::{
    Number, divide, divide_all, lower, power_of_two, remainder, subtract_all, with_sign_of,
};
use super::{bisect, search_amount};
use crate::format::Int;
use crate::shrink::state::State;

/// How many of the plainest values are tried one by one, before any search.
const PLAIN_VALUES: i64 = 11;
/// A failure that depends on a remainder survives only steps of its modulus.
const STEPS: [i64; 14] = [1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 16, 60, 100, 1000];
/// On a large input, only a variable with at most so many values is lowered value by value.
const MAX_VALUES: usize = 8;
const MAX_FACTOR: i64 = 2000;

pub(super) async fn each(state: &mut State<'_>) {
    for variable in state.number_variables() {
        let mut numbers = state.numbers(&[variable]);
        numbers.retain(|number| number.value != state.origin(number));
        // Cuts have done for a length what a search would.
        if !state.is_small() && (numbers.len() > MAX_VALUES || state.schema.is_length(variable)) {
            continue;
        }
        for number in numbers {
            if let Some(number) = state.number(variable, number.turn) {
                minimize(state, &[number]).await;
            }
        }
    }
}

/// The numbers must be equal.
pub(super) async fn minimize(state: &mut State<'_>, equals: &[Number]) {
    let first = &equals[0];
    let (base, mut value) = (state.best.clone(), first.value.clone());
    let (origin, unit, is_thorough) = (
        state.origin(first),
        state.unit(first),
        state.has_few_elements(),
    );
    let plain = |nth| state.plain(first, nth);
    let mut guesses: Vec<Int> = (0..if is_thorough { PLAIN_VALUES } else { 2 })
        .map(plain)
        .collect();
    if value.is_negative() {
        guesses.extend((1..4).map(|nth| -&plain(nth)));
    }
    guesses.retain(|guess| guess.abs() < value.abs() || value.is_negative() || unit != Int::ONE);
    let mut set = async |new: &Int| state.change_in(&base, equals, |_, _| new.clone()).await;
    for guess in guesses {
        if set(&guess).await {
            return;
        }
    }
    if value.is_negative() && set(&value.abs()).await {
        value = value.abs();
    }
    if is_thorough {
        for guess in likely_values(&value) {
            if guess.abs() < value.abs() && set(&guess).await {
                value = guess;
                break;
            }
        }
    }
    // First the number of digits, so that a search never takes a step for each of 100000.
    let start = value.clone();
    let shifted = |shift| divide(&start, &power_of_two(shift));
    if value.bits() > 8 && set(&shifted(1)).await {
        value = shifted(1 + bisect(start.bits(), async |more| set(&shifted(more + 1)).await).await);
    }
    let steps = &STEPS[..if is_thorough { STEPS.len() } else { 2 }];
    let whole_steps = steps.iter().map(|&step| &unit * &step.into());
    for step in whole_steps.chain((unit != Int::ONE).then_some(Int::ONE)) {
        let start = value.clone();
        let mut subtract = async |amount: Int| {
            let new = lower(&start, &amount);
            let is_accepted = set(&new).await;
            if is_accepted {
                value = new;
            }
            is_accepted
        };
        search_amount(&(&start - &origin).abs(), &step, &mut subtract).await;
    }
}

/// Lower numbers that share something with this one: its last digits or bits, a factor, or its
/// length. Lowest first.
fn likely_values(value: &Int) -> Vec<Int> {
    let mut values = Vec::new();
    let digits = value.abs().to_string().len() as u32;
    for places in (1..digits).filter(|&places| places <= 20 || places + 2 >= digits) {
        let power = Int::power_of_ten(places);
        values.push(remainder(value, &power));
        if places + 2 >= digits || places <= 2 {
            values.push(value - &remainder(value, &power));
        }
        if places + 1 == digits {
            values.push(with_sign_of(value, power));
        }
    }
    values.extend([4, 8, 16, 32, 64].map(|bits| remainder(value, &power_of_two(bits))));
    let mut rest = value.clone();
    for factor in (2..MAX_FACTOR)
        .map(Int::Small)
        .take_while(|_| value.bits() <= 128)
    {
        if rest.abs() > Int::ONE && remainder(&rest, &factor) == Int::ZERO {
            values.extend([divide(value, &factor), factor.clone()]);
            while remainder(&rest, &factor) == Int::ZERO {
                rest = divide(&rest, &factor);
            }
        }
    }
    values.push(rest);
    values.sort_by_key(Int::abs);
    values
}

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
            .any(|number| state.schema.is_length(number.variable))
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
