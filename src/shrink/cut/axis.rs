//! An axis is one way in which an input is long: everything that one count measures.
//!
//! With `N` it is the lists and strings of length `N` or `N-1`, and the values that name one of `N`
//! positions. Removing a position removes it from all of them.

use std::ops::Range;

use crate::format::{End, Expr, Kind, Parsed, Pointer, Schema, ScopeId, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AxisId {
    /// A count, in one turn of its scope.
    Count(VariableId, usize),
    /// A list of unstated length, in one turn of its parent.
    List(ScopeId, usize),
    /// A string of unstated length, in one turn of its scope.
    String(VariableId, usize),
    /// The same positions of all lists of unstated length at one depth: a matrix's columns.
    AllLists(usize),
    /// The same positions of all strings of unstated length.
    AllStrings,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Axis {
    pub count: Option<(VariableId, usize)>,
    pub length: usize,
    /// A repeat is never cut to nothing unless its count may be 0.
    pub min_length: usize,
    /// Each scope with the turns of its parent.
    pub lists: Vec<(ScopeId, Range<usize>)>,
    pub strings: Vec<(VariableId, Range<usize>)>,
    pub pointers: Vec<(Pointer, Range<usize>)>,
}

/// Axes that differ only in their turn, such as the `N` of each test case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Family {
    first: AxisId,
    /// The scope that has one turn for each axis.
    scope: ScopeId,
}

impl Family {
    /// Outer ones first, since cutting them removes more.
    pub(crate) fn all(schema: &Schema) -> Vec<Self> {
        let family = |first, scope| Self { first, scope };
        let mut families = Vec::new();
        for variable in schema.variables() {
            let scope = schema.facts(variable).scope;
            let is_count = schema.is_length(variable)
                || schema.pointers().iter().any(|one| one.count == variable);
            if is_count && schema.kind(variable) == Kind::Integer {
                families.push(family(AxisId::Count(variable, 0), scope));
            } else if schema.is_free_string(variable) {
                families.push(family(AxisId::AllStrings, ScopeId::ROOT));
                families.push(family(AxisId::String(variable, 0), scope));
            }
        }
        for id in schema.free_lists() {
            let scope = schema.scope(id);
            families.push(family(AxisId::AllLists(scope.path.len()), ScopeId::ROOT));
            families.push(family(AxisId::List(id, 0), scope.parent));
        }
        families.sort_by_key(|family| match family.first {
            AxisId::AllLists(depth) => (depth - 1, 2),
            AxisId::AllStrings => (usize::MAX, 0),
            AxisId::String(..) => (usize::MAX, 1),
            _ => (schema.scope(family.scope).path.len(), 1),
        });
        families.dedup_by_key(|family| family.first);
        families
    }

    pub(crate) fn member_count(self, input: &Parsed) -> usize {
        input.turn_count(self.scope)
    }

    pub(crate) fn member(self, turn: usize) -> AxisId {
        match self.first {
            AxisId::Count(variable, _) => AxisId::Count(variable, turn),
            AxisId::List(scope, _) => AxisId::List(scope, turn),
            AxisId::String(variable, _) => AxisId::String(variable, turn),
            AxisId::AllLists(_) | AxisId::AllStrings => self.first,
        }
    }
}

impl Schema {
    fn is_free_string(&self, variable: VariableId) -> bool {
        self.is_spelled(variable) && self.facts(variable).lengths.is_empty()
    }

    /// The variables that have rows and columns.
    pub(crate) fn grids(&self) -> impl Iterator<Item = VariableId> {
        self.variables().filter(|&it| {
            let is_row = self.is_spelled(it) && !self.is_free_string(it);
            self.dimensions(it).len() + usize::from(is_row) >= 2
        })
    }

    fn free_lists(&self) -> impl Iterator<Item = ScopeId> {
        let scopes = (1..self.scopes.len()).map(ScopeId);
        scopes.filter(|&scope| !matches!(self.scope(scope).end, End::Last(_)))
    }
}

impl Axis {
    pub(crate) fn new(schema: &Schema, input: &Parsed, id: AxisId) -> Self {
        let all_of = |scope| 0..input.turn_count(scope);
        let mut axis = Self::default();
        match id {
            AxisId::Count(variable, turn) => return Self::of_count(schema, input, variable, turn),
            AxisId::List(scope, turn) => axis.lists.push((scope, turn..turn + 1)),
            AxisId::String(variable, turn) => axis.strings.push((variable, turn..turn + 1)),
            AxisId::AllLists(depth) => {
                let lists = schema
                    .free_lists()
                    .filter(|&one| schema.scope(one).path.len() == depth);
                axis.lists
                    .extend(lists.map(|one| (one, all_of(schema.scope(one).parent))));
            }
            AxisId::AllStrings => {
                let strings = schema.variables().filter(|&one| schema.is_free_string(one));
                axis.strings
                    .extend(strings.map(|one| (one, all_of(schema.facts(one).scope))));
            }
        }
        let lengths: Vec<usize> = axis
            .member_lengths(input)
            .filter(|&length| length > 0)
            .collect();
        let is_shared = matches!(id, AxisId::AllLists(_) | AxisId::AllStrings);
        // With one member, a shared axis would only repeat that member's own.
        if !is_shared || lengths.len() > 1 {
            axis.length = lengths.into_iter().max().unwrap_or(0);
        }
        let may_be_empty = |one: &(VariableId, _)| schema.facts(one.0).may_be_empty;
        axis.min_length = usize::from(!axis.strings.iter().any(may_be_empty));
        axis
    }

    fn member_lengths(&self, input: &Parsed) -> impl Iterator<Item = usize> {
        let lists = self.lists.iter().flat_map(|(scope, parents)| {
            parents
                .clone()
                .map(|parent| input.turns(*scope, parent).len())
        });
        let strings = self.strings.iter().flat_map(|(variable, turns)| {
            turns
                .clone()
                .filter_map(|turn| Some(input.get(*variable, turn).as_text()?.length()))
        });
        lists.chain(strings)
    }

    fn of_count(schema: &Schema, input: &Parsed, count: VariableId, turn: usize) -> Self {
        let to_length =
            |number: Option<i64>| number.and_then(|number| usize::try_from(number).ok());
        let mut axis = Self {
            count: Some((count, turn)),
            length: to_length(input.get(count, turn).to_i64()).unwrap_or(0),
            min_length: to_length(schema.range(count).origin().to_i64()).unwrap_or(usize::MAX),
            ..Self::default()
        };
        if axis.length <= axis.min_length {
            return axis;
        }
        let users = |length, scope| turns_using(schema, input, (count, turn), length, scope);
        for (id, scope) in schema.scopes.iter().enumerate() {
            let End::Last(last) = &scope.end else {
                continue;
            };
            let mut parents = users(last, scope.parent);
            // The rows of a triangle are as long as their index, so they have its columns.
            if last.is_constant() && mentions_index(last) {
                let outer = axis.lists.iter().filter(|list| list.0 == scope.parent);
                parents.extend(outer.map(|list| input.turns_within(list.0, list.1.clone())));
            }
            axis.lists
                .extend(parents.into_iter().map(|parents| (ScopeId(id), parents)));
        }
        for (string, facts) in schema.variables().map(|it| (it, schema.facts(it))) {
            let turns = facts
                .lengths
                .iter()
                .flat_map(|length| users(length, facts.scope));
            axis.strings.extend(turns.map(|turns| (string, turns)));
        }
        let own = (schema.facts(count).scope, turn);
        for &pointer in schema
            .pointers()
            .iter()
            .filter(|pointer| pointer.count == count)
        {
            let turns = schema.turns_inside(input, own, schema.facts(pointer.variable).scope);
            axis.pointers.extend(turns.map(|turns| (pointer, turns)));
        }
        // `c_0 ... c_N` has one position more than its count says.
        if axis.length > 0 && axis.member_lengths(input).next() == Some(axis.length + 1) {
            axis.length += 1;
            axis.min_length = axis.min_length.saturating_add(1);
        }
        axis
    }
}

/// An index outside of subscripts, as in `N - i` but not in `K_i`.
pub(super) fn mentions_index(expr: &Expr) -> bool {
    match expr {
        Expr::Index(_) => true,
        Expr::Element(..) | Expr::Aggregate(..) => false,
        _ => expr.children().any(mentions_index),
    }
}

/// The turns of `scope` in which `length` reads this one value of a count.
fn turns_using(
    schema: &Schema,
    input: &Parsed,
    (count, turn): (VariableId, usize),
    length: &Expr,
    scope: ScopeId,
) -> Vec<Range<usize>> {
    if length.variables().all(|variable| variable != count) {
        return Vec::new();
    }
    if let Some(turns) = schema.turns_inside(input, (schema.facts(count).scope, turn), scope) {
        return vec![turns];
    }
    // All counts stand on one line, and their lists on the lines below.
    let reads_it =
        |&own: &usize| schema.turn_read_by(input, length, count, (scope, own)) == Some(turn);
    (0..input.turn_count(scope))
        .filter(reads_it)
        .map(|one| one..one + 1)
        .collect()
}
