//! A legal input from a fuzzer's bytes.
//!
//! The first bytes choose an input as a hunt would draw one. Each later byte is one small edit, so
//! a fuzzer that changes those stays near the input that gave it new coverage.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Problem, Scale};
use crate::random::{Random, random_at};

const START_BYTES: usize = 4;
/// More would make each run slow, and leave nothing of the start.
const MAX_EDITS: usize = 32;
/// On both sides of 8 and of 64, where machine words end, and small enough for a naive function.
const SHAPE_SIDES: [usize; 8] = [3, 4, 6, 9, 12, 18, 34, 72];
/// About a grid of the last of those sides.
const MAX_STORED_BYTES: usize = 5500;
const MAX_SIDE: usize = SHAPE_SIDES[SHAPE_SIDES.len() - 1];

impl Problem {
    /// A legal input stands for itself, unless it `must_fit` the size asked for and does not.
    /// `stored` are legal inputs that are worth starting from. `None` if the draw finds no input.
    pub(crate) fn input_from_bytes(
        &self,
        bytes: &[u8],
        stored: &[String],
        must_fit: bool,
    ) -> Option<String> {
        if let Ok(text) = str::from_utf8(bytes)
            && self.layout.validate(bytes).is_ok()
            && (!must_fit || self.fits(text))
        {
            return Some(text.to_owned());
        }
        let (start, edits) = bytes.split_at(bytes.len().min(START_BYTES));
        // The leading 1 tells a short start from one that begins with zeros.
        let seed = (start.iter()).fold(1, |seed, &byte| seed << 8 | u64::from(byte));
        let scale = Scale {
            max_side: self.scale().max_side.min(MAX_SIDE),
            ..self.scale()
        };
        let mut input = self.start(&mut random_at(seed, 0), scale, stored)?;
        let (space, mut previous) = (self.space.as_deref()?, 0);
        let scale = Scale {
            max_side: scale.max_side.max(self.layout.side(&input)),
            ..scale
        };
        for &byte in edits.iter().take(MAX_EDITS) {
            // Its position plays no part, so a byte that is added or removed shifts no other edit.
            let edit = 1 + u64::from(u16::from_le_bytes([byte, previous]));
            let edited = space.mutate(&input, &mut random_at(seed, edit), scale);
            (input, previous) = (edited.unwrap_or(input), byte);
        }
        Some(input)
    }

    fn start(&self, random: &mut Random, scale: Scale, stored: &[String]) -> Option<String> {
        let space = self.space.as_deref()?;
        let chosen = match random.random_range(0..8) {
            0..3 => (stored.choose(random))
                .filter(|input| input.len() <= MAX_STORED_BYTES && self.fits(input))
                .cloned(),
            3 => {
                let index = random.random_range(0..space.shape_names().len().max(1));
                let max_side = scale.max_side.min(*SHAPE_SIDES.choose(random)?);
                space.shape(index, random, Scale { max_side, ..scale })
            }
            _ => None,
        };
        chosen.or_else(|| space.random(random, scale, &[]))
    }
}
