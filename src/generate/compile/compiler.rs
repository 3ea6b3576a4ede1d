//! A plan under construction: adding unknowns and conditions, and from expressions to terms.

use crate::format::{Aggregate, Expr, Int, Operator, Relation, Schema, VariableId};
use crate::generate::interval::Interval;
use crate::generate::plan::{
    AppliesTo, Axis, Condition, Guard, MAX_DEPTH, Meaning, Plan, ROOT, Unknown, bit, code,
};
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

    pub fn require(&mut self, left: Term, relation: Relation, right: Term) {
        self.require_of(left, relation, right, AppliesTo::Elements);
    }

    pub fn require_of(
        &mut self,
        left: Term,
        relation: Relation,
        right: Term,
        applies_to: AppliesTo,
    ) {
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
        self.require(left.into(), Relation::LessOrEqual, right.into());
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

/// A term, and how many of its digits follow the decimal point.
pub(super) type Scaled = (Term, u32);

impl Compiler<'_> {
    pub fn integer(&mut self, expr: &Expr) -> Option<Term> {
        let (term, places) = self.term(expr)?;
        (places == 0).then_some(term)
    }

    /// Both sides of a comparison, in the same unit.
    pub fn sides(&mut self, left: &Expr, right: &Expr) -> Option<(Term, Term)> {
        match (
            self.word_unknown(left),
            self.word_unknown(right),
            left,
            right,
        ) {
            (Some(unknown), _, _, Expr::Text(word)) => {
                Some((self.word(left)?, self.value_of(unknown, word)?.into()))
            }
            (_, Some(unknown), Expr::Text(word), _) => {
                Some((self.value_of(unknown, word)?.into(), self.word(right)?))
            }
            (Some(_), Some(_), ..) => Some((self.word(left)?, self.word(right)?)),
            _ => {
                let (left, right, _) = align(self.term(left)?, self.term(right)?);
                Some((left, right))
            }
        }
    }

    pub fn unknown(&self, variable: VariableId) -> Option<UnknownId> {
        Some(self.plan.variables[variable.0]).filter(|&unknown| unknown < self.plan.unknowns.len())
    }

    /// The unknown of a variable's values, or for a string, of its characters.
    pub fn innermost(&self, variable: VariableId) -> Option<UnknownId> {
        let unknown = self.unknown(variable)?;
        Some(match self.plan.unknowns[unknown].meaning {
            Meaning::Length(characters) => characters,
            _ => unknown,
        })
    }

    fn word_unknown(&self, expr: &Expr) -> Option<UnknownId> {
        let Expr::Element(variable, _) = expr else {
            return None;
        };
        (self.unknown(*variable)).filter(|&one| self.plan.unknowns[one].meaning == Meaning::Word)
    }

    fn word(&mut self, expr: &Expr) -> Option<Term> {
        match expr {
            Expr::Element(variable, subscripts) => {
                self.element(self.unknown(*variable)?, subscripts)
            }
            _ => None,
        }
    }

    fn element(&mut self, unknown: UnknownId, subscripts: &[Expr]) -> Option<Term> {
        let is_whole = subscripts.len() == self.plan.dimensions(unknown).len();
        let subscripts = subscripts.iter().map(|subscript| self.integer(subscript));
        let subscripts: Option<_> = subscripts.collect();
        Some(Term::Element(unknown, subscripts.filter(|_| is_whole)?))
    }

    pub fn term(&mut self, expr: &Expr) -> Option<Scaled> {
        Some(match expr {
            Expr::Integer(integer) => (Int::from(integer).into(), 0),
            Expr::Decimal { digits, places } => (Int::from(digits).into(), *places),
            Expr::Text(text) => (code(text.parse().ok()?).into(), 0),
            Expr::Index(number) if *number < MAX_DEPTH => {
                let axis = self.index_axes.get(*number).copied().flatten();
                (Term::Index(*number, axis), 0)
            }
            Expr::Index(_) => return None,
            Expr::Element(variable, subscripts) => {
                let unknown = self.innermost(*variable)?;
                let meaning = self.plan.unknowns[unknown].meaning;
                let element = self.element(unknown, subscripts)?;
                (
                    Some(element).filter(|_| meaning != Meaning::Word)?,
                    meaning.places(),
                )
            }
            Expr::Magnitude(inner) => self.magnitude(inner)?,
            Expr::Binary(operator, left, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                self.binary(*operator, left, right)?
            }
            Expr::Aggregate(aggregate, variable, subscripts) => {
                self.aggregate(aggregate, *variable, subscripts)?
            }
            Expr::Total(inner) => {
                let (term, places) = self.term(inner)?;
                (self.total(term)?, places)
            }
        })
    }

    fn magnitude(&mut self, inner: &Expr) -> Option<Scaled> {
        if let Expr::Element(variable, subscripts) = inner {
            let unknown = self.unknown(*variable)?;
            match self.plan.unknowns[unknown].meaning {
                Meaning::Length(_) => return Some((self.element(unknown, subscripts)?, 0)),
                Meaning::Character => return Some((1.into(), 0)),
                _ => {}
            }
        }
        let (term, places) = self.term(inner)?;
        Some((Term::Abs(Box::new(term)), places))
    }

    fn binary(&mut self, operator: Operator, left: Scaled, right: Scaled) -> Option<Scaled> {
        Some(match operator {
            Operator::Multiply => (left.0 * right.0, left.1.checked_add(right.1)?),
            Operator::Power if right.1 > 0 => return None,
            Operator::Power => match (left.0.as_i64(), right.0.as_i64()) {
                (Some(10), Some(exponent @ -100..0)) if left.1 == 0 => (1.into(), -exponent as u32),
                (_, Some(2)) if left.1 > 0 => (left.0.with(operator, 2), left.1.checked_mul(2)?),
                _ if left.1 > 0 => return None,
                _ => (left.0.with(operator, right.0), 0),
            },
            _ => {
                let (left, right, places) = align(left, right);
                // One budget for both, so that the earlier test cases leave enough for the later.
                let joint = (operator == Operator::Add).then(|| self.joint_total(&left, &right));
                let term = joint
                    .flatten()
                    .unwrap_or_else(|| left.with(operator, right));
                (
                    term,
                    if operator == Operator::Divide {
                        0
                    } else {
                        places
                    },
                )
            }
        })
    }

    fn aggregate(
        &mut self,
        aggregate: &Aggregate,
        variable: VariableId,
        subscripts: &[Expr],
    ) -> Option<Scaled> {
        let (source, outer) = (self.innermost(variable)?, self.unknown(variable)?);
        let meaning = self.plan.unknowns[source].meaning;
        if self.schema.aggregates_over_cases(variable) {
            return match aggregate {
                Aggregate::Sum => Some((self.total(self.plan.element(source))?, meaning.places())),
                Aggregate::Length => Some((self.plan.axis_of(source).count.clone(), 0)),
                _ => None,
            };
        }
        let subscripts = subscripts.iter().map(|subscript| self.integer(subscript));
        let subscripts: Vec<_> = subscripts.collect::<Option<_>>()?;
        match aggregate {
            Aggregate::Gcd | Aggregate::Underflows(_) => None,
            Aggregate::Kind(kind) => {
                let choice = self.plan.choices[self.schema.facts(variable).choice?.0];
                Some((self.tally(choice, Some((*kind).into()), subscripts)?, 0))
            }
            Aggregate::Sum if meaning == Meaning::Word => None,
            Aggregate::Sum => Some((self.tally(source, None, subscripts)?, meaning.places())),
            Aggregate::Count(word) => {
                let counted = self.value_of(source, word)?;
                Some((self.tally(source, Some(counted), subscripts)?, 0))
            }
            Aggregate::Length => Some((self.length(outer, subscripts)?, 0)),
        }
    }
}

fn align(left: Scaled, right: Scaled) -> (Term, Term, u32) {
    let places = left.1.max(right.1);
    let scale = |(term, own): Scaled| term * Int::power_of_ten(places - own);
    (scale(left), scale(right), places)
}
