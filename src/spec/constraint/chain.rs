//! The rules of a chain of comparisons.

use super::formula::{Claim, Formula, Link};
use super::indices::{compare, renumber};
use crate::format::{Comparison, Expr, GraphRule, Kind, Operator, Relation, Rule};
use crate::spec::arithmetic::{aligned, binary, integer};
use crate::spec::error::Cause;
use crate::spec::resolve::{Resolver, Rounding};
use crate::spec::term::{Head, Term};

const MAX_TUPLE_SIZE: usize = 8;

/// `pairs` are the conditions between two indices, such as `i < j`.
pub(super) fn rules(
    formula: &Formula,
    pairs: &[&Link],
    resolver: &Resolver<'_>,
) -> Result<Vec<Rule>, Cause> {
    let mut rules = Vec::new();
    for link in formula
        .links()
        .into_iter()
        .chain(bounds_across_inequality(formula))
    {
        if !formula.premises.is_empty() {
            let claim = without_conditions(link, pairs, resolver)?;
            rules.push(conditional(&formula.premises, &claim, resolver)?);
            continue;
        }
        match distinct(&link, resolver)? {
            Some(rule) => rules.push(rule),
            None => rules.extend(comparison(
                &without_conditions(link, pairs, resolver)?,
                resolver,
            )?),
        }
    }
    Ok(rules)
}

/// `1 <= u != v <= N` bounds both values on both sides.
fn bounds_across_inequality(formula: &Formula) -> Vec<Link> {
    match (&formula.claim, formula.groups.as_slice()) {
        (Claim::Chain(comparisons), [low, left, right, high])
            if comparisons[1].relation == Relation::NotEqual
                && comparisons[0].is_order()
                && comparisons[2].is_order() =>
        {
            vec![
                comparisons[0].link(&low[0], &right[0]),
                comparisons[2].link(&left[0], &high[0]),
            ]
        }
        _ => Vec::new(),
    }
}

fn conditional(premises: &[Link], claim: &Link, resolver: &Resolver<'_>) -> Result<Rule, Cause> {
    let conditions = premises.iter().map(|link| resolve(link, resolver));
    let mut conditions = conditions.collect::<Result<Vec<_>, _>>()?;
    let mut claim = resolve(claim, resolver)?;
    let all = conditions.iter_mut().chain([&mut claim]);
    renumber(all.flat_map(|(left, _, right)| [left, right]).collect())?;
    Ok(Rule::If(conditions, claim))
}

/// `A_i != A_j`, `(a_i, b_i) != (a_j, b_j)`, for edges `(a_i, b_i) != (b_j, a_j)`, or within the rows
/// of a matrix `A_{i,j} != A_{i,k}`.
fn distinct(
    (left, relation, right): &Link,
    resolver: &Resolver<'_>,
) -> Result<Option<Rule>, Cause> {
    let (left, right) = (left.members(), right.members());
    let is_other_turn = |(one, other): (&Term, &Term)| {
        let same_shape =
            one.name().is_some() && one.head == other.head && one.parts.len() == other.parts.len();
        let are_free = one
            .parts
            .iter()
            .chain(&other.parts)
            .all(|part| resolver.is_index(part));
        same_shape
            && are_free
            && !one.parts.is_empty()
            && one.parts.iter().all(|part| !other.parts.contains(part))
    };
    if let (Relation::NotEqual, [one], [other]) = (relation, left, right)
        && let ([row, column], [same_row, other_column]) = (&one.parts[..], &other.parts[..])
        && (&one.head, row) == (&other.head, same_row)
        && column != other_column
        && let [Ok(variable), Ok(_)] = [one, other].map(|it| resolver.scope.whole_variable(it))
        && resolver.scope.repeats[variable.0].len() == 2
    {
        return Ok(Some(Rule::DistinctInRows(variable)));
    }
    if let (Relation::NotEqual, [from, to], [other_to, other_from]) = (relation, left, right)
        && is_other_turn((from, other_from))
        && is_other_turn((to, other_to))
        && let [from, to] = resolver.scope.one_list(left)?[..]
    {
        return Ok(Some(Rule::Graph(GraphRule::Simple, from, to)));
    }
    if *relation != Relation::NotEqual
        || left.len() != right.len()
        || !left.iter().zip(right).all(is_other_turn)
    {
        return Ok(None);
    }
    Ok(Some(Rule::Distinct(resolver.scope.one_list(left)?)))
}

/// The same claim for all indices, if the conditions between two of them allow one.
fn without_conditions(link: Link, pairs: &[&Link], resolver: &Resolver<'_>) -> Result<Link, Cause> {
    let (mut left, relation, mut right) = link;
    for (one, condition, other) in pairs {
        let uses = |term: &Term, index: &Term| term.descendants().any(|part| part == index);
        let is_shifted = |term: &Term| {
            let repeats = resolver
                .scope
                .find(term)
                .map(|found| &resolver.scope.repeats[found.variable.0]);
            repeats.is_ok_and(|repeats| {
                repeats
                    .iter()
                    .any(|&span| resolver.scope.spans[span].is_shifted)
            })
        };
        let uses_both = [one, other].iter().all(|index| {
            index
                .members()
                .iter()
                .any(|index| uses(&left, index) || uses(&right, index))
        });
        if !uses_both
            || left
                .descendants()
                .chain(right.descendants())
                .any(is_shifted)
        {
            continue;
        }
        let on_diagonal = |term: &Term| {
            let mut term = term.clone();
            term.substitute(other, one);
            term
        };
        let is_symmetric = on_diagonal(&left) == on_diagonal(&right);
        let one_index_each =
            uses(&left, one) != uses(&left, other) && uses(&right, one) != uses(&right, other);
        match (relation, condition) {
            (Relation::Equal, _) if is_symmetric => {}
            (Relation::Less | Relation::LessOrEqual, Relation::Less | Relation::LessOrEqual)
                if is_symmetric && one_index_each =>
            {
                let next = one.clone().plus(1);
                left.substitute(other, &next);
                right.substitute(other, &next);
            }
            _ => return Err(Cause::PartialRange),
        }
    }
    Ok((left, relation, right))
}

/// The rule for one link, or nothing if it always holds.
pub(super) fn comparison(link: &Link, resolver: &Resolver<'_>) -> Result<Option<Rule>, Cause> {
    let (mut left, relation, mut right) = resolve(link, resolver)?;
    let holds = aligned(&left, &right).map(|(left, right, _)| compare(left, relation, right));
    match holds.or_else(|| (left == right).then(|| compare(0, relation, 0))) {
        Some(true) => Ok(None),
        Some(false) => Err(Cause::NeverTrue),
        None => {
            renumber(vec![&mut left, &mut right])?;
            Ok(Some(Rule::Compare(left, relation, right)))
        }
    }
}

fn resolve((left, relation, right): &Link, resolver: &Resolver<'_>) -> Result<Comparison, Cause> {
    let (left, relation, right) = if left.head == Head::Tuple || right.head == Head::Tuple {
        let distance = distance(left.members(), right.members(), resolver)?;
        match relation {
            Relation::NotEqual => (integer(0), Relation::Less, distance),
            Relation::Equal => (distance, Relation::Equal, integer(0)),
            _ => return Err(Cause::malformed()),
        }
    } else {
        let (left_rounding, right_rounding) = Rounding::of_sides(*relation);
        (
            resolver.value(left, left_rounding)?,
            *relation,
            resolver.value(right, right_rounding)?,
        )
    };
    for (text, other) in [(&left, &right), (&right, &left)] {
        if let Some(name) = resolver
            .text_name(text)
            .filter(|_| !may_be_text(other, resolver))
        {
            return Err(Cause::NotANumber(name));
        }
    }
    Ok((left, relation, right))
}

fn may_be_text(expr: &Expr, resolver: &Resolver<'_>) -> bool {
    match expr {
        Expr::Element(variable, _) => {
            matches!(resolver.kind(*variable), Kind::String | Kind::Character)
        }
        _ => matches!(expr, Expr::Text(_)),
    }
}

/// Two tuples differ exactly if the sum of their distances is positive.
fn distance(left: &[Term], right: &[Term], resolver: &Resolver<'_>) -> Result<Expr, Cause> {
    if left.len() != right.len() || left.len() > MAX_TUPLE_SIZE {
        return Err(Cause::malformed());
    }
    let gap = |(one, other): (&Term, &Term)| {
        let (one, other) = (
            resolver.number(one, Rounding::Plain)?,
            resolver.number(other, Rounding::Plain)?,
        );
        let difference = if other == integer(0) {
            one
        } else {
            binary(Operator::Subtract, one, other)?
        };
        Ok(Expr::Magnitude(Box::new(difference)))
    };
    let mut gaps = left.iter().zip(right).map(gap);
    let first = gaps.next().ok_or_else(Cause::malformed)??;
    gaps.try_fold(first, |total, gap| binary(Operator::Add, total, gap?))
}
