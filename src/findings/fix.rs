//! What the search for a fix came to.

use serde::{Deserialize, Serialize};

/// An edit of one line with which the solution passed a hunt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fix {
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    /// It may hold line breaks.
    pub after: String,
    /// How many inputs the edited program passed.
    pub cases: u64,
}

/// Why there is no [`Fix`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoFix {
    Language,
    Interactive,
    /// The counterexample has no right answer to test an edit with.
    NoAnswer,
    NonePassed {
        tried: usize,
        proposed: usize,
    },
}
