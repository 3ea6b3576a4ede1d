//! Experiments on the examples that show which reads are sizes and what bounds the `ensure`s set,
//! and the search for recipes that meet them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::recipe::{Extent, Pattern, Recipe, Style};
use super::sites::{Role, Sites};
use super::wrapper::{Ending, Job, Kind, NoReply, Reply, Wrapper};
use crate::random::{Random, random_at};

/// A solution may fill a table of this many entries, so a limit below it counts as a size.
const MAX_TABLE: i64 = 10_000_000;
/// A number with fewer values than this may choose a layout, but is no size.
const MIN_SIZES: u64 = 5;
const FAR_NUMBER: i64 = i32::MAX as i64;
const FAR_LENGTH: i64 = 2_000_001;
const FAR_BYTES: u32 = 8 << 20;

pub(super) struct Survey<'a> {
    pub wrapper: &'a Wrapper,
    /// Rising numbers that may be bounds.
    pub landmarks: &'a [i64],
}

impl Survey<'_> {
    pub(super) fn run(&self, sites: &mut Sites) {
        self.find_sentinel(sites);
        for index in 0..sites.all.len() {
            let read = sites.all[index].read;
            if read.kind == Kind::Number && self.is_size(sites, index) {
                sites.all[index].role = Role::Size;
            }
        }
        for index in 0..sites.all.len() {
            if let Some(size) = sites.all[index].length_of {
                sites.all[size].role = Role::Size;
            } else if !sites.all[index].read.is_bounded {
                self.find_bounds(sites, index);
            }
        }
    }

    /// The last line is a sentinel if the validator reads on and on without it.
    fn find_sentinel(&self, sites: &mut Sites) {
        let example = &sites.examples[0];
        let mut job = replay(sites, 0);
        job.is_lenient = true;
        for &index in &example.last_line {
            let words = &example.words[index];
            job.instructions[index].seen = &words[..(words.len() - 1).max(1)];
        }
        if self.ending(&job) != Some(Ending::TooLong) {
            return;
        }
        for index in example.last_line.clone() {
            let site = &mut sites.all[index];
            site.sentinel = sites.examples[0].words[index].last().cloned();
            site.single.clear();
            let examples = sites.examples.iter();
            let others = examples.filter_map(|example| example.words[index].split_last());
            site.seen = others.flat_map(|(_, words)| words).cloned().collect();
        }
    }

    fn is_size(&self, sites: &Sites, index: usize) -> bool {
        let (read, example) = (sites.all[index].read, example_with(sites, index));
        let with = |value: i64| {
            let mut job = replay(sites, example);
            job.is_lenient = true;
            job.instructions[index].style = Style {
                anchor: value,
                radius: 0,
                ..Style::new(Pattern::Uniform, 0)
            };
            // Past a failed `ensure`, a validator can crash or hang, as on a cycle in its tree.
            self.wrapper.draw(&job).or_else(|| {
                job.is_lenient = false;
                self.wrapper.draw(&job)
            })
        };
        let most = range(sites, index).1;
        let around = [most.saturating_sub(1).max(1), most.saturating_add(3)];
        let [Some(less), Some(more)]: [Option<Reply>; 2] = around.map(with) else {
            return false;
        };
        let is_choice = sites.all[index].is_repeated && read.high.abs_diff(read.low) < MIN_SIZES;
        let is_limit = less.bounds != more.bounds
            && read.high <= MAX_TABLE
            && (!sites.all[index].is_repeated || !Self::is_in_list(sites, index));
        !is_choice && (less.work != more.work || is_limit)
    }

    /// Whether it is read as often as anything, as the left end of each query is.
    fn is_in_list(sites: &Sites, index: usize) -> bool {
        let reads = |index: usize| -> usize {
            let examples = sites.examples.iter();
            examples.map(|example| example.words[index].len()).sum()
        };
        (index + 1..sites.all.len())
            .take(2)
            .all(|later| reads(later) <= reads(index))
    }

    /// Where the validator takes anything, the statement still may not, so the examples decide.
    fn find_bounds(&self, sites: &mut Sites, index: usize) {
        let (least, most) = range(sites, index);
        let is_text = sites.all[index].read.kind == Kind::Text;
        let example = example_with(sites, index);
        let ending = |value: i64| {
            let mut job = replay(sites, example);
            let instruction = &mut job.instructions[index];
            instruction.style = Style::new(Pattern::Highest, 0);
            (instruction.floor, instruction.ceiling) = (value, value);
            job.max_bytes = FAR_BYTES;
            self.ending(&job)
        };
        let accepts = |value: i64| ending(value) == Some(Ending::Accepted);
        let far = if is_text { FAR_LENGTH } else { FAR_NUMBER };
        let is_open = most >= far || ending(far) != Some(Ending::Rejected);
        let ceiling = if is_open {
            most
        } else {
            let above = self.landmarks.iter().filter(|&&it| most < it && it < far);
            highest_accepted(&above.copied().collect::<Vec<_>>(), accepts).unwrap_or(most)
        };
        let has_floor = is_text && !is_open || !is_text && !accepts(-far);
        let mut floors = [-ceiling, 0, 1].into_iter().skip(2 * usize::from(is_text));
        let floor = floors.find(|&floor| has_floor && floor < least && accepts(floor));
        let site = &mut sites.all[index];
        (site.floor, site.ceiling) = (floor.unwrap_or(least), ceiling);
        site.is_unchecked = is_text && is_open && site.seen.iter().any(|word| word.contains(' '));
    }

    fn ending(&self, job: &Job<'_>) -> Option<Ending> {
        Some(self.wrapper.draw(job)?.ending)
    }
}

/// By bisection over rising values.
pub(super) fn highest_accepted(
    values: &[i64],
    mut accepts: impl FnMut(i64) -> bool,
) -> Option<i64> {
    let count = values.partition_point(|&value| accepts(value));
    values[..count].last().copied()
}

fn replay(sites: &Sites, example: usize) -> Job<'_> {
    Job {
        is_dry: true,
        ..Recipe::replay(sites, example, 0).job(sites, &sites.extent_of(example), 0)
    }
}

fn example_with(sites: &Sites, index: usize) -> usize {
    let mut examples = sites.examples.iter();
    (examples.position(|example| !example.words[index].is_empty())).unwrap_or(0)
}

/// The least and the most of a site's numbers, or of its texts' lengths.
fn range(sites: &Sites, index: usize) -> (i64, i64) {
    let words = sites.examples.iter().flat_map(|it| &it.words[index]);
    let values = words.filter_map(|word| match sites.all[index].read.kind {
        Kind::Text => Some(word.len() as i64),
        _ => word.parse().ok(),
    });
    (values.clone().min().unwrap_or(1), values.max().unwrap_or(1))
}

const MAX_STEPS: usize = 1200;
/// How many values the validator may read in one search. It counts effort in place of time, so that
/// load does not change which recipes are found.
const MAX_WORK: i64 = 20_000_000;
/// A run that hangs counts as this many values.
const TIMEOUT_WORK: i64 = MAX_WORK / 2;
const MAX_BYTES: u32 = 1 << 20;

pub(super) struct RecipeSearch<'a> {
    pub wrapper: &'a Wrapper,
    pub sites: &'a Sites,
}

impl RecipeSearch<'_> {
    /// Up to `wanted` recipes that work with all sizes at about `side`, and the side of the last.
    pub(super) fn find(&self, from: &[Recipe], side: i64, wanted: usize) -> (Vec<Recipe>, i64) {
        let (random, mut work) = (&mut random_at(0, side as u64), 0);
        let (mut found, mut last_side) = (Vec::new(), side);
        for step in 0..MAX_STEPS {
            if found.len() == wanted || work >= MAX_WORK {
                break;
            }
            let recipe = from.get(step).cloned();
            let recipe = recipe.unwrap_or_else(|| self.propose(from, &found, random));
            // Some sizes must be odd, or a power of two.
            let power = (side as u64).next_power_of_two() as i64;
            let side = [side, side, side + 1, power][random.random_range(0..4)];
            if self.try_twice(&recipe, side, &mut work) {
                found.push(recipe);
                last_side = side;
            }
        }
        (found, last_side)
    }

    fn propose(&self, earlier: &[Recipe], found: &[Recipe], random: &mut Random) -> Recipe {
        let parents = [found, earlier, &[]][random.random_range(0..3)];
        match parents.choose(random) {
            Some(parent) => parent.mutated(self.sites, &[], random),
            None => Recipe::random(self.sites, &[], random),
        }
    }

    pub(super) fn is_reliable(&self, recipe: &Recipe, side: i64) -> bool {
        self.try_twice(recipe, side, &mut 0)
    }

    fn try_twice(&self, recipe: &Recipe, side: i64, work: &mut i64) -> bool {
        let extent = Extent {
            is_full: true,
            max_bytes: MAX_BYTES,
            ..self.sites.extent(side, 1)
        };
        (0..2).all(|seed| self.run(recipe, &extent, seed, work))
    }

    pub(super) fn accepts(&self, recipe: &Recipe, extent: &Extent) -> bool {
        self.run(recipe, extent, 0, &mut 0)
    }

    fn run(&self, recipe: &Recipe, extent: &Extent, seed: u32, work: &mut i64) -> bool {
        let job = Job {
            is_dry: true,
            ..recipe.job(self.sites, extent, seed)
        };
        let reply = self.wrapper.run(&job, None);
        *work += match &reply {
            Ok(reply) => reply.work,
            Err(NoReply::TimedOut) => TIMEOUT_WORK,
            Err(NoReply::Failed) => 0,
        };
        reply.is_ok_and(|reply| reply.ending == Ending::Accepted)
    }
}
