//! Comparisons as conditions.

use super::compiler::Compiler;
use crate::format::generate::interval::Interval;
use crate::format::generate::plan::{Reach, Role, code};
use crate::format::{Expr, Relation, Rule};

impl Compiler<'_> {
    pub fn add_rules(&mut self) {
        let from_layout = self.plan.conditions.len();
        for constraint in &self.schema.format.constraints {
            self.line = constraint.line;
            if let Rule::Compare(left, relation, right) = &constraint.rule {
                self.compare(left, *relation, right);
            }
        }
        self.keep_open_repeats_from_being_empty(from_layout);
    }

    fn compare(&mut self, left: &Expr, relation: Relation, right: &Expr) {
        if relation == Relation::NotEqual && (self.forbid(left, right) || self.forbid(right, left))
        {
            return;
        }
        self.find_index_axes([left, right]);
        if let Some((left, right)) = self.sides(left, right) {
            self.require(left, relation, right, Reach::Elements);
        }
    }

    /// Whether this is a string and a word that it must not be.
    fn forbid(&mut self, string: &Expr, word: &Expr) -> bool {
        if let (Some(variable), Expr::Text(word)) = (self.schema.whole_variable(string), word)
            && self.schema.is_spelled(variable)
            && let Some(characters) = self.innermost(variable)
        {
            let forbidden = &mut self.plan.unknowns[characters].forbidden_rows;
            forbidden.push(word.chars().map(code).collect());
            return true;
        }
        false
    }

    fn find_index_axes(&mut self, sides: [&Expr; 2]) {
        self.index_axes.clear();
        for part in sides.into_iter().flat_map(Expr::parts) {
            let (Expr::Element(variable, subscripts) | Expr::Aggregate(_, variable, subscripts)) =
                part
            else {
                continue;
            };
            let dimensions = self
                .innermost(*variable)
                .map(|one| self.plan.dimensions(one).to_vec());
            for (subscript, axis) in subscripts.iter().zip(dimensions.unwrap_or_default()) {
                if let Expr::Index(number) = *subscript {
                    self.index_axes
                        .resize(self.index_axes.len().max(number + 1), None);
                    self.index_axes[number].get_or_insert(axis);
                }
            }
        }
    }

    /// A statement that does not say so seldom means to allow no test case, or an empty list.
    fn keep_open_repeats_from_being_empty(&mut self, first_stated: usize) {
        for (id, unknown) in self.plan.unknowns.iter().enumerate() {
            let mut stated = self.plan.conditions[first_stated..].iter();
            let is_stated = stated.any(|condition| {
                condition.relation != Relation::NotEqual
                    && (self.plan.as_element(&condition.right) == Some(id)
                        || condition.relation == Relation::Equal
                            && condition.unknowns.contains(&id))
            });
            if unknown.role == Role::Turns && !is_stated {
                self.plan.intervals[id] = Interval::POSITIVE;
            }
        }
    }
}
