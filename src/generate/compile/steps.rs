//! The order in which unknowns are drawn, and what each element has to be checked against.

use super::compiler::has_index;
use crate::format::Relation;
use crate::generate::plan::{AppliesTo, Condition, Group, Meaning, Plan, Step, Tally};
use crate::generate::propagate::Domains;
use crate::generate::term::{Term, UnknownId, is_certain};

pub(super) fn schedule(plan: &mut Plan, groups: Vec<Group>) {
    drop_certain_conditions(plan);
    let count = plan.unknowns.len();
    for unknown in 0..count {
        plan.unknowns[unknown].is_limit = is_limit(plan, unknown);
        if plan.is_list(unknown) {
            plan.unknowns[unknown].checks = checks(plan, unknown);
        }
    }
    for &Tally { source, result, .. } in &plan.tallies {
        let is_tie = |it: &Condition| {
            plan.as_element(&it.left) == Some(result)
                && it.right.parts().contains(&&Term::Any(source))
        };
        let mut own = plan
            .conditions
            .iter()
            .filter(|it| it.unknowns.contains(&result));
        plan.unknowns[result].is_exact =
            plan.cases.is_none() && own.clone().next().is_some() && own.all(is_tie);
    }
    let mut order: Vec<_> = (0..count)
        .filter(|&one| plan.unknowns[one].meaning != Meaning::Derived)
        .collect();
    order.sort_by_key(|&unknown| stage(plan, unknown));
    for unknown in order {
        let step = match groups
            .iter()
            .find(|group| group.unknowns.contains(&unknown))
        {
            Some(group) if group.unknowns.iter().min() == Some(&unknown) => {
                Step::Lists(group.clone())
            }
            Some(_) => continue,
            None if plan.is_list(unknown) => Step::Lists(Group {
                unknowns: vec![unknown],
                ..Group::default()
            }),
            None => Step::Single(unknown),
        };
        match plan.axis_of(unknown).is_in_case {
            true => plan.case_steps.push(step),
            false => plan.outer_steps.push(step),
        }
    }
}

/// Most conditions are constant bounds, which the intervals now hold.
fn drop_certain_conditions(plan: &mut Plan) {
    let conditions = std::mem::take(&mut plan.conditions);
    let mut is_needed = Vec::new();
    let domains = Domains::new(plan);
    for condition in &conditions {
        let sides = condition
            .left
            .evaluate(&domains)
            .zip(condition.right.evaluate(&domains));
        is_needed.push(!sides.is_some_and(|(a, b)| is_certain(&a, condition.relation, &b)));
    }
    let needed = conditions.into_iter().zip(is_needed).filter(|pair| pair.1);
    plan.conditions = needed.map(|pair| pair.0).collect();
}

/// Sizes come first, so that no other value forces them up. A value that only a sum or a count
/// bounds comes after the lists.
fn stage(plan: &Plan, id: UnknownId) -> u8 {
    let unknown = &plan.unknowns[id];
    let conditions = plan
        .conditions
        .iter()
        .filter(|one| one.unknowns.contains(&id));
    let mut others = conditions.flat_map(|one| &one.unknowns);
    let is_tally = |&other: &UnknownId| plan.tallies.iter().any(|tally| tally.result == other);
    match unknown.meaning {
        Meaning::Share if plan.dimensions(id).len() == 1 => 2,
        _ if plan.is_list(id) => 3,
        Meaning::Kind => 0,
        _ if unknown.is_size || unknown.is_limit => 0,
        _ if others.clone().any(is_tally) && !others.any(|&other| plan.is_list(other)) => 4,
        _ => 1,
    }
}

fn is_limit(plan: &Plan, unknown: UnknownId) -> bool {
    let bounds_a_list = |condition: &Condition| {
        matches!(condition.relation, Relation::Less | Relation::LessOrEqual)
            && plan.as_element(&condition.left).is_some_and(|list| {
                let meaning = plan.unknowns[list].meaning;
                plan.is_list(list) && meaning == Meaning::Integer
                    || matches!(meaning, Meaning::Length(_))
            })
            && condition.right.mentions(unknown)
    };
    plan.unknowns[unknown].meaning == Meaning::Integer
        && !plan.is_list(unknown)
        && plan.conditions.iter().any(bounds_a_list)
}

fn checks(plan: &Plan, unknown: UnknownId) -> Vec<(usize, Vec<Term>)> {
    let mut checks = Vec::new();
    for (position, condition) in plan.conditions.iter().enumerate() {
        if condition.applies_to != AppliesTo::Elements || is_plain_bound(plan, condition, unknown) {
            continue;
        }
        for (_, subscripts) in (condition.left.elements().chain(condition.right.elements()))
            .filter(|one| one.0 == unknown)
        {
            let check = (position, subscripts.to_vec());
            if !checks.contains(&check) {
                checks.push(check);
            }
        }
    }
    checks
}

/// Whether a condition is settled by the list's interval, once the single values are drawn.
fn is_plain_bound(plan: &Plan, condition: &Condition, unknown: UnknownId) -> bool {
    let bounds = |list: &Term, bound: &Term| {
        plan.as_element(list) == Some(unknown)
            && !has_index(bound)
            && bound.elements().all(|(other, _)| !plan.is_list(other))
    };
    condition.relation != Relation::NotEqual
        && condition.covers.iter().any(|cover| cover.0 == unknown)
        && (bounds(&condition.left, &condition.right) || bounds(&condition.right, &condition.left))
}
