//! Inputs from the user's generators.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::Rng;

use super::helper::{BOUNDS, Helper, ending, last_words, succeeded};
use crate::error::Result;
use crate::executor::{Outcome, Request};
use crate::findings::{Fault, FaultKind, Legality, Origin, Trust, Warning};
use crate::load::files::{Content, finish_input};
use crate::problem::{Draw, Drawn, Input, Source, Stage};

/// Stands for the seed among a generator's arguments. Without it the seed comes first.
const SEED_MARK: &str = "{seed}";
/// How many seeds show whether a generator uses its seed.
const TRIAL_SEEDS: usize = 16;
const TRIAL_TIME: Duration = Duration::from_secs(3);
/// One that is seeded by the clock prints this many different inputs for them, at most.
const CLOCK_SEEDED_INPUTS: usize = 2;

/// A program that prints one input for each seed.
pub(super) struct GeneratorProgram {
    pub helper: Arc<Helper>,
    /// How many inputs it makes in a row, before another source's turn.
    pub turn: u64,
    pub trims: bool,
}

impl GeneratorProgram {
    fn run(&self, seeds: &[u32]) -> Result<Vec<Drawn>> {
        let arguments: Vec<_> = seeds.iter().map(|&seed| self.arguments(seed)).collect();
        let request = |arguments| Request {
            arguments,
            ..Request::default()
        };
        let requests: Vec<Request<'_>> = arguments.iter().map(Vec::as_slice).map(request).collect();
        let outcomes = self.helper.run_some(&requests, BOUNDS, succeeded)?;
        let drawn = |(outcome, &seed)| printed(&self.helper, Some(seed), outcome, self.trims);
        Ok(outcomes.into_iter().zip(seeds).map(drawn).collect())
    }

    fn arguments(&self, seed: u32) -> Vec<String> {
        let (given, seed) = (&self.helper.arguments, seed.to_string());
        let is_placed = given.iter().any(|word| word.contains(SEED_MARK));
        let given = given.iter().map(|word| word.replace(SEED_MARK, &seed));
        (!is_placed)
            .then(|| seed.clone())
            .into_iter()
            .chain(given)
            .collect()
    }

    /// Whether it ignores its seed.
    pub(super) fn seed_warning(&self) -> Result<Option<Warning>> {
        // The first seed comes twice.
        let seeds: Vec<u32> = (0..=TRIAL_SEEDS as u64)
            .map(|number| seed_of(0, number.max(1)))
            .collect();
        let (mut inputs, mut started) = (Vec::<Input>::new(), None::<Instant>);
        while inputs.len() < seeds.len()
            && started.is_none_or(|started| started.elapsed() < TRIAL_TIME)
        {
            let drawn = self
                .run(&seeds[inputs.len()..])?
                .into_iter()
                .map(Drawn::into_input);
            // The search reports a failure.
            let Some(batch) = drawn.collect::<Option<Vec<_>>>() else {
                break;
            };
            inputs.extend(batch);
            // The first batch also builds the fast runner.
            started.get_or_insert_with(Instant::now);
        }
        let distinct = inputs
            .iter()
            .map(|input| &input.text)
            .collect::<HashSet<_>>()
            .len();
        let generator = self.helper.name.clone();
        Ok(
            if inputs.len() == seeds.len() && distinct <= CLOCK_SEEDED_INPUTS {
                Some(Warning::ConstantGenerator {
                    generator,
                    seeds: TRIAL_SEEDS,
                    distinct,
                })
            } else {
                matches!(&inputs[..], [first, again, ..] if first != again)
                    .then_some(Warning::UnseededGenerator(generator))
            },
        )
    }
}

/// A generator's seed. It fits any language's plain integer.
fn seed_of(seed: u64, number: u64) -> u32 {
    crate::random::random_at(seed, number).next_u32() >> 1
}

impl Source for GeneratorProgram {
    fn stage(&self) -> Stage {
        Stage::Generated
    }

    fn count(&self) -> u64 {
        self.turn
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        self.run(
            &draws
                .iter()
                .map(|draw| seed_of(draw.seed, draw.number))
                .collect::<Vec<_>>(),
        )
    }
}

/// A program that prints one large input.
pub(super) struct SingleGeneratorProgram {
    pub helper: Arc<Helper>,
    pub answer: Option<Content>,
    pub trims: bool,
}

impl Source for SingleGeneratorProgram {
    fn stage(&self) -> Stage {
        Stage::Limits
    }

    fn count(&self) -> u64 {
        1
    }

    fn draw(&self, _: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        if let Err(fault) = self.helper.program() {
            return Ok(vec![Drawn::Fault(fault)]);
        }
        let outcome = self.helper.run_fresh(Request::default(), BOUNDS)?;
        self.helper.release();
        let mut drawn = printed(&self.helper, None, outcome, self.trims);
        if let (Drawn::Input(input), Some(answer)) = (&mut drawn, &self.answer) {
            input.official = Some(answer.read()?.into_bytes().into());
        }
        Ok(vec![drawn])
    }
}

/// What a generator printed, as an input.
fn printed(generator: &Helper, seed: Option<u32>, outcome: Outcome, trims: bool) -> Drawn {
    let name = &generator.name;
    let origin = Origin::Generator {
        path: name.path.clone(),
        trust: name.trust,
        seed,
    };
    let fault = |kind, message| {
        Drawn::Fault(Box::new(Fault {
            origin: origin.clone(),
            ..generator.fault(kind, message)
        }))
    };
    if !succeeded(&outcome) {
        return fault(FaultKind::Failed(ending(&outcome)), last_words(&outcome));
    }
    let Ok(text) = String::from_utf8(outcome.stdout) else {
        return fault(FaultKind::PrintsInvalidText, String::new());
    };
    if text.is_empty() && name.trust == Trust::User {
        return fault(FaultKind::PrintsNothing, String::new());
    }
    Drawn::Input(Input::new(
        finish_input(text, trims),
        origin,
        Legality::Given,
    ))
}
