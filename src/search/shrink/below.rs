//! Searching below the size that cutting reached, since greedy cuts stall in local minima.

use std::time::Duration;

use super::shrinker::Shrinker;
use crate::error::Result;
use crate::problem::builtin::{BuiltIn, random_at};
use crate::search::Case;
use crate::search::cost::Effort;
use crate::search::worker::SMALL_INPUT_BYTES;

const BATCH: usize = 64;
const MORE_GENERATED: u64 = 512;
/// The nominal cost of drawing an input.
const DRAW_COST: Duration = Duration::from_micros(5);

/// Each way of searching gets a new `effort`.
pub(super) fn search(
    shrinker: &mut Shrinker<'_, '_>,
    best: Case,
    seed: u64,
    effort: impl Fn() -> Effort,
) -> Result<Case> {
    let Some(model) = shrinker
        .worker
        .task
        .model()
        .filter(|_| best.input.len() <= SMALL_INPUT_BYTES)
    else {
        return Ok(best);
    };
    shrinker.effort = effort();
    let bulk = model.size(&best.input).bulk();
    let task = shrinker.worker.task;
    let lesser = model
        .enumerate()
        .take_while(|input| model.size(input).bulk() < bulk)
        .filter(|input| task.admits(input));
    let least = first_failing(shrinker, lesser)?;
    let exhausted = !shrinker.effort.is_spent();
    shrinker.effort = effort();
    match least {
        Some(least) => shrinker.cut(least),
        None if exhausted => Ok(best),
        None => cut_from_elsewhere(shrinker, model, best, seed),
    }
}

/// The corpus holds a smallest input for each known mistake.
pub(super) fn smallest_stored(shrinker: &mut Shrinker<'_, '_>, best: Case) -> Result<Case> {
    let task = shrinker.worker.task;
    let size = task.size(&best.input);
    let mut stored = task.stored_inputs();
    stored.retain(|input| task.size(input) < size);
    stored.sort_by_cached_key(|input| task.size(input));
    Ok(first_failing(shrinker, stored.into_iter())?.unwrap_or(best))
}

/// For a problem without a model: the smallest failure among more of the generator's own inputs.
pub(super) fn smallest_generated(
    shrinker: &mut Shrinker<'_, '_>,
    mut best: Case,
    seed: u64,
) -> Result<Case> {
    let task = shrinker.worker.task;
    let mut number = 0;
    while number < MORE_GENERATED && !shrinker.effort.is_spent() {
        // Batches start small in case the generator is slow.
        let mut batch = vec![Case::default(); (number as usize + 1).min(BATCH)];
        let filled = shrinker
            .worker
            .examiner
            .generate(seed, number, &mut batch)?;
        if filled == 0 {
            break;
        }
        number += filled as u64;
        batch.truncate(filled);
        let size = task.size(&best.input);
        batch.retain(|case| task.size(&case.input) < size);
        batch.sort_by_cached_key(|case| task.size(&case.input));
        if let Some(index) = shrinker.first_failing(&batch)? {
            best = batch.swap_remove(index);
        }
    }
    Ok(best)
}

pub(super) fn first_failing(
    shrinker: &mut Shrinker<'_, '_>,
    mut inputs: impl Iterator<Item = String>,
) -> Result<Option<Case>> {
    while !shrinker.effort.is_spent() {
        let mut batch = Vec::with_capacity(BATCH);
        for input in inputs.by_ref().take(BATCH) {
            batch.extend(shrinker.worker.case(input)?);
        }
        if batch.is_empty() {
            break;
        }
        if let Some(index) = shrinker.first_failing(&batch)? {
            return Ok(Some(batch.swap_remove(index)));
        }
    }
    Ok(None)
}

/// Cuts down other failures of about the same size, which may stall lower.
fn cut_from_elsewhere(
    shrinker: &mut Shrinker<'_, '_>,
    model: &dyn BuiltIn,
    mut best: Case,
    seed: u64,
) -> Result<Case> {
    let random = &mut random_at(!seed, 0);
    let mut wanderer = best.input.clone();
    for draw in 0_u64.. {
        shrinker.effort.spend(DRAW_COST);
        if shrinker.effort.is_spent() {
            break;
        }
        let max_side = model.size(&best.input).side + 1;
        let mut input = String::new();
        if draw.is_multiple_of(2) {
            model.mutate(&wanderer, random, max_side, &mut input);
        } else {
            model.random(random, max_side, &mut input);
        }
        let Some(other) = shrinker.failing(input)? else {
            continue;
        };
        let other = shrinker.cut(other)?;
        let (size, least) = (model.size(&other.input), model.size(&best.input));
        if size.bulk() <= least.bulk() {
            wanderer.clone_from(&other.input);
        }
        if size < least && shrinker.worker.task.admits(&other.input) {
            best = other;
        }
    }
    Ok(best)
}
