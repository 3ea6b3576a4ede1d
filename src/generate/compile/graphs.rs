//! Pairs of lists that are the edges of a graph, and lists of parents.

use super::compiler::{Compiler, has_index};
use super::groups::{Link, is_taken};
use crate::format::{GraphRule, Operator, Relation, Rule, Side, VariableId};
use crate::generate::plan::{Arrangement, Graph, GraphRules, Group, Meaning};
use crate::generate::term::Term;

type Ends = [VariableId; 2];

impl Compiler<'_> {
    pub fn add_stated_graphs(&mut self, links: &[Link], groups: &mut Vec<Group>) {
        for constraint in &self.schema.format.constraints {
            self.line = constraint.line;
            match constraint.rule {
                Rule::Graph(_, from, to) => self.add_graph([from, to], links, groups),
                Rule::Parents(variable) => self.add_parents(variable, groups),
                _ => None,
            };
        }
    }

    /// Whether distinct pairs were taken care of as edges.
    pub fn add_distinct_edges(
        &mut self,
        ends: Ends,
        links: &[Link],
        groups: &mut Vec<Group>,
    ) -> bool {
        if self.have_same_vertices(ends, links) {
            self.add_graph(ends, links, groups);
        }
        let unknowns = ends.map(|end| self.plan.variables[end.0]);
        groups.iter().any(|group| {
            matches!(group.arrangement, Arrangement::Graph(_))
                && unknowns.iter().all(|one| group.unknowns[..2].contains(one))
        })
    }

    /// Two neighbours on a line, both up to the same variable, are edges more often than not.
    pub fn add_likely_graphs(&mut self, links: &[Link], groups: &mut Vec<Group>) {
        for scope in &self.schema.scopes {
            for pair in scope.variables.windows(2) {
                let ends = [pair[0], pair[1]];
                let last = self.vertex_bound(ends, Side::Upper);
                if last.is_some_and(|last| last.as_i64().is_none())
                    && self.have_same_vertices(ends, links)
                {
                    self.add_graph(ends, links, groups);
                }
            }
        }
    }

    /// Whether both ends have the same bounds, apart from an order between them.
    fn have_same_vertices(&mut self, ends: Ends, links: &[Link]) -> bool {
        let [from, to] = ends.map(|end| self.plan.variables[end.0]);
        links
            .iter()
            .any(|link| (link.from, link.to, link.shift) == (from, to, 0))
            || [Side::Lower, Side::Upper].into_iter().all(|side| {
                self.vertex_bound([ends[0]; 2], side) == self.vertex_bound([ends[1]; 2], side)
            })
    }

    /// The first or last vertex that the bounds of either end allow.
    pub fn vertex_bound(&mut self, ends: Ends, side: Side) -> Option<Term> {
        let (inward, tighter, looser) = match side {
            Side::Lower => (1, Operator::Max, Operator::Min),
            Side::Upper => (-1, Operator::Min, Operator::Max),
        };
        let [from, to] = ends.map(|end| {
            let bounds = self.schema.bounds(end, side).iter();
            let bounds = bounds
                .filter_map(|bound| Some(self.integer(&bound.expr)? + inward * bound.strict_links));
            bounds
                .filter(|bound| !has_index(bound))
                .reduce(|a, b| a.with(tighter, b))
        });
        let (from, to) = (from?, to?);
        Some(if from == to {
            from
        } else {
            from.with(looser, to)
        })
    }

    fn add_graph(&mut self, ends: Ends, links: &[Link], groups: &mut Vec<Group>) -> Option<()> {
        let mut unknowns = [self.unknown(ends[0])?, self.unknown(ends[1])?];
        let is_usable = |&one: &usize| {
            let unknown = &self.plan.unknowns[one];
            unknown.meaning == Meaning::Integer
                && unknown.members.is_none()
                && !unknown.is_size
                && !is_taken(groups, one)
        };
        if !unknowns.iter().all(is_usable)
            || unknowns[0] == unknowns[1]
            || !self.go_together(unknowns[0], unknowns[1])
        {
            return None;
        }
        let order = links.iter().find(|link| {
            link.shift == 0
                && (unknowns == [link.from, link.to] || unknowns == [link.to, link.from])
        });
        if let Some(link) = order {
            unknowns = [link.from, link.to];
        }
        let (first_vertex, last_vertex) = (
            self.vertex_bound(ends, Side::Lower)?,
            self.vertex_bound(ends, Side::Upper)?,
        );
        let has = |rule| self.schema.has_graph_rule(rule, ends[0], ends[1]);
        let (is_tree, is_simple) = (has(GraphRule::Tree), has(GraphRule::Simple));
        let [is_acyclic, is_forest, is_unordered] =
            [GraphRule::Acyclic, GraphRule::Forest, GraphRule::Unordered].map(has);
        let is_distinct = self.schema.format.constraints.iter().any(|one| {
            matches!(&one.rule, Rule::Distinct(set) if set.len() == 2 && ends.iter().all(|end| set.contains(end)))
        });
        let differ = self.plan.conditions.iter().any(|one| {
            let sides = [&one.left, &one.right].map(|side| self.plan.as_element(side));
            one.relation == Relation::NotEqual
                && unknowns.iter().all(|&end| sides.contains(&Some(end)))
        });
        let is_strict = order.is_some_and(|link| link.gap.as_i64() != Some(0));
        let rules = GraphRules {
            is_connected: is_tree || has(GraphRule::Connected),
            is_acyclic,
            is_forest,
            has_no_loops: is_tree || is_forest || is_simple || is_acyclic || differ || is_strict,
            has_no_repeats: is_simple || is_distinct || is_unordered,
            is_undirected: is_simple || is_unordered || is_acyclic || order.is_some(),
            is_ordered: order.is_some(),
        };
        let vertices = last_vertex.clone() - first_vertex.clone() + 1;
        self.bound_edges(self.size(unknowns[0], 0), vertices, rules, is_tree);
        for unknown in unknowns {
            self.plan.unknowns[unknown].is_label |=
                rules.is_connected || rules.has_no_repeats || is_forest;
        }
        groups.push(Group {
            unknowns: unknowns.to_vec(),
            arrangement: Arrangement::Graph(Graph {
                first_vertex,
                last_vertex,
                rules,
            }),
            ..Group::default()
        });
        Some(())
    }

    fn bound_edges(&mut self, edges: Term, vertices: Term, rules: GraphRules, is_tree: bool) {
        if is_tree {
            return self.require(edges, Relation::Equal, vertices - 1);
        }
        if rules.is_connected {
            self.require_at_most(vertices.clone() - 1, edges.clone());
        }
        if rules.is_forest {
            self.require_at_most(edges, vertices - 1);
        } else if rules.has_no_repeats {
            let pairs = vertices.clone() * (vertices.clone() - 1) / 2;
            let directions = if rules.is_undirected { 1 } else { 2 };
            let loops = if rules.has_no_loops {
                0.into()
            } else {
                vertices
            };
            self.require_at_most(edges, pairs * directions + loops);
        } else if rules.is_acyclic {
            self.require_at_most(edges.with(Operator::Min, 1), vertices - 1);
        }
    }

    fn add_parents(&mut self, variable: VariableId, groups: &mut Vec<Group>) -> Option<()> {
        let unknown = self
            .unknown(variable)
            .filter(|&one| self.plan.is_list(one) && !is_taken(groups, one))?;
        let has_root_marker = !self.schema.omits_root(self.schema.facts(variable).scope);
        let axis = self.plan.axis_of(unknown).clone();
        self.plan.unknowns[unknown].is_label = true;
        if !has_root_marker {
            self.require_at_most(axis.first - 1, self.plan.element(unknown));
        }
        self.require_at_most(self.plan.element(unknown), axis.count + (axis.first - 1));
        groups.push(Group {
            unknowns: vec![unknown],
            arrangement: Arrangement::Parents { has_root_marker },
            is_by_row: true,
            ..Group::default()
        });
        Some(())
    }
}
