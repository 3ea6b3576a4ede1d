//! Searching below the size that the passes reached, since greedy steps stall in local minima.

use std::collections::HashSet;
use std::time::Duration;

use super::reducer::Reducer;
use crate::error::Result;
use crate::problem::{
    Case, Constants, Drawn, Input, InputSpace, Scale, Stage, Stream, Timeout, largest_number,
};
use crate::random::random_at;

const BATCH: usize = 64;
const TINIEST: usize = 32;
const REDRAWS: usize = 20_000;
/// After so many draws in a row that give no new input, few others are that small.
const MAX_IDLE_DRAWS: u64 = 200;
/// Restarts that all end where the first did have found the one minimum there is.
const MAX_IDLE_RESTARTS: u64 = 100;
const MORE_GENERATED: u64 = 512;
/// The nominal cost of drawing an input.
const DRAW_COST: Duration = Duration::from_micros(5);

/// Each way of searching gets `budget` anew. Also says whether every smaller input was tried.
pub(super) fn search(
    reducer: &mut Reducer<'_, '_>,
    best: Case,
    budget: Duration,
) -> Result<(Case, bool)> {
    let problem = reducer.problem;
    let Some(space) = problem.space.as_deref().filter(|_| best.is_small()) else {
        return Ok((best, false));
    };
    reducer.effort = reducer.context.effort(budget);
    let (smaller, is_complete) = space.enumerate_below(problem.layout.size(best.text()));
    let smaller = smaller.filter(|input| problem.fits(input));
    let found = first_failing(reducer, smaller.map(|input| problem.made(input)))?;
    // Everything near one of the very first inputs has then been tried too.
    let is_tiniest = || (space.enumerate().take(TINIEST)).any(|input| input == best.text());
    let is_exhaustive = !reducer.is_spent() && is_complete;
    let is_done = is_exhaustive || !reducer.is_spent() && found.is_none() && is_tiniest();
    reducer.effort = reducer.context.effort(budget);
    let best = match found {
        Some(found) => reducer.run_passes(found)?,
        None => best,
    };
    if is_done {
        return Ok((best, is_exhaustive));
    }
    let best = restart(reducer, space, best)?;
    reducer.effort = reducer.context.effort(budget);
    Ok((redraw(reducer, space, best)?, false))
}

/// Draws inputs that are smaller already, with lower values. They cost one run each, so this finds
/// failures that are too rare for [`restart`].
fn redraw(reducer: &mut Reducer<'_, '_>, space: &dyn InputSpace, best: Case) -> Result<Case> {
    let (problem, layout) = (reducer.problem, &reducer.problem.layout);
    let random = &mut random_at(!reducer.context.options.seed, 2);
    let size = layout.size(best.text());
    let scale = Scale {
        max_side: layout.side(best.text()),
        max_value: Some(largest_number(best.text()).saturating_sub(1)),
    };
    let mut seen = HashSet::new();
    let draws = (0..REDRAWS).map(|_| space.random(random, scale, &[]));
    let mut smaller = draws
        .map(|input| input.filter(|input| layout.size(input) < size && seen.insert(input.clone())));
    // A whole round with nothing new means that few inputs are smaller.
    while !reducer.is_spent() {
        let round: Vec<String> = smaller.by_ref().take(4 * BATCH).flatten().collect();
        if round.is_empty() {
            break;
        }
        let inputs = round.into_iter().filter(|input| problem.fits(input));
        if let Some(found) = first_failing(reducer, inputs.map(|input| problem.made(input)))? {
            let smaller = reducer.run_passes(found)?;
            return redraw(reducer, space, smaller);
        }
    }
    Ok(best)
}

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
    let stream = Stream {
        stage: Stage::Generated,
        seed: reducer.context.options.seed,
        constants: Constants::NONE,
    };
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
        if let Some(case) = reducer.first_failing(reducer.context.usable(batch, Timeout::Short)?)? {
            return Ok(Some(case));
        }
        size = BATCH.min(2 * size);
    }
    Ok(None)
}

/// Shrinks other failures of about the same size, which may stall lower.
fn restart(reducer: &mut Reducer<'_, '_>, space: &dyn InputSpace, mut best: Case) -> Result<Case> {
    let (problem, layout) = (reducer.problem, &reducer.problem.layout);
    let random = &mut random_at(!reducer.context.options.seed, 0);
    let mut parent = best.text().to_owned();
    let (mut drawn, mut last_new, mut idle_restarts) = (HashSet::new(), 0, 0);
    for draw in 0_u64.. {
        reducer.effort.spend(DRAW_COST);
        let is_idle = draw - last_new > MAX_IDLE_DRAWS || idle_restarts == MAX_IDLE_RESTARTS;
        if is_idle || reducer.is_spent() {
            break;
        }
        let scale = Scale {
            max_side: layout.side(best.text()) + 1,
            // Fewer elements may take larger values, so half of the random draws are free.
            max_value: (draw % 4 != 3).then(|| largest_number(best.text()).saturating_add(1)),
        };
        let input = if draw.is_multiple_of(2) {
            space.mutate(&parent, random, scale)
        } else {
            space.random(random, scale, &[])
        };
        let Some(input) = input.filter(|input| input != best.text() && drawn.insert(input.clone()))
        else {
            continue;
        };
        last_new = draw;
        let Some(other) = reducer.failing(problem.made(input), Timeout::Short)? else {
            continue;
        };
        let other = reducer.run_passes(other)?;
        let (size, least) = (layout.size(other.text()), layout.size(best.text()));
        if size.bulk() <= least.bulk() {
            other.text().clone_into(&mut parent);
        }
        idle_restarts += 1;
        if size < least && problem.fits(other.text()) {
            (best, idle_restarts) = (other, 0);
        }
    }
    Ok(best)
}
