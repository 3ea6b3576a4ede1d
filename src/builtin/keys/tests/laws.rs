//! Laws that need no reference, and so can be checked at full size too.

use proptest::prelude::any;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::builtin::conformance::{extremes, randoms, seeded_runner, solved};
use crate::builtin::keys::KEYS;
use crate::builtin::keys::input::{Building, FLOOR, LETTERS, buildings, letter, print};
use crate::builtin::{Random, random_at};

fn documents(building: &Building) -> usize {
    solved(&KEYS, &print(std::slice::from_ref(building)))
        .trim()
        .parse()
        .unwrap()
}

/// Checks `holds(before, after)` of the answers around `change`, at the limits and on random inputs.
fn law(change: fn(&mut Building, &mut Random), holds: fn(&usize, &usize) -> bool) {
    let check = |input: &str, seed| {
        for mut building in buildings(input) {
            let (original, before) = (building.clone(), documents(&building));
            change(&mut building, &mut random_at(seed, 1));
            let after = documents(&building);
            assert!(
                holds(&before, &after),
                "{before}, then {after}:\n{}",
                print(&[original, building])
            );
        }
    };
    extremes(&KEYS, usize::MAX).for_each(|(_, input)| check(&input, 0));
    let on_random_input = |seed| {
        check(&randoms(&KEYS, seed, usize::MAX).next().unwrap(), seed);
        Ok(())
    };
    seeded_runner(200)
        .run(&any::<u64>(), on_random_input)
        .unwrap();
}

#[test]
fn rotation_changes_nothing() {
    law(
        |building, _| building.grid = building.grid.transposed().mirrored(),
        usize::eq,
    );
}

#[test]
fn reflection_changes_nothing() {
    law(
        |building, _| building.grid = building.grid.mirrored(),
        usize::eq,
    );
}

#[test]
fn renaming_letters_changes_nothing() {
    let rename = |building: &mut Building, random: &mut Random| {
        let mut names: [u8; LETTERS] = std::array::from_fn(|index| index as u8);
        names.shuffle(random);
        let cells = building.grid.cells.iter_mut().chain(&mut building.held);
        for cell in cells.filter(|cell| cell.is_ascii_alphabetic()) {
            *cell = *cell - letter(*cell) as u8 + names[letter(*cell)];
        }
    };
    law(rename, usize::eq);
}

#[test]
fn one_more_key_never_hurts() {
    law(
        |building, random| building.hold(random.random_range(b'a'..=b'z')),
        usize::le,
    );
}

#[test]
fn a_door_whose_key_is_held_is_floor() {
    let open = |Building { grid, held }: &mut Building, _: &mut Random| {
        let cells = grid.cells.iter_mut();
        cells
            .filter(|cell| held.contains(&cell.to_ascii_lowercase()))
            .for_each(|cell| *cell = FLOOR);
    };
    law(open, usize::eq);
}

#[test]
fn a_building_is_answered_alike_alone_and_after_others() {
    let extremes = extremes(&KEYS, usize::MAX).map(|(_, input)| input);
    for input in randoms(&KEYS, 2, usize::MAX).take(100).chain(extremes) {
        let mut reversed = buildings(&input);
        reversed.reverse();
        let (forwards, backwards) = (solved(&KEYS, &input), solved(&KEYS, &print(&reversed)));
        assert!(forwards.lines().eq(backwards.lines().rev()), "{input}");
    }
}
