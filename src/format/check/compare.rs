//! Checking a comparison at all of its indices.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::ControlFlow;

use super::Fault;
use crate::format::evaluate::{IndexLoops, Undefined};
use crate::format::{At, Comparison, Evaluator, Expr, Int, Relation, Value, VariableId, negated};

pub(super) fn check<'a>(
    evaluator: &Evaluator<'a>,
    left: &'a Expr,
    relation: Relation,
    right: &'a Expr,
) -> Result<(), Fault> {
    let whole = |expr| evaluator.schema.whole_variable(expr);
    let (left_indices, right_indices) = (indices_of(left), indices_of(right));
    let holds_by_shortcut = match (whole(left), whole(right)) {
        (Some(variable), _) if right_indices == 0 => {
            is_bounded(evaluator, variable, right, |order| relation.allows(order))
        }
        (_, Some(variable)) if left_indices == 0 => {
            is_bounded(evaluator, variable, left, |order| {
                relation.allows(order.map(Ordering::reverse))
            })
        }
        _ if left_indices != 0 && right_indices != 0 && left_indices & right_indices == 0 => {
            if let Some(outcome) = check_all_pairs(evaluator, left, relation, right) {
                return outcome;
            }
            false
        }
        _ => false,
    };
    if holds_by_shortcut {
        return Ok(());
    }
    let flow = evaluator.for_each_index(&[left, right], &mut |at| {
        if evaluator.holds(left, relation, right, at) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(Fault::Comparison(at.case, at.indices.to_vec()))
        }
    });
    flow.break_value().map_or(Ok(()), Err)
}

pub(super) fn check_if<'a>(
    evaluator: &Evaluator<'a>,
    conditions: &'a [Comparison],
    claim: &'a Comparison,
    sides: &[&'a Expr],
) -> Result<(), Fault> {
    let flow = evaluator.for_each_index(sides, &mut |at| {
        let is_unmet = |(left, relation, right): &'a Comparison| {
            let (left, relation, right) = negated((left, *relation, right));
            evaluator.holds(left, relation, right, at)
        };
        if conditions.iter().any(is_unmet) || evaluator.holds(&claim.0, claim.1, &claim.2, at) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(Fault::Comparison(at.case, at.indices.to_vec()))
    });
    flow.break_value().map_or(Ok(()), Err)
}

impl<'a> Evaluator<'a> {
    /// A comparison holds where one of its elements does not exist.
    pub(crate) fn holds(
        &self,
        left: &'a Expr,
        relation: Relation,
        right: &'a Expr,
        at: At,
    ) -> bool {
        match (self.value(left, at), self.value(right, at)) {
            (Ok(left), Ok(right)) => relation.holds(&left, &right),
            (Err(Undefined::Missing), _) | (_, Err(Undefined::Missing)) => true,
            _ => false,
        }
    }
}

/// One bit for each index that occurs.
fn indices_of(expr: &Expr) -> u64 {
    match expr {
        Expr::Index(index) => 1 << index.min(&63),
        Expr::Total(_) | Expr::Integer(_) => 0,
        Expr::Element(_, all) => all.iter().fold(0, |bits, it| bits | indices_of(it)),
        _ => expr
            .children()
            .fold(0, |bits, child| bits | indices_of(child)),
    }
}

/// The commonest rule by far: the bound is computed once for each test case.
fn is_bounded<'a>(
    evaluator: &Evaluator<'a>,
    variable: VariableId,
    bound: &'a Expr,
    holds: impl Fn(Option<Ordering>) -> bool,
) -> bool {
    let (schema, input) = (evaluator.schema, evaluator.input);
    let has_cases = schema.scopes.iter().any(|scope| scope.is_cases) && !bound.is_constant();
    let cases = has_cases
        .then(|| bound.variables().find_map(|one| schema.cases_of(one)))
        .flatten();
    (0..cases.map_or(1, |cases| input.turn_count(cases))).all(|case| {
        let at = At { case, indices: &[] };
        let turns = match cases {
            Some(_) => evaluator.turns(variable, &[], at),
            None => Ok(schema.all_turns(input, variable)),
        };
        let (Ok(turns), Ok(bound)) = (turns, evaluator.value(bound, at)) else {
            return false;
        };
        match (input.integers(variable, turns.clone()), bound) {
            (Some(all), Value::Integer(Int::Small(bound))) => {
                all.iter().all(|it| holds(Some(it.cmp(&bound))))
            }
            (_, bound) => input
                .values(variable, turns)
                .all(|it| holds(it.compare(&bound))),
        }
    })
}

/// `A_i < B_j` in linear time. `None` if the sides do not each say what their indices run over.
fn check_all_pairs<'a>(
    evaluator: &Evaluator<'a>,
    left: &'a Expr,
    relation: Relation,
    right: &'a Expr,
) -> Option<Result<(), Fault>> {
    let [of_left, of_right] = [left, right].map(|side| IndexLoops::new(evaluator.schema, &[side]));
    let covers =
        |loops: &IndexLoops, side| loops.loops.len() == indices_of(side).count_ones() as usize;
    if !covers(&of_left, left) || !covers(&of_right, right) {
        return None;
    }
    let cases = of_left.cases.or(of_right.cases);
    let mut indices = vec![0; of_left.index_count().max(of_right.index_count())];
    for case in 0..cases.map_or(1, |cases| evaluator.input.turn_count(cases)) {
        // The left values that can break the rule: all for `!=`, else the highest and the lowest.
        let mut all: HashMap<Value, Vec<i64>> = HashMap::new();
        let mut extremes: Vec<(Value, Vec<i64>)> = Vec::new();
        let _ = evaluator.run_loops::<()>(&of_left.loops, case, &mut indices, &mut |at| {
            match evaluator.value(left, at) {
                Ok(value) if relation == Relation::NotEqual => {
                    all.entry(value.canonical())
                        .or_insert_with(|| at.indices.to_vec());
                }
                Ok(value) if extremes.is_empty() => {
                    extremes = vec![(value, at.indices.to_vec()); 2]
                }
                Ok(value) if Relation::Less.holds(&extremes[0].0, &value) => {
                    extremes[0] = (value, at.indices.to_vec());
                }
                Ok(value) if Relation::Less.holds(&value, &extremes[1].0) => {
                    extremes[1] = (value, at.indices.to_vec());
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
        let flow = evaluator.run_loops(&of_right.loops, case, &mut indices, &mut |at| {
            let Ok(value) = evaluator.value(right, at) else {
                return ControlFlow::Continue(());
            };
            let broken = extremes.iter().find(|one| !relation.holds(&one.0, &value));
            let Some(found) = broken.map(|one| &one.1).or(all.get(&value.canonical())) else {
                return ControlFlow::Continue(());
            };
            let mut indices = at.indices.to_vec();
            for one in &of_left.loops {
                indices[one.index] = found[one.index];
            }
            ControlFlow::Break(Fault::Comparison(case, indices))
        });
        if let Some(fault) = flow.break_value() {
            return Some(Err(fault));
        }
    }
    Some(Ok(()))
}
