//! Rules that tie variables together: comparisons, sums, distinct rows and graphs.

use std::cmp::Ordering;

use super::super::build::{at_most, element, equal};
use super::super::profile::{Counted, Role, is_counted_by};
use super::{Observer, all_of};
use crate::format::{Aggregate, Expr, GraphRule, Kind, Relation, Rule, VariableId};
use crate::infer::survey::Edges;

impl Observer<'_> {
    /// A number against those before it on its line, and against the single numbers before it.
    pub(super) fn comparisons(&mut self, variable: VariableId) {
        let (examples, profiles) = (self.examples, self.profiles);
        let schema = &examples.schema;
        let numbers = examples.known_at(variable);
        for other in
            numbers.filter(|&v| profiles[v].is_numeric() && profiles[variable].is_numeric())
        {
            if schema.dimensions(other).len() == schema.dimensions(variable).len() {
                self.compare_peers(variable, other);
            } else if schema.dimensions(other).is_empty() {
                self.compare_with_header(variable, other);
            }
        }
    }

    fn compare_peers(&mut self, variable: VariableId, other: VariableId) {
        let schema = &self.examples.schema;
        let (own, earlier) = (&self.profiles[variable], &self.profiles[other]);
        let is_single = schema.dimensions(variable).is_empty();
        let ranges = own.integer_range().zip(earlier.integer_range());
        // How often an example satisfies such a rule by chance.
        let chance = match (own.role, earlier.role) {
            (Role::Count(Counted::Cases), _) | (_, Role::Count(Counted::Cases)) => return,
            // Counts whose ranges lie apart, or that never vary, are the generator's separate choices.
            (Role::Count(_), Role::Count(_))
                if ranges.is_some_and(|(a, b)| a.0 < b.1 && b.0 < a.1) =>
            {
                0.9
            }
            (Role::Count(_), Role::Count(_)) => return,
            (Role::Index { of, .. }, _) if of == other => 0.3,
            (Role::Index { of: a, .. }, Role::Index { of: b, .. }) if a == b => 0.6,
            (Role::Index { .. }, _) | (_, Role::Index { .. }) => return,
            (Role::Number, Role::Number) => 0.6,
            _ if is_single => 0.6,
            _ => return,
        };
        let mut seen = Vec::new();
        let mut trials = 0;
        for (value, earlier) in self.examples.pairs(variable, other) {
            let ordering = value.compare(&earlier);
            seen.extend(ordering.filter(|ordering| !seen.contains(ordering)));
            trials += 1;
            if seen.len() == 3 {
                return;
            }
        }
        let (value, earlier) = (element(schema, variable), element(schema, other));
        let doubt = all_of(trials, chance);
        let is_edge = matches!(
            (own.role, self.profiles[other].role),
            (Role::Index { .. }, Role::Index { .. })
        );
        let [less, same, greater] =
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|one| seen.contains(&one));
        let order = |relation| match less {
            true => Rule::Compare(value.clone(), relation, earlier.clone()),
            false => Rule::Compare(earlier.clone(), relation, value.clone()),
        };
        let differ = Rule::Compare(earlier.clone(), Relation::NotEqual, value.clone());
        // Statements often say `K <= N`, where samples need not come close.
        let is_beside_count =
            own.role == Role::Number && matches!(self.profiles[other].role, Role::Count(_));
        if is_single && is_beside_count && less && !greater {
            self.propose(order(Relation::LessOrEqual), all_of(trials, 0.2));
        }
        match (less, same, greater) {
            (false, false, false) => false,
            (false, true, false) => self.propose(equal(earlier, value), all_of(trials, 0.7)),
            (true, _, true) if is_edge => self.propose(differ, 0.01),
            (true, _, true) => self.propose(differ, all_of(trials, 0.98)),
            (_, true, _) => self.propose(order(Relation::LessOrEqual), doubt),
            // Where the order is in doubt, the ends of an edge still differ.
            _ => {
                self.propose(order(Relation::Less), doubt) && is_edge && self.propose(differ, 0.01)
            }
        };
    }

    fn compare_with_header(&mut self, variable: VariableId, header: VariableId) {
        let (examples, profiles) = (self.examples, self.profiles);
        let schema = &examples.schema;
        let (value, bound) = (element(schema, variable), element(schema, header));
        let indexes_header = |v| matches!(profiles[v].role, Role::Index { of, .. } if of == header);
        let counts_own_list =
            (schema.path(variable).iter()).any(|&scope| is_counted_by(schema, scope, header));
        let profile = &profiles[variable];
        match (profile.role, profiles[header].role) {
            (Role::Index { of, base: 1 }, _) if of == header => {
                let neighbours = &schema.scope(schema.facts(variable).scope).variables;
                // The ends of edges keep all their vertices.
                if neighbours.iter().filter(|&&v| indexes_header(v)).count() == 1 {
                    let doubt = all_of(profiles[header].occurrences, 0.8);
                    self.propose(Rule::Compare(value, Relation::Less, bound), doubt);
                }
            }
            // Beside a true index, or in the count's own list, a small number is just small.
            (Role::Number, Role::Count(Counted::Main | Counted::Other))
                if !counts_own_list
                    && !schema.variables().any(indexes_header)
                    && profile.vocabulary(4).is_none() =>
            {
                self.propose(at_most(value, bound), all_of(profile.occurrences, 0.8));
            }
            _ => {}
        }
        let is_budget = !schema.facts(header).states_length
            && schema.kind(variable) == Kind::Integer
            && profile.integer_range().is_some_and(|range| range.0 >= 0);
        if is_budget && schema.dimensions(variable).len() == 1 {
            self.sum(variable, header);
        }
    }

    /// A list whose sum is a stated number, or comes close to it and stays below.
    fn sum(&mut self, list: VariableId, budget: VariableId) {
        let schema = &self.examples.schema;
        let sum = Expr::Aggregate(Aggregate::Sum, list, Vec::new());
        let (bound, trials) = (element(schema, budget), self.profiles[budget].occurrences);
        let twice = Expr::Binary(
            crate::format::Operator::Add,
            sum.clone().into(),
            sum.clone().into(),
        );
        if !self.propose(equal(sum.clone(), bound.clone()), all_of(trials, 0.04))
            && self.examples.satisfy(&[at_most(bound.clone(), twice)])
        {
            self.propose(at_most(sum, bound), all_of(trials, 0.2));
        }
    }

    pub(super) fn graph(&mut self, edges: &Edges) {
        let cases = self.profiles[edges.count].occurrences;
        let Some(from) = edges.from else {
            return self.parents(edges.to);
        };
        let rule = |rule| Rule::Graph(rule, from, edges.to);
        if !self.propose(rule(GraphRule::Tree), self.doubt_of_tree(edges)) {
            self.propose(rule(GraphRule::Connected), 0.04);
            let is_simple = self.propose(rule(GraphRule::Simple), 0.01);
            if !is_simple {
                self.propose(Rule::Distinct(vec![from, edges.to]), 0.04);
            }
        }
        let ends = [from, edges.to].map(|end| element(&self.examples.schema, end));
        let is_ordered = self.observations.iter().any(|observation| {
            matches!(&observation.rule, Rule::Compare(a, Relation::Less, b) if ends.contains(a) && ends.contains(b))
        });
        let is_tree = self
            .observations
            .iter()
            .any(|seen| seen.rule == rule(GraphRule::Tree));
        if !is_ordered && !is_tree {
            self.propose(rule(GraphRule::Acyclic), all_of(cases, 0.5));
        }
    }

    /// `N-1` edges are a tree by design. A stated number of them may be one by chance.
    fn doubt_of_tree(&self, edges: &Edges) -> f64 {
        let schema = &self.examples.schema;
        match is_counted_by(schema, schema.facts(edges.to).scope, edges.count) {
            true => 0.0,
            false => all_of(self.profiles[edges.count].occurrences, 0.5),
        }
    }

    fn parents(&mut self, parents: VariableId) {
        let profile = &self.profiles[parents];
        let (parent, child) = (element(&self.examples.schema, parents), Expr::Index(0));
        let doubt = all_of(profile.occurrences, 0.6);
        let comes_first = self.propose(
            Rule::Compare(parent.clone(), Relation::Less, child.clone()),
            doubt,
        );
        if !comes_first {
            self.propose_first([
                (at_most(parent.clone(), child.clone()), doubt),
                (
                    Rule::Compare(child.clone(), Relation::Less, parent.clone()),
                    doubt,
                ),
                (at_most(child.clone(), parent.clone()), doubt),
                (
                    Rule::Compare(parent, Relation::NotEqual, child),
                    all_of(profile.occurrences, 0.9),
                ),
            ]);
        }
        self.propose(Rule::Parents(parents), doubt);
    }

    /// Rows of which no two are the same, such as points.
    pub(super) fn distinct_rows(&mut self, edge_lists: &[Edges]) {
        let schema = &self.examples.schema;
        for scope in schema
            .scopes
            .iter()
            .filter(|scope| scope.choices.is_empty())
        {
            let variables = &scope.variables;
            let is_known = |v: &VariableId| {
                edge_lists.iter().any(|edges| edges.from == Some(*v))
                    || (self.observations.iter())
                        .any(|seen| seen.rule == Rule::Distinct(vec![*v]) && seen.doubt < 0.01)
            };
            if variables.len() > 1
                && schema.dimensions(variables[0]).len() == 1
                && self.profiles[variables[0]].occurrences > 1
                && !variables.iter().any(is_known)
            {
                let doubt = if variables.len() == 2 { 0.04 } else { 0.5 };
                self.propose(Rule::Distinct(variables.clone()), doubt);
            }
        }
    }
}
