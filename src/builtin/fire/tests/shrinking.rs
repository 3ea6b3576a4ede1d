//! Greedy shrinking gets far, and gets there soon.

use crate::builtin::BuiltIn;
use crate::builtin::conformance::{extremes, shrunk, solved};
use crate::builtin::fire::input::mazes;
use crate::builtin::fire::{FIRE, FLOOD, MULTI_FIRE};
use crate::builtin::testing::lines;

fn extreme(wanted: &str, side: usize) -> String {
    extremes(&FIRE, side)
        .find(|(name, _)| *name == wanted)
        .unwrap()
        .1
}

#[test]
fn the_largest_cuts_come_first() {
    let candidates: Vec<_> = FIRE.smaller(&lines("1 3/#JF")).collect();
    let expected = ["1 1/J", "1 1/J", "1 2/#J", "1 2/#J", "1 2/JF"];
    assert_eq!(candidates[..5], expected.map(lines));
    assert!(candidates.ends_with(&["1 3/#J.", "1 3/#J#"].map(lines)));

    let candidates = MULTI_FIRE.smaller(&lines("2/1 1/J/1 2/J."));
    let expected = ["1/1 1/J", "1/1 2/J.", "2/1 1/J/1 1/J"];
    assert!(candidates.take(3).eq(expected.map(lines)));
}

#[test]
fn a_den_is_never_cut_away() {
    assert_eq!(FLOOD.smaller(&lines("1 2/SD")).count(), 0);
}

#[test]
fn a_bound_on_a_side_is_found_from_full_size_in_few_tries() {
    let is_wide = |input: &str| mazes(FIRE.rules, input)[0].width > 100;
    let (smallest, tried) = shrunk(&FIRE, extreme("longest-chase", 1000), is_wide);
    assert_eq!(FIRE.describe(&smallest), "1 × 101");
    assert_eq!(FIRE.size(&smallest).clutter, 0);
    assert!(tried < 600, "{tried}");
}

#[test]
fn a_long_route_keeps_its_length_and_loses_the_rest() {
    let is_long = |input: &str| {
        solved(&FIRE, input)
            .trim_end()
            .parse()
            .is_ok_and(|minutes: u32| minutes > 127)
    };
    let (smallest, _) = shrunk(&FIRE, extreme("longest-route", 100), is_long);
    assert!(FIRE.size(&smallest).elements < 400, "{smallest}");
}
