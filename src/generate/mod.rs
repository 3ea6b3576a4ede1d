//! Legal inputs from a format.
//!
//! `compile` restates the format as a `plan` of integer unknowns. A `Proposer` proposes their values,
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
mod shapes;
mod swarm;
mod term;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::format::{Int, Parsed, Schema};
use crate::input::{Inputs, Size};
use crate::random::{Random, random_at};
use attempt::Proposer;
use interval::Interval;
use mutate::Mutation;
use plan::{Meaning, Plan, ROOT};
use propagate::{Conflict, Domains};
#[cfg(feature = "cli")]
pub(crate) use shapes::names as shape_names;
use shapes::{Shape, Shaper};
use swarm::Swarm;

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

/// The legal inputs of a problem whose format is known. `None` is a draw that found no input.
pub(crate) trait InputSpace: Send + Sync {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String>;

    /// A random input whose strings are some of these words, contain them, or are made of their letters.
    #[cfg(any(test, feature = "cli"))]
    fn random_with_words(&self, _: &mut Random, _: Scale, _words: &[String]) -> Option<String> {
        None
    }

    /// A small change to `input`.
    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String>;

    /// The tiniest inputs, smallest first.
    fn enumerate(&self) -> Inputs;

    /// Every input within a scale, unless there are more than about `limit`.
    fn all_inputs(&self, _scale: Scale, _limit: u64) -> Option<Vec<String>> {
        None
    }

    /// Inputs smaller than `size`, and whether they are all that there are.
    fn enumerate_below(&self, size: Size) -> (Inputs, bool);

    /// Each shape stresses one thing, such as the longest path. The most telling come first.
    fn shape_names(&self) -> Vec<&str>;

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String>;

    /// The bounds on an input's longest side.
    #[cfg(feature = "cli")]
    fn sides(&self) -> std::ops::RangeInclusive<usize>;
}

/// A legal input that keeps its parsed form. It is written as text only when that is asked for.
pub(crate) struct Generated {
    schema: Arc<Schema>,
    pub parsed: Parsed,
    text: OnceLock<String>,
}

impl Generated {
    pub(crate) fn text(&self) -> &str {
        self.text.get_or_init(|| self.schema.write(&self.parsed))
    }

    fn into_text(self) -> String {
        (self.text.into_inner()).unwrap_or_else(|| self.schema.write(&self.parsed))
    }
}

/// Each input is a pure function of its [`Random`], and passes [`Schema::validate`].
#[derive(Clone)]
pub(crate) struct Generator {
    pub schema: Arc<Schema>,
    plan: Arc<Plan>,
    shapes: Arc<[Shape]>,
    max_side: usize,
    /// See [`Schema::always_reads_back`].
    always_reads_back: bool,
}

impl Generator {
    /// Fails for a value without bounds, and for constraints that no input was found to satisfy.
    pub(crate) fn new(schema: Arc<Schema>) -> Result<Self, SpecError> {
        let plan = compile::compile(&schema)?;
        let domains = Domains::new(&plan);
        let sides = (0..plan.axes.len()).filter_map(|axis| domains.count(axis).high().to_i64());
        let max_side = sides.max().unwrap_or(1).max(1) as usize;
        let generator = Self {
            always_reads_back: schema.always_reads_back(),
            schema,
            shapes: shapes::catalogue(&plan).into(),
            plan: Arc::new(plan),
            max_side,
        };
        generator
            .probe()
            .map_err(|conflict| SpecError::unsatisfiable(conflict.0))?;
        Ok(generator)
    }

    /// The longest repeat or string that the format allows.
    pub(crate) fn max_side(&self) -> usize {
        self.max_side
    }

    /// No legal input has fewer numbers and characters.
    pub(crate) fn min_elements(&self) -> usize {
        let (plan, domains) = (&self.plan, Domains::new(&self.plan));
        let is_written = |&unknown: &usize| {
            let meaning = plan.unknowns[unknown].meaning;
            (meaning.is_number() || matches!(meaning, Meaning::Character | Meaning::Word))
                && plan.guards(unknown).next().is_none()
        };
        let count = |it: usize| domains.least_turns(plan.enclosing(plan.unknowns[it].axis));
        let written = (0..plan.unknowns.len()).filter(is_written);
        written.map(count).fold(0, usize::saturating_add)
    }

    /// As [`InputSpace::enumerate`], as far as so many attempts reach.
    pub(crate) fn tiniest(&self, max_builds: u64) -> Inputs {
        Box::new(enumerate::tiniest(self.clone(), max_builds))
    }

    /// Draws random inputs, mostly small ones, within one scale. `constants` are the numbers in the
    /// solution's source: sizes and values at and next to them are drawn more often.
    pub(crate) fn sampler(
        &self,
        scale: Scale,
    ) -> impl Fn(&mut Random, &[i64]) -> Option<Generated> {
        let (domains, max_side) = (scale.domains(&self.plan), scale.max_side.min(self.max_side));
        move |random, constants| {
            (0..MAX_ATTEMPTS).find_map(|_| {
                let mut swarm = Swarm::new(max_side, constants, random);
                self.attempt(&domains, &mut swarm, random).ok()
            })
        }
    }

    fn attempt(
        &self,
        domains: &Domains,
        source: &mut dyn Proposer,
        random: &mut Random,
    ) -> Result<Generated, Conflict> {
        self.check(build::build(&self.schema, domains.clone(), source, random)?)
    }

    fn check(&self, mut parsed: Parsed) -> Result<Generated, Conflict> {
        let (schema, text) = (Arc::clone(&self.schema), OnceLock::new());
        if !self.always_reads_back {
            let text = text.get_or_init(|| schema.write(&parsed));
            drop(parsed);
            parsed = schema.read(text).map_err(|_| Conflict(0))?;
        }
        match schema.check(&parsed) {
            Ok(()) => Ok(Generated {
                schema,
                parsed,
                text,
            }),
            Err(violation) => Err(Conflict(
                schema.format.constraints[violation.constraint].line,
            )),
        }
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
            let cost = |input| 1 + self.schema.write(input).len() / PROBE_BYTES;
            work += built.as_ref().map_or(dead_end_cost, cost);
            match built.and_then(|input| self.check(input)) {
                Ok(_) => return Ok(()),
                Err(Conflict(line)) => lines.push(line),
            }
        }
        lines.sort_unstable();
        let commonest = lines.chunk_by(usize::eq).max_by_key(|same| same.len());
        Err(Conflict(commonest.map_or(0, |same| same[0])))
    }
}

impl InputSpace for Generator {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String> {
        Some(self.sampler(scale)(random, constants)?.into_text())
    }

    #[cfg(any(test, feature = "cli"))]
    fn random_with_words(
        &self,
        random: &mut Random,
        scale: Scale,
        words: &[String],
    ) -> Option<String> {
        use rand::RngExt;
        use rand::seq::IndexedRandom;

        let strings = self
            .schema
            .variables()
            .filter(|&it| self.schema.is_spelled(it));
        let alphabets = Vec::from_iter(strings.flat_map(|it| &self.schema.facts(it).alphabet));
        let fits = |word: &&String| {
            (alphabets.iter()).any(|all| word.chars().all(|it| all.binary_search(&it).is_ok()))
        };
        let words: Vec<&String> = words.iter().filter(fits).collect();
        let domains = words.first().map(|_| scale.domains(&self.plan))?;
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut swarm = Swarm::new(scale.max_side.min(self.max_side), &[], random);
            let count = random.random_range(1..=4);
            let codes = |word: &&String| word.chars().map(plan::code).collect();
            let words: Vec<Vec<Int>> = words.sample(random, count).map(codes).collect();
            match random.random_ratio(1, 3) {
                true => swarm.letters = words.concat(),
                false => swarm.words = words,
            }
            Some(self.attempt(&domains, &mut swarm, random).ok()?.into_text())
        })
    }

    /// Changes one value, or adds or takes out one turn of a repeat, and whatever else the
    /// constraints then demand.
    fn mutate(&self, input: &str, random: &mut Random, scale: Scale) -> Option<String> {
        let (parsed, domains) = (self.schema.read(input).ok()?, scale.domains(&self.plan));
        (0..MAX_ATTEMPTS).find_map(|_| {
            let mut mutation = Mutation::new(&self.schema, &self.plan, &parsed, random)?;
            let mutated = self.attempt(&domains, &mut mutation, random).ok()?;
            Some(mutated.into_text()).filter(|mutated| mutated != input)
        })
    }

    fn enumerate(&self) -> Inputs {
        self.tiniest(u64::MAX)
    }

    fn all_inputs(&self, scale: Scale, limit: u64) -> Option<Vec<String>> {
        enumerate::all(self, scale, limit)
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        enumerate::below(self, size)
    }

    fn shape_names(&self) -> Vec<&str> {
        self.shapes
            .iter()
            .map(|shape| shape.name.as_str())
            .collect()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        let shape = self.shapes.get(index)?;
        (0..MAX_SHAPE_ATTEMPTS).find_map(|failures| {
            let max_side = scale.max_side.min(self.max_side) >> failures.saturating_sub(1);
            let side = Some(max_side).filter(|&side| side < self.max_side);
            let domains = Scale { max_side, ..scale }.domains(&self.plan);
            Some(
                self.attempt(&domains, &mut Shaper { shape, side }, random)
                    .ok()?
                    .into_text(),
            )
        })
    }

    #[cfg(feature = "cli")]
    fn sides(&self) -> std::ops::RangeInclusive<usize> {
        let tiniest = self.enumerate().next();
        tiniest.map_or(1, |input| self.schema.side(&input))..=self.max_side
    }
}

/// Why a spec was refused, or a struct does not fit it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpecError {
    /// Counted from 1, or 0 if no single line is the cause.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl SpecError {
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

impl fmt::Display for SpecError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, cause } = self;
        match line {
            0 => formatter.write_str(cause),
            _ => formatter.write_str(&tr!("line {line}: {cause}", "{line}번째 줄: {cause}")),
        }
    }
}

impl std::error::Error for SpecError {}

/// A lower bound of the format wins over either cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// Caps the length of every repeat and string.
    pub max_side: usize,
    /// Caps the magnitude of numbers, apart from lengths, the vertices of a connected or simple
    /// graph, and the elements of a permutation.
    pub max_value: Option<u64>,
}

impl Scale {
    pub(crate) const FULL: Self = Self::up_to(usize::MAX);
    /// After so many steps, [`Self::small`] begins again.
    pub(crate) const SMALL_STEPS: usize = 12;

    /// Only the sides are capped.
    pub(crate) const fn up_to(max_side: usize) -> Self {
        Self {
            max_side,
            max_value: None,
        }
    }

    /// For small inputs whose sides and values grow with `step`, up to 13 and 4,096.
    pub(crate) fn small(self, step: usize) -> Self {
        let (round, step) = (step / Self::SMALL_STEPS, step % Self::SMALL_STEPS);
        Self {
            max_side: self.max_side.min(2 + step),
            // Longer inputs need low values too, or no two of them ever meet.
            max_value: Some(2 << (step / (1 + round % 3))),
        }
    }

    /// Doubles the caps for as long as the constraints cannot be met within them.
    fn domains(self, plan: &Plan) -> Domains<'_> {
        let full = Domains::new(plan);
        let doubled = |cap: u64| cap.checked_mul(2).map(|cap| cap.max(1));
        let mut sides = std::iter::successors(Some(self.max_side as u64), |&cap| doubled(cap));
        let sized = sides.find_map(|side| full.assuming(|domains| cap_sides(domains, side)));
        let sized = sized.unwrap_or(full);
        let mut caps = std::iter::successors(self.max_value, |&cap| doubled(cap));
        let capped = caps.find_map(|cap| sized.assuming(|domains| cap_values(domains, cap)));
        capped.unwrap_or(sized)
    }
}

fn cap_sides(domains: &mut Domains, side: u64) -> bool {
    let plan = domains.plan;
    (ROOT + 1..plan.axes.len()).all(|axis| {
        let cap = domains
            .count(axis)
            .low()
            .max(Int::Small(side.min(1 << 62) as i64));
        domains.limit_term(&plan.axes[axis].count, &Interval::at_most(cap))
    })
}

fn cap_values(domains: &mut Domains, cap: u64) -> bool {
    let unknowns = domains.plan.unknowns.iter().enumerate();
    let mut numbers = unknowns.filter(|(_, one)| {
        one.meaning.is_number() && !one.is_size && !one.is_label && one.members.is_none()
    });
    numbers.all(|(id, unknown)| {
        let cap = &Int::from(num_bigint::BigInt::from(cap))
            * &Int::power_of_ten(unknown.meaning.places());
        let mut allowed = Interval::new(-&cap, cap);
        let least = domains.intervals[id].clamp(Int::ZERO);
        if !allowed.contains(&least) {
            allowed = allowed.plus(&Interval::point(least));
        }
        domains.intervals[id].is_empty() || domains.limit(id, &allowed)
    })
}
