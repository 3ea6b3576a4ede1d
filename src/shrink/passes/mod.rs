//! What to try, boldest first, and how the passes search: by chunks, and by bisection.

mod cuts;
mod numbers;
mod single;
mod symbols;
mod thorough;
pub(super) mod walk;

use std::ops::Range;

use super::state::State;
use crate::format::Int;
use cuts::Depth;
use numbers::{divide, power_of_two};

pub(super) async fn run(state: &mut State<'_>) {
    loop {
        let before = state.size;
        round(state).await;
        if state.size == before && !(state.is_small() && thorough::run(state).await) {
            return;
        }
    }
}

async fn round(state: &mut State<'_>) {
    cuts::run(state, Depth::Halves).await;
    // With plain values, many cuts give the same text, and cost no run.
    numbers::fill(state).await;
    symbols::fill(state).await;
    cuts::run(state, Depth::Chunks).await;
    let before = state.size;
    numbers::run(state).await;
    symbols::run(state).await;
    if state.size != before && state.is_small() {
        cuts::run(state, Depth::Chunks).await;
    }
    numbers::fill_chunks(state).await;
    if state.is_small() {
        single::equals(state).await;
    }
    single::each(state).await;
    if state.is_small() {
        single::run(state).await;
    }
}

/// Offers the halves of `0..length`, then the quarters, and so on down to single positions. On a
/// large input it offers only some. `change` gives `None` for a chunk that is plain already.
async fn in_chunks<'a>(
    state: &mut State<'a>,
    length: usize,
    mut change: impl AsyncFnMut(&mut State<'a>, Range<usize>) -> Option<bool>,
) {
    let (mut width, mut attempts) = (narrower(length, false), 0);
    while width > 0 {
        let (before, mut misses) = (state.size, 0);
        for start in (0..length).step_by(width) {
            let Some(is_changed) = change(state, start..length.min(start + width)).await else {
                continue;
            };
            misses = if is_changed { 0 } else { misses + 1 };
            attempts += 1;
            if state.has_tried_enough(attempts) {
                return;
            }
            if state.gives_up(misses) {
                break;
            }
        }
        width = narrower(width, !state.is_small() && state.size == before);
    }
}

/// The next width of chunks, or 0 after 1. After a width that gained nothing, some are skipped.
fn narrower(width: usize, gained_nothing: bool) -> usize {
    match width {
        0 | 1 => 0,
        _ => width.div_ceil(if gained_nothing { 8 } else { 2 }),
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

/// Bisects for the highest multiple of `step`, up to `max`, that `accepts` takes. Of a number
/// beyond 64 bits, only the leading bits are searched.
async fn search_amount(max: &Int, step: &Int, accepts: &mut impl AsyncFnMut(Int) -> bool) -> bool {
    let step = step * &power_of_two(divide(max, step).bits().saturating_sub(63));
    let steps = divide(max, &step).to_i64().unwrap_or(0).unsigned_abs();
    if steps == 0 || !accepts(step.clone()).await {
        return false;
    }
    bisect(steps - 1, async |more| {
        accepts(&step * &Int::Small(more as i64 + 1)).await
    })
    .await;
    true
}
