//! Lists that may be coordinates. Independent points seldom touch, so these grow from each other.

use rand::RngExt;

use super::numbers::Distribution;
use crate::format::Int;
use crate::generate::attempt::Attempt;
use crate::generate::interval::Interval;
use crate::generate::plan::Meaning;
use crate::generate::term::UnknownId;
use crate::random::Random;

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
