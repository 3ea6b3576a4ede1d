//! The one loop that shrinks a failure, for the command and for the library. It knows only a
//! [`Predicate`].
//!
//! Greedy steps stall in local minima, so after the passes it searches below their result.

use std::collections::HashSet;
use std::time::Duration;

use crate::effort::Effort;
use crate::error::Result;
use crate::generate::{InputSpace, Scale};
use crate::input::{Shrinker, Size};
use crate::random::random_at;
use crate::text::largest_number;

pub(crate) const PASSES_EFFORT: Duration = Duration::from_secs(8);
pub(crate) const BELOW_EFFORT: Duration = Duration::from_millis(300);
/// A longer input is large: there are too many below it to search, and shrinking it may stall.
pub(crate) const SMALL_BYTES: usize = 4096;
/// A large input is given up once this much effort, and so many candidates, have not cut it by an eighth.
const STALL_EFFORT: Duration = Duration::from_secs(2);
const STALL_CANDIDATES: u32 = 24;
const TINIEST: usize = 32;
const REDRAWS: usize = 20_000;
/// After so many draws in a row that give no new input, few others are that small.
const MAX_IDLE_DRAWS: usize = 256;
/// Restarts that all end where the first did have found the one minimum there is.
const MAX_IDLE_RESTARTS: u64 = 100;
/// The nominal cost of drawing an input.
const DRAW_COST: Duration = Duration::from_micros(5);

/// Whether an input still fails, and what the loop has to know of the problem.
pub(crate) trait Predicate {
    /// A failing input, with whatever the caller keeps of it.
    type Case: AsRef<str>;

    /// `is_step` says that the input comes from a pass, and so is worth a longer wait.
    fn failing(&mut self, input: String, is_step: bool) -> Result<Option<Self::Case>>;
    /// Of those that [fit](Self::fits). Stops when the effort is spent.
    fn first_failing(&mut self, inputs: impl Iterator<Item = String>)
    -> Result<Option<Self::Case>>;
    /// Runs spend it, and so does the loop.
    fn effort(&mut self) -> &mut Effort;
    fn new_effort(&self, budget: Duration) -> Effort;
    fn is_spent(&self) -> bool;

    fn pass_count(&self) -> usize;
    fn start_pass(&self, pass: usize, input: &str) -> Option<Box<dyn Shrinker>>;
    fn size(&self, input: &str) -> Size;
    fn side(&self, input: &str) -> usize;
    /// Whether an input keeps to the size that the user allows.
    fn fits(&self, input: &str) -> bool;
}

/// Runs the passes in turn until none finds a smaller failure, or the effort is spent.
pub(crate) fn run_passes<P: Predicate>(test: &mut P, start: P::Case) -> Result<P::Case> {
    run_passes_to(test, start, &HashSet::new())
}

/// Also ends at one of `minima`, where the passes have ended before.
fn run_passes_to<P: Predicate>(
    test: &mut P,
    mut best: P::Case,
    minima: &HashSet<String>,
) -> Result<P::Case> {
    let mut size = test.size(best.as_ref());
    // How many passes in a row have come to their end on `best`.
    let mut ended = 0;
    let mut gain = Gain::new(test, &best);
    for pass in (0..test.pass_count()).cycle() {
        if ended == test.pass_count() || test.is_spent() {
            break;
        }
        ended += 1;
        let Some(mut shrinker) = test.start_pass(pass, best.as_ref()) else {
            continue;
        };
        while let Some(candidate) = shrinker.propose() {
            let effort = test.effort();
            effort.spend(Duration::from_nanos(10_000 + 4 * candidate.len() as u64));
            gain.candidates += 1;
            if best.as_ref().len() > SMALL_BYTES
                && gain.candidates > STALL_CANDIDATES
                && effort.is_down_to(&gain.due)
            {
                effort.spend(Duration::MAX);
            }
            if test.is_spent() {
                return Ok(best);
            }
            let candidate_size = test.size(&candidate);
            if candidate_size < size
                && let Some(case) = test.failing(candidate, true)?
            {
                shrinker.accept();
                (best, size, ended) = (case, candidate_size, 1);
                if minima.contains(best.as_ref()) {
                    return Ok(best);
                }
                if best.as_ref().len() <= gain.bytes / 8 * 7 {
                    gain = Gain::new(test, &best);
                }
            }
        }
    }
    Ok(best)
}

/// The last step that made the input much smaller.
struct Gain {
    bytes: usize,
    /// How many have been proposed since.
    candidates: u32,
    /// The effort that may be left before the next.
    due: Effort,
}

impl Gain {
    fn new<P: Predicate>(test: &mut P, best: &P::Case) -> Self {
        let allowed = test.new_effort(STALL_EFFORT);
        Self {
            bytes: best.as_ref().len(),
            candidates: 0,
            due: test.effort().after(allowed),
        }
    }
}

/// Each way of searching gets `budget` anew. Also says whether every smaller input was tried.
pub(crate) fn search_below<P: Predicate>(
    test: &mut P,
    space: &dyn InputSpace,
    best: P::Case,
    budget: Duration,
    seed: u64,
) -> Result<(P::Case, bool)> {
    if best.as_ref().len() > SMALL_BYTES {
        return Ok((best, false));
    }
    let renew = |test: &mut P| *test.effort() = test.new_effort(budget);
    renew(test);
    let (smaller, is_complete) = space.enumerate_below(test.size(best.as_ref()));
    let found = test.first_failing(smaller)?;
    // Everything near one of the very first inputs has then been tried too.
    let is_tiniest = || (space.enumerate().take(TINIEST)).any(|input| input == best.as_ref());
    let is_exhaustive = !test.is_spent() && is_complete;
    let is_done = is_exhaustive || !test.is_spent() && found.is_none() && is_tiniest();
    renew(test);
    let best = match found {
        Some(found) => run_passes(test, found)?,
        None => best,
    };
    if is_done {
        return Ok((best, is_exhaustive));
    }
    let best = walk(test, best, seed)?;
    renew(test);
    let best = restart(test, space, best, seed)?;
    renew(test);
    Ok((redraw(test, space, best, seed)?, false))
}

/// Rearranges the input at random for as long as it fails, and shrinks it if that has made room.
fn walk<P: Predicate>(test: &mut P, best: P::Case, seed: u64) -> Result<P::Case> {
    let mut passes = (0..test.pass_count()).filter_map(|pass| test.start_pass(pass, best.as_ref()));
    let Some(mut walker) = passes.find_map(|mut it| it.walk(seed).then_some(it)) else {
        return Ok(best);
    };
    let mut last = None;
    while !test.is_spent()
        && let Some(candidate) = walker.propose()
    {
        test.effort().spend(DRAW_COST);
        if let Some(case) = test.failing(candidate, false)? {
            walker.accept();
            last = Some(case);
        }
    }
    let bulk = |case: &P::Case| test.size(case.as_ref()).bulk();
    let Some(smaller) = last.filter(|last| bulk(last) < bulk(&best)) else {
        return Ok(best);
    };
    *test.effort() = test.new_effort(PASSES_EFFORT);
    run_passes(test, smaller)
}

/// Shrinks other failures of about the same size, which may stall lower.
fn restart<P: Predicate>(
    test: &mut P,
    space: &dyn InputSpace,
    mut best: P::Case,
    seed: u64,
) -> Result<P::Case> {
    let random = &mut random_at(!seed, 0);
    let mut parent = best.as_ref().to_owned();
    let mut minima = HashSet::from([parent.clone()]);
    let (mut drawn, mut last_new, mut idle_restarts) = (HashSet::new(), 0, 0);
    for draw in 0_usize.. {
        test.effort().spend(DRAW_COST);
        let is_idle = draw - last_new > MAX_IDLE_DRAWS || idle_restarts == MAX_IDLE_RESTARTS;
        if is_idle || test.is_spent() {
            break;
        }
        let text = best.as_ref();
        let scale = Scale {
            max_side: test.side(text) + 1,
            // Fewer elements may take larger values, so half of the random draws are free.
            max_value: (draw % 4 != 3).then(|| largest_number(text).saturating_add(1)),
        };
        let input = match draw % 2 {
            0 => space.mutate(&parent, random, scale),
            _ => space.random(random, scale, &[]),
        };
        let Some(input) = input.filter(|input| input != text && drawn.insert(input.clone())) else {
            continue;
        };
        last_new = draw;
        let Some(other) = test.failing(input, false)? else {
            continue;
        };
        let other = run_passes_to(test, other, &minima)?;
        minima.insert(other.as_ref().to_owned());
        let (size, least) = (test.size(other.as_ref()), test.size(text));
        if size.bulk() <= least.bulk() {
            other.as_ref().clone_into(&mut parent);
        }
        idle_restarts += 1;
        if size < least && test.fits(other.as_ref()) {
            (best, idle_restarts) = (other, 0);
        }
    }
    Ok(best)
}

/// Draws inputs that are smaller already, with lower values. They cost one run each, so this finds
/// failures that are too rare for [`restart`].
fn redraw<P: Predicate>(
    test: &mut P,
    space: &dyn InputSpace,
    best: P::Case,
    seed: u64,
) -> Result<P::Case> {
    let (random, text) = (&mut random_at(!seed, 2), best.as_ref());
    let scale = Scale {
        max_side: test.side(text),
        max_value: Some(largest_number(text).saturating_sub(1)),
    };
    let (size, mut seen) = (test.size(text), HashSet::new());
    for _ in 0..REDRAWS / MAX_IDLE_DRAWS {
        let draws = (0..MAX_IDLE_DRAWS).filter_map(|_| space.random(random, scale, &[]));
        let smaller =
            Vec::from_iter(draws.filter(|it| test.size(it) < size && seen.insert(it.clone())));
        if smaller.is_empty() || test.is_spent() {
            break;
        }
        if let Some(found) = test.first_failing(smaller.into_iter())? {
            let smaller = run_passes(test, found)?;
            return redraw(test, space, smaller, seed);
        }
    }
    Ok(best)
}
