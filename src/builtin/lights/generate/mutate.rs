//! Small random changes to an input.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{PLAINEST_SWITCH, any_room, clamp};
use crate::builtin::Random;
use crate::builtin::lights::input::{Barn, COUNT, Room, START, neighbours};

pub(in crate::builtin::lights) fn mutate(
    mut barn: Barn,
    random: &mut Random,
    max_side: usize,
) -> Barn {
    for _ in 0..random.random_range(1..=3) {
        barn = change(barn, random);
        let side = clamp(max_side.min(barn.side.into()));
        barn = Barn {
            side,
            ..barn.moved(|room| room.map(|place| place.min(side)))
        };
        if barn.switches.is_empty() {
            barn.switches.push(PLAINEST_SWITCH);
        }
    }
    barn
}

fn change(mut barn: Barn, random: &mut Random) -> Barn {
    let index = random.random_range(0..barn.switches.len());
    let (one, other) = (likely_room(&barn, random), likely_room(&barn, random));
    let has_room = barn.switches.len() < COUNT.max;
    match random.random_range(0..16) {
        0 => barn.side += 1,
        1 => barn.side -= 1,
        2 => return barn.transposed(),
        3 => barn.switches.swap(0, index),
        4 if has_room => barn.switches.push(barn.switches[index]),
        5..8 if has_room => barn.switches.insert(index, [one, other]),
        8..10 => drop(barn.switches.remove(index)),
        10..12 => {
            let moving = barn.switches[index][1];
            return barn.moved(|room| if room == moving { one } else { room });
        }
        _ => barn.switches[index][random.random_range(0..2)] = one,
    }
    barn
}

/// Mostly a room that is lit by some switch, or one beside it.
fn likely_room(barn: &Barn, random: &mut Random) -> Room {
    let known = barn.switches.choose(random).map_or(START, |&[_, to]| to);
    match random.random_range(0..10) {
        0 => START,
        1..4 => known,
        side @ 4..8 => neighbours(known, barn.side).nth(side - 4).unwrap_or(known),
        _ => any_room(random, barn.side),
    }
}
