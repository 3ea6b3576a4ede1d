//! The values that the conditions leave for one element, given those placed so far.

use super::state::{Attempt, Indices, View};
use crate::format::Int;
use crate::generate::interval::Interval;
use crate::generate::plan::MAX_DEPTH;
use crate::generate::term::{Term, UnknownId, relate};

impl Attempt<'_> {
    /// Drops from `values` what the conditions rule out for one element, given the values so far.
    pub fn narrow(&self, unknown: UnknownId, turn: usize, values: &Interval) -> Interval {
        let values = values.intersect(&self.domains.intervals[unknown]);
        let mut values = self.domains.snapped(unknown, values);
        let checks = &self.plan.unknowns[unknown].checks;
        if checks.is_empty() {
            return values;
        }
        let own = self.indices(self.plan.unknowns[unknown].axis, turn);
        for (position, subscripts) in checks {
            let Some(indices) = self.bind(subscripts, &own, [None; MAX_DEPTH]) else {
                continue;
            };
            let condition = &self.plan.conditions[*position];
            for indices in self
                .completions(*position, unknown, indices)
                .into_iter()
                .flatten()
            {
                let mut view = View::new(self, indices);
                view.target = Some((unknown, turn, values));
                let holds = relate(
                    &condition.left,
                    condition.relation,
                    &condition.right,
                    &mut view,
                );
                values = match view.target {
                    Some((_, _, values)) if holds && !values.is_empty() => values,
                    _ => return Interval::EMPTY,
                };
            }
        }
        self.domains.snapped(unknown, values)
    }

    /// Whether one element may have this value.
    pub fn allows(&self, unknown: UnknownId, turn: usize, value: &Int) -> bool {
        let own = &self.plan.unknowns[unknown];
        match (&own.members, own.checks.is_empty()) {
            (members, true) => {
                self.domains.intervals[unknown].contains(value)
                    && members
                        .as_ref()
                        .is_none_or(|all| all.binary_search(value).is_ok())
            }
            _ => !self
                .narrow(unknown, turn, &Interval::point(value.clone()))
                .is_empty(),
        }
    }

    /// The allowed value of one element that is nearest to `target`.
    pub fn nearest(&self, unknown: UnknownId, turn: usize, target: &Int) -> Option<Int> {
        if self.allows(unknown, turn, target) {
            return Some(target.clone());
        }
        self.domains.intervals[unknown]
            .nearest(target, |values| self.narrow(unknown, turn, &values))
    }

    /// The values of a condition's indices at which `subscripts` are `own`.
    fn bind(&self, subscripts: &[Term], own: &Indices, mut indices: Indices) -> Option<Indices> {
        for (subscript, &own) in subscripts.iter().zip(own) {
            let own = own?;
            let matches = match subscript.as_shifted_index() {
                Some((number, shift)) => {
                    let index = own.checked_sub(shift)?;
                    *indices[number].get_or_insert(index) == index
                }
                None => subscript.evaluate(&View::new(self, indices))? == Interval::point(own),
            };
            if !matches {
                return None;
            }
        }
        Some(indices)
    }

    /// In `A_i <= B_j`, an element of one list meets all of the other. Its extremes stand for them.
    fn completions(
        &self,
        condition: usize,
        own: UnknownId,
        indices: Indices,
    ) -> [Option<Indices>; 2] {
        let others = self.plan.conditions[condition].unknowns.iter();
        let completions = others.filter(|&&other| other != own).find_map(|&other| {
            let (unknown, extremes) = (&self.plan.unknowns[other], self.extremes[other]?);
            let (_, subscripts) = unknown.checks.iter().find(|check| check.0 == condition)?;
            let mut numbers = subscripts.iter().filter_map(Term::as_shifted_index);
            numbers
                .any(|(number, _)| indices[number].is_none())
                .then(|| {
                    extremes.map(|turn| {
                        self.bind(subscripts, &self.indices(unknown.axis, turn), indices)
                    })
                })
        });
        completions.unwrap_or([Some(indices), None])
    }
}
