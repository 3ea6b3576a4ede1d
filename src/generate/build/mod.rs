//! Turning a source's proposals into a legal input.

mod arrange;
mod edges;
mod place;
mod tallies;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Attempt, Case, Proposer, Repair};
use super::interval::Interval;
use super::plan::{Group, Meaning, Plan, Step, character};
use super::propagate::{Conflict, Domains};
use super::term::{AxisId, UnknownId};
use crate::format::{Int, Parsed, Schema, ScopeId, Value};
use crate::random::Random;

/// One case in a dead end must not cost all the cases before it.
const MAX_CASE_ATTEMPTS: usize = 8;

/// The input is legal unless it breaks a rule that the plan leaves out.
pub(super) fn build(
    schema: &Schema,
    mut domains: Domains,
    source: &mut dyn Proposer,
    random: &mut Random,
) -> Result<Parsed, Conflict> {
    source.start(&mut domains, None, random);
    let mut builder = Builder {
        plan: domains.plan,
        attempt: Attempt::new(domains),
        repair: source.repair(),
        random,
        taken: FxHashSet::default(),
        first_free: FxHashMap::default(),
    };
    let mut input = Parsed::new(schema);
    builder.draw(source, false)?;
    append(schema, &builder.attempt, false, &mut input);
    if let Some(cases) = builder.plan.cases {
        builder.draw_cases(source, cases, |attempt| {
            append(schema, attempt, true, &mut input)
        })?;
    }
    Ok(input)
}

impl<'a> Builder<'a, '_> {
    fn draw_cases(
        &mut self,
        source: &mut dyn Proposer,
        cases: AxisId,
        mut keep: impl FnMut(&Attempt),
    ) -> Result<(), Conflict> {
        let mut outer = self.attempt.domains.clone();
        outer.is_in_case = true;
        let count = outer
            .count(cases)
            .as_point()
            .and_then(Int::to_i64)
            .ok_or(Conflict(0))?;
        let totals = &self.plan.totals;
        let mut left: Vec<_> = totals
            .iter()
            .map(|total| outer.intervals[total.1].clone())
            .collect();
        for (index, later) in (0..count).rev().enumerate() {
            let (mut domains, mut even_shares) = (outer.clone(), Vec::new());
            for (&(part, _), left) in totals.iter().zip(&left) {
                let reserved = outer.intervals[part].times(&Interval::point(later));
                domains.limit(part, &left.minus(&reserved));
                even_shares.push((part, left.over(&Interval::point(later + 1)).high()));
            }
            domains.propagate()?;
            self.draw_case(source, &domains, &Case { index, even_shares })?;
            for (&(part, _), left) in totals.iter().zip(&mut left) {
                *left = left.minus(&Interval::point(
                    self.attempt.domains.intervals[part].high(),
                ));
            }
            keep(&self.attempt);
        }
        Ok(())
    }

    fn draw_case(
        &mut self,
        source: &mut dyn Proposer,
        domains: &Domains<'a>,
        case: &Case,
    ) -> Result<(), Conflict> {
        let mut attempts = if self.repair == Repair::Never {
            1
        } else {
            MAX_CASE_ATTEMPTS
        };
        loop {
            self.attempt.start_case(domains);
            source.start(&mut self.attempt.domains, Some(case), self.random);
            attempts -= 1;
            match self.draw(source, true) {
                Err(_) if attempts > 0 => {}
                outcome => return outcome,
            }
        }
    }

    fn draw(&mut self, source: &mut dyn Proposer, is_in_case: bool) -> Result<(), Conflict> {
        for step in self.plan.steps(is_in_case) {
            match *step {
                Step::Single(unknown) if self.attempt.occurs(unknown, 0) => {
                    let proposal = source.single(&self.attempt, unknown, self.random)?;
                    let proposal = self.untaken(unknown, proposal);
                    self.set_single(unknown, proposal)?;
                }
                Step::Single(_) => {}
                Step::Lists(ref group) => self.draw_lists(source, group)?,
            }
        }
        // A repeat that holds no variable has not been laid out yet.
        let axes = 0..self.plan.axes.len();
        axes.filter(|&axis| self.plan.axes[axis].is_in_case == is_in_case)
            .try_for_each(|axis| self.attempt.lay_out(axis))
    }

    fn draw_lists(&mut self, source: &mut dyn Proposer, group: &Group) -> Result<(), Conflict> {
        let first = group.unknowns[0];
        let axis = self.plan.unknowns[first].axis;
        for &unknown in &group.unknowns {
            self.attempt.open(unknown)?;
        }
        let turns = self
            .attempt
            .occurrences(first, 0..self.attempt.turn_count(axis));
        let is_impossible = |&&unknown: &&usize| self.attempt.domains.intervals[unknown].is_empty();
        if !turns.is_empty() {
            if let Some(&unknown) = group.unknowns.iter().find(is_impossible) {
                return Err(self.attempt.domains.blame(unknown));
            }
            let mut proposals = source.lists(&mut self.attempt, group, &turns, self.random)?;
            if self.repair != Repair::Never {
                for (&unknown, list) in group.unknowns.iter().zip(&mut proposals) {
                    self.meet_list_rules(unknown, list);
                }
            }
            self.fill(group, &turns, proposals)?;
        }
        for &unknown in &group.unknowns {
            if self.repair != Repair::Never {
                match self.plan.unknowns[unknown].meaning {
                    Meaning::Length(characters) => self.spread_lengths(unknown, characters),
                    Meaning::Character => self.separate_strings(unknown)?,
                    _ => {}
                }
            }
            self.meet_tallies(unknown, group)?;
            self.attempt.finish(unknown);
        }
        Ok(())
    }

    fn fill(
        &mut self,
        group: &Group,
        turns: &[usize],
        mut proposals: Vec<Vec<Int>>,
    ) -> Result<(), Conflict> {
        let axis = self.plan.unknowns[group.unknowns[0]].axis;
        let rows = if group.is_by_row {
            self.attempt.turn_count(self.plan.axes[axis].parent)
        } else {
            1
        };
        let mut start = 0;
        for row in 0..rows {
            let end = match row + 1 < rows {
                true => turns.partition_point(|&turn| turn < self.attempt.row(axis, row).end),
                false => turns.len(),
            };
            let mut part: Vec<_> = proposals
                .iter_mut()
                .map(|list| &mut list[start..end])
                .collect();
            if start < end && self.repair == Repair::Never {
                let given: Vec<_> = part.iter().map(|list| list.to_vec()).collect();
                self.arrange(group, &turns[start..end], &mut part)?;
                if !given.iter().eq(&part) {
                    return Err(Conflict(0));
                }
            } else if start < end {
                self.arrange(group, &turns[start..end], &mut part)?;
                self.place(group, &turns[start..end], &part)?;
            }
            start = end;
        }
        Ok(())
    }
}

pub(super) struct Builder<'a, 'b> {
    pub plan: &'a Plan,
    pub attempt: Attempt<'a>,
    pub repair: Repair,
    pub random: &'b mut Random,
    /// The values that earlier test cases have, of the unknowns that differ by case.
    pub taken: FxHashSet<(UnknownId, Int)>,
    /// By unknown: all values below this one have been taken.
    pub first_free: FxHashMap<UnknownId, Int>,
}

impl Builder<'_, '_> {
    pub fn set_single(&mut self, unknown: UnknownId, proposal: Int) -> Result<Int, Conflict> {
        let domains = &mut self.attempt.domains;
        match self.repair {
            Repair::Never if domains.fix(unknown, &proposal) => Ok(proposal),
            Repair::Never => Err(Conflict(0)),
            _ => domains.settle(unknown, proposal),
        }
    }

    /// The proposal, or if an earlier test case has it, the least value that none has.
    pub fn untaken(&mut self, unknown: UnknownId, proposal: Int) -> Int {
        if !self.plan.unknowns[unknown].differs_by_case || self.repair == Repair::Never {
            return proposal;
        }
        let all = &self.attempt.domains.intervals[unknown];
        let mut value = all.clamp(proposal);
        while !self.taken.insert((unknown, value.clone())) {
            let free = self.first_free.entry(unknown).or_insert_with(|| all.low());
            value = std::mem::replace(free, &*free + &Int::ONE);
        }
        value
    }

    #[inline]
    pub fn set(&mut self, unknown: UnknownId, turn: usize, value: Int) {
        self.attempt.lists[unknown][turn] = Some(value);
    }

    /// An element that has been placed.
    #[inline]
    pub fn get(&self, unknown: UnknownId, turn: usize) -> Int {
        self.attempt.lists[unknown][turn]
            .clone()
            .unwrap_or(Int::ZERO)
    }

    /// Changes an element if the conditions allow it.
    #[inline]
    pub fn try_set(&mut self, unknown: UnknownId, turn: usize, value: &Int) -> bool {
        let is_allowed = self.attempt.allows(unknown, turn, value);
        if is_allowed {
            self.set(unknown, turn, value.clone());
        }
        is_allowed
    }

    pub fn dead_end(&self, unknown: UnknownId) -> Conflict {
        self.attempt.domains.blame(unknown)
    }
}

/// Adds the values outside the test cases, or those of one more case.
fn append(schema: &Schema, attempt: &Attempt, is_in_case: bool, input: &mut Parsed) {
    let plan = attempt.plan;
    // By scope: the turn of the input that the attempt's turn 0 becomes.
    let mut offsets = vec![0; schema.scopes.len()];
    for (id, scope) in schema.scopes.iter().enumerate() {
        let axis = plan.scopes[id];
        if plan.axes[axis].is_in_case != is_in_case {
            continue;
        }
        if scope.is_cases {
            offsets[id] = input.push_turns(ScopeId(id), 0, 1).start;
        } else if ScopeId(id) != ScopeId::ROOT {
            offsets[id] = input.turn_count(ScopeId(id));
            for (parent_turn, row) in (offsets[scope.parent.0]..).zip(attempt.rows(axis)) {
                input.push_turns(ScopeId(id), parent_turn, row.len());
            }
        }
        let turns = 0..attempt.turn_count(axis);
        for &choice in &scope.choices {
            for turn in turns.clone() {
                let kind = attempt
                    .value(plan.choices[choice.0], turn)
                    .and_then(Int::to_i64);
                input.set_kind(choice, offsets[id] + turn, kind.unwrap_or(0) as usize);
            }
        }
        for &variable in &scope.variables {
            let unknown = plan.variables[variable.0];
            for turn in turns.clone().filter(|&turn| attempt.occurs(unknown, turn)) {
                match (plan.unknowns[unknown].meaning, attempt.value(unknown, turn)) {
                    (Meaning::Integer, Some(&Int::Small(small))) => {
                        input.columns[variable.0].set_integer(offsets[id] + turn, small)
                    }
                    _ => input.set(
                        variable,
                        offsets[id] + turn,
                        value(attempt, unknown, turn).unwrap_or_default(),
                    ),
                }
            }
        }
    }
}

fn value(attempt: &Attempt, unknown: UnknownId, turn: usize) -> Option<Value> {
    let (plan, integer) = (attempt.plan, attempt.value(unknown, turn)?);
    Some(match plan.unknowns[unknown].meaning {
        Meaning::Character => Value::Character(character(integer)?),
        Meaning::Word => Value::text(
            plan.words
                .get(usize::try_from(integer.to_i64()?).ok()?)?
                .as_str(),
        ),
        Meaning::Length(characters) => {
            let codes =
                &attempt.lists[characters][attempt.row(plan.unknowns[characters].axis, turn)];
            Value::text(
                codes
                    .iter()
                    .flatten()
                    .filter_map(character)
                    .collect::<String>(),
            )
        }
        Meaning::Decimal {
            min_places,
            max_places,
        } => Value::number(integer.clone(), max_places).trimmed(min_places),
        _ => Value::Integer(integer.clone()),
    })
}
