//! From a format to a [`Plan`].
//!
//! A rule that has no form here is left out of the plan. Validation then rejects the attempts that
//! break it.

mod aggregates;
mod compiler;
mod graphs;
mod groups;
mod layout;
mod rules;

use super::SpecError;
use super::interval::Interval;
use super::plan::{AppliesTo, Condition, Group, Meaning, Plan, Step, Tally};
use super::propagate::{Conflict, Domains};
use super::term::{Term, UnknownId, is_certain};
use crate::format::{Int, Operator, Relation, Schema};
use compiler::{Compiler, has_index};

/// The most turns of a repeat whose length the spec neither states nor bounds.
const DEFAULT_MAX_TURNS: i64 = 100;

pub(super) fn compile(schema: &Schema) -> Result<Plan, SpecError> {
    let mut compiler = Compiler::new(schema);
    compiler.lay_out()?;
    compiler.add_rules();
    reject_cycles(&compiler.plan)?;
    let groups = compiler.groups();
    compiler.bound_counts_together();
    narrow(&mut compiler.plan).map_err(|conflict| SpecError::unsatisfiable(conflict.0))?;
    borrow_bounds_from_lists(&mut compiler.plan);
    bound_open_repeats(&mut compiler.plan)?;
    require_bounds(&compiler.plan)?;
    if compiler.limit_bytes() {
        narrow(&mut compiler.plan).map_err(|_| too_large())?;
    }
    let mut plan = compiler.plan;
    schedule(&mut plan, groups);
    Ok(plan)
}

/// Narrowing would move the bounds of `A < B < A` by one a round, and never meet.
fn reject_cycles(plan: &Plan) -> Result<(), SpecError> {
    let shifted = |term: &Term| match term {
        Term::Binary(Operator::Add, element, shift) => plan.as_element(element).zip(shift.as_i64()),
        _ => plan.as_element(term).zip(Some(0)),
    };
    let mut ranks = vec![0i128; plan.unknowns.len()];
    for round in 0..=ranks.len() {
        for condition in plan.orderings() {
            let Some((low, high)) = shifted(&condition.left).zip(shifted(&condition.right)) else {
                continue;
            };
            let gap = i128::from(low.1) - i128::from(high.1)
                + i128::from(condition.relation == Relation::Less);
            if ranks[low.0] + gap > ranks[high.0] && round == ranks.len() {
                return Err(SpecError::unsatisfiable(condition.line));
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

fn bound_open_repeats(plan: &mut Plan) -> Result<(), SpecError> {
    for (unknown, interval) in plan.unknowns.iter().zip(&mut plan.intervals) {
        if unknown.meaning == Meaning::Turns && !interval.has_high() {
            let high = interval.low().max(DEFAULT_MAX_TURNS.into());
            *interval = Interval::new(interval.low(), high);
        }
    }
    narrow(plan).map_err(|conflict| SpecError::unsatisfiable(conflict.0))
}

fn require_bounds(plan: &Plan) -> Result<(), SpecError> {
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
    Err(SpecError { line, cause })
}

const MAX_MEGABYTES: i64 = 32;
const MAX_BYTES: i64 = MAX_MEGABYTES << 20;
/// What the shortest value counts as. It takes far more memory while the input is built.
const MIN_VALUE_BYTES: i64 = 3;

impl Compiler<'_> {
    /// Whether a limit was needed.
    pub fn limit_bytes(&mut self) -> bool {
        self.line = 0;
        let count = self.plan.unknowns.len();
        let drawn: Vec<_> = (0..count)
            .filter(|&one| self.plan.unknowns[one].meaning != Meaning::Derived)
            .collect();
        let domains = Domains::new(&self.plan);
        let most = drawn.iter().fold(Term::from(0), |sum, &unknown| {
            let axes = self.plan.enclosing(self.plan.unknowns[unknown].axis);
            let turns = axes.fold(Int::ONE, |turns, axis| &turns * &domains.count(axis).high());
            sum + Term::from(turns) * self.width(unknown)
        });
        let is_within = |bytes: Term| bytes.as_i64().is_some_and(|bytes| bytes <= MAX_BYTES);
        if is_within(most) {
            return false;
        }
        let [outer, in_case] = [false, true].map(|is_in_case| {
            drawn.iter().fold(Term::from(0), |sum, &unknown| {
                match self.plan.axis_of(unknown).is_in_case == is_in_case {
                    true => sum + self.turns(unknown) * self.width(unknown),
                    false => sum,
                }
            })
        });
        let is_variable = in_case
            .elements()
            .any(|(one, _)| self.plan.axis_of(one).is_in_case);
        let cases = match self.plan.cases {
            Some(_) if is_variable => self.total(in_case),
            Some(cases) => Some(self.plan.axes[cases].count.clone() * in_case),
            None => None,
        };
        self.require_at_most(outer + cases.unwrap_or(0.into()), MAX_BYTES);
        true
    }

    /// The bytes of the longest value, with its separator.
    fn width(&self, unknown: UnknownId) -> i64 {
        let bits = match self.plan.unknowns[unknown].meaning.is_number() {
            true => self.plan.intervals[unknown].abs().high().bits(),
            false => 0,
        };
        (bits as i64 * 3 / 10 + 2).max(MIN_VALUE_BYTES)
    }

    /// About how many values an unknown has in one test case, as a term without indices.
    fn turns(&mut self, unknown: UnknownId) -> Term {
        let mut turns = Term::from(1);
        for axis in self.plan.dimensions(unknown).to_vec() {
            let count = self.plan.axes[axis].count.clone();
            let parent = self.plan.axes[axis].parent;
            let mut is_summed = false;
            let count = count.map_leaves(&mut |leaf| match *leaf {
                Term::Element(list, _) if self.plan.is_list(list) => {
                    is_summed |= self.plan.unknowns[list].axis == parent;
                    self.tally(list, None, Vec::new())
                        .unwrap_or(Term::Any(list))
                }
                Term::Index(_, Some(outer)) if self.plan.axes[outer].dimensions.len() == 1 => {
                    self.plan.axes[outer].count.clone()
                }
                _ => leaf.clone(),
            });
            turns = if is_summed { count } else { turns * count };
        }
        turns
    }
}

fn too_large() -> SpecError {
    let cause = tr!(
        "even the smallest input is larger than {MAX_MEGABYTES} MB",
        "가장 작은 입력도 {MAX_MEGABYTES} MB보다 큽니다"
    );
    SpecError { line: 0, cause }
}

fn schedule(plan: &mut Plan, groups: Vec<Group>) {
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
