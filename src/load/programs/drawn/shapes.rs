//! Recipes and sizes for inputs at a validator's limits.

use super::recipe::{Extent, Pattern, Recipe, Style};
use super::sites::{Role, Site};
use super::survey::{RecipeSearch, highest_accepted};
use super::wrapper::Kind;
use crate::generate::shape_names::*;

pub(super) const NAMES: [&str; 8] = [
    RANDOM,
    ALL_MAXIMAL,
    SORTED,
    REVERSED,
    PATH,
    STAR,
    ALL_MINIMAL,
    MANY_SMALL_CASES,
];
/// A recipe that works at these sides is taken to work at any.
const SIDES: [i64; 2] = [30, 150];
const MAX_BYTES: u32 = 24 << 20;
/// The size of each of many cases.
const CASE_SIDE: i64 = 4;

pub(super) struct Shapes {
    /// By shape.
    pub recipes: Vec<Recipe>,
    /// The recipe with which the extents were found.
    pub base: Recipe,
    largest: Extent,
    most_cases: Extent,
}

impl Shapes {
    /// `None` if no recipe works beyond the examples' own sizes.
    pub(super) fn find(
        search: &RecipeSearch<'_>,
        small: &[Recipe],
        landmarks: &[i64],
    ) -> Option<Self> {
        // A recipe that repeats the examples' words works at any side, without growing with it.
        let plain = [Pattern::Uniform, Pattern::Distinct].map(|it| Recipe::plain(search.sites, it));
        let plain = (plain.into_iter()).find(|recipe| search.is_reliable(recipe, SIDES[1]));
        let (mut recipes, mut side) = match plain {
            Some(recipe) => (vec![recipe], SIDES[1]),
            None => (small.to_vec(), SIDES[0] / 3),
        };
        let reached = side;
        for wanted in SIDES.into_iter().filter(|&wanted| wanted > reached) {
            match search.find(&recipes, wanted, 2) {
                (found, _) if found.is_empty() => break,
                found => (recipes, side) = found,
            }
        }
        let start = recipes.last()?;
        let recipes: Vec<Recipe> = (0..NAMES.len())
            .map(|shape| fit_shape(search, start, shape, side))
            .collect();
        let bases = [&recipes[0], &recipes[1], start].map(Recipe::clone);
        let mut bases = bases.iter().map(|base| {
            let growth = Growth {
                search,
                base,
                landmarks,
            };
            (growth.largest(side), growth)
        });
        let first = bases.next()?;
        // Random values may break a bound on their sum, or hit a forbidden one, long before that.
        let (largest, growth) = match first.0.sides.iter().all(|&side| side == i64::MAX) {
            true => first,
            false => (bases.chain([first])).max_by_key(|(extent, _)| product(extent))?,
        };
        Some(Self {
            most_cases: growth.most_cases(&largest),
            base: growth.base.clone(),
            recipes,
            largest,
        })
    }

    pub(super) fn extent(&self, shape: usize, max_side: i64) -> Extent {
        let mut extent = match NAMES[shape] {
            MANY_SMALL_CASES => self.most_cases.clone(),
            _ => self.largest.clone(),
        };
        for side in &mut extent.sides {
            *side = max_side.min(*side);
        }
        extent
    }
}

fn product(extent: &Extent) -> u32 {
    extent.sides.iter().map(|side| side.ilog2()).sum()
}

/// The recipe nearest to a shape that still works.
fn fit_shape(search: &RecipeSearch<'_>, start: &Recipe, shape: usize, side: i64) -> Recipe {
    let mut recipe = start.clone();
    let adopt = |recipe: &mut Recipe, first: usize, styles: &[Style]| {
        let mut changed = recipe.clone();
        changed.styles[first..][..styles.len()].copy_from_slice(styles);
        let works = search.is_reliable(&changed, side);
        if works {
            *recipe = changed;
        }
        works
    };
    for (index, site) in search.sites.all.iter().enumerate() {
        let mut preferred_styles = preferred_styles(site, shape).into_iter();
        preferred_styles.any(|style| adopt(&mut recipe, index, &[style]));
    }
    let reach = [RANDOM, PATH, STAR]
        .iter()
        .position(|&it| it == NAMES[shape]);
    for (reach, first) in reach.into_iter().flat_map(|reach| {
        let pairs = search.sites.pairs().into_iter();
        pairs.map(move |first| (reach, first))
    }) {
        let is_graph = recipe.styles[first].pattern == Pattern::Vertex;
        let edges = |direction| {
            [
                Style::new(Pattern::Vertex, direction),
                Style::new(Pattern::Neighbour, reach as i64),
            ]
        };
        if reach > 0 || is_graph {
            (0..2).any(|direction| adopt(&mut recipe, first, &edges(direction)));
        }
    }
    recipe
}

/// The styles that make a shape, the best first.
fn preferred_styles(site: &Site, shape: usize) -> Vec<Style> {
    use Pattern::*;
    let new = Style::new;
    let near = |anchor, style| Style {
        anchor,
        radius: 1,
        ..style
    };
    let with_letters = |letters| {
        [Uniform, Distinct].map(|pattern| Style {
            letters,
            ..new(pattern, 1)
        })
    };
    match (site.read.kind, NAMES[shape]) {
        (Kind::End, _) => Vec::new(),
        (Kind::Text, _) if site.is_unchecked => Vec::new(),
        (Kind::Text, RANDOM | MANY_SMALL_CASES) => with_letters(i64::MAX).into(),
        (Kind::Text, ALL_MAXIMAL | ALL_MINIMAL | PATH) => with_letters(1).into(),
        (Kind::Text, SORTED | STAR) => with_letters(2).into(),
        (Kind::Text, _) => with_letters(0).into(),
        _ if site.role == Role::Size => vec![new(Highest, 0)],
        (_, RANDOM | MANY_SMALL_CASES) => vec![new(Uniform, 0), new(Distinct, 0), new(NewPair, 0)],
        (_, ALL_MINIMAL) => vec![new(Lowest, 0), near(i64::MIN, new(Distinct, 0))],
        _ if !site.is_repeated => vec![new(Highest, 0)],
        (_, SORTED) => vec![new(Rising, 1), new(Rising, 0)],
        (_, REVERSED) => vec![new(Falling, 1), new(Falling, 0)],
        (_, PATH) => vec![new(Highest, 0), new(Parent, 1), near(0, new(Rising, 1))],
        (_, STAR) => vec![new(Ends, 0), new(Parent, 2)],
        _ => vec![new(Highest, 0), near(i64::MAX, new(Distinct, 0))],
    }
}

/// Raising the sizes for as long as the validator accepts them.
struct Growth<'a> {
    search: &'a RecipeSearch<'a>,
    base: &'a Recipe,
    landmarks: &'a [i64],
}

impl Growth<'_> {
    fn extent(&self, side: i64, cases: usize) -> Extent {
        Extent {
            is_full: true,
            max_bytes: MAX_BYTES,
            ..self.search.sites.extent(side, cases)
        }
    }

    fn works(&self, extent: &Extent) -> bool {
        self.search.accepts(self.base, extent)
    }

    /// `side` is known to work.
    fn largest(&self, side: i64) -> Extent {
        let sites = self.search.sites;
        let mut all = self.extent(i64::MAX, 1);
        all.sides.fill(i64::MAX);
        if self.works(&all) {
            return all;
        }
        let common = self.raised(side, |side| self.extent(side, 1));
        let mut extent = self.extent(common, 1);
        for (index, site) in sites.all.iter().enumerate() {
            let has_length = site.read.kind == Kind::Text && site.read.low != site.read.high;
            if common < i64::MAX
                && (site.role == Role::Size || has_length)
                && !sites.is_outer(index)
            {
                extent = self.with_raised(extent, index);
            }
        }
        extent
    }

    fn most_cases(&self, largest: &Extent) -> Extent {
        let sites = self.search.sites;
        match (0..sites.all.len()).find(|&index| sites.is_outer(index)) {
            Some(outer) => self.with_raised(self.extent(CASE_SIDE, 1), outer),
            None => largest.clone(),
        }
    }

    fn with_raised(&self, extent: Extent, index: usize) -> Extent {
        let with = |side| {
            let mut extent = extent.clone();
            extent.sides[index] = side;
            extent
        };
        with(self.raised(extent.sides[index], with))
    }

    fn raised(&self, from: i64, extent: impl Fn(i64) -> Extent) -> i64 {
        if self.works(&extent(i64::MAX)) {
            return i64::MAX;
        }
        let above = self.landmarks.iter().copied();
        let above: Vec<i64> = above
            .filter(|&side| from < side && side <= MAX_BYTES.into())
            .collect();
        highest_accepted(&above, |side| self.works(&extent(side))).unwrap_or(from)
    }
}
