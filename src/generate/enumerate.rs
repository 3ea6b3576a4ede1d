//! The tiniest inputs, one weight after the other.
//!
//! An input weighs one for each element of its lists, plus more for each value the further it is
//! from the simplest one allowed. In strict order of size, a single value up to 10^9 would keep
//! longer inputs from ever being reached. Each weight is one depth-first search, sizes first.

use std::collections::HashSet;

use rand::RngExt;

use super::attempt::{Attempt, Proposer, Repair};
use super::interval::Interval;
use super::plan::{Group, Meaning};
use super::propagate::{Conflict, Domains};
use super::term::UnknownId;
use super::{Generated, Generator, Scale, build};
use crate::format::{Int, Parsed, size};
use crate::input::{Inputs, Size};
use crate::random::{Random, random_at};

/// Up to this rank, each next value weighs one more. Beyond it, each doubling does.
const LINEAR_RANKS: usize = 4;
/// Longer inputs are not tiny.
const MAX_WEIGHT: usize = 2000;

/// How many random paths the size of the tree of choices is estimated from.
const SAMPLED_PATHS: u64 = 200;
/// How many values an enumeration may choose in vain between two inputs.
const MAX_WASTED_CHOICES: usize = 100_000;
/// How many of the tiniest inputs are looked through for those below a size.
const ENUMERATED_BELOW: usize = 3000;

/// The tiniest inputs without repeats, roughly by size and then by values. They end after the last
/// legal input, but also where legal inputs become too rare to find, or after `max_builds` attempts.
pub(super) fn tiniest(generator: Generator, mut max_builds: u64) -> impl Iterator<Item = String> {
    let (mut search, mut has_path) = (Enumeration::default(), true);
    let mut seen = HashSet::new();
    std::iter::from_fn(move || {
        let (domains, mut wasted) = (Domains::new(&generator.plan), 0);
        while has_path && max_builds > 0 {
            max_builds -= 1;
            let built = search.build(&generator, &domains);
            let is_new = search.weight == search.max_weight;
            let input = built
                .filter(|_| is_new)
                .and_then(|it| generator.check(it).ok());
            wasted += search.depth + 1;
            has_path = search.advance() && wasted < MAX_WASTED_CHOICES;
            let text = input.map(Generated::into_text);
            if let Some(text) = text.filter(|text| seen.insert(text.clone())) {
                return Some(text);
            }
        }
        None
    })
}

/// Every legal input within a scale, smallest first. `None` if that means building more than
/// `limit` inputs, legal or not. As a rule that is known before the first is built.
pub(super) fn all(generator: &Generator, scale: Scale, limit: u64) -> Option<Vec<String>> {
    let domains = scale.domains(&generator.plan);
    let unweighted = || Enumeration {
        max_weight: usize::MAX,
        ..Enumeration::default()
    };
    // Knuth's estimate: the mean, over random paths, of the product of the choices on them.
    let mut allowance = (limit as f64) * SAMPLED_PATHS as f64;
    for number in 0..SAMPLED_PATHS {
        let mut search = unweighted();
        search.sample = Some((random_at(0, number), 1.0));
        search.build(generator, &domains);
        allowance -= search.sample?.1;
        if allowance < 0.0 {
            return None;
        }
    }
    let (mut search, mut inputs) = (unweighted(), Vec::new());
    for _ in 0..limit {
        let built = search.build(generator, &domains);
        inputs.extend(built.and_then(|it| Some(generator.check(it).ok()?.into_text())));
        if !search.advance() {
            inputs.sort_unstable();
            inputs.dedup();
            inputs.sort_by_cached_key(|input| size(input));
            return Some(inputs);
        }
    }
    None
}

/// Inputs smaller than `bound`, and whether they are all that there are.
pub(super) fn below(generator: &Generator, bound: Size) -> (Inputs, bool) {
    let scale = Scale {
        max_side: bound.elements,
        max_value: max_value_below(generator, bound),
    };
    let is_below = move |input: &String| size(input) < bound;
    match all(generator, scale, ENUMERATED_BELOW as u64) {
        Some(all) => (Box::new(all.into_iter().filter(is_below)), true),
        None => {
            let first = tiniest(generator.clone(), u64::MAX).take(ENUMERATED_BELOW);
            (Box::new(first.filter(is_below)), false)
        }
    }
}

/// No input below `bound` has a higher number. `None` if one with fewer elements may have any.
fn max_value_below(generator: &Generator, bound: Size) -> Option<u64> {
    let (first, elements) = (
        tiniest(generator.clone(), u64::MAX).next()?,
        generator.min_elements(),
    );
    (bound.elements == elements && size(&first).elements == elements).then_some(())?;
    // All such inputs have the blanks of the tiniest, and each other element takes a byte.
    let blanks = first.bytes().filter(u8::is_ascii_whitespace).count();
    let more_digits = bound.side.checked_sub(blanks + elements)?;
    // With that many more digits the text is as long, and then its numbers have a lower sum.
    let power = 10_u64.checked_pow(more_digits.try_into().ok()?)?;
    Some(bound.clutter.clamp(power - 1, power.checked_mul(10)? - 1))
}

/// A path through the tree of choices. Each attempt follows it from the root.
#[derive(Default)]
struct Enumeration {
    /// For each choice: the rank of the value taken, and whether the next one is light enough.
    path: Vec<(usize, bool)>,
    depth: usize,
    weight: usize,
    /// The least weight of the lists that are still to come.
    ahead: usize,
    max_weight: usize,
    /// The least weight that this pass had to leave out.
    next_max_weight: Option<usize>,
    /// To take a random path instead, and multiply the numbers of choices on it.
    sample: Option<(Random, f64)>,
}

impl Enumeration {
    /// The input at the end of this path, which may still break a rule.
    fn build(&mut self, generator: &Generator, domains: &Domains) -> Option<Parsed> {
        // The search takes no random step.
        let unused = &mut random_at(0, 0);
        build::build(&generator.schema, domains.clone(), self, unused).ok()
    }

    /// Moves to the next path. False if there is none.
    fn advance(&mut self) -> bool {
        self.path.truncate(self.depth);
        (self.depth, self.weight) = (0, 0);
        while let Some((rank, has_next)) = self.path.pop() {
            if has_next {
                self.path.push((rank + 1, false));
                return true;
            }
        }
        let next = self
            .next_max_weight
            .take()
            .filter(|&next| next <= MAX_WEIGHT);
        next.map(|next| self.max_weight = next).is_some()
    }

    fn can_add(&mut self, more: usize) -> bool {
        let weight = (self.weight + more).saturating_add(self.ahead);
        if weight > self.max_weight {
            self.next_max_weight =
                Some(self.next_max_weight.map_or(weight, |next| next.min(weight)));
        }
        weight <= self.max_weight
    }

    /// Gives up a path as soon as its sizes make it too heavy.
    fn look_ahead(&mut self, attempt: &Attempt) -> Result<(), Conflict> {
        let (plan, domains) = (attempt.plan, &attempt.domains);
        let ahead = (0..plan.unknowns.len()).filter(|&one| {
            plan.is_list(one)
                && plan.unknowns[one].meaning != Meaning::Derived
                && attempt.lists[one].is_empty()
                && plan.guards(one).next().is_none()
                && (plan.axis_of(one).is_in_case || !domains.is_in_case)
        });
        let turns = |unknown: UnknownId| {
            let axes = plan.enclosing(plan.unknowns[unknown].axis);
            domains.least_turns(axes.filter(|&it| !domains.is_in_case || plan.cases != Some(it)))
        };
        self.ahead = ahead.map(turns).fold(0, usize::saturating_add);
        self.can_add(0).then_some(()).ok_or(Conflict(0))
    }

    fn choose(
        &mut self,
        attempt: &Attempt,
        unknown: UnknownId,
        allowed: &Interval,
    ) -> Result<Int, Conflict> {
        let mut choices = attempt.domains.choices(unknown).map(|all| all.into_owned());
        if attempt.plan.unknowns[unknown].covers_all {
            let list = &attempt.lists[unknown];
            let mut missing = attempt.values_to_cover(unknown, list.len());
            missing.retain(|value| !list.iter().flatten().any(|it| it == value));
            if missing.len() >= list.iter().filter(|it| it.is_none()).count() {
                choices = Some(missing);
            }
        }
        choices
            .iter_mut()
            .for_each(|all| all.retain(|one| allowed.contains(one)));
        let value = |rank: usize| match &choices {
            Some(choices) => choices.get(rank).cloned(),
            None => by_simplicity(allowed, rank),
        };
        if let Some((random, paths)) = &mut self.sample {
            let width = || {
                (&allowed.high() - &allowed.low())
                    .to_i64()
                    .map_or(usize::MAX, |it| it.max(0) as usize + 1)
            };
            let count = choices.as_ref().map_or_else(width, Vec::len).max(1);
            *paths *= count as f64;
            return value(random.random_range(0..count)).ok_or(Conflict(0));
        }
        if self.depth == self.path.len() {
            self.path.push((0, false));
        }
        let rank = self.path[self.depth].0;
        let weight = |rank| {
            if attempt.plan.unknowns[unknown].is_size {
                rank
            } else {
                weight(rank)
            }
        };
        self.path[self.depth].1 = value(rank + 1).is_some() && self.can_add(weight(rank + 1));
        self.depth += 1;
        self.weight += weight(rank);
        value(rank).ok_or(Conflict(0))
    }
}

fn weight(rank: usize) -> usize {
    match rank
        .checked_sub(LINEAR_RANKS)
        .and_then(usize::checked_ilog2)
    {
        Some(doublings) => LINEAR_RANKS + 1 + doublings as usize,
        None => rank,
    }
}

/// The values of the next element with which the list, after `later` more, can have its sum.
fn left_by_sum(attempt: &Attempt, unknown: UnknownId, later: usize) -> Interval {
    let (plan, intervals) = (attempt.plan, &attempt.domains.intervals);
    let mut sums = plan
        .tallies
        .iter()
        .filter(|one| one.source == unknown && one.counted.is_none());
    sums.find(|sum| !plan.is_list(sum.result))
        .map_or(Interval::ALL, |sum| {
            let so_far = attempt.lists[unknown]
                .iter()
                .flatten()
                .fold(Int::ZERO, |sum, one| &sum + one);
            let rest = intervals[unknown].times(&Interval::point(later));
            intervals[sum.result]
                .minus(&rest)
                .minus(&Interval::point(so_far))
        })
}

/// 0, 1, -1, 2, -2 and so on, as far as the interval has them.
fn by_simplicity(allowed: &Interval, rank: usize) -> Option<Int> {
    let (centre, rank) = (allowed.clamp(Int::ZERO), Int::from(rank));
    let (below, above) = (&centre - &allowed.low(), &allowed.high() - &centre);
    let both = below.clone().min(above.clone());
    let offset = if rank > &both + &both {
        let distance = &rank - &both;
        if above > below { distance } else { -&distance }
    } else {
        let distance = (&rank + &Int::ONE).div_floor(&Int::Small(2))?;
        if &distance + &distance > rank {
            distance
        } else {
            -&distance
        }
    };
    Some(&centre + &offset).filter(|value| allowed.contains(value))
}

impl Proposer for Enumeration {
    fn repair(&self) -> Repair {
        Repair::Never
    }

    fn single(
        &mut self,
        attempt: &Attempt,
        unknown: UnknownId,
        _: &mut Random,
    ) -> Result<Int, Conflict> {
        self.look_ahead(attempt)?;
        self.choose(attempt, unknown, &attempt.domains.intervals[unknown])
    }

    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        _: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict> {
        let elements = turns.len() * group.unknowns.len();
        self.weight += elements;
        self.look_ahead(attempt)?;
        let is_one_row = !group.is_by_row || attempt.plan.dimensions(group.unknowns[0]).len() == 1;
        for (later, &turn) in (0..turns.len()).rev().zip(turns) {
            for (position, &unknown) in group.unknowns.iter().enumerate() {
                let value = self.choose(
                    attempt,
                    unknown,
                    &attempt.narrow(unknown, turn, &left_by_sum(attempt, unknown, later)),
                )?;
                let is_distinct = is_one_row && group.distinct.iter().any(|set| *set == [position]);
                let value = Some(value).filter(|value| attempt.allows(unknown, turn, value));
                if value.is_none() || is_distinct && attempt.lists[unknown].contains(&value) {
                    return Err(Conflict(0));
                }
                attempt.lists[unknown][turn] = value;
            }
        }
        let list =
            |&unknown: &UnknownId| attempt.lists[unknown].iter().flatten().cloned().collect();
        Ok(group.unknowns.iter().map(list).collect())
    }
}
