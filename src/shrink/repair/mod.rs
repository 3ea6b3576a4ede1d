//! Making an edited input legal again, by changing as little else as it takes.

mod compare;
mod sets;

use super::cut::fit_lengths;
use super::model::{Direction, Model};
use crate::format::{Parsed, Rule, Schema};

/// One repair can break another constraint. More rounds than this mean that they go in circles.
const MAX_REPAIRS_OF_A_RULE: usize = 3;

pub(super) struct Repaired {
    pub input: Option<Parsed>,
    /// The edited input, if it needed a repair that the other direction would make differently.
    pub for_other_direction: Option<Parsed>,
}

pub(super) fn repair(model: &Model, edited: Parsed, direction: Direction) -> Repaired {
    if model.schema.check(&edited).is_ok() {
        return Repaired {
            input: Some(edited),
            for_other_direction: None,
        };
    }
    Repaired {
        input: repair_all(model, edited.clone(), direction),
        for_other_direction: Some(edited),
    }
}

fn repair_all(model: &Model, mut input: Parsed, direction: Direction) -> Option<Parsed> {
    let constraints = &model.schema.format.constraints;
    let mut repairs = vec![0; constraints.len()];
    while let Err(violation) = model.schema.check(&input) {
        repairs[violation.constraint] += 1;
        if repairs[violation.constraint] > MAX_REPAIRS_OF_A_RULE {
            return None;
        }
        let rule = &constraints[violation.constraint].rule;
        input = match rule {
            Rule::Compare(left, relation, right) => {
                compare::repair(model, &mut input, [left, right], *relation, direction)?;
                if changes_layout(model.schema, rule) {
                    fit_lengths(model, input)?
                } else {
                    input
                }
            }
            _ => sets::repair(model, input, rule, direction)?,
        };
    }
    Some(input)
}

fn changes_layout(schema: &Schema, rule: &Rule) -> bool {
    matches!(rule, Rule::Compare(left, _, right)
        if left.variables().chain(right.variables()).any(|one| schema.facts(one).states_length))
}
