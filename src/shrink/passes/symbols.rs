//! Plainer characters and words.

use std::ops::Range;

use super::in_chunks;
use crate::format::{Value, VariableId};
use crate::shrink::state::State;
use crate::shrink::symbols::Symbols;

/// How many of the plainest symbols are tried in one place.
const CHOICES: usize = 3;
/// How many symbols are each replaced throughout.
const MAX_REPLACED: usize = 64;

fn variables(state: &State) -> Vec<VariableId> {
    let variables = state.schema.variables();
    variables
        .filter(|&variable| !state.schema.is_number(variable))
        .collect()
}

pub(super) async fn fill(state: &mut State<'_>) {
    for variable in variables(state) {
        if let Some(mut filler) = Filler::new(state, variable) {
            filler.fill(state, 0..usize::MAX).await;
        }
    }
}

pub(super) async fn run(state: &mut State<'_>) {
    replace_throughout(state).await;
    for variable in variables(state) {
        if let Some(mut filler) = Filler::new(state, variable) {
            let length = filler.symbols.ranks.len();
            in_chunks(state, length, async |state, range| {
                filler.fill(state, range).await
            })
            .await;
        }
    }
}

/// Keeps one variable's symbols between attempts, since most chunks need no attempt.
struct Filler {
    symbols: Symbols,
    counted: Vec<u32>,
}

impl Filler {
    fn new(state: &State, variable: VariableId) -> Option<Self> {
        let symbols = Symbols::of(state.schema, &state.best, variable)?;
        let counted = symbols.counted(state.schema);
        Some(Self { symbols, counted })
    }

    /// Puts a plainer symbol in all of these places, but for those that a rule counts. `None` if
    /// they are all as plain as can be.
    async fn fill(&mut self, state: &mut State<'_>, range: Range<usize>) -> Option<bool> {
        let range = range.start..range.end.min(self.symbols.ranks.len());
        let is_free = |rank: &u32| range.len() == 1 || !self.counted.contains(rank);
        let ranks = self.symbols.ranks.get(range.clone())?;
        let highest = ranks.iter().copied().filter(is_free).max()?;
        let mut outcome = None;
        for plainer in (0..highest).filter(is_free).take(CHOICES) {
            let (mut changed, mut edited) = (self.symbols.clone(), state.copy());
            for rank in changed.ranks[range.clone()]
                .iter_mut()
                .filter(|rank| is_free(rank))
            {
                *rank = plainer.min(*rank);
            }
            changed.store(&mut edited);
            if state.attempt(edited).await {
                *self = Self::new(state, self.symbols.variable)?;
                return Some(true);
            }
            outcome = Some(false);
        }
        outcome
    }
}

/// Swaps a symbol with a plainer one in all variables, which keeps what is equal and what is not.
async fn replace_throughout(state: &mut State<'_>) {
    let mut misses = 0;
    for symbols in all_symbols(state) {
        let mut is_used = vec![false; symbols.palette.len()];
        symbols
            .ranks
            .iter()
            .for_each(|&rank| is_used[rank as usize] = true);
        let used: Vec<usize> = (0..is_used.len()).filter(|&rank| is_used[rank]).collect();
        for rank in used.into_iter().take(MAX_REPLACED) {
            // The first unused symbol above each used one keeps the order too.
            let above_used = (0..rank).rev().take_while(|&other| !is_used[other]).last();
            let plainest = (0..rank).take(CHOICES);
            for plainer in plainest
                .chain((0..rank).find(|&other| !is_used[other]))
                .chain(above_used)
            {
                let pair = [&symbols.palette[rank], &symbols.palette[plainer]];
                if swap(state, pair).await {
                    is_used.swap(rank, plainer);
                    misses = 0;
                    break;
                }
                misses += 1;
                if state.gives_up(misses) {
                    return;
                }
            }
        }
    }
}

fn all_symbols(state: &State) -> Vec<Symbols> {
    let symbols = |variable| Symbols::of(state.schema, &state.best, variable);
    variables(state).into_iter().filter_map(symbols).collect()
}

/// If two letters alone cannot be swapped, their other case goes with them, as keys do with doors.
async fn swap(state: &mut State<'_>, pair: [&Value; 2]) -> bool {
    let other_case = pair.map(|symbol| match *symbol {
        Value::Character(it) if it.is_ascii_alphabetic() => {
            Value::Character((it as u8 ^ b' ').into())
        }
        _ => Value::Absent,
    });
    let pairs = [pair, other_case.each_ref()];
    for count in 1..=if other_case.contains(&Value::Absent) {
        1
    } else {
        2
    } {
        let mut edited = state.copy();
        for symbols in all_symbols(state) {
            pairs[..count]
                .iter()
                .copied()
                .fold(symbols, swapped)
                .store(&mut edited);
        }
        if state.attempt(edited).await {
            return true;
        }
    }
    false
}

fn swapped(mut symbols: Symbols, pair: [&Value; 2]) -> Symbols {
    let positions = pair.map(|wanted| symbols.palette.iter().position(|one| one == wanted));
    if let [Some(first), Some(second)] = positions {
        symbols.palette.swap(first, second);
    }
    symbols
}
