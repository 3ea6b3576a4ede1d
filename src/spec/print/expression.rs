//! Prints names and expressions.

use num_bigint::BigInt;
use num_traits::Signed;

use super::is_block;
use crate::format::{Aggregate, Expr, Format, Item, Operator, VariableId};
use crate::spec::grammar::FUNCTIONS;
use crate::spec::layout::Role;
use crate::spec::lines::PROSE_WORDS;
use crate::spec::resolve::Rounding;
use crate::spec::scope::Queries;
use crate::spec::token::{is_letter, quote};

/// How each variable and index is written.
#[derive(Clone)]
pub(super) struct Names {
    variables: Vec<Name>,
    /// The text of each index.
    pub indices: Vec<String>,
    /// In the layout, subscripts for the blocks around a value are left out.
    pub is_layout: bool,
    queries: Vec<Queries>,
}

#[derive(Clone, Default)]
struct Name {
    text: String,
    /// The repeats around the variable that are not of cases, and how many of them are blocks.
    dimensions: usize,
    blocks: usize,
}

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

impl Names {
    pub fn of(format: &Format) -> Self {
        let mut variables: Vec<Name> = Vec::new();
        for variable in &format.variables {
            let mut text: String = variable
                .name
                .chars()
                .filter(|&character| {
                    is_letter(character) || character.is_ascii_digit() || character == '\''
                })
                .collect();
            let lower = text.to_lowercase();
            let is_reserved = PROSE_WORDS.contains(&lower.as_str())
                || FUNCTIONS.contains(&text.as_str())
                || ["frac", "mod", "eof", "input", "copy"].contains(&lower.as_str());
            if !text.starts_with(is_letter)
                || is_reserved
                || Role::of(&text) != Role::Other
                || lower.starts_with("block")
            {
                text.insert(0, 'v');
            }
            while variables.iter().any(|other| other.text == text) {
                text.push('\'');
            }
            variables.push(Name {
                text,
                ..Name::default()
            });
        }
        let is_free = |letter: &String| variables.iter().all(|variable| variable.text != *letter);
        let indices = "ijklmnpqrstuvwαβγδεζηθ"
            .chars()
            .map(String::from)
            .filter(is_free)
            .collect();
        let mut names = Self {
            variables,
            indices,
            is_layout: false,
            queries: Queries::all(&format.layout),
        };
        names.count_dimensions(&format.layout, 0, 0);
        names
    }

    fn count_dimensions(&mut self, items: &[Item], dimensions: usize, blocks: usize) {
        for item in items {
            match item {
                Item::Value(variable) => {
                    let name = &mut self.variables[variable.0];
                    (name.dimensions, name.blocks) = (dimensions, blocks);
                }
                Item::Literal(_) => {}
                Item::Repeat(repeat) if repeat.is_cases => {
                    self.count_dimensions(&repeat.body, dimensions, blocks)
                }
                Item::Repeat(repeat) => self.count_dimensions(
                    &repeat.body,
                    dimensions + 1,
                    blocks + usize::from(is_block(repeat)),
                ),
                Item::Choice(_, kinds) => kinds
                    .iter()
                    .for_each(|kind| self.count_dimensions(kind, dimensions, blocks)),
                Item::UnlessZero(_, body) => self.count_dimensions(body, dimensions, blocks),
            }
        }
    }

    pub fn name(&self, variable: VariableId) -> &str {
        &self.variables[variable.0].text
    }

    /// The variable with an index for each of its repeats.
    pub fn each(&self, variable: VariableId) -> String {
        let subscripts = (0..self.variables[variable.0].dimensions)
            .map(Expr::Index)
            .collect();
        self.expression(&Expr::Element(variable, subscripts))
    }

    pub fn expression(&self, expr: &Expr) -> String {
        self.rounded(expr, Rounding::Plain)
    }

    /// `rounding` is how a bare division would be read in this place.
    pub fn rounded(&self, expr: &Expr, rounding: Rounding) -> String {
        self.show(expr, rounding).0
    }

    fn show(&self, expr: &Expr, rounding: Rounding) -> (String, Binding) {
        let atom = match expr {
            Expr::Integer(value) => return integer(value),
            Expr::Binary(operator, left, right) => {
                return self.operation(*operator, left, right, rounding);
            }
            Expr::Decimal { digits, places } => {
                let padded = format!(
                    "{:0>width$}",
                    digits.abs().to_string(),
                    width = *places as usize + 1
                );
                let (whole, fraction) = padded.split_at(padded.len() - *places as usize);
                let text = format!("{whole}.{fraction}")
                    .trim_end_matches('.')
                    .to_owned();
                return if digits.is_negative() {
                    (format!("-{text}"), Binding::Sum)
                } else {
                    (text, Binding::Atom)
                };
            }
            Expr::Index(index) => {
                let text = self
                    .indices
                    .get(*index)
                    .cloned()
                    .unwrap_or_else(|| "?".to_owned());
                let binding = if text.contains(['+', '-', '*', '/', '%', '^']) {
                    Binding::Sum
                } else {
                    Binding::Atom
                };
                return (text, binding);
            }
            Expr::Text(text) => quote(text),
            Expr::Element(variable, subscripts) => self.element(*variable, subscripts, 0),
            Expr::Magnitude(inner)
                if inner
                    .parts()
                    .iter()
                    .any(|part| matches!(part, Expr::Magnitude(_))) =>
            {
                format!("abs({})", self.expression(inner))
            }
            Expr::Magnitude(inner) => format!("|{}|", self.expression(inner)),
            Expr::Aggregate(aggregate, variable, subscripts) => {
                let name = &self.variables[variable.0];
                let is_ambiguous = name.blocks > 0 && !subscripts.is_empty();
                let list = self.element(
                    *variable,
                    subscripts,
                    if is_ambiguous { name.dimensions } else { 0 },
                );
                let on_queries = |function: &str, kinds: &[usize]| {
                    let block = self
                        .queries
                        .iter()
                        .find(|it| it.variable == Some(*variable))?;
                    let tags: Vec<_> = kinds.iter().map(|&kind| quote(&block.tags[kind])).collect();
                    Some(format!("{function}({}, {})", block.name, tags.join(", ")))
                };
                match aggregate {
                    Aggregate::Sum => format!("sum({list})"),
                    Aggregate::Gcd => format!("gcd({list})"),
                    Aggregate::Kind(kind) => on_queries("count", &[*kind]).unwrap_or(list),
                    Aggregate::Underflows(kinds) => on_queries("underflows", kinds).unwrap_or(list),
                    Aggregate::Length => format!("len({list})"),
                    Aggregate::Count(item)
                        if item
                            .parse::<i64>()
                            .is_ok_and(|number| number.to_string() == *item) =>
                    {
                        format!("count({list}, {item})")
                    }
                    Aggregate::Count(item) => format!("count({list}, {})", quote(item)),
                }
            }
            Expr::Total(inner) if matches!(**inner, Expr::Element(..)) => {
                format!("total({})", self.expression(inner))
            }
            Expr::Total(inner) => format!("sum({})", self.expression(inner)),
        };
        (atom, Binding::Atom)
    }

    /// Subscripts are padded with `?` to the given count.
    fn element(&self, variable: VariableId, subscripts: &[Expr], count: usize) -> String {
        let name = &self.variables[variable.0];
        let is_implied = self.is_layout
            && subscripts
                .iter()
                .take(name.blocks)
                .cloned()
                .eq((0..name.blocks).map(Expr::Index))
            && count == 0;
        let written = &subscripts[if is_implied { name.blocks } else { 0 }..];
        let mut texts: Vec<String> = written
            .iter()
            .map(|subscript| self.expression(subscript))
            .collect();
        texts.resize(texts.len().max(count), "?".to_owned());
        subscripted(&name.text, &texts)
    }

    fn operation(
        &self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        rounding: Rounding,
    ) -> (String, Binding) {
        let operand =
            |expr: &Expr, rounding: Rounding, min: Binding| match self.show(expr, rounding) {
                (text, binding) if binding < min => format!("({text})"),
                (text, _) => text,
            };
        let (sign, binding, left_min, right_min) = match operator {
            Operator::Min | Operator::Max | Operator::Gcd => {
                let (name, rounding) = match operator {
                    Operator::Min => ("min", rounding),
                    Operator::Max => ("max", rounding),
                    _ => ("gcd", Rounding::Plain),
                };
                return (
                    format!(
                        "{name}({}, {})",
                        self.rounded(left, rounding),
                        self.rounded(right, rounding)
                    ),
                    Binding::Atom,
                );
            }
            Operator::Subtract if *left == Expr::Integer(0.into()) => {
                return (
                    format!("-{}", operand(right, rounding.opposite(), Binding::Power)),
                    Binding::Sum,
                );
            }
            Operator::Add => ("+", Binding::Sum, Binding::Sum, Binding::Product),
            Operator::Subtract => ("-", Binding::Sum, Binding::Sum, Binding::Product),
            Operator::Multiply => ("*", Binding::Product, Binding::Product, Binding::Power),
            Operator::Divide => ("/", Binding::Product, Binding::Product, Binding::Power),
            Operator::Remainder => (" % ", Binding::Product, Binding::Product, Binding::Power),
            Operator::Power => ("^", Binding::Power, Binding::Atom, Binding::Atom),
        };
        let (left_rounding, right_rounding) = rounding.of_operands(operator);
        let text = format!(
            "{}{sign}{}",
            operand(left, left_rounding, left_min),
            operand(right, right_rounding, right_min)
        );
        if operator == Operator::Divide && rounding == Rounding::Up {
            return (format!("floor({text})"), Binding::Atom);
        }
        (text, binding)
    }
}

pub(super) fn subscripted(name: &str, subscripts: &[String]) -> String {
    match subscripts {
        [] => name.to_owned(),
        [only] if only.chars().count() == 1 => format!("{name}_{only}"),
        _ => format!("{name}_{{{}}}", subscripts.join(",")),
    }
}

/// Round numbers are written as statements write them: `2*10^5`, `2^31-1`.
fn integer(value: &BigInt) -> (String, Binding) {
    if value.is_negative() {
        return (
            format!("-{}", integer(&-value).0.replace('-', "+")),
            Binding::Sum,
        );
    }
    let digits = value.to_string();
    let mantissa = digits.trim_end_matches('0');
    let zeros = digits.len() - mantissa.len();
    let next = value + 1_u8;
    let is_power_of_two =
        |number: &BigInt| number.bits() > 20 && number.trailing_zeros() == Some(number.bits() - 1);
    match mantissa {
        "1" if zeros >= 5 => (format!("10^{zeros}"), Binding::Power),
        _ if zeros >= 5 && mantissa.len() <= 2 || zeros > 20 => {
            (format!("{mantissa}*10^{zeros}"), Binding::Product)
        }
        _ if is_power_of_two(value) => (format!("2^{}", value.bits() - 1), Binding::Power),
        _ if is_power_of_two(&next) => (format!("2^{}-1", next.bits() - 1), Binding::Sum),
        _ if digits.len() > 9 && digits.bytes().all(|digit| digit == b'9') => {
            (format!("10^{}-1", digits.len()), Binding::Sum)
        }
        _ => (digits, Binding::Atom),
    }
}
