//! Checks and sorts 32 cells at a time with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_cmpeq_epi8, _mm256_cmpgt_epi8, _mm256_loadu_si256,
    _mm256_movemask_epi8, _mm256_set1_epi8,
};

use super::Row;
use crate::builtin::keys::input::{DOCUMENT, FLOOR, LETTERS, WALL};

const LANES: usize = 32;
/// Every row, with its line break, fits in this many bytes.
const WINDOW: usize = 128;

/// Declines where the processor lacks AVX2, or anything in the rows is illegal.
pub(super) fn read_rows(text: &[u8], height: usize, width: usize, rows: &mut Vec<Row>) -> bool {
    // SAFETY: the one feature that the function needs has just been detected.
    is_x86_feature_detected!("avx2") && unsafe { read_with_avx2(text, height, width, rows) }
}

/// # Safety
/// The processor must have AVX2.
#[target_feature(enable = "avx2")]
unsafe fn read_with_avx2(
    mut text: &[u8],
    height: usize,
    width: usize,
    rows: &mut Vec<Row>,
) -> bool {
    let columns = (1 << width) - 1;
    for _ in 0..height {
        if text.get(width) != Some(&b'\n') {
            return false;
        }
        let mut padded;
        let window = if let Some(window) = text.first_chunk() {
            window
        } else {
            padded = [0; WINDOW];
            padded[..text.len()].copy_from_slice(text);
            &padded
        };
        let [walls, floors, documents, doors, keys] = kinds(window).map(|mask| mask & columns);
        let open = floors + documents + keys;
        if walls + open + doors != columns {
            return false;
        }
        rows.push(Row {
            open,
            doors,
            keys,
            documents,
        });
        text = &text[width + 1..];
    }
    true
}

/// The masks of walls, floors, documents, doors and keys.
#[target_feature(enable = "avx2")]
fn kinds(window: &[u8; WINDOW]) -> [u128; 5] {
    let mut masks = [0; 5];
    for (index, chunk) in window.as_chunks::<LANES>().0.iter().enumerate() {
        // SAFETY: `chunk` is 32 readable bytes, and this load needs no alignment.
        let cells = unsafe { _mm256_loadu_si256(chunk.as_ptr().cast()) };
        let is = |cell: u8| _mm256_cmpeq_epi8(cells, _mm256_set1_epi8(cell.cast_signed()));
        let kinds = [
            is(WALL),
            is(FLOOR),
            is(DOCUMENT),
            letters(cells, b'A'),
            letters(cells, b'a'),
        ];
        for (mask, kind) in masks.iter_mut().zip(kinds) {
            *mask += u128::from(_mm256_movemask_epi8(kind).cast_unsigned()) << (index * LANES);
        }
    }
    masks
}

/// Comparisons are signed, so the alphabet from `first` is moved to the very bottom.
#[target_feature(enable = "avx2")]
fn letters(cells: __m256i, first: u8) -> __m256i {
    let moved = _mm256_add_epi8(
        cells,
        _mm256_set1_epi8(i8::MIN.wrapping_sub_unsigned(first)),
    );
    _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + LETTERS as i8), moved)
}
