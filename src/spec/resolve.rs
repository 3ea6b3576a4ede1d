//! From written terms to expressions over the layout's variables.

use num_traits::Signed;

use super::arithmetic::{binary, number, plus};
use super::error::Cause;
use super::layout::Role;
use super::scope::{Reference, Scope};
use super::term::{Head, Term};
use crate::format::{Aggregate, Expr, Kind, Operator, Relation, Variable, VariableId};

pub(super) struct Resolver<'a> {
    pub scope: &'a Scope,
    pub variables: &'a [Variable],
    /// What each written index stands for.
    pub indices: Vec<(Term, Expr)>,
    /// The index of each repeat, for subscripts that were left out.
    pub implied: Vec<Option<Expr>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rounding {
    /// Outside a bound, every division rounds down.
    Plain,
    Down,
    Up,
}

impl Rounding {
    /// The ways that keep the comparison of an integer with a fraction exact: `N/2 <= K` rounds up.
    pub fn of_sides(relation: Relation) -> (Self, Self) {
        match relation {
            Relation::LessOrEqual => (Self::Up, Self::Down),
            Relation::Less => (Self::Down, Self::Up),
            _ => (Self::Plain, Self::Plain),
        }
    }

    pub fn of_operands(self, operator: Operator) -> (Self, Self) {
        match operator {
            Operator::Add => (self, self),
            Operator::Subtract => (self, self.opposite()),
            _ => (Self::Plain, Self::Plain),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Plain => Self::Plain,
            Self::Down => Self::Up,
            Self::Up => Self::Down,
        }
    }
}

impl Resolver<'_> {
    /// A number or a text.
    pub fn value(&self, term: &Term, rounding: Rounding) -> Result<Expr, Cause> {
        if let Some((_, index)) = self.indices.iter().find(|(written, _)| written == term) {
            return Ok(index.clone());
        }
        match (&term.head, term.parts.as_slice()) {
            (Head::Number(digits, places), _) => number(digits.clone(), *places),
            (Head::Text(text), _) => Ok(self
                .quoted_name(text)
                .unwrap_or_else(|| Expr::Text(text.clone()))),
            (Head::Name(_), _) => self.element(&self.scope.find(term)?),
            (Head::Binary(operator), [left, right]) => {
                self.operation(*operator, left, right, rounding)
            }
            (Head::Magnitude, [inner]) => self.magnitude(inner),
            (Head::Call(function), arguments) => self.call(function, arguments, rounding),
            _ => Err(Cause::malformed()),
        }
    }

    pub fn number(&self, term: &Term, rounding: Rounding) -> Result<Expr, Cause> {
        let expr = self.value(term, rounding)?;
        self.text_name(&expr)
            .map_or(Ok(expr), |name| Err(Cause::NotANumber(name)))
    }

    /// How to name the expression in an error, if it is text rather than a number.
    pub fn text_name(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Text(text) => Some(text.clone()),
            Expr::Element(variable, subscripts)
                if self.kind(*variable) == Kind::String
                    && subscripts.len() == self.scope.repeats[variable.0].len() =>
            {
                Some(self.variables[variable.0].name.clone())
            }
            _ => None,
        }
    }

    /// Markdown writes names as code. That is taken for a name only where no text could be meant.
    fn quoted_name(&self, text: &str) -> Option<Expr> {
        let has_text = self
            .variables
            .iter()
            .any(|variable| matches!(variable.kind, Kind::String | Kind::Character));
        self.element(
            &self
                .scope
                .find(&Term::named(text))
                .ok()
                .filter(|_| !has_text)?,
        )
        .ok()
    }

    pub fn kind(&self, variable: VariableId) -> Kind {
        self.variables[variable.0].kind
    }

    fn wrong_subscripts(&self, variable: VariableId) -> Cause {
        Cause::WrongSubscripts(self.variables[variable.0].name.clone())
    }

    fn element(&self, reference: &Reference) -> Result<Expr, Cause> {
        let mut subscripts = self.subscripts(reference, reference.subscripts.len())?;
        if let Some(position) = &reference.position {
            if self.kind(reference.variable) != Kind::String {
                return Err(self.wrong_subscripts(reference.variable));
            }
            subscripts.push(self.number(position, Rounding::Plain)?);
        }
        Ok(Expr::Element(reference.variable, subscripts))
    }

    fn subscripts(&self, reference: &Reference, count: usize) -> Result<Vec<Expr>, Cause> {
        let variable = reference.variable;
        let subscript = |(written, &repeat): (&Option<Term>, &usize)| {
            let implied = || {
                self.implied
                    .get(repeat)
                    .cloned()
                    .flatten()
                    .ok_or_else(|| self.wrong_subscripts(variable))
            };
            match written {
                Some(term) if !self.scope.spans[repeat].is_shifted => {
                    self.number(term, Rounding::Plain)
                }
                Some(term) if !self.is_index(term) => {
                    Err(Cause::ShiftedList(self.variables[variable.0].name.clone()))
                }
                _ => implied(),
            }
        };
        reference
            .subscripts
            .iter()
            .zip(&self.scope.repeats[variable.0])
            .take(count)
            .map(subscript)
            .collect()
    }

    pub fn is_index(&self, term: &Term) -> bool {
        self.indices.iter().any(|(written, _)| written == term)
    }

    fn operation(
        &self,
        operator: Operator,
        left: &Term,
        right: &Term,
        rounding: Rounding,
    ) -> Result<Expr, Cause> {
        let (left_rounding, right_rounding) = rounding.of_operands(operator);
        let (mut left, right) = (
            self.number(left, left_rounding)?,
            self.number(right, right_rounding)?,
        );
        if operator == Operator::Divide && rounding == Rounding::Up {
            left = binary(Operator::Add, left, plus(right.clone(), -1)?)?;
        }
        binary(operator, left, right)
    }

    fn magnitude(&self, inner: &Term) -> Result<Expr, Cause> {
        if let Ok(reference) = self.scope.find(inner)
            && self.kind(reference.variable) == Kind::Character
            && reference.subscripts.last() == Some(&None)
        {
            return self.length(&reference, reference.subscripts.len() - 1);
        }
        Ok(match self.value(inner, Rounding::Plain)? {
            Expr::Integer(value) => Expr::Integer(value.abs()),
            other => Expr::Magnitude(Box::new(other)),
        })
    }

    /// The number of values under the first subscripts: what the layout says, if it says so.
    fn length(&self, reference: &Reference, fixed: usize) -> Result<Expr, Cause> {
        if let [repeat] = self.scope.repeats[reference.variable.0][fixed..]
            && let span = &self.scope.spans[repeat]
            && let Some(last) = &span.last
            && !last
                .parts()
                .iter()
                .any(|part| matches!(part, Expr::Index(_)))
        {
            return plus(last.clone(), 1 - span.first);
        }
        Ok(Expr::Aggregate(
            Aggregate::Length,
            reference.variable,
            self.subscripts(reference, fixed)?,
        ))
    }

    fn call(&self, function: &str, arguments: &[Term], rounding: Rounding) -> Result<Expr, Cause> {
        match (function, arguments) {
            ("gcd", [list]) => {
                let reference = self.scope.find(list)?;
                let is_list = !reference.subscripts.is_empty()
                    && self.kind(reference.variable) == Kind::Integer;
                is_list.then_some(()).ok_or(Cause::NotOneList)?;
                Ok(Expr::Aggregate(
                    Aggregate::Gcd,
                    reference.variable,
                    self.fixed_subscripts(&reference)?,
                ))
            }
            ("min" | "max" | "gcd", [first, rest @ ..]) if !rest.is_empty() => {
                let (operator, rounding) = match function {
                    "min" => (Operator::Min, rounding),
                    "max" => (Operator::Max, rounding),
                    _ => (Operator::Gcd, Rounding::Plain),
                };
                rest.iter()
                    .try_fold(self.number(first, rounding)?, |left, right| {
                        binary(operator, left, self.number(right, rounding)?)
                    })
            }
            ("abs", [inner]) => self.magnitude(inner),
            ("floor", [inner]) => self.number(inner, Rounding::Plain),
            ("ceil", [inner]) => self.number(inner, Rounding::Up),
            ("sum" | "total", [inner]) => self.sum(inner, function == "total"),
            ("count", [list, item]) => self.count(list, item),
            ("underflows", [queries, tags @ ..]) => self.underflows(queries, tags),
            ("len", [list]) => {
                let reference = self.scope.find(list)?;
                let fixed = written_count(&reference);
                Ok(Expr::Aggregate(
                    Aggregate::Length,
                    reference.variable,
                    self.subscripts(&reference, fixed)?,
                ))
            }
            _ => Err(Cause::malformed()),
        }
    }

    fn sum(&self, inner: &Term, over_cases: bool) -> Result<Expr, Cause> {
        if inner.name().is_some() {
            let reference = self.scope.find(inner)?;
            let spans_cases = over_cases
                && self.scope.in_cases[reference.variable.0]
                && !reference.subscripts.is_empty();
            if !spans_cases {
                return Ok(Expr::Aggregate(
                    Aggregate::Sum,
                    reference.variable,
                    self.fixed_subscripts(&reference)?,
                ));
            }
        }
        Ok(Expr::Total(Box::new(self.number(inner, Rounding::Plain)?)))
    }

    fn count(&self, list: &Term, item: &Term) -> Result<Expr, Cause> {
        let item = match (&item.head, item.plain_name()) {
            (Head::Text(text), _) => text.clone(),
            (_, Some(word)) if !self.scope.has(word) => word.to_owned(),
            _ => match self.number(item, Rounding::Plain)? {
                Expr::Integer(value) => value.to_string(),
                _ => return Err(Cause::malformed()),
            },
        };
        if let Some(name) = list.name().filter(|name| Role::of(name) == Role::Queries) {
            let (variable, kind) = self
                .scope
                .query_kind(name, &item)
                .ok_or(Cause::UnknownQuery(item))?;
            return Ok(Expr::Aggregate(Aggregate::Kind(kind), variable, Vec::new()));
        }
        let reference = self.scope.find(list)?;
        let subscripts = match self.kind(reference.variable) {
            Kind::String if reference.position.is_none() => {
                self.subscripts(&reference, written_count(&reference))?
            }
            Kind::Integer if item.parse::<num_bigint::BigInt>().is_err() => {
                return Err(Cause::NotANumber(item));
            }
            _ => self.fixed_subscripts(&reference)?,
        };
        Ok(Expr::Aggregate(
            Aggregate::Count(item),
            reference.variable,
            subscripts,
        ))
    }

    /// If there are just two kinds of query, the one that adds to the pile may be left out.
    fn underflows(&self, queries: &Term, tags: &[Term]) -> Result<Expr, Cause> {
        let kind = |tag| match self.count(queries, tag)? {
            Expr::Aggregate(Aggregate::Kind(kind), variable, _) => Ok((variable, kind)),
            _ => Err(Cause::malformed()),
        };
        let has_two_kinds = self.scope.queries.iter().all(|block| block.tags.len() == 2);
        let (variable, kinds) = match tags.iter().map(kind).collect::<Result<Vec<_>, _>>()?[..] {
            [(variable, takes)] if has_two_kinds => (variable, [1 - takes, takes]),
            [(variable, adds), (_, takes)] if adds != takes => (variable, [adds, takes]),
            _ => return Err(Cause::malformed()),
        };
        Ok(Expr::Aggregate(
            Aggregate::Underflows(kinds),
            variable,
            Vec::new(),
        ))
    }

    /// `sum(A_i)` is the sum of a whole list, but of one row of a matrix.
    fn fixed_subscripts(&self, reference: &Reference) -> Result<Vec<Expr>, Cause> {
        let written = written_count(reference);
        let is_whole = written == reference.subscripts.len()
            && reference
                .subscripts
                .iter()
                .flatten()
                .all(|term| self.is_index(term));
        self.subscripts(reference, if is_whole { 0 } else { written })
    }
}

/// The number of subscripts up to the last one that was written.
fn written_count(reference: &Reference) -> usize {
    reference
        .subscripts
        .iter()
        .rposition(Option::is_some)
        .map_or(0, |last| last + 1)
}
