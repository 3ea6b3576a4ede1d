//! Invariants of graphs: degrees, cycles and reach.

use crate::format::{Parsed, Schema, ScopeId};
use crate::infer::examples::Examples;
use crate::infer::survey::Edges;

#[derive(Clone, Copy, Debug)]
pub(super) enum GraphProperty {
    MaxDegree(usize),
    NoIsolatedVertex,
    Forest,
    /// Along the direction of the edges.
    AllReachableFromFirst,
    /// So many entries are a mark, such as the -1 that stands for no parent.
    Marks(usize),
}

pub(super) struct Graph {
    /// `None` if there are so many beside the edges that they are no graph, nor worth the memory.
    vertices: Option<usize>,
    edges: Vec<(usize, usize)>,
    marks: usize,
}

/// The graph of each test case.
pub(super) fn read(schema: &Schema, input: &Parsed, edges: &Edges) -> impl Iterator<Item = Graph> {
    let scope = schema.facts(edges.to).scope;
    schema
        .rows(input, scope)
        .enumerate()
        .map(move |(case, turns)| {
            let is_shared = schema.facts(edges.count).scope == ScopeId::ROOT;
            let count = input
                .get(edges.count, if is_shared { 0 } else { case })
                .to_i64();
            let count = count
                .and_then(|count| usize::try_from(count).ok())
                .unwrap_or(0);
            let vertex = |number: Option<i64>| {
                let position = usize::try_from(number?.checked_sub(edges.base)?).ok();
                position.filter(|&position| position < count)
            };
            let ends = turns.clone().filter_map(|turn| {
                let from = match edges.from {
                    Some(from) => input.get(from, turn).to_i64(),
                    None => Some(schema.scope(scope).first + (turn - turns.start) as i64),
                };
                Some((vertex(from)?, vertex(input.get(edges.to, turn).to_i64())?))
            });
            let ends: Vec<_> = ends.collect();
            Graph {
                vertices: (count <= 4 * ends.len() + 64).then_some(count),
                marks: turns.len() - ends.len(),
                edges: ends,
            }
        })
}

impl Graph {
    fn neighbours(&self, is_directed: bool) -> Option<Vec<Vec<usize>>> {
        let mut neighbours = vec![Vec::new(); self.vertices?];
        for &(from, to) in &self.edges {
            neighbours[from].push(to);
            neighbours[to].extend((!is_directed).then_some(from));
        }
        Some(neighbours)
    }

    fn max_degree(&self) -> usize {
        let neighbours = self.neighbours(false).unwrap_or_default();
        neighbours.iter().map(Vec::len).max().unwrap_or(0)
    }
}

impl GraphProperty {
    pub(super) fn holds(&self, graph: &Graph) -> bool {
        match *self {
            Self::Marks(marks) => graph.marks == marks,
            Self::MaxDegree(degree) => graph.max_degree() <= degree,
            Self::NoIsolatedVertex => graph
                .neighbours(false)
                .is_some_and(|all| all.len() < 2 || !all.iter().any(Vec::is_empty)),
            Self::Forest => graph.neighbours(false).is_some_and(|all| {
                let mut reached = vec![false; all.len()];
                let components =
                    (0..all.len()).filter(|&start| flood(&all, start, &mut reached) > 0);
                graph.edges.len() + components.count() == all.len()
            }),
            Self::AllReachableFromFirst => graph.neighbours(true).is_some_and(|all| {
                all.is_empty() || flood(&all, 0, &mut vec![false; all.len()]) == all.len()
            }),
        }
    }
}

/// How many vertices are newly reached from `start`.
fn flood(neighbours: &[Vec<usize>], start: usize, reached: &mut [bool]) -> usize {
    let mut stack = vec![start];
    let mut count = 0;
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut reached[vertex], true) {
            count += 1;
            stack.extend(&neighbours[vertex]);
        }
    }
    count
}

pub(super) fn candidates(examples: &Examples, edges: &Edges) -> Vec<GraphProperty> {
    let graphs = || (examples.inputs.iter()).flat_map(|input| read(&examples.schema, input, edges));
    let mut properties = vec![
        GraphProperty::NoIsolatedVertex,
        GraphProperty::Forest,
        GraphProperty::AllReachableFromFirst,
    ];
    properties.extend(
        graphs()
            .map(|graph| graph.max_degree())
            .max()
            .map(GraphProperty::MaxDegree),
    );
    properties.extend(
        graphs()
            .next()
            .map(|graph| GraphProperty::Marks(graph.marks)),
    );
    properties
}
