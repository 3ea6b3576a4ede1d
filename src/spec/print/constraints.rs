//! Prints constraints, with the links of a chain joined again.

use std::collections::BTreeSet;

use super::expression::Names;
use crate::format::{
    Comparison, Expr, Format, GraphRule, Item, Kind, Property, Relation, Rule, VariableId,
};
use crate::spec::constraint::likely_strings;
use crate::spec::layout::touching_values;
use crate::spec::resolve::Rounding;
use crate::spec::token::quote;

/// Keeps a line well within the length that a spec allows.
const MAX_CHAIN_CHARACTERS: usize = 100;

pub(super) fn lines(format: &Format, names: &Names) -> Vec<String> {
    let mut rules: Vec<&Rule> = format
        .constraints
        .iter()
        .map(|constraint| &constraint.rule)
        .collect();
    let mut lines = Vec::new();
    let mut chains: Vec<Chain> = Vec::new();
    let kinds = kinds(format, &rules, names);
    while !rules.is_empty() {
        let next = rules.remove(0);
        let Some(mut chain) = Chain::of(next, names) else {
            lines.extend(chains.drain(..).map(|chain| chain.text()));
            lines.push(rule(next, names));
            continue;
        };
        chain.extend(next, &mut rules, names);
        if !chains
            .last_mut()
            .is_some_and(|previous| previous.absorb(&chain))
        {
            chains.push(chain);
        }
    }
    lines.extend(chains.iter().map(Chain::text));
    lines.extend(kinds);
    lines.extend(either_lines(format, names));
    lines
}

/// One line for each value that a word may stand in for.
fn either_lines(format: &Format, names: &Names) -> Vec<String> {
    let items = Item::all(&format.layout)
        .into_iter()
        .filter_map(Item::as_either);
    let line = |(variable, word)| format!("either({}, {})", names.name(variable), quote(word));
    // A value may stand in several kinds of line.
    Vec::from_iter(items.map(line).collect::<BTreeSet<_>>())
}

struct Chain {
    sides: Vec<String>,
    signs: Vec<&'static str>,
}

impl Chain {
    fn of(rule: &Rule, names: &Names) -> Option<Self> {
        let Rule::Compare(left, relation, right) = rule else {
            return None;
        };
        let (left_rounding, right_rounding) = Rounding::of_sides(*relation);
        let sign = match relation {
            Relation::Less => "<",
            Relation::LessOrEqual => "<=",
            Relation::Equal => "=",
            Relation::NotEqual => "!=",
        };
        Some(Self {
            sides: vec![
                names.rounded(left, left_rounding),
                names.rounded(right, right_rounding),
            ],
            signs: vec![sign],
        })
    }

    /// Takes the rules that go on where this chain ends.
    fn extend<'a>(&mut self, mut last: &'a Rule, rules: &mut Vec<&'a Rule>, names: &Names) {
        fn order(rule: &Rule) -> Option<(&Expr, &Expr)> {
            match rule {
                Rule::Compare(left, Relation::Less | Relation::LessOrEqual, right) => {
                    Some((left, right))
                }
                _ => None,
            }
        }
        // If the end has a lower bound of its own before that, it belongs to another chain.
        while let Some((_, end)) = order(last).filter(|(_, end)| end.variables().next().is_some())
            && let Some(position) = rules
                .iter()
                .position(|rule| order(rule).is_some_and(|(start, _)| start == end))
            && !rules[..position].iter().any(|rule| {
                order(rule).is_some_and(|(low, own)| own == end && low.variables().next().is_none())
            })
            && let Some(link) = Self::of(rules[position], names)
            && self.sides.last() == link.sides.first()
            && self.text().len() < MAX_CHAIN_CHARACTERS
        {
            self.sides.extend(link.sides.into_iter().skip(1));
            self.signs.extend(link.signs);
            last = rules.remove(position);
        }
    }

    /// Joins `1 <= A <= 9` and `1 <= B <= 9`.
    fn absorb(&mut self, other: &Self) -> bool {
        let is_value = |side: &str| {
            side.starts_with(|first: char| first.is_alphabetic() || first == '|')
                && !side.contains(['(', '+', '-', '*', '/', '%', '^'])
        };
        let fits = match (self.sides.as_slice(), other.sides.as_slice()) {
            ([low, own, high], [other_low, value, other_high]) => {
                (low, high, &self.signs) == (other_low, other_high, &other.signs)
                    && is_value(own)
                    && is_value(value)
                    && value != low
                    && own.len() < MAX_CHAIN_CHARACTERS
            }
            _ => false,
        };
        if fits {
            self.sides[1] += &format!(", {}", other.sides[1]);
        }
        fits
    }

    fn text(&self) -> String {
        let links = self.signs.iter().zip(&self.sides[1..]);
        links.fold(self.sides[0].clone(), |text, (sign, side)| {
            format!("{text} {sign} {side}")
        })
    }
}

pub(super) fn rule(rule: &Rule, names: &Names) -> String {
    let call = |function: &str, variables: &[VariableId]| {
        let arguments: Vec<&str> = variables
            .iter()
            .map(|variable| names.name(*variable))
            .collect();
        format!("{function}({})", arguments.join(", "))
    };
    match rule {
        Rule::Compare(..) => Chain::of(rule, names)
            .map(|chain| chain.text())
            .unwrap_or_default(),
        Rule::If(conditions, claim) => {
            let show = |(left, relation, right): &Comparison| {
                self::rule(
                    &Rule::Compare(left.clone(), *relation, right.clone()),
                    names,
                )
            };
            let conditions: Vec<String> = conditions.iter().map(show).collect();
            format!("if {} then {}", conditions.join(" and "), show(claim))
        }
        Rule::DistinctInRows(variable) => {
            let [one, other] = [1, 2].map(|column| {
                names.expression(&Expr::Element(
                    *variable,
                    vec![Expr::Index(0), Expr::Index(column)],
                ))
            });
            format!("{one} != {other}")
        }
        Rule::Alphabet(variable, characters) => {
            format!("{} in [{}]", names.each(*variable), alphabet(characters))
        }
        Rule::OneOf(variable, items) => {
            let is_plain = |item: &str| {
                item.parse::<i64>().is_ok()
                    || item
                        .chars()
                        .all(|character| character.is_ascii_alphabetic())
            };
            let items: Vec<String> = items
                .iter()
                .map(|item| {
                    if is_plain(item) {
                        item.clone()
                    } else {
                        quote(item)
                    }
                })
                .collect();
            format!("{} in {{{}}}", names.each(*variable), items.join(", "))
        }
        Rule::Distinct(variables) => call("distinct", variables),
        Rule::Permutation(variable) => call("permutation", &[*variable]),
        Rule::Covers(variable) => call("covers", &[*variable]),
        Rule::Each(property, variable) => match property {
            Property::Prime => call("prime", &[*variable]),
            Property::PowerOf(base) => format!("power({}, {base})", names.name(*variable)),
            Property::Unpadded => call("unpadded", &[*variable]),
            Property::Balanced => call("balanced", &[*variable]),
        },
        Rule::Parents(variable) => call("tree", &[*variable]),
        Rule::Graph(graph, from, to) => {
            let function = match graph {
                GraphRule::Tree => "tree",
                GraphRule::Connected => "connected",
                GraphRule::Simple => "simple",
                GraphRule::Acyclic => "acyclic",
                GraphRule::Forest => "forest",
                GraphRule::Unordered => "unordered",
            };
            call(function, &[*from, *to])
        }
    }
}

fn alphabet(characters: &[char]) -> String {
    let escaped = |character: char| {
        if "\\]-,".contains(character) {
            format!("\\{character}")
        } else {
            character.to_string()
        }
    };
    let runs = characters.chunk_by(|left, right| u32::from(*left) + 1 == u32::from(*right));
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{}-{}", escaped(*first), escaped(*last)),
        _ => run.iter().copied().map(escaped).collect(),
    };
    runs.map(run).collect()
}

/// The lines that give variables their kinds, where neither the layout nor a rule does.
fn kinds(format: &Format, rules: &[&Rule], names: &Names) -> Vec<String> {
    let likely_strings = likely_strings(format);
    let touching = touching_values(&format.layout);
    let line = |variable: VariableId| {
        let has_alphabet = rules
            .iter()
            .any(|rule| matches!(rule, Rule::Alphabet(own, _) if *own == variable));
        let has_words = rules.iter().any(|rule| matches!(rule, Rule::OneOf(own, items) if *own == variable && items.iter().any(|item| item.contains(char::is_alphabetic))));
        let name = names.name(variable);
        match format.variables[variable.0].kind {
            kind @ Kind::Decimal { .. } => kind.decimals_constraint(name),
            Kind::String if !has_alphabet && !has_words => Some(format!("string({name})")),
            Kind::Character if touching.contains(&variable) => None,
            Kind::Character if has_alphabet => Some(format!("|{}| = 1", names.each(variable))),
            Kind::Character => Some(format!("character({name})")),
            Kind::Integer if likely_strings.iter().any(|(own, _)| *own == variable) => {
                Some(format!("integer({name})"))
            }
            Kind::Integer | Kind::String => None,
        }
    };
    (0..format.variables.len())
        .map(VariableId)
        .filter_map(line)
        .collect()
}

impl Kind {
    /// The constraint that gives a decimal its places. `None` for any other kind.
    pub(crate) fn decimals_constraint(self, name: &str) -> Option<String> {
        let Self::Decimal {
            min_places,
            max_places,
        } = self
        else {
            return None;
        };
        Some(if min_places == max_places {
            format!("decimals({name}) = {max_places}")
        } else {
            format!("{min_places} <= decimals({name}) <= {max_places}")
        })
    }
}
