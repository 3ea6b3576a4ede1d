//! How fast a solution's time or memory grows: on ever larger inputs of one shape, or else on cuts
//! of the input that was too much. Steady growth shows slowness sooner than waiting does.

use std::slice;
use std::time::Duration;

use super::Options;
use super::context::Context;
use super::worker::Worker;
use crate::error::Result;
use crate::executor::{End, Mode, Outcome};
use crate::findings::{Diagnosis, Measurement, Origin, Verdict};
use crate::problem::{Case, Problem, Scale, Stage, largest_number};

const MIN_ELEMENTS: usize = 16;
const LADDER_EFFORT: Duration = Duration::from_secs(3);
/// Below these, a figure is mostly the program's start.
const MIN_MILLISECONDS: u64 = 25;
const MIN_KILOBYTES: u64 = 4 << 10;
/// Below this power, cache misses explain the growth as well.
const MIN_EXPONENT: f64 = 1.4;
/// Shapes are compared at the failing size, halved so many times.
const COMPARED_HALVINGS: u32 = 4;
/// An input with no longer side is slow for its values.
const SHORT_SIDE: usize = 64;
/// A projected time is proof from this many times what would be waited for.
const PROJECTION_MARGIN: u32 = 2;

/// What runs on ever larger inputs took.
#[derive(Clone, Debug, Default)]
pub(super) struct Growth {
    rungs: Vec<Rung>,
}

#[derive(Clone, Copy, Debug)]
struct Rung {
    /// How often its size has to double to be the failing input's.
    halvings: u32,
    elements: usize,
    time: Duration,
    kilobytes: u64,
}

impl Growth {
    /// What the failing input would take if the time went on growing as in the slower of the last two steps.
    pub(super) fn projected(&self) -> Option<Duration> {
        let start = self.rungs.iter().map(|rung| rung.time).min()?;
        let net = |rung: &Rung| (rung.time - start).as_secs_f64();
        let [first, second, last] = self.rungs.last_chunk()?;
        let per_doubling = |from: &Rung, to: &Rung| {
            (net(to) / net(from)).powf(1.0 / f64::from(from.halvings - to.halvings))
        };
        let factor = per_doubling(first, second).min(per_doubling(second, last));
        // A step from the fastest run, which stands for the start, would have any factor.
        let is_measured = net(first) > 0.0 && net(second) * 1000.0 >= MIN_MILLISECONDS as f64;
        let seconds = net(last) * factor.powi(last.halvings as i32);
        Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|_| is_measured && factor > 1.5)
    }

    /// For an input on which one run has passed the limit.
    pub(super) fn proves_too_slow(&self, options: &Options) -> bool {
        (self.projected()).is_some_and(|time| time >= options.full_timeout() * PROJECTION_MARGIN)
    }

    fn diagnosis(&self, is_time: bool) -> Option<Diagnosis> {
        let measurement = |rung: &Rung| Measurement {
            elements: rung.elements,
            amount: if is_time {
                rung.time.as_millis() as u64
            } else {
                rung.kilobytes
            },
        };
        let measured: Vec<Measurement> = self.rungs.iter().map(measurement).collect();
        let least = if is_time {
            MIN_MILLISECONDS
        } else {
            MIN_KILOBYTES
        };
        let (doubled_exponent, from, to) = fit(&measured, least)?;
        Some(Diagnosis::Growth {
            is_time,
            doubled_exponent,
            from,
            to,
        })
    }
}

/// For an input at the limits that took too long. `None` unless the time grows steadily.
pub(super) fn of_failing_shape(worker: &mut Worker<'_>, case: &Case) -> Result<Option<Growth>> {
    let Some(shape) = worker.context.state().failing_shape else {
        return Ok(None);
    };
    let growth = of_shape(worker, case, shape)?;
    Ok(growth.projected().map(|_| growth))
}

pub(super) fn diagnose(
    worker: &mut Worker<'_>,
    case: &Case,
    verdict: Verdict,
) -> Result<Option<Diagnosis>> {
    let is_time = verdict == Verdict::TimeLimit;
    if !is_time && verdict != Verdict::MemoryLimit {
        return Ok(None);
    }
    let known = worker.context.state().growth.clone();
    if let Some(diagnosis) = known.and_then(|growth| growth.diagnosis(is_time)) {
        return Ok(Some(diagnosis));
    }
    if let Some(shape) = costliest_shape(worker, case, is_time)?
        && let Some(diagnosis) = of_shape(worker, case, shape)?.diagnosis(is_time)
    {
        return Ok(Some(diagnosis));
    }
    let cuts = cuts(worker, case.text())?;
    let halvings = 1..cuts.len() as u32 + 1;
    let rungs = cuts.into_iter().zip(halvings).rev();
    Ok(measure(worker, case, rungs)?.diagnosis(is_time))
}

/// Unlike cuts, shapes grow in every size at once, as the cost of N queries on N values needs.
fn of_shape(worker: &mut Worker<'_>, case: &Case, shape: u64) -> Result<Growth> {
    let (context, size) = (worker.context, Extent::of(worker.context, case));
    let halvings = (1..size.largest().max(1).ilog2()).rev();
    let rungs =
        halvings.filter_map(|halvings| Some((draw(context, shape, size, halvings)?, halvings)));
    // A least size, or a fixed part, can keep an input from following its scale.
    let mut last = None::<String>;
    let distinct = rungs.filter(|(input, _)| last.replace(input.clone()).as_ref() != Some(input));
    measure(worker, case, distinct)
}

/// The measure by which an input is large.
#[derive(Clone, Copy)]
enum Extent {
    Side(usize),
    Value(u64),
}

impl Extent {
    fn of(context: &Context<'_>, case: &Case) -> Self {
        let (problem, space) = (context.problem, context.problem.space.as_ref());
        let side = (problem.layout.side(case.text())).min(space.map_or(0, |it| *it.sides().end()));
        match side > SHORT_SIDE {
            true => Self::Side(side),
            false => Self::Value(largest_number(case.text())),
        }
    }

    fn largest(self) -> u64 {
        match self {
            Self::Side(side) => side as u64,
            Self::Value(value) => value,
        }
    }
}

/// The input at the limits with this number, made smaller.
fn draw(context: &Context<'_>, shape: u64, extent: Extent, halvings: u32) -> Option<String> {
    let (problem, mut scale): (_, Scale) = (context.problem, context.problem.scale());
    match extent {
        Extent::Side(side) => scale.max_side = (side >> halvings).max(1),
        Extent::Value(value) => scale.max_value = Some(value >> halvings),
    }
    let mut input = context.drawn(Stage::Limits, context.options.seed, shape, scale)?;
    let is_legal = input.origin == Origin::Made
        && matches!(problem.validate(&mut input, Mode::Fast), Ok(None));
    is_legal.then_some(input.text)
}

fn costliest_shape(worker: &mut Worker<'_>, case: &Case, is_time: bool) -> Result<Option<u64>> {
    let context = worker.context;
    let (extent, effort) = (Extent::of(context, case), context.effort(LADDER_EFFORT));
    if extent.largest() <= SHORT_SIDE as u64 {
        // It is an endless loop, or nothing smaller is large enough to be timed.
        return Ok(None);
    }
    let shapes = 0..context.problem.round_length(Stage::Limits);
    // Each shape is there at lesser sides too.
    let is_full_size = |input: &String| match extent {
        Extent::Side(side) => context.problem.layout.side(input) > side >> (COMPARED_HALVINGS + 1),
        Extent::Value(_) => true,
    };
    let mut costliest = None;
    for shape in shapes.take_while(|_| !effort.is_spent()) {
        if let Some(input) = draw(context, shape, extent, COMPARED_HALVINGS).filter(is_full_size) {
            let outcome = run(worker, case, &input)?;
            let cost = match is_time {
                true => outcome.cpu_time.as_micros() as u64,
                false => outcome.peak_memory_bytes,
            };
            costliest = costliest.max(Some((cost, shape)));
            if outcome.end == End::OutOfTime {
                break;
            }
        }
    }
    Ok(costliest.map(|(_, shape)| shape))
}

fn run(worker: &mut Worker<'_>, case: &Case, input: &str) -> Result<Outcome> {
    let bounds = worker.bounds(worker.context.options.limits.time, slice::from_ref(case));
    worker
        .executor
        .run_fresh(worker.context.problem.request(input, None), bounds)
}

/// Runs the inputs, each with its halvings and the smallest first, for as long as that is quick.
fn measure(
    worker: &mut Worker<'_>,
    case: &Case,
    inputs: impl Iterator<Item = (String, u32)>,
) -> Result<Growth> {
    let (context, mut growth) = (worker.context, Growth::default());
    for (input, halvings) in inputs {
        let outcome = run(worker, case, &input)?;
        if outcome.end != End::Exited(0) || context.is_interrupted() {
            break;
        }
        growth.rungs.push(Rung {
            halvings,
            elements: elements(context.problem, &input),
            time: outcome.cpu_time,
            kilobytes: outcome.peak_memory_bytes >> 10,
        });
        if growth.proves_too_slow(context.options)
            || outcome.cpu_time > context.options.limits.time / 3
        {
            break;
        }
    }
    Ok(growth)
}

fn elements(problem: &Problem, input: &str) -> usize {
    problem.layout.size(input).elements
}

/// Legal cuts of the input, the largest first, each of between a fifth and 70% of the one before.
fn cuts(worker: &Worker<'_>, input: &str) -> Result<Vec<String>> {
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
    (to.elements > from.elements && exponent >= MIN_EXPONENT)
        .then(|| ((2.0 * exponent).round() as u32, from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_steady_growth_is_projected() {
        let projected = |milliseconds: [u64; 4]| {
            let rung = |(halvings, time)| Rung {
                halvings,
                elements: 0,
                time: Duration::from_millis(time),
                kilobytes: 0,
            };
            let rungs = (3..7).rev().zip(milliseconds).map(rung).collect();
            Growth { rungs }.projected().map(|time| time.as_secs())
        };
        assert_eq!(projected([20, 45, 120, 420]), Some(25));
        assert_eq!(
            projected([20, 45, 120, 4020]),
            Some(256),
            "a jump is not projected"
        );
        assert_eq!(projected([20, 400, 410, 420]), None);
        assert_eq!(
            projected([21, 20, 120, 420]),
            None,
            "one step is not steady"
        );
        assert_eq!(projected([20, 21, 24, 36]), None, "too short to measure");
    }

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
