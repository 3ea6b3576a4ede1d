//! Keeps an input within a size that can be built, even if its format allows a larger one.

use super::compiler::Compiler;
use crate::format::Int;
use crate::generate::GenerateError;
use crate::generate::plan::Meaning;
use crate::generate::propagate::Domains;
use crate::generate::term::{Term, UnknownId};

const MAX_MEGABYTES: i64 = 32;
const MAX_BYTES: i64 = MAX_MEGABYTES << 20;
/// What the shortest value counts as. It takes far more memory while the input is built.
const MIN_VALUE_BYTES: i64 = 3;

impl Compiler<'_> {
    /// Whether a limit was needed.
    pub fn limit_bytes(&mut self) -> bool {
        self.line = 0;
        let count = self.plan.unknowns.len();
        let drawn: Vec<_> = (0..count)
            .filter(|&one| self.plan.unknowns[one].meaning != Meaning::Derived)
            .collect();
        let domains = Domains::new(&self.plan);
        let most = drawn.iter().fold(Term::from(0), |sum, &unknown| {
            let axes = self.plan.enclosing(self.plan.unknowns[unknown].axis);
            let turns = axes.fold(Int::ONE, |turns, axis| &turns * &domains.count(axis).high());
            sum + Term::from(turns) * self.width(unknown)
        });
        let is_within = |bytes: Term| bytes.as_i64().is_some_and(|bytes| bytes <= MAX_BYTES);
        if is_within(most) {
            return false;
        }
        let [outer, in_case] = [false, true].map(|is_in_case| {
            drawn.iter().fold(Term::from(0), |sum, &unknown| {
                match self.plan.axis_of(unknown).is_in_case == is_in_case {
                    true => sum + self.turns(unknown) * self.width(unknown),
                    false => sum,
                }
            })
        });
        let is_variable = in_case
            .elements()
            .any(|(one, _)| self.plan.axis_of(one).is_in_case);
        let cases = match self.plan.cases {
            Some(_) if is_variable => self.total(in_case),
            Some(cases) => Some(self.plan.axes[cases].count.clone() * in_case),
            None => None,
        };
        self.require_at_most(outer + cases.unwrap_or(0.into()), MAX_BYTES);
        true
    }

    /// The bytes of the longest value, with its separator.
    fn width(&self, unknown: UnknownId) -> i64 {
        let bits = match self.plan.unknowns[unknown].meaning.is_number() {
            true => self.plan.intervals[unknown].abs().high().bits(),
            false => 0,
        };
        (bits as i64 * 3 / 10 + 2).max(MIN_VALUE_BYTES)
    }

    /// About how many values an unknown has in one test case, as a term without indices.
    fn turns(&mut self, unknown: UnknownId) -> Term {
        let mut turns = Term::from(1);
        for axis in self.plan.dimensions(unknown).to_vec() {
            let count = self.plan.axes[axis].count.clone();
            let parent = self.plan.axes[axis].parent;
            let mut is_summed = false;
            let count = count.map_leaves(&mut |leaf| match *leaf {
                Term::Element(list, _) if self.plan.is_list(list) => {
                    is_summed |= self.plan.unknowns[list].axis == parent;
                    self.tally(list, None, Vec::new())
                        .unwrap_or(Term::Any(list))
                }
                Term::Index(_, Some(outer)) if self.plan.axes[outer].dimensions.len() == 1 => {
                    self.plan.axes[outer].count.clone()
                }
                _ => leaf.clone(),
            });
            turns = if is_summed { count } else { turns * count };
        }
        turns
    }
}

pub(super) fn too_large() -> GenerateError {
    let cause = tr!(
        "even the smallest input is larger than {MAX_MEGABYTES} MB",
        "가장 작은 입력도 {MAX_MEGABYTES} MB보다 큽니다"
    );
    GenerateError { line: 0, cause }
}
