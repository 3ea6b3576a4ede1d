//! What is generated, and how inputs shrink.

use std::collections::HashSet;

use crate::builtin::conformance::{candidates, extremes, randoms, shrunk, solved};
use crate::builtin::keys::KEYS;
use crate::builtin::keys::input::{Building, buildings, print};
use crate::builtin::random_at;
use crate::builtin::testing::lines;
use crate::generate::{InputSpace, Scale};

#[test]
fn shrinking_from_the_limits_is_quick_and_ends_plain() {
    let (_, input) = extremes(&KEYS, usize::MAX)
        .find(|(name, _)| *name == "large-then-thin")
        .unwrap();
    let needs_a_key = |input: &str| {
        buildings(input).into_iter().any(|mut building| {
            let with_keys = solved(&KEYS, &print(std::slice::from_ref(&building)));
            building
                .grid
                .cells
                .iter_mut()
                .filter(|cell| cell.is_ascii_lowercase())
                .for_each(|key| *key = b'.');
            with_keys != solved(&KEYS, &print(&[building]))
        })
    };
    let (small, tried) = shrunk(&KEYS, input, needs_a_key);
    assert!(tried < 1000, "{tried}");
    let keys = crate::Problem::built_in(&KEYS);
    let smallest = keys.shrink(&small, needs_a_key).unwrap();
    let mut cells = buildings(&smallest).remove(0).grid.cells;
    assert_eq!(cells.len(), 9, "{smallest}");
    cells.retain(|cell| !b".*".contains(cell));
    cells.sort_unstable();
    assert_eq!(cells, b"$Aa", "{smallest}");
}

#[test]
fn no_key_line_repeats_a_letter_even_where_the_users_did() {
    let given = lines("2/3 3/*A*/*$*/**b/abab/2 2/../../cc");
    let mutants = (0..100).map(|index| {
        (&KEYS)
            .mutate(&given, &mut random_at(1, index), Scale::up_to(9))
            .unwrap()
    });
    let extremes = extremes(&KEYS, 9).map(|(_, input)| input);
    for input in randoms(&KEYS, 1, 9)
        .take(300)
        .chain(extremes)
        .chain(mutants)
        .chain(candidates(&KEYS, &given))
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
    let tiniest = (KEYS.enumerate)().take_while(|input| input.starts_with("1\n2 2\n"));
    assert_eq!(tiniest.count(), 81 + 432 + 1296 + 2112 + 1504);
}
