//! A plan under construction, and adding unknowns and conditions to it.

use crate::format::{Int, Relation, Schema};
use crate::generate::interval::Interval;
use crate::generate::plan::{AppliesTo, Axis, Condition, Guard, Meaning, Plan, ROOT, Unknown, bit};
use crate::generate::term::{AxisId, Term, UnknownId};

pub(super) struct Compiler<'a> {
    pub schema: &'a Schema,
    pub plan: Plan,
    /// The line of the spec that the conditions being added come from.
    pub line: usize,
    /// The axis of each index of the rule or repeat being added.
    pub index_axes: Vec<Option<AxisId>>,
}

impl<'a> Compiler<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let root = Axis {
            parent: ROOT,
            first: 0,
            count: 1.into(),
            guards: Vec::new(),
            dimensions: Vec::new(),
            is_in_case: false,
        };
        let plan = Plan {
            axes: vec![root],
            variables: vec![UnknownId::MAX; schema.format.variables.len()],
            choices: vec![0; schema.choices.len()],
            scopes: vec![ROOT; schema.scopes.len()],
            ..Plan::default()
        };
        Self {
            schema,
            plan,
            line: 0,
            index_axes: Vec::new(),
        }
    }

    pub fn add(&mut self, unknown: Unknown, interval: Interval) -> UnknownId {
        self.plan.unknowns.push(unknown);
        self.plan.intervals.push(interval);
        self.plan.unknowns.len() - 1
    }

    /// An unknown that is not written in the input.
    pub fn add_hidden(&mut self, meaning: Meaning, axis: AxisId) -> UnknownId {
        let unknown = Unknown {
            meaning,
            axis,
            line: self.line,
            ..Unknown::default()
        };
        self.add(unknown, Interval::ALL)
    }

    /// Keeps those of the unknown's members that are also in `allowed`.
    pub fn allow_only(&mut self, unknown: UnknownId, mut allowed: Vec<Int>) {
        allowed.sort();
        allowed.dedup();
        let members = &mut self.plan.unknowns[unknown].members;
        allowed.retain(|one| {
            members
                .as_ref()
                .is_none_or(|all| all.binary_search(one).is_ok())
        });
        self.plan.intervals[unknown] = Interval::spanning(&allowed);
        *members = Some(allowed);
    }

    pub fn require(&mut self, left: Term, relation: Relation, right: Term, applies_to: AppliesTo) {
        let elements: Vec<_> = left.elements().chain(right.elements()).collect();
        let mut unknowns: Vec<_> = elements.iter().map(|&(unknown, _)| unknown).collect();
        unknowns.sort_unstable();
        unknowns.dedup();
        let cover = |&unknown| Some((unknown, self.axes_needed_to_cover(unknown, &elements)?));
        let covers: Vec<(UnknownId, Vec<AxisId>)> = unknowns.iter().filter_map(cover).collect();
        let counts = covers
            .iter()
            .flat_map(|cover| &cover.1)
            .map(|&axis| &self.plan.axes[axis].count);
        let watched = counts
            .chain([&left, &right])
            .fold(0, |bits, term| bits | self.watched(term));
        self.plan.conditions.push(Condition {
            left,
            relation,
            right,
            line: self.line,
            applies_to,
            covers,
            unknowns,
            watched,
        });
    }

    fn watched(&self, term: &Term) -> u128 {
        term.parts().into_iter().fold(0, |bits, part| match *part {
            Term::Element(unknown, _) | Term::Any(unknown) | Term::Variety(unknown) => {
                bits | bit(unknown)
            }
            Term::Index(_, Some(axis)) => bits | self.watched(&self.plan.axes[axis].count),
            _ => bits,
        })
    }

    pub fn require_at_most(&mut self, left: impl Into<Term>, right: impl Into<Term>) {
        self.require(
            left.into(),
            Relation::LessOrEqual,
            right.into(),
            AppliesTo::Elements,
        );
    }

    /// A condition speaks of every value of `unknown` if, for each of them, the other elements
    /// exist. That is so once the returned axes have a turn.
    fn axes_needed_to_cover(
        &self,
        unknown: UnknownId,
        elements: &[(UnknownId, &[Term])],
    ) -> Option<Vec<AxisId>> {
        let plan = &self.plan;
        let mut own = elements.iter().filter(|element| element.0 == unknown);
        let &(_, subscripts) = own.next()?;
        let mut bound: Vec<(usize, AxisId)> = Vec::new();
        for (subscript, &axis) in subscripts.iter().zip(plan.dimensions(unknown)) {
            let (number, shift) = subscript.as_shifted_index()?;
            if shift != 0 || bound.iter().any(|known| known.0 == number) {
                return None;
            }
            bound.push((number, axis));
        }
        if own.any(|element| element.1 != subscripts) {
            return None;
        }
        let mut needed = Vec::new();
        for &(other, subscripts) in elements {
            let is_implied = |guard| plan.guards(unknown).any(|own| implies(own, guard));
            if !plan.guards(other).all(is_implied) {
                return None;
            }
            if plan.axis_of(other).is_in_case && !plan.axis_of(unknown).is_in_case {
                needed.extend(plan.cases);
            }
            for (subscript, &axis) in subscripts.iter().zip(plan.dimensions(other)) {
                match subscript.as_shifted_index() {
                    Some((number, 0)) if bound.contains(&(number, axis)) => {}
                    Some((number, 0)) if bound.iter().all(|one| one.0 != number) => {
                        needed.push(axis)
                    }
                    None if !has_index(subscript) => needed.push(axis),
                    _ => return None,
                }
            }
        }
        Some(needed)
    }

    /// The turns of an unknown within one turn of its first `depth` axes.
    pub fn size(&self, unknown: UnknownId, depth: usize) -> Term {
        let axes = self.plan.dimensions(unknown).iter().skip(depth);
        axes.fold(1.into(), |size: Term, &axis| {
            size * self.plan.axes[axis]
                .count
                .map_leaves(&mut |leaf| match leaf {
                    Term::Element(inner, subscripts) if subscripts.len() > depth => {
                        Term::Any(*inner)
                    }
                    _ => leaf.clone(),
                })
        })
    }
}

pub(super) fn has_index(term: &Term) -> bool {
    (term.parts().iter()).any(|part| matches!(part, Term::Index(..)))
}

fn implies(guard: &Guard, other: &Guard) -> bool {
    match (guard, other) {
        (Guard::Kind(a, some), Guard::Kind(b, all)) => {
            a == b && some.iter().all(|kind| all.contains(kind))
        }
        _ => guard == other,
    }
}
