//! What is true of keys in particular; `conformance` has the rest.

mod inputs;
mod laws;
mod solver;

use std::collections::HashSet;

use super::KEYS;
use super::generate::with_letters;
use super::input::{buildings, print};
use super::trace::Trace;
use crate::builtin::Opinion;
use crate::builtin::conformance::{extremes, solved};
use crate::builtin::testing::{assert_output, features, labels, lines, official};

#[test]
fn the_jurys_answers() {
    let Some((input, output)) = official("keys/bapc") else {
        return;
    };
    assert_output(&KEYS, &input, &output);
    assert_eq!((KEYS.reference)(&input), output);
    assert_eq!((KEYS.describe)(&input), "48 buildings, up to 100 × 100");
}

#[test]
fn the_answers_of_the_built_extremes() {
    let expected = [
        ("open-floor", "10000"),
        ("chain-of-every-letter", "166/23"),
        ("serpentine", "4800/4800"),
        ("most-waiting-doors", "1617"),
    ];
    let all: Vec<_> = extremes(&KEYS, usize::MAX).collect();
    for (name, output) in expected {
        let (_, input) = all.iter().find(|extreme| extreme.0 == name).unwrap();
        assert_eq!(solved(&KEYS, input), lines(output), "{name}");
    }
    for (name, input) in &all {
        let letters: HashSet<u8> = input.bytes().filter(u8::is_ascii_lowercase).collect();
        assert!(
            input.len() < 164_000 || letters.len() == 1,
            "for a search per letter, {name} is more than the judge asks for"
        );
        let traced = buildings(input)
            .into_iter()
            .map(|building| format!("{}\n", Trace::of(&building).documents));
        assert_eq!(solved(&KEYS, input), traced.collect::<String>(), "{name}");
    }
}

#[test]
fn the_second_opinion_avoids_the_reference_where_that_is_slow() {
    let (_, open) = extremes(&KEYS, usize::MAX).next().unwrap();
    assert_eq!(
        KEYS.second_opinion(&open),
        (Opinion::Reference, lines("10000"))
    );
    let twice = print(&[buildings(&open), buildings(&open)].concat());
    assert_eq!(
        KEYS.second_opinion(&twice),
        (Opinion::SecondSolver, lines("10000/10000"))
    );
}

/// Below 3 × 3 every cell is at the edge, so these are the first in which a door matters.
#[test]
#[ignore = "takes a minute; run it with --release"]
fn exhaustively_with_an_inside() {
    let mut count = 0;
    for (height, width, letters) in [(3, 3, 0), (3, 3, 1), (3, 4, 0), (4, 3, 0)] {
        for building in with_letters(height, width, letters) {
            let input = print(&[building]);
            assert_output(&KEYS, &input, &(KEYS.reference)(&input));
            count += 1;
        }
    }
    println!("keys: {count} buildings of 3 × 3 with up to one letter, and of 12 cells with none");
}

#[test]
fn the_picture_numbers_keys_and_marks_what_is_missed() {
    let [picture] = &(KEYS.pictures)(&lines("1/4 7/*B*C*Z*/*c*$*$*/*D$*.**/b******/z"))[..] else {
        panic!()
    };
    assert_eq!(
        labels(picture, 1),
        "* B1 * C2 * Z0 */* c2 * $ * $ */* D ? * - * */b1 * * * * * *"
    );
    assert_eq!(picture.focus, [(1, 3), (1, 1), (3, 0), (2, 1), (2, 2)]);
    assert_eq!(
        picture.summary,
        [
            "Keys held at the start: z.",
            "Keys found, in order: b, c.",
            "Doors that stay locked: D.",
            "Documents reached: 2 of 3."
        ]
    );
    let last = "He uses the key c from row 2, column 2. Documents so far: 2.";
    assert_eq!(picture.events.last(), Some(&(3, last.to_owned())));
}

#[test]
fn the_features_of_two_inputs() {
    assert_eq!(
        features(&KEYS, &lines("1/3 4/*AA*/*$**/***a/0")),
        [
            "not-square",
            "wider-than-tall",
            "door-at-edge",
            "key-at-edge",
            "no-keys-held",
            "key-found",
            "door-opened-later",
            "doors-share-a-letter"
        ]
    );
    assert_eq!(
        features(&KEYS, &lines("2/2 2/$*/**/a/3 3/***/*A*/***/b")),
        ["second-case", "document-at-edge", "keys-held"]
    );
}

#[cfg(feature = "fuzzing")]
#[test]
fn an_input_on_which_the_solver_panics_is_still_legal_and_shrinks() {
    static PLANTED: super::BuiltIn = super::BuiltIn {
        spec: std::sync::LazyLock::new(|| KEYS.spec.clone()),
        solve: |input, output| {
            assert!(memchr::memchr_iter(b'$', input).count() < 2, "planted");
            (KEYS.solve)(input, output)
        },
        ..KEYS
    };
    let (problem, input) = (
        crate::Problem::built_in(&PLANTED),
        lines("1/3 4/.$../*$.*/..../0"),
    );
    assert_eq!(problem.validate(&input), Ok(()));
    let (smallest, fault) = crate::fuzzing::shrunk_fault(problem, &input).unwrap();
    assert!(
        smallest.starts_with("1\n2 2\n") && fault.contains("planted"),
        "{fault}: {smallest}"
    );
}
