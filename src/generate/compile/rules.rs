//! Comparisons as conditions, and the conditions that statements leave unsaid.

use super::compiler::{Compiler, has_index};
use crate::format::{
    Aggregate, Comparison, Expr, Int, Item, Operator, Property, Relation, Rule, Side, VariableId,
    negated,
};
use crate::generate::interval::Interval;
use crate::generate::plan::{Meaning, code};
use crate::generate::term::Term;

/// How many derived links of chains are followed further.
const MAX_DERIVED: usize = 256;

impl Compiler<'_> {
    pub fn add_rules(&mut self) {
        let from_layout = self.plan.conditions.len();
        for constraint in &self.schema.format.constraints {
            self.line = constraint.line;
            match constraint.rule {
                Rule::Compare(ref left, relation, ref right) => self.compare(left, relation, right),
                Rule::If(ref conditions, ref claim) => {
                    self.find_index_axes(constraint.rule.sides());
                    self.require_if(conditions, claim);
                }
                Rule::Each(property, variable) => self.add_property(property, variable),
                Rule::Covers(variable) => self.add_covering(variable),
                _ => {}
            }
        }
        self.keep_open_repeats_from_being_empty(from_layout);
        self.shorten_chains();
        self.mark_equal_sizes();
        self.note_strides();
    }

    fn compare(&mut self, left: &Expr, relation: Relation, right: &Expr) {
        if relation == Relation::NotEqual && (self.forbid(left, right) || self.forbid(right, left))
        {
            return;
        }
        if let (Expr::Element(one, here), Relation::NotEqual, Expr::Element(other, there)) =
            (left, relation, right)
            && matches!((&here[..], &there[..]), ([Expr::Index(i)], [Expr::Index(j)]) if i != j)
            && let (Some(one), Some(other)) = (self.unknown(*one), self.unknown(*other))
            && self.plan.unknowns[one].meaning == Meaning::Integer
        {
            self.plan.unknowns[one].differs_from.push(other);
            self.plan.unknowns[other].differs_from.push(one);
        }
        if let (Expr::Aggregate(Aggregate::Gcd, list, _), Relation::Equal) = (left, relation) {
            self.plan.unknowns[self.plan.variables[list.0]].is_coprime =
                *right == Expr::Integer(1.into());
        }
        if let Expr::Aggregate(Aggregate::Underflows(kinds), list, _) = left
            && *right == Expr::Integer(0.into())
            && let Some(choice) = self.schema.facts(*list).choice
        {
            self.plan.unknowns[self.plan.choices[choice.0]].pile = Some(kinds.map(Int::from));
        }
        self.find_index_axes(vec![left, right]);
        if let Some((left, right)) = self.sides(left, right) {
            self.require(left, relation, right);
        }
    }

    /// A condition fails, or the claim holds. Each becomes a number that is at most 0 if it is so.
    fn require_if(&mut self, conditions: &[Comparison], claim: &Comparison) -> Option<()> {
        let mut excesses = Vec::new();
        for (left, relation, right) in conditions
            .iter()
            .cloned()
            .map(negated)
            .chain([claim.clone()])
        {
            let (left, right) = self.sides(&left, &right)?;
            let difference = left - right;
            excesses.push(match relation {
                Relation::LessOrEqual => difference,
                Relation::Less => difference + 1,
                Relation::Equal => Term::Abs(difference.into()),
                Relation::NotEqual => Term::from(1) - Term::Abs(difference.into()),
            });
        }
        let least = excesses
            .into_iter()
            .reduce(|one, other| one.with(Operator::Min, other))?;
        self.require_at_most(least, 0);
        Some(())
    }

    fn add_property(&mut self, property: Property, variable: VariableId) {
        let Some(unknown) = self.innermost(variable) else {
            return;
        };
        self.plan.unknowns[unknown].property = Some(property);
        let value = self.plan.element(self.plan.variables[variable.0]);
        let alphabet = self.schema.facts(variable).alphabet.as_deref();
        match property {
            Property::Prime => self.require_at_most(2, value),
            Property::PowerOf(_) => self.require_at_most(1, value),
            Property::Balanced if alphabet.is_some_and(Property::are_all_brackets) => {
                self.require(
                    value.with(Operator::Remainder, 2),
                    Relation::Equal,
                    0.into(),
                );
            }
            _ => {}
        }
    }

    /// A list needs room for all of its possible values.
    fn add_covering(&mut self, variable: VariableId) {
        let Some(unknown) = self.innermost(variable) else {
            return;
        };
        let own = &mut self.plan.unknowns[unknown];
        (own.covers_all, own.is_label) = (true, true);
        let listed = own
            .members
            .as_ref()
            .map(|all| Term::from(Int::from(all.len())));
        let [low, high] =
            [Side::Lower, Side::Upper].map(|side| self.vertex_bound([variable; 2], side));
        if let Some(count) = listed.or(low.zip(high).map(|(low, high)| high - low + 1)) {
            self.require_at_most(count, self.size(unknown, 0));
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

    /// Keeps the values that start a turn from spelling the sentinel.
    pub fn avoid_sentinel(&mut self, body: &[Item], sentinel: &str) {
        let mut words = sentinel.split_whitespace();
        let mut distance = Term::from(0);
        for item in body {
            let variable = match item {
                Item::Literal(text) if text.trim().is_empty() => continue,
                Item::Value(variable) => variable,
                _ if words.next().is_none() => break,
                _ => return,
            };
            let Some(word) = words.next() else { break };
            let unknown = self.plan.variables[variable.0];
            if let Meaning::Length(characters) = self.plan.unknowns[unknown].meaning {
                let forbidden = &mut self.plan.unknowns[characters].forbidden_rows;
                return forbidden.push(word.chars().map(code).collect());
            }
            let Some(value) = self.value_of(unknown, word) else {
                return;
            };
            distance = distance + Term::Abs(Box::new(self.plan.element(unknown) - value));
        }
        if distance.as_i64().is_none() {
            self.require_at_most(1, distance);
        }
    }

    fn find_index_axes(&mut self, sides: Vec<&Expr>) {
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

    /// An interval speaks of a whole list, so it cannot pass a bound along `A_1 = A_N = 0`. Each
    /// link of such a chain is joined to its end instead.
    fn shorten_chains(&mut self) {
        let mut links = Vec::new();
        for one in self.plan.orderings() {
            links.push((one.left.clone(), one.relation, one.right.clone(), one.line));
            if one.relation == Relation::Equal {
                links.push((one.right.clone(), one.relation, one.left.clone(), one.line));
            }
        }
        let is_picked = |term: &Term| {
            matches!(term, Term::Element(_, at) if !at.is_empty()) && !has_index(term)
        };
        let is_end = |term: &Term| term.elements().all(|(_, at)| at.is_empty());
        let (stated, mut next) = (links.len(), 0);
        while let Some((a, first, b, line)) = links
            .get(next)
            .filter(|_| next < stated + MAX_DERIVED)
            .cloned()
        {
            next += 1;
            for position in 0..stated {
                let (c, second, d, _) = links[position].clone();
                let (left, right) = match () {
                    _ if is_end(&a) && is_picked(&b) && b == c && is_picked(&d) => (a.clone(), d),
                    _ if is_end(&b) && is_picked(&a) && a == d && is_picked(&c) => (c, b.clone()),
                    _ => continue,
                };
                let relation = if first == Relation::Equal || second == Relation::Less {
                    second
                } else {
                    first
                };
                if !links
                    .iter()
                    .any(|link| (&link.0, link.1, &link.2) == (&left, relation, &right))
                {
                    links.push((left, relation, right, line));
                }
            }
        }
        for (left, relation, right, line) in links.into_iter().skip(stated) {
            self.line = line;
            self.require(left, relation, right);
        }
    }

    /// The `W` of `|S_i| = W` sets a length as much as one in the layout does.
    fn mark_equal_sizes(&mut self) {
        let plan = &mut self.plan;
        for condition in Vec::from_iter(plan.equations().cloned()) {
            let sides = [&condition.left, &condition.right].map(|side| plan.as_element(side));
            if sides
                .into_iter()
                .flatten()
                .any(|side| plan.unknowns[side].is_size)
            {
                for &unknown in &condition.unknowns {
                    let unknown = &mut plan.unknowns[unknown];
                    unknown.is_size |= unknown.meaning == Meaning::Integer;
                }
            }
        }
    }

    fn note_strides(&mut self) {
        let plan = &mut self.plan;
        for condition in Vec::from_iter(plan.equations().cloned()) {
            if let (Term::Binary(Operator::Remainder, element, divisor), Term::Constant(_)) =
                (&condition.left, &condition.right)
                && let Some(unknown) = plan.as_element(element)
            {
                plan.unknowns[unknown].stride = divisor.as_i64().filter(|&divisor| divisor > 0);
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
            if unknown.meaning == Meaning::Turns && !is_stated {
                self.plan.intervals[id] = Interval::POSITIVE;
            }
        }
    }
}
