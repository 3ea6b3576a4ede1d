//! Rules about whole lists: which lists are drawn together, and what that implies for their length.

use super::compiler::{Compiler, has_index};
use crate::format::{Expr, Operator, Relation, Rule, Side, VariableId};
use crate::generate::plan::{AppliesTo, Arrangement, Condition, Group, Meaning};
use crate::generate::term::{Term, UnknownId};

impl Compiler<'_> {
    pub fn groups(&mut self) -> Vec<Group> {
        let links: Vec<_> = self
            .plan
            .conditions
            .iter()
            .filter_map(|one| self.link(one))
            .collect();
        let mut groups = Vec::new();
        self.add_stated_graphs(&links, &mut groups);
        for link in links.iter().filter(|link| link.shift.abs() == 1) {
            self.line = link.line;
            self.add_order(link, &links, &mut groups);
        }
        for constraint in &self.schema.format.constraints {
            self.line = constraint.line;
            match &constraint.rule {
                Rule::Distinct(variables) => self.add_distinct(variables, &links, &mut groups),
                Rule::DistinctInRows(variable) => (self.unknown(*variable))
                    .filter(|&one| !matches!(self.plan.unknowns[one].meaning, Meaning::Length(_)))
                    .and_then(|one| self.require_distinct(vec![one], true, &mut groups)),
                Rule::Permutation(variable) => self.add_permutation(*variable, &mut groups),
                _ => None,
            };
        }
        self.add_likely_graphs(&links, &mut groups);
        groups
    }

    /// Follows `L_i <= R_i` back from `R_i < L_{i+1}`, so that the whole chain is one sorted list.
    fn add_order(&mut self, last: &Link, links: &[Link], groups: &mut Vec<Group>) -> Option<()> {
        let (mut unknowns, mut gaps) = (vec![last.from], vec![last.gap.clone()]);
        while unknowns[0] != last.to {
            let leads_here = |link: &&Link| link.shift == 0 && link.to == unknowns[0];
            let before = links
                .iter()
                .find(leads_here)
                .filter(|link| !unknowns.contains(&link.from))?;
            unknowns.insert(0, before.from);
            gaps.insert(0, before.gap.clone());
        }
        let is_descending = last.shift < 0;
        if is_descending && unknowns.len() > 1 || unknowns.iter().any(|&one| is_taken(groups, one))
        {
            return None;
        }
        let period = gaps
            .iter()
            .fold(Term::from(0), |sum, gap| sum + gap.clone());
        let count = self.plan.axis_of(last.from).count.clone();
        let span = count * period - last.gap.clone();
        self.require_at_most(span, Term::Any(last.from) - Term::Any(last.to));
        if unknowns.len() == 1 && last.gap.as_i64() == Some(1) {
            self.require_room(&unknowns, true);
        }
        groups.push(Group {
            unknowns,
            arrangement: Arrangement::Order {
                gaps,
                is_descending,
            },
            is_by_row: true,
            ..Group::default()
        });
        Some(())
    }

    fn add_distinct(
        &mut self,
        variables: &[VariableId],
        links: &[Link],
        groups: &mut Vec<Group>,
    ) -> Option<()> {
        let unknowns = variables.iter().map(|&variable| self.unknown(variable));
        let mut unknowns: Vec<_> = unknowns.collect::<Option<_>>()?;
        let first = *unknowns.first()?;
        // Tuples differ if one of their parts does.
        let strings = unknowns
            .iter()
            .filter_map(|&one| match self.plan.unknowns[one].meaning {
                Meaning::Length(characters) => Some((one, characters)),
                _ => None,
            });
        if let Some((length, characters)) = strings.min() {
            if !self.plan.is_list(length) {
                return self.require_distinct(vec![characters], true, groups);
            }
            self.plan.unknowns[characters].has_distinct_rows = true;
            let strings = Term::Variety(characters).with(Operator::Power, Term::Any(length));
            let strings = strings.with(Operator::Max, Term::Variety(length));
            self.require_at_most(self.size(length, 0), strings);
            return Some(());
        }
        if !self.plan.is_list(first) && self.plan.axis_of(first).is_in_case {
            self.plan.unknowns[first].differs_by_case = true;
            let cases = self.plan.axis_of(first).count.clone();
            self.require_of(
                cases,
                Relation::LessOrEqual,
                Term::Variety(first),
                AppliesTo::AllCases,
            );
            return Some(());
        }
        if let [from, to] = *variables
            && self.add_distinct_edges([from, to], links, groups)
        {
            return Some(());
        }
        unknowns.retain(|&one| self.go_together(one, first));
        let is_by_row = has_index(&self.plan.axis_of(first).count);
        self.require_distinct(unknowns, is_by_row, groups)
    }

    fn add_permutation(&mut self, variable: VariableId, groups: &mut Vec<Group>) -> Option<()> {
        let unknown = self
            .innermost(variable)
            .filter(|&one| self.plan.is_list(one))?;
        let count = self.plan.axis_of(unknown).count.clone();
        // A matrix is one permutation if its values may be too high for a row.
        let is_too_high = |bound: &Expr| match bound {
            Expr::Integer(high) => count.as_i64().is_some_and(|count| *high > count.into()),
            _ => matches!(
                bound,
                Expr::Binary(Operator::Multiply | Operator::Power, ..)
            ),
        };
        let bounds = self.schema.bounds(variable, Side::Upper);
        let is_by_row = !bounds.iter().any(|bound| is_too_high(&bound.expr));
        self.plan.unknowns[unknown].is_label = true;
        self.require_at_most(1, self.plan.element(unknown));
        let length = if is_by_row {
            count
        } else {
            self.size(unknown, 0)
        };
        self.require_at_most(self.plan.element(unknown), length);
        self.require_distinct(vec![unknown], is_by_row, groups)
    }

    fn require_distinct(
        &mut self,
        unknowns: Vec<UnknownId>,
        is_by_row: bool,
        groups: &mut Vec<Group>,
    ) -> Option<()> {
        let first = *unknowns.first()?;
        self.require_room(&unknowns, is_by_row);
        let sum = self
            .plan
            .tallies
            .iter()
            .find(|one| [one.source] == unknowns[..] && one.counted.is_none());
        if let Some(sum) = sum.filter(|_| self.plan.dimensions(first).len() == 1) {
            let (count, sum) = (self.size(first, 0), self.plan.element(sum.result));
            let steps = count.clone() * (count.clone() - 1) / 2;
            self.require_at_most(count * Term::Any(first) + steps, sum);
        }
        let mut group = Group {
            is_by_row,
            ..Group::default()
        };
        let shares = |group: &mut Group| group.unknowns.iter().any(|one| unknowns.contains(one));
        for mut other in groups.extract_if(.., shares) {
            if !matches!(other.arrangement, Arrangement::Free) {
                std::mem::swap(&mut group, &mut other);
            }
            let offset = group.unknowns.len();
            let moved = |set: &Vec<usize>| set.iter().map(|position| position + offset).collect();
            group.distinct.extend(other.distinct.iter().map(moved));
            group.unknowns.extend(other.unknowns);
            group.is_by_row &= other.is_by_row;
        }
        let set = unknowns.iter().map(|&unknown| {
            group
                .unknowns
                .iter()
                .position(|&one| one == unknown)
                .unwrap_or_else(|| {
                    group.unknowns.push(unknown);
                    group.unknowns.len() - 1
                })
        });
        let set: Vec<_> = set.collect();
        if let (Arrangement::Order { gaps, .. }, [0]) = (&mut group.arrangement, &set[..])
            && let [gap] = &mut gaps[..]
        {
            *gap = gap.clone().with(Operator::Max, 1);
        }
        group.distinct.push(set);
        groups.push(group);
        Some(())
    }

    /// There must be as many tuples to choose from as there are turns.
    fn require_room(&mut self, unknowns: &[UnknownId], is_by_row: bool) {
        let room = unknowns
            .iter()
            .fold(Term::from(1), |room, &one| room * Term::Variety(one));
        let turns = match is_by_row {
            true => self.plan.axis_of(unknowns[0]).count.clone(),
            false => self.size(unknowns[0], 0),
        };
        self.require_at_most(turns, room);
    }
}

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
