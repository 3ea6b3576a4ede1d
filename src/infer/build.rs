//! Short ways to write expressions and rules.

use num_bigint::BigInt;

use crate::format::{
    Constraint, Expr, Format, Operator, Relation, Rule, Schema, Value, VariableId,
};

pub(crate) fn integer(value: impl Into<BigInt>) -> Expr {
    Expr::Integer(value.into())
}

pub(crate) fn constant(value: &Value) -> Expr {
    match value {
        Value::Integer(digits) => integer(digits.to_big()),
        Value::Decimal(digits, places) => Expr::Decimal {
            digits: digits.to_big(),
            places: *places,
        },
        _ => Expr::Text(value.to_string()),
    }
}

/// Any value of a variable: `N`, `A_i` or `A_{i,j}`.
pub(crate) fn element(schema: &Schema, variable: VariableId) -> Expr {
    let indices = (0..schema.dimensions(variable).len()).map(Expr::Index);
    Expr::Element(variable, indices.collect())
}

pub(crate) fn magnitude(inner: Expr) -> Expr {
    Expr::Magnitude(Box::new(inner))
}

pub(crate) fn plus(expr: Expr, amount: i64) -> Expr {
    let operator = match amount {
        0 => return expr,
        1.. => Operator::Add,
        _ => Operator::Subtract,
    };
    Expr::Binary(operator, Box::new(expr), Box::new(integer(amount.abs())))
}

pub(crate) fn at_most(low: Expr, high: Expr) -> Rule {
    Rule::Compare(low, Relation::LessOrEqual, high)
}

pub(crate) fn equal(left: Expr, right: Expr) -> Rule {
    Rule::Compare(left, Relation::Equal, right)
}

pub(crate) fn between(low: Expr, expr: Expr, high: Expr) -> Vec<Rule> {
    if low == high {
        return vec![equal(expr, low)];
    }
    vec![at_most(low, expr.clone()), at_most(expr, high)]
}

/// The layout of `format` with these rules in place of its own.
pub(crate) fn with_rules(format: &Format, rules: impl IntoIterator<Item = Rule>) -> Format {
    let constraints = rules.into_iter().map(|rule| Constraint { rule, line: 0 });
    Format {
        constraints: constraints.collect(),
        variables: format.variables.clone(),
        layout: format.layout.clone(),
        ..Format::default()
    }
}
