//! From the integers of an attempt to the values of a parsed input.

use crate::format::{Int, Parsed, Schema, ScopeId, Value};
use crate::generate::attempt::Attempt;
use crate::generate::plan::{Meaning, character};
use crate::generate::term::UnknownId;

/// Adds the values outside the test cases, or those of one more case.
pub(super) fn append(schema: &Schema, attempt: &Attempt, is_in_case: bool, input: &mut Parsed) {
    let plan = attempt.plan;
    // By scope: the turn of the input that the attempt's turn 0 becomes.
    let mut offsets = vec![0; schema.scopes.len()];
    for (id, scope) in schema.scopes.iter().enumerate() {
        let axis = plan.scopes[id];
        if plan.axes[axis].is_in_case != is_in_case {
            continue;
        }
        if scope.is_cases {
            offsets[id] = input.push_turns(ScopeId(id), 0, 1).start;
        } else if ScopeId(id) != ScopeId::ROOT {
            offsets[id] = input.turn_count(ScopeId(id));
            for (parent_turn, row) in (offsets[scope.parent.0]..).zip(attempt.rows(axis)) {
                input.push_turns(ScopeId(id), parent_turn, row.len());
            }
        }
        let turns = 0..attempt.turn_count(axis);
        for &choice in &scope.choices {
            for turn in turns.clone() {
                let kind = attempt
                    .value(plan.choices[choice.0], turn)
                    .and_then(Int::to_i64);
                input.set_kind(choice, offsets[id] + turn, kind.unwrap_or(0) as usize);
            }
        }
        for &variable in &scope.variables {
            let unknown = plan.variables[variable.0];
            for turn in turns.clone().filter(|&turn| attempt.occurs(unknown, turn)) {
                let value = value(attempt, unknown, turn).unwrap_or_default();
                input.set(variable, offsets[id] + turn, value);
            }
        }
    }
}

fn value(attempt: &Attempt, unknown: UnknownId, turn: usize) -> Option<Value> {
    let (plan, integer) = (attempt.plan, attempt.value(unknown, turn)?);
    Some(match plan.unknowns[unknown].meaning {
        Meaning::Character => Value::Character(character(integer)?),
        Meaning::Word => Value::text(
            plan.words
                .get(usize::try_from(integer.to_i64()?).ok()?)?
                .as_str(),
        ),
        Meaning::Length(characters) => {
            let codes =
                &attempt.lists[characters][attempt.row(plan.unknowns[characters].axis, turn)];
            Value::text(
                codes
                    .iter()
                    .flatten()
                    .filter_map(character)
                    .collect::<String>(),
            )
        }
        Meaning::Decimal {
            min_places,
            max_places,
        } => Value::number(integer.clone(), max_places).trimmed(min_places),
        _ => Value::Integer(integer.clone()),
    })
}
