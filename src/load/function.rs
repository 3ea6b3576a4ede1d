//! The parts of a problem whose solutions are functions: inputs and answers are JSON.

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::findings::{Comparison, Doubt};
use crate::input::{InputError, Inputs, Shrinker, Size};
use crate::pasted::{self, Reading, refuse_too_long};
use crate::problem::{
    Check, Checker, Input, InputFormat, InputSpace, Problem, Scale, ShrinkPass, Spec,
};
use crate::random::Random;
use crate::spec::arguments::{self, Arguments};

/// Drivers print doubles with different numbers of digits.
const ROUNDING: f64 = 1e-12;
/// Where no tolerance is stated, a smaller error than this is a doubt.
const LIKELY_TOLERANCE: f64 = 1e-5;

/// A spec with `argument:` lines. It takes and gives JSON, and works on the plain form.
#[derive(Clone)]
pub(super) struct FunctionSpec {
    spec: Spec,
    arguments: Arc<Arguments>,
}

impl FunctionSpec {
    /// Puts it in the places where `problem` has `spec`. Does nothing for an ordinary spec.
    pub(super) fn replace(spec: &Spec, problem: &mut Problem, is_layout: bool) -> Result<()> {
        if spec.generator.schema.format.judging.arguments.is_empty() {
            return Ok(());
        }
        let arguments = Arguments::new(Arc::clone(&spec.generator.schema));
        let arguments =
            arguments.map_err(|cause| Error::Usage(format!("{}: {cause}", spec.name())))?;
        let own = Self {
            spec: spec.clone(),
            arguments: Arc::new(arguments),
        };
        if is_layout {
            problem.layout = Box::new(own.clone());
        }
        problem.passes[0] = Box::new(own.clone());
        problem.space = Some(Arc::new(own));
        Ok(())
    }

    fn plain(&self, input: &str) -> String {
        self.arguments.to_plain(input).unwrap_or_default()
    }

    fn json(&self, plain: Option<String>) -> Option<String> {
        self.arguments.to_json(&plain?)
    }

    fn each_as_json(&self, inputs: Inputs) -> Inputs {
        let arguments = Arc::clone(&self.arguments);
        Box::new(inputs.filter_map(move |plain| arguments.to_json(&plain)))
    }
}

impl InputFormat for FunctionSpec {
    fn name(&self) -> String {
        self.spec.name()
    }

    fn max_bytes(&self) -> usize {
        self.spec.max_bytes()
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        refuse_too_long(input, self.max_bytes())?;
        let plain = self.arguments.to_plain(&String::from_utf8_lossy(input))?;
        self.spec
            .validate(plain.as_bytes())
            .map_err(|error| self.arguments.locate(error))
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        let mut reading = pasted::read(text, None, self.max_bytes())?;
        for input in &mut reading.inputs {
            *input = arguments::tidy(input).unwrap_or_else(|| input.clone());
            self.validate(input.as_bytes())?;
        }
        Ok(reading)
    }

    fn doubts(&self, input: &str) -> Vec<String> {
        self.spec.doubts(&self.plain(input))
    }

    fn notes(&self, input: Option<&str>) -> Vec<String> {
        self.spec
            .notes(input.map(|input| self.plain(input)).as_deref())
    }

    fn size(&self, input: &str) -> Size {
        self.spec.size(&self.plain(input))
    }

    fn side(&self, input: &str) -> usize {
        self.spec.side(&self.plain(input))
    }

    fn describe(&self, input: &str) -> String {
        self.spec.describe(&self.plain(input))
    }
}

impl InputSpace for FunctionSpec {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String> {
        self.json(self.spec.generator.random(random, scale, constants))
    }

    fn random_with_words(
        &self,
        random: &mut Random,
        scale: Scale,
        words: &[String],
    ) -> Option<String> {
        self.json(self.spec.generator.random_with_words(random, scale, words))
    }

    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        self.json(
            self.spec
                .generator
                .mutate(&self.plain(input), random, scale),
        )
    }

    fn enumerate(&self) -> Inputs {
        self.each_as_json(self.spec.generator.enumerate())
    }

    fn all_inputs(&self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        let all = self.spec.generator.all_inputs(scale, limit)?;
        Some(self.each_as_json(Box::new(all.into_iter())).collect())
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let (inputs, is_complete) = self.spec.generator.enumerate_below(size);
        (self.each_as_json(inputs), is_complete)
    }

    fn shape_names(&self) -> Vec<&str> {
        self.spec.generator.shape_names()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        self.json(self.spec.generator.shape(index, random, scale))
    }

    fn sides(&self) -> RangeInclusive<usize> {
        self.spec.generator.sides()
    }
}

impl ShrinkPass for FunctionSpec {
    fn start(&self, problem: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        let inner = self
            .spec
            .start(problem, &self.arguments.to_plain(input).ok()?)?;
        Some(Box::new(JsonShrinker(inner, Arc::clone(&self.arguments))))
    }
}

struct JsonShrinker(Box<dyn Shrinker>, Arc<Arguments>);

impl Shrinker for JsonShrinker {
    fn propose(&mut self) -> Option<String> {
        std::iter::from_fn(|| self.0.propose()).find_map(|plain| self.1.to_json(&plain))
    }

    fn accept(&mut self) {
        self.0.accept();
    }
}

/// Compares results as JSON values.
pub(super) struct JsonAnswers {
    /// For a problem of the same site whose programs print plain text.
    pub otherwise: Box<dyn Checker>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// The outermost list may come in any order.
    pub is_unordered: bool,
    pub has_several_answers: bool,
}

impl Checker for JsonAnswers {
    fn comparison(&self) -> Comparison {
        self.otherwise.comparison()
    }

    fn check(
        &self,
        problem: &Problem,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        mode: Mode,
    ) -> Result<Check> {
        if expected == actual {
            return Ok(Check::Right);
        }
        let (Ok(mut right), Ok(mut own)) = (
            serde_json::from_slice(expected),
            serde_json::from_slice(actual),
        ) else {
            return self.otherwise.check(problem, input, expected, actual, mode);
        };
        let allowed = 1.000_001 * self.tolerance.unwrap_or(ROUNDING);
        let mut error_after_sorting = |depth| {
            sort(&mut right, depth);
            sort(&mut own, depth);
            self.error(&right, &own)
        };
        let error = error_after_sorting(usize::from(self.is_unordered));
        Ok(if error <= allowed {
            Check::Right
        } else if error <= LIKELY_TOLERANCE && self.tolerance.is_none() {
            Check::Tolerated(error)
        } else if self.has_several_answers
            || self.is_unordered && error_after_sorting(usize::MAX) <= allowed
        {
            // A page seldom says whether the inner lists are free too.
            Check::Suspect(Doubt::SeveralAnswers)
        } else {
            Check::Wrong(None)
        })
    }
}

impl JsonAnswers {
    /// The largest error of a decimal, absolute or relative. Infinite for any other difference.
    fn error(&self, right: &Json, own: &Json) -> f64 {
        match (right, own, number(right).zip(number(own))) {
            _ if right == own => 0.0,
            (Json::Array(right), Json::Array(own), _) if right.len() == own.len() => {
                let errors = right
                    .iter()
                    .zip(own)
                    .map(|(right, own)| self.error(right, own));
                errors.fold(0.0, f64::max)
            }
            (Json::String(right), Json::String(own), _)
                if self.ignores_case && right.to_lowercase() == own.to_lowercase() =>
            {
                0.0
            }
            (.., Some((one, other)))
                if self.tolerance.is_some() || one.fract() != 0.0 || other.fract() != 0.0 =>
            {
                (one - other).abs() / one.abs().max(1.0)
            }
            // The sites convert a result to the declared type, so 1, 1.0 and true are one value.
            (.., Some((one, other))) if one == other && one.abs() < 9e15 => 0.0,
            // An empty tree or linked list, from a source that has no types.
            (Json::Array(empty), Json::Null, _) | (Json::Null, Json::Array(empty), _)
                if empty.is_empty() =>
            {
                0.0
            }
            _ => f64::INFINITY,
        }
    }
}

fn number(value: &Json) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

/// Sorts the lists of so many levels, the inner ones first.
fn sort(value: &mut Json, depth: usize) {
    fn order(one: &Json, other: &Json) -> Ordering {
        let rank = |value: &Json| (value.is_array(), number(value).is_some());
        rank(one).cmp(&rank(other)).then_with(|| {
            match (one, other, number(one).zip(number(other))) {
                (Json::Array(one), Json::Array(other), _) => {
                    let mut orders = one.iter().zip(other).map(|(one, other)| order(one, other));
                    orders
                        .find(|order| order.is_ne())
                        .unwrap_or(one.len().cmp(&other.len()))
                }
                (.., Some((left, right))) => left.total_cmp(&right),
                _ => one.as_str().cmp(&other.as_str()),
            }
        })
    }
    if let (Json::Array(values), 1..) = (value, depth) {
        values.iter_mut().for_each(|inner| sort(inner, depth - 1));
        values.sort_by(order);
    }
}
