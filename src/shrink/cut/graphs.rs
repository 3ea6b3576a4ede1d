//! Cutting vertices and edges so that trees stay trees, and connected graphs connected.

use std::ops::Range;

use super::Gaps;
use super::axis::Axis;
use super::rebuild::Removal;
use crate::format::check::Graph;
use crate::format::{GraphRule, Parsed, Pointer, Rule, Schema, UnionFind};

/// One end of all edges: a pointer and its turns.
type Endpoint = (Pointer, Range<usize>);

/// Two pointers that a graph rule joins, or else the first two that share a line.
pub(super) fn edge_list<'a>(schema: &Schema, axis: &'a Axis) -> Option<[&'a Endpoint; 2]> {
    let find = |variable| axis.pointers.iter().find(|end| end.0.variable == variable);
    let by_rule = schema.format.rules().find_map(|rule| match rule {
        Rule::Graph(_, from, to) => Some([find(*from)?, find(*to)?]),
        _ => None,
    });
    by_rule.or_else(|| {
        let pairs = axis.pointers.windows(2).map(|pair| [&pair[0], &pair[1]]);
        pairs.into_iter().find(|ends| {
            let [from, to] = ends.map(|end| schema.dimensions(end.0.variable));
            !from.is_empty() && from == to
        })
    })
}

/// Merges each removed vertex with a neighbour, and drops the edges that become loops.
pub(super) fn contract(
    removal: &mut Removal,
    axis: &Axis,
    gaps: &Gaps,
    ends: [&Endpoint; 2],
    last_edge_first: bool,
) {
    let (schema, pointer) = (removal.schema, ends[0].0);
    let [from, to] = ends.map(|end| (end.0.variable, end.1.clone()));
    let mut graph = Graph::new(&removal.input, from, to);
    let is_gone = |vertex: usize| {
        pointer
            .position(&graph.labels[vertex])
            .is_some_and(|at| gaps.contains(at))
    };
    if last_edge_first {
        graph.edges.reverse();
    }
    // A set has at most one vertex that stays, and that one represents it.
    let mut sets = UnionFind::new(graph.labels.len());
    for edge in &graph.edges {
        match (sets.find(edge.from), sets.find(edge.to)) {
            (from, to) if is_gone(from) => sets.join(from, to),
            (from, to) => is_gone(to) && sets.join(to, from),
        };
    }
    let mut dropped = Vec::new();
    for edge in &graph.edges {
        let merged = [sets.find(edge.from), sets.find(edge.to)];
        if merged[0] == merged[1] && (edge.from != edge.to || is_gone(edge.from)) {
            dropped.push(ends[0].1.start + edge.offset);
        }
        let mut labels = merged.map(|vertex| graph.labels[vertex].clone());
        if ends[1].0.is_upper_end && labels[0].to_i64() > labels[1].to_i64() {
            labels.reverse();
        }
        for (end, label) in ends.into_iter().zip(labels) {
            removal
                .input
                .set(end.0.variable, end.1.start + edge.offset, label);
        }
    }
    dropped.sort_unstable();
    removal.remove_turns(schema.facts(pointer.variable).scope, &dropped, Some(axis));
}

/// In a list of parents, each value goes up to the nearest ancestor that stays.
pub(super) fn skip_parents(removal: &mut Removal, axis: &Axis, gaps: &Gaps) {
    for (pointer, turns) in &axis.pointers {
        let Some(shift @ 0..=1) = axis.length.checked_sub(turns.len()) else {
            continue;
        };
        let parent = |input: &Parsed, offset| input.get(pointer.variable, turns.start + offset);
        let mut sets = UnionFind::new(axis.length);
        for gone in gaps.positions().filter(|&gone| gone >= shift) {
            let target = pointer.position(&parent(&removal.input, gone - shift));
            if let Some(target) = target.filter(|&target| target < axis.length) {
                sets.join(gone, target);
            }
        }
        for offset in 0..turns.len() {
            let old = pointer.position(&parent(&removal.input, offset));
            if let Some(old) = old.filter(|&old| old < axis.length) {
                let new = pointer.value(sets.find(old));
                removal
                    .input
                    .set(pointer.variable, turns.start + offset, new);
            }
        }
    }
}

/// When edges are cut from a connected graph, those that it needs to stay connected are spared.
pub(super) fn spare_bridges(
    schema: &Schema,
    input: &Parsed,
    axis: &Axis,
    gaps: &Gaps,
) -> Option<Gaps> {
    let graph = schema.format.rules().find_map(|rule| {
        let &Rule::Graph(GraphRule::Connected, from, to) = rule else {
            return None;
        };
        let edges = |variable| {
            let (scope, parents) = axis
                .lists
                .iter()
                .find(|list| list.0 == schema.facts(variable).scope)?;
            Some((variable, input.turns_within(*scope, parents.clone())))
        };
        let is_edge_axis = axis.pointers.iter().all(|end| end.0.variable != from);
        Some([edges(from)?, edges(to)?])
            .filter(|_| is_edge_axis)
            .map(|[from, to]| Graph::new(input, from, to))
    })?;
    let mut sets = UnionFind::new(graph.labels.len());
    let (gone, kept): (Vec<_>, Vec<_>) = graph
        .edges
        .iter()
        .copied()
        .partition(|edge| gaps.contains(edge.offset));
    for edge in kept {
        sets.join(edge.from, edge.to);
    }
    let spare = gone
        .into_iter()
        .filter(|edge| !sets.join(edge.from, edge.to));
    Some(spare.map(|edge| edge.offset).collect())
}
