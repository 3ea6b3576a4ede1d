//! What is known of the ways to get a problem wrong.

use crate::locale::Phrase;

/// A mistake that people make, as programs that make it.
pub(crate) struct Mistake {
    pub id: &'static str,
    pub wrong: Phrase,
    pub mend: Phrase,
    /// The ways in which people write it. Each maps an input to what such a program prints, or to
    /// `None` where it would crash or its output cannot be predicted. That is no prediction, so it
    /// is neither a failure of the model nor evidence against a diagnosis.
    pub models: &'static [fn(&str) -> Option<String>],
}

/// A property of inputs, which tells failures from passes when no mistake matches.
pub(crate) struct Feature {
    pub id: &'static str,
    /// Completes "It fails only when …".
    pub when: Phrase,
    pub holds: fn(&str) -> bool,
}
