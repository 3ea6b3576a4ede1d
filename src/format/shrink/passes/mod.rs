//! What to try, boldest first.

mod bulk;
mod cuts;
mod number;
mod numbers;
mod pairs;
mod symbols;
mod thorough;

use std::ops::Range;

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
    number::each(state).await;
    if state.is_small() {
        pairs::run(state).await;
    }
}

/// Offers the halves of `0..length`, then the quarters, and so on down to single positions. On a
/// large input, it stops once chunks of two sizes in a row were all offered in vain.
async fn in_chunks<'a>(
    state: &mut State<'a>,
    length: usize,
    mut change: impl AsyncFnMut(&mut State<'a>, Range<usize>) -> Option<bool>,
) {
    let (mut width, mut barren_sizes) = (length, 0);
    while width > 1 && barren_sizes < 2 {
        width = width.div_ceil(2);
        let mut misses = 0;
        for start in (0..length).step_by(width) {
            // `None` means that the chunk is plain already.
            match change(state, start..length.min(start + width)).await {
                Some(true) => (misses, barren_sizes) = (0, 0),
                Some(false) => misses += 1,
                None => {}
            }
            if state.gives_up(misses) {
                barren_sizes += 1;
                break;
            }
        }
    }
}

/// The highest number up to `max` that `accepts` takes, if it takes all below that one. It is never
/// asked about 0.
async fn bisect(max: u64, mut accepts: impl AsyncFnMut(u64) -> bool) -> u64 {
    let (mut good, mut limit) = (0, max);
    while good < limit {
        let middle = limit - (limit - good) / 2;
        if accepts(middle).await {
            good = middle;
        } else {
            limit = middle - 1;
        }
    }
    good
}
