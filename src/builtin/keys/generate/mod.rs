//! Legal inputs, from the tiniest to the limits. No key line repeats a letter.

mod every;
mod extremes;
mod shapes;

use std::cell::RefCell;
use std::fmt::Write;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::input::{Building, LETTERS, MAX_SIDE, MIN_SIDE};
use crate::builtin::Random;
pub(super) use every::every_building;
#[cfg(test)]
pub(super) use every::with_letters;
pub(super) use extremes::EXTREMES;
use shapes::Builder;

pub(super) fn random(random: &mut Random, max_side: usize, output: &mut String) {
    let cases = match random.random_range(0..20) {
        0..11 => 1,
        11..17 => 2,
        17..19 => 3,
        _ => random.random_range(4..=8),
    };
    let side = match random.random_range(0..100) {
        0..20 => 4,
        20..60 => 6,
        60..88 => 9,
        88..97 => 14,
        _ => 30,
    };
    random_cases(random, cases, side.min(max_side), output);
}

/// Buildings over one alphabet, so that what is left over from one matters in the next.
fn random_cases(random: &mut Random, cases: usize, side: usize, output: &mut String) {
    thread_local!(static BUILDING: RefCell<Building> = RefCell::default());
    let alphabet = alphabet(random);
    let large_first = random.random_ratio(2, 3);
    let mut side = side.clamp(MIN_SIDE, MAX_SIDE);
    let _ = writeln!(output, "{cases}");
    BUILDING.with_borrow_mut(|building| {
        for _ in 0..cases {
            // The longer of two draws, since a building without an inside tells little.
            let mut draw = || {
                random
                    .random_range(MIN_SIDE..=side)
                    .max(random.random_range(MIN_SIDE..=side))
            };
            let (height, width) = (draw(), draw());
            Builder::new(building, random, alphabet, height, width).any_shape();
            building.print(output);
            if large_first {
                side = side.min(height.max(width).max(4));
            }
        }
    });
}

/// Every key, in the order in which shapes use them.
fn alphabet(random: &mut Random) -> [u8; LETTERS] {
    let mut keys = std::array::from_fn(|index| b'a' + index as u8);
    match random.random_range(0..8) {
        0..2 => {}
        2 => keys.reverse(),
        _ => keys.shuffle(random),
    }
    keys
}
