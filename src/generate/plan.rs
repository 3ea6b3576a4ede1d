//! A format restated as a problem on integers: unknowns along axes, and conditions on them.
//!
//! A decimal is its digits, a character is its distance from `0`, and a string is a length with a
//! list of characters. The kind of each line, the length of each open list and the result of each
//! aggregate are unknowns too, so that one mechanism keeps them all consistent.

use super::interval::Interval;
use super::propagate::Memo;
use super::term::{AxisId, Term, UnknownId};
use super::term::{Narrow, relate};
use crate::format::{Int, Property, Relation};

/// The most subscripts that an unknown may have.
pub(super) const MAX_DEPTH: usize = 6;
/// The axis of the values that occur once in an input.
pub(super) const ROOT: AxisId = 0;

#[derive(Default)]
pub(super) struct Plan {
    pub unknowns: Vec<Unknown>,
    /// A parent comes before its children.
    pub axes: Vec<Axis>,
    pub conditions: Vec<Condition>,
    pub tallies: Vec<Tally>,
    /// Pairs of a value in each test case and its sum over all cases.
    pub totals: Vec<(UnknownId, UnknownId)>,
    /// The axis of the test cases. An attempt holds one case at a time.
    pub cases: Option<AxisId>,
    /// What to draw outside the test cases, in order.
    pub outer_steps: Vec<Step>,
    pub case_steps: Vec<Step>,
    /// By unknown: where it lies in every legal input.
    pub intervals: Vec<Interval>,
    /// The words that a [`Meaning::Word`] numbers, sorted.
    pub words: Vec<String>,
    /// The unknown of each variable, of each choice, and the axis of each scope of the schema.
    pub variables: Vec<UnknownId>,
    pub choices: Vec<UnknownId>,
    pub scopes: Vec<AxisId>,
    pub memo: Memo,
}

/// A repeat, or the characters of a string. Lists of the same length share one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Axis {
    pub parent: AxisId,
    pub first: i64,
    pub count: Term,
    /// It has no turns where one of these fails.
    pub guards: Vec<Guard>,
    /// The axes that the subscripts of its unknowns index, ending with itself.
    pub dimensions: Vec<AxisId>,
    pub is_in_case: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Guard {
    /// The line is of one of these kinds.
    Kind(UnknownId, Vec<i64>),
    NonZero(Term),
}

/// One integer for each turn of an axis.
#[derive(Clone, Debug, Default)]
pub(super) struct Unknown {
    pub name: String,
    pub line: usize,
    pub meaning: Meaning,
    pub axis: AxisId,
    /// It has no value where one of these fails.
    pub guards: Vec<Guard>,
    /// The only values allowed, sorted.
    pub members: Option<Vec<Int>>,
    /// What each number is, or each string of these characters.
    pub property: Option<Property>,
    /// Each of its possible values must occur.
    pub covers_all: bool,
    /// The values of its list have no common divisor.
    pub is_coprime: bool,
    /// The kind of line that adds to a pile, and the one that must not find it empty.
    pub pile: Option<[Int; 2]>,
    /// The distance between its values, if a rule fixes their remainder.
    pub stride: Option<i64>,
    /// The layout depends on it.
    pub is_size: bool,
    /// It bounds the values of a list, as the number of vertices does, or the length of a string.
    pub is_limit: bool,
    /// Its values name positions or vertices, so they cannot be made small on their own.
    pub is_label: bool,
    /// For a sum: nothing but its list and constant bounds bear on it, so its interval is exact.
    pub is_exact: bool,
    /// The conditions that its interval does not settle, each with the subscripts that it has there.
    pub checks: Vec<(usize, Vec<Term>)>,
    /// For a single value of a test case: no two cases may have the same.
    pub differs_by_case: bool,
    /// For the characters of a string: no two strings may be equal.
    pub has_distinct_rows: bool,
    /// For the characters of a string: what it must not spell.
    pub forbidden_rows: Vec<Vec<Int>>,
    /// The lists with which it has no value in common.
    pub differs_from: Vec<UnknownId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Meaning {
    #[default]
    Integer,
    Decimal {
        min_places: u32,
        max_places: u32,
    },
    Character,
    Word,
    /// The length of a string with these characters.
    Length(UnknownId),
    /// The kind of a line.
    Kind,
    /// The number of turns of a repeat whose length no value states.
    Turns,
    /// One element's share of a sum of expressions. It is drawn, but not written.
    Share,
    /// It follows from other values.
    Derived,
}

impl Meaning {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal { .. })
    }

    pub fn places(self) -> u32 {
        match self {
            Self::Decimal { max_places, .. } => max_places,
            _ => 0,
        }
    }
}

/// Holds at all indices at which its elements exist.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub left: Term,
    pub relation: Relation,
    pub right: Term,
    pub line: usize,
    pub applies_to: AppliesTo,
    /// The unknowns for all of whose values it holds, provided that these axes have a turn.
    pub covers: Vec<(UnknownId, Vec<AxisId>)>,
    /// The unknowns of its elements.
    pub unknowns: Vec<UnknownId>,
    /// The [`bit`]s of all unknowns whose intervals bear on it.
    pub watched: u128,
}

impl Condition {
    /// Narrows the leaves so that it can hold. False if it cannot.
    pub fn narrow(&self, leaves: &mut impl Narrow) -> bool {
        relate(&self.left, self.relation, &self.right, leaves)
    }
}

/// When a condition is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AppliesTo {
    /// To intervals, and to each element as it is placed.
    Elements,
    Intervals,
    /// To intervals before the first test case, while they still speak of all cases.
    AllCases,
}

/// The sum of a list or the count of one value in it, for each turn of the result's axis.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub source: UnknownId,
    /// `None` for a sum.
    pub counted: Option<Int>,
    pub result: UnknownId,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Single(UnknownId),
    Lists(Group),
}

/// Lists on one axis that are drawn together, turn by turn.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub unknowns: Vec<UnknownId>,
    pub arrangement: Arrangement,
    /// Positions in `unknowns` whose tuples must differ.
    pub distinct: Vec<Vec<usize>>,
    /// Its rules hold within each row of a matrix, not across the whole of it.
    pub is_by_row: bool,
}

impl Group {
    pub fn is_distinct(&self) -> bool {
        !self.distinct.is_empty()
    }
}

/// How the first lists of a group hang together.
#[derive(Clone, Debug, Default)]
pub(super) enum Arrangement {
    #[default]
    Free,
    /// Read turn by turn, the values are sorted. For each list, the value that comes next differs
    /// by at least its gap.
    Order {
        gaps: Vec<Term>,
        is_descending: bool,
    },
    Graph(Graph),
    /// With `has_root_marker`, one element stands for the root. Otherwise the root is the vertex
    /// before the first index.
    Parents {
        has_root_marker: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub first_vertex: Term,
    pub last_vertex: Term,
    pub rules: GraphRules,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GraphRules {
    pub is_connected: bool,
    pub is_acyclic: bool,
    pub is_forest: bool,
    pub has_no_loops: bool,
    /// No edge occurs twice.
    pub has_no_repeats: bool,
    /// An edge and its reverse count as the same edge.
    pub is_undirected: bool,
    /// The smaller vertex comes first.
    pub is_ordered: bool,
}

/// The unknown's bit in a 128-bit mask. Collisions are harmless.
pub(super) fn bit(unknown: UnknownId) -> u128 {
    1 << (unknown % 128)
}

/// The integer that stands for a character. A digit stands for its own value.
pub(super) fn code(character: char) -> Int {
    Int::Small(i64::from(u32::from(character)) - i64::from(b'0'))
}

pub(super) fn character(code: &Int) -> Option<char> {
    char::from_u32(u32::try_from(code.to_i64()?.checked_add(b'0'.into())?).ok()?)
}

impl Plan {
    pub fn axis_of(&self, unknown: UnknownId) -> &Axis {
        &self.axes[self.unknowns[unknown].axis]
    }

    pub fn dimensions(&self, unknown: UnknownId) -> &[AxisId] {
        &self.axis_of(unknown).dimensions
    }

    #[inline]
    pub fn is_list(&self, unknown: UnknownId) -> bool {
        !self.dimensions(unknown).is_empty()
    }

    /// An axis and those around it, innermost first, without the root.
    pub fn enclosing(&self, axis: AxisId) -> impl Iterator<Item = AxisId> {
        std::iter::successors(Some(axis), |&axis| Some(self.axes[axis].parent))
            .take_while(|&axis| axis != ROOT)
    }

    /// The guards of an unknown and of the axes around it.
    pub fn guards(&self, unknown: UnknownId) -> impl Iterator<Item = &Guard> {
        let unknown = &self.unknowns[unknown];
        let outer = self.enclosing(unknown.axis);
        (unknown.guards.iter()).chain(outer.flat_map(|axis| &self.axes[axis].guards))
    }

    /// The unknown with the subscripts `i`, `j` and so on.
    pub fn element(&self, unknown: UnknownId) -> Term {
        let dimensions = self.dimensions(unknown).iter().enumerate();
        let indices = dimensions.map(|(number, &axis)| Term::Index(number, Some(axis)));
        Term::Element(unknown, indices.collect())
    }

    /// The unknown of a term such as [`Self::element`] gives.
    pub fn as_element(&self, term: &Term) -> Option<UnknownId> {
        let Term::Element(unknown, subscripts) = term else {
            return None;
        };
        let mut subscripts = subscripts.iter().enumerate();
        let is_plain = subscripts.all(|(number, one)| one.as_shifted_index() == Some((number, 0)));
        is_plain.then_some(*unknown)
    }

    pub fn equations(&self) -> impl Iterator<Item = &Condition> {
        (self.conditions.iter()).filter(|it| it.relation == Relation::Equal)
    }

    /// The conditions that order their sides, equations included.
    pub fn orderings(&self) -> impl Iterator<Item = &Condition> {
        (self.conditions.iter()).filter(|it| it.relation != Relation::NotEqual)
    }

    pub fn steps(&self, is_in_case: bool) -> &[Step] {
        if is_in_case {
            &self.case_steps
        } else {
            &self.outer_steps
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        let steps = self.outer_steps.iter().chain(&self.case_steps);
        steps.filter_map(|step| match step {
            Step::Single(_) => None,
            Step::Lists(group) => Some(group),
        })
    }

    /// Whether a size is no side of a matrix.
    pub fn is_flat(&self, size: UnknownId) -> bool {
        let mut matrices = self.axes.iter().filter(|axis| axis.dimensions.len() > 1);
        let states = |&axis: &AxisId| self.axes[axis].count.mentions(size);
        let sets_rows = |condition: &Condition| {
            condition.relation == Relation::Equal
                && condition.unknowns.contains(&size)
                && condition.unknowns.iter().any(|&other| self.is_list(other))
        };
        !matrices.any(|axis| axis.dimensions.iter().any(states))
            && !self.conditions.iter().any(sets_rows)
    }

    pub fn is_case_count(&self, unknown: UnknownId) -> bool {
        self.cases.is_some_and(
            |cases| matches!(self.axes[cases].count, Term::Element(count, _) if count == unknown),
        )
    }
}
