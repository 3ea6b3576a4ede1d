//! Rules on whole lists: `distinct`, `permutation`, and those on graphs.

use super::chain::comparison;
use super::lists::INDEX_MARK;
use crate::format::{
    Expr, Format, GraphRule, Item, Kind, Property, Relation, Repeat, Rule, Schema, VariableId,
};
use crate::spec::error::Cause;
use crate::spec::layout::touching_values;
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
    match (function, arguments) {
        ("prime", _) => return each(Property::Prime, arguments, resolver),
        ("power", [values @ .., base]) if !values.is_empty() => {
            let base = base
                .as_integer()
                .filter(|&base| base >= 2)
                .ok_or_else(Cause::malformed)?;
            return each(Property::PowerOf(base), values, resolver);
        }
        ("covers", _) => {
            return arguments
                .iter()
                .map(|term| covers(term, resolver))
                .collect();
        }
        _ => {}
    }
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
        ("forest", &[from, to]) => vec![Rule::Graph(GraphRule::Forest, from, to)],
        ("unordered", &[from, to]) => vec![Rule::Graph(GraphRule::Unordered, from, to)],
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

fn each(property: Property, terms: &[Term], resolver: &Resolver<'_>) -> Result<Vec<Rule>, Cause> {
    let rule = |term| match resolver.scope.whole_variable(term)? {
        variable if resolver.kind(variable) == Kind::Integer => Ok(Rule::Each(property, variable)),
        variable => Err(Cause::ConflictingKinds(
            resolver.variables[variable.0].name.clone(),
        )),
    };
    terms.iter().map(rule).collect()
}

fn covers(term: &Term, resolver: &Resolver<'_>) -> Result<Rule, Cause> {
    let variable = resolver.scope.whole_variable(term)?;
    match (
        resolver.kind(variable),
        &resolver.scope.repeats[variable.0][..],
    ) {
        (Kind::String, _) | (Kind::Integer | Kind::Character, [_, ..]) => {
            Ok(Rule::Covers(variable))
        }
        _ => Err(Cause::NotOneList),
    }
}

/// `either(S, "0")` lets a word stand in place of a value, so it changes the layout.
pub(super) fn either(arguments: &[Term], format: &mut Format, scope: &Scope) -> Result<(), Cause> {
    fn replace(items: &mut [Item], variable: VariableId, word: &str) {
        for item in items {
            match item {
                Item::Value(own) if *own == variable => *item = Item::either(variable, word),
                Item::Repeat(Repeat { body, .. }) | Item::UnlessZero(_, body) => {
                    replace(body, variable, word)
                }
                Item::Choice(_, kinds) => kinds
                    .iter_mut()
                    .for_each(|kind| replace(kind, variable, word)),
                _ => {}
            }
        }
    }
    let [value, word] = arguments else {
        return Err(Cause::malformed());
    };
    let word = match &word.head {
        Head::Text(text) if !text.is_empty() && !text.contains(char::is_whitespace) => text.clone(),
        Head::Number(digits, 0) => digits.to_string(),
        _ => return Err(Cause::malformed()),
    };
    let variable = scope.whole_variable(value)?;
    let has_word = Item::all(&format.layout)
        .iter()
        .any(|item| item.as_either().is_some_and(|it| it.0 == variable));
    if has_word
        || touching_values(&format.layout).contains(&variable)
        || Schema::new(format.clone()).facts(variable).states_length
    {
        return Err(Cause::ConflictingKinds(
            format.variables[variable.0].name.clone(),
        ));
    }
    replace(&mut format.layout, variable, &word);
    Ok(())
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
