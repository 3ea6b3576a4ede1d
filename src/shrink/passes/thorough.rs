//! The costly last resorts, for a small input on which all else has stalled.

use std::collections::BTreeSet;

use super::cuts::Cutter;
use super::numbers::{Number, lower};
use crate::format::{Int, Parsed};
use crate::shrink::cut::{Axis, AxisId, CutStyle, Family, Gaps, apply};
use crate::shrink::state::State;

/// On an axis up to this long, every stretch and every pair of positions is cut.
const SHORT_AXIS: usize = 16;
/// The most attempts of each pass here.
const MAX_ATTEMPTS: usize = 400;
/// How far the plainest values of a lone number are tried one by one.
const MAX_PLAIN_VALUES: usize = 128;

/// Stops at the first success, since the cheaper passes may then get further.
pub(super) async fn run(state: &mut State<'_>) -> bool {
    uneven_cuts(state).await
        || plain_combinations(state).await
        || cut_and_more(state).await
        || swap_labels(state).await
}

pub(super) fn axes(state: &State, input: &Parsed) -> Vec<AxisId> {
    let families = Family::all(state.schema).into_iter();
    families
        .flat_map(|family| (0..family.member_count(input)).map(move |turn| family.member(turn)))
        .collect()
}

/// The stretches that halving passes over, and two positions that are apart, such as brackets.
async fn uneven_cuts(state: &mut State<'_>) -> bool {
    for id in axes(state, &state.best) {
        let mut cutter = Cutter::new(state, id);
        cutter.styles.push(CutStyle::Carry { forward: true });
        let length = cutter.axis.length;
        if cutter.holds_nothing() && length > SHORT_AXIS {
            continue;
        }
        let widest = if length <= SHORT_AXIS { length } else { 2 };
        let stretches = (1..=widest)
            .rev()
            .flat_map(|width| (width..=length).map(move |end| Gaps::from(end - width..end)));
        let pairs = (2..length)
            .flat_map(|gap| (gap..length).map(move |last| Gaps::from_iter([last - gap, last])));
        for gaps in stretches
            .chain(pairs)
            .take(MAX_ATTEMPTS / cutter.styles.len() * 2)
        {
            if cutter.cut(state, &gaps).await {
                return true;
            }
        }
    }
    false
}

/// Every way to give a few numbers plain values.
async fn plain_combinations(state: &mut State<'_>) -> bool {
    let numbers = state.numbers(&state.amount_variables());
    let combinations = |radix: usize| {
        radix
            .checked_pow(numbers.len() as u32)
            .filter(|&all| all <= MAX_ATTEMPTS)
    };
    let Some(radix) = (2..=MAX_PLAIN_VALUES).rfind(|&radix| combinations(radix).is_some()) else {
        return false;
    };
    let digit = |code: usize, position: usize| code / radix.pow(position as u32) % radix;
    let mut codes: Vec<usize> = (0..combinations(radix).unwrap_or(0)).collect();
    codes.sort_by_key(|&code| {
        (0..numbers.len())
            .map(|position| digit(code, position))
            .sum::<usize>()
    });
    for code in codes {
        let new = |state: &State, number: &Number| {
            let position = numbers.iter().position(|other| std::ptr::eq(other, number));
            state.plain(number, digit(code, position.unwrap_or(0)) as i64)
        };
        if state.change(&numbers, new).await {
            return true;
        }
    }
    false
}

/// Gives a vertex that occurs often the lower number of one that occurs less.
async fn swap_labels(state: &mut State<'_>) -> bool {
    let mut variables: Vec<_> = state
        .schema
        .pointers()
        .iter()
        .map(|one| one.variable)
        .collect();
    variables.dedup();
    let numbers = state.numbers(&variables);
    let labels: BTreeSet<&Int> = numbers.iter().map(|number| &number.value).collect();
    let pairs = labels
        .iter()
        .flat_map(|&high| labels.range::<&Int, _>(..high).map(move |&low| (low, high)));
    for (low, high) in pairs.take(MAX_ATTEMPTS) {
        let swap = |_: &State, number: &Number| match &number.value {
            value if value == low => high.clone(),
            value if value == high => low.clone(),
            value => value.clone(),
        };
        if state.change(&numbers, swap).await {
            return true;
        }
    }
    false
}

/// Each way to cut one position from a short axis.
fn single_cuts(state: &State, input: &Parsed) -> Vec<Parsed> {
    let mut cuts = Vec::new();
    for id in axes(state, input) {
        let axis = Axis::new(state.schema, input, id);
        let styles = CutStyle::all(state.schema, &axis);
        for position in (0..axis.length).take_while(|_| axis.length <= SHORT_AXIS) {
            let gaps = Gaps::from(position..position + 1);
            let cut = |&style: &CutStyle| apply(state.schema, input, &axis, &gaps, style);
            cuts.extend(styles.iter().filter_map(cut).take(2));
        }
    }
    cuts
}

/// Cuts one position, and makes up for it with a second cut, or with a change to one number.
async fn cut_and_more(state: &mut State<'_>) -> bool {
    let cuts = single_cuts(state, &state.best);
    let share = MAX_ATTEMPTS / cuts.len().max(1);
    let variables = state.amount_variables();
    let mut amounts: Vec<Int> = state
        .numbers(&variables)
        .iter()
        .map(|one| one.value.abs())
        .collect();
    amounts.push(Int::ONE);
    amounts.sort_unstable();
    amounts.dedup();
    for cut in &cuts {
        for twice_cut in single_cuts(state, cut).into_iter().take(share) {
            if state.attempt(twice_cut).await {
                return true;
            }
        }
        let numbers = state.numbers_in(cut, &variables);
        let changes = amounts.iter().flat_map(|amount| {
            numbers
                .iter()
                .flat_map(move |one| [(one, lower(&one.value, amount)), (one, &one.value + amount)])
        });
        for (number, new) in changes.take(share) {
            if state
                .change_in(cut, std::slice::from_ref(number), |_, _| new.clone())
                .await
            {
                return true;
            }
        }
    }
    false
}
