//! Names for variables, as contest statements would choose them.

use std::collections::HashSet;

use super::graph::Edges;
use super::profile::{Counted, Profiles, Role, is_counted_by};
use crate::format::{Schema, ScopeId, VariableId};

/// Gives a name to each variable that has none in `names`.
pub(super) fn complete(
    names: &mut [String],
    schema: &Schema,
    profiles: &Profiles,
    edge_lists: &[Edges],
) {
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
