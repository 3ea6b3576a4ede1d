//! Narrowing the interval of every unknown by the conditions, until nothing changes.

use std::borrow::Cow;
use std::hash::Hasher;
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHasher};

use super::interval::Interval;
use super::plan::{AppliesTo, Condition, Graph, Guard, Meaning, Plan, bit};
use super::term::{AxisId, Leaves, Narrow, Term, UnknownId};
use crate::format::Int;

/// Some conditions move each other's bounds by one a round, and would take too long to settle.
const MAX_ROUNDS: usize = 12;

const MEMO_SLOTS: u64 = 1024;

/// The last propagation in each of [`MEMO_SLOTS`] slots. It changes no result.
pub(super) type Memo = Mutex<FxHashMap<u64, Propagation>>;

#[derive(Default)]
pub(super) struct Propagation {
    before: Vec<Interval>,
    /// The other fields of the domains before it.
    flags: (bool, u128),
    succeeds: bool,
    after: Vec<Interval>,
    changed: u128,
}

/// No value is left. It holds the line of the spec that showed it, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Conflict(pub usize);

/// For each unknown, an interval that holds all of its values. An empty one means that the unknown
/// must not occur.
#[derive(Clone)]
pub(super) struct Domains<'a> {
    pub plan: &'a Plan,
    pub intervals: Vec<Interval>,
    /// The intervals of a test case's unknowns speak of one case, not of all.
    pub is_in_case: bool,
    /// The unknowns whose change has not been propagated yet.
    changed: u128,
}

impl Leaves for Domains<'_> {
    fn get(&self, leaf: &Term) -> Option<Interval> {
        Some(match *leaf {
            Term::Element(unknown, _) => {
                Some(self.intervals[unknown].clone()).filter(|values| !values.is_empty())?
            }
            Term::Any(unknown) if self.intervals[unknown].is_empty() => Interval::point(Int::ZERO),
            Term::Any(unknown) => self.intervals[unknown].clone(),
            Term::Variety(unknown) => self.variety(unknown),
            Term::Index(_, Some(axis)) => {
                let offsets = self.count(axis).shifted(-1).or_less();
                let offsets = Some(offsets.intersect(&Interval::NATURAL));
                (offsets.filter(|offsets| !offsets.is_empty())?).shifted(self.plan.axes[axis].first)
            }
            _ => Interval::ALL,
        })
    }
}

/// Lets a condition narrow the unknowns that it covers, or with `None`, a term narrow any.
struct Narrowing<'a, 'b> {
    domains: &'b mut Domains<'a>,
    condition: Option<&'a Condition>,
}

impl Leaves for Narrowing<'_, '_> {
    fn get(&self, leaf: &Term) -> Option<Interval> {
        self.domains.get(leaf)
    }
}

impl Narrow for Narrowing<'_, '_> {
    fn restrict(&mut self, unknown: UnknownId, _: &[Term], to: Interval) -> bool {
        let is_covered = |condition| self.domains.covered(condition).any(|one| one == unknown);
        if !self.condition.is_none_or(is_covered) {
            return true;
        }

        self.domains.limit(unknown, &to)
    }
}

impl<'a> Domains<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            intervals: plan.intervals.clone(),
            is_in_case: false,
            changed: u128::MAX,
        }
    }

    /// The turns of an axis for one turn of its parent.
    pub fn count(&self, axis: AxisId) -> Interval {
        let count = self.plan.axes[axis].count.evaluate(self);
        count.unwrap_or(Interval::point(Int::ZERO))
    }

    /// The least product of the counts of these axes.
    pub fn least_turns(&self, axes: impl Iterator<Item = AxisId>) -> usize {
        let counts = axes.map(|axis| self.count(axis).low().to_i64().unwrap_or(0).max(0) as usize);
        counts.fold(1, usize::saturating_mul)
    }

    /// The first vertex of a graph and the number of its vertices, if it has any.
    pub fn vertices(&self, graph: &Graph) -> Option<(Int, usize)> {
        let (first, last) = (
            graph.first_vertex.evaluate(self)?,
            graph.last_vertex.evaluate(self)?,
        );
        let count = Interval::new(first.high(), last.low()).width();
        let count = count.to_i64().unwrap_or(i64::MAX).min(1 << 62);
        Some((
            first.high(),
            usize::try_from(count).ok().filter(|&count| count > 0)?,
        ))
    }

    /// Those of the unknown's listed values that lie in `interval`.
    fn members(&self, unknown: UnknownId, interval: &Interval) -> Option<&'a [Int]> {
        let members = self.plan.unknowns[unknown].members.as_ref()?;
        let (low, high) = (interval.low(), interval.high());
        let start = members.partition_point(|member| interval.has_low() && *member < low);
        let end = members.partition_point(|member| !interval.has_high() || *member <= high);
        Some(&members[start..end.max(start)])
    }

    /// Moves the ends of `interval` inward to values that the unknown may take.
    pub fn snapped(&self, unknown: UnknownId, interval: Interval) -> Interval {
        let interval = self
            .members(unknown, &interval)
            .map_or(interval, Interval::spanning);
        match self.plan.unknowns[unknown].property {
            Some(property)
                if property.is_of_numbers() && interval.has_high() && !interval.is_empty() =>
            {
                let low = property.at_or_above(&interval.low());
                let ends = low.zip(property.at_or_below(&interval.high()));
                ends.map_or(Interval::EMPTY, |(low, high)| Interval::new(low, high))
            }
            _ => interval,
        }
    }

    /// Whether any value is left. Nothing is propagated.
    pub fn limit(&mut self, unknown: UnknownId, to: &Interval) -> bool {
        let narrowed = self.snapped(unknown, self.intervals[unknown].intersect(to));
        if narrowed != self.intervals[unknown] && !self.intervals[unknown].is_empty() {
            self.intervals[unknown] = narrowed;
            self.changed |= bit(unknown);
        }
        !self.intervals[unknown].is_empty()
    }

    /// Narrows every unknown in `term`, for all of its values. Nothing is propagated.
    pub fn limit_term(&mut self, term: &Term, to: &Interval) -> bool {
        let mut narrowing = Narrowing {
            domains: self,
            condition: None,
        };
        term.narrow(to, &mut narrowing)
    }

    /// The domains after a change and its consequences, if they are free of conflict.
    pub fn assuming(&self, change: impl FnOnce(&mut Self) -> bool) -> Option<Self> {
        let mut domains = self.clone();
        (change(&mut domains) && domains.propagate_or_recall()).then_some(domains)
    }

    /// Whether propagation meets no conflict. Most inputs have sizes that earlier ones had.
    fn propagate_or_recall(&mut self) -> bool {
        let plan = self.plan;
        // Another thread's turn is not waited for.
        let (Some(slot), Ok(mut memo)) = (self.slot(), plan.memo.try_lock()) else {
            return self.propagate().is_ok();
        };
        let known = memo.entry(slot).or_default();
        let flags = (self.is_in_case, self.changed);
        if !known.before.is_empty() && known.flags == flags && known.before == self.intervals {
            self.intervals.clone_from(&known.after);
            self.changed = known.changed;
        } else {
            known.before.clone_from(&self.intervals);
            (known.flags, known.succeeds) = (flags, self.propagate().is_ok());
            known.after.clone_from(&self.intervals);
            known.changed = self.changed;
        }
        known.succeeds
    }

    /// Its place in the memo. Very long numbers would fill memory there.
    fn slot(&self) -> Option<u64> {
        let mut hasher = FxHasher::default();
        for end in self.intervals.iter().flat_map(|it| [it.low(), it.high()]) {
            match end {
                Int::Small(small) => hasher.write_i64(small),
                _ if end.bits() > 256 => return None,
                _ => {}
            }
        }
        Some(hasher.finish() % MEMO_SLOTS)
    }

    /// Fixes a single value at the possible one nearest to `target`.
    pub fn settle(&mut self, unknown: UnknownId, target: Int) -> Result<Int, Conflict> {
        let target = self.intervals[unknown].clamp(target);
        if self.intervals[unknown].as_point().is_some() || self.fix(unknown, &target) {
            return Ok(target);
        }
        let narrow = |interval| match self.assuming(|domains| domains.limit(unknown, &interval)) {
            Some(mut domains) => domains.intervals.swap_remove(unknown),
            None => Interval::EMPTY,
        };
        let nearest = self.intervals[unknown].nearest(&target, narrow);
        nearest
            .filter(|value| self.fix(unknown, value))
            .ok_or_else(|| self.blame(unknown))
    }

    /// Whether a single value can be `value`. If so, it now is.
    pub fn fix(&mut self, unknown: UnknownId, value: &Int) -> bool {
        let fixed =
            self.assuming(|domains| domains.limit(unknown, &Interval::point(value.clone())));
        fixed.map(|fixed| *self = fixed).is_some()
    }

    /// The last condition on an unknown for which no value was found.
    pub fn blame(&self, unknown: UnknownId) -> Conflict {
        let conditions = self.plan.conditions.iter();
        let own = conditions.filter(|condition| condition.unknowns.contains(&unknown));
        Conflict(own.map(|condition| condition.line).max().unwrap_or(0))
    }

    pub fn propagate(&mut self) -> Result<(), Conflict> {
        for _ in 0..MAX_ROUNDS {
            let changed = std::mem::take(&mut self.changed);
            if changed == 0 {
                break;
            }
            for condition in &self.plan.conditions {
                let is_due =
                    condition.watched & (changed | self.changed) != 0 || condition.watched == 0;
                if is_due && !(self.is_in_case && condition.applies_to == AppliesTo::AllCases) {
                    self.apply(condition)?;
                }
            }
            for unknown in 0..self.intervals.len() {
                if self.intervals[unknown].is_empty() && !self.leave_out(unknown) {
                    return Err(self.blame(unknown));
                }
            }
        }
        Ok(())
    }

    fn apply(&mut self, condition: &'a Condition) -> Result<(), Conflict> {
        let mut narrowing = Narrowing {
            domains: self,
            condition: Some(condition),
        };
        if condition.narrow(&mut narrowing) {
            return Ok(());
        }
        let covered: Vec<_> = self.covered(condition).collect();
        if condition.unknowns.is_empty() || covered.iter().any(|&one| self.always_occurs(one)) {
            return Err(Conflict(condition.line));
        }
        for unknown in covered {
            self.limit(unknown, &Interval::EMPTY);
        }
        Ok(())
    }

    fn covered(&self, condition: &'a Condition) -> impl Iterator<Item = UnknownId> {
        let covers = condition.covers.iter();
        let covers = covers.filter(|(_, axes)| axes.iter().all(|&axis| self.has_turns(axis)));
        covers.map(|&(unknown, _)| unknown)
    }

    fn has_turns(&self, axis: AxisId) -> bool {
        self.count(axis).is_positive()
    }

    fn always_occurs(&self, unknown: UnknownId) -> bool {
        let mut axes = self.plan.enclosing(self.plan.unknowns[unknown].axis);
        self.plan.guards(unknown).next().is_none() && axes.all(|axis| self.has_turns(axis))
    }

    /// Keeps an unknown that has no possible value from occurring. False if it has to occur.
    fn leave_out(&mut self, unknown: UnknownId) -> bool {
        let plan = self.plan;
        let term = match plan.guards(unknown).next() {
            Some(&Guard::Kind(kind, _)) => {
                self.limit(kind, &Interval::spanning(&self.usable_kinds(kind)));
                return true;
            }
            Some(Guard::NonZero(term)) => term,
            None => {
                let axes = plan.enclosing(plan.unknowns[unknown].axis);
                match axes
                    .filter(|&axis| !self.has_turns(axis))
                    .collect::<Vec<_>>()[..]
                {
                    [] => return false,
                    [only] => &plan.axes[only].count,
                    _ => return true,
                }
            }
        };
        self.limit_term(term, &Interval::point(Int::ZERO))
    }

    /// The values that are left of an unknown that has a list of them.
    pub fn choices(&self, unknown: UnknownId) -> Option<Cow<'a, [Int]>> {
        match self.plan.unknowns[unknown].meaning {
            Meaning::Kind => Some(self.usable_kinds(unknown).into()),
            _ => self
                .members(unknown, &self.intervals[unknown])
                .map(Cow::from),
        }
    }

    /// The kinds of line all of whose unknowns have a possible value.
    fn usable_kinds(&self, kind: UnknownId) -> Vec<Int> {
        let mut usable = self
            .members(kind, &self.intervals[kind])
            .unwrap_or(&[])
            .to_vec();
        for unknown in (0..self.intervals.len()).filter(|&one| self.intervals[one].is_empty()) {
            if let Some(Guard::Kind(own, kinds)) = self.plan.guards(unknown).next()
                && *own == kind
            {
                usable.retain(|one| !kinds.iter().any(|&kind| *one == Int::Small(kind)));
            }
        }
        usable
    }

    fn variety(&self, unknown: UnknownId) -> Interval {
        let interval = &self.intervals[unknown];
        match self.members(unknown, interval) {
            Some(members) => Interval::new(Int::ZERO, members.len()),
            None if interval.has_low() && interval.has_high() => {
                let stride = Interval::point(self.plan.unknowns[unknown].stride.unwrap_or(1));
                let steps = Interval::point(interval.width()).shifted(-1).over(&stride);
                Interval::new(Int::ZERO, steps.shifted(1).high())
            }
            None => Interval::NATURAL,
        }
    }
}
