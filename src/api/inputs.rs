//! The inputs that the library tries: drawn by a seed, decoded from a fuzzer's bytes, or shrunk.

use std::collections::HashSet;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::definition::{DEFAULT_MAX_SIDE, Definition};
use crate::effort::Effort;
use crate::error::Result;
use crate::generate::{Generated, InputSpace, Scale};
use crate::input::{Shrinker, Size};
use crate::random::{Random, random_at};
use crate::shrink::search::{
    BELOW_EFFORT, PASSES_EFFORT, Predicate, SMALL_BYTES, run_passes, search_below,
};

/// How many of the tiniest inputs a run tries, at most.
const MAX_TINIEST: u64 = 4096;

const START_BYTES: usize = 4;
/// More would make each run slow, and leave nothing of the start.
const MAX_EDITS: usize = 32;
/// On both sides of 8 and of 64, where machine words end, and small enough for a naive function.
const SHAPE_SIDES: [usize; 8] = [3, 4, 6, 9, 12, 18, 34, 72];
/// About a grid of the last of those sides.
const MAX_STORED_BYTES: usize = 5500;
/// An edit reads the whole input, so one that is larger than that grid gets fewer edits.
const MAX_EDITED_BYTES: usize = MAX_EDITS * MAX_STORED_BYTES;
const MAX_SIDE: usize = SHAPE_SIDES[SHAPE_SIDES.len() - 1];

/// What a call of a function counts as while shrinking, and as much again for each kilobyte.
const RUN_COST: Duration = Duration::from_micros(20);

/// A legal input, in the form that it was made in.
pub(super) enum Input {
    Text(String),
    Generated(Generated),
}

impl Input {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Generated(input) => input.text(),
        }
    }
}

type Sampler = Box<dyn Fn(&mut Random) -> Option<Input>>;

fn sampler(problem: Definition, scale: Scale) -> Sampler {
    let Definition::Own(own, _) = problem else {
        return Box::new(move |random| problem.space().random(random, scale, &[]).map(Input::Text));
    };
    let sampler = own.generator.sampler(scale);
    Box::new(move |random| sampler(random, &[]).map(Input::Generated))
}

/// The inputs of a run: the corpus, `cases` more, and the extremes. Of those cases, the first are the
/// tiniest in order, and up to a quarter they are small. Large entries of the corpus come last.
pub(super) fn drawn(
    problem: Definition,
    wanted_side: Option<usize>,
    seed: u64,
    cases: u64,
) -> impl Iterator<Item = Input> {
    let scale = Scale::up_to(problem.max_side(wanted_side.or(Some(DEFAULT_MAX_SIDE))));
    let fits = move |input: &String| problem.side(input) <= scale.max_side;
    let (mut corpus, mut larger): (Vec<_>, _) = problem.corpus().iter().cloned().partition(fits);
    corpus.sort_by_cached_key(|input| problem.size(input));
    larger.retain(|_| wanted_side.is_none());
    let tiniest = match problem {
        Definition::Own(own, _) => own.generator.tiniest(cases / 16),
        Definition::BuiltIn(_) => problem.space().enumerate(),
    };
    let mut tiniest = tiniest
        .take(MAX_TINIEST.min(cases / 64) as usize)
        .filter(fits)
        .fuse();
    let small = (0..Scale::SMALL_STEPS).map(|step| sampler(problem, scale.small(step)));
    let (small, any): (Vec<_>, _) = (small.collect(), sampler(problem, scale));
    let mut random = random_at(seed, 0);
    let generated = (0..cases).filter_map(move |number| match tiniest.next() {
        Some(text) => Some(Input::Text(text)),
        None if number < cases / 4 => small[number as usize % small.len()](&mut random),
        None => any(&mut random),
    });
    let shapes = (0..problem.space().shape_names().len()).filter_map(move |index| {
        (problem.space()).shape(index, &mut random_at(seed, u64::MAX - index as u64), scale)
    });
    let last = shapes.chain(larger).map(Input::Text);
    corpus
        .into_iter()
        .map(Input::Text)
        .chain(generated)
        .chain(last)
}

/// A legal input from a fuzzer's bytes. `None` if the draw finds none.
///
/// The first bytes choose one of the `stored` inputs, a shape or a random input. Each later byte is
/// one small edit, so a fuzzer that changes those stays near the input that gave it new coverage.
pub(crate) fn decode(
    bytes: &[u8],
    space: &dyn InputSpace,
    max_side: usize,
    stored: &[String],
    side_of: &dyn Fn(&str) -> usize,
) -> Option<String> {
    let (start, edits) = bytes.split_at(bytes.len().min(START_BYTES));
    // The leading 1 tells a short start from one that begins with zeros.
    let seed = (start.iter()).fold(1, |seed, &byte| seed << 8 | u64::from(byte));
    let (random, side) = (&mut random_at(seed, 0), max_side.min(MAX_SIDE));
    let chosen = match random.random_range(0..8) {
        0..3 => (stored.choose(random))
            .filter(|input| input.len() <= MAX_STORED_BYTES && side_of(input) <= max_side)
            .cloned(),
        3 => {
            let index = random.random_range(0..space.shape_names().len().max(1));
            let scale = Scale::up_to(side.min(*SHAPE_SIDES.choose(random)?));
            space.shape(index, random, scale)
        }
        _ => None,
    };
    let mut input = chosen.or_else(|| space.random(random, Scale::up_to(side), &[]))?;
    let (scale, mut previous) = (Scale::up_to(side.max(side_of(&input))), 0);
    let count = MAX_EDITS.min(MAX_EDITED_BYTES / input.len().max(1));
    for &byte in edits.iter().take(count) {
        // Its position plays no part, so a byte that is added or removed shifts no other edit.
        let edit = 1 + u64::from(u16::from_le_bytes([byte, previous]));
        let edited = space.mutate(&input, &mut random_at(seed, edit), scale);
        (input, previous) = (edited.unwrap_or(input), byte);
    }
    Some(input)
}

/// The smallest input found on which `holds` is still true, as it must be for `input`.
pub(super) fn smallest(
    problem: Definition,
    max_side: Option<usize>,
    input: &str,
    holds: &mut dyn FnMut(&str) -> bool,
) -> String {
    let test = &mut Holds {
        problem,
        max_side: problem.max_side(max_side),
        holds,
        passed: HashSet::new(),
        effort: Effort::new(PASSES_EFFORT, true),
    };
    run_passes(test, input.to_owned())
        .and_then(|best| search_below(test, problem.space(), best, BELOW_EFFORT, 0))
        .map_or_else(
            |_| unreachable!("this predicate gives no error"),
            |found| found.0,
        )
}

struct Holds<'a> {
    problem: Definition,
    max_side: usize,
    holds: &'a mut dyn FnMut(&str) -> bool,
    /// The small inputs on which it does not hold.
    passed: HashSet<String>,
    effort: Effort,
}

impl Predicate for Holds<'_> {
    type Case = String;

    fn failing(&mut self, input: String, _: bool) -> Result<Option<String>> {
        if self.passed.contains(&input) {
            return Ok(None);
        }
        self.effort
            .spend(RUN_COST * (1 + input.len() as u32 / 1024));
        if (self.holds)(&input) {
            return Ok(Some(input));
        }
        self.passed
            .extend(Some(input).filter(|it| it.len() <= SMALL_BYTES));
        Ok(None)
    }

    fn first_failing(&mut self, inputs: impl Iterator<Item = String>) -> Result<Option<String>> {
        for input in inputs {
            if self.is_spent() {
                break;
            }
            if self.fits(&input)
                && let Some(found) = self.failing(input, false)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn effort(&mut self) -> &mut Effort {
        &mut self.effort
    }

    fn new_effort(&self, budget: Duration) -> Effort {
        Effort::new(budget, true)
    }

    fn is_spent(&self) -> bool {
        self.effort.is_spent()
    }

    fn pass_count(&self) -> usize {
        1
    }

    fn start_pass(&self, _: usize, input: &str) -> Option<Box<dyn Shrinker>> {
        self.problem.shrinker(input)
    }

    fn size(&self, input: &str) -> Size {
        self.problem.size(input)
    }

    fn side(&self, input: &str) -> usize {
        self.problem.side(input)
    }

    fn fits(&self, input: &str) -> bool {
        self.side(input) <= self.max_side
    }
}
