//! A problem of the user's own, as the search sees it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use super::examiner::OwnExaminer;
use super::folder;
use super::helper::Helper;
use super::inputs::{Inputs, Recent};
use super::lock;
use super::plan::Fixed;
use super::shrinker::Shrinker;
use crate::error::{Error, IoContext, Result};
use crate::format::structure::{self, Legality};
use crate::problem::builtin::{self, Limits, Size};
use crate::search::{Examiner, Task};

mod load;

/// Examples come from seeds of their own, so that every hunt learns the same structure.
const EXAMPLE_SEED: u64 = 0;
const EXAMPLE_BYTES: usize = 256 << 10;
const MIN_EXAMPLES: usize = 8;

/// An input that is read or made only when its turn comes.
pub(super) enum Large {
    File(PathBuf),
    Program(Box<Helper>),
}

pub(super) struct OwnProblem {
    name: String,
    digest: String,
    limits: Limits,
    is_folder: bool,
    pub special_judge: Option<bool>,
    /// The first answers during the search. There is at least one.
    pub brutes: Vec<Helper>,
    pub generators: Vec<Helper>,
    pub validator: Option<Helper>,
    pub checker: Option<Helper>,
    /// Whether the validator is at hand from the start, to try the generators before the search.
    pub validates_generators: bool,
    pub stored: Vec<String>,
    pub large: Vec<Fixed<Large>>,
    pub shrinker: Shrinker,
    pub recent: Recent,
    official_outputs: Mutex<HashMap<blake3::Hash, String>>,
    warnings: Mutex<Vec<String>>,
    has_skipped: AtomicBool,
    has_given_up: AtomicBool,
    generators_are_sound: AtomicBool,
}

impl OwnProblem {
    pub(super) fn warn(&self, warning: String) {
        let mut warnings = lock(&self.warnings);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// Says why an input is skipped, the first time.
    pub(super) fn skip(&self, fault: &Error) {
        if !self.has_skipped.swap(true, Ordering::Relaxed) {
            self.warn(tr!(
                "some inputs were skipped, the first because {fault}",
                "일부 입력을 건너뛰었습니다. 첫 번째 이유: {fault}"
            ));
        }
    }

    /// Spares the other threads from finding out again that no seed works.
    pub(super) fn give_up(&self) {
        self.has_given_up.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.has_given_up.load(Ordering::Relaxed)
    }

    pub(super) fn official_output(&self, input: &str) -> Option<String> {
        let outputs = lock(&self.official_outputs);
        if outputs.is_empty() {
            None
        } else {
            outputs.get(&blake3::hash(input.as_bytes())).cloned()
        }
    }

    pub(super) fn note_official_output(&self, input: &str, path: &Path) -> Result<()> {
        let output = folder::tidy(&String::from_utf8_lossy(&fs::read(path).at(path)?));
        lock(&self.official_outputs).insert(blake3::hash(input.as_bytes()), output);
        Ok(())
    }

    /// Shows some generated inputs to the validator. A generator named by a flag must get all of
    /// them past it; a folder's generators, some.
    pub(super) fn check_generators(&self, inputs: &mut Inputs) -> Result<()> {
        if self.generators_are_sound.load(Ordering::Relaxed) {
            return Ok(());
        }
        let (mut number, mut bytes, mut first_fault, mut passed) = (0, 0, None, false);
        while number < 32 * self.generators.len() && bytes < 16 * EXAMPLE_BYTES {
            for made in inputs.generate(EXAMPLE_SEED, number as u64, 32)? {
                number += 1;
                let fault = match made {
                    Ok(made) => {
                        bytes += made.input.len();
                        inputs.fault(&made.input, || made.occasion())?
                    }
                    Err(fault) => Some(fault),
                };
                passed |= fault.is_none();
                first_fault = first_fault.or(fault);
                if !self.generators[0].source.in_folder
                    && let Some(fault) = first_fault
                {
                    return Err(fault);
                }
            }
        }
        match first_fault {
            Some(fault) if !passed => return Err(fault),
            Some(fault) => self.skip(&fault),
            None => {}
        }
        self.generators_are_sound.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// The stored inputs and some generated ones. Without a validator they are all there is to go
    /// by, so more are taken.
    fn examples(&self) -> Vec<String> {
        let wanted = if self.validates() { 48 } else { 192 };
        let mut inputs = Inputs::new(self);
        let mut examples = self.stored.clone();
        let (mut number, mut bytes) = (0, 0);
        let is_enough = |number, bytes| {
            number >= wanted
                || bytes
                    >= if number < MIN_EXAMPLES {
                        32 * EXAMPLE_BYTES
                    } else {
                        EXAMPLE_BYTES
                    }
        };
        while !is_enough(number, bytes) {
            // A failure here only means fewer examples; the search reports its own.
            let batch = inputs
                .generate(
                    EXAMPLE_SEED,
                    number as u64,
                    (wanted - number).min(number.max(MIN_EXAMPLES)),
                )
                .unwrap_or_default();
            if batch.is_empty() {
                break;
            }
            for made in batch {
                if !is_enough(number, bytes) {
                    number += 1;
                    bytes += made
                        .as_ref()
                        .map_or(EXAMPLE_BYTES / 16, |made| made.input.len());
                    examples.extend(made.map(|made| made.input));
                }
            }
        }
        examples
    }
}

impl Task for OwnProblem {
    fn name(&self) -> &str {
        &self.name
    }

    fn identity(&self) -> String {
        format!("custom-{}", self.digest)
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn stored_inputs(&self) -> Vec<String> {
        self.stored.clone()
    }

    fn extreme_count(&self) -> usize {
        self.large.len()
    }

    fn examiner(&self) -> Result<Box<dyn Examiner + '_>> {
        Ok(Box::new(OwnExaminer::new(self)))
    }

    fn size(&self, input: &str) -> Size {
        structure::size(input)
    }

    fn describe(&self, input: &str) -> String {
        let (lines, words) = (
            input.lines().count(),
            input.split_ascii_whitespace().count(),
        );
        let plural = |count| if count == 1 { "" } else { "s" };
        let english = format!(
            "{lines} line{}, {words} word{}",
            plural(lines),
            plural(words)
        );
        tr!("{english}", "{lines}줄, 토큰 {words}개")
    }

    fn smaller(&self, input: &str) -> builtin::Inputs {
        let legality = if self.validates() {
            Legality::Validator
        } else {
            Legality::Examples
        };
        let finish: fn(String) -> String = if self.is_folder {
            |text| folder::tidy(&text)
        } else {
            |text| text
        };
        self.shrinker
            .smaller(input, legality, || self.examples(), finish)
    }

    fn validates(&self) -> bool {
        self.validator.is_some()
    }

    fn warnings(&self) -> Vec<String> {
        lock(&self.warnings).clone()
    }
}
