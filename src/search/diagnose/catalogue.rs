//! Naming a known mistake, when one of its models prints what the solution prints.

use super::probe::{Probe, Probes, round_size};
use crate::error::Result;
use crate::problem::builtin::{BuiltIn, Mistake};
use crate::search::worker::Worker;
use crate::search::{Diagnosis, Verdict, same_tokens};

const MIN_MATCHES: usize = 30;
const MIN_FAILING_MATCHES: usize = 5;
/// Inputs drawn, and run on the models alone, in search of telling ones.
const MAX_DRAWS: usize = 3_000;
/// Large inputs are slow to run, on models too, so there are few and they are not the largest.
const LARGE_SIZES: usize = 8;
const MAX_LARGE_BYTES: usize = 400 << 10;

#[derive(Clone, Copy)]
struct Candidate {
    mistake: &'static Mistake,
    model: fn(&str) -> Option<String>,
    matches: usize,
    failing_matches: usize,
}

impl Candidate {
    /// Counts the probe, and returns whether the model is still consistent with the solution.
    fn weigh(&mut self, probe: &Probe) -> bool {
        let Some(output) = (self.model)(&probe.case.input) else {
            return true;
        };
        self.matches += 1;
        self.failing_matches += usize::from(probe.fails());
        matches!(probe.verdict, Verdict::NoneFound | Verdict::WrongAnswer)
            && same_tokens(output.as_bytes(), probe.output.as_bytes())
    }
}

pub(super) fn name_mistake(
    worker: &mut Worker<'_>,
    problem: &dyn BuiltIn,
    probes: &mut Probes,
) -> Result<Option<Diagnosis>> {
    let mut candidates: Vec<Candidate> = problem
        .mistakes()
        .iter()
        .flat_map(|mistake| {
            mistake.models.iter().map(move |&model| Candidate {
                mistake,
                model,
                matches: 0,
                failing_matches: 0,
            })
        })
        .collect();
    // Models may be slow on large inputs, so those come last, when few models are left.
    for small in [true, false] {
        eliminate(
            &mut candidates,
            probes.all.iter().filter(|probe| probe.is_small() == small),
        );
    }
    if candidates.is_empty() {
        return Ok(None);
    }
    if probes.finding().is_small() {
        let weighed = probes.all.len();
        let inputs = telling_inputs(&candidates, problem, probes, round_size(worker).min(120));
        probes.run(worker, inputs)?;
        eliminate(&mut candidates, probes.all[weighed..].iter());
    }
    let lacks_failures = |candidate: &Candidate| candidate.failing_matches < MIN_FAILING_MATCHES;
    if !candidates.is_empty()
        && candidates.iter().all(lacks_failures)
        && probes.finding().verdict == Verdict::WrongAnswer
    {
        let weighed = probes.all.len();
        let inputs = larger_inputs(&candidates, problem, probes);
        probes.run(worker, inputs)?;
        eliminate(&mut candidates, probes.all[weighed..].iter());
    }
    candidates.retain(|candidate| {
        candidate.matches >= MIN_MATCHES && candidate.failing_matches >= MIN_FAILING_MATCHES
    });
    let Some(best) = candidates
        .iter()
        .max_by_key(|candidate| candidate.failing_matches)
    else {
        return Ok(None);
    };
    if candidates
        .iter()
        .any(|other| other.mistake.id != best.mistake.id)
    {
        return Ok(None);
    }
    let Candidate {
        mistake: Mistake {
            id, wrong, mend, ..
        },
        matches,
        failing_matches,
        ..
    } = best;
    let text = tr!(
        "{wrong}\n{mend}\nA model of this mistake printed what yours did on all {matches} inputs compared, {failing_matches} failing ones included.",
        "{wrong}\n{mend}\n이 실수를 흉내 낸 모델이 비교한 입력 {matches}개(틀린 입력 {failing_matches}개 포함) 모두에서 같은 출력을 냈습니다."
    );
    Ok(Some(Diagnosis {
        id: (*id).to_owned(),
        text,
    }))
}

fn eliminate<'p>(candidates: &mut Vec<Candidate>, probes: impl Iterator<Item = &'p Probe>) {
    for probe in probes {
        candidates.retain_mut(|candidate| candidate.weigh(probe));
    }
}

/// New inputs on which models of different mistakes part, and on which a model is wrong.
fn telling_inputs(
    candidates: &[Candidate],
    problem: &dyn BuiltIn,
    probes: &mut Probes,
    wanted: usize,
) -> Vec<String> {
    let one_mistake = candidates
        .iter()
        .all(|candidate| candidate.mistake.id == candidates[0].mistake.id);
    let (mut parting, mut wrong) = (Vec::new(), Vec::new());
    let mut right = String::new();
    for draw in 0..MAX_DRAWS {
        if wrong.len() >= wanted && (one_mistake || parting.len() >= wanted) {
            break;
        }
        let input = probes.draw(problem, draw);
        right.clear();
        if !probes.is_new(&input) || problem.solve(input.as_bytes(), &mut right).is_err() {
            continue;
        }
        let outputs: Vec<String> = candidates
            .iter()
            .filter_map(|candidate| (candidate.model)(&input))
            .collect();
        let differs = |from: &str| {
            outputs
                .iter()
                .any(|output| !same_tokens(output.as_bytes(), from.as_bytes()))
        };
        let kind = match outputs.first() {
            Some(first) if differs(first) => &mut parting,
            _ if differs(&right) => &mut wrong,
            _ => continue,
        };
        if kind.len() < wanted && !kind.contains(&input) {
            kind.push(input);
        }
    }
    parting.extend(wrong);
    parting
}

/// For a mistake that takes a large input to show: the shapes at the limits, at sizes from the
/// counterexample's up, on which a model is wrong.
fn larger_inputs(
    candidates: &[Candidate],
    problem: &dyn BuiltIn,
    probes: &mut Probes,
) -> Vec<String> {
    let side = problem.size(&probes.finding().case.input).side;
    let sides = (0..LARGE_SIZES).map(|step| side + step * side.div_ceil(LARGE_SIZES));
    let shapes = sides.flat_map(|side| {
        problem
            .extremes()
            .iter()
            .map(move |extreme| (side, extreme))
    });
    let built = shapes.map(|(side, extreme)| {
        let mut input = String::new();
        (extreme.build)(&mut probes.random, side, &mut input);
        input
    });
    let shows_a_mistake = |input: &String| {
        let mut right = String::new();
        let mut outputs = candidates
            .iter()
            .filter_map(|candidate| (candidate.model)(input));
        problem.solve(input.as_bytes(), &mut right).is_ok()
            && outputs.any(|output| !same_tokens(output.as_bytes(), right.as_bytes()))
    };
    built
        .filter(|input| input.len() <= MAX_LARGE_BYTES)
        .filter(shows_a_mistake)
        .take(LARGE_SIZES)
        .collect()
}
