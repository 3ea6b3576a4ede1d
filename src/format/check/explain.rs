//! Saying where and why an input is not legal.

use super::{Fault, Flaw, Violation};
use crate::format::evaluate::{At, Evaluator, Slot};
use crate::format::parsed::Parsed;
use crate::format::read::{Mismatch, Reader, error_at, excerpt};
use crate::format::schema::Schema;
use crate::format::tree::{Expr, Rule, VariableId};
use crate::input::InputError;

/// How many values of a comparison a message shows.
const MAX_SHOWN: usize = 4;

impl Schema {
    /// `start` is the reader as it was before it read `input`.
    pub(in crate::format) fn judge(
        &self,
        start: Reader,
        input: Parsed,
        mismatch: Option<Mismatch>,
    ) -> Result<Parsed, InputError> {
        let violation = match mismatch {
            None => self.check(&input),
            // A count out of bounds explains more than the list that then has the wrong length.
            Some(_) => self.check_where(&input, |rule| self.is_plain_bound(rule)),
        };
        match (violation, mismatch) {
            (Err(violation), _) => Err(self.explain(start, &input, &violation)),
            (Ok(()), Some(mismatch)) => Err(mismatch.into_error(self, &input, start.cursor.text)),
            (Ok(()), None) => Ok(input),
        }
    }

    fn explain(&self, start: Reader, input: &Parsed, violation: &Violation) -> InputError {
        let constraint = &self.format.constraints[violation.constraint];
        let evaluator = Evaluator::new(self, input);
        let (slot, detail) = match (&violation.fault, &constraint.rule) {
            (&Fault::Comparison(case, ref indices), Rule::Compare(left, _, right)) => {
                explain_comparison(&evaluator, [left, right], At { case, indices })
            }
            (&Fault::Value(variable, turn, flaw), rule) => {
                explain_value(&evaluator, rule, variable, turn, flaw)
            }
            (Fault::Comparison(..), _) => (None, String::new()),
        };
        let (rule, line) = (self.format.show_rule(&constraint.rule), constraint.line);
        let mut cause = match line {
            0 => tr!("`{rule}` does not hold", "`{rule}` 조건에 어긋납니다"),
            _ => tr!(
                "`{rule}` (line {line} of the spec) does not hold",
                "`{rule}` 조건(명세 {line}번째 줄)에 어긋납니다"
            ),
        };
        if !detail.is_empty() {
            cause = format!("{cause}: {detail}");
        }
        let text = start.cursor.text;
        let offset = slot.map_or(0, |slot| {
            let offset = start.offset_of(slot.variable, slot.turn);
            let character = text[offset..]
                .char_indices()
                .nth(slot.character.unwrap_or(0));
            offset + character.map_or(0, |(within, _)| within)
        });
        error_at(text, offset, cause)
    }
}

/// The element that was read last, and the values of all that the comparison mentions.
fn explain_comparison<'a>(
    evaluator: &Evaluator<'a>,
    sides: [&'a Expr; 2],
    at: At,
) -> (Option<Slot>, String) {
    let mut pending = vec![sides[1], sides[0]];
    let (mut slots, mut shown) = (Vec::new(), Vec::new());
    while let Some(expr) = pending.pop() {
        let element = match expr {
            Expr::Magnitude(inner) => inner,
            _ => expr,
        };
        let name = match element {
            Expr::Element(variable, subscripts) => {
                let Ok(slot) = evaluator.slot(*variable, subscripts, at) else {
                    continue;
                };
                slots.push(slot);
                let bar = if std::ptr::eq(element, expr) { "" } else { "|" };
                format!("{bar}{}{bar}", evaluator.name(slot))
            }
            Expr::Aggregate(_, variable, subscripts) => {
                let turns = evaluator.aggregated_turns(*variable, subscripts, at);
                slots.extend(turns.ok().map(|turns| Slot::whole(*variable, turns.start)));
                evaluator.schema.format.show_expr(element)
            }
            Expr::Total(_) => evaluator.schema.format.show_expr(element),
            _ => {
                pending.extend(expr.children().collect::<Vec<_>>().into_iter().rev());
                continue;
            }
        };
        if let Ok(value) = evaluator.value(expr, at) {
            let equation = format!("{name} = {}", excerpt(&value.to_string()));
            if shown.len() < MAX_SHOWN && !shown.contains(&equation) {
                shown.push(equation);
            }
        }
    }
    let reading_order = |slot: &Slot| {
        let scope = evaluator.schema.facts(slot.variable).scope;
        (scope, slot.turn, slot.variable, slot.character)
    };
    (
        slots.into_iter().max_by_key(reading_order),
        shown.join(", "),
    )
}

fn explain_value(
    evaluator: &Evaluator,
    rule: &Rule,
    variable: VariableId,
    turn: usize,
    flaw: Flaw,
) -> (Option<Slot>, String) {
    let mut slot = Slot::whole(variable, turn);
    if let Flaw::Character(position) = flaw {
        slot.character = Some(position);
    }
    let variables = match rule {
        Rule::Distinct(variables) => variables.clone(),
        Rule::Graph(_, from, to) => vec![*from, *to],
        _ => vec![variable],
    };
    let equation = |&variable| {
        let slot = Slot { variable, ..slot };
        let value = evaluator.at(slot).unwrap_or_default().to_string();
        format!("{} = {}", evaluator.name(slot), excerpt(&value))
    };
    let values = variables
        .iter()
        .map(equation)
        .collect::<Vec<_>>()
        .join(", ");
    let detail = match flaw {
        Flaw::NotAllowed | Flaw::Character(_) => values,
        Flaw::Repeated(earlier) => {
            let name = |&variable| evaluator.name(Slot::whole(variable, earlier));
            let earlier = variables.iter().map(name).collect::<Vec<_>>().join(", ");
            tr!(
                "{values} repeats {earlier}",
                "{values}이(가) {earlier}와(과) 겹칩니다"
            )
        }
        Flaw::Loop => tr!(
            "{values} is a loop",
            "{values}은(는) 자기 자신으로 가는 간선입니다"
        ),
        Flaw::Cycle => tr!("{values} closes a cycle", "{values}에서 사이클이 생깁니다"),
        Flaw::SecondRoot => tr!(
            "{values} makes a second root",
            "{values}에서 루트가 둘이 됩니다"
        ),
        Flaw::Missing => tr!(
            "an allowed value does not occur",
            "나오지 않는 값이 있습니다"
        ),
        Flaw::Disconnected => tr!(
            "the edges do not join all vertices",
            "간선이 모든 정점을 잇지 않습니다"
        ),
    };
    (Some(slot), detail)
}

impl Evaluator<'_> {
    fn name(&self, slot: Slot) -> String {
        self.schema.element_name(self.input, slot)
    }
}
