//! Inputs from the generators, and the validator's word on them.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;

use rand::Rng;

use super::folder;
use super::helper::{BOUNDS, Helper, excerpt, last_words, succeeded};
use super::lock;
use super::task::OwnProblem;
use super::worker::{Care, Worker};
use crate::error::{Error, Result};
use crate::problem::builtin::random_at;
use crate::run::{End, Outcome, Request};

/// Several generators take turns, each making so many inputs in a row.
const TURN: u64 = 16;

/// The first argument of a generator. It fits any language's plain integer.
pub(super) fn generator_seed(seed: u64, number: u64) -> u32 {
    random_at(seed, number).next_u32() >> 1
}

/// An input and where it came from.
pub(super) struct Made<'a> {
    pub input: String,
    pub generator: &'a Helper,
    pub seed: Option<u32>,
}

impl Made<'_> {
    /// Completes "… failed".
    pub(super) fn occasion(&self) -> String {
        occasion(self.generator, self.seed, &self.input)
    }
}

pub(super) fn occasion(generator: &Helper, seed: Option<u32>, input: &str) -> String {
    let (name, input) = (generator.name(), excerpt(input));
    let seed = seed.map_or(String::new(), |seed| {
        tr!(" with seed {seed}", "(시드 {seed})")
    });
    tr!(
        "on this input from {name}{seed}:{input}",
        "{name}{seed}에서 나온 입력:{input}"
    )
}

/// The latest generated inputs by their hashes, each with its generator and seed.
#[derive(Default)]
pub(super) struct Recent {
    hasher: RandomState,
    made: Mutex<VecDeque<(u64, usize, u32)>>,
}

impl Recent {
    const MAX: usize = 1 << 16;

    /// Returns whether these complete a first turn in which every input was the same.
    fn record(&self, generator: usize, batch: &[Result<Made>]) -> bool {
        let entries: Vec<_> = batch
            .iter()
            .flatten()
            .filter_map(|made| Some((self.hasher.hash_one(&made.input), generator, made.seed?)))
            .collect();
        let mut made = lock(&self.made);
        let (turn, before) = (TURN as usize, made.len());
        made.extend(entries);
        let is_stuck = before < turn
            && made.len() >= turn
            && made
                .iter()
                .take(turn)
                .all(|other| (other.0, other.1) == (made[0].0, generator));
        let surplus = made.len().saturating_sub(Self::MAX);
        made.drain(..surplus);
        is_stuck
    }

    pub(super) fn seed_of(&self, input: &str) -> Option<(usize, u32)> {
        let hash = self.hasher.hash_one(input);
        lock(&self.made)
            .iter()
            .find(|made| made.0 == hash)
            .map(|&(_, generator, seed)| (generator, seed))
    }
}

pub(super) fn on_input(input: &str) -> String {
    tr!("on this input:{}", "입력:{}", excerpt(input))
}

pub(super) struct Inputs<'a> {
    problem: &'a OwnProblem,
    generators: Vec<Worker<'a>>,
    validator: Option<Worker<'a>>,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(problem: &'a OwnProblem) -> Self {
        Self {
            problem,
            generators: problem.generators.iter().map(Worker::new).collect(),
            validator: problem.validator.as_ref().map(Worker::new),
        }
    }

    /// Up to `most` inputs numbered from `first`, and at least one if there is a generator. An inner
    /// error is the generator's failure on that seed.
    pub(super) fn generate(
        &mut self,
        seed: u64,
        first: u64,
        most: usize,
    ) -> Result<Vec<Result<Made<'a>>>> {
        let count = self.generators.len() as u64;
        if count == 0 || most == 0 {
            return Ok(Vec::new());
        }
        let most = if count > 1 {
            most.min((TURN - first % TURN) as usize)
        } else {
            most
        };
        let turn = (first / TURN % count) as usize;
        let worker = &mut self.generators[turn];
        let seeds: Vec<u32> = (first..)
            .take(most)
            .map(|number| generator_seed(seed, number))
            .collect();
        let arguments: Vec<String> = seeds.iter().map(u32::to_string).collect();
        let requests: Vec<Request> = arguments
            .chunks(1)
            .map(|arguments| Request {
                arguments,
                ..Request::default()
            })
            .collect();
        let outcomes = worker.run_some(&requests, BOUNDS, succeeded)?;
        let batch: Vec<_> = outcomes
            .into_iter()
            .zip(seeds)
            .map(|(outcome, seed)| made(worker.helper, Some(seed), outcome))
            .collect();
        if self.problem.recent.record(turn, &batch) {
            self.problem.warn(tr!(
                "{} printed the same input for {TURN} seeds; seed it from its first argument",
                "{}: 시드 {TURN}개에서 모두 같은 입력이 나왔습니다. 첫 번째 인자를 시드로 쓰세요",
                worker.helper.name()
            ));
        }
        if std::mem::take(&mut worker.is_erratic) {
            self.problem.warn(tr!(
                "{} prints different inputs for one seed, so --seed cannot repeat a hunt; seed it from its first argument",
                "{}: 같은 시드에서 매번 다른 입력이 나와 --seed로 재현할 수 없습니다. 첫 번째 인자를 시드로 쓰세요",
                worker.helper.name()
            ));
        }
        Ok(batch)
    }

    /// The validator's objection to an input, if it has one.
    pub(super) fn objection(&mut self, input: &str, care: Care) -> Result<Option<Outcome>> {
        let Some(validator) = &mut self.validator else {
            return Ok(None);
        };
        // A failed `assert` is how many validators say no, in C as in Python.
        let decided = |outcome: &Outcome| matches!(outcome.end, End::Exited(_) | End::Signaled(_));
        let outcome = validator.run_with(care, Request::stdin(input), decided)?;
        if !decided(&outcome) {
            return Err(validator.helper.failure(&outcome, &on_input(input)));
        }
        Ok((!succeeded(&outcome)).then_some(outcome))
    }

    /// Why an input that should be legal is not, confirmed in a fresh process.
    pub(super) fn fault(
        &mut self,
        input: &str,
        occasion: impl FnOnce() -> String,
    ) -> Result<Option<Error>> {
        if self.objection(input, Care::Fast)?.is_none() {
            return Ok(None);
        }
        let (objection, Some(validator)) =
            (self.objection(input, Care::Fresh)?, &mut self.validator)
        else {
            return Ok(None);
        };
        let Some(objection) = objection else {
            validator.step_down();
            return Ok(None);
        };
        Ok(Some(rejection(validator.helper, &objection, &occasion())))
    }
}

pub(super) fn rejection(validator: &Helper, objection: &Outcome, occasion: &str) -> Error {
    let (name, words) = (validator.name(), last_words(objection));
    Error::Helper(tr!(
        "{name} says \"illegal\" {occasion}{words}",
        "{name} 판정: 올바르지 않은 입력입니다. {occasion}{words}"
    ))
}

/// What a generator printed, as an input.
pub(super) fn made(generator: &Helper, seed: Option<u32>, outcome: Outcome) -> Result<Made<'_>> {
    let occasion = || match seed {
        Some(seed) => tr!("with seed {seed}", "시드: {seed}"),
        None => tr!("without arguments", "인자 없음"),
    };
    if !succeeded(&outcome) {
        return Err(generator.failure(&outcome, &occasion()));
    }
    let complaint = |what: String| {
        Error::Helper(tr!(
            "{} {what} {}",
            "{}: {what}. {}",
            generator.name(),
            occasion()
        ))
    };
    let mut input = String::from_utf8(outcome.stdout).map_err(|_| {
        complaint(tr!(
            "printed bytes that are not UTF-8",
            "UTF-8이 아닌 바이트를 출력했습니다"
        ))
    })?;
    if generator.source.in_folder {
        input = folder::tidy(&input);
    } else if input.is_empty() {
        return Err(complaint(tr!(
            "printed nothing",
            "아무것도 출력하지 않았습니다"
        )));
    } else if !input.ends_with('\n') {
        input.push('\n');
    }
    Ok(Made {
        input,
        generator,
        seed,
    })
}
