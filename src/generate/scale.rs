//! Caps on the size of an input and on its values.

use super::interval::Interval;
use super::plan::{Plan, ROOT};
use super::propagate::Domains;
use crate::format::Int;

/// A lower bound of the format wins over either cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// Caps the length of every repeat and string.
    pub max_side: usize,
    /// Caps the magnitude of numbers, apart from lengths, the vertices of a connected or simple
    /// graph, and the elements of a permutation.
    pub max_value: Option<u64>,
}

impl Scale {
    pub(crate) const FULL: Self = Self::up_to(usize::MAX);
    /// After so many steps, [`Self::small`] begins again.
    pub(crate) const SMALL_STEPS: usize = 12;

    /// Only the sides are capped.
    pub(crate) const fn up_to(max_side: usize) -> Self {
        Self {
            max_side,
            max_value: None,
        }
    }

    /// For small inputs whose sides and values grow with `step`, up to 13 and 4,096.
    pub(crate) fn small(self, step: usize) -> Self {
        let step = step % Self::SMALL_STEPS;
        Self {
            max_side: self.max_side.min(2 + step),
            max_value: Some(2 << step),
        }
    }

    /// Doubles the caps for as long as the constraints cannot be met within them.
    pub(super) fn domains(self, plan: &Plan) -> Domains<'_> {
        let full = Domains::new(plan);
        let doubled = |cap: u64| cap.checked_mul(2).map(|cap| cap.max(1));
        let mut sides = std::iter::successors(Some(self.max_side as u64), |&cap| doubled(cap));
        let sized = sides.find_map(|side| full.assuming(|domains| cap_sides(domains, side)));
        let sized = sized.unwrap_or(full);
        let mut caps = std::iter::successors(self.max_value, |&cap| doubled(cap));
        let capped = caps.find_map(|cap| sized.assuming(|domains| cap_values(domains, cap)));
        capped.unwrap_or(sized)
    }
}

fn cap_sides(domains: &mut Domains, side: u64) -> bool {
    let plan = domains.plan;
    (ROOT + 1..plan.axes.len()).all(|axis| {
        let cap = domains
            .count(axis)
            .low()
            .max(Int::Small(side.min(1 << 62) as i64));
        domains.limit_term(&plan.axes[axis].count, &Interval::at_most(cap))
    })
}

fn cap_values(domains: &mut Domains, cap: u64) -> bool {
    let unknowns = domains.plan.unknowns.iter().enumerate();
    let mut numbers = unknowns.filter(|(_, one)| {
        one.meaning.is_number() && !one.is_size && !one.is_label && one.members.is_none()
    });
    numbers.all(|(id, unknown)| {
        let cap = &Int::from(num_bigint::BigInt::from(cap))
            * &Int::power_of_ten(unknown.meaning.places());
        let mut allowed = Interval::new(-&cap, cap);
        let least = domains.intervals[id].clamp(Int::ZERO);
        if !allowed.contains(&least) {
            allowed = allowed.plus(&Interval::point(least));
        }
        domains.intervals[id].is_empty() || domains.limit(id, &allowed)
    })
}
