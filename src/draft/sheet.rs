//! A draft in the making: constraints that the samples satisfy, each with where it came from.

use crate::format::{Aggregate, Expr, Operator, Relation, Rule, Schema, Side};
use crate::infer::bounds::Bounds;
use crate::infer::build::{at_most, equal, with_rules};
use crate::infer::survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The statement says it of a variable that it names. This is no guess.
    Stated,
    /// The story suggests it, and the samples agree.
    Wording,
    Samples,
    /// A validator rejects the next higher value.
    Validator,
    /// Nothing says, but a spec needs it.
    Default,
}

pub(super) struct Sheet<'a> {
    pub survey: &'a Survey,
    /// The layout and the constraints so far.
    pub schema: Schema,
    /// One for each constraint.
    pub sources: Vec<Source>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        Self {
            survey,
            schema: Schema::new(with_rules(&survey.schema().format, [])),
            sources: Vec::new(),
        }
    }

    pub(super) fn has_samples(&self) -> bool {
        !self.survey.examples.inputs.is_empty()
    }

    /// Adds the rules unless a sample breaks one.
    pub(super) fn add(&mut self, mut rules: Vec<Rule>, source: Source) -> bool {
        let mut all: Vec<Rule> = self.rules().cloned().collect();
        rules.retain(|rule| !all.contains(rule));
        if rules.is_empty() {
            return true;
        }
        all.extend(rules);
        let holds = self.survey.examples.satisfy(&all);
        if holds {
            self.sources.resize(all.len(), source);
            self.schema = Schema::new(with_rules(&self.schema.format, all));
        }
        holds
    }

    /// Adds the sides of `bounds` that no constraint has settled yet.
    pub(super) fn add_missing(&mut self, Bounds { subject, low, high }: Bounds, source: Source) {
        let [lacks_low, lacks_high] =
            [Side::Lower, Side::Upper].map(|side| !self.is_bounded(&subject, side));
        let rules = if lacks_low && lacks_high && low == high {
            vec![equal(subject, low)]
        } else {
            let low = lacks_low.then(|| at_most(low, subject.clone()));
            low.into_iter()
                .chain(lacks_high.then(|| at_most(subject, high)))
                .collect()
        };
        self.add(rules, source);
    }

    pub(super) fn is_bounded(&self, subject: &Expr, side: Side) -> bool {
        self.is_bounded_avoiding(subject, side, &mut Vec::new())
    }

    /// `visited` keeps `A <= B <= A` from going round.
    fn is_bounded_avoiding(&self, subject: &Expr, side: Side, visited: &mut Vec<Expr>) -> bool {
        if visited.contains(subject) {
            return false;
        }
        visited.push(subject.clone());
        let variable = self.schema.whole_variable(subject);
        if variable.is_some_and(|variable| self.schema.facts(variable).one_of.is_some()) {
            return true;
        }
        let is_subject = |expr: &Expr| self.same_subject(expr, subject);
        let is_bounded = self.rules().any(|rule| {
            let Rule::Compare(left, relation, right) = rule else {
                return matches!(rule, Rule::Permutation(list) if Some(*list) == variable);
            };
            let sides = [(left, right, Side::Upper), (right, left, Side::Lower)];
            sides.into_iter().any(|(near, far, bounded)| {
                let is_absolute = matches!(near, Expr::Magnitude(inner) if is_subject(inner));
                let bounds = match relation {
                    Relation::NotEqual => false,
                    _ if is_absolute => bounded == Side::Upper,
                    Relation::Equal => {
                        is_subject(near) || side == Side::Upper && self.is_term(subject, near)
                    }
                    _ => {
                        bounded == side
                            && (is_subject(near)
                                || (side == Side::Upper && self.is_term(subject, near)))
                    }
                };
                // A bound that is itself a variable has to be bounded on that side in turn.
                bounds
                    && (self.schema.whole_variable(far).is_none()
                        && !matches!(far, Expr::Magnitude(_))
                        || self.is_bounded_avoiding(far, side, visited))
                    && !far.variables().any(|other| Some(other) == variable)
            })
        });
        visited.pop();
        is_bounded
    }

    /// Whether the two differ only in the letters of their indices.
    fn same_subject(&self, a: &Expr, b: &Expr) -> bool {
        match (a, b) {
            (Expr::Magnitude(a), Expr::Magnitude(b)) => self.same_subject(a, b),
            _ => {
                a == b
                    || self
                        .schema
                        .whole_variable(a)
                        .is_some_and(|a| Some(a) == self.schema.whole_variable(b))
            }
        }
    }

    /// Whether `subject` is part of a sum or product, which then bounds it, as in `H*W <= 1000`.
    fn is_term(&self, subject: &Expr, whole: &Expr) -> bool {
        match whole {
            Expr::Binary(Operator::Add | Operator::Multiply, left, right) => {
                self.is_term(subject, left) || self.is_term(subject, right)
            }
            Expr::Total(inner) => self.is_term(subject, inner),
            Expr::Aggregate(Aggregate::Sum, list, _) => {
                self.schema.whole_variable(subject) == Some(*list)
            }
            _ => self.same_subject(whole, subject),
        }
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.schema.format.rules()
    }

    pub(super) fn sourced_rules(&self) -> impl Iterator<Item = (&Rule, Source)> {
        self.rules().zip(self.sources.iter().copied())
    }
}
