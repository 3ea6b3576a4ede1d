//! Laws that need no reference, and so can be checked at full size too.

use proptest::prelude::any;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::builtin::conformance::{extremes, randoms, seeded_runner, solved};
use crate::builtin::lights::LIGHTS;
use crate::builtin::lights::input::{Barn, COUNT, SIDE, barn};
use crate::builtin::{Random, random_at};

fn lit(input: &str) -> usize {
    solved(&LIGHTS, input).trim().parse().unwrap()
}

/// Checks `holds(before, after)` of the answers around `change`, at the limits and on random inputs.
fn law(change: fn(&mut Barn, &mut Random), holds: fn(&usize, &usize) -> bool) {
    let check = |input: &str, seed| {
        let mut barn = barn(input);
        change(&mut barn, &mut random_at(seed, 1));
        let (before, after) = (lit(input), lit(&barn.text()));
        assert!(
            holds(&before, &after),
            "{before}, then {after}:\n{input:.400}"
        );
    };
    extremes(&LIGHTS, usize::MAX).for_each(|(_, input)| check(&input, 0));
    let on_random_input = |seed| {
        check(&randoms(&LIGHTS, seed, usize::MAX).next().unwrap(), seed);
        Ok(())
    };
    seeded_runner(200)
        .run(&any::<u64>(), on_random_input)
        .unwrap();
}

/// The only symmetry of the barn that leaves (1, 1) in its place.
#[test]
fn reflection_in_the_diagonal_changes_nothing() {
    law(|barn, _| *barn = barn.transposed(), usize::eq);
}

#[test]
fn reordering_switches_changes_nothing() {
    law(|barn, random| barn.switches.shuffle(random), usize::eq);
}

#[test]
fn a_larger_barn_changes_nothing() {
    law(|barn, _| barn.side = SIDE.max as u8, usize::eq);
}

#[test]
fn dropping_repeats_changes_nothing() {
    let drop_repeats = |barn: &mut Barn, _: &mut Random| {
        barn.switches.sort_unstable();
        barn.switches.dedup();
    };
    law(drop_repeats, usize::eq);
}

#[test]
fn one_more_switch_never_hurts() {
    let add = |barn: &mut Barn, random: &mut Random| {
        let ends = [(); 2].map(|()| *barn.switches.as_flattened().choose(random).unwrap());
        if barn.switches.len() < COUNT.max {
            barn.switches.push(ends);
        }
    };
    law(add, usize::le);
}

/// The same law from the other side, for barns that have no room for another switch.
#[test]
fn one_switch_fewer_never_helps() {
    let remove = |barn: &mut Barn, random: &mut Random| {
        barn.switches.shuffle(random);
        barn.switches.truncate((barn.switches.len() - 1).max(1));
    };
    law(remove, usize::ge);
}
