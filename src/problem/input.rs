//! An input with what is known of it.

use std::sync::Arc;

use crate::findings::{Fault, FaultKind, Legality, Origin, ProgramName, excerpt};

/// A longer input may rightly take long, and only a fresh process measures it.
const SMALL_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub text: String,
    pub origin: Origin,
    /// The name of its shape, if it is one of the inputs at the limits.
    pub shape: Option<String>,
    pub legality: Legality,
    /// The answer file that came with it.
    pub official: Option<Arc<[u8]>>,
}

/// A legal input, and its right output if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub input: Input,
    pub expected: Option<Vec<u8>>,
    /// How the right program failed, if that is why there is no expected output.
    pub oracle_fault: Option<Box<Fault>>,
}

impl Input {
    pub(crate) fn new(text: String, origin: Origin, legality: Legality) -> Self {
        Self {
            text,
            origin,
            shape: None,
            legality,
            official: None,
        }
    }

    pub(crate) fn made(text: String, legality: Legality) -> Self {
        Self::new(text, Origin::Made, legality)
    }

    pub(crate) fn stored(text: String, legality: Legality) -> Self {
        Self::new(text, Origin::Stored(None), legality)
    }

    pub(crate) fn is_guessed(&self) -> bool {
        self.legality == Legality::Guessed
    }

    pub(crate) fn is_small(&self) -> bool {
        self.text.len() <= SMALL_BYTES
    }

    /// A fault of `program` on this input.
    pub(crate) fn fault(&self, program: ProgramName, kind: FaultKind, message: String) -> Fault {
        Fault {
            program,
            kind,
            origin: self.origin.clone(),
            input: Some(excerpt(&self.text)),
            message,
        }
    }
}

impl Case {
    pub(crate) fn new(input: Input, expected: Option<Vec<u8>>) -> Self {
        Self {
            input,
            expected,
            oracle_fault: None,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.input.text
    }

    pub(crate) fn is_small(&self) -> bool {
        self.input.is_small()
    }
}
