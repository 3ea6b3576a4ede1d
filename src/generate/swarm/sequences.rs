//! Order and repetition within a list, and likeness between lists.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::format::Int;
use crate::random::Random;

/// Rearranges independent values, or repeats some of them. `pattern` is out of [`PATTERNS`].
pub(super) fn impose(pattern: u32, list: &mut [Int], is_numeric: bool, random: &mut Random) {
    let length = list.len();
    if length < 2 {
        return;
    }
    match pattern {
        0 | 1 => list.sort(),
        2 | 3 => list.sort_by(|a, b| b.cmp(a)),
        4 | 5 => {
            let stays = random.random_range(0.4..0.95);
            copy_from(list, |at| {
                (at > 0 && random.random_bool(stays)).then(|| at - 1)
            });
        }
        6 | 7 => {
            let period = random.random_range(1..=(length / 2).clamp(2, 6));
            copy_from(list, |at| at.checked_sub(period));
        }
        8 => copy_from(list, |at| (2 * at >= length).then(|| length - 1 - at)),
        9 => copy_from(list, |at| at.checked_sub(length.div_ceil(2))),
        10 => {
            let (up, down) = list.split_at_mut(random.random_range(0..=length));
            up.sort();
            down.sort_by(|a, b| b.cmp(a));
            if random.random() {
                up.reverse();
                down.reverse();
            }
        }
        11 => copy_from(list, |at| {
            (at > 0 && random.random_ratio(2, 5)).then(|| random.random_range(0..at))
        }),
        12 => {
            let kept = random.random_range(1..length);
            copy_from(list, |at| (at != kept).then_some(0));
            list.rotate_left(usize::from(kept == 1 && random.random()));
        }
        13 if is_numeric => {
            let step = [1i64, 1, -1, 2][random.random_range(0..4)].into();
            for at in 1..length {
                list[at] = &list[at - 1] + &step;
            }
        }
        14 if is_numeric => {
            for at in 1..length {
                list[at] = &list[at - 1] + &random.random_range(-1..=1i64).into();
            }
        }
        15 if is_numeric => {
            // Each is about the sum of the last two, or twice the last.
            let back = random.random_range(1..=2);
            for at in 1..length.min(64) {
                list[at] = &list[at - 1] + &list[at.saturating_sub(back)];
            }
        }
        _ => balance(list, random),
    }
    // A near miss finds the solution that checks only most of the pattern.
    if random.random_ratio(1, 4) {
        list.swap(
            random.random_range(0..length),
            random.random_range(0..length),
        );
    }
}

pub(super) const PATTERNS: u32 = 17;

/// Makes a string one of the words if one is as long, or else writes some of them into it.
pub(super) fn spell(string: &mut [Int], words: &[Vec<Int>], random: &mut Random) {
    let as_long: Vec<_> = words
        .iter()
        .filter(|word| word.len() == string.len())
        .collect();
    let kept = string.choose(random).cloned();
    if let Some(word) = as_long.choose(random).filter(|_| random.random_ratio(7, 8)) {
        string.clone_from_slice(word);
    } else {
        let mut at = random.random_range(0..=string.len() / 2) * random.random_range(0..2);
        while let Some(word) = words.choose(random).filter(|_| at < string.len()) {
            string[at..]
                .iter_mut()
                .zip(word)
                .for_each(|(old, new)| old.clone_from(new));
            // The next word overlaps this one, touches it, or leaves a gap.
            at += (word.len() + [0, 1, 1, 2, 4][random.random_range(0..5)]).max(2) - 1;
        }
    }
    // A near miss finds the solution that checks only most of a word.
    if let Some(kept) = kept.filter(|_| random.random_ratio(1, 6)) {
        string[random.random_range(0..string.len())] = kept;
    }
}

fn copy_from(list: &mut [Int], mut origin: impl FnMut(usize) -> Option<usize>) {
    for at in 0..list.len() {
        if let Some(origin) = origin(at) {
            list[at] = list[origin].clone();
        }
    }
}

/// The least and the greatest value as balanced brackets.
fn balance(list: &mut [Int], random: &mut Random) {
    let (Some(open), Some(close)) = (list.iter().min().cloned(), list.iter().max().cloned()) else {
        return;
    };
    let (length, mut depth) = (list.len(), 0);
    for (at, value) in list.iter_mut().enumerate() {
        let opens = depth == 0 || depth + 1 < length - at && random.random();
        depth = if opens { depth + 1 } else { depth - 1 };
        value.clone_from(if opens { &open } else { &close });
    }
}

/// Makes `list` equal to `earlier`, a part of it, or more than it, as their lengths allow, and
/// sometimes one edit away from that.
pub(super) fn imitate(list: &mut [Int], earlier: &[Int], random: &mut Random) {
    let (shorter, longer) = (list.len().min(earlier.len()), list.len().max(earlier.len()));
    if shorter == 0 {
        return;
    }
    let edited = random.random_range(0..list.len());
    let fresh = list[edited].clone();
    // The positions of the longer list that the shorter one matches.
    let matched: Vec<_> = match random.random_range(0..6) {
        0 => (0..shorter).collect(),
        1 => (longer - shorter..longer).collect(),
        2 | 3 => (random.random_range(0..=longer - shorter)..)
            .take(shorter)
            .collect(),
        _ => {
            let mut positions = rand::seq::index::sample(random, longer, shorter).into_vec();
            positions.sort_unstable();
            positions
        }
    };
    for (short, long) in matched.into_iter().enumerate() {
        let (to, from) = if list.len() == shorter {
            (short, long)
        } else {
            (long, short)
        };
        list[to] = earlier[from].clone();
    }
    match random.random_range(0..12) {
        0..3 => list[edited] = fresh,
        3 => list.reverse(),
        4 | 5 => list.shuffle(random),
        6 => list.rotate_left(edited),
        7 => list.swap(edited, edited.saturating_sub(1)),
        _ => {}
    }
}
