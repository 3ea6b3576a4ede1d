//! What is generated, and how inputs shrink.

use std::collections::HashSet;

use crate::builtin::conformance::{extremes, randoms, shrunk, solved};
use crate::builtin::keys::Keys;
use crate::builtin::keys::input::{Building, buildings, print};
use crate::builtin::testing::lines;
use crate::builtin::{BuiltIn, random_at};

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
