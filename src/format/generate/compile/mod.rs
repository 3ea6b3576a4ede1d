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
mod links;
mod rules;
mod steps;

use super::error::GenerateError;
use super::interval::Interval;
use super::plan::{Plan, Role};
use super::propagate::{Conflict, Domains};
use crate::format::Schema;
use compiler::Compiler;

/// The most turns of a repeat whose length the spec neither states nor bounds.
const DEFAULT_MAX_TURNS: i64 = 100;

pub(super) fn compile(schema: &Schema) -> Result<Plan, GenerateError> {
    let mut compiler = Compiler::new(schema);
    compiler.lay_out()?;
    compiler.add_rules();
    let groups = compiler.groups();
    compiler.bound_counts_together();
    narrow(&mut compiler.plan).map_err(|conflict| GenerateError::unsatisfiable(conflict.0))?;
    bound_open_repeats(&mut compiler.plan)?;
    require_bounds(&compiler.plan)?;
    if compiler.limit_bytes() {
        narrow(&mut compiler.plan).map_err(|_| budget::too_large())?;
    }
    let mut plan = compiler.plan;
    steps::schedule(&mut plan, groups);
    Ok(plan)
}

fn narrow(plan: &mut Plan) -> Result<(), Conflict> {
    let mut domains = Domains::new(plan);
    // A long chain written against the order of its bounds moves one link a round.
    for _ in 0..4 {
        domains.propagate()?;
    }
    if let Some(unknown) = domains.intervals.iter().position(Interval::is_empty) {
        return Err(domains.blame(unknown));
    }
    plan.intervals = domains.intervals;
    Ok(())
}

fn bound_open_repeats(plan: &mut Plan) -> Result<(), GenerateError> {
    for (unknown, interval) in plan.unknowns.iter().zip(&mut plan.intervals) {
        if unknown.role == Role::Turns && !interval.has_high() {
            let high = interval.low().max(DEFAULT_MAX_TURNS.into());
            *interval = Interval::new(interval.low(), high);
        }
    }
    narrow(plan).map_err(|conflict| GenerateError::unsatisfiable(conflict.0))
}

fn require_bounds(plan: &Plan) -> Result<(), GenerateError> {
    let mut unknowns = plan.unknowns.iter().zip(&plan.intervals);
    let unbounded = unknowns.find(|(unknown, interval)| {
        !matches!(unknown.role, Role::Derived | Role::Share)
            && !(interval.has_low() && interval.has_high())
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
