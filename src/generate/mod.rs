//! Legal inputs from a format.
//!
//! `compile` restates the format as a `plan` of integer unknowns. A `source` proposes their values,
//! and `build` makes the proposals legal. It narrows intervals before each value (`propagate`,
//! `attempt`), so that a choice leaves room for those that follow, and it repairs whole lists for the
//! rules about order, distinct values, graphs and sums. The validator has the last word.

mod attempt;
mod build;
mod compile;
mod enumerate;
mod interval;
mod mutate;
mod patterns;
mod plan;
mod propagate;
mod scale;
mod shapes;
mod source;
mod swarm;
mod term;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::format::Schema;
use crate::input::Inputs;
use crate::random::{Random, random_at};
use enumerate::Enumeration;
use mutate::Mutation;
use plan::{Meaning, Plan};
use propagate::{Conflict, Domains};
use shapes::{Shape, Shaper};
use source::Proposer;
use swarm::Swarm;

#[cfg(feature = "cli")]
pub(crate) use shapes::names as shape_names;

pub(crate) use scale::Scale;

/// For rules that construction does not cover, and for its rare dead ends.
const MAX_ATTEMPTS: usize = 24;
/// Before a format is said to have no legal input.
const MAX_PROBES: usize = 2000;
/// A dead end takes a search to prove, and counts as this many probes.
const DEAD_END_COST: usize = 20;
/// And as one more for this many elements of the shortest input.
const DEAD_END_ELEMENTS: usize = 400;
/// A long input counts as one probe for this many bytes.
const PROBE_BYTES: usize = 4000;
/// A shape that fails twice is tried at half the side, and so on.
const MAX_SHAPE_ATTEMPTS: usize = 12;
/// How many values an enumeration may choose in vain between two inputs.
const MAX_WASTED_CHOICES: usize = 100_000;

/// Each input is a pure function of its [`Random`], and passes [`Schema::validate`].
#[derive(Clone)]
pub(crate) struct Generator {
    schema: Arc<Schema>,
    plan: Arc<Plan>,
    shapes: Arc<[Shape]>,
    max_side: usize,
}

impl Generator {
    /// Fails for a value without bounds, and for constraints that no input was found to satisfy.
    pub(crate) fn new(schema: Arc<Schema>) -> Result<Self, GenerateError> {
        let plan = compile::compile(&schema)?;
        let domains = Domains::new(&plan);
        let sides = (0..plan.axes.len()).filter_map(|axis| domains.count(axis).high().to_i64());
        let max_side = sides.max().unwrap_or(1).max(1) as usize;
        let generator = Self {
            schema,
            shapes: shapes::catalogue(&plan).into(),
            plan: Arc::new(plan),
            max_side,
        };
        generator
            .probe()
            .map_err(|conflict| GenerateError::unsatisfiable(conflict.0))?;
        Ok(generator)
    }

    /// The longest repeat or string that the format allows.
    pub(crate) fn max_side(&self) -> usize {
        self.max_side
    }

    /// Mostly a small input. `constants` are the numbers in the solution's source: sizes and values
    /// at and next to them are drawn more often.
    pub(crate) fn random(
        &self,
        random: &mut Random,
        scale: Scale,
        constants: &[i64],
    ) -> Option<String> {
        let (domains, max_side) = (scale.domains(&self.plan), scale.max_side.min(self.max_side));
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut swarm = Swarm::new(max_side, constants, random);
            self.attempt(&domains, &mut swarm, random).ok()
        })
    }

    /// A random input whose strings are, or contain, a few of these words. `None` if no word fits the
    /// alphabet of a string.
    pub(crate) fn random_with_words(
        &self,
        random: &mut Random,
        scale: Scale,
        words: &[String],
    ) -> Option<String> {
        let alphabets = || {
            self.schema
                .variables()
                .filter(|&it| self.schema.is_spelled(it))
                .filter_map(|it| self.schema.facts(it).alphabet.as_ref())
        };
        let fits = |word: &&String| {
            alphabets().any(|all| word.chars().all(|it| all.binary_search(&it).is_ok()))
        };
        let words: Vec<&String> = words.iter().filter(fits).collect();
        let (domains, max_side) = words
            .first()
            .map(|_| (scale.domains(&self.plan), scale.max_side.min(self.max_side)))?;
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut swarm = Swarm::new(max_side, &[], random);
            let count = random.random_range(1..=4);
            swarm.words = words
                .sample(random, count)
                .map(|word| word.chars().map(plan::code).collect())
                .collect();
            self.attempt(&domains, &mut swarm, random).ok()
        })
    }

    /// No legal input has fewer numbers and characters.
    pub(crate) fn min_elements(&self) -> usize {
        let (plan, domains) = (&self.plan, Domains::new(&self.plan));
        let is_written = |&unknown: &usize| {
            let meaning = plan.unknowns[unknown].meaning;
            (meaning.is_number() || matches!(meaning, Meaning::Character | Meaning::Word))
                && plan.guards(unknown).next().is_none()
        };
        let count = |unknown: usize| {
            let counts = plan
                .enclosing(plan.unknowns[unknown].axis)
                .map(|axis| domains.count(axis).low());
            counts
                .map(|it| it.to_i64().unwrap_or(0).max(0) as usize)
                .fold(1, usize::saturating_mul)
        };
        (0..plan.unknowns.len())
            .filter(is_written)
            .map(count)
            .fold(0, usize::saturating_add)
    }

    /// The shapes that suit the format, the most telling first.
    pub(crate) fn shape_names(&self) -> Vec<&str> {
        self.shapes
            .iter()
            .map(|shape| shape.name.as_str())
            .collect()
    }

    /// The shape at this position of [`Self::shape_names`], as large as the scale allows.
    pub(crate) fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        let shape = self.shapes.get(index)?;
        (0..MAX_SHAPE_ATTEMPTS).find_map(|failures| {
            let max_side = scale.max_side.min(self.max_side) >> failures.saturating_sub(1);
            let side = Some(max_side).filter(|&side| side < self.max_side);
            let domains = Scale { max_side, ..scale }.domains(&self.plan);
            self.attempt(&domains, &mut Shaper { shape, side }, random)
                .ok()
        })
    }

    /// A different input, with one value changed or one turn of a repeat added or taken out, and
    /// whatever else the constraints then demand.
    pub(crate) fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        let (parsed, domains) = (self.schema.read(input).ok()?, scale.domains(&self.plan));
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut mutation = Mutation::new(&self.schema, &self.plan, &parsed, random)?;
            let mutated = self.attempt(&domains, &mut mutation, random).ok();
            mutated.filter(|mutated| mutated != input)
        })
    }

    /// The tiniest inputs without repeats, roughly by size and then by values. It ends after the
    /// last legal input, but also where legal inputs become too rare to find.
    pub(crate) fn enumerate(&self) -> Inputs {
        let (generator, mut seen) = (self.clone(), HashSet::new());
        let (mut search, mut has_path) = (Enumeration::default(), true);
        // The search takes no random step.
        let mut random = random_at(0, 0);
        Box::new(std::iter::from_fn(move || {
            let mut wasted = 0;
            while has_path {
                let domains = Domains::new(&generator.plan);
                let text = build::build(&generator.schema, domains, &mut search, &mut random).ok();
                let text = text.filter(|text| search.is_new() && generator.check(text).is_ok());
                wasted += search.depth() + 1;
                has_path = search.advance() && wasted < MAX_WASTED_CHOICES;
                if let Some(text) = text.filter(|text| seen.insert(text.clone())) {
                    return Some(text);
                }
            }
            None
        }))
    }

    /// Looks for one legal input. Failing that, it blames the line that was broken most often.
    fn probe(&self) -> Result<(), Conflict> {
        let domains = Domains::new(&self.plan);
        let dead_end_cost = DEAD_END_COST + self.min_elements() / DEAD_END_ELEMENTS;
        let (mut lines, mut work) = (Vec::new(), 0);
        while work < MAX_PROBES {
            let random = &mut random_at(0, work as u64);
            let mut swarm = Swarm::new(8 + work / 20, &[], random);
            let built = build::build(&self.schema, domains.clone(), &mut swarm, random);
            work += built
                .as_ref()
                .map_or(dead_end_cost, |text| 1 + text.len() / PROBE_BYTES);
            match built.and_then(|text| self.check(&text)) {
                Ok(()) => return Ok(()),
                Err(Conflict(line)) => lines.push(line),
            }
        }
        lines.sort_unstable();
        let commonest = lines.chunk_by(usize::eq).max_by_key(|same| same.len());
        Err(Conflict(commonest.map_or(0, |same| same[0])))
    }

    fn attempt(
        &self,
        domains: &Domains,
        source: &mut dyn Proposer,
        random: &mut Random,
    ) -> Result<String, Conflict> {
        let text = build::build(&self.schema, domains.clone(), source, random)?;
        self.check(&text).map(|()| text)
    }

    /// Reads the text back, since a value can run into what follows it.
    fn check(&self, text: &str) -> Result<(), Conflict> {
        let input = self.schema.read(text).map_err(|_| Conflict(0))?;
        let line = |constraint: usize| self.schema.format.constraints[constraint].line;
        self.schema
            .check(&input)
            .map_err(|violation| Conflict(line(violation.constraint)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GenerateError {
    /// The line of the spec, or 0 if no single line is the cause.
    pub line: usize,
    pub cause: String,
}

impl GenerateError {
    pub(crate) fn unsatisfiable(line: usize) -> Self {
        let cause = match line {
            0 => tr!(
                "found no input that satisfies all the constraints",
                "모든 제약을 만족하는 입력을 찾지 못했습니다"
            ),
            _ => tr!(
                "found no input that satisfies this together with the other constraints",
                "이 제약과 다른 제약을 함께 만족하는 입력을 찾지 못했습니다"
            ),
        };
        Self { line, cause }
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, cause } = self;
        match line {
            0 => formatter.write_str(cause),
            _ => formatter.write_str(&tr!("line {line}: {cause}", "{line}번째 줄: {cause}")),
        }
    }
}

impl std::error::Error for GenerateError {}
