//! What a failing input may have that the passing ones lack.

use std::collections::HashSet;

use super::input::{Room, START, Switch, barn};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::locale::Phrase;

pub(super) const ALL: &[Feature] = &[
    Feature {
        id: "lit-not-entered",
        when: Phrase::new(
            "a room is lit and never entered",
            "불은 켜졌지만 들어갈 수 없는 방이 있을 때",
        ),
        holds: |input| Trace::of(&barn(input)).out_of_reach().next().is_some(),
    },
    Feature {
        id: "lit-late",
        when: Phrase::new(
            "a room is lit after she has passed it",
            "지나친 방에 나중에 불이 켜질 때",
        ),
        holds: |input| Trace::of(&barn(input)).lit_late().next().is_some(),
    },
    Feature {
        id: "repeated-switch",
        when: Phrase::new("a switch is repeated", "똑같은 스위치가 둘 이상일 때"),
        holds: |input| repeats(input, |switch| switch),
    },
    Feature {
        id: "two-switches-for-a-room",
        when: Phrase::new(
            "two switches light one room",
            "한 방을 켜는 스위치가 둘 이상일 때",
        ),
        holds: |input| repeats(input, |[_, to]| [to; 2]),
    },
    Feature {
        id: "two-switches-in-a-room",
        when: Phrase::new(
            "a room holds two switches",
            "한 방에 스위치가 둘 이상 있을 때",
        ),
        holds: |input| repeats(input, |[from, _]| [from; 2]),
    },
    Feature {
        id: "switch-for-first-room",
        when: Phrase::new("a switch lights (1, 1)", "(1, 1)을 켜는 스위치가 있을 때"),
        holds: |input| barn(input).switches.iter().any(|&[_, to]| to == START),
    },
    Feature {
        id: "no-switch-in-first-room",
        when: Phrase::new("(1, 1) holds no switch", "(1, 1)에 스위치가 없을 때"),
        holds: |input| barn(input).switches.iter().all(|&[from, _]| from != START),
    },
    Feature {
        id: "last-row-or-column",
        when: Phrase::new(
            "a room in row or column N is lit",
            "N행이나 N열의 방에 불이 켜질 때",
        ),
        holds: |input| {
            let barn = barn(input);
            let trace = Trace::of(&barn);
            let is_last = |room: Room| room.contains(&barn.side) && trace.lit(room).is_some();
            barn.switches.iter().any(|&[_, to]| is_last(to))
        },
    },
];

fn repeats(input: &str, part: fn(Switch) -> Switch) -> bool {
    let mut seen = HashSet::new();
    !barn(input)
        .switches
        .into_iter()
        .all(|switch| seen.insert(part(switch)))
}
