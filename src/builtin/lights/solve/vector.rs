//! Checks and reads four lines of switches at a time with AVX2.
//!
//! A legal line has at most 16 bytes, so 64 bytes always hold four. The places of a line's
//! separators pick one of 81 shuffles, which lines its digits up for multiplying and adding.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m128i, __m256i, _mm_cmpeq_epi8, _mm_loadu_si128, _mm_madd_epi16, _mm_maddubs_epi16,
    _mm_min_epu8, _mm_movemask_epi8, _mm_packus_epi16, _mm_packus_epi32, _mm_set1_epi8,
    _mm_set1_epi16, _mm_set1_epi32, _mm_shuffle_epi8, _mm_sub_epi8, _mm256_cmpeq_epi8,
    _mm256_loadu_si256, _mm256_min_epu8, _mm256_movemask_epi8, _mm256_set1_epi8, _mm256_sub_epi8,
};

use crate::builtin::lights::input::Switch;

const LINE: usize = 16;
const LINES: usize = 4;
const BLOCK: usize = LINES * LINE;
/// Four numbers of one to three digits each.
const SHAPES: usize = 81;

struct Shapes {
    /// By a line's spaces and line break as bits: its place in `shuffles`, or 0 if it is illegal.
    by_separators: [u8; 1 << LINE],
    /// Each puts a number's hundreds, tens and units into its own four bytes. The first gives zeros.
    shuffles: [[u8; LINE]; 256],
}

static TABLES: Shapes = {
    const ZERO: u8 = 0x80;
    let mut tables = Shapes {
        by_separators: [0; 1 << LINE],
        shuffles: [[ZERO; LINE]; 256],
    };
    let mut shape = 1;
    while shape <= SHAPES {
        let (mut separators, mut byte, mut number) = (0, 0, 0);
        while number < 4 {
            let mut digits = shape / 3_usize.pow(number as u32) % 3 + 1;
            while digits > 0 {
                tables.shuffles[shape][4 * number + 3 - digits] = byte;
                byte += 1;
                digits -= 1;
            }
            separators += 1 << byte;
            byte += 1;
            number += 1;
        }
        tables.by_separators[separators] = shape as u8;
        shape += 1;
    }
    tables
};

/// The last few lines, or all where the processor lacks the instructions, go the portable way.
pub(super) fn read_switches(
    text: &[u8],
    side: u8,
    count: usize,
    switches: &mut Vec<Switch>,
) -> usize {
    let read = read_blocks(text, side, count, switches);
    read + super::read_switches(&text[read..], side, count, switches)
}

fn read_blocks(text: &[u8], side: u8, count: usize, switches: &mut Vec<Switch>) -> usize {
    let detected = [
        is_x86_feature_detected!("avx2"),
        is_x86_feature_detected!("bmi1"),
        is_x86_feature_detected!("bmi2"),
    ];
    if !detected.contains(&false) {
        // SAFETY: the features that the function needs have just been detected.
        return unsafe { read_with_avx2(text, side, count, switches) };
    }
    0
}

/// # Safety
/// The processor must have AVX2, BMI1 and BMI2.
#[target_feature(enable = "avx2,bmi1,bmi2")]
unsafe fn read_with_avx2(text: &[u8], side: u8, count: usize, switches: &mut Vec<Switch>) -> usize {
    switches.resize(count, Switch::default());
    let (mut rest, mut read) = (text, 0);
    for slots in switches.as_chunks_mut::<LINES>().0 {
        let Some((four, bytes)) = rest
            .first_chunk()
            .and_then(|window| four_lines(window, side))
        else {
            break;
        };
        *slots = four;
        rest = &rest[bytes..];
        read += LINES;
    }
    switches.truncate(read);
    text.len() - rest.len()
}

/// The switches on the first four lines and their length in bytes, if all four are legal.
#[target_feature(enable = "avx2,bmi1,bmi2")]
#[inline]
fn four_lines(window: &[u8; BLOCK + LINE], side: u8) -> Option<([Switch; LINES], usize)> {
    // SAFETY: both loads lie within the first 64 bytes of `window`, and need no alignment.
    let halves = unsafe {
        [0, 1].map(|half| _mm256_loadu_si256(window.as_ptr().cast::<__m256i>().add(half)))
    };
    let bits = |[low, high]: [__m256i; 2]| {
        let word = |half| u64::from(_mm256_movemask_epi8(half).cast_unsigned());
        word(low) + (word(high) << 32)
    };
    let each = |byte: u8| _mm256_set1_epi8(byte.cast_signed());
    let find = |byte| {
        bits([
            _mm256_cmpeq_epi8(halves[0], each(byte)),
            _mm256_cmpeq_epi8(halves[1], each(byte)),
        ])
    };
    let is_digit = |half| {
        let value = _mm256_sub_epi8(half, each(b'0'));
        _mm256_cmpeq_epi8(_mm256_min_epu8(value, each(9)), value)
    };
    let mut breaks = find(b'\n');
    let separators = breaks + find(b' ');
    let digits = bits([is_digit(halves[0]), is_digit(halves[1])]);
    let leading_zeros = find(b'0') & !(digits << 1);
    if separators + digits != u64::MAX || leading_zeros != 0 {
        return None;
    }

    let mut start = 0;
    let mut lines = [_mm_set1_epi8(0); LINES];
    for line in &mut lines {
        let end = breaks.trailing_zeros() as usize + 1;
        let length = end - start;
        if length > LINE || end > BLOCK {
            return None;
        }
        let own = (separators >> start) & ((1 << length) - 1);
        let shuffle = &TABLES.shuffles[usize::from(TABLES.by_separators[usize::from(own as u16)])];
        let values = _mm_sub_epi8(
            load(window[start..].first_chunk()?),
            _mm_set1_epi8(b'0'.cast_signed()),
        );
        let weights = _mm_set1_epi32(i32::from_le_bytes([100, 10, 1, 0]));
        let pairs = _mm_maddubs_epi16(_mm_shuffle_epi8(values, load(shuffle)), weights);
        *line = _mm_madd_epi16(pairs, _mm_set1_epi16(1));
        breaks &= breaks - 1;
        start = end;
    }

    // Packing saturates, so a number above 255 stays too large.
    let [first, second, third, fourth] = lines;
    let numbers = _mm_packus_epi16(
        _mm_packus_epi32(first, second),
        _mm_packus_epi32(third, fourth),
    );
    let from_zero = _mm_sub_epi8(numbers, _mm_set1_epi8(1));
    let clamped = _mm_min_epu8(from_zero, _mm_set1_epi8((side - 1).cast_signed()));
    let in_range = _mm_movemask_epi8(_mm_cmpeq_epi8(clamped, from_zero)) == 0xFFFF;
    // SAFETY: both types are 16 bytes of which any pattern is a value.
    let switches = unsafe { std::mem::transmute::<__m128i, [Switch; LINES]>(numbers) };
    in_range.then_some((switches, start))
}

#[target_feature(enable = "avx2")]
#[inline]
fn load(bytes: &[u8; LINE]) -> __m128i {
    // SAFETY: `bytes` is 16 readable bytes, and this load needs no alignment.
    unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
}

#[cfg(test)]
mod tests {
    use super::read_blocks;
    use crate::builtin::lights::tests::solver::every_shape_of_line;

    #[test]
    fn only_the_last_lines_are_left_over() {
        if !is_x86_feature_detected!("avx2") {
            return crate::skip::skip_without(crate::skip::Missing::Avx2);
        }
        for text in [every_shape_of_line(), "100 100 100 100\n".repeat(100)] {
            let mut switches = Vec::new();
            read_blocks(text.as_bytes(), 100, 100, &mut switches);
            assert!(switches.len() >= 92, "{}", switches.len());
        }
    }
}
