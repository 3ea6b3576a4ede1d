//! The indices of a constraint: which names they are, what the statement says of their ranges, and
//! how the tree numbers them.

use super::formula::{Formula, Link};
use super::lists::INDEX_MARK;
use crate::format::{Expr, Relation, Variable};
use crate::spec::arithmetic::fingerprint;
use crate::spec::error::{Cause, Limit};
use crate::spec::resolve::{Resolver, Rounding};
use crate::spec::scope::{Scope, is_index_letter};
use crate::spec::term::{Term, small_difference};

/// The most formulas that one may become when its indices stand for parts of names.
const MAX_EXPANSIONS: usize = 64;

fn references(formula: &Formula) -> impl Iterator<Item = &Term> {
    let conditions = formula
        .conditions
        .iter()
        .chain(&formula.premises)
        .flat_map(|(left, _, right)| [left, right]);
    let terms = formula.groups.iter().flatten().chain(conditions);
    terms
        .flat_map(Term::descendants)
        .filter(|term| term.name().is_some())
}

/// The letters in subscripts that the layout lacks, and `i` and `j` even if it has them.
fn index_names(formula: &Formula, scope: &Scope) -> Vec<Term> {
    let mut names = Vec::new();
    for found in references(formula).filter_map(|term| scope.find(term).ok()) {
        let subscripts = found.subscripts.iter().flatten().chain(&found.position);
        for term in subscripts.flat_map(Term::descendants) {
            let is_index = term.plain_name().is_some_and(|name| {
                let is_free = !scope.has(name)
                    && name.chars().count() == 1
                    && name.chars().all(char::is_lowercase);
                is_free || ["i", "j"].contains(&name) || name.starts_with(INDEX_MARK)
            });
            if is_index && !names.contains(term) {
                names.push(term.clone());
            }
        }
    }
    names
}

pub(super) fn resolver<'a>(
    formula: &Formula,
    scope: &'a Scope,
    variables: &'a [Variable],
) -> Resolver<'a> {
    let names = index_names(formula, scope);
    let mut implied: Vec<Option<Expr>> = (0..scope.spans.len())
        .map(|span| Some(Expr::Index(names.len() + span)))
        .collect();
    // In `L <= R_i`, L is `L_i`.
    for found in references(formula).filter_map(|term| scope.find(term).ok()) {
        for (subscript, &span) in found
            .subscripts
            .iter()
            .zip(&scope.repeats[found.variable.0])
        {
            if let Some(index) = names
                .iter()
                .position(|name| subscript.as_ref() == Some(name))
                .filter(|_| !scope.spans[span].is_shifted)
            {
                implied[span] = Some(Expr::Index(index));
            }
        }
    }
    let mut indices: Vec<(Term, Expr)> = names.into_iter().zip((0..).map(Expr::Index)).collect();
    // In `1 <= p < i`, i is the index of p.
    let outermost = references(formula).find_map(|term| {
        scope.repeats[scope.find(term).ok()?.variable.0]
            .first()
            .copied()
    });
    if let Some(index) = outermost
        .and_then(|span| implied[span].clone())
        .filter(|_| indices.is_empty() && !scope.has("i"))
    {
        indices.push((Term::named("i"), index));
    }
    Resolver {
        scope,
        variables,
        indices,
        implied,
    }
}

/// Where the layout has `x_1` and `x_2` as two names, a formula on `x_i` is one on each.
pub(super) fn expand_labels(formula: Formula, scope: &Scope) -> Result<Vec<Formula>, Cause> {
    let (mut pending, mut done) = (vec![formula], Vec::new());
    for _ in 0..MAX_EXPANSIONS {
        let Some(formula) = pending.pop() else {
            return Ok(done);
        };
        let family = references(&formula)
            .filter(|term| scope.find(term).is_err())
            .find_map(|term| {
                let is_free = |part: &Term| part.plain_name().is_some_and(|name| !scope.has(name));
                let mut slots = (0..term.parts.len()).filter(|&slot| is_free(&term.parts[slot]));
                slots.find_map(|slot| {
                    Some((term.parts[slot].clone(), scope.labels(term, slot)))
                        .filter(|(_, labels)| !labels.is_empty())
                })
            });
        let Some((index, labels)) = family else {
            done.push(formula);
            continue;
        };
        for label in labels.iter().rev().filter_map(|label| label.parse().ok()) {
            let mut instance = formula.clone();
            instance
                .terms_mut()
                .for_each(|term| term.substitute(&index, &Term::integer(label)));
            let holds = |(left, relation, right): &Link| {
                Some(compare(left.as_integer()?, *relation, right.as_integer()?))
            };
            if instance
                .conditions
                .iter()
                .all(|link| holds(link) != Some(false))
            {
                instance.conditions.retain(|link| holds(link).is_none());
                pending.push(instance);
            }
        }
    }
    Err(Cause::TooLarge(Limit::Rules))
}

pub(super) fn compare<T: Ord>(left: T, relation: Relation, right: T) -> bool {
    match relation {
        Relation::Less => left < right,
        Relation::LessOrEqual => left <= right,
        Relation::Equal => left == right,
        Relation::NotEqual => left != right,
    }
}

/// Checks that the conditions leave out no element, and returns those that relate two indices.
pub(super) fn check_ranges<'a>(
    formula: &'a Formula,
    resolver: &Resolver<'_>,
) -> Result<Vec<&'a Link>, Cause> {
    let is_index = |term: &Term| {
        resolver.is_index(term)
            || term
                .plain_name()
                .is_some_and(|name| is_index_letter(name) && !resolver.scope.has(name))
    };
    let are_indices = |term: &Term| term.members().iter().all(is_index);
    let mut pairs = Vec::new();
    for link @ (left, relation, right) in &formula.conditions {
        let strict = match relation {
            Relation::Less => Some(1),
            Relation::LessOrEqual => Some(0),
            _ => None,
        };
        let covers = match strict {
            _ if left == right => *relation == Relation::Equal || strict == Some(0),
            _ if are_indices(left) && are_indices(right) => {
                pairs.push(link);
                true
            }
            Some(strict) if is_index(right) => {
                covers(formula, resolver, right, &left.clone().plus(strict), false)?
            }
            Some(strict) if is_index(left) => {
                covers(formula, resolver, left, &right.clone().plus(-strict), true)?
            }
            _ => false,
        };
        if !covers {
            return Err(Cause::PartialRange);
        }
    }
    Ok(pairs)
}

/// Whether the elements that the index subscripts all lie within this bound on it.
fn covers(
    formula: &Formula,
    resolver: &Resolver<'_>,
    index: &Term,
    bound: &Term,
    is_upper: bool,
) -> Result<bool, Cause> {
    let scope = resolver.scope;
    let bound = fingerprint(&resolver.number(bound, Rounding::Plain)?);
    let mut verdicts = Vec::new();
    for found in references(formula).filter_map(|term| scope.find(term).ok()) {
        let spans = scope.repeats[found.variable.0]
            .iter()
            .map(|&span| &scope.spans[span]);
        let limits = spans.map(|span| match is_upper {
            _ if span.is_shifted => None,
            true => span.last.as_ref().map(fingerprint),
            false => Some(span.first),
        });
        let position = (&found.position, (!is_upper).then_some(1));
        for (subscript, limit) in found.subscripts.iter().zip(limits).chain([position]) {
            if let Some(offset) = subscript
                .as_ref()
                .and_then(|subscript| subscript.offset_from(index))
            {
                let slack = limit.map_or(Some(0), |limit| {
                    small_difference(bound.wrapping_add(offset), limit)
                });
                verdicts.push(
                    slack.is_some_and(|slack| if is_upper { slack >= 0 } else { slack <= 0 }),
                );
            }
        }
    }
    Ok(verdicts.is_empty() || verdicts.contains(&true))
}

/// Numbers the indices of one rule from 0, starting with the element that has most subscripts.
pub(super) fn renumber(sides: Vec<&mut Expr>) -> Result<(), Cause> {
    let parts = || sides.iter().flat_map(|side| side.parts());
    let mut subscripts: Vec<&Vec<Expr>> = parts()
        .filter_map(|part| match part {
            Expr::Element(_, subscripts) | Expr::Aggregate(_, _, subscripts) => Some(subscripts),
            _ => None,
        })
        .collect();
    subscripts.sort_by_key(|subscripts| std::cmp::Reverse(subscripts.len()));
    let mut order: Vec<Expr> = Vec::new();
    for part in subscripts.into_iter().flatten().flat_map(Expr::parts) {
        if matches!(part, Expr::Index(_)) && !order.contains(part) {
            order.push(part.clone());
        }
    }
    if parts().any(|part| matches!(part, Expr::Index(_)) && !order.contains(part)) {
        return Err(Cause::PartialRange);
    }
    for side in sides {
        replace_indices(side, &order);
    }
    Ok(())
}

fn replace_indices(expr: &mut Expr, order: &[Expr]) {
    match expr {
        Expr::Index(_) => {
            *expr = Expr::Index(order.iter().position(|index| index == expr).unwrap_or(0))
        }
        Expr::Element(_, subscripts) | Expr::Aggregate(_, _, subscripts) => subscripts
            .iter_mut()
            .for_each(|subscript| replace_indices(subscript, order)),
        Expr::Magnitude(inner) | Expr::Total(inner) => replace_indices(inner, order),
        Expr::Binary(_, left, right) => {
            replace_indices(left, order);
            replace_indices(right, order);
        }
        Expr::Integer(_) | Expr::Decimal { .. } | Expr::Text(_) => {}
    }
}
