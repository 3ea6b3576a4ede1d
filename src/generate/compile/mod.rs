//! From a format to a [`Plan`].
//!
//! A rule that has no form here is left out of the plan. Validation then rejects the attempts that
//! break it.

mod aggregates;
mod budget;
mod compiler;
mod expressions;
mod graphs;
mod groups;
mod layout;
mod rules;
mod steps;

use super::GenerateError;
use super::interval::Interval;
use super::plan::{Meaning, Plan};
use super::propagate::{Conflict, Domains};
use super::term::Term;
use crate::format::{Operator, Relation, Schema};
use compiler::Compiler;

/// The most turns of a repeat whose length the spec neither states nor bounds.
const DEFAULT_MAX_TURNS: i64 = 100;

pub(super) fn compile(schema: &Schema) -> Result<Plan, GenerateError> {
    let mut compiler = Compiler::new(schema);
    compiler.lay_out()?;
    compiler.add_rules();
    reject_cycles(&compiler.plan)?;
    let groups = compiler.groups();
    compiler.bound_counts_together();
    narrow(&mut compiler.plan).map_err(|conflict| GenerateError::unsatisfiable(conflict.0))?;
    borrow_bounds_from_lists(&mut compiler.plan);
    bound_open_repeats(&mut compiler.plan)?;
    require_bounds(&compiler.plan)?;
    if compiler.limit_bytes() {
        narrow(&mut compiler.plan).map_err(|_| budget::too_large())?;
    }
    let mut plan = compiler.plan;
    steps::schedule(&mut plan, groups);
    Ok(plan)
}

/// Narrowing would move the bounds of `A < B < A` by one a round, and never meet.
fn reject_cycles(plan: &Plan) -> Result<(), GenerateError> {
    let shifted = |term: &Term| match term {
        Term::Binary(Operator::Add, element, shift) => plan.as_element(element).zip(shift.as_i64()),
        _ => plan.as_element(term).zip(Some(0)),
    };
    let mut ranks = vec![0i128; plan.unknowns.len()];
    for round in 0..=ranks.len() {
        for condition in plan
            .conditions
            .iter()
            .filter(|one| one.relation != Relation::NotEqual)
        {
            let Some((low, high)) = shifted(&condition.left).zip(shifted(&condition.right)) else {
                continue;
            };
            let gap = i128::from(low.1) - i128::from(high.1)
                + i128::from(condition.relation == Relation::Less);
            if ranks[low.0] + gap > ranks[high.0] && round == ranks.len() {
                return Err(GenerateError::unsatisfiable(condition.line));
            }
            ranks[high.0] = (ranks[low.0] + gap).max(ranks[high.0]);
        }
    }
    Ok(())
}

fn narrow(plan: &mut Plan) -> Result<(), Conflict> {
    let mut domains = Domains::new(plan);
    // A long chain written against the order of its bounds moves one link a round.
    for _ in 0..8 {
        domains.propagate()?;
    }
    if let Some(unknown) = domains.intervals.iter().position(Interval::is_empty) {
        return Err(domains.blame(unknown));
    }
    plan.intervals = domains.intervals;
    Ok(())
}

/// `1 <= u_i <= N` says nothing of `N` if the list is empty, but its writer means that `1 <= N`.
fn borrow_bounds_from_lists(plan: &mut Plan) {
    let stated = plan.conditions.clone();
    let is_single: Vec<_> = (0..plan.unknowns.len())
        .map(|one| !plan.is_list(one))
        .collect();
    for condition in &mut plan.conditions {
        let singles = condition.unknowns.iter().filter(|&&one| is_single[one]);
        condition
            .covers
            .extend(singles.map(|&one| (one, Vec::new())));
    }
    let mut domains = Domains::new(plan);
    let meant = domains.propagate().map(|()| domains.intervals);
    for (interval, meant) in plan.intervals.iter_mut().zip(meant.unwrap_or_default()) {
        if !interval.has_low() {
            *interval = interval.intersect(&meant.or_more());
        }
        if !interval.has_high() {
            *interval = interval.intersect(&meant.or_less());
        }
    }
    plan.conditions = stated;
}

fn bound_open_repeats(plan: &mut Plan) -> Result<(), GenerateError> {
    for (unknown, interval) in plan.unknowns.iter().zip(&mut plan.intervals) {
        if unknown.meaning == Meaning::Turns && !interval.has_high() {
            let high = interval.low().max(DEFAULT_MAX_TURNS.into());
            *interval = Interval::new(interval.low(), high);
        }
    }
    narrow(plan).map_err(|conflict| GenerateError::unsatisfiable(conflict.0))
}

fn require_bounds(plan: &Plan) -> Result<(), GenerateError> {
    let mut unknowns = plan.unknowns.iter().zip(&plan.intervals);
    let unbounded = unknowns.find(|(unknown, interval)| {
        let is_bounded = interval.has_low() && interval.has_high();
        !is_bounded && !matches!(unknown.meaning, Meaning::Derived | Meaning::Share)
    });
    let Some((unknown, interval)) = unbounded else {
        return Ok(());
    };
    let (name, line) = (&unknown.name, unknown.line);
    let cause = match (interval.has_low(), interval.has_high()) {
        (true, _) => tr!(
            "{name} has no upper bound; add one, such as `{name} <= 100`",
            "{name}의 상한이 없습니다. `{name} <= 100`처럼 적어 주세요"
        ),
        (_, true) => tr!(
            "{name} has no lower bound; add one, such as `0 <= {name}`",
            "{name}의 하한이 없습니다. `0 <= {name}`처럼 적어 주세요"
        ),
        _ => tr!(
            "{name} has no bounds; add them, such as `1 <= {name} <= 100`",
            "{name}의 범위가 없습니다. `1 <= {name} <= 100`처럼 적어 주세요"
        ),
    };
    Err(GenerateError { line, cause })
}
