//! The mistakes that people make in lights, as programs that make them. No code here is the solver's.

mod indices;
mod passes;
mod walk;

use std::collections::HashSet;

use super::input::{START, barn};
use crate::builtin::Mistake;
use crate::locale::Phrase;
use passes::{Passes, until_dark};
use walk::{
    Behaviour, Kind, NewLight, RIGHT, Walk, by_rules, in_every_order, printed, recursing, walk,
};

pub(super) const ALL: &[Mistake] = &[
    COUNTS_ENTERED,
    NO_RETURN_TO_LATE_ROOM,
    JUMPS_TO_LIT_ROOM,
    ROOM_COUNTED_TWICE,
    STOPS_ON_DARK_PASS,
    indices::INDEX_WRAPS,
    QUEUE_SIZE_LOOP,
    FIRST_ROOM_NOT_COUNTED,
    ONE_SWITCH_PER_ROOM,
    TARGET_COORDINATES_SWAPPED,
    WALKS_DIAGONALLY,
    LAST_LINE_OUT_OF_BOUNDS,
];

/// A right walk, counted wrongly.
fn counting(input: &str, count: fn(Walk) -> usize) -> Option<String> {
    printed(count(walk(&barn(input), RIGHT)))
}

fn treating_new_lights(input: &str, new_light: NewLight, kind: Kind) -> Option<String> {
    in_every_order(input, Behaviour { new_light, ..RIGHT }, kind, |walk| {
        walk.run().lit.len()
    })
}

fn lights_first_room(walk: &Walk) -> bool {
    walk.flips.iter().any(|&([_, to], _)| to == START)
}

const COUNTS_ENTERED: Mistake = Mistake {
    id: "counts-entered",
    wrong: Phrase::new(
        "It counts the rooms that she enters, not those that she lights.",
        "불을 켠 방이 아니라 들어간 방의 수를 셉니다.",
    ),
    mend: Phrase::new(
        "Count a room when its light goes on, whether or not she can get there.",
        "들어갈 수 있는지와 상관없이, 불이 켜질 때 그 방을 세세요.",
    ),
    models: &[|input| counting(input, |walk| walk.entered.len())],
};

const NO_RETURN_TO_LATE_ROOM: Mistake = Mistake {
    id: "no-return-to-late-room",
    wrong: Phrase::new(
        "She never goes back to a room that is lit after she has passed it.",
        "지나친 뒤에 불이 켜진 방으로 되돌아가지 않습니다.",
    ),
    mend: Phrase::new(
        "When a light goes on, queue its room if any of its neighbours has been visited.",
        "불을 켤 때, 그 방의 이웃 중에 방문한 방이 있으면 큐에 넣으세요.",
    ),
    models: &[
        |input| treating_new_lights(input, NewLight::Left, Kind::Queue),
        |input| treating_new_lights(input, NewLight::Left, Kind::EagerQueue),
        |input| treating_new_lights(input, NewLight::Left, Kind::Stack),
        |input| treating_new_lights(input, NewLight::LeftAndShunned, Kind::Queue),
        |input| recursing::<0>(input, NewLight::Left),
        |input| recursing::<1>(input, NewLight::Left),
        |input| recursing::<2>(input, NewLight::Left),
        |input| recursing::<3>(input, NewLight::Left),
        |input| recursing::<4>(input, NewLight::Left),
        |input| recursing::<5>(input, NewLight::Left),
        |input| recursing::<6>(input, NewLight::Left),
        |input| recursing::<7>(input, NewLight::Left),
        |input| recursing::<0>(input, NewLight::LeftAndShunned),
        |input| recursing::<1>(input, NewLight::LeftAndShunned),
        |input| recursing::<2>(input, NewLight::LeftAndShunned),
        |input| recursing::<3>(input, NewLight::LeftAndShunned),
    ],
};

const JUMPS_TO_LIT_ROOM: Mistake = Mistake {
    id: "jumps-to-lit-room",
    wrong: Phrase::new(
        "She enters a lit room that touches no room she has been in.",
        "방문한 방과 맞닿지 않았는데도 불이 켜진 방에 들어갑니다.",
    ),
    mend: Phrase::new(
        "Enter a room only when it is lit and beside a visited one.",
        "불이 켜져 있고 방문한 방과 맞닿은 방에만 들어가세요.",
    ),
    models: &[
        |input| {
            by_rules(
                input,
                Behaviour {
                    new_light: NewLight::Entered,
                    ..RIGHT
                },
            )
        },
        |input| treating_new_lights(input, NewLight::EnteredIfBesideLit, Kind::Queue),
        |input| treating_new_lights(input, NewLight::EnteredIfBesidePassed, Kind::Queue),
    ],
};

const ROOM_COUNTED_TWICE: Mistake = Mistake {
    id: "room-counted-twice",
    wrong: Phrase::new(
        "A room that is already lit is counted again.",
        "이미 불이 켜진 방을 또 셉니다.",
    ),
    mend: Phrase::new(
        "Mark (1, 1) as lit at the start, and count a room only when it goes from dark to lit.",
        "처음에 (1, 1)을 켜진 것으로 표시하고, 꺼져 있던 방이 켜질 때만 세세요.",
    ),
    models: &[
        |input| counting(input, |walk| 1 + walk.flips.len()),
        |input| {
            counting(input, |walk| {
                1 + walk
                    .flips
                    .iter()
                    .map(|(switch, _)| switch)
                    .collect::<HashSet<_>>()
                    .len()
            })
        },
        |input| {
            counting(input, |walk| {
                walk.lit.len() + usize::from(lights_first_room(&walk))
            })
        },
        // The guard asks whether the room was entered, not whether it was lit.
        |input| {
            in_every_order(input, RIGHT, Kind::Queue, |walk| {
                1 + walk
                    .run()
                    .flips
                    .iter()
                    .filter(|(_, entered)| !entered)
                    .count()
            })
        },
    ],
};

const STOPS_ON_DARK_PASS: Mistake = Mistake {
    id: "stops-on-dark-pass",
    wrong: Phrase::new(
        "It stops after a pass that lights nothing, although that pass reached a new room.",
        "새 방에 들어갔는데도, 새로 켠 불이 없으면 반복을 멈춥니다.",
    ),
    mend: Phrase::new(
        "Go on until a pass neither lights nor enters a room.",
        "새로 켠 방도 새로 들어간 방도 없을 때까지 반복하세요.",
    ),
    models: &[
        |input| until_dark(input, false, Passes::flip_then_step),
        |input| until_dark(input, false, Passes::flip_then_sweep),
        |input| until_dark(input, false, Passes::sweep_entering),
        |input| until_dark(input, true, Passes::sweep_entering),
        |input| until_dark(input, false, Passes::sweep_spreading),
    ],
};

const QUEUE_SIZE_LOOP: Mistake = Mistake {
    id: "queue-size-loop",
    wrong: Phrase::new(
        "A loop runs up to a queue's size while popping it, and so stops about halfway.",
        "큐에서 꺼내면서 그 큐의 크기까지 반복해, 절반쯤에서 멈춥니다.",
    ),
    mend: Phrase::new(
        "Loop until the queue is empty, or save its size first.",
        "큐가 빌 때까지 반복하거나, 크기를 미리 저장해 두세요.",
    ),
    models: &[
        |input| {
            by_rules(
                input,
                Behaviour {
                    flips: |all| &all[..all.len().div_ceil(2)],
                    ..RIGHT
                },
            )
        },
        |input| {
            by_rules(
                input,
                Behaviour {
                    flips: |all| &all[all.len() / 2..],
                    ..RIGHT
                },
            )
        },
        |input| {
            in_every_order(input, RIGHT, Kind::Queue, |walk| {
                walk.run_while(|done, queued| done < queued).lit.len()
            })
        },
    ],
};

const FIRST_ROOM_NOT_COUNTED: Mistake = Mistake {
    id: "first-room-not-counted",
    wrong: Phrase::new(
        "The room (1, 1) is not counted.",
        "(1, 1) 방을 세지 않습니다.",
    ),
    mend: Phrase::new(
        "Mark (1, 1) as lit, and start the count at 1.",
        "(1, 1)을 켜진 것으로 표시하고 1부터 세세요.",
    ),
    models: &[
        |input| counting(input, |walk| walk.lit.len() - 1),
        |input| {
            counting(input, |walk| {
                walk.lit.len() - usize::from(!lights_first_room(&walk))
            })
        },
    ],
};

const ONE_SWITCH_PER_ROOM: Mistake = Mistake {
    id: "one-switch-per-room",
    wrong: Phrase::new(
        "Only one switch of each room is kept.",
        "방마다 스위치를 하나만 기억합니다.",
    ),
    mend: Phrase::new(
        "Keep a list of switches for each room.",
        "방마다 스위치의 목록을 두세요.",
    ),
    models: &[
        |input| {
            by_rules(
                input,
                Behaviour {
                    flips: |all| &all[all.len().saturating_sub(1)..],
                    ..RIGHT
                },
            )
        },
        |input| {
            by_rules(
                input,
                Behaviour {
                    flips: |all| &all[..all.len().min(1)],
                    ..RIGHT
                },
            )
        },
    ],
};

const TARGET_COORDINATES_SWAPPED: Mistake = Mistake {
    id: "switch-coordinates-swapped",
    wrong: Phrase::new(
        "Row and column are swapped at one end of a switch.",
        "스위치의 한쪽 끝에서만 행과 열이 뒤바뀝니다.",
    ),
    mend: Phrase::new(
        "Read (x, y) and (a, b) in the same order.",
        "(x, y)와 (a, b)를 같은 순서로 읽으세요.",
    ),
    models: &[|input| {
        let mut barn = barn(input);
        barn.switches.iter_mut().for_each(|[_, to]| to.reverse());
        printed(walk(&barn, RIGHT).lit.len())
    }],
};

const WALKS_DIAGONALLY: Mistake = Mistake {
    id: "walks-diagonally",
    wrong: Phrase::new(
        "She steps to rooms that touch only at a corner.",
        "대각선으로 맞닿은 방으로도 이동합니다.",
    ),
    mend: Phrase::new(
        "Step only up, down, left and right.",
        "상하좌우로만 이동하세요.",
    ),
    models: &[|input| {
        by_rules(
            input,
            Behaviour {
                diagonals: true,
                ..RIGHT
            },
        )
    }],
};

const LAST_LINE_OUT_OF_BOUNDS: Mistake = Mistake {
    id: "last-row-and-column-missed",
    wrong: Phrase::new(
        "She never enters row N or column N.",
        "N행과 N열의 방에 들어가지 않습니다.",
    ),
    mend: Phrase::new(
        "Rooms count from 1, so N itself is within bounds.",
        "방 번호는 1부터이므로 N도 범위 안입니다.",
    ),
    models: &[|input| {
        let mut barn = barn(input);
        // The margin of the smaller barn still holds their lights.
        barn.side -= 1;
        printed(walk(&barn, RIGHT).lit.len())
    }],
};
