//! Every building, up to the names of its letters and held keys that fit nothing in it.

use crate::builtin::grid::Grid;
use crate::builtin::keys::input::{Building, DOCUMENT, FLOOR, LETTERS, MAX_SIDE, MIN_SIDE, WALL};

const PLAIN: [u8; 3] = [WALL, FLOOR, DOCUMENT];

/// By cells, and then by the number of letters.
pub(in crate::builtin::keys) fn every_building() -> impl Iterator<Item = Building> + Send {
    let sides = || MIN_SIDE..=MAX_SIDE;
    (MIN_SIDE * MIN_SIDE..=MAX_SIDE * MAX_SIDE).flat_map(move |cells| {
        (0..=cells.min(LETTERS)).flat_map(move |letters| {
            sides()
                .filter(move |height| cells % height == 0 && sides().contains(&(cells / height)))
                .flat_map(move |height| with_letters(height, cells / height, letters))
        })
    })
}

/// The buildings with exactly the first `letters` letters, which first appear in their own order.
pub(in crate::builtin::keys) fn with_letters(
    height: usize,
    width: usize,
    letters: usize,
) -> impl Iterator<Item = Building> + Send {
    std::iter::successors(Some(vec![0; height * width]), move |digits| {
        next(digits, letters)
    })
    .filter(move |digits| letters_in(digits) == letters)
    .flat_map(move |digits| {
        let cells = digits.into_iter().map(cell).collect();
        let grid = Grid {
            height,
            width,
            cells,
        };
        (0..1_u32 << letters).map(move |held| Building {
            grid: grid.clone(),
            held: (b'a'..=b'z')
                .filter(|key| held >> (key - b'a') & 1 == 1)
                .collect(),
        })
    })
}

/// Digits stand for wall, floor, document, `A`, `a`, `B`, `b` and so on.
fn cell(digit: usize) -> u8 {
    match digit.checked_sub(PLAIN.len()) {
        None => PLAIN[digit],
        Some(rank) => b"Aa"[rank % 2] + (rank / 2) as u8,
    }
}

fn letters_in(digits: &[usize]) -> usize {
    digits.iter().max().map_or(0, |&highest| {
        (highest + 1).saturating_sub(PLAIN.len()).div_ceil(2)
    })
}

/// Counts up, with each digit bringing in at most one new letter.
fn next(digits: &[usize], letters: usize) -> Option<Vec<usize>> {
    let base = |place| PLAIN.len() + 2 * letters.min(letters_in(&digits[..place]) + 1);
    let place = (0..digits.len()).rfind(|&place| digits[place] + 1 < base(place))?;
    let mut next = digits.to_vec();
    next[place] += 1;
    next[place + 1..].fill(0);
    Some(next)
}
