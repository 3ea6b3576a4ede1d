//! How fast a solution's time or memory grows, on ever larger inputs of its slowest shape, or else
//! on cuts of the input that was too much.

use std::slice;
use std::time::Duration;

use crate::error::Result;
use crate::executor::{Bounds, End, Mode, Request};
use crate::findings::{Diagnosis, Measurement, Verdict};
use crate::problem::{Case, Problem, Scale};
use crate::random::random_at;
use crate::search::worker::Worker;

const MIN_ELEMENTS: usize = 16;
const LADDER_EFFORT: Duration = Duration::from_secs(3);
/// Below these, a figure is mostly the program's start.
const MIN_MILLISECONDS: u64 = 25;
const MIN_KILOBYTES: u64 = 4 << 10;
const ENOUGH_MILLISECONDS: u64 = 300;
/// Below this power, cache misses explain the growth as well.
const MIN_EXPONENT: f64 = 1.4;
/// Shapes are compared at the failing side, halved so many times.
const HALVINGS: u32 = 4;

pub(super) fn diagnose(
    worker: &mut Worker<'_>,
    case: &Case,
    verdict: Verdict,
) -> Result<Option<Diagnosis>> {
    let is_time = verdict == Verdict::TimeLimit;
    if !is_time && verdict != Verdict::MemoryLimit {
        return Ok(None);
    }
    let bounds = worker.bounds(worker.context.options.limits.time, slice::from_ref(case));
    let shapes = shape_ladder(worker, case, is_time, bounds)?;
    if let Some(growth) = measure(worker, shapes, is_time, bounds)? {
        return Ok(Some(growth));
    }
    let cuts = ladder(worker, case.text())?;
    measure(worker, cuts, is_time, bounds)
}

/// Of the shape that costs most, the largest input first. Unlike cuts, these grow in every size at
/// once, as the cost of N queries on N values needs.
fn shape_ladder(
    worker: &mut Worker<'_>,
    case: &Case,
    is_time: bool,
    bounds: Bounds,
) -> Result<Vec<String>> {
    let context = worker.context;
    let (problem, effort) = (context.problem, context.effort(LADDER_EFFORT));
    let Some(space) = problem.space.as_deref() else {
        return Ok(Vec::new());
    };
    let side = problem.layout.side(case.text()).min(*space.sides().end());
    let draw = |shape: usize, halvings: u32| {
        let scale = Scale {
            max_side: (side >> halvings).max(1),
            ..Scale::FULL
        };
        let mut input = problem.made(space.shape(shape, &mut random_at(0, 0), scale)?);
        let is_legal = matches!(problem.validate(&mut input, Mode::Fast), Ok(None));
        is_legal.then_some(input.text)
    };
    let mut costliest = None;
    for shape in (0..space.shape_names().len()).take_while(|_| !effort.is_spent()) {
        if let Some(input) = draw(shape, HALVINGS) {
            let outcome = worker.executor.run_fresh(Request::stdin(&input), bounds)?;
            let cost = match is_time {
                true => outcome.cpu_time.as_micros() as u64,
                false => outcome.peak_memory_bytes,
            };
            costliest = costliest.max(Some((cost, shape)));
        }
    }
    let rungs = |(_, shape)| (1..=2 * HALVINGS).filter_map(move |halvings| draw(shape, halvings));
    let mut rungs: Vec<String> = costliest.into_iter().flat_map(rungs).collect();
    // A least size, or a fixed part, can keep an input from following its side.
    rungs.dedup_by(|smaller, larger| 10 * smaller.len() > 7 * larger.len());
    Ok(rungs)
}

/// Runs the inputs from the last and smallest, for as long as that is quick.
fn measure(
    worker: &mut Worker<'_>,
    ladder: Vec<String>,
    is_time: bool,
    bounds: Bounds,
) -> Result<Option<Diagnosis>> {
    let context = worker.context;
    let least = if is_time {
        MIN_MILLISECONDS
    } else {
        MIN_KILOBYTES
    };
    let mut measured: Vec<Measurement> = Vec::new();
    for input in ladder.into_iter().rev() {
        let outcome = worker.executor.run_fresh(Request::stdin(&input), bounds)?;
        if outcome.end != End::Exited(0) {
            break;
        }
        let milliseconds = outcome.cpu_time.as_millis() as u64;
        measured.push(Measurement {
            elements: elements(context.problem, &input),
            amount: match is_time {
                true => milliseconds,
                false => outcome.peak_memory_bytes >> 10,
            },
        });
        if milliseconds >= ENOUGH_MILLISECONDS && fit(&measured, least).is_some() {
            break;
        }
    }
    Ok(
        fit(&measured, least).map(|(doubled_exponent, from, to)| Diagnosis::Growth {
            is_time,
            doubled_exponent,
            from,
            to,
        }),
    )
}

fn elements(problem: &Problem, input: &str) -> usize {
    problem.layout.size(input).elements
}

/// Legal cuts of the input, the largest first, each of between a fifth and 70% of the one before.
fn ladder(worker: &Worker<'_>, input: &str) -> Result<Vec<String>> {
    let problem = worker.context.problem;
    let (mut rungs, mut size) = (Vec::<String>::new(), elements(problem, input));
    let effort = worker.context.effort(LADDER_EFFORT);
    for pass in &problem.passes {
        let top = rungs.last().map_or(input, String::as_str);
        let Some(mut shrinker) = pass.start(problem, top) else {
            continue;
        };
        let mut current = size;
        while size > MIN_ELEMENTS
            && !effort.is_spent()
            && let Some(candidate) = shrinker.propose()
        {
            let (count, mut cut) = (elements(problem, &candidate), problem.made(candidate));
            if (size / 5..current).contains(&count)
                && problem.validate(&mut cut, Mode::Fast)?.is_none()
            {
                shrinker.accept();
                current = count;
                if 10 * count <= 7 * size {
                    size = count;
                    rungs.push(cut.text);
                }
            }
        }
    }
    Ok(rungs)
}

/// Twice the exponent, from the last measurement and the first that stands clear of the start.
fn fit(measured: &[Measurement], least: u64) -> Option<(u32, Measurement, Measurement)> {
    let start = measured.iter().map(|it| it.amount).min()?;
    let (&to, earlier) = measured.split_last()?;
    let &from = earlier.iter().find(|it| it.amount - start >= least)?;
    let growth = ((to.amount - start) as f64 / (from.amount - start) as f64).ln();
    let exponent = growth / (to.elements as f64 / from.elements as f64).ln();
    (exponent >= MIN_EXPONENT).then(|| ((2.0 * exponent).round() as u32, from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponent_is_read_past_the_time_to_start() {
        let exponent = |cost: fn(u64) -> u64| {
            let measure = |size: u64| Measurement {
                elements: size as usize,
                amount: 80 + cost(size),
            };
            fit(&[1, 10, 20, 40].map(measure), 25).map(|fit| fit.0)
        };
        assert_eq!(exponent(|size| size * size), Some(4));
        assert_eq!(exponent(|size| size.pow(3) / 10), Some(6));
        assert_eq!(exponent(|size| 9 * size), None);
        assert_eq!(exponent(|_| 0), None);
    }
}
