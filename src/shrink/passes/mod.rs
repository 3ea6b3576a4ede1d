//! What to try, boldest first.

mod bulk;
mod cuts;
mod numbers;
mod pairs;
mod search;
mod single;
mod symbols;
mod thorough;

use super::state::State;
use cuts::Depth;

/// A large input is left alone once a round takes less than one part in so many off it.
const MIN_GAIN: usize = 50;

pub(super) async fn run(state: &mut State<'_>) {
    loop {
        let before = state.size;
        round(state).await;
        if state.is_small() {
            if state.size == before {
                thorough::run(state).await;
            }
            if state.size == before {
                return;
            }
        } else if state.size.side > before.side - before.side / MIN_GAIN {
            return;
        }
    }
}

async fn round(state: &mut State<'_>) {
    cuts::run(state, Depth::Halves).await;
    // With plain values, many cuts give the same text, and cost no run.
    bulk::fill(state).await;
    symbols::fill(state).await;
    cuts::run(state, Depth::Chunks).await;
    let before = state.size;
    bulk::run(state).await;
    symbols::run(state).await;
    if state.size != before && state.is_small() {
        cuts::run(state, Depth::Chunks).await;
    }
    bulk::fill_chunks(state).await;
    if state.is_small() {
        pairs::equals(state).await;
    }
    single::each(state).await;
    if state.is_small() {
        pairs::run(state).await;
    }
}
