//! Rewrites the dots in a constraint as an index: `A_1, ..., A_N`, `A_1 + ... + A_N` and
//! `A_1 < ... < A_N`. The first and last subscripts become conditions, to be checked later.

use super::formula::{Claim, Comparison, Formula, Link};
use crate::format::{Operator, Relation};
use crate::spec::error::Cause;
use crate::spec::term::{Head, Term};

/// No name in a spec has this character, so the indices made here clash with none.
pub(super) const INDEX_MARK: char = '#';

pub(super) fn remove_dots(mut formula: Formula) -> Result<Vec<Formula>, Cause> {
    let mut conditions = Vec::new();
    let mut is_understood = true;
    for group in &mut formula.groups {
        for term in group.iter_mut() {
            rewrite_sums(term, &mut conditions).ok_or_else(Cause::malformed)?;
            term.rewrite(&mut |term| {
                let is_tuple = term.head == Head::Tuple;
                if is_tuple || matches!(&term.head, Head::Call(name) if name == "gcd") {
                    is_understood &= collapse(&mut term.parts, &mut conditions).is_some();
                    if is_tuple && term.parts.len() == 1 {
                        *term = term.parts.remove(0);
                    }
                }
            });
        }
        if group.len() > 1 {
            is_understood &= collapse(group, &mut conditions).is_some();
        }
    }
    formula.conditions.extend(conditions);
    match formula
        .groups
        .iter()
        .position(|group| group == &[Head::Dots.alone()])
    {
        _ if !is_understood => Err(Cause::malformed()),
        Some(dots) => ordered(&formula, dots).ok_or_else(Cause::malformed),
        None => Ok(vec![formula]),
    }
}

/// The term that stands for everything from `first` to `last`, and its index.
fn generalize(first: &Term, last: &Term, conditions: &mut Vec<Link>) -> Option<(Term, Term)> {
    fn differences<'a>(
        first: &'a Term,
        last: &'a Term,
        index: &Term,
        found: &mut Vec<(&'a Term, &'a Term)>,
    ) -> Option<Term> {
        if first.head != last.head || first.parts.len() != last.parts.len() {
            return None;
        }
        let part = |(from, to): (&'a Term, &'a Term)| {
            if first.name().is_some() && from != to {
                found.push((from, to));
                return Some(index.clone());
            }
            differences(from, to, index, found)
        };
        Some(
            first.head.clone().of(first
                .parts
                .iter()
                .zip(&last.parts)
                .map(part)
                .collect::<Option<_>>()?),
        )
    }
    let index = Term::named(&format!("{INDEX_MARK}{}", conditions.len()));
    let mut found = Vec::new();
    let general = differences(first, last, &index, &mut found)?;
    let &(from, to) = found
        .first()
        .filter(|pair| found.iter().all(|other| other == *pair))?;
    conditions.push((from.clone(), Relation::LessOrEqual, index.clone()));
    conditions.push((index.clone(), Relation::LessOrEqual, to.clone()));
    Some((general, index))
}

fn first_name(term: &Term) -> Option<&str> {
    term.descendants().find_map(Term::name)
}

/// Replaces each run such as `A_1, A_2, ..., A_N` by one term.
fn collapse(terms: &mut Vec<Term>, conditions: &mut Vec<Link>) -> Option<()> {
    while let Some(dots) = terms.iter().position(|term| term.head == Head::Dots) {
        let name = first_name(terms[..dots].last()?)?;
        let is_same = |term: &&Term| first_name(term) == Some(name);
        let start = dots - terms[..dots].iter().rev().take_while(is_same).count();
        let end = dots + terms[dots + 1..].iter().take_while(is_same).count();
        let (general, _) = generalize(&terms[start], &terms[end], conditions)?;
        terms.splice(start..=end, [general]);
    }
    Some(())
}

/// Turns `A_1 + ... + A_N` and `\sum_{i=1}^N A_i` into `sum(A_?)`.
fn rewrite_sums(term: &mut Term, conditions: &mut Vec<Link>) -> Option<()> {
    let mut addends = Vec::new();
    let mut rest = &*term;
    while rest.head == Head::Binary(Operator::Add) {
        addends.push(&rest.parts[1]);
        rest = &rest.parts[0];
    }
    let is_sum = |term: &Term| matches!(&term.head, Head::Call(name) if name == "sum");
    let (mut body, index) = if addends.iter().any(|addend| addend.head == Head::Dots) {
        addends
            .iter()
            .all(|addend| addend.head == Head::Dots || first_name(addend) == first_name(rest))
            .then_some(())?;
        generalize(rest, addends[0], conditions)?
    } else if is_sum(term) && term.parts.len() == 4 && term.parts[1].plain_name().is_some() {
        let [body, index, from, to] = <[Term; 4]>::try_from(term.parts.clone()).ok()?;
        conditions.extend([
            (from, Relation::LessOrEqual, index.clone()),
            (index.clone(), Relation::LessOrEqual, to),
        ]);
        (body, index)
    } else {
        return term
            .parts
            .iter_mut()
            .try_for_each(|part| rewrite_sums(part, conditions));
    };
    // The element stays among the conditions, so that the limits are checked against its list.
    let elements = body
        .descendants()
        .filter(|part| part.name().is_some() && part.parts.contains(&index));
    conditions.extend(elements.map(|element| (element.clone(), Relation::Equal, element.clone())));
    rewrite_sums(&mut body, conditions)?;
    if is_sum(&body) {
        body = body.parts.remove(0);
    }
    if body.name().is_some() {
        let slot = body.parts.iter().position(|part| *part == index)?;
        body.parts[slot] = Head::Unknown.alone();
        body.parts[slot..]
            .iter()
            .all(|part| part.head == Head::Unknown)
            .then_some(())?;
    }
    *term = Head::Call("sum".to_owned()).of(vec![body]);
    Some(())
}

/// `0 <= L_1 < R_1 < ... < L_N < R_N <= M` bounds each value, and orders each against the next.
fn ordered(formula: &Formula, dots: usize) -> Option<Vec<Formula>> {
    let Claim::Chain(comparisons) = &formula.claim else {
        return None;
    };
    let groups = &formula.groups;
    let name = |group: &Vec<Term>| match group.as_slice() {
        [term] if !term.parts.is_empty() => term.name().map(str::to_owned),
        _ => None,
    };
    let start = dots - groups[..dots].iter().rev().map_while(name).count();
    let end = dots + groups[dots + 1..].iter().map_while(name).count();
    let mut cycle: Vec<String> = Vec::new();
    for name in groups[start..dots].iter().filter_map(name) {
        if !cycle.contains(&name) {
            cycle.push(name);
        }
    }
    (name(&groups[end]).as_ref() == cycle.last()).then_some(())?;
    let last = Head::Name(cycle.first()?.clone()).of(groups[end][0].parts.clone());
    let mut conditions = formula.conditions.clone();
    let (general, index) = generalize(&groups[start][0], &last, &mut conditions)?;
    let turn: Vec<Vec<Term>> = cycle
        .iter()
        .map(|name| vec![Head::Name(name.clone()).of(general.parts.clone())])
        .collect();
    let mut next = general;
    next.substitute(&index, &index.clone().plus(1));
    let within: &[Comparison] = comparisons.get(start..start + cycle.len())?;
    // `1 = X_1 < ...` fixes the first value, and only bounds the others.
    let mut formulas = Vec::new();
    let mut outer = comparisons.clone();
    for at in [start.checked_sub(1), Some(end)]
        .into_iter()
        .flatten()
        .filter(|&at| at < comparisons.len() && !comparisons[at].is_order())
    {
        (comparisons[at].relation == Relation::Equal && within[0].is_order()).then_some(())?;
        formulas.push(Formula {
            claim: Claim::Chain(vec![comparisons[at]]),
            groups: groups[at..=at + 1].to_vec(),
            ..formula.clone()
        });
        outer[at] = Comparison {
            relation: Relation::LessOrEqual,
            ..within[0]
        };
    }
    formulas.push(Formula {
        claim: Claim::Chain([&outer[..start], &within[..cycle.len() - 1], &outer[end..]].concat()),
        groups: [&groups[..start], &turn, &groups[end + 1..]].concat(),
        conditions,
        ..formula.clone()
    });
    formulas.push(Formula {
        claim: Claim::Chain(vec![*within.last()?]),
        groups: vec![turn.last()?.clone(), vec![next]],
        ..formula.clone()
    });
    Some(formulas)
}
