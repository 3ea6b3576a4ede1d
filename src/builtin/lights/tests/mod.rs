//! What is true of lights in particular; `conformance` has the rest.

mod inputs;
mod laws;
pub(super) mod solver;

use super::LIGHTS;
use super::input::barn;
use super::trace::Trace;
use crate::builtin::Opinion;
use crate::builtin::conformance::{extremes, solved};
use crate::builtin::testing::{assert_output, features, labels, lines, official};

#[test]
fn the_contests_answers() {
    for number in 1..=10 {
        let Some((input, output)) = official(&format!("lights/usaco-{number:02}")) else {
            return;
        };
        assert_output(&LIGHTS, &input, &output);
        assert_eq!((LIGHTS.reference)(&input), output);
    }
}

#[test]
fn the_answers_of_the_extremes() {
    let answers: Vec<_> = extremes(&LIGHTS, usize::MAX)
        .map(|(name, input)| {
            let output = solved(&LIGHTS, &input);
            assert_eq!(
                output,
                format!("{}\n", Trace::of(&barn(&input)).lit_count()),
                "{name}"
            );
            (name, output)
        })
        .collect();
    for (name, expected) in [
        // The walk, the rooms with traps, and the one that the end of the walk lights.
        ("far-column-out-of-reach", 199 + 98 + 1),
        ("near-column-out-of-reach", 100 + 100 + 1),
        ("every-switch-in-the-first-room", 10_000),
        ("one-room-at-a-time", 10_000),
        ("one-search-per-room", 10_000),
        ("one-switch-repeated", 2),
        ("chain-of-repeated-switches", 100),
    ] {
        assert!(
            answers.contains(&(name, format!("{expected}\n"))),
            "{name}: {answers:?}"
        );
    }
}

#[test]
fn the_second_opinion_avoids_the_reference_where_that_is_slow() {
    let chain = |side| {
        extremes(&LIGHTS, side)
            .find(|(name, _)| *name == "one-room-at-a-time")
            .unwrap()
            .1
    };
    assert_eq!(
        LIGHTS.second_opinion(&chain(20)),
        (Opinion::Reference, lines("400"))
    );
    assert_eq!(
        LIGHTS.second_opinion(&chain(100)),
        (Opinion::SecondSolver, lines("10000"))
    );
    assert_eq!((LIGHTS.describe)(&chain(100)), "N = 100, M = 20000");
}

#[test]
fn the_picture_sets_lit_against_entered() {
    let [picture] = &(LIGHTS.pictures)(&lines("3 3/1 1 1 2/1 2 2 1/2 1 3 3"))[..] else {
        panic!()
    };
    assert_eq!(labels(picture, 0), "0 1 ./2 . ./. . 3");
    assert_eq!(labels(picture, 1), "1 2 ./3 . ./. . o");
    assert_eq!(picture.focus, [(1, 0), (2, 2), (0, 0)]);
    let back = "She goes back to (2, 1), which was dark when she first passed it.";
    assert_eq!(picture.events.last(), Some(&(3, back.to_owned())));
    assert_eq!(
        picture.summary,
        [
            "Rooms lit: 4, counting (1, 1). Rooms entered: 3.",
            back,
            "(3, 3) counts because it is lit, though she can never enter it."
        ]
    );
}

#[test]
fn the_features_of_two_inputs() {
    assert_eq!(
        features(&LIGHTS, &lines("3 3/1 1 1 2/1 2 2 1/2 1 3 3")),
        ["lit-not-entered", "lit-late", "last-row-or-column"]
    );
    assert_eq!(
        features(&LIGHTS, &lines("2 2/2 2 1 1/2 2 1 1")),
        [
            "repeated-switch",
            "two-switches-for-a-room",
            "two-switches-in-a-room",
            "switch-for-first-room",
            "no-switch-in-first-room"
        ]
    );
}
