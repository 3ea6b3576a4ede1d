//! A partly built input: the values drawn so far, those that the conditions leave for the next, and
//! the trait of what proposes them.

use std::borrow::Cow;
use std::ops::Range;

use super::interval::Interval;
use super::plan::{Group, Guard, MAX_DEPTH, Plan};
use super::propagate::{Conflict, Domains};
use super::term::{AxisId, Leaves, Narrow, Term, UnknownId};
use crate::format::{Int, Value};
use crate::random::Random;

/// A last guard against a length that the estimate of the input's size missed.
const MAX_TURNS: usize = 1 << 24;

/// The indices of a turn, as the statement counts them, or the values of a condition's indices.
pub(super) type Indices = [Option<i64>; MAX_DEPTH];

pub(super) struct Attempt<'a> {
    pub plan: &'a Plan,
    /// A single value is drawn once its interval is a point.
    pub domains: Domains<'a>,
    /// By axis: where the turns of each turn of its parent start, and then where they all end.
    /// Empty until the axis is laid out.
    starts: Vec<Vec<usize>>,
    /// By unknown and turn, for lists. `None` where there is no value, or none yet.
    pub lists: Vec<Vec<Option<Int>>>,
    /// By unknown: the turns of a finished list's least and greatest value.
    extremes: Vec<Option<[usize; 2]>>,
}

impl<'a> Attempt<'a> {
    pub fn new(domains: Domains<'a>) -> Self {
        let plan = domains.plan;
        Self {
            plan,
            domains,
            starts: vec![Vec::new(); plan.axes.len()],
            lists: vec![Vec::new(); plan.unknowns.len()],
            extremes: vec![None; plan.unknowns.len()],
        }
    }

    /// Forgets the last test case.
    pub fn start_case(&mut self, domains: &Domains<'a>) {
        self.domains = domains.clone();
        for (axis, starts) in self.plan.axes.iter().zip(&mut self.starts) {
            if axis.is_in_case {
                starts.clear();
            }
        }
        for unknown in (0..self.lists.len()).filter(|&one| self.plan.axis_of(one).is_in_case) {
            self.lists[unknown].clear();
            self.extremes[unknown] = None;
        }
    }

    /// Works out the turns of an axis. The values that its length depends on are drawn.
    pub fn lay_out(&mut self, id: AxisId) -> Result<(), Conflict> {
        let axis = &self.plan.axes[id];
        if axis.dimensions.is_empty() || !self.starts[id].is_empty() {
            return Ok(());
        }
        self.lay_out(axis.parent)?;
        let mut starts = Vec::with_capacity(1 + self.turn_count(axis.parent));
        starts.push(0);
        let mut end = 0usize;
        for turn in 0..self.turn_count(axis.parent) {
            if self.passes(&axis.guards, axis.parent, turn) {
                let count = self.value_at(&axis.count, axis.parent, turn);
                let count = count.and_then(|count| usize::try_from(count.to_i64()?).ok());
                end = count
                    .map(|count| end + count)
                    .filter(|&end| end <= MAX_TURNS)
                    .ok_or(Conflict(0))?;
            }
            starts.push(end);
        }
        self.starts[id] = starts;
        Ok(())
    }

    #[inline]
    pub fn turn_count(&self, axis: AxisId) -> usize {
        self.starts[axis].last().copied().unwrap_or(1)
    }

    /// The turns of an axis within one turn of its parent.
    pub fn row(&self, axis: AxisId, parent_turn: usize) -> Range<usize> {
        self.starts[axis][parent_turn]..self.starts[axis][parent_turn + 1]
    }

    pub fn rows(&self, axis: AxisId) -> impl Iterator<Item = Range<usize>> + Clone {
        self.starts[axis].windows(2).map(|ends| ends[0]..ends[1])
    }

    /// The turns of an unknown within one turn of an axis around it.
    pub fn turns_within(&self, unknown: UnknownId, outer: AxisId, turn: usize) -> Range<usize> {
        let inner = &self.plan.dimensions(unknown)[self.plan.axes[outer].dimensions.len()..];
        inner.iter().fold(turn..turn + 1, |turns, &axis| {
            self.starts[axis][turns.start]..self.starts[axis][turns.end]
        })
    }

    pub fn indices(&self, axis: AxisId, mut turn: usize) -> Indices {
        let mut indices = [None; MAX_DEPTH];
        for (number, &axis) in self.plan.axes[axis].dimensions.iter().enumerate().rev() {
            let starts = &self.starts[axis];
            let parent_turn = starts.partition_point(|&start| start <= turn) - 1;
            indices[number] =
                Some(self.plan.axes[axis].first + (turn - starts[parent_turn]) as i64);
            turn = parent_turn;
        }
        indices
    }

    #[inline]
    pub fn value(&self, unknown: UnknownId, turn: usize) -> Option<&Int> {
        match self.plan.is_list(unknown) {
            true => self.lists[unknown].get(turn)?.as_ref(),
            false => self.domains.intervals[unknown].as_point(),
        }
    }

    /// The value of a term of the layout in one turn of an axis.
    pub fn value_at(&self, term: &Term, axis: AxisId, turn: usize) -> Option<Int> {
        let view = View::new(self, self.indices(axis, turn));
        term.evaluate(&view)?.as_point().cloned()
    }

    /// Whether the unknown has a value in this turn, as far as is known.
    #[inline]
    pub fn occurs(&self, unknown: UnknownId, turn: usize) -> bool {
        let unknown = &self.plan.unknowns[unknown];
        unknown.guards.is_empty() || self.passes(&unknown.guards, unknown.axis, turn)
    }

    fn passes(&self, guards: &[Guard], axis: AxisId, turn: usize) -> bool {
        guards.iter().all(|guard| match guard {
            Guard::Kind(kind, kinds) => {
                let kind = self.value(*kind, turn).and_then(Int::to_i64);
                kind.is_none_or(|kind| kinds.contains(&kind))
            }
            Guard::NonZero(term) => self.value_at(term, axis, turn) != Some(Int::ZERO),
        })
    }

    /// The turns in which a list has a value.
    pub fn occurrences(&self, unknown: UnknownId, turns: Range<usize>) -> Vec<usize> {
        let mut turns = Vec::from_iter(turns);
        turns.retain(|&turn| self.occurs(unknown, turn));
        turns
    }

    /// Makes room for a list's values.
    pub fn open(&mut self, unknown: UnknownId) -> Result<(), Conflict> {
        let axis = self.plan.unknowns[unknown].axis;
        self.lay_out(axis)?;
        self.lists[unknown] = vec![None; self.turn_count(axis)];
        Ok(())
    }

    pub fn finish(&mut self, unknown: UnknownId) {
        if !self.plan.unknowns[unknown].checks.is_empty() {
            let values = self.lists[unknown]
                .iter()
                .zip(0..)
                .filter(|pair| pair.0.is_some());
            let extremes = values.clone().min().zip(values.max());
            self.extremes[unknown] = extremes.map(|(least, greatest)| [least.1, greatest.1]);
        }
    }
}

/// The values at given indices, with one element still open to narrowing.
struct View<'a, 'b> {
    attempt: &'b Attempt<'a>,
    indices: Indices,
    pub target: Option<(UnknownId, usize, Interval)>,
}

enum Place {
    Turn(usize),
    Undecided,
    Missing,
}

impl<'a, 'b> View<'a, 'b> {
    pub fn new(attempt: &'b Attempt<'a>, indices: Indices) -> Self {
        Self {
            attempt,
            indices,
            target: None,
        }
    }

    fn locate(&self, unknown: UnknownId, subscripts: &[Term]) -> Place {
        let mut turn = 0;
        for (&axis, subscript) in self.attempt.plan.dimensions(unknown).iter().zip(subscripts) {
            let index = match subscript.as_shifted_index() {
                Some((number, shift)) => {
                    self.indices[number].map(|index| index.saturating_add(shift))
                }
                None => subscript
                    .evaluate(self)
                    .and_then(|index| index.as_point()?.to_i64()),
            };
            let Some(index) = index.filter(|_| !self.attempt.starts[axis].is_empty()) else {
                return Place::Undecided;
            };
            let offset = usize::try_from(index.saturating_sub(self.attempt.plan.axes[axis].first));
            match offset
                .ok()
                .and_then(|offset| self.attempt.row(axis, turn).nth(offset))
            {
                Some(inner) => turn = inner,
                None => return Place::Missing,
            }
        }
        Place::Turn(turn)
    }
}

impl Leaves for View<'_, '_> {
    fn get(&self, leaf: &Term) -> Option<Interval> {
        let attempt = self.attempt;
        let known = match leaf {
            Term::Index(number, _) => self.indices[*number].map(Interval::point),
            Term::Element(unknown, subscripts) => {
                match (self.locate(*unknown, subscripts), &self.target) {
                    (Place::Undecided, _) => None,
                    (Place::Turn(turn), Some(target))
                        if (target.0, target.1) == (*unknown, turn) =>
                    {
                        Some(target.2.clone())
                    }
                    (Place::Turn(turn), _) if attempt.occurs(*unknown, turn) => {
                        attempt.value(*unknown, turn).cloned().map(Interval::point)
                    }
                    _ => return None,
                }
            }
            _ => None,
        };
        known.or_else(|| attempt.domains.get(leaf))
    }
}

impl Narrow for View<'_, '_> {
    fn restrict(&mut self, unknown: UnknownId, subscripts: &[Term], to: Interval) -> bool {
        if let Place::Turn(turn) = self.locate(unknown, subscripts)
            && let Some(target) = self
                .target
                .as_mut()
                .filter(|one| (one.0, one.1) == (unknown, turn))
        {
            target.2 = to;
        }
        true
    }
}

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
                let holds = condition.narrow(&mut view);
                values = match view.target {
                    Some((_, _, values)) if holds && !values.is_empty() => values,
                    _ => return Interval::EMPTY,
                };
            }
        }
        self.domains.snapped(unknown, values)
    }

    /// Whether one element may have this value.
    #[inline]
    pub fn allows(&self, unknown: UnknownId, turn: usize, value: &Int) -> bool {
        let own = &self.plan.unknowns[unknown];
        match (&own.members, own.checks.is_empty()) {
            (members, true) => {
                self.domains.intervals[unknown].contains(value)
                    && members
                        .as_ref()
                        .is_none_or(|all| all.binary_search(value).is_ok())
                    && own.property.is_none_or(|it| {
                        !it.is_of_numbers() || it.holds(&Value::Integer(value.clone()))
                    })
            }
            _ => !self
                .narrow(unknown, turn, &Interval::point(value.clone()))
                .is_empty(),
        }
    }

    /// The values that a list must cover, if it has room for at most `room`.
    pub fn values_to_cover(&self, unknown: UnknownId, room: usize) -> Vec<Int> {
        let all = &self.domains.intervals[unknown];
        let numbers = (0..room)
            .map(|step| &all.low() + &step.into())
            .take_while(|it| all.contains(it));
        self.domains
            .choices(unknown)
            .map_or_else(|| numbers.collect(), Cow::into_owned)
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

pub(super) trait Proposer {
    fn repair(&self) -> Repair;

    /// Called before the values outside the test cases, and before those of each case. It may
    /// narrow the domains.
    fn start(&mut self, _domains: &mut Domains, _case: Option<&Case>, _random: &mut Random) {}

    fn single(
        &mut self,
        attempt: &Attempt,
        unknown: UnknownId,
        random: &mut Random,
    ) -> Result<Int, Conflict>;

    /// For each list of the group, a value for each of `turns`.
    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        random: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict>;
}

/// What becomes of a proposal that breaks a constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repair {
    /// Another value is drawn, so that values do not pile up at their bounds.
    Redraw,
    Nearest,
    /// The attempt fails. Such a source puts the values of lists into the attempt itself.
    Never,
}

pub(super) struct Case {
    pub index: usize,
    /// For each total over the cases: this case's part, and what it is if the rest is split evenly.
    pub even_shares: Vec<(UnknownId, Int)>,
}
