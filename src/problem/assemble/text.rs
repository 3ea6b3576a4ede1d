//! The parts of a problem whose format is not known, and can only be inferred from examples.

use crate::executor::Bounds;
use crate::infer::{self, Strictness};
use crate::input::pasted::{self, Reading};
use crate::input::{InputError, Shrinker, Size};
use crate::problem::{InputFormat, Problem, ShrinkPass};

pub(super) const MAX_INPUT_BYTES: usize = 32 << 20;

pub(super) struct AnyText;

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
        refuse_too_long(text, MAX_INPUT_BYTES)?;
        pasted::read_any_layout(text)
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

pub(super) fn refuse_too_long(text: &[u8], max_bytes: usize) -> Result<(), InputError> {
    if text.len() <= max_bytes {
        return Ok(());
    }
    let cause = tr!(
        "the text goes on past {} MB",
        "{} MB를 넘습니다",
        max_bytes >> 20
    );
    Err(InputError::at(text, max_bytes, cause))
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
