//! A recipe gives each read of a validator a style of drawing. One that meets the validator's
//! conditions on a small input mostly meets them at any size.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::sites::{Role, Site, Sites};
use super::wrapper::{Instruction, Job, Kind};
use crate::random::Random;

/// How the values of one read follow each other. `runners/testlib/site.h` has the same list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Uniform,
    Highest,
    Lowest,
    Ends,
    /// By at least `variant`.
    Rising,
    Falling,
    /// Variant 1 has room for a matrix.
    Distinct,
    /// Any of the examples' values. Variant 1 spreads the single ones over a matrix.
    Seen,
    /// One example's values in their order, of which `variant` in a thousand change.
    Replay,
    /// At least `variant` above the number before.
    Above,
    Below,
    /// Unlike the number before.
    Other,
    /// The first end of an edge in a connected simple graph. In variant 1 it is the lower one.
    Vertex,
    /// The second end. Variants 1 and 2 make a path and a star.
    Neighbour,
    /// With the number before, a pair that is new.
    NewPair,
    /// A vertex before its own, with the variants of `Neighbour`.
    Parent,
    /// An example's word with some characters changed.
    Varied,
    /// The examples' words, one after another.
    Joined,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub pattern: Pattern,
    pub variant: i64,
    /// Numbers stay within `radius` of the legal one nearest to this.
    pub anchor: i64,
    pub radius: i64,
    /// How many different characters a text has; 0 for the examples' own mix.
    pub letters: i64,
    /// The pattern begins anew after each size, as in each test case.
    pub restarts: bool,
}

impl Style {
    /// Over all legal values.
    pub(super) const fn new(pattern: Pattern, variant: i64) -> Self {
        Self {
            pattern,
            variant,
            anchor: 0,
            radius: i64::MAX,
            letters: 0,
            restarts: true,
        }
    }

    fn random(site: &Site, constants: &[i64], random: &mut Random) -> Self {
        use Pattern::*;
        let patterns: &[Pattern] = match (site.read.kind, site.role) {
            (Kind::Text, _) if site.is_unchecked => &[Seen],
            (Kind::Text, _) => &[
                Uniform, Uniform, Uniform, Uniform, Highest, Distinct, Distinct, Seen, Varied,
                Joined,
            ],
            (_, Role::Size) => &[Uniform, Uniform, Uniform, Highest, Highest, Below],
            _ if !site.is_repeated => &[
                Uniform, Uniform, Uniform, Uniform, Uniform, Ends, Seen, Above, Below, Other,
            ],
            _ => &[
                Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Highest,
                Ends, Rising, Rising, Falling, Distinct, Distinct, Distinct, Seen, Seen, Above,
                Below, Other, NewPair, Parent,
            ],
        };
        let pattern = pick(patterns, random);
        let narrow = pick(&[1, 2, 3, 5, 9, 20, 100, 1000], random);
        let (anchor, radius) = match random.random_range(0..20) {
            _ if site.role == Role::Size => (0, i64::MAX),
            0..9 => (0, narrow),
            9..14 => (0, i64::MAX),
            14..16 => (0, 1 << random.random_range(0..62)),
            16..18 => (pick(&[i64::MAX, i64::MAX, i64::MIN], random), narrow),
            _ => (constants.choose(random).copied().unwrap_or(0), 2),
        };
        Self {
            anchor,
            radius,
            letters: pick(&[0, 0, 0, 1, 2, 2, 3, i64::MAX], random),
            restarts: random.random_ratio(7, 8),
            ..Self::new(pattern, random.random_ratio(2, 3).into())
        }
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.random_range(0..choices.len())]
}

#[derive(Clone, Debug)]
pub(super) struct Recipe {
    /// By site.
    pub styles: Vec<Style>,
    /// The one that `Pattern::Replay` follows.
    pub example: usize,
}

/// How large one input may be.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// By site: the most that a size, or a text's length, may be.
    pub sides: Vec<i64>,
    /// Every size is at its most.
    pub is_full: bool,
    pub max_value: Option<u64>,
    pub rounds: usize,
    pub max_bytes: u32,
}

impl Recipe {
    pub(super) fn replay(sites: &Sites, example: usize, changes_per_mille: i64) -> Self {
        Self {
            styles: vec![Style::new(Pattern::Replay, changes_per_mille); sites.all.len()],
            example,
        }
    }

    /// Draws every repeated number by `pattern`, and all else uniformly.
    pub(super) fn plain(sites: &Sites, pattern: Pattern) -> Self {
        let style = |site: &Site| match (site.read.kind, site.role) {
            (Kind::Text, _) if site.is_unchecked => Style::new(Pattern::Seen, 0),
            (Kind::Number, Role::Value) if site.is_repeated => Style::new(pattern, 0),
            _ => Style::new(Pattern::Uniform, 0),
        };
        Self {
            styles: sites.all.iter().map(style).collect(),
            example: 0,
        }
    }

    pub(super) fn random(sites: &Sites, constants: &[i64], random: &mut Random) -> Self {
        let style = |site| Style::random(site, constants, random);
        let mut recipe = Self {
            styles: sites.all.iter().map(style).collect(),
            example: 0,
        };
        // Values that are compared with each other are best drawn alike.
        let model = Style::random(&sites.all[sites.all.len() - 1], constants, random);
        for (style, site) in recipe.styles.iter_mut().zip(&sites.all) {
            if site.role == Role::Value && random.random() {
                (style.anchor, style.radius) = (model.anchor, model.radius);
            }
        }
        if random.random_ratio(1, 3) {
            recipe.draw_edges(sites, random);
        }
        recipe
    }

    pub(super) fn mutated(&self, sites: &Sites, constants: &[i64], random: &mut Random) -> Self {
        let mut recipe = self.clone();
        if random.random_ratio(1, 6) {
            recipe.draw_edges(sites, random);
        }
        for _ in 0..random.random_range(1..=2) {
            let index = random.random_range(0..sites.all.len());
            recipe.styles[index] = Style::random(&sites.all[index], constants, random);
        }
        recipe
    }

    fn draw_edges(&mut self, sites: &Sites, random: &mut Random) {
        let (direction, reach) = (random.random_range(0..2), pick(&[0, 0, 0, 1, 2], random));
        if let Some(&first) = sites.pairs().choose(random) {
            self.styles[first] = Style::new(Pattern::Vertex, direction);
            self.styles[first + 1] = Style::new(Pattern::Neighbour, reach);
        }
    }

    pub(super) fn job<'a>(&self, sites: &'a Sites, extent: &Extent, seed: u32) -> Job<'a> {
        let example = &sites.examples[self.example];
        let instruction = |(index, site): (usize, &'a Site)| {
            let mut style = self.styles[index];
            let (mut floor, mut ceiling) = (site.floor, site.ceiling);
            let is_replayed = style.pattern == Pattern::Replay && !example.words[index].is_empty();
            if site.role == Role::Size || site.read.kind == Kind::Text {
                ceiling = ceiling.min(extent.sides[index]).max(floor);
                let is_free = site.read.kind == Kind::Number || style.pattern == Pattern::Uniform;
                // With no size before it to stay below, it would stay at its least.
                let follows_size = sites.all[..index].iter().any(|it| it.role == Role::Size);
                if extent.is_full && is_free && !(style.pattern == Pattern::Below && follows_size) {
                    style.pattern = Pattern::Highest;
                }
            } else if let Some(most) = extent.max_value.and_then(|most| i64::try_from(most).ok()) {
                (floor, ceiling) = ((-most).clamp(floor, ceiling), most.clamp(floor, ceiling));
            }
            if site.read.kind == Kind::End && site.role == Role::Value {
                style.pattern = Pattern::Seen;
            }
            Instruction {
                key: site.read.key,
                style,
                floor,
                ceiling,
                places: site.places,
                length_of: site.length_of,
                is_size: site.role == Role::Size && site.read.kind == Kind::Number,
                seen: if is_replayed {
                    &example.words[index]
                } else {
                    &site.seen
                },
                single: &site.single,
                sentinel: site.sentinel.as_ref(),
            }
        };
        Job {
            instructions: sites.all.iter().enumerate().map(instruction).collect(),
            seed,
            rounds: extent.rounds,
            max_bytes: extent.max_bytes,
            ..Job::default()
        }
    }
}
