//! The optimized solver.
//!
//! Fire and walker share one set of unclaimed cells, and each minute the fire claims first. The
//! fire never needs a cell that the walker claimed: wherever it could go from there, he is ahead.

mod queue;
mod tiles;

use std::cell::RefCell;

use super::input::{Case, for_each_case};
use super::rules::Rules;
use crate::input::InputError;

/// Memory that is kept from one input to the next.
#[derive(Default)]
pub(super) struct Scratch {
    queue: queue::Search,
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
