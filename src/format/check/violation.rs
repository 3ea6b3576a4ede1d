//! What is wrong with an input, as data.

use crate::format::tree::VariableId;

/// A broken constraint. Making one is cheap, since only `Schema::validate` puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Violation {
    /// A position in `Format::constraints`.
    pub constraint: usize,
    pub(super) fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// A comparison is false in this test case, at these indices.
    Comparison(usize, Vec<i64>),
    /// What is wrong with the value in this turn.
    Value(VariableId, usize, Flaw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotAllowed,
    /// This position of a string holds a character that is not allowed, or that came before.
    Character(usize),
    /// The same as in this earlier turn.
    Repeated(usize),
    Loop,
    Cycle,
    Disconnected,
    SecondRoot,
}
