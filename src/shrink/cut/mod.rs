//! Removing positions from an axis, and the ways to treat what referred to them, or what they held.

mod axis;
mod graphs;
mod rebuild;

use std::collections::BTreeMap;
use std::ops::Range;

use super::{COUNT_GUESSES, recount};
use crate::format::{Int, Parsed, Rule, Schema, ScopeId, VariableId};
pub(super) use axis::{Axis, AxisId, Family};
use graphs::{contract, edge_list, skip_parents, spare_bridges};
pub(super) use rebuild::{Removal, fit_lengths};

#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// Ascending and not touching, each with the number of positions in the ranges before it.
    ranges: Vec<(Range<usize>, usize)>,
}

impl Gaps {
    pub(crate) fn count(&self) -> usize {
        self.ranges
            .last()
            .map_or(0, |(range, before)| before + range.len())
    }

    pub(crate) fn first(&self) -> Option<usize> {
        self.ranges.first().map(|(range, _)| range.start)
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> {
        self.ranges.iter().flat_map(|(range, _)| range.clone())
    }

    pub(crate) fn contains(&self, position: usize) -> bool {
        self.last_from(position)
            .is_some_and(|(range, _)| range.contains(&position))
    }

    /// The new number of a position. For a removed one, that of the next one that stays.
    pub(crate) fn renumber(&self, position: usize) -> usize {
        let removed = |(range, before): &(Range<usize>, usize)| {
            before + range.end.min(position) - range.start
        };
        position - self.last_from(position).map_or(0, removed)
    }

    /// The last range that starts at or before a position.
    fn last_from(&self, position: usize) -> Option<&(Range<usize>, usize)> {
        let after = self
            .ranges
            .partition_point(|(range, _)| range.start <= position);
        self.ranges[..after].last()
    }
}

impl From<Range<usize>> for Gaps {
    fn from(range: Range<usize>) -> Self {
        std::iter::once(range).collect()
    }
}

/// The ranges must come in ascending order.
impl FromIterator<Range<usize>> for Gaps {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let mut gaps = Self::default();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            let before = gaps.count();
            match gaps.ranges.last_mut() {
                Some((last, _)) if last.end >= range.start => last.end = last.end.max(range.end),
                _ => gaps.ranges.push((range, before)),
            }
        }
        gaps
    }
}

/// The positions must come in ascending order.
impl FromIterator<usize> for Gaps {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        positions
            .into_iter()
            .map(|position| position..position + 1)
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CutStyle {
    /// Other values stay as they are, as far as the constraints allow.
    Keep,
    /// Lines that name a removed position go too.
    Drop,
    /// A removed position is replaced by its neighbour, so that intervals narrow.
    Narrow,
    /// A removed vertex merges with a neighbour along an edge, and a removed parent is skipped.
    Contract { last_edge_first: bool },
    /// Values that name positions are replaced by their ranks, which keeps their order.
    Rank,
    /// The removed numbers are added to those that stay, which keeps their sum.
    Carry { forward: bool },
    /// In text of unknown layout, the n-th likeliest count goes down too.
    Recount(usize),
}

impl CutStyle {
    /// Those that can make a difference on an axis, likeliest to keep a failure first.
    pub(crate) fn all(schema: &Schema, axis: &Axis) -> Vec<Self> {
        if schema.is_layout_unknown {
            return (0..COUNT_GUESSES)
                .map(Self::Recount)
                .chain([Self::Keep])
                .collect();
        }
        let pointers = || axis.pointers.iter().map(|(pointer, _)| pointer.variable);
        let scope_of = |variable| schema.facts(variable).scope;
        let is_listed = |variable| !schema.dimensions(variable).is_empty();
        let is_on_axis = |variable| axis.lists.iter().any(|list| list.0 == scope_of(variable));
        let is_permutation = |one| {
            schema
                .format
                .rules()
                .any(|rule| *rule == Rule::Permutation(one))
        };
        let has_edges = edge_list(schema, axis).is_some();
        let contract = |last_edge_first| Self::Contract { last_edge_first };
        let styles = [
            (Self::Rank, pointers().any(is_permutation)),
            (
                Self::Drop,
                pointers().any(|one| is_listed(one) && !is_on_axis(one)),
            ),
            (contract(false), has_edges || pointers().any(is_on_axis)),
            (contract(true), has_edges),
            (Self::Narrow, !axis.pointers.is_empty()),
            (
                Self::Rank,
                pointers().any(|one| is_on_axis(one) && !is_permutation(one)),
            ),
            (Self::Keep, true),
        ];
        styles
            .into_iter()
            .filter_map(|(style, applies)| applies.then_some(style))
            .collect()
    }
}

/// The input without these positions. It may still need repair.
pub(crate) fn apply(
    schema: &Schema,
    input: &Parsed,
    axis: &Axis,
    gaps: &Gaps,
    style: CutStyle,
) -> Option<Parsed> {
    let spared = spare_bridges(schema, input, axis, gaps);
    let gaps = spared.as_ref().unwrap_or(gaps);
    if gaps.count() == 0 || axis.length.checked_sub(gaps.count())? < axis.min_length {
        return None;
    }
    let mut removal = Removal::new(schema, input.clone());
    match style {
        CutStyle::Keep | CutStyle::Narrow => {}
        CutStyle::Drop => drop_references(&mut removal, axis, gaps),
        CutStyle::Rank => rank(&mut removal, axis, gaps),
        CutStyle::Contract { last_edge_first } => match edge_list(schema, axis) {
            Some(ends) => contract(&mut removal, axis, gaps, ends, last_edge_first),
            None => skip_parents(&mut removal, axis, gaps),
        },
        CutStyle::Carry { forward } => carry(&mut removal, axis, gaps, forward)?,
        CutStyle::Recount(guess) => recount(&mut removal.input, axis, gaps, guess)?,
    }
    if matches!(
        style,
        CutStyle::Drop | CutStyle::Narrow | CutStyle::Contract { .. }
    ) {
        renumber(&mut removal.input, axis, gaps);
    }
    removal.remove_positions(axis, gaps);
    removal.finish()
}

fn renumber(input: &mut Parsed, axis: &Axis, gaps: &Gaps) {
    let last = (axis.length - gaps.count()).saturating_sub(1);
    for (pointer, turns) in &axis.pointers {
        for turn in turns.clone() {
            let Some(old) = pointer.position(&input.get(pointer.variable, turn)) else {
                continue;
            };
            let new = match gaps.renumber(old) {
                new if !gaps.contains(old) => new,
                next => next.saturating_sub(pointer.is_upper_end.into()).min(last),
            };
            input.set(pointer.variable, turn, pointer.value(new));
        }
    }
}

fn drop_references(removal: &mut Removal, axis: &Axis, gaps: &Gaps) {
    let schema = removal.schema;
    let mut dropped: BTreeMap<ScopeId, Vec<usize>> = BTreeMap::new();
    for (pointer, turns) in &axis.pointers {
        let scope = schema.facts(pointer.variable).scope;
        if !schema.dimensions(pointer.variable).is_empty()
            && axis.lists.iter().all(|list| list.0 != scope)
        {
            let position = |turn| pointer.position(&removal.input.get(pointer.variable, turn));
            let dangling = turns
                .clone()
                .filter(|&turn| position(turn).is_some_and(|at| gaps.contains(at)));
            dropped.entry(scope).or_default().extend(dangling);
        }
    }
    for (scope, mut turns) in dropped {
        turns.sort_unstable();
        turns.dedup();
        removal.remove_turns(scope, &turns, Some(axis));
    }
}

fn rank(removal: &mut Removal, axis: &Axis, gaps: &Gaps) {
    for (pointer, turns) in axis
        .pointers
        .iter()
        .filter(|end| end.1.len() == axis.length)
    {
        let input = &mut removal.input;
        let kept = turns
            .clone()
            .filter(|turn| !gaps.contains(turn - turns.start));
        let position = |turn| Some((pointer.position(&input.get(pointer.variable, turn))?, turn));
        let mut sorted: Vec<(usize, usize)> = kept.filter_map(position).collect();
        sorted.sort_unstable();
        for (rank, equals) in sorted.chunk_by(|a, b| a.0 == b.0).enumerate() {
            for &(_, turn) in equals {
                input.set(pointer.variable, turn, pointer.value(rank));
            }
        }
    }
}

/// Fills the nearest numbers up to their bounds first. `None` if there is no number to carry.
fn carry(removal: &mut Removal, axis: &Axis, gaps: &Gaps, forward: bool) -> Option<()> {
    let (schema, input) = (removal.schema, &mut removal.input);
    let mut has_carried = false;
    for (scope, parents) in &axis.lists {
        let is_amount = |&&one: &&VariableId| schema.is_number(one) && !schema.is_length(one);
        for &variable in schema.scope(*scope).variables.iter().filter(is_amount) {
            for parent in parents.clone() {
                let turns = input.turns(*scope, parent);
                let number = |input: &Parsed, offset| {
                    schema.scaled(variable, &input.get(variable, turns.start + offset))
                };
                let gone = gaps.positions().take_while(|&offset| offset < turns.len());
                let mut rest = gone
                    .filter_map(|offset| number(input, offset))
                    .fold(Int::ZERO, |a, b| &a + &b);
                let split = gaps.first()?.min(turns.len());
                let (before, after) = ((0..split).rev(), split..turns.len());
                let order: Vec<usize> = if forward {
                    after.chain(before).collect()
                } else {
                    before.chain(after).collect()
                };
                for offset in order.into_iter().filter(|&offset| !gaps.contains(offset)) {
                    if let Some(old) = number(input, offset).filter(|_| rest != Int::ZERO) {
                        let wanted = &old + &rest;
                        let new = schema.range(variable).clamp(wanted.clone());
                        rest = &wanted - &new;
                        has_carried |= new != old;
                        input.set(variable, turns.start + offset, schema.number(variable, new));
                    }
                }
            }
        }
    }
    has_carried.then_some(())
}
