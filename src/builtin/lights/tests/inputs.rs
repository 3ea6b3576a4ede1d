//! What is generated, and how inputs shrink.

use std::collections::HashSet;

use crate::builtin::conformance::{extremes, randoms, shrunk};
use crate::builtin::lights::Lights;
use crate::builtin::lights::input::barn;
use crate::builtin::lights::trace::Trace;
use crate::builtin::testing::lines;
use crate::builtin::{BuiltIn, random_at};

#[test]
fn the_candidates_of_a_small_input() {
    let mut seen = HashSet::new();
    let candidates = Lights.smaller(&lines("3 3/1 1 2 1/2 1 3 3/3 2 1 2"));
    let candidates: Vec<String> = candidates
        .filter(|input| seen.insert(input.clone()))
        .take(7)
        .collect();
    let expected = [
        // The start of her walk, then only the switches that she flips.
        "3 1/1 1 2 1",
        "3 2/1 1 2 1/2 1 3 3",
        // Without a run of lines.
        "3 1/3 2 1 2",
        "3 2/2 1 3 3/3 2 1 2",
        "3 2/1 1 2 1/3 2 1 2",
        // Without the last row and column, then without the first.
        "2 3/1 1 2 1/2 1 2 2/2 2 1 2",
        "2 2/1 1 2 2/2 1 1 1",
    ];
    assert_eq!(candidates, expected.map(lines));
}

#[test]
fn shrinking_from_the_limits_is_quick_and_ends_plain() {
    let (_, input) = extremes(&Lights, usize::MAX)
        .find(|(name, _)| *name == "rooms-lit-late")
        .unwrap();
    let (smallest, tried) = shrunk(&Lights, input, |input| {
        Trace::of(&barn(input)).lit_late().next().is_some()
    });
    assert_eq!(smallest, lines("2 2/1 1 1 2/1 2 2 1"));
    assert!(tried < 500, "{tried}");
}

#[test]
fn no_switch_lights_its_own_room_even_where_the_users_did() {
    let given = lines("3 3/1 1 1 2/2 2 2 2/1 2 3 3");
    let mutants = (0..100).map(|index| {
        let mut mutant = String::new();
        Lights.mutate(&given, &mut random_at(1, index), 9, &mut mutant);
        mutant
    });
    let extremes = (2..9)
        .flat_map(|side| extremes(&Lights, side))
        .map(|(_, input)| input);
    let made = randoms(&Lights, 1, 9)
        .take(300)
        .chain(extremes)
        .chain(mutants);
    for input in made
        .chain(Lights.smaller(&given))
        .chain(Lights.enumerate().take(500))
    {
        assert!(
            barn(&input).switches.iter().all(|[from, to]| from != to),
            "{input}"
        );
    }
}

#[test]
fn enumeration_misses_no_barn() {
    // r rooms have r(r - 1) switches. Two of them are in two rooms, or in one in either order.
    let pairs = |rooms: usize| (rooms * (rooms - 1) / 2 + rooms) * (rooms - 1).pow(2);
    let up_to_two = Lights
        .enumerate()
        .take_while(|input| barn(input).switches.len() <= 2);
    assert_eq!(up_to_two.count(), 12 + 72 + 240 + pairs(4) + pairs(9));
}
