//! Rules on whole lists: `distinct`, `permutation`, and those on graphs.

use super::chain::comparison;
use super::lists::INDEX_MARK;
use crate::format::{Expr, Format, GraphRule, Kind, Relation, Rule, VariableId};
use crate::spec::error::Cause;
use crate::spec::resolve::Resolver;
use crate::spec::scope::Scope;
use crate::spec::term::{Head, Term};

/// `unequal(A, B)` is what "A and B are distinct" means: `distinct(A, B)` speaks of pairs.
pub(super) fn rules(
    function: &str,
    arguments: &[Term],
    resolver: &Resolver<'_>,
) -> Result<Vec<Rule>, Cause> {
    if let [
        Term {
            head: Head::Tuple,
            parts,
        },
    ] = arguments
    {
        return rules(
            if function == "unequal" {
                "distinct"
            } else {
                function
            },
            parts,
            resolver,
        );
    }
    let scope = resolver.scope;
    let is_single = |term: &Term| {
        scope.find(term).is_ok_and(|found| {
            found
                .subscripts
                .iter()
                .all(|subscript| subscript.as_ref().is_some_and(Term::is_constant))
        })
    };
    if arguments.len() > 1
        && (function == "unequal" || function == "distinct" && arguments.iter().all(is_single))
    {
        return pairwise_unequal(arguments, resolver);
    }
    let variables = scope.one_list(arguments)?;
    let first = variables[0];
    let is_list = !scope.repeats[first.0].is_empty();
    if function == "distinct" || function == "unequal" {
        let has_several =
            is_list || scope.in_cases[first.0] || resolver.kind(first) == Kind::String;
        return has_several
            .then(|| vec![Rule::Distinct(variables)])
            .ok_or(Cause::NotOneList);
    }
    let rules = match (function, variables.as_slice()) {
        ("permutation", _) => variables.iter().copied().map(Rule::Permutation).collect(),
        ("tree", &[parents]) => vec![Rule::Parents(parents)],
        ("tree", &[from, to]) => vec![Rule::Graph(GraphRule::Tree, from, to)],
        ("connected", &[from, to]) => vec![Rule::Graph(GraphRule::Connected, from, to)],
        ("simple", &[from, to]) => vec![Rule::Graph(GraphRule::Simple, from, to)],
        ("acyclic", &[from, to]) => vec![Rule::Graph(GraphRule::Acyclic, from, to)],
        _ => return Err(Cause::malformed()),
    };
    match variables
        .iter()
        .find(|&&variable| resolver.kind(variable) != Kind::Integer)
    {
        Some(variable) => Err(Cause::ConflictingKinds(
            resolver.variables[variable.0].name.clone(),
        )),
        None => is_list.then_some(rules).ok_or(Cause::NotOneList),
    }
}

/// "A, B and C are distinct", where each may be a list that was written with dots.
fn pairwise_unequal(arguments: &[Term], resolver: &Resolver<'_>) -> Result<Vec<Rule>, Cause> {
    let mut rules = Vec::new();
    for (position, left) in arguments.iter().enumerate() {
        if left
            .parts
            .iter()
            .any(|part| part.name().is_some_and(|name| name.starts_with(INDEX_MARK)))
        {
            rules.push(Rule::Distinct(vec![resolver.scope.whole_variable(left)?]));
        }
        for right in &arguments[position + 1..] {
            rules.extend(comparison(
                &(left.clone(), Relation::NotEqual, right.clone()),
                resolver,
            )?);
        }
    }
    Ok(rules)
}

/// The two variables that "the graph" means: neighbours in a list, with the same upper bound.
pub(super) fn find_edges(format: &Format, scope: &Scope) -> Result<[VariableId; 2], Cause> {
    let above = |variable: usize| {
        format
            .constraints
            .iter()
            .filter_map(move |constraint| match &constraint.rule {
                Rule::Compare(
                    Expr::Element(own, _),
                    Relation::Less | Relation::LessOrEqual,
                    bound,
                ) if own.0 == variable => Some(bound),
                _ => None,
            })
    };
    let is_fixed = |bound: &&Expr| {
        !bound
            .parts()
            .iter()
            .any(|part| matches!(part, Expr::Index(_)))
    };
    let vertices = |from: usize| {
        above(from + 1)
            .filter(is_fixed)
            .find(|bound| bound.variables().next().is_some())
    };
    let is_pair = |&from: &usize| {
        let same_list =
            scope.repeats[from].len() == 1 && scope.repeats[from] == scope.repeats[from + 1];
        let bounds_first = |bound: &Expr| {
            Some(bound) == vertices(from)
                || matches!(bound, Expr::Element(to, _) if to.0 == from + 1)
        };
        same_list && vertices(from).is_some() && above(from).any(bounds_first)
    };
    let mut pairs: Vec<usize> = (0..format.variables.len().saturating_sub(1))
        .filter(is_pair)
        .collect();
    // Of several such lists, such as edges and queries, the edges are the ones counted by M or N-1.
    if pairs.len() > 1 {
        pairs.retain(|&from| match &scope.spans[scope.repeats[from][0]].last {
            Some(Expr::Element(count, _)) => {
                ["M", "m", "E"].contains(&format.variables[count.0].name.as_str())
            }
            Some(Expr::Binary(_, count, _)) => Some(&**count) == vertices(from),
            _ => false,
        });
    }
    match pairs[..] {
        [from] => Ok([VariableId(from), VariableId(from + 1)]),
        _ => Err(Cause::AmbiguousEdges),
    }
}
