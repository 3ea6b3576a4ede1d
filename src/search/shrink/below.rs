//! Smaller failures among a problem's own inputs.

use super::reducer::Reducer;
use crate::error::Result;
use crate::problem::{Case, Drawn, Input, Stage, Stream, Timeout};
use crate::shrink::search::Predicate;

const BATCH: usize = 64;
const MORE_GENERATED: u64 = 512;

/// A corpus holds a smallest input for each known mistake.
pub(super) fn smallest_stored(reducer: &mut Reducer<'_, '_>, best: Case) -> Result<Case> {
    let layout = &reducer.problem.layout;
    let size = layout.size(best.text());
    let mut stored = reducer.problem.stored();
    stored.retain(|input| layout.size(&input.text) < size);
    stored.sort_by_cached_key(|input| layout.size(&input.text));
    Ok(first_failing(reducer, stored.into_iter())?.unwrap_or(best))
}

/// The smallest failure among more of the generators' own inputs, if it is smaller than `case`.
pub(super) fn smallest_generated(
    reducer: &mut Reducer<'_, '_>,
    case: &Case,
) -> Result<Option<Case>> {
    let (problem, layout) = (reducer.problem, &reducer.problem.layout);
    let stream = Stream::plain(Stage::Generated, reducer.context.options.seed);
    let (mut best, mut number) = (None, 0);
    while number < MORE_GENERATED && !reducer.is_spent() {
        // Batches start small in case the generator is slow.
        let drawn = problem.draw(stream, number..number + (number + 1).min(BATCH as u64))?;
        if drawn.is_empty() {
            break;
        }
        number += drawn.len() as u64;
        let size = layout.size(best.as_ref().unwrap_or(case).text());
        let mut smaller: Vec<Input> = drawn.into_iter().filter_map(Drawn::into_input).collect();
        smaller.retain(|input| layout.size(&input.text) < size);
        smaller.sort_by_cached_key(|input| layout.size(&input.text));
        best = first_failing(reducer, smaller.into_iter())?.or(best);
    }
    Ok(best)
}

pub(super) fn first_failing(
    reducer: &mut Reducer<'_, '_>,
    mut inputs: impl Iterator<Item = Input>,
) -> Result<Option<Case>> {
    // Batches start small in case the oracle is slow.
    let mut size = 1;
    while !reducer.is_spent() {
        let batch: Vec<Input> = inputs.by_ref().take(size).collect();
        if batch.is_empty() {
            break;
        }
        if let Some(case) =
            reducer.first_failing_case(reducer.context.usable(batch, Timeout::Short)?)?
        {
            return Ok(Some(case));
        }
        size = BATCH.min(2 * size);
    }
    Ok(None)
}
