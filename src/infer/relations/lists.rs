//! Rules on the values of one variable: parity, order, distinctness, counts and symmetry.

use super::super::bounds::MIN_WITNESSES;
use super::super::build::{at_most, constant, element, equal, integer, plus};
use super::super::profile::{Counted, Role};
use super::{Observer, all_of};
use crate::format::{Aggregate, Expr, Kind, Operator, Relation, Rule, Value, VariableId};

/// Symbols out of so few each mean something, so it may matter how many there are of each.
const FEW_SYMBOLS: usize = 6;
/// In a range this narrow, a 0 that never occurs is probably ruled out.
const NARROW_RANGE: u64 = 1000;

impl Observer<'_> {
    pub(super) fn values(&mut self, variable: VariableId) {
        let (schema, profile) = (&self.examples.schema, &self.profiles[variable]);
        let Some((min, max)) = profile.integer_range().filter(|range| range.0 != range.1) else {
            return;
        };
        if schema.kind(variable) != Kind::Integer || profile.role == Role::Count(Counted::Cases) {
            return;
        }
        let value = element(schema, variable);
        if self.examples.inputs.len().max(profile.first_values.len()) >= MIN_WITNESSES {
            let remainder =
                Expr::Binary(Operator::Remainder, value.clone().into(), integer(2).into());
            let doubt = 32.0 * all_of(profile.first_values.len(), 0.5);
            self.propose(equal(remainder, integer(min & 1)), doubt);
        }
        if min < 0 && 0 < max && max.abs_diff(min) < NARROW_RANGE {
            let doubt = all_of(profile.occurrences, 1.0 - 1.0 / (max - min) as f64);
            self.propose(Rule::Compare(value, Relation::NotEqual, integer(0)), doubt);
        }
    }

    pub(super) fn list(&mut self, variable: VariableId) {
        let (examples, profile) = (self.examples, &self.profiles[variable]);
        let scope = examples.schema.scope(examples.schema.facts(variable).scope);
        let dimensions = examples.schema.dimensions(variable).len();
        let lengths: Vec<usize> = examples.by_case(variable).map(Iterator::count).collect();
        let steps: usize = lengths.iter().map(|length| length.saturating_sub(1)).sum();
        if dimensions == 0 || steps == 0 || !scope.choices.is_empty() {
            return;
        }
        let mut is_strictly_ordered = false;
        if dimensions == 1 && profile.is_numeric() && profile.first_values.len() > 1 {
            let at = |offset| Expr::Element(variable, vec![plus(Expr::Index(0), offset)]);
            // Sample authors count upward, and list edges from the first vertex on.
            let doubt = match profile.role {
                Role::Index { .. } if scope.variables.len() > 1 => all_of(steps, 0.95),
                _ => all_of(steps, if scope.variables.len() > 1 { 0.8 } else { 0.6 }),
            };
            let ordered = |relation| {
                [(0, 1), (1, 0)].map(|(a, b)| (Rule::Compare(at(a), relation, at(b)), doubt))
            };
            is_strictly_ordered = self.propose_first(ordered(Relation::Less));
            if !is_strictly_ordered {
                self.propose_first(ordered(Relation::LessOrEqual));
            }
            let first = examples.values(variable).next();
            if let Some(first) = first.filter(|_| examples.inputs.len() >= MIN_WITNESSES) {
                let element = Expr::Element(variable, vec![integer(scope.first)]);
                self.propose(equal(element, constant(&first)), all_of(lengths.len(), 0.7));
            }
        }
        let is_permutation = matches!(profile.role, Role::Index { base: 1, .. })
            && self.propose(
                Rule::Permutation(variable),
                all_of(steps, if scope.variables.len() > 1 { 0.8 } else { 0.4 }),
            );
        if !is_permutation && !is_strictly_ordered {
            let choices = match profile.integer_range().filter(|_| profile.is_numeric()) {
                Some((min, max)) => max.abs_diff(min) as f64 + 1.0,
                None => f64::INFINITY,
            };
            let pairs = lengths
                .iter()
                .map(|&length| (length as f64).powi(2) - length as f64);
            let doubt = (-pairs.sum::<f64>() / 2.0 / choices).exp();
            self.propose(Rule::Distinct(vec![variable]), doubt);
        }
    }

    pub(super) fn grid(&mut self, variable: VariableId) {
        let (schema, profile) = (&self.examples.schema, &self.profiles[variable]);
        let is_string = matches!(profile.role, Role::String { .. });
        let dimensions = schema.dimensions(variable).len() + usize::from(is_string);
        let symbols: Vec<Value> = match profile.vocabulary(4) {
            _ if is_string => profile
                .characters
                .keys()
                .copied()
                .map(Value::Character)
                .collect(),
            Some(values) if !matches!(profile.role, Role::Index { .. }) => values.to_vec(),
            _ => Vec::new(),
        };
        let max_symbols = if dimensions == 2 {
            3 * FEW_SYMBOLS
        } else {
            FEW_SYMBOLS
        };
        if dimensions > 0 && (2..=max_symbols).contains(&symbols.len()) {
            for symbol in &symbols {
                let is_grid = dimensions == 2 && profile.role != Role::String { length: None };
                self.census(variable, symbol, is_grid && symbols.len() > 2);
            }
        }
        if dimensions != 2 || matches!(profile.role, Role::String { length: None }) {
            return;
        }
        let at = |row, column| Expr::Element(variable, vec![Expr::Index(row), Expr::Index(column)]);
        let cells = profile.occurrences.max(profile.characters.values().sum());
        // Only a square has every cell's mirror image, and a grid of one symbol shows nothing.
        let is_square = self.is_square(variable) && symbols.len() != 1;
        if is_square {
            self.propose(equal(at(0, 1), at(1, 0)), all_of(cells / 3, 0.6));
        }
        let corner = self
            .examples
            .values(variable)
            .next()
            .and_then(|first| match first {
                Value::Text(text) => text.get(0).map(Value::Character),
                cell => Some(cell),
            });
        if let Some(corner) = corner.filter(|_| is_square) {
            let doubt = all_of(cells.isqrt(), if is_string { 0.7 } else { 0.3 });
            self.propose(equal(at(0, 0), constant(&corner)), doubt);
        }
    }

    fn is_square(&self, variable: VariableId) -> bool {
        let schema = &self.examples.schema;
        match (schema.dimensions(variable), self.profiles[variable].role) {
            (&[rows, columns], _) => schema.scope(rows).end == schema.scope(columns).end,
            (
                &[rows],
                Role::String {
                    length: Some(width),
                },
            ) => schema.scope(rows).end == crate::format::End::Last(element(schema, width)),
            _ => false,
        }
    }

    /// A symbol that occurs equally often in every case, or always at least once or twice.
    fn census(&mut self, variable: VariableId, symbol: &Value, is_map: bool) {
        let count_in = |value: Value| match (&value, symbol) {
            (Value::Text(text), &Value::Character(one)) => text.as_str().matches(one).count(),
            _ => usize::from(value == *symbol),
        };
        let cases = self.examples.by_case(variable);
        let counts: Vec<usize> = cases.map(|case| case.map(count_in).sum()).collect();
        let (Some(&min), Some(&max)) = (counts.iter().min(), counts.iter().max()) else {
            return;
        };
        let has_witnesses = self.examples.inputs.len() >= MIN_WITNESSES;
        let count = Expr::Aggregate(Aggregate::Count(symbol.to_string()), variable, Vec::new());
        if min == max && (has_witnesses || min == 1) {
            let is_marker =
                is_map && min == 1 && matches!(symbol, Value::Character('A'..='Z' | '@'));
            let doubt = all_of(
                counts.len(),
                if is_marker {
                    0.02
                } else if is_map {
                    0.3
                } else {
                    0.6
                },
            );
            self.propose(equal(count, integer(min)), doubt);
        } else if has_witnesses && (1..=2).contains(&min) {
            self.propose(at_most(integer(min), count), all_of(counts.len(), 0.9));
        }
    }
}
