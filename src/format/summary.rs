//! The sizes of an input, in the format's own terms.

use super::parsed::Parsed;
use super::read::excerpt;
use super::schema::Schema;
use super::tree::{Kind, ScopeId, VariableId};

const MAX_DESCRIBED: usize = 4;

impl Schema {
    /// Such as "N = 200000, M = 3", or "T = 5, N <= 100" where test cases differ.
    pub(crate) fn describe(&self, input: &Parsed) -> String {
        let describe = |variable: VariableId| {
            let name = &self.format.variables[variable.0].name;
            let values = self.all_values(input, variable);
            let (name, values): (String, Vec<_>) = if self.is_spelled(variable) {
                let lengths =
                    values.filter_map(|(_, value)| Some(value.as_text()?.length() as i64));
                (format!("|{name}|"), lengths.map(Into::into).collect())
            } else {
                (name.clone(), values.map(|(_, value)| value).collect())
            };
            let highest = values
                .iter()
                .max_by(|a, b| a.compare(b).unwrap_or(std::cmp::Ordering::Equal))?;
            let relation = if values.iter().all(|value| value == highest) {
                "="
            } else {
                "<="
            };
            Some(format!(
                "{name} {relation} {}",
                excerpt(&highest.to_string())
            ))
        };
        let is_scalar = |&variable: &VariableId| {
            self.dimensions(variable).is_empty() && self.kind(variable) != Kind::Character
        };
        let mut scalars: Vec<VariableId> = self.variables().filter(is_scalar).collect();
        scalars.sort_by_key(|&variable| !self.facts(variable).states_length);
        scalars.truncate(MAX_DESCRIBED);
        scalars.sort();
        let parts: Vec<String> = scalars.into_iter().filter_map(describe).collect();
        if parts.is_empty() {
            let count = self
                .variables()
                .map(|one| self.all_turns(input, one).len())
                .sum::<usize>();
            return match count {
                1 => tr!("1 value", "값 1개"),
                _ => tr!("{count} values", "값 {count}개"),
            };
        }
        parts.join(", ")
    }

    /// The length of the longest list or string.
    pub(crate) fn side(&self, input: &Parsed) -> usize {
        let lists = (1..self.scopes.len()).flat_map(|scope| self.rows(input, ScopeId(scope)));
        let spelled = self
            .variables()
            .filter(|&variable| self.is_spelled(variable));
        let strings = spelled.flat_map(|one| self.all_values(input, one));
        let lengths = strings.filter_map(|(_, value)| Some(value.as_text()?.length()));
        lists
            .map(|list| list.len())
            .chain(lengths)
            .max()
            .unwrap_or(0)
    }
}
