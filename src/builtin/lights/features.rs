//! What a failing input may have that the passing ones lack.

use std::collections::HashSet;

use super::input::{Barn, Room, START, Switch, barn};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::locale::Phrase;

pub(super) const ALL: &[Feature] = &features! { Phrase::new, holds;
    "lit-not-entered", "a room is lit and never entered", "불은 켜졌지만 들어갈 수 없는 방이 있을 때",
        |barn| Trace::of(barn).out_of_reach().next().is_some();
    "lit-late", "a room is lit after she has passed it", "지나친 방에 나중에 불이 켜질 때",
        |barn| Trace::of(barn).lit_late().next().is_some();
    "repeated-switch", "a switch is repeated", "똑같은 스위치가 둘 이상일 때",
        |barn| repeats(barn, |switch| switch);
    "two-switches-for-a-room", "two switches light one room", "한 방을 켜는 스위치가 둘 이상일 때",
        |barn| repeats(barn, |[_, to]| [to; 2]);
    "two-switches-in-a-room", "a room holds two switches", "한 방에 스위치가 둘 이상 있을 때",
        |barn| repeats(barn, |[from, _]| [from; 2]);
    "switch-for-first-room", "a switch lights (1, 1)", "(1, 1)을 켜는 스위치가 있을 때",
        |barn| barn.switches.iter().any(|&[_, to]| to == START);
    "no-switch-in-first-room", "(1, 1) holds no switch", "(1, 1)에 스위치가 없을 때",
        |barn| barn.switches.iter().all(|&[from, _]| from != START);
    "last-row-or-column", "a room in row or column N is lit", "N행이나 N열의 방에 불이 켜질 때",
        lights_last_line;
};

fn holds(input: &str, test: fn(&Barn) -> bool) -> bool {
    test(&barn(input))
}

fn repeats(barn: &Barn, part: fn(Switch) -> Switch) -> bool {
    let mut seen = HashSet::new();
    !barn.switches.iter().all(|&it| seen.insert(part(it)))
}

fn lights_last_line(barn: &Barn) -> bool {
    let trace = Trace::of(barn);
    let is_last = |room: Room| room.contains(&barn.side) && trace.lit(room).is_some();
    barn.switches.iter().any(|&[_, to]| is_last(to))
}
