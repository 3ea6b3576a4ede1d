//! Filling in a problem's parts from what describes it.

mod built_in;
mod inferred;
mod spec;
mod text;

use std::sync::OnceLock;

use super::compare::Words;
use super::{Label, Problem, StatedLimits};
use crate::findings::Legality;

pub(crate) use spec::Spec;

impl Problem {
    /// A problem of which nothing is known yet: any text may be an input, and none has an answer.
    pub(crate) fn blank(label: Label, limits: StatedLimits) -> Self {
        Self {
            label,
            limits,
            layout: Box::new(text::AnyText),
            validator: None,
            legality: Legality::Guessed,
            made_legality: Legality::Guessed,
            sources: Vec::new(),
            space: None,
            max_side: None,
            oracle: None,
            interactor: None,
            checker: Box::new(Words::default()),
            passes: Vec::new(),
            mistakes: &[],
            features: &[],
            pictures: None,
            draft: None,
            words: Vec::new(),
            statement: None,
            warnings: Vec::new(),
            release: None,
            examples: OnceLock::new(),
            output_limit_bytes: None,
        }
    }
}
