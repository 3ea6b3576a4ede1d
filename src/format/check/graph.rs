//! Rules about graphs.

use std::collections::HashMap;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Fault, Flaw};
use crate::format::{
    Evaluator, GraphRule, Int, Parsed, Rule, Schema, UnionFind, Value, VariableId,
};

/// The vertices that occur are numbered from 0, so that a huge count of vertices costs nothing.
pub(crate) struct Graph {
    pub labels: Vec<Value>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// Counted from the first turn of the edge list.
    pub offset: usize,
    pub from: usize,
    pub to: usize,
}

impl Graph {
    pub(crate) fn new(
        input: &Parsed,
        (from, from_turns): (VariableId, Range<usize>),
        (to, to_turns): (VariableId, Range<usize>),
    ) -> Self {
        let mut labels = Vec::with_capacity(from_turns.len() + 2);
        // Most labels are low, and need no hashing. Both hold a vertex's number plus one.
        let (mut low, mut others) = (vec![0; 2 * from_turns.len() + 16], FxHashMap::default());
        let mut number = |label: Value| {
            let known = match label {
                Value::Integer(Int::Small(it)) if (it as usize) < low.len() => {
                    &mut low[it as usize]
                }
                _ => others.entry(label.clone()).or_default(),
            };
            if *known == 0 {
                labels.push(label);
                *known = labels.len();
            }
            *known - 1
        };
        let mut edges = Vec::with_capacity(from_turns.len());
        for (offset, turns) in from_turns.zip(to_turns).enumerate() {
            let ends = (input.get(from, turns.0), input.get(to, turns.1));
            if ends.0 != Value::Absent && ends.1 != Value::Absent {
                let (from, to) = (number(ends.0), number(ends.1));
                edges.push(Edge { offset, from, to });
            }
        }
        Self { labels, edges }
    }

    /// The graph of each test case, with the turn of its first edge.
    pub(crate) fn by_case(
        schema: &Schema,
        input: &Parsed,
        [from, to]: [VariableId; 2],
    ) -> impl Iterator<Item = (usize, Self)> {
        let [of_from, of_to] =
            [from, to].map(|end| schema.turns_by_case(input, schema.facts(end).scope));
        of_from
            .zip(of_to)
            .map(move |(a, b)| (a.start, Self::new(input, (from, a), (to, b))))
    }

    /// The edges that `rule` allows only once and that came before, each with the earlier one's offset.
    /// A loop that is not allowed repeats itself.
    pub(crate) fn repeats(
        &self,
        rule: GraphRule,
        is_directed: bool,
    ) -> impl Iterator<Item = (usize, usize)> {
        let mut seen = HashMap::with_capacity_and_hasher(self.edges.len(), FxBuildHasher);
        self.edges
            .iter()
            .filter_map(move |&Edge { offset, from, to }| match rule {
                GraphRule::Simple if from == to => Some((offset, offset)),
                GraphRule::Simple if is_directed => {
                    Some((offset, seen.insert((from, to), offset)?))
                }
                _ => Some((offset, seen.insert((from.min(to), from.max(to)), offset)?)),
            })
    }

    /// The offsets of the edges that close a cycle.
    pub(crate) fn cycle_edges(&self) -> impl Iterator<Item = usize> {
        let mut sets = UnionFind::new(self.labels.len());
        let edges = self
            .edges
            .iter()
            .filter(move |edge| !sets.join(edge.from, edge.to));
        edges.map(|edge| edge.offset)
    }

    fn flaw_of_connected(&self, vertex_count: Option<Int>, cycles: usize) -> Option<(usize, Flaw)> {
        let joins = self.edges.len() - cycles;
        let vertex_count = vertex_count
            .unwrap_or(Int::ZERO)
            .max(self.labels.len().into());
        (vertex_count > Int::from(joins + 1_usize)).then_some((0, Flaw::Disconnected))
    }

    /// An edge on a directed cycle.
    fn flaw_of_acyclic(&self) -> Option<(usize, Flaw)> {
        let mut leaving = vec![Vec::new(); self.labels.len()];
        for edge in &self.edges {
            leaving[edge.from].push(edge);
        }
        // A finished vertex has no edges left, so entering it again costs one step.
        let mut is_on_path = vec![false; leaving.len()];
        for start in 0..leaving.len() {
            let mut path = vec![start];
            while let Some(&vertex) = path.last() {
                is_on_path[vertex] = true;
                match leaving[vertex].pop() {
                    Some(edge) if is_on_path[edge.to] => return Some((edge.offset, Flaw::Cycle)),
                    Some(edge) => path.push(edge.to),
                    None => {
                        is_on_path[vertex] = false;
                        path.pop();
                    }
                }
            }
        }
        None
    }
}

impl Schema {
    pub(crate) fn has_graph_rule(&self, rule: GraphRule, from: VariableId, to: VariableId) -> bool {
        self.format
            .rules()
            .any(|one| *one == Rule::Graph(rule, from, to) || *one == Rule::Graph(rule, to, from))
    }
}

pub(super) fn check(
    evaluator: &Evaluator,
    rule: GraphRule,
    from: VariableId,
    to: VariableId,
) -> Result<(), Fault> {
    let schema = evaluator.schema;
    let vertex_count = |case| evaluator.span([from, to], case);
    for (case, (first_turn, graph)) in
        Graph::by_case(schema, evaluator.input, [from, to]).enumerate()
    {
        let cycle = || Some((graph.cycle_edges().next()?, Flaw::Cycle));
        let flaw = match rule {
            GraphRule::Tree => cycle().or_else(|| graph.flaw_of_connected(vertex_count(case), 0)),
            GraphRule::Forest => cycle(),
            GraphRule::Connected => {
                graph.flaw_of_connected(vertex_count(case), graph.cycle_edges().count())
            }
            GraphRule::Acyclic => graph.flaw_of_acyclic(),
            GraphRule::Simple | GraphRule::Unordered => {
                let is_directed = schema.has_graph_rule(GraphRule::Acyclic, from, to);
                graph
                    .repeats(rule, is_directed)
                    .next()
                    .map(|(offset, earlier)| match offset == earlier {
                        true => (offset, Flaw::Loop),
                        false => (offset, Flaw::Repeated(first_turn + earlier)),
                    })
            }
        };
        if let Some((offset, flaw)) = flaw {
            return Err(Fault::Value(from, first_turn + offset, flaw));
        }
    }
    Ok(())
}

/// The root is the vertex before the list, as in `p_2 ... p_N`. If the list has all vertices, it is
/// the one whose parent is itself or no vertex.
pub(super) fn parents(schema: &Schema, input: &Parsed, variable: VariableId) -> Result<(), Fault> {
    let id = schema.facts(variable).scope;
    let scope = schema.scope(id);
    for row in schema.rows(input, id) {
        let offset_of = |parent: &Value| parent.to_i64()?.checked_sub(scope.first);
        let omits_root = schema.omits_root(id);
        let outside = row.len();
        let mut sets = UnionFind::new(outside + 1);
        let mut has_root = false;
        for (turn, parent) in input.present(variable, row.clone()) {
            let own = turn - row.start;
            let fault = |flaw| Err(Fault::Value(variable, turn, flaw));
            let inside = offset_of(&parent).and_then(|offset| usize::try_from(offset).ok());
            let target = match inside.filter(|&offset| offset < outside) {
                Some(offset) if omits_root || offset != own => offset,
                _ if omits_root && offset_of(&parent) == Some(-1) => outside,
                _ if omits_root => return fault(Flaw::NotAllowed),
                _ if std::mem::replace(&mut has_root, true) => return fault(Flaw::SecondRoot),
                _ => outside,
            };
            if !sets.join(own, target) {
                return fault(Flaw::Cycle);
            }
        }
    }
    Ok(())
}
