//! Whether an input meets the constraints of its format, and where and why it does not.

mod compare;
mod graph;
mod sets;

use super::evaluate::{At, Evaluator, Slot};
use super::parsed::Parsed;
use super::read::{Mismatch, Reader, error_at, excerpt};
use super::schema::Schema;
use super::tree::{Expr, Rule, VariableId};
use crate::input::InputError;
pub(crate) use graph::Graph;

impl Schema {
    /// Strict, as a judge's validator is.
    pub(crate) fn validate(&self, bytes: &[u8]) -> Result<(), InputError> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let cause = tr!("this is not UTF-8 text", "UTF-8 텍스트가 아닙니다");
            InputError::at(bytes, error.valid_up_to(), cause)
        })?;
        self.parse(text).map(drop)
    }

    /// Reads strictly, and checks the constraints.
    pub(crate) fn parse(&self, text: &str) -> Result<Parsed, InputError> {
        let start = Reader::strict(self, text);
        let mut reader = start.clone();
        let mismatch = reader.read_all().err();
        self.judge(start, reader.input, mismatch)
    }

    /// The first broken constraint. Whether the lists have their stated lengths is not checked.
    pub(crate) fn check(&self, input: &Parsed) -> Result<(), Violation> {
        // Plain bounds first: they give the clearest message, and keep powers such as 2^N small.
        self.check_where(input, |rule| self.is_plain_bound(rule))?;
        self.check_where(input, |rule| !self.is_plain_bound(rule))
    }

    fn check_where(&self, input: &Parsed, wanted: impl Fn(&Rule) -> bool) -> Result<(), Violation> {
        let evaluator = Evaluator::new(self, input);
        for (constraint, one) in self.format.constraints.iter().enumerate() {
            if wanted(&one.rule) {
                check_rule(&evaluator, &one.rule)
                    .map_err(|fault| Violation { constraint, fault })?;
            }
        }
        Ok(())
    }

    fn is_plain_bound(&self, rule: &Rule) -> bool {
        let is_constant = |expr: &Expr| matches!(expr, Expr::Integer(_) | Expr::Decimal { .. });
        matches!(rule, Rule::Compare(left, _, right)
            if is_constant(left) && matches!(right, Expr::Element(..))
                || is_constant(right) && matches!(left, Expr::Element(..)))
    }
}

/// The rule need not be one of the schema's.
pub(super) fn check_rule<'a>(evaluator: &Evaluator<'a>, rule: &'a Rule) -> Result<(), Fault> {
    let (schema, input) = (evaluator.schema, evaluator.input);
    match rule {
        Rule::Compare(left, relation, right) => compare::check(evaluator, left, *relation, right),
        Rule::If(conditions, claim) => {
            compare::check_if(evaluator, conditions, claim, &rule.sides())
        }
        Rule::DistinctInRows(variable) => sets::distinct_in_rows(schema, input, *variable),
        Rule::Alphabet(variable, alphabet) => sets::alphabet(schema, input, *variable, alphabet),
        Rule::OneOf(variable, words) => sets::one_of(schema, input, *variable, words),
        Rule::Distinct(variables) => sets::distinct(schema, input, variables),
        Rule::Permutation(variable) => sets::permutation(schema, input, *variable),
        Rule::Graph(rule, from, to) => graph::check(evaluator, *rule, *from, *to),
        Rule::Each(property, variable) => {
            sets::each(schema, input, *variable, |value| property.holds(value))
        }
        Rule::Covers(variable) => sets::covers(evaluator, *variable),
        Rule::Parents(variable) => graph::parents(schema, input, *variable),
    }
}

/// A broken constraint. Making one is cheap, since only `Schema::validate` puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Violation {
    /// A position in `Format::constraints`.
    pub constraint: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// A comparison is false in this test case, at these indices.
    Comparison(usize, Vec<i64>),
    /// What is wrong with the value in this turn.
    Value(VariableId, usize, Flaw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotAllowed,
    /// This position of a string holds a character that is not allowed, or that came before.
    Character(usize),
    /// The same as in this earlier turn.
    Repeated(usize),
    Loop,
    Cycle,
    Disconnected,
    SecondRoot,
    /// Some allowed value does not occur.
    Missing,
}

/// How many values of a comparison a message shows.
const MAX_SHOWN: usize = 4;

impl Schema {
    /// `start` is the reader as it was before it read `input`.
    pub(super) fn judge(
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
            (&Fault::Comparison(case, ref indices), rule) => {
                explain_comparison(&evaluator, rule.sides(), At { case, indices })
            }
            (&Fault::Value(variable, turn, flaw), rule) => {
                explain_value(&evaluator, rule, variable, turn, flaw)
            }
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
    mut pending: Vec<&'a Expr>,
    at: At,
) -> (Option<Slot>, String) {
    pending.reverse();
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
