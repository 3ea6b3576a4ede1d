//! Greedy shrinking gets far, and gets there soon.

use super::rules;
use crate::builtin::conformance::{candidates, extremes, shrunk, solved};
use crate::builtin::fire::input::mazes;
use crate::builtin::fire::{FIRE, FLOOD};
use crate::builtin::testing::lines;

fn extreme(wanted: &str, side: usize) -> String {
    extremes(&FIRE, side)
        .find(|(name, _)| *name == wanted)
        .unwrap()
        .1
}

#[test]
fn a_den_is_never_cut_away() {
    assert_eq!(candidates(&FLOOD, &lines("1 2/SD")).count(), 0);
}

#[test]
fn a_bound_on_a_side_is_found_from_full_size_in_few_tries() {
    let is_wide = |input: &str| mazes(rules(&FIRE), input)[0].width > 100;
    let (smallest, tried) = shrunk(&FIRE, extreme("longest-chase", 1000), is_wide);
    assert_eq!((FIRE.describe)(&smallest), "1 × 101");
    assert!(!smallest.contains(['#', 'F']));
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
