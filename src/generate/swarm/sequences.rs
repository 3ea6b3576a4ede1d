//! What is not independent in a list: order and repetition, likeness to another list, symbols that
//! are rare or switched off, mazes, and points that grow from each other.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::numbers::Distribution;
use crate::format::Int;
use crate::generate::attempt::Attempt;
use crate::generate::interval::Interval;
use crate::generate::patterns::{Grid, Symbols};
use crate::generate::plan::Meaning;
use crate::generate::term::UnknownId;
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

/// Some of the symbols, each with the sum of the weights up to its own.
#[derive(Clone)]
pub(super) struct Alphabet(Vec<(Int, u32)>);

impl Alphabet {
    pub fn random(symbols: &[Int], random: &mut Random) -> Self {
        let mut symbols = symbols.to_vec();
        let size = match random.random_range(0..20) {
            0 => 1,
            1..7 => 2,
            7..11 => 3,
            11..13 => random.random_range(1..=symbols.len()),
            _ => symbols.len(),
        };
        symbols.sort();
        match random.random_range(0..8) {
            _ if symbols.len() <= 6 => symbols.shuffle(random),
            0 => symbols.reverse(),
            1 => symbols.rotate_right(1),
            2..5 => symbols.shuffle(random),
            _ => {}
        }
        symbols.truncate(size);
        let (is_even, mut sum) = (random.random_bool(0.55), 0);
        let weigh = |symbol| {
            sum += if is_even {
                1
            } else {
                1 << random.random_range(0..5)
            };
            (symbol, sum)
        };
        Self(symbols.into_iter().map(weigh).collect())
    }

    pub fn sample(&self, random: &mut Random) -> Int {
        let drawn = random.random_range(0..self.0[self.0.len() - 1].1);
        self.0[self.0.partition_point(|entry| entry.1 <= drawn)]
            .0
            .clone()
    }
}

/// Floor and walls, with the other symbols strewn over them.
pub(super) fn maze(mut grid: Grid, symbols: &Symbols, random: &mut Random) -> Vec<Int> {
    let mut common = symbols.common.clone();
    if random.random_ratio(1, 4) {
        common.shuffle(random);
    }
    let place = |grid: &Grid, random: &mut Random| match random.random_ratio(3, 4) {
        true => grid.inner_cell(random),
        false => random.random_range(0..grid.is_wall.len()),
    };
    if random.random_ratio(11, 12) {
        let density = random.random_range(0.05..0.5);
        grid.paint(|_, _| random.random_bool(density));
    }
    let mut cells = grid.cells(&common[0], &common[1.min(common.len() - 1)]);
    let others = common.get(2..).unwrap_or(&[]);
    let others: Vec<_> = others.sample(random, 6).collect();
    for other in others {
        let count = match random.random_range(0..10) {
            0 | 1 => 0,
            2..8 => random.random_range(1..=3),
            _ => random.random_range(0..=cells.len() / 4),
        };
        for _ in 0..count {
            let at = random.random_range(0..cells.len());
            cells[at] = other.clone();
        }
    }

    for (marker, count) in &symbols.markers {
        for _ in 0..count.sample(random).to_i64().unwrap_or(0) {
            cells[place(&grid, random)] = marker.clone();
        }
    }
    cells
}

type Point = [Int; 2];

/// How many lists from `first` on could be coordinates: 4 for a pair of points, 2 for one, or 0.
pub(super) fn coordinates(attempt: &Attempt, first: UnknownId) -> usize {
    let (unknowns, intervals) = (
        &attempt.plan.unknowns[first..],
        &attempt.domains.intervals[first..],
    );
    let fitting = unknowns
        .iter()
        .zip(intervals)
        .take_while(|(one, interval)| {
            (one.meaning, one.axis, &one.guards)
                == (Meaning::Integer, unknowns[0].axis, &unknowns[0].guards)
                && !one.is_size
                && one.members.is_none()
                && !interval.is_empty()
        });
    match fitting.count() {
        4.. if intervals[..2] == intervals[2..4] => 4,
        2.. => 2,
        _ => 0,
    }
}

/// One list for each coordinate. Of a pair, the first point is mostly one that was reached before,
/// and the second often lies beside one. Points that start afresh come from `fresh`.
pub(super) fn grow(
    bounds: &[Interval],
    fresh: &[Distribution; 2],
    count: usize,
    random: &mut Random,
) -> Vec<Vec<Int>> {
    let anywhere = |random: &mut Random| -> Point {
        [0, 1].map(|axis| bounds[axis].clamp(fresh[axis].sample(random)))
    };
    let mut reached = match random.random_bool(0.7) {
        true => vec![[0, 1].map(|axis| bounds[axis].clamp(Int::ZERO))],
        false => vec![anywhere(random)],
    };
    let (touching, recent) = (random.random_range(0.2..1.0), random.random_range(0.0..0.8));
    let mut lists = vec![Vec::with_capacity(count); bounds.len()];
    for _ in 0..count {
        let earlier = |random: &mut Random| {
            let oldest = if random.random_bool(recent) {
                reached.len() - 1
            } else {
                0
            };
            reached[random.random_range(oldest..reached.len())].clone()
        };
        let from = if random.random_ratio(7, 8) {
            earlier(random)
        } else {
            anywhere(random)
        };
        let (mut to, axis) = (earlier(random), random.random_range(0..2));
        if random.random_bool(touching) {
            let step = Int::Small(if random.random() { 1 } else { -1 });
            let ahead = Some(&to[axis] + &step).filter(|one| bounds[axis].contains(one));
            to[axis] = ahead.unwrap_or_else(|| &to[axis] - &step);
        } else if random.random() {
            to[axis] = fresh[axis].sample(random);
        } else {
            to = anywhere(random);
        }
        let row = from.iter().chain(&to).skip(4 - bounds.len());
        for ((list, value), bounds) in lists.iter_mut().zip(row).zip(bounds) {
            list.push(bounds.clamp(value.clone()));
        }
        reached.push(to);
    }
    lists
}
