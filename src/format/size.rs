//! The size of any text, with no format to go by.

use crate::input::Size;

/// Numbers up to this long are ordered exactly.
const EXACT_DIGITS: usize = 19;

/// A number is one element, with its sign and its decimals. So is every other visible character.
/// Then shorter text is smaller, and then lower numbers and plainer characters.
pub(crate) fn size(input: &str) -> Size {
    let bytes = input.as_bytes();
    let is_digit = |position: usize| bytes.get(position).is_some_and(u8::is_ascii_digit);
    let starts_word =
        |position: usize| position == 0 || !bytes[position - 1].is_ascii_alphanumeric();
    let (mut elements, mut clutter, mut position) = (0, 0_u128, 0);
    while let Some(character) = input[position..].chars().next() {
        if character.is_ascii_whitespace() {
            position += 1;
            continue;
        }
        elements += 1;
        let is_sign = character == '-' && is_digit(position + 1) && starts_word(position);
        if !is_sign && !character.is_ascii_digit() {
            clutter += u128::from(weight(character));
            position += character.len_utf8();
            continue;
        }
        let start = position + usize::from(is_sign);
        let end_of_digits = |from: usize| (from..).find(|&end| !is_digit(end)).unwrap_or(from);
        position = end_of_digits(start);
        if bytes.get(position) == Some(&b'.') && is_digit(position + 1) {
            position = end_of_digits(position + 1);
        }
        clutter += u128::from(weight_of_number(&bytes[start..position]));
    }
    Size {
        cases: 1,
        elements,
        side: input.len(),
        clutter: compress(clutter),
    }
}

/// Lower for the characters that a reader takes for background.
pub(crate) fn weight(character: char) -> u64 {
    match character {
        '.' => 0,
        '0'..='9' => u64::from(character) - u64::from('0'),
        _ => character.into(),
    }
}

/// Orders numbers of one length. A very long one goes by its first digits, then by the sum of the
/// rest, which also suits a string of digits.
fn weight_of_number(number: &[u8]) -> u64 {
    let mut digits = number
        .iter()
        .filter(|&&byte| byte != b'.')
        .map(|byte| u64::from(byte - b'0'));
    let append = |value: u64, digit: u64| value * 10 + digit;
    if number.len() <= EXACT_DIGITS {
        return digits.fold(0, append);
    }
    (digits.by_ref().take(9).fold(0, append) << 24) + digits.sum::<u64>()
}

/// Keeps the order, as a floating-point number does: exactly at first, and then to 55 bits.
fn compress(total: u128) -> u64 {
    const EXACT: u64 = 3 << 62;
    match u64::try_from(total) {
        Ok(exact) if exact < EXACT => exact,
        _ => {
            let shift = total.ilog2() - 54;
            EXACT + (u64::from(shift) << 55) + (total >> shift) as u64
        }
    }
}
