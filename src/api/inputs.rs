//! The inputs that the library tries: drawn by a seed, decoded from a fuzzer's bytes, or shrunk.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::definition::{DEFAULT_MAX_SIDE, Definition};
use crate::generate::{Generated, InputSpace, Scale};
use crate::random::{Random, random_at};
use crate::text::largest_number;

/// How many of the tiniest inputs a run tries, at most.
const MAX_TINIEST: u64 = 4096;

const START_BYTES: usize = 4;
/// More would make each run slow, and leave nothing of the start.
const MAX_EDITS: usize = 32;
/// On both sides of 8 and of 64, where machine words end, and small enough for a naive function.
const SHAPE_SIDES: [usize; 8] = [3, 4, 6, 9, 12, 18, 34, 72];
/// About a grid of the last of those sides.
const MAX_STORED_BYTES: usize = 5500;
const MAX_SIDE: usize = SHAPE_SIDES[SHAPE_SIDES.len() - 1];

/// Shrinking counts its effort, so that load does not change the result: one run, and one more for
/// each kilobyte. The clock only stops a function that is far slower than that.
const PASSES_EFFORT: (usize, Duration) = (250_000, Duration::from_secs(80));
const SEARCH_EFFORT: (usize, Duration) = (15_000, Duration::from_secs(3));
/// Below a longer input there are too many to search.
const MAX_SEARCHED_BYTES: usize = 1024;
/// Restarts that all end where the first did have found the one minimum there is.
const MAX_IDLE_RESTARTS: usize = 100;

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
    let mut tiniest = problem
        .space()
        .enumerate()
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
    for &byte in edits.iter().take(MAX_EDITS) {
        // Its position plays no part, so a byte that is added or removed shifts no other edit.
        let edit = 1 + u64::from(u16::from_le_bytes([byte, previous]));
        let edited = space.mutate(&input, &mut random_at(seed, edit), scale);
        (input, previous) = (edited.unwrap_or(input), byte);
    }
    Some(input)
}

/// The smallest input found on which `holds` is still true, as it must be for `input`.
///
/// The passes stall in local minima. So it then tries the inputs below, and if those are too many,
/// shrinks other failures of about the same size.
pub(super) fn smallest(
    problem: Definition,
    max_side: Option<usize>,
    input: &str,
    holds: &mut dyn FnMut(&str) -> bool,
) -> String {
    let mut shrinking = Shrinking {
        problem,
        holds,
        tried: HashSet::new(),
        runs_left: 0,
        deadline: Instant::now(),
    };
    let fits = |input: &String| problem.side(input) <= problem.max_side(max_side);
    let mut best = shrinking.allow(PASSES_EFFORT).passes(input.to_owned());
    if best.len() > MAX_SEARCHED_BYTES {
        return best;
    }
    shrinking.allow(SEARCH_EFFORT);
    let (mut below, is_complete) = problem.space().enumerate_below(problem.size(&best));
    let found = below.find(|it| shrinking.is_spent() || fits(it) && shrinking.fails(it));
    let is_cut_short = shrinking.is_spent();
    shrinking.allow(SEARCH_EFFORT);
    if let Some(found) = found.filter(|_| !is_cut_short) {
        best = shrinking.passes(found);
    }
    let (random, mut idle_restarts) = (&mut random_at(0, 0), 0);
    for draw in 0.. {
        if is_complete && !is_cut_short
            || idle_restarts == MAX_IDLE_RESTARTS
            || shrinking.is_spent()
        {
            break;
        }
        let scale = Scale {
            max_side: problem.side(&best) + 1,
            // Fewer elements may take larger values, so half of the random draws are free.
            max_value: (draw % 4 != 3).then(|| largest_number(&best).saturating_add(1)),
        };
        let other = match draw % 2 {
            0 => problem.space().mutate(&best, random, scale),
            _ => problem.space().random(random, scale, &[]),
        };
        let other = other.unwrap_or_else(|| best.clone());
        if shrinking.fails(&other) {
            let other = shrinking.passes(other);
            idle_restarts += 1;
            if problem.size(&other) < problem.size(&best) && fits(&other) {
                (best, idle_restarts) = (other, 0);
            }
        }
    }
    best
}

struct Shrinking<'a> {
    problem: Definition,
    holds: &'a mut dyn FnMut(&str) -> bool,
    /// The small inputs so far. One that failed has led as far down as it can.
    tried: HashSet<String>,
    runs_left: usize,
    deadline: Instant,
}

impl Shrinking<'_> {
    fn allow(&mut self, (runs, time): (usize, Duration)) -> &mut Self {
        (self.runs_left, self.deadline) = (runs, Instant::now() + time);
        self
    }

    fn is_spent(&self) -> bool {
        self.runs_left == 0 || Instant::now() > self.deadline
    }

    fn fails(&mut self, input: &str) -> bool {
        self.runs_left = self.runs_left.saturating_sub(1 + input.len() / 1024);
        let is_new = input.len() > MAX_SEARCHED_BYTES || self.tried.insert(input.to_owned());
        is_new && (self.holds)(input)
    }

    fn passes(&mut self, mut best: String) -> String {
        let Some(mut shrinker) = self.problem.shrinker(&best) else {
            return best;
        };
        let mut size = self.problem.size(&best);
        while !self.is_spent()
            && let Some(candidate) = shrinker.propose()
        {
            let candidate_size = self.problem.size(&candidate);
            if candidate_size < size && self.fails(&candidate) {
                shrinker.accept();
                (best, size) = (candidate, candidate_size);
            }
        }
        best
    }
}
