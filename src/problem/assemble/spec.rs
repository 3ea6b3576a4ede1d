//! The parts that follow from a format, whether it is a written spec or a guess from samples.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::{Fault, Legality, Warning};
use crate::format::{self, Format, Schema};
use crate::generate::Generator;
use crate::input::{InputError, Shrinker, Size};
use crate::pasted::{self, Reading, refuse_too_long};
use crate::problem::draw::SpaceSources;
use crate::problem::{InputFormat, InputSpace, Problem, Scale, ShrinkPass};
use crate::random::random_at;

/// Shapes are tried at these sides too, which a slow brute force may still answer.
const LESSER_SIDES: [usize; 2] = [40, 1500];
/// How many inputs of each kind show what a validator accepts, and how small they are.
const TRIAL_INPUTS: usize = 100;
const TRIAL_SIDE: usize = 8;
/// Where it accepts less than this share, legal inputs are made by changing legal ones.
const MIN_ACCEPTED_PERCENT: usize = 20;
const REPAIR_STEPS: usize = 1500;
const REPAIR_SIDE: usize = 40;

#[derive(Clone)]
pub(crate) struct Spec {
    name: String,
    schema: Arc<Schema>,
    pub generator: Generator,
}

impl Spec {
    /// `name` is the file that states the format.
    pub(crate) fn new(name: &str, format: Format) -> Result<Self> {
        let schema = Arc::new(Schema::new(format));
        let generator = Generator::new(Arc::clone(&schema));
        Ok(Self {
            generator: generator.map_err(|error| Error::Usage(format!("{name}: {error}")))?,
            name: name.to_owned(),
            schema,
        })
    }
}

impl Problem {
    /// Validates inputs by the spec, and makes them by it. A validator program must be set before.
    pub(crate) fn follow_spec(&mut self, spec: Spec) {
        if self.validator.is_none() {
            (self.legality, self.made_legality) = (Legality::Spec, Legality::Spec);
        }
        self.layout = Box::new(spec.clone());
        self.draw_from(spec);
    }

    /// Makes inputs by the spec, without validating by it.
    pub(crate) fn draw_from(&mut self, spec: Spec) {
        self.passes.insert(0, Box::new(spec.clone()));
        self.space = Some(Arc::new(spec.generator));
    }

    /// Adds the sources of a space whose inputs have met the validator's conditions. Like a
    /// generator's, they are put to the validator itself once a solution fails.
    pub(crate) fn add_validated_sources(&mut self) {
        let Some(space) = self.space.clone() else {
            return;
        };
        let parents = self.stored().into_iter().map(|input| input.text).collect();
        let sources = SpaceSources {
            space,
            legality: Legality::Given,
        };
        self.sources.extend(sources.generated(parents, |_| true));
        let max_side = self.scale().max_side;
        let lesser = Some(LESSER_SIDES[0]).filter(|&side| 4 * side <= max_side);
        (self.sources).push(sources.shapes(lesser.into_iter().chain([max_side]).collect()));
    }

    /// Adds the sources that draw on `space`. The stored inputs must be there, to be mutated. A
    /// format that the user never sees is dropped in silence if the validator rejects it.
    pub(crate) fn add_space_sources(&mut self, is_shown: bool) -> Result<()> {
        let Some(space) = self.space.clone() else {
            return Ok(());
        };
        let mut parents: Vec<String> = self.stored().into_iter().map(|input| input.text).collect();
        let sources = SpaceSources {
            space: Arc::clone(&space),
            legality: self.made_legality,
        };
        if self.validator.is_some()
            && let Some((percent, first)) = self.try_validator(&*space, &mut parents)?
        {
            if !is_shown {
                self.space = None;
                self.passes.remove(0);
                return Ok(());
            }
            if parents.is_empty() {
                return Err(Error::Helper(tr!(
                    "no input made from the spec is legal, so the spec or the validator is wrong, or a rule is too hard to meet by chance. Say that rule in the spec, or give a legal input with --samples. The first: {first}",
                    "명세로 만든 입력이 모두 거부되었습니다. 명세나 검증기가 틀렸거나, 우연히 맞추기 어려운 규칙이 있습니다. 그 규칙을 명세에 적거나 --samples로 올바른 입력을 주세요. 첫 번째: {first}"
                )));
            }
            self.grow_legal_inputs(&*space, &mut parents)?;
            self.sources.push(sources.mutants(16, parents.clone()));
            self.warnings
                .push(Warning::ValidatorRejectsMost { percent, first });
        }
        let max_side = self.scale().max_side.min(*space.sides().end());
        self.sources.extend(sources.generated(parents, |_| true));
        let lesser = LESSER_SIDES
            .into_iter()
            .filter(|&side| 4 * side <= max_side);
        self.sources
            .push(sources.shapes(lesser.chain([max_side]).collect()));
        Ok(())
    }

    /// Adds to `legal` the small inputs that the validator accepts. If it rejects most, returns what
    /// share it does, and why it rejects the first.
    fn try_validator(
        &self,
        space: &dyn InputSpace,
        legal: &mut Vec<String>,
    ) -> Result<Option<(usize, Fault)>> {
        let scale = Scale::up_to(TRIAL_SIDE.min(self.scale().max_side));
        let random = (0..TRIAL_INPUTS as u64)
            .filter_map(|number| space.random(&mut random_at(0, number), scale, &[]));
        let (mut rejected, mut first) = (0, None);
        for text in random {
            let mut input = self.made(text);
            match self.validate(&mut input, Mode::Fast)? {
                Some(fault) => (rejected, first) = (rejected + 1, first.or(Some(fault))),
                None => legal.push(input.text),
            }
        }
        let percent = 100 * rejected / TRIAL_INPUTS;
        Ok(first
            .filter(|_| percent > 100 - MIN_ACCEPTED_PERCENT)
            .map(|first| (percent, first)))
    }

    /// Walks from legal inputs by small changes, keeping those that are legal too.
    fn grow_legal_inputs(&self, space: &dyn InputSpace, legal: &mut Vec<String>) -> Result<()> {
        let scale = Scale::up_to(REPAIR_SIDE.min(self.scale().max_side));
        let random = &mut random_at(0, u64::MAX);
        for _ in 0..REPAIR_STEPS {
            // The latest are the furthest from where the walk began.
            let parent = legal[legal.len().saturating_sub(16)..].choose(random);
            let Some(text) = parent.and_then(|parent| space.mutate(parent, random, scale)) else {
                continue;
            };
            let mut input = self.made(text);
            if !legal.contains(&input.text) && self.validate(&mut input, Mode::Fast)?.is_none() {
                legal.push(input.text);
            }
        }
        Ok(())
    }
}

impl InputFormat for Spec {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn max_bytes(&self) -> usize {
        pasted::MAX_SPEC_INPUT_BYTES
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        refuse_too_long(input, self.max_bytes())?;
        self.schema.validate(input)
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        pasted::read_by_spec(text, &self.schema)
    }

    fn notes(&self, input: Option<&str>) -> Vec<String> {
        input.map_or_else(|| self.schema.guesses(), |input| self.schema.notes(input))
    }

    fn doubts(&self, input: &str) -> Vec<String> {
        self.schema.doubts(input)
    }

    fn split_cases(&self, input: &str) -> Vec<String> {
        crate::shrink::split_cases(&self.schema, input)
    }

    fn size(&self, input: &str) -> Size {
        format::size(input)
    }

    fn side(&self, input: &str) -> usize {
        self.schema.side(input)
    }

    fn describe(&self, input: &str) -> String {
        let described = self
            .schema
            .read(input)
            .map(|parsed| self.schema.describe(&parsed));
        let described = described.ok().filter(|described| !described.is_empty());
        described.unwrap_or_else(|| super::AnyText.describe(input))
    }
}

impl ShrinkPass for Spec {
    fn start(&self, _: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        crate::shrink::shrinker(Arc::clone(&self.schema), input)
    }
}
