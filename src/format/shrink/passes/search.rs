//! How the passes search: by chunks, and by bisection.

use std::ops::Range;

use super::numbers::{divide, power_of_two};
use crate::format::Int;
use crate::format::shrink::state::State;

/// Offers the halves of `0..length`, then the quarters, and so on down to single positions. On a
/// large input, it stops once chunks of two sizes in a row were all offered in vain.
pub(super) async fn in_chunks<'a>(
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
pub(super) async fn bisect(max: u64, mut accepts: impl AsyncFnMut(u64) -> bool) -> u64 {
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
pub(super) async fn search_amount(
    max: &Int,
    step: &Int,
    accepts: &mut impl AsyncFnMut(Int) -> bool,
) -> bool {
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
