//! Sums, counts and lengths, as unknowns that are tied to the values they add up.

use super::compiler::Compiler;
use crate::format::{Int, Operator, Relation};
use crate::generate::interval::Interval;
use crate::generate::plan::{AppliesTo, Guard, Meaning, ROOT, Tally};
use crate::generate::term::{Term, UnknownId};

impl Compiler<'_> {
    /// The sum of the values with these first subscripts, or how many of them are `counted`.
    pub fn tally(
        &mut self,
        source: UnknownId,
        counted: Option<Int>,
        subscripts: Vec<Term>,
    ) -> Option<Term> {
        let dimensions = self.plan.dimensions(source);
        let axis = self.plan.axes[*dimensions.get(subscripts.len())?].parent;
        let is_same = |tally: &&Tally| {
            let own_axis = self.plan.unknowns[tally.result].axis;
            (tally.source, &tally.counted, own_axis) == (source, &counted, axis)
        };
        if let Some(same) = self.plan.tallies.iter().find(is_same) {
            return Some(Term::Element(same.result, subscripts));
        }
        let result = self.add_hidden(Meaning::Derived, axis);
        let mut size = self.size(source, subscripts.len());
        if self.plan.guards(source).next().is_some() {
            size = size * Term::Constant(Interval::new(Int::ZERO, Int::ONE));
        }
        match &counted {
            None => self.tie_sum(result, source, size, AppliesTo::Intervals),
            Some(_) => {
                self.plan.intervals[result] = Interval::NATURAL;
                self.require_at_most(self.plan.element(result), size);
            }
        }
        self.plan.tallies.push(Tally {
            source,
            counted,
            result,
        });
        Some(Term::Element(result, subscripts))
    }

    /// Bounds a sum of `size` values by them, and each of them by the sum.
    fn tie_sum(&mut self, sum: UnknownId, source: UnknownId, size: Term, applies_to: AppliesTo) {
        let others = (size.clone() - 1).with(Operator::Max, 0) * Term::Any(source);
        let one_and_others = self.plan.element(source) + others;
        let whole_applies_to = match applies_to {
            AppliesTo::Intervals => AppliesTo::Elements,
            _ => applies_to,
        };
        let (sum, all) = (self.plan.element(sum), size * Term::Any(source));
        self.require_of(sum.clone(), Relation::Equal, all, whole_applies_to);
        self.require_of(sum, Relation::Equal, one_and_others, applies_to);
    }

    /// The sum of a term over all of its indices and all test cases.
    pub fn total(&mut self, term: Term) -> Option<Term> {
        let in_case = self.sum_over_indices(term)?;
        let is_in_case = |(unknown, _)| self.plan.axis_of(unknown).is_in_case;
        let Some(cases) = self
            .plan
            .cases
            .filter(|_| in_case.elements().any(is_in_case))
        else {
            return Some(in_case);
        };
        let part = self.add_hidden(Meaning::Derived, cases);
        let whole = self.add_hidden(Meaning::Derived, ROOT);
        self.require_of(
            self.plan.element(part),
            Relation::Equal,
            in_case,
            AppliesTo::Intervals,
        );
        self.tie_sum(
            whole,
            part,
            self.plan.axes[cases].count.clone(),
            AppliesTo::AllCases,
        );
        self.plan.totals.push((part, whole));
        Some(self.plan.element(whole))
    }

    fn sum_over_indices(&mut self, term: Term) -> Option<Term> {
        let lists = term
            .elements()
            .filter(|(_, subscripts)| !subscripts.is_empty());
        let Some((deepest, _)) = lists.max_by_key(|(_, subscripts)| subscripts.len()) else {
            return Some(term);
        };
        if self.plan.as_element(&term).is_some() {
            return self.tally(deepest, None, Vec::new());
        }
        // Each element stays within a share that is drawn first. That meets any upper bound.
        let share = self.add_hidden(Meaning::Share, self.plan.unknowns[deepest].axis);
        self.require_at_most(term.clone(), self.plan.element(share));
        let any = term.map_leaves(&mut |leaf| match leaf {
            Term::Element(unknown, _) => Term::Any(*unknown),
            _ => leaf.clone(),
        });
        self.require_of(
            self.plan.element(share),
            Relation::LessOrEqual,
            any,
            AppliesTo::Intervals,
        );
        self.tally(share, None, Vec::new())
    }

    /// The total of the sum of two values in each test case, if both terms are totals.
    pub fn joint_total(&mut self, left: &Term, right: &Term) -> Option<Term> {
        let part = |term| {
            let whole = self.plan.as_element(term)?;
            let &(part, _) = self.plan.totals.iter().find(|total| total.1 == whole)?;
            Some(self.plan.element(part))
        };
        self.total(part(left)? + part(right)?)
    }

    /// How many values have these first subscripts.
    pub fn length(&mut self, unknown: UnknownId, subscripts: Vec<Term>) -> Option<Term> {
        if let [Guard::Kind(kind, kinds)] = &self.plan.unknowns[unknown].guards.clone()[..] {
            return kinds.iter().try_fold(Term::from(0), |sum, &one| {
                Some(sum + self.tally(*kind, Some(one.into()), subscripts.clone())?)
            });
        }
        let size = self.size(unknown, subscripts.len());
        Some(size.map_leaves(&mut |leaf| match leaf {
            Term::Element(inner, own) => Term::Element(*inner, subscripts[..own.len()].to_vec()),
            _ => leaf.clone(),
        }))
    }

    /// The counts of different values in one list must fit in it together.
    pub fn bound_counts_together(&mut self) {
        let counts = self
            .plan
            .tallies
            .iter()
            .filter(|tally| tally.counted.is_some());
        let key = |tally: &Tally| (tally.source, self.plan.unknowns[tally.result].axis);
        let mut counts: Vec<_> = counts.map(|tally| (key(tally), tally.result)).collect();
        counts.sort_unstable();
        for together in counts.chunk_by(|a, b| a.0 == b.0) {
            let (source, axis) = together[0].0;
            let results = together
                .iter()
                .map(|&(_, result)| self.plan.element(result));
            let sum = results.fold(Term::from(0), |sum, result| sum + result);
            let size = self.size(source, self.plan.axes[axis].dimensions.len());
            let members = self.plan.unknowns[source].members.as_ref();
            let is_all = members.is_some_and(|members| members.len() == together.len())
                && self.plan.guards(source).next().is_none();
            let relation = if is_all {
                Relation::Equal
            } else {
                Relation::LessOrEqual
            };
            self.require(sum, relation, size);
        }
    }
}
