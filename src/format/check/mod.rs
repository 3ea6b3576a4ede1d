//! Whether an input meets the constraints of its format.

mod compare;
mod explain;
mod graph;
mod sets;

use super::evaluate::Evaluator;
use super::parsed::Parsed;
use super::read::Reader;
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
