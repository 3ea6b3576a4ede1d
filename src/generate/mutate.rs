//! One small change to an input. All other values are proposed again as they were.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::attempt::{Attempt, Case, Indices, Proposer, Repair};
use super::interval::Interval;
use super::plan::{Group, Meaning, Plan, code};
use super::propagate::{Conflict, Domains};
use super::term::{AxisId, UnknownId};
use crate::format::{ChoiceId, Int, Parsed, Schema, ScopeId, Value, VariableId};
use crate::random::Random;

/// Where a parsed input keeps the values of an unknown.
#[derive(Clone, Copy)]
enum Origin {
    Variable(VariableId),
    Characters(VariableId),
    Choice(ChoiceId),
    Turns(ScopeId),
}

/// A turn that is added to or taken out of every repeat whose length a size states.
struct Splice {
    /// The indices of the size's element.
    within: Indices,
    offset: usize,
    is_insertion: bool,
}

pub(super) struct Mutation<'a> {
    schema: &'a Schema,
    plan: &'a Plan,
    input: &'a Parsed,
    /// The unknown to change, and the test case in which.
    target: (UnknownId, usize),
    case: usize,
    splice: Option<Splice>,
}

impl<'a> Mutation<'a> {
    pub fn new(
        schema: &'a Schema,
        plan: &'a Plan,
        input: &'a Parsed,
        random: &mut Random,
    ) -> Option<Self> {
        let is_free = |&one: &UnknownId| {
            !matches!(
                plan.unknowns[one].meaning,
                Meaning::Derived | Meaning::Share
            ) && plan.intervals[one].as_point().is_none()
        };
        let unknowns: Vec<_> = (0..plan.unknowns.len()).filter(is_free).collect();
        let weight = |&one: &UnknownId| {
            if plan.is_list(one) && !plan.unknowns[one].is_size {
                3
            } else {
                1
            }
        };
        let unknown = *unknowns.choose_weighted(random, weight).ok()?;
        let cases = schema.scopes.iter().position(|scope| scope.is_cases);
        let cases = cases.filter(|_| plan.axis_of(unknown).is_in_case);
        let case_count = cases.map_or(1, |cases| input.turn_count(ScopeId(cases)));
        Some(Self {
            schema,
            plan,
            input,
            target: (unknown, random.random_range(0..case_count.max(1))),
            case: 0,
            splice: None,
        })
    }

    fn origin(&self, unknown: UnknownId) -> Option<Origin> {
        let plan = self.plan;
        let is_string = |&one: &UnknownId| plan.unknowns[one].meaning == Meaning::Length(unknown);
        let counted = |&axis: &AxisId| plan.as_element(&plan.axes[axis].count) == Some(unknown);
        let place = |all: &[UnknownId]| all.iter().position(|&one| one == unknown);
        let string = || plan.variables.iter().position(is_string);
        (place(&plan.variables).map(|it| Origin::Variable(VariableId(it))))
            .or_else(|| Some(Origin::Characters(VariableId(string()?))))
            .or_else(|| Some(Origin::Choice(ChoiceId(place(&plan.choices)?))))
            .or_else(|| {
                Some(Origin::Turns(ScopeId(
                    plan.scopes.iter().position(counted)?,
                )))
            })
    }

    /// The offset that a turn of an axis had before the splice.
    fn old_offset(&self, axis: AxisId, offset: usize, indices: &Indices) -> usize {
        let (size, case) = self.target;
        let is_spliced = |splice: &&Splice| {
            (!self.plan.axis_of(size).is_in_case || case == self.case)
                && splice
                    .within
                    .iter()
                    .zip(indices)
                    .all(|(own, index)| own.is_none() || own == index)
                && self.plan.axes[axis].count.mentions(size)
        };
        match self.splice.as_ref().filter(is_spliced) {
            Some(splice) if splice.is_insertion => offset - usize::from(offset > splice.offset),
            Some(splice) => offset + usize::from(offset >= splice.offset),
            None => offset,
        }
    }

    fn old_value(&self, unknown: UnknownId, origin: Origin, indices: &Indices) -> Option<Int> {
        let (plan, schema, input) = (self.plan, self.schema, self.input);
        let scope = match origin {
            Origin::Variable(variable) | Origin::Characters(variable) => {
                schema.facts(variable).scope
            }
            Origin::Choice(choice) => schema.choices[choice.0],
            Origin::Turns(scope) => schema.scope(scope).parent,
        };
        let mut offsets = (plan.dimensions(unknown).iter().zip(indices)).map(|(&axis, &index)| {
            let offset = usize::try_from(index? - plan.axes[axis].first).ok()?;
            Some(self.old_offset(axis, offset, indices))
        });
        let mut turn = 0;
        for &scope in &schema.scope(scope).path {
            let offset = match schema.scope(scope).is_cases {
                true => self.old_offset(plan.cases?, self.case, indices),
                false => offsets.next()??,
            };
            turn = input.turns(scope, turn).nth(offset)?;
        }
        let (meaning, variable) = match origin {
            Origin::Choice(choice) => return Some(input.kind(choice, turn).into()),
            Origin::Turns(scope) => return Some(input.turns(scope, turn).len().into()),
            Origin::Characters(variable) => {
                return input
                    .get(variable, turn)
                    .as_text()?
                    .get(offsets.next()??)
                    .map(code);
            }
            Origin::Variable(variable) => (plan.unknowns[unknown].meaning, variable),
        };
        match input.get(variable, turn) {
            Value::Character(character) => Some(code(character)),
            Value::Text(text) if meaning == Meaning::Word => plan
                .words
                .iter()
                .position(|word| word == text.as_str())
                .map(Int::from),
            Value::Text(text) => Some(text.length().into()),
            number => number.scaled(meaning.places()),
        }
    }

    fn is_target(&self, unknown: UnknownId) -> bool {
        self.target == (unknown, self.case)
    }

    /// `other` is another value of the same list, or the value itself.
    fn changed(
        &mut self,
        domains: &Domains,
        old: &Int,
        other: &Int,
        within: Indices,
        random: &mut Random,
    ) -> Int {
        let (unknown, all) = (self.target.0, &domains.intervals[self.target.0]);
        if let Some(choice) = domains
            .choices(unknown)
            .and_then(|all| all.choose(random).cloned())
        {
            return choice;
        }
        if self.plan.unknowns[unknown].is_size {
            let is_insertion = *old <= all.low() || *old < all.high() && random.random();
            let offset = random.random_range(0..old.to_i64().unwrap_or(0).max(1)) as usize;
            self.splice = Some(Splice {
                within,
                offset,
                is_insertion,
            });
            if !is_insertion {
                return old - &Int::ONE;
            }
            // The next size may have to be even, or a power of two.
            let next = old + &Int::ONE;
            let grown = domains.assuming(|it| it.limit(unknown, &Interval::at_least(next.clone())));
            return grown.map_or(next, |it| it.intervals[unknown].low());
        }
        let near = |centre: &Int, reach: Int, random: &mut Random| {
            Interval::new(centre - &reach, centre + &reach).sample(random)
        };
        match random.random_range(0..12) {
            0 | 1 => old + &Int::ONE,
            2 | 3 => old - &Int::ONE,
            4 => all.low(),
            5 => all.high(),
            6 => all.sample(random),
            7 => near(old, old.abs(), random),
            8 => near(old, Int::Small(8), random),
            9 => near(other, Int::ONE, random),
            _ => other.clone(),
        }
    }
}

impl Proposer for Mutation<'_> {
    fn repair(&self) -> Repair {
        Repair::Nearest
    }

    fn start(&mut self, _: &mut Domains, case: Option<&Case>, _: &mut Random) {
        self.case = case.map_or(0, |case| case.index);
    }

    fn single(
        &mut self,
        attempt: &Attempt,
        unknown: UnknownId,
        random: &mut Random,
    ) -> Result<Int, Conflict> {
        let indices = Indices::default();
        let old = self
            .origin(unknown)
            .and_then(|origin| self.old_value(unknown, origin, &indices));
        let old = old.unwrap_or_else(|| attempt.domains.intervals[unknown].clamp(Int::ZERO));
        Ok(match self.is_target(unknown) {
            true => self.changed(&attempt.domains, &old, &old, indices, random),
            false => old,
        })
    }

    fn lists(
        &mut self,
        attempt: &mut Attempt,
        group: &Group,
        turns: &[usize],
        random: &mut Random,
    ) -> Result<Vec<Vec<Int>>, Conflict> {
        let list = |&unknown: &UnknownId| {
            let (axis, all) = (
                self.plan.unknowns[unknown].axis,
                &attempt.domains.intervals[unknown],
            );
            let origin = self.origin(unknown);
            let mut last = if origin.is_some() {
                all.clamp(Int::ZERO)
            } else {
                all.high()
            };
            let old = |&turn: &usize| {
                let old = origin.and_then(|origin| {
                    self.old_value(unknown, origin, &attempt.indices(axis, turn))
                });
                last = old.unwrap_or(last.clone());
                last.clone()
            };
            let mut list: Vec<_> = turns.iter().map(old).collect();
            if self.is_target(unknown) {
                let [at, other] = [(); 2].map(|()| random.random_range(0..list.len()));
                let may_swap = !self.plan.unknowns[unknown].is_size;
                let (domains, within) = (&attempt.domains, attempt.indices(axis, turns[at]));
                match random.random_range(0..8) {
                    0 if may_swap => list.swap(at, other),
                    1 if may_swap => list.swap(at, at.saturating_sub(1)),
                    _ => list[at] = self.changed(domains, &list[at], &list[other], within, random),
                }
            }
            list
        };
        Ok(group.unknowns.iter().map(list).collect())
    }
}
