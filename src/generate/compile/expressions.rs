//! From expressions to terms on integers.

use super::compiler::Compiler;
use crate::format::{Aggregate, Expr, Int, Operator, VariableId};
use crate::generate::plan::{MAX_DEPTH, Meaning, code};
use crate::generate::term::{Term, UnknownId};

/// A term, and how many of its digits follow the decimal point.
pub(super) type Scaled = (Term, u32);

impl Compiler<'_> {
    pub fn integer(&mut self, expr: &Expr) -> Option<Term> {
        let (term, places) = self.term(expr)?;
        (places == 0).then_some(term)
    }

    /// Both sides of a comparison, in the same unit.
    pub fn sides(&mut self, left: &Expr, right: &Expr) -> Option<(Term, Term)> {
        match (
            self.word_unknown(left),
            self.word_unknown(right),
            left,
            right,
        ) {
            (Some(unknown), _, _, Expr::Text(word)) => {
                Some((self.word(left)?, self.value_of(unknown, word)?.into()))
            }
            (_, Some(unknown), Expr::Text(word), _) => {
                Some((self.value_of(unknown, word)?.into(), self.word(right)?))
            }
            (Some(_), Some(_), ..) => Some((self.word(left)?, self.word(right)?)),
            _ => {
                let (left, right, _) = align(self.term(left)?, self.term(right)?);
                Some((left, right))
            }
        }
    }

    pub fn unknown(&self, variable: VariableId) -> Option<UnknownId> {
        Some(self.plan.variables[variable.0]).filter(|&unknown| unknown < self.plan.unknowns.len())
    }

    /// The unknown of a variable's values, or for a string, of its characters.
    pub fn innermost(&self, variable: VariableId) -> Option<UnknownId> {
        let unknown = self.unknown(variable)?;
        Some(match self.plan.unknowns[unknown].meaning {
            Meaning::Length(characters) => characters,
            _ => unknown,
        })
    }

    fn word_unknown(&self, expr: &Expr) -> Option<UnknownId> {
        let Expr::Element(variable, _) = expr else {
            return None;
        };
        (self.unknown(*variable)).filter(|&one| self.plan.unknowns[one].meaning == Meaning::Word)
    }

    fn word(&mut self, expr: &Expr) -> Option<Term> {
        match expr {
            Expr::Element(variable, subscripts) => {
                self.element(self.unknown(*variable)?, subscripts)
            }
            _ => None,
        }
    }

    fn element(&mut self, unknown: UnknownId, subscripts: &[Expr]) -> Option<Term> {
        let is_whole = subscripts.len() == self.plan.dimensions(unknown).len();
        let subscripts = subscripts.iter().map(|subscript| self.integer(subscript));
        let subscripts: Option<_> = subscripts.collect();
        Some(Term::Element(unknown, subscripts.filter(|_| is_whole)?))
    }

    pub fn term(&mut self, expr: &Expr) -> Option<Scaled> {
        Some(match expr {
            Expr::Integer(integer) => (Int::from(integer).into(), 0),
            Expr::Decimal { digits, places } => (Int::from(digits).into(), *places),
            Expr::Text(text) => (code(text.parse().ok()?).into(), 0),
            Expr::Index(number) if *number < MAX_DEPTH => {
                let axis = self.index_axes.get(*number).copied().flatten();
                (Term::Index(*number, axis), 0)
            }
            Expr::Index(_) => return None,
            Expr::Element(variable, subscripts) => {
                let unknown = self.innermost(*variable)?;
                let meaning = self.plan.unknowns[unknown].meaning;
                let element = self.element(unknown, subscripts)?;
                (
                    Some(element).filter(|_| meaning != Meaning::Word)?,
                    meaning.places(),
                )
            }
            Expr::Magnitude(inner) => self.magnitude(inner)?,
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                self.binary(*operator, left, right)?
            }
            Expr::Aggregate(aggregate, variable, subscripts) => {
                self.aggregate(aggregate, *variable, subscripts)?
            }
            Expr::Total(inner) => {
                let (term, places) = self.term(inner)?;
                (self.total(term)?, places)
            }
        })
    }

    fn magnitude(&mut self, inner: &Expr) -> Option<Scaled> {
        if let Expr::Element(variable, subscripts) = inner {
            let unknown = self.unknown(*variable)?;
            match self.plan.unknowns[unknown].meaning {
                Meaning::Length(_) => return Some((self.element(unknown, subscripts)?, 0)),
                Meaning::Character => return Some((1.into(), 0)),
                _ => {}
            }
        }
        let (term, places) = self.term(inner)?;
        Some((Term::Abs(Box::new(term)), places))
    }

    fn binary(&mut self, operator: Operator, left: Scaled, right: Scaled) -> Option<Scaled> {
        Some(match operator {
            Operator::Multiply => (left.0 * right.0, left.1.checked_add(right.1)?),
            Operator::Power if right.1 > 0 => return None,
            Operator::Power => match (left.0.as_i64(), right.0.as_i64()) {
                (Some(10), Some(exponent @ -100..0)) if left.1 == 0 => (1.into(), -exponent as u32),
                (_, Some(2)) if left.1 > 0 => (left.0.with(operator, 2), left.1.checked_mul(2)?),
                _ if left.1 > 0 => return None,
                _ => (left.0.with(operator, right.0), 0),
            },
            _ => {
                let (left, right, places) = align(left, right);
                // One budget for both, so that the earlier test cases leave enough for the later.
                let joint = (operator == Operator::Add).then(|| self.joint_total(&left, &right));
                let term = joint
                    .flatten()
                    .unwrap_or_else(|| left.with(operator, right));
                (
                    term,
                    if operator == Operator::Divide {
                        0
                    } else {
                        places
                    },
                )
            }
        })
    }

    fn aggregate(
        &mut self,
        aggregate: &Aggregate,
        variable: VariableId,
        subscripts: &[Expr],
    ) -> Option<Scaled> {
        let (source, outer) = (self.innermost(variable)?, self.unknown(variable)?);
        let meaning = self.plan.unknowns[source].meaning;
        if self.schema.aggregates_over_cases(variable) {
            return match aggregate {
                Aggregate::Sum => Some((self.total(self.plan.element(source))?, meaning.places())),
                Aggregate::Length => Some((self.plan.axis_of(source).count.clone(), 0)),
                Aggregate::Count(_) | Aggregate::Gcd | Aggregate::Kind(_) => None,
            };
        }
        let subscripts = subscripts.iter().map(|subscript| self.integer(subscript));
        let subscripts: Vec<_> = subscripts.collect::<Option<_>>()?;
        match aggregate {
            Aggregate::Gcd => None,
            Aggregate::Kind(kind) => {
                let choice = self.plan.choices[self.schema.facts(variable).choice?.0];
                Some((self.tally(choice, Some((*kind).into()), subscripts)?, 0))
            }
            Aggregate::Sum if meaning == Meaning::Word => None,
            Aggregate::Sum => Some((self.tally(source, None, subscripts)?, meaning.places())),
            Aggregate::Count(word) => {
                let counted = self.value_of(source, word)?;
                Some((self.tally(source, Some(counted), subscripts)?, 0))
            }
            Aggregate::Length => Some((self.length(outer, subscripts)?, 0)),
        }
    }
}

fn align(left: Scaled, right: Scaled) -> (Term, Term, u32) {
    let places = left.1.max(right.1);
    let scale = |(term, own): Scaled| term * Int::power_of_ten(places - own);
    (scale(left), scale(right), places)
}
