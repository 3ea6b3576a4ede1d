//! The graphs, grids and numbers that both random inputs and shapes are made of.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::attempt::Attempt;
use super::interval::Interval;
use super::plan::{Arrangement, Group, code};
use super::term::UnknownId;
use crate::format::{Int, Property};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GraphShape {
    Random,
    Path,
    Star,
    /// Two stars whose centres are neighbours.
    DoubleStar,
    Caterpillar,
    BinaryTree,
    /// Each vertex hangs from any earlier one.
    ShallowTree,
    /// Each vertex hangs from one of the last few.
    DeepTree,
    /// A path that ends in a star.
    Broom,
    /// Paths that meet in one vertex.
    Spider,
    Cycle,
    /// Separate cycles of three vertices. The last may be longer.
    Triangles,
    /// All edges among as few vertices as hold them.
    Dense,
    /// All edges but those between neighbouring numbers.
    PathComplement,
    /// Edges only within blocks of vertices.
    Clusters,
}

/// What is shuffled, so that the numbering does not show the shape of a graph.
#[derive(Clone, Copy, Default)]
pub(super) struct Shuffling {
    pub renames_vertices: bool,
    pub shuffles_edges: bool,
    pub flips_edges: bool,
}

impl GraphShape {
    /// Those that random inputs have.
    pub const COMMON: [Self; 13] = [
        Self::Random,
        Self::Path,
        Self::Star,
        Self::Caterpillar,
        Self::BinaryTree,
        Self::ShallowTree,
        Self::DeepTree,
        Self::Broom,
        Self::Spider,
        Self::Cycle,
        Self::Dense,
        Self::PathComplement,
        Self::Clusters,
    ];

    /// The parent of a vertex after the first, in a tree of `count` vertices.
    fn parent(self, vertex: usize, count: usize, random: &mut Random) -> usize {
        match self {
            Self::Path | Self::Cycle => vertex - 1,
            Self::Star => 0,
            Self::DoubleStar => usize::from(vertex > 1) * (vertex % 2),
            Self::Caterpillar => (vertex - 1) / 2 * 2,
            Self::BinaryTree => (vertex - 1) / 2,
            Self::DeepTree => random.random_range(vertex.saturating_sub(3)..vertex),
            Self::Broom => (vertex - 1).min(count / 2),
            Self::Spider => vertex.saturating_sub(count.isqrt().max(2)),
            _ => random.random_range(0..vertex),
        }
    }

    fn edges(self, vertices: usize, count: usize, random: &mut Random) -> Vec<(usize, usize)> {
        let (spanned, used) = (vertices.min(count + 1), vertices.min(count));
        let block = random.random_range(2..=(spanned / 2).max(3));
        let skipped = usize::from(self == Self::PathComplement);
        let mut complete =
            (1..vertices).flat_map(|to| (0..to - skipped).map(move |from| (from, to)));
        let edge = |number: usize| {
            let (any, other) = (
                random.random_range(0..vertices),
                random.random_range(0..vertices),
            );
            // The edges beyond a tree's skip few vertices, which keeps a long path long.
            let (lap, from) = (number / spanned.max(2).saturating_sub(1), number % spanned);
            match self {
                Self::Random => (any, other),
                Self::Dense | Self::PathComplement => complete.next().unwrap_or((any, other)),
                Self::Clusters => (any, (any - any % block + other % block).min(vertices - 1)),
                Self::Cycle if number + 1 == used => (number, 0),
                Self::Triangles if number < used => {
                    let first = number.min((used / 3 * 3).saturating_sub(1)) / 3 * 3;
                    let is_closing = number + 1 == used || number == first + 2 && number + 3 < used;
                    (number, if is_closing { first } else { number + 1 })
                }
                _ if number + 1 < spanned => (self.parent(number + 1, spanned, random), number + 1),
                Self::Path => (from, (from + lap + 1).min(vertices - 1)),
                _ => (any, other),
            }
        };
        (0..count).map(edge).collect()
    }

    /// Proposals for the edges or the parents of a group, if it has any.
    pub fn propose(
        self,
        attempt: &Attempt,
        group: &Group,
        count: usize,
        shuffling: Shuffling,
        random: &mut Random,
    ) -> Option<Vec<Vec<Int>>> {
        match &group.arrangement {
            Arrangement::Graph(graph) => {
                let (first, vertices) = attempt.domains.vertices(graph)?;
                let mut edges = self.edges(vertices, count, random);
                shuffling.apply(&mut edges, vertices, random);
                let label = |vertex: usize| &first + &vertex.into();
                let (from, to) = edges
                    .into_iter()
                    .map(|edge| (label(edge.0), label(edge.1)))
                    .unzip();
                Some(vec![from, to])
            }
            Arrangement::Parents { has_root_marker } => {
                let unknown = &attempt.plan.unknowns[group.unknowns[0]];
                let first = attempt.plan.axes[unknown.axis].first;
                // A condition such as `p_i < i` fixes the order of the vertices.
                let renames = shuffling.renames_vertices && unknown.checks.is_empty();
                let rows = attempt.rows(unknown.axis);
                let parents =
                    rows.flat_map(|row| self.parents(row.len(), *has_root_marker, renames, random));
                Some(vec![
                    parents
                        .take(count)
                        .map(|offset| (first + offset).into())
                        .collect(),
                ])
            }
            _ => None,
        }
    }

    /// As offsets into the list. The one before the list, -1, is the root or marks it.
    fn parents(
        self,
        count: usize,
        has_root_marker: bool,
        renames: bool,
        random: &mut Random,
    ) -> Vec<i64> {
        let unlisted = usize::from(!has_root_marker);
        let mut names: Vec<i64> = (-(unlisted as i64)..count as i64).collect();
        if renames {
            names[unlisted..].shuffle(random);
        }
        let mut parents = vec![-1; count];
        for vertex in 1..names.len() {
            parents[names[vertex] as usize] = names[self.parent(vertex, names.len(), random)];
        }
        parents
    }
}

impl Shuffling {
    fn apply(self, edges: &mut [(usize, usize)], vertices: usize, random: &mut Random) {
        if self.renames_vertices {
            let mut names: Vec<_> = (0..vertices.min(4 * edges.len() + 4)).collect();
            names.shuffle(random);
            let offset = random.random_range(0..=vertices - names.len());
            let name = |vertex: usize| names.get(vertex).map_or(vertex, |name| name + offset);
            edges
                .iter_mut()
                .for_each(|edge| *edge = (name(edge.0), name(edge.1)));
        }
        if self.shuffles_edges {
            edges.shuffle(random);
        }
        for edge in edges
            .iter_mut()
            .filter(|_| self.flips_edges && random.random())
        {
            *edge = (edge.1, edge.0);
        }
    }
}

/// An integer matrix with more values than this holds amounts, not kinds of cell.
const MAX_CELL_KINDS: i64 = 10;
/// A value that may occur at most this often marks a place, such as the start.
const MAX_MARKERS: i64 = 3;

/// The values of a list whose elements are of a few kinds.
#[derive(Clone, PartialEq)]
pub(super) struct Symbols {
    /// The likely floor comes first, and the likely wall second.
    pub common: Vec<Int>,
    /// Each with how often it may occur.
    pub markers: Vec<(Int, Interval)>,
}

impl Symbols {
    pub fn of(attempt: &Attempt, unknown: UnknownId) -> Option<Self> {
        let (plan, intervals) = (attempt.plan, &attempt.domains.intervals);
        let (low, width) = (
            intervals[unknown].low(),
            intervals[unknown].width().to_i64(),
        );
        let mut common = match (attempt.domains.choices(unknown), width) {
            (Some(choices), _) => choices.into_owned(),
            (None, Some(width @ ..=MAX_CELL_KINDS)) => {
                (0..width).map(|step| &low + &step.into()).collect()
            }
            _ => return None,
        };
        let is_marker = |result: UnknownId| {
            !plan.is_list(result) && intervals[result].high() <= MAX_MARKERS.into()
        };
        let counts = plan
            .tallies
            .iter()
            .filter(|tally| tally.source == unknown && is_marker(tally.result));
        let markers = counts
            .filter_map(|tally| Some((tally.counted.clone()?, intervals[tally.result].clone())));
        let mut markers: Vec<_> = markers.collect();
        if markers.len() >= common.len() {
            markers.clear();
        }
        common.retain(|one| markers.iter().all(|marker| marker.0 != *one));
        for (rank, likely) in [".0-", "#*Xx1"].into_iter().enumerate() {
            let position = |one| {
                common
                    .iter()
                    .skip(rank)
                    .position(|other| *other == code(one))
            };
            if let Some(position) = likely
                .chars()
                .find_map(position)
                .filter(|_| common.len() <= 60)
            {
                common[rank..=rank + position].rotate_right(1);
            }
        }
        (!common.is_empty()).then_some(Self { common, markers })
    }
}

#[derive(Clone)]
pub(super) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row by row.
    pub is_wall: Vec<bool>,
}

impl Grid {
    /// An empty grid, if the unknown is a full rectangle. Layers stand one below the other.
    pub fn of(attempt: &Attempt, unknown: UnknownId, cells: usize) -> Option<Self> {
        let mut rows = attempt.rows(attempt.plan.unknowns[unknown].axis);
        let width = rows.clone().next()?.len();
        let height = rows.clone().count();
        let is_grid =
            attempt.plan.dimensions(unknown).len() >= 2 && rows.all(|row| row.len() == width);
        (is_grid && height * width == cells).then(|| Self {
            height,
            width,
            is_wall: vec![false; cells],
        })
    }

    pub fn paint(&mut self, mut is_wall: impl FnMut(usize, usize) -> bool) {
        for (cell, wall) in self.is_wall.iter_mut().enumerate() {
            *wall |= is_wall(cell / self.width, cell % self.width);
        }
    }

    /// One corridor that runs to and fro from the corner, through half of the cells.
    pub fn wind(&mut self) {
        let last = self.width - 1;
        self.paint(|row, column| row % 2 == 1 && column != if row % 4 == 1 { last } else { 0 });
    }

    /// Walls up the border around a winding corridor, but for a door at its far end.
    pub fn wind_inside(&mut self) {
        let (bottom, right) = (self.height - 1, self.width - 1);
        self.paint(|row, column| {
            let gap = if row % 4 == 2 {
                right.saturating_sub(1)
            } else {
                1
            };
            row == 0
                || column == 0
                || column == right
                || (row % 2 == 0 || row == bottom) && column != gap
        });
    }

    /// Off the border, if the grid has an inside.
    pub fn inner_cell(&self, random: &mut Random) -> usize {
        let [row, column] = [self.height, self.width].map(|side| match side {
            ..3 => random.random_range(0..side),
            _ => random.random_range(1..side - 1),
        });
        row * self.width + column
    }

    pub fn cells(&self, floor: &Int, wall: &Int) -> Vec<Int> {
        let cells = self
            .is_wall
            .iter()
            .map(|&is_wall| if is_wall { wall } else { floor });
        cells.cloned().collect()
    }
}

/// Ways to factor that are rare among large numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Factors {
    Prime,
    SquaredPrime,
    TwoLargePrimes,
    SmallPrimes,
}

impl Factors {
    pub const ALL: [Self; 4] = [
        Self::Prime,
        Self::SquaredPrime,
        Self::TwoLargePrimes,
        Self::SmallPrimes,
    ];
    /// Under a lower bound, chance gives them all.
    pub const MIN_BOUND: i64 = 100_000;

    /// Such a number, about as large as `most` allows.
    pub fn up_to(self, most: &Int, random: &mut Random) -> Int {
        let most = most.to_i64().unwrap_or(i64::MAX).max(1);
        let prime = |most: i64| {
            Property::Prime
                .at_or_below(&most.into())
                .and_then(|it| it.to_i64())
                .unwrap_or(1)
        };
        let root = prime(most.isqrt());
        Int::Small(match self {
            Self::Prime => prime(most),
            Self::SquaredPrime => root * root,
            Self::TwoLargePrimes => root * prime(root - 1),
            Self::SmallPrimes => {
                let times_one_more = |product: &i64| {
                    product
                        .checked_mul(prime(random.random_range(2..=20)))
                        .filter(|&it| it <= most)
                };
                std::iter::successors(Some(1), times_one_more)
                    .last()
                    .unwrap_or(1)
            }
        })
    }
}
