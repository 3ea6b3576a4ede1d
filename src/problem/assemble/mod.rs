//! Filling in a problem's parts from what describes it. Here are those of an unknown format.

mod built_in;
mod spec;

use std::sync::OnceLock;

use super::compare::Words;
use super::{InputFormat, Label, Problem, ShrinkPass, StatedLimits};
use crate::executor::Bounds;
use crate::findings::Legality;
use crate::infer::{self, Strictness};
use crate::input::{InputError, Shrinker, Size};
use crate::pasted::{self, Reading, refuse_too_long};
pub(crate) use spec::Spec;

impl Problem {
    /// A problem of which nothing is known yet: any text may be an input, and none has an answer.
    pub(crate) fn blank(label: Label, limits: StatedLimits) -> Self {
        Self {
            label,
            limits,
            layout: Box::new(AnyText),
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

impl Problem {
    pub(crate) fn add_inferred_passes(&mut self) {
        self.passes.push(Box::new(Inferred));
    }
}

struct Inferred;

impl ShrinkPass for Inferred {
    fn start(&self, problem: &Problem, input: &str) -> Option<Box<dyn Shrinker>> {
        let strictness = match problem.validator {
            Some(_) => Strictness::LayoutOnly,
            None => Strictness::LikeExamples,
        };
        let examples: Vec<String> = problem
            .examples()
            .iter()
            .map(|input| input.text.clone())
            .collect();
        Some(infer::shrinker(&examples, input, strictness))
    }
}

const MAX_INPUT_BYTES: usize = 32 << 20;

struct AnyText;

impl InputFormat for AnyText {
    fn name(&self) -> String {
        String::new()
    }

    fn max_bytes(&self) -> usize {
        MAX_INPUT_BYTES
    }

    fn validate(&self, input: &[u8]) -> Result<(), InputError> {
        // A generator may print more than a user may paste.
        refuse_too_long(input, Bounds::MAX_OUTPUT_BYTES)
    }

    fn read_pasted(&self, text: &[u8]) -> Result<Reading, InputError> {
        pasted::read(text, None, MAX_INPUT_BYTES)
    }

    fn size(&self, input: &str) -> Size {
        crate::format::size(input)
    }

    fn side(&self, input: &str) -> usize {
        let widest = input
            .lines()
            .map(|line| line.split_ascii_whitespace().count())
            .max();
        widest.unwrap_or(0).max(input.lines().count())
    }

    fn describe(&self, input: &str) -> String {
        crate::input::describe_length(
            input.lines().count(),
            input.split_ascii_whitespace().count(),
        )
    }
}
