//! Conditions that order one list's elements against another's, or against its own.

use super::compiler::{Compiler, has_index};
use crate::format::{Operator, Relation};
use crate::generate::plan::{Condition, Group};
use crate::generate::term::{Term, UnknownId};

/// `from + gap <= to`, where `to` stands `shift` turns after `from`.
#[derive(Clone)]
pub(super) struct Link {
    pub from: UnknownId,
    pub to: UnknownId,
    pub shift: i64,
    pub gap: Term,
    pub line: usize,
}

impl Compiler<'_> {
    pub fn link(&self, condition: &Condition) -> Option<Link> {
        let is_strict = match condition.relation {
            Relation::Less => 1,
            Relation::LessOrEqual => 0,
            _ => return None,
        };
        let (from, gap, to) = match (&condition.left, &condition.right) {
            (Term::Binary(Operator::Add, from, gap), to) => (&**from, (**gap).clone(), to),
            (gap, Term::Binary(Operator::Subtract, to, from)) => (&**from, gap.clone(), &**to),
            (from, to) => (from, 0.into(), to),
        };
        let (Term::Element(from, of_from), Term::Element(to, of_to)) = (from, to) else {
            return None;
        };
        let ((a, a_outer), (b, b_outer)) = (of_from.split_last()?, of_to.split_last()?);
        let (a, b) = (a.as_shifted_index()?, b.as_shifted_index()?);
        let is_link = a.0 == b.0
            && a_outer == b_outer
            && a_outer.iter().all(has_index)
            && self.go_together(*from, *to)
            && !has_index(&gap)
            && gap.as_i64().is_none_or(|gap| gap >= 0);
        is_link.then(|| Link {
            from: *from,
            to: *to,
            shift: b.1.saturating_sub(a.1),
            gap: gap + is_strict,
            line: condition.line,
        })
    }

    /// Whether two lists have values in the same turns.
    pub fn go_together(&self, a: UnknownId, b: UnknownId) -> bool {
        let (of_a, of_b) = (&self.plan.unknowns[a], &self.plan.unknowns[b]);
        self.plan.is_list(a) && of_a.axis == of_b.axis && of_a.guards == of_b.guards
    }
}

pub(super) fn is_taken(groups: &[Group], unknown: UnknownId) -> bool {
    groups.iter().any(|group| group.unknowns.contains(&unknown))
}
