//! Checks and reads switches without vectors, and without the scanner's care for error messages.

use crate::builtin::lights::input::Switch;

pub(super) fn read_switches(
    text: &[u8],
    side: u8,
    count: usize,
    switches: &mut Vec<Switch>,
) -> usize {
    let mut rest = text;
    while switches.len() < count
        && let Some((switch, after)) = line(rest, side)
    {
        switches.push(switch);
        rest = after;
    }
    text.len() - rest.len()
}

fn line(text: &[u8], side: u8) -> Option<(Switch, &[u8])> {
    let (x, text) = number(text, side, b' ')?;
    let (y, text) = number(text, side, b' ')?;
    let (a, text) = number(text, side, b' ')?;
    let (b, text) = number(text, side, b'\n')?;
    Some(([[x, y], [a, b]], text))
}

/// A number from 1 to `side`, and the text after the separator that must follow it.
#[inline(always)]
fn number(text: &[u8], side: u8, separator: u8) -> Option<(u8, &[u8])> {
    let (value, rest) = match *text {
        [b'1', b'0', b'0', ref rest @ ..] => (100, rest),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9', ref rest @ ..] => {
            (10 * (tens - b'0') + (units - b'0'), rest)
        }
        [units @ b'1'..=b'9', ref rest @ ..] => (units - b'0', rest),
        _ => return None,
    };
    let rest = rest.strip_prefix(&[separator])?;
    (value <= side).then_some((value, rest))
}
