//! Trying every input up to a size, so that a pass can say what it has ruled out.

use crate::error::Result;
use crate::findings::Exhausted;
use crate::problem::{Problem, Scale, Timeout, largest_number};
use crate::search::worker::{Candidate, Worker};

/// Longest sides with highest numbers. Each holds all inputs of the one before.
const BOXES: [(usize, u64); 11] = [
    (2, 2),
    (2, 3),
    (3, 3),
    (3, 4),
    (4, 4),
    (4, 5),
    (5, 5),
    (6, 6),
    (8, 12),
    (8, 100),
    (8, 1000),
];
const BATCH: usize = 64;

/// The largest box that has at most `limit` inputs, with those inputs.
fn largest_box(problem: &Problem, limit: u64) -> Option<(Exhausted, Vec<String>)> {
    let (space, mut largest) = (problem.space.as_deref()?, None);
    for (max_side, max_value) in BOXES {
        let max_side = max_side.min(problem.scale().max_side);
        let scale = Scale {
            max_side,
            max_value: Some(max_value),
        };
        let Some(mut inputs) = space.all_inputs(scale, limit) else {
            break;
        };
        // A lower bound of the format wins over a scale.
        let mut longest = None;
        inputs.retain(|input| {
            let side = problem.layout.side(input);
            let is_inside = side <= max_side && largest_number(input) <= max_value;
            longest = longest.max(is_inside.then_some(side));
            is_inside
        });
        if let Some(max_side) = longest {
            let exhausted = Exhausted {
                inputs: inputs.len() as u64,
                max_side,
                max_value: inputs.iter().map(|it| largest_number(it)).max()?,
            };
            largest = Some((exhausted, inputs));
        }
    }
    largest
}

/// Tries up to `limit` inputs while `has_time`, given the share that is done, and says how many. If
/// they make up a whole box and all were compared, that is noted.
pub(super) fn exhaust(
    worker: &mut Worker<'_>,
    limit: u64,
    has_time: impl Fn(f64) -> bool,
) -> Result<(u64, Option<Candidate>)> {
    let context = worker.context;
    let Some((exhausted, inputs)) = largest_box(context.problem, limit) else {
        return Ok((0, None));
    };
    let (mut tried, mut compared) = (0, 0);
    let mut rest = &inputs[..];
    // Batches start small in case the programs are slow.
    while let Some(batch) = rest.split_off(..rest.len().min(BATCH).min(tried as usize + 1))
        && !batch.is_empty()
    {
        let batch = batch.iter().map(|text| context.problem.made(text.clone()));
        let cases = context.usable(batch, Timeout::Short)?;
        // The first runs of a solution have been audited already.
        let (count, candidate) = worker.first_failure(&cases, limit + tried, None)?;
        compared += context.note_tried(&cases[..count]);
        tried += count as u64;
        if candidate.is_some() || !rest.is_empty() && !has_time(tried as f64 / inputs.len() as f64)
        {
            return Ok((tried, candidate));
        }
    }
    if compared == exhausted.inputs {
        context.state().exhausted = Some(exhausted);
    }
    Ok((tried, None))
}
