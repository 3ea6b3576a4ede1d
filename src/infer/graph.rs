//! The variables that spell graphs: pairs of indices, and lists of parents.

use super::build::{element, plus};
use super::examples::Examples;
use super::profile::{Profiles, Role};
use crate::format::{End, Expr, Format, Item, Schema, VariableId};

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
