//! Inputs from the user's generators.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::Rng;

use super::Helpers;
use super::helper::{BOUNDS, Helper, ending, last_words, succeeded};
use crate::error::Result;
use crate::executor::{Outcome, Request};
use crate::findings::{Fault, FaultKind, Legality, Origin, Trust, Warning};
use crate::load::Manifest;
use crate::load::empty_lists::EmptyLists;
use crate::load::files::{Content, finish_input};
use crate::problem::{Draw, Drawn, Input, Source, Stage};

/// Stands for the seed among a generator's arguments. Without it the seed comes first.
const SEED_MARK: &str = "{seed}";
/// How many seeds show whether a generator uses its seed.
const TRIAL_SEEDS: usize = 16;
const TRIAL_TIME: Duration = Duration::from_secs(3);
/// One that is seeded by the clock prints this many different inputs for them, at most.
const CLOCK_SEEDED_INPUTS: usize = 2;

/// Several generators take turns, each making so many inputs in a row.
const TURN: u64 = 16;

/// Leaves out the generators that do not build, unless none does.
pub(in crate::load) fn generator_sources(
    manifest: &Manifest,
    helpers: &Helpers,
    empty_lists: &EmptyLists,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Box<dyn Source>>> {
    let (mut sources, mut faults) = (Vec::<Box<dyn Source>>::new(), Vec::new());
    for helper in &helpers.generators {
        if let Err(fault) = helper.program() {
            faults.push(*fault);
            continue;
        }
        let generator = GeneratorProgram {
            helper: Arc::clone(helper),
            empty_lists: empty_lists.clone(),
        };
        // The collection's generators are seeded, and some have few inputs to choose from.
        if helper.name.trust != Trust::ThirdParty {
            warnings.extend(generator.seed_warning()?);
        }
        sources.push(Box::new(generator));
    }
    if sources.is_empty() && !faults.is_empty() {
        return Err(faults.swap_remove(0).into());
    }
    warnings.extend(faults.into_iter().map(Warning::ProgramLeftOut));
    for (helper, (_, answer)) in
        (helpers.single_generators.iter().cloned()).zip(&manifest.single_generators)
    {
        sources.push(Box::new(SingleGeneratorProgram {
            helper,
            answer: answer.clone(),
            empty_lists: empty_lists.clone(),
        }));
    }
    Ok(sources)
}

/// A program that prints one input for each seed.
struct GeneratorProgram {
    helper: Arc<Helper>,
    empty_lists: EmptyLists,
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
        let drawn =
            |(outcome, &seed)| printed(&self.helper, Some(seed), outcome, &self.empty_lists);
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
    fn seed_warning(&self) -> Result<Option<Warning>> {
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
        TURN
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
struct SingleGeneratorProgram {
    helper: Arc<Helper>,
    answer: Option<Content>,
    empty_lists: EmptyLists,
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
        let mut drawn = printed(&self.helper, None, outcome, &self.empty_lists);
        if let (Drawn::Input(input), Some(answer)) = (&mut drawn, &self.answer) {
            input.official = Some(answer.read()?.into_bytes().into());
        }
        Ok(vec![drawn])
    }
}

/// What a generator printed, as an input.
fn printed(
    generator: &Helper,
    seed: Option<u32>,
    outcome: Outcome,
    empty_lists: &EmptyLists,
) -> Drawn {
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
    let trims = name.trust == Trust::Folder;
    let ends_in_empty_line = text[text.trim_ascii_end().len()..].matches('\n').count() > 1;
    let mut text = finish_input(text, trims);
    if trims && ends_in_empty_line {
        empty_lists.restore(&mut text);
    }
    Drawn::Input(Input::new(text, origin, Legality::Given))
}
