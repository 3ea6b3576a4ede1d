//! Trees and graphs of a given shape.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::format::Int;
use crate::generate::attempt::Attempt;
use crate::generate::plan::{Arrangement, Group};
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) enum GraphShape {
    Random,
    Path,
    Star,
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
    /// All edges among as few vertices as hold them.
    Dense,
    /// All edges but those between neighbouring numbers.
    PathComplement,
    /// Edges only within blocks of vertices.
    Clusters,
}

/// What is shuffled, so that the numbering does not show the shape of a graph.
#[derive(Clone, Copy, Default)]
pub(in crate::generate) struct Shuffling {
    pub renames_vertices: bool,
    pub shuffles_edges: bool,
    pub flips_edges: bool,
}

impl GraphShape {
    pub const ALL: [Self; 13] = [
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
            Self::Caterpillar => (vertex - 1) / 2 * 2,
            Self::BinaryTree => (vertex - 1) / 2,
            Self::DeepTree => random.random_range(vertex.saturating_sub(3)..vertex),
            Self::Broom => (vertex - 1).min(count / 2),
            Self::Spider => vertex.saturating_sub(count.isqrt().max(2)),
            _ => random.random_range(0..vertex),
        }
    }

    fn edges(self, vertices: usize, count: usize, random: &mut Random) -> Vec<(usize, usize)> {
        let spanned = vertices.min(count + 1);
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
                Self::Cycle if number + 1 == spanned.min(count) => (number, 0),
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
