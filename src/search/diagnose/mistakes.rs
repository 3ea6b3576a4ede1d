//! Naming a known mistake, when one of its models prints what the solution prints.

use super::probe::{Probe, Probes, round_size};
use crate::error::Result;
use crate::findings::{Diagnosis, Verdict};
use crate::problem::compare::same_words;
use crate::problem::{Answer, Input, InputSpace, Problem, Scale, Timeout};
use crate::search::worker::Worker;

const MIN_MATCHES: usize = 30;
const MIN_FAILING_MATCHES: usize = 5;
/// Inputs drawn, and run on the models alone, in search of ones that tell them apart.
const MAX_DRAWS: usize = 3_000;
/// Large inputs are slow to run, on models too, so there are few and they are not the largest.
const LARGE_SIZES: usize = 8;
const MAX_LARGE_BYTES: usize = 400 << 10;

/// One wrong program, and on how many probes it has printed what the solution did.
#[derive(Clone, Copy)]
struct Model {
    mistake: &'static str,
    run: fn(&str) -> Option<String>,
    matches: usize,
    failing_matches: usize,
}

impl Model {
    /// Counts the probe, and returns whether the model is still consistent with the solution.
    fn compare(&mut self, probe: &Probe) -> bool {
        let Some(output) = (self.run)(&probe.input) else {
            return true;
        };
        self.matches += 1;
        self.failing_matches += usize::from(probe.fails());
        matches!(probe.verdict, Verdict::NoneFound | Verdict::WrongAnswer)
            && same_words(output, &probe.output)
    }
}

pub(super) fn diagnose(worker: &mut Worker<'_>, probes: &mut Probes) -> Result<Option<Diagnosis>> {
    let problem = worker.context.problem;
    let mut models: Vec<Model> = (problem.mistakes.iter())
        .flat_map(|mistake| {
            (mistake.models.iter()).map(|&run| Model {
                mistake: mistake.id,
                run,
                matches: 0,
                failing_matches: 0,
            })
        })
        .collect();
    // Models may be slow on large inputs, so those come last, when few models are left.
    for small in [true, false] {
        eliminate(
            &mut models,
            probes.all.iter().filter(|probe| probe.is_small == small),
        );
    }
    let Some(space) = problem.space.as_deref().filter(|_| !models.is_empty()) else {
        return Ok(None);
    };
    if probes.finding().is_small {
        let (compared, wanted) = (probes.all.len(), round_size(worker).min(120));
        let inputs = distinguishing_inputs(&models, problem, space, probes, wanted);
        probes.run(worker, inputs)?;
        eliminate(&mut models, probes.all[compared..].iter());
    }
    let lacks_failures = |model: &Model| model.failing_matches < MIN_FAILING_MATCHES;
    if !models.is_empty()
        && models.iter().all(lacks_failures)
        && probes.finding().verdict == Verdict::WrongAnswer
    {
        let compared = probes.all.len();
        let inputs = larger_inputs(&models, problem, space, probes);
        probes.run(worker, inputs)?;
        eliminate(&mut models, probes.all[compared..].iter());
    }
    models.retain(|model| model.matches >= MIN_MATCHES && !lacks_failures(model));
    let best = models.iter().max_by_key(|model| model.failing_matches);
    let best = best.filter(|best| models.iter().all(|other| other.mistake == best.mistake));
    Ok(best.map(|best| Diagnosis::Mistake {
        id: best.mistake.to_owned(),
        count: best.matches,
        failing: best.failing_matches,
    }))
}

fn eliminate<'p>(models: &mut Vec<Model>, probes: impl Iterator<Item = &'p Probe>) {
    for probe in probes {
        models.retain_mut(|model| model.compare(probe));
    }
}

/// What the models print, and whether any of them is wrong.
fn outputs(models: &[Model], problem: &Problem, input: &Input) -> (Vec<String>, bool) {
    let outputs: Vec<String> = models
        .iter()
        .filter_map(|model| (model.run)(&input.text))
        .collect();
    let is_wrong = match problem.answer(input, Timeout::Short) {
        Ok(Answer::Known(right)) => outputs.iter().any(|output| !same_words(output, &right)),
        _ => false,
    };
    (outputs, is_wrong)
}

/// New inputs on which the models differ, and on which a model is wrong.
fn distinguishing_inputs(
    models: &[Model],
    problem: &Problem,
    space: &dyn InputSpace,
    probes: &mut Probes,
    wanted: usize,
) -> Vec<Input> {
    let one_mistake = models
        .iter()
        .all(|model| model.mistake == models[0].mistake);
    let (mut differing, mut wrong) = (Vec::new(), Vec::new());
    for draw in 0..MAX_DRAWS {
        if wrong.len() >= wanted && (one_mistake || differing.len() >= wanted) {
            break;
        }
        let Some(text) = probes
            .draw(problem, space, draw)
            .filter(|text| probes.is_new(text))
        else {
            continue;
        };
        let input = problem.made(text);
        let kind = match outputs(models, problem, &input) {
            (outputs, _)
                if outputs
                    .iter()
                    .any(|output| !same_words(output, &outputs[0])) =>
            {
                &mut differing
            }
            (_, true) => &mut wrong,
            (_, false) => continue,
        };
        if kind.len() < wanted && !kind.contains(&input) {
            kind.push(input);
        }
    }
    differing.extend(wrong);
    differing
}

/// For a mistake that takes a large input to show: the shapes at the limits, at sizes from the
/// counterexample's up, on which a model is wrong.
fn larger_inputs(
    models: &[Model],
    problem: &Problem,
    space: &dyn InputSpace,
    probes: &mut Probes,
) -> Vec<Input> {
    let (side, shapes) = (
        problem.layout.side(&probes.finding().input),
        space.shape_names().len(),
    );
    let sides = (0..LARGE_SIZES).map(|step| side + step * side.div_ceil(LARGE_SIZES));
    sides
        .flat_map(|side| (0..shapes).map(move |shape| (side, shape)))
        .filter_map(|(max_side, shape)| {
            space.shape(
                shape,
                &mut probes.random,
                Scale {
                    max_side,
                    ..Scale::FULL
                },
            )
        })
        .filter(|text| text.len() <= MAX_LARGE_BYTES)
        .map(|text| problem.made(text))
        .filter(|input| outputs(models, problem, input).1)
        .take(LARGE_SIZES)
        .collect()
}
