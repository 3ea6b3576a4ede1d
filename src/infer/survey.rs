//! Examples, with what they show of each variable, and the variables that spell graphs.

use std::collections::HashSet;

use super::build::{element, plus};
use super::examples::Examples;
use super::outline;
use super::profile::{Counted, Profiles, Role, is_counted_by};
use crate::format::{End, Expr, Format, Item, Schema, ScopeId, VariableId};

pub(crate) struct Survey {
    pub examples: Examples,
    pub profiles: Profiles,
    pub edge_lists: Vec<Edges>,
}

impl Survey {
    /// Reads the normalized `texts` by the simplest layout that fits them all.
    pub(crate) fn of(texts: &[String]) -> Self {
        let simplest = Self::by(&outline::simplest_layout(texts), texts);
        let any_text = outline::lines_of_text();
        let mut survey = simplest
            .or_else(|| Self::by(&any_text, texts))
            .unwrap_or_else(|| Self::new(Examples::none(&any_text)));
        let layout = number_by_vertex(&survey.examples.schema, &survey.edge_lists);
        survey.examples.schema = Schema::new(layout);
        survey
    }

    /// `None` if the layout does not read all of the normalized `texts`.
    pub(crate) fn by(layout: &Format, texts: &[String]) -> Option<Self> {
        Examples::read(layout, texts).map(Self::new)
    }

    fn new(examples: Examples) -> Self {
        let profiles = Profiles::of(&examples);
        let edge_lists = edge_lists(&examples, &profiles);
        Self {
            examples,
            profiles,
            edge_lists,
        }
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.examples.schema
    }

    /// Gives the usual names to the variables that have none.
    pub(crate) fn complete_names(&mut self) {
        let variables = self.schema().format.variables.iter();
        let mut names: Vec<String> = variables.map(|variable| variable.name.clone()).collect();
        complete(&mut names, self.schema(), &self.profiles, &self.edge_lists);
        let variables = self.examples.schema.format.variables.iter_mut();
        variables
            .zip(names)
            .for_each(|(variable, name)| variable.name = name);
    }
}

/// Gives a name to each variable that has none in `names`.
fn complete(names: &mut [String], schema: &Schema, profiles: &Profiles, edge_lists: &[Edges]) {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut variables: Vec<VariableId> = schema.variables().collect();
    // The usual letters of counts go first, so that no list takes them.
    variables.sort_by_key(|&variable| !matches!(profiles[variable].role, Role::Count(_)));
    for variable in variables {
        if !names[variable.0].is_empty() {
            continue;
        }
        let usual = usual_letters(variable, schema, profiles, edge_lists).chars();
        let letters = usual.chain('A'..='Z').map(String::from);
        let mut candidates = letters.chain((1..).map(|number| format!("X{number}")));
        let name = candidates.find(|name| !taken.contains(name));
        names[variable.0] = name.unwrap_or_default();
        taken.insert(names[variable.0].clone());
    }
}

fn usual_letters(
    variable: VariableId,
    schema: &Schema,
    profiles: &Profiles,
    edge_lists: &[Edges],
) -> &'static str {
    let is_single = schema.dimensions(variable).is_empty();
    let mut scopes = (0..schema.scopes.len()).map(ScopeId);
    let counts_queries = scopes.any(|scope| {
        is_counted_by(schema, scope, variable) && !schema.scope(scope).choices.is_empty()
    });
    let is_end = |edges: &Edges| {
        edges
            .from
            .is_some_and(|from| [from, edges.to].contains(&variable))
    };
    let has_counts = || (schema.variables()).any(|v| matches!(profiles[v].role, Role::Count(_)));
    match profiles[variable].role {
        Role::Count(Counted::Cases) => "T",
        Role::Count(_) if counts_queries => "Q",
        Role::Count(_) if is_single => "NMKQL",
        Role::Count(_) => "KL",
        Role::String { .. } | Role::Word => "STW",
        Role::Index { .. } if edge_lists.iter().any(is_end) => "UVXY",
        Role::Index { .. } if !is_single => "PRXY",
        _ if is_single && has_counts() => "KXYZ",
        _ if schema.format.variables.len() == 1 && is_single => "N",
        _ => "ABCDEFG",
    }
}

/// Edges among the things that `count` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    pub count: VariableId,
    /// The number of the first vertex.
    pub base: i64,
    /// Absent in a list of parents, where an entry's own position is the other end.
    pub from: Option<VariableId>,
    pub to: VariableId,
}

pub(crate) fn edge_lists(examples: &Examples, profiles: &Profiles) -> Vec<Edges> {
    let schema = &examples.schema;
    let mut lists = Vec::new();
    for scope in schema
        .scopes
        .iter()
        .filter(|scope| scope.choices.is_empty())
    {
        let mut indices = scope.variables.iter().filter_map(|&variable| {
            let is_listed = schema.dimensions(variable).len() == 1;
            match profiles[variable].role {
                Role::Index { of, base } if is_listed => Some((variable, of, base)),
                _ => None,
            }
        });
        let Some((first, count, base)) = indices.next() else {
            continue;
        };
        let edges = |from, to| Edges {
            count,
            base,
            from,
            to,
        };
        let has_length = |less: i64| scope.end == End::Last(plus(element(schema, count), -less));
        match indices.find(|second| second.1 == count) {
            Some(second) => lists.push(edges(Some(first), second.0)),
            None if has_length(0) || has_length(1) => lists.push(edges(None, first)),
            None => {}
        }
    }
    lists
}

/// Makes each list of parents index its entries by their vertices, as `p_2 ... p_N` does.
pub(super) fn number_by_vertex(schema: &Schema, lists: &[Edges]) -> Format {
    let mut format = schema.format.clone();
    for edges in lists.iter().filter(|edges| edges.from.is_none()) {
        let count = element(schema, edges.count);
        let scope = schema.scope(schema.facts(edges.to).scope);
        let lacks_root = scope.end == End::Last(plus(count.clone(), -1));
        let (first, last) = (
            edges.base + i64::from(lacks_root),
            plus(count, edges.base - 1),
        );
        renumber(&mut format.layout, edges.to, first, &last);
    }
    format
}

fn renumber(items: &mut [Item], variable: VariableId, first: i64, last: &Expr) {
    for item in items {
        let Item::Repeat(repeat) = item else {
            continue;
        };
        // A list inside could take its length from the index, which must then stay as it is.
        let is_flat = !repeat
            .body
            .iter()
            .any(|item| matches!(item, Item::Repeat(_)));
        if is_flat && repeat.body.contains(&Item::Value(variable)) {
            (repeat.first, repeat.end) = (first, End::Last(last.clone()));
        }
        renumber(&mut repeat.body, variable, first, last);
    }
}
