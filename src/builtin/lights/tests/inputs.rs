//! What is generated, and how inputs shrink.

use crate::builtin::conformance::{candidates, extremes, randoms, shrunk};
use crate::builtin::lights::LIGHTS;
use crate::builtin::lights::input::barn;
use crate::builtin::lights::trace::Trace;
use crate::builtin::random_at;
use crate::builtin::testing::lines;
use crate::generate::{InputSpace, Scale};

#[test]
fn shrinking_from_the_limits_is_quick_and_ends_plain() {
    let (_, input) = extremes(&LIGHTS, usize::MAX)
        .find(|(name, _)| *name == "rooms-lit-late")
        .unwrap();
    let (smallest, tried) = shrunk(&LIGHTS, input, |input| {
        Trace::of(&barn(input)).lit_late().next().is_some()
    });
    assert_eq!(smallest, lines("2 2/1 1 1 2/1 2 2 1"));
    assert!(tried < 500, "{tried}");
}

#[test]
fn no_switch_lights_its_own_room_even_where_the_users_did() {
    let given = lines("3 3/1 1 1 2/2 2 2 2/1 2 3 3");
    let mutants = (0..100).map(|index| {
        (&LIGHTS)
            .mutate(&given, &mut random_at(1, index), Scale::up_to(9))
            .unwrap()
    });
    let extremes = (2..9)
        .flat_map(|side| extremes(&LIGHTS, side))
        .map(|(_, input)| input);
    let made = randoms(&LIGHTS, 1, 9)
        .take(300)
        .chain(extremes)
        .chain(mutants);
    for input in made
        .chain(candidates(&LIGHTS, &given))
        .chain((LIGHTS.enumerate)().take(500))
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
    let up_to_two = (LIGHTS.enumerate)().take_while(|input| barn(input).switches.len() <= 2);
    assert_eq!(up_to_two.count(), 12 + 72 + 240 + pairs(4) + pairs(9));
}
