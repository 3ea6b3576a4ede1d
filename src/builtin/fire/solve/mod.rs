//! The optimized solver.
//!
//! Fire and walker share one set of unclaimed cells, and each minute the fire claims first. The
//! fire never needs a cell that the walker claimed: wherever it could go from there, he is ahead.

mod tiles;

use std::cell::RefCell;
use std::iter::repeat_n;

use super::input::{Case, for_each_case};
use super::maze::{DEN, FIRE, FLOOR};
use super::rules::Rules;
use crate::input::InputError;

/// Memory that is kept from one input to the next.
#[derive(Default)]
pub(super) struct Scratch {
    queue: Search,
    tiles: tiles::Search,
}

/// The fewest minutes, if there is a way out.
type Way = fn(&Case<'_>, &mut Scratch) -> Option<u32>;

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Appends the answers, or nothing if the input is not legal.
pub(super) fn answer(
    rules: &Rules,
    input: &[u8],
    way: Way,
    output: &mut String,
) -> Result<(), InputError> {
    let length = output.len();
    SCRATCH
        .with_borrow_mut(|scratch| {
            for_each_case(rules, input, |case| {
                rules.print_answer(way(case, scratch), output);
            })
        })
        .inspect_err(|_| output.truncate(length))
}

/// Tiles, unless the search turns out to run through corridors, where they hold one cell each.
pub(super) fn fastest(case: &Case<'_>, scratch: &mut Scratch) -> Option<u32> {
    scratch
        .tiles
        .run(case, tiles::is_narrow)
        .unwrap_or_else(|tiles::GaveUp| scratch.queue.run(case))
}

pub(super) fn every_way(rules: &Rules, input: &str) -> Vec<(&'static str, String)> {
    let ways: [(_, Way); _] = [
        ("fastest", fastest),
        ("queue", |case, scratch| scratch.queue.run(case)),
        ("tiles", |case, scratch| {
            scratch.tiles.run(case, |_, _| false).ok()?
        }),
    ];
    let solve = |(name, way)| {
        let mut output = String::new();
        answer(rules, input.as_bytes(), way, &mut output).expect("the input is legal");
        (name, output)
    };
    ways.into_iter().map(solve).collect()
}

/// Line breaks already flank every row, so they stand for the outside above and below too.
const OUTSIDE: u8 = b'\n';
const CLAIMED: u8 = 0;

#[derive(Default)]
struct Search {
    text: Vec<u8>,
    /// Offsets into `text`: for each minute the fire's cells, then the walker's.
    queue: Vec<u32>,
}

impl Search {
    fn run(&mut self, case: &Case<'_>) -> Option<u32> {
        let stride = case.width + 1;
        self.text.clear();
        self.text.extend(repeat_n(OUTSIDE, stride));
        self.text.extend_from_slice(case.text);
        self.text.extend(repeat_n(OUTSIDE, stride));
        // No cell is queued twice.
        if self.queue.len() < case.text.len() {
            self.queue.resize(case.text.len(), 0);
        }
        let (text, queue) = (&mut self.text[..], &mut self.queue[..]);

        let floor = case.rules.symbol(FLOOR);
        let goal = case.den.map_or(OUTSIDE, |_| case.rules.symbol(DEN));
        let (mut head, mut tail) = (0, 0);
        for fire in memchr::memchr_iter(case.rules.symbol(FIRE), text) {
            queue[tail] = fire as u32;
            tail += 1;
        }
        let mut fires_end = tail;
        queue[tail] = ((case.start.0 + 1) * stride + case.start.1) as u32;
        tail += 1;

        let mut minute = 0;
        while tail > fires_end {
            minute += 1;
            let walkers_end = tail;
            let mut next_fires_end = tail;
            while head < walkers_end {
                let (from, is_walker) = (queue[head] as usize, head >= fires_end);
                head += 1;
                for to in [from - stride, from - 1, from + 1, from + stride] {
                    if text[to] == floor {
                        text[to] = CLAIMED;
                        queue[tail] = to as u32;
                        tail += 1;
                    } else if text[to] == goal && is_walker {
                        return Some(minute);
                    }
                }
                if !is_walker {
                    next_fires_end = tail;
                }
            }
            fires_end = next_fires_end;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtin::conformance::extremes;
    use crate::builtin::fire::FIRE;
    use crate::builtin::fire::rules::{Fire, Variant};

    #[test]
    fn tiles_keep_rooms_and_give_up_on_corridors() {
        let mut narrow = Vec::new();
        for (name, input) in extremes(&FIRE, 300) {
            let search = |case: &Case<'_>| {
                if tiles::Search::default()
                    .run(case, tiles::is_narrow)
                    .is_err()
                {
                    narrow.push(name);
                }
            };
            for_each_case(Fire::RULES, input.as_bytes(), search).unwrap();
        }
        assert_eq!(
            narrow,
            [
                "longest-route",
                "wide-corridor",
                "tall-corridor",
                "longest-chase"
            ]
        );
    }
}
