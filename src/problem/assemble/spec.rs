//! The parts that follow from a format, whether it is a written spec or a guess from samples.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::text::MAX_INPUT_BYTES;
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::{Fault, Legality, Warning};
use crate::format::{self, Format, Schema};
use crate::generate::{GenerateError, Generator};
use crate::input::{InputError, Inputs, Shrinker, Size};
use crate::pasted::{self, Layout, Reading, refuse_too_long};
use crate::problem::sources::SpaceSources;
use crate::problem::{InputFormat, InputSpace, Problem, Scale, ShrinkPass};
use crate::random::{Random, random_at};

/// Shapes are tried at these sides too, which a slow brute force may still answer.
const LESSER_SIDES: [usize; 2] = [40, 1500];
/// How many of the tiniest inputs are looked through for those below a size.
const ENUMERATED_BELOW: usize = 3000;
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
    generator: Generator,
}

impl Spec {
    /// `name` is the file that `text` is from.
    #[cfg(test)]
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let format =
            crate::spec::parse(text).map_err(|error| Error::Usage(format!("{name}: {error}")))?;
        Self::new(name, format)
    }

    pub(crate) fn new(name: &str, format: Format) -> Result<Self> {
        Self::compile(name, format).map_err(|error| Error::Usage(format!("{name}: {error}")))
    }

    pub(crate) fn compile(name: &str, format: Format) -> Result<Self, GenerateError> {
        let schema = Arc::new(Schema::new(format));
        let generator = Generator::new(Arc::clone(&schema))?;
        Ok(Self {
            name: name.to_owned(),
            schema,
            generator,
        })
    }

    /// No input below `size` has a higher number. `None` if one with fewer elements may have any.
    fn max_value_below(&self, size: Size) -> Option<u64> {
        let tiniest = self.generator.enumerate().next()?;
        let elements = self.generator.min_elements();
        (size.elements == elements && format::size(&tiniest).elements == elements).then_some(())?;
        // All such inputs have the blanks of the tiniest, and each other element takes a byte.
        let blanks = tiniest.bytes().filter(u8::is_ascii_whitespace).count();
        let more_digits = size.side.checked_sub(blanks + elements)?;
        // With that many more digits the text is as long, and then its numbers have a lower sum.
        let power = 10_u64.checked_pow(more_digits.try_into().ok()?)?;
        Some(size.clutter.clamp(power - 1, power.checked_mul(10)? - 1))
    }

    pub(crate) fn max_side(&self) -> usize {
        self.generator.max_side()
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.schema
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
        self.space = Some(Arc::new(spec));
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
        let scale = Scale {
            max_side: TRIAL_SIDE.min(self.scale().max_side),
            ..Scale::FULL
        };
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
        let scale = Scale {
            max_side: REPAIR_SIDE.min(self.scale().max_side),
            ..Scale::FULL
        };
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
        2 * MAX_INPUT_BYTES
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        refuse_too_long(input, self.max_bytes())?;
        self.schema.validate(input)
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        let layout = Layout {
            schema: &self.schema,
            validate: &|input| self.schema.validate(input),
            has_one_word_answers: false,
        };
        pasted::read(text, Some(layout), self.max_bytes())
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
        self.schema
            .read(input)
            .map_or(usize::MAX, |parsed| self.schema.side(&parsed))
    }

    fn describe(&self, input: &str) -> String {
        let described = self
            .schema
            .read(input)
            .map(|parsed| self.schema.describe(&parsed));
        let described = described.ok().filter(|described| !described.is_empty());
        described.unwrap_or_else(|| super::text::AnyText.describe(input))
    }
}

impl InputSpace for Spec {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String> {
        self.generator.random(random, scale, constants)
    }

    fn random_with_words(
        &self,
        random: &mut Random,
        scale: Scale,
        words: &[String],
    ) -> Option<String> {
        self.generator.random_with_words(random, scale, words)
    }

    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        self.generator.mutate(input, random, scale)
    }

    fn all_inputs(&self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        self.generator.all_inputs(scale, limit)
    }

    fn enumerate(&self) -> Inputs {
        self.generator.enumerate()
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let scale = Scale {
            max_side: size.elements,
            max_value: self.max_value_below(size),
        };
        let all = self.generator.all_inputs(scale, ENUMERATED_BELOW as u64);
        let is_complete = all.is_some();
        let inputs: Inputs = match all {
            Some(all) => Box::new(all.into_iter()),
            None => Box::new(self.generator.enumerate().take(ENUMERATED_BELOW)),
        };
        (
            Box::new(inputs.filter(move |input| format::size(input) < size)),
            is_complete,
        )
    }

    fn shape_names(&self) -> Vec<&str> {
        self.generator.shape_names()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        self.generator.shape(index, random, scale)
    }

    fn sides(&self) -> RangeInclusive<usize> {
        let tiniest = self.generator.enumerate().next();
        tiniest.map_or(1, |input| self.side(&input))..=self.generator.max_side()
    }
}

impl ShrinkPass for Spec {
    fn start(&self, _: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        crate::shrink::shrinker(Arc::clone(&self.schema), input)
    }
}
