//! The parts of a problem whose format is not known.

use crate::executor::Bounds;
use crate::input::{InputError, Size};
use crate::pasted::{self, Reading, refuse_too_long};
use crate::problem::InputFormat;

const MAX_INPUT_BYTES: usize = 32 << 20;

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
