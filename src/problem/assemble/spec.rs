//! The parts that follow from a format, whether it is a written spec or a guess from samples.

use std::borrow::Cow;
use std::sync::Arc;

use rand::seq::IndexedRandom;

use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::{Fault, Legality, Warning};
use crate::format::{self, Format, Schema};
use crate::generate::Generator;
use crate::input::{InputError, Inputs, Shrinker, Size};
use crate::pasted::{self, Reading, refuse_too_long};
use crate::problem::draw::SpaceSources;
use crate::problem::{InputFormat, InputSpace, Problem, Scale, ShrinkPass};
use crate::random::{Random, random_at};
use crate::shrink;
use crate::spec::arguments::{self, Arguments};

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
    pub generator: Generator,
    /// If the solution is a function. Inputs are then JSON, and the generator works on their plain form.
    arguments: Option<Arc<Arguments>>,
}

impl Spec {
    /// `name` is the file that states the format.
    pub(crate) fn new(name: &str, format: Format) -> Result<Self> {
        let schema = Arc::new(Schema::new(format));
        let refused = |cause: String| Error::Usage(format!("{name}: {cause}"));
        let generator =
            Generator::new(Arc::clone(&schema)).map_err(|it| refused(it.to_string()))?;
        let arguments = match schema.format.judging.arguments[..] {
            [] => None,
            _ => Some(Arc::new(Arguments::new(schema).map_err(refused)?)),
        };
        Ok(Self {
            name: name.to_owned(),
            generator,
            arguments,
        })
    }

    fn schema(&self) -> &Arc<Schema> {
        &self.generator.schema
    }

    fn plain<'a>(&self, input: &'a str) -> Cow<'a, str> {
        let of_json = |it: &Arc<Arguments>| it.to_plain(input).unwrap_or_default().into();
        self.arguments.as_ref().map_or(input.into(), of_json)
    }

    /// The reverse of [`Self::plain`].
    fn written(&self, plain: String) -> Option<String> {
        match &self.arguments {
            Some(arguments) => arguments.to_json(&plain),
            None => Some(plain),
        }
    }

    fn each_written(&self, inputs: Inputs) -> Inputs {
        let spec = self.clone();
        Box::new(inputs.filter_map(move |plain| spec.written(plain)))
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
        let Some(arguments) = &self.arguments else {
            return self.schema().validate(input);
        };
        let plain = arguments.to_plain(&String::from_utf8_lossy(input))?;
        (self.schema().validate(plain.as_bytes())).map_err(|error| arguments.locate(error))
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        if self.arguments.is_none() {
            return pasted::read_by_spec(text, self.schema());
        }
        let mut reading = pasted::read(text, None, self.max_bytes())?;
        for input in &mut reading.inputs {
            *input = arguments::tidy(input).unwrap_or_else(|| input.clone());
            self.validate(input.as_bytes())?;
        }
        Ok(reading)
    }

    fn notes(&self, input: Option<&str>) -> Vec<String> {
        match input {
            Some(input) => self.schema().notes(&self.plain(input)),
            None => self.schema().guesses(),
        }
    }

    fn doubts(&self, input: &str) -> Vec<String> {
        self.schema().doubts(&self.plain(input))
    }

    fn split_cases(&self, input: &str) -> Vec<String> {
        match self.arguments {
            Some(_) => Vec::new(),
            None => shrink::split_cases(self.schema(), input),
        }
    }

    fn size(&self, input: &str) -> Size {
        format::size(&self.plain(input))
    }

    fn side(&self, input: &str) -> usize {
        self.schema().side(&self.plain(input))
    }

    fn describe(&self, input: &str) -> String {
        let (schema, input) = (self.schema(), self.plain(input));
        (schema.read(&input)).map_or_else(
            |_| super::AnyText.describe(&input),
            |it| schema.describe(&it),
        )
    }
}

impl InputSpace for Spec {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String> {
        self.written(self.generator.random(random, scale, constants)?)
    }

    fn random_with_words(
        &self,
        random: &mut Random,
        scale: Scale,
        words: &[String],
    ) -> Option<String> {
        self.written(self.generator.random_with_words(random, scale, words)?)
    }

    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        self.written(self.generator.mutate(&self.plain(input), random, scale)?)
    }

    fn enumerate(&self) -> Inputs {
        self.each_written(self.generator.enumerate())
    }

    fn all_inputs(&self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        let all = self.generator.all_inputs(scale, limit)?.into_iter();
        Some(all.filter_map(|plain| self.written(plain)).collect())
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let (inputs, is_complete) = self.generator.enumerate_below(size);
        (self.each_written(inputs), is_complete)
    }

    fn shape_names(&self) -> Vec<&str> {
        self.generator.shape_names()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        self.written(self.generator.shape(index, random, scale)?)
    }

    fn sides(&self) -> std::ops::RangeInclusive<usize> {
        self.generator.sides()
    }
}

impl ShrinkPass for Spec {
    fn start(&self, _: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        let (spec, plain) = (self.clone(), self.plain(input));
        shrink::mapped_shrinker(self.schema(), &plain, move |it| spec.written(it))
    }
}
