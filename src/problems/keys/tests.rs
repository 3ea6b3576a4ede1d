//! What is true of keys in particular; `conformance` has the rest.

use std::collections::HashSet;

use super::generate::with_letters;
use super::input::{Building, CELLS, MOST_BYTES, buildings, print};
use super::trace::Trace;
use super::{Keys, solve};
use crate::problems::conformance::{extremes, randoms, shrunk, solved};
use crate::problems::spelled_out::{
    assert_error, assert_output, features, labels, lines, official,
};
use crate::problems::{Oracle, Problem, random_at};

#[test]
fn the_jurys_answers() {
    let Some((input, output)) = official("keys/bapc") else {
        return;
    };
    assert_output(&Keys, &input, &output);
    assert_eq!(Keys.reference(&input), output);
    assert_eq!(Keys.describe(&input), "48 buildings, up to 100 × 100");
}

#[test]
fn the_rules_one_by_one() {
    for (input, expected) in [
        ("1/3 3/*A*/*$*/***/0", "0"),
        ("1/3 3/*A*/*$*/***/a", "1"),
        ("1/3 3/*A*/*$*/***/baab", "1"),
        ("1/3 3/*A*/*$*/**a/0", "1"),
        ("1/3 3/*A*/*$*/**b/c", "0"),
        ("1/2 2/$*/**/0", "1"),
        ("1/3 3/.*./*$*/.*./0", "0"),
        ("1/3 3/***/.$*/***/0", "1"),
        ("1/3 3/***/*$./***/0", "1"),
        ("1/3 3/***/*$*/*.*/0", "1"),
        ("1/3 5/a****/*$A$*/*****/0", "0"),
        ("1/3 6/*.****/*ZZ$z*/******/0", "0"),
        ("1/3 6/*.****/*zZZ$*/******/0", "1"),
        ("2/3 3/*A*/*$*/**a/a/3 3/*A*/*$*/***/0", "1/0"),
        ("2/3 3/*A*/***/***/0/3 3/***/*$*/**a/0", "0/0"),
    ] {
        assert_output(&Keys, &lines(input), &lines(expected));
    }
}

/// Runs of every length, entered at either end, cross each boundary of a word or a vector.
#[test]
fn a_corridor_is_followed_to_its_end_in_both_directions() {
    for width in 4..=100 {
        let (wall, documents) = ("*".repeat(width - 2), "$".repeat(width - 3));
        let rows = format!("*.{wall}/*a{documents}*/{wall}**");
        let [building] = &buildings(&lines(&format!("1/3 {width}/{rows}/0")))[..] else {
            panic!()
        };
        let mirrored = Building {
            grid: building.grid.mirrored(),
            held: Vec::new(),
        };
        let upright = Building {
            grid: mirrored.grid.transposed(),
            held: Vec::new(),
        };
        let input = print(&[building.clone(), mirrored, upright]);
        assert_output(&Keys, &input, &format!("{}\n", width - 3).repeat(3));
    }
}

#[test]
fn the_answers_of_the_built_extremes() {
    let expected = [
        ("open-floor", "10000"),
        ("chain-of-every-letter", "166/23"),
        ("serpentine", "4800/4800"),
        ("most-waiting-doors", "1617"),
    ];
    let all: Vec<_> = extremes(&Keys, usize::MAX).collect();
    for (name, output) in expected {
        let (_, input) = all.iter().find(|extreme| extreme.0 == name).unwrap();
        assert_eq!(solved(&Keys, input), lines(output), "{name}");
    }
    for (name, input) in &all {
        assert!(
            input.len() < 164_000,
            "{name} is more than the judge asks for"
        );
        let traced = buildings(input)
            .into_iter()
            .map(|building| format!("{}\n", Trace::of(&building).documents));
        assert_eq!(solved(&Keys, input), traced.collect::<String>(), "{name}");
    }
}

#[test]
fn the_second_opinion_leaves_the_reference_when_that_could_be_slow() {
    let (_, open) = extremes(&Keys, usize::MAX).next().unwrap();
    assert_eq!(
        Keys.second_opinion(&open),
        (Oracle::Reference, lines("10000"))
    );
    let twice = print(&[buildings(&open), buildings(&open)].concat());
    assert_eq!(
        Keys.second_opinion(&twice),
        (Oracle::Solvers, lines("10000/10000"))
    );
}

#[test]
fn an_error_has_its_line_column_and_cause() {
    let keys = "expected the keys held (lower-case letters) or `0`, found";
    let cell = "expected a cell (`*`, `.`, `$` or a letter), found";
    for (input, expected) in [
        ("0", "line 1, column 1: T is 0, the least is 1".to_owned()),
        (
            "101",
            "line 1, column 1: T is 101, the most is 100".to_owned(),
        ),
        (
            "1/1 2/../0",
            "line 2, column 1: h is 1, the least is 2".to_owned(),
        ),
        (
            "1/2 101",
            "line 2, column 3: w is 101, the most is 100".to_owned(),
        ),
        (
            "1/2 3/.../../0",
            "line 4, column 3: this row has 2 cells, not 3".to_owned(),
        ),
        (
            "1/2 2/.../../0",
            "line 3, column 3: this row has 3 cells, not 2".to_owned(),
        ),
        ("1/2 2/../.#/0", format!("line 4, column 2: {cell} `#`")),
        (
            "1/2 2/../..",
            format!("line 5, column 1: {keys} the end of the input"),
        ),
        (
            "1/2 2/../../",
            format!("line 5, column 1: {keys} a line break"),
        ),
        ("1/2 2/../../abC", format!("line 5, column 3: {keys} `C`")),
        (
            "1/2 2/../../a b",
            format!("line 5, column 2: {keys} a space"),
        ),
        ("1/2 2/../../00", format!("line 5, column 1: {keys} `0`")),
        (
            "2/2 2/../../0",
            "line 6, column 1: expected the number h, found the end of the input".to_owned(),
        ),
        (
            "1/2 2/../../0/0",
            "line 6, column 1: expected the end of the input, found `0`".to_owned(),
        ),
    ] {
        assert_error(&Keys, &lines(input), &expected);
    }
}

#[test]
fn the_longest_input_is_as_long_as_stated() {
    let building = format!("100 100\n{}", ("a".repeat(100) + "\n").repeat(101));
    assert_eq!("100\n".len() + 100 * building.len(), MOST_BYTES);
    assert_output(&Keys, &format!("1\n{building}"), "0\n");
    let longer = format!("1\n{}a\n", building.trim_end());
    assert_error(
        &Keys,
        &longer,
        "line 103, column 101: this line has 101 keys, the most is 100",
    );
}

#[test]
fn every_way_takes_the_same_bytes_for_cells() {
    for (byte, column) in
        (0..=u8::MAX).flat_map(|byte| [0, 31, 64, 99].map(|column| (byte, column)))
    {
        let mut input = format!("1\n2 100\n{0}\n{0}\n0\n", "*".repeat(100)).into_bytes();
        input["1\n2 100\n".len() + column] = byte;
        for (name, way) in solve::WAYS {
            let is_taken = solve::solve(*way, &input, &mut String::new()).is_ok();
            assert_eq!(
                is_taken,
                CELLS.as_bytes().contains(&byte),
                "{name}, {byte} in column {column}"
            );
        }
    }
}

#[test]
fn the_candidates_of_a_small_input() {
    let mut seen = HashSet::new();
    let candidates = Keys.smaller(&lines("1/2 3/*C*/**$/c"));
    let candidates: Vec<String> = candidates
        .filter(|input| seen.insert(input.clone()))
        .collect();
    let expected = [
        // Without a column.
        "2 2/*C/**/c",
        "2 2/C*/*$/c",
        "2 2/**/*$/c",
        // Without the key, then without its letter.
        "2 3/*C*/**$/0",
        "2 3/***/**$/0",
        "2 3/*.*/**$/0",
        // With plainer cells.
        "2 3/***/**$/c",
        "2 3/*.*/**$/c",
        "2 3/*C*/***/c",
        "2 3/*C*/**./c",
        "2 3/*$*/**$/c",
        // With the first letter.
        "2 3/*A*/**$/a",
    ];
    let expected: Vec<String> = expected
        .iter()
        .map(|building| lines(&format!("1/{building}")))
        .collect();
    assert_eq!(candidates[..expected.len()], expected);
}

#[test]
fn shrinking_from_the_limits_is_quick_and_ends_plain() {
    let (_, input) = extremes(&Keys, usize::MAX)
        .find(|(name, _)| *name == "large-then-thin")
        .unwrap();
    let needs_a_key = |input: &str| {
        buildings(input).into_iter().any(|mut building| {
            let with_keys = solved(&Keys, &print(std::slice::from_ref(&building)));
            building
                .grid
                .cells
                .iter_mut()
                .filter(|cell| cell.is_ascii_lowercase())
                .for_each(|key| *key = b'.');
            with_keys != solved(&Keys, &print(&[building]))
        })
    };
    let (smallest, tried) = shrunk(&Keys, input, needs_a_key);
    let mut cells = buildings(&smallest).remove(0).grid.cells;
    cells.sort_unstable();
    assert_eq!(cells, b"$******Aa", "{smallest}");
    assert!(tried < 1000, "{tried}");
}

#[test]
fn buildings_are_cut_together() {
    let mut candidates = Keys.smaller(&lines("2/3 2/**/**/*A/0/3 2/**/**/a$/0"));
    assert_eq!(candidates.nth(2), Some(lines("2/2 2/**/**/0/2 2/**/**/0")));
    assert_eq!(candidates.next(), Some(lines("2/2 2/**/*A/0/2 2/**/a$/0")));
}

#[test]
fn a_long_chain_is_offered_in_three_rows() {
    let (_, input) = extremes(&Keys, 20)
        .find(|(name, _)| *name == "serpentine")
        .unwrap();
    let candidates: Vec<String> = Keys
        .smaller(&print(&buildings(&input)[..1]))
        .take(200)
        .collect();
    for rows in [
        "3 8/********/aAbBcC$*/********",
        "3 7/*B*A*.*/*$*b*a*/*******",
    ] {
        assert!(
            candidates.contains(&lines(&format!("1/{rows}/0"))),
            "{rows}"
        );
    }
}

#[test]
fn no_key_line_repeats_a_letter_even_where_the_users_did() {
    let given = lines("2/3 3/*A*/*$*/**b/abab/2 2/../../cc");
    let mutants = (0..100).map(|index| {
        let mut mutant = String::new();
        Keys.mutate(&given, &mut random_at(1, index), 9, &mut mutant);
        mutant
    });
    let extremes = extremes(&Keys, 9).map(|(_, input)| input);
    for input in randoms(&Keys, 1, 9)
        .take(300)
        .chain(extremes)
        .chain(mutants)
        .chain(Keys.smaller(&given))
    {
        for Building { held, .. } in buildings(&input) {
            assert_eq!(
                held.iter().collect::<HashSet<_>>().len(),
                held.len(),
                "{input}"
            );
        }
    }
}

#[test]
fn enumeration_misses_no_building() {
    // With k of the 4 cells lettered: C(4, k) × 3^(4 - k) × 2^k, times the ways to split k cells
    // among j letters, times 2^j key lines.
    let tiniest = Keys
        .enumerate()
        .take_while(|input| input.starts_with("1\n2 2\n"));
    assert_eq!(tiniest.count(), 81 + 432 + 1296 + 2112 + 1504);
}

/// Below 3 × 3 every cell is at the edge, so these are the first in which a door matters.
#[test]
#[ignore = "takes a minute; run it with --release"]
fn exhaustively_with_an_inside() {
    let mut count = 0;
    for (height, width, letters) in [(3, 3, 0), (3, 3, 1), (3, 4, 0), (4, 3, 0)] {
        for building in with_letters(height, width, letters) {
            let input = print(&[building]);
            assert_output(&Keys, &input, &Keys.reference(&input));
            count += 1;
        }
    }
    println!("keys: {count} buildings of 3 × 3 with up to one letter, and of 12 cells with none");
}

#[test]
fn the_picture_numbers_keys_and_marks_what_is_missed() {
    let [picture] = &Keys.pictures(&lines("1/4 7/*B*C*Z*/*c*$*$*/*D$*.**/b******/z"))[..] else {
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
        features(&Keys, &lines("1/3 4/*AA*/*$**/***a/0")),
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
        features(&Keys, &lines("2/2 2/$*/**/a/3 3/***/*A*/***/b")),
        ["second-case", "document-at-edge", "keys-held"]
    );
}
