//! Programs that flatten a room into one number, and get it wrong.

use super::walk::{Behaviour, Kind, RIGHT, by_rules, in_every_order, printed, walk};
use crate::builtin::Mistake;
use crate::builtin::lights::input::{Room, barn};
use crate::locale::Phrase;

pub(super) const INDEX_WRAPS: Mistake = Mistake {
    id: "index-wraps",
    wrong: Phrase::new(
        "A room's index wraps round the edge of the barn, or is the same as another room's.",
        "방의 인덱스가 헛간 가장자리를 넘어 반대편으로 이어지거나, 다른 방의 인덱스와 겹칩니다.",
    ),
    mend: Phrase::new(
        "Check x and y against their bounds before you flatten them, and multiply by more than the largest y.",
        "x와 y의 범위를 먼저 확인한 뒤에 하나의 수로 합치고, 곱하는 수는 y의 최댓값보다 크게 잡으세요.",
    ),
    models: &[
        |input| {
            wrapping(input, |room, side| {
                to_next_row(room, side).or(to_row_before(room, side))
            })
        },
        |input| wrapping(input, to_next_row),
        |input| wrapping(input, to_row_before),
        // Rows that are 100 apart touch only at the limit.
        |input| {
            wrapping(input, |room, side| {
                to_next_row(room, 100)
                    .or(to_row_before(room, 100))
                    .filter(|_| side == 100)
            })
        },
        // Python reads index -1 as the last.
        |input| {
            wrapping(input, |room, side| {
                Some(room.map(|place| if place == 0 { side } else { place }))
            })
        },
        |input| {
            wrapping(input, |room, side| {
                Some(room.map(|place| (place + side - 1) % side + 1))
            })
        },
        |input| switches_collide(input, |room, side| flat(room, side - 1)),
        |input| switches_collide(input, |room, _| flat(room, 10)),
        |input| switches_collide(input, |room, _| flat(room, 99)),
        |input| switches_collide(input, joined_digits),
        |input| rooms_collide(input, |room, side| flat(room, side - 1)),
        |input| rooms_collide(input, |room, _| flat(room, 10)),
        |input| rooms_collide(input, |room, _| flat(room, 99)),
        |input| rooms_collide(input, joined_digits),
        |input| last_column_lost(input, None, true),
        |input| last_column_lost(input, None, false),
        |input| last_column_lost(input, Some(100), true),
        |input| last_column_lost(input, Some(100), false),
    ],
};

fn wrapping(input: &str, beyond: fn(Room, u8) -> Option<Room>) -> Option<String> {
    by_rules(input, Behaviour { beyond, ..RIGHT })
}

fn to_next_row([x, y]: Room, side: u8) -> Option<Room> {
    (y > side).then(|| [x + 1, 1])
}

fn to_row_before([x, y]: Room, side: u8) -> Option<Room> {
    (y == 0).then(|| [x - 1, side])
}

fn flat([x, y]: Room, stride: usize) -> usize {
    usize::from(x) * stride + usize::from(y)
}

/// `str(x) + str(y)`, which is the same for (1, 11) and (11, 1).
fn joined_digits(room: Room, _side: usize) -> usize {
    flat(room, 10_usize.pow(room[1].ilog10() + 1))
}

fn switches_collide(input: &str, switch_slot: fn(Room, usize) -> usize) -> Option<String> {
    by_rules(
        input,
        Behaviour {
            switch_slot,
            ..RIGHT
        },
    )
}

fn rooms_collide(input: &str, slot: fn(Room, usize) -> usize) -> Option<String> {
    let behaviour = Behaviour {
        flag_slot: slot,
        switch_slot: slot,
        ..RIGHT
    };
    in_every_order(input, behaviour, Kind::Queue, |walk| walk.run().lit.len())
}

/// With rooms from 1, `x * stride + y` comes apart as (x + 1, 0) when y is the stride, which is N
/// unless given. Such a room is never entered, and `counted` only where a counter is kept.
fn last_column_lost(input: &str, stride: Option<u8>, counted: bool) -> Option<String> {
    let mut barn = barn(input);
    let stride = stride.unwrap_or(barn.side);
    for [_, to] in barn.switches.iter_mut().filter(|[_, to]| to[1] == stride) {
        *to = [to[0] + 1, 0];
    }
    printed(
        walk(&barn, RIGHT)
            .lit
            .iter()
            .filter(|[_, y]| counted || *y != 0)
            .count(),
    )
}
