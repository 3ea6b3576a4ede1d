//! Samples and tests as inputs.

use crate::error::Result;
use crate::load::files::Test;
use crate::problem::{Draw, Drawn, Input, Source, Stage};

/// A longer file waits with the inputs at the limits.
const MAX_STORED_BYTES: u64 = 32 << 10;

/// Reads the short tests, and leaves the others until their turn comes.
pub(super) fn read(tests: &[Test], trims: bool) -> Result<(Vec<Input>, LargeTests)> {
    let (short, large): (Vec<_>, _) = tests
        .iter()
        .cloned()
        .partition(|test| test.input.bytes() <= MAX_STORED_BYTES);
    let mut inputs: Vec<Input> = Vec::new();
    for test in &short {
        let input = test.read(trims)?;
        match inputs.iter_mut().find(|twin| twin.text == input.text) {
            Some(twin) if twin.official.is_none() => *twin = input,
            Some(twin) if input.official.is_none() || twin.official == input.official => {}
            _ => inputs.push(input),
        }
    }
    Ok((
        inputs,
        LargeTests {
            tests: large,
            trims,
        },
    ))
}

pub(super) struct LargeTests {
    tests: Vec<Test>,
    trims: bool,
}

impl Source for LargeTests {
    fn stage(&self) -> Stage {
        Stage::Limits
    }

    fn count(&self) -> u64 {
        self.tests.len() as u64
    }

    fn holds_tests(&self) -> bool {
        true
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        Ok(vec![Drawn::Input(
            self.tests[draws[0].index as usize].read(self.trims)?,
        )])
    }
}
