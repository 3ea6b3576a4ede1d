//! The mistakes that people make in lights, as programs that make them. No code here is the solver's.

mod walk;

use std::collections::HashSet;

use super::input::{Barn, Room, START, barn};
use crate::builtin::Mistake;
use crate::locale::Phrase;
use walk::*;

pub(super) const ALL: &[Mistake] = &mistakes! { Phrase::new;
    "counts-entered":
        wrong "It counts the rooms that she enters, not those that she lights."
              "불을 켠 방이 아니라 들어간 방의 수를 셉니다.",
        mend  "Count a room when its light goes on, whether or not she can get there."
              "들어갈 수 있는지와 상관없이, 불이 켜질 때 그 방을 세세요.",
        models![counting(|walk| walk.entered.len())];
    "no-return-to-late-room":
        wrong "She never goes back to a room that is lit after she has passed it."
              "지나친 뒤에 불이 켜진 방으로 되돌아가지 않습니다.",
        mend  "When a light goes on, queue its room if any of its neighbours has been visited."
              "불을 켤 때, 그 방의 이웃 중에 방문한 방이 있으면 큐에 넣으세요.",
        models![
            new_lights(NewLight::Left, Kind::Queue),
            new_lights(NewLight::Left, Kind::EagerQueue),
            new_lights(NewLight::Left, Kind::Stack),
            new_lights(NewLight::LeftAndShunned, Kind::Queue),
            recursing(0, NewLight::Left),
            recursing(1, NewLight::Left),
            recursing(2, NewLight::Left),
            recursing(3, NewLight::Left),
            recursing(4, NewLight::Left),
            recursing(5, NewLight::Left),
            recursing(6, NewLight::Left),
            recursing(7, NewLight::Left),
            recursing(0, NewLight::LeftAndShunned),
            recursing(1, NewLight::LeftAndShunned),
            recursing(2, NewLight::LeftAndShunned),
            recursing(3, NewLight::LeftAndShunned)
        ];
    "jumps-to-lit-room":
        wrong "She enters a lit room that touches no room she has been in."
              "방문한 방과 맞닿지 않았는데도 불이 켜진 방에 들어갑니다.",
        mend  "Enter a room only when it is lit and beside a visited one."
              "불이 켜져 있고 방문한 방과 맞닿은 방에만 들어가세요.",
        models![
            by_rules(right_but!(new_light: NewLight::Entered)),
            new_lights(NewLight::EnteredIfBesideLit, Kind::Queue),
            new_lights(NewLight::EnteredIfBesidePassed, Kind::Queue)
        ];
    "room-counted-twice":
        wrong "A room that is already lit is counted again."
              "이미 불이 켜진 방을 또 셉니다.",
        mend  "Mark (1, 1) as lit at the start, and count a room only when it goes from dark to lit."
              "처음에 (1, 1)을 켜진 것으로 표시하고, 꺼져 있던 방이 켜질 때만 세세요.",
        models![
            counting(|walk| 1 + walk.flips.len()),
            counting(|walk| 1 + HashSet::<_>::from_iter(walk.flips.iter().map(|it| it.0)).len()),
            counting(|walk| walk.lit.len() + usize::from(lights_first_room(&walk))),
            // The guard asks whether the room was entered, not whether it was lit.
            in_every_order(RIGHT, Kind::Queue, |walk| {
                let flips = walk.run().flips;
                1 + flips.iter().filter(|(_, entered)| !entered).count()
            })
        ];
    "stops-on-dark-pass":
        wrong "It stops after a pass that lights nothing, although that pass reached a new room."
              "새 방에 들어갔는데도, 새로 켠 불이 없으면 반복을 멈춥니다.",
        mend  "Go on until a pass neither lights nor enters a room."
              "새로 켠 방도 새로 들어간 방도 없을 때까지 반복하세요.",
        models![
            until_dark(false, Passes::flip_then_step),
            until_dark(false, Passes::flip_then_sweep),
            until_dark(false, Passes::sweep_entering),
            until_dark(true, Passes::sweep_entering),
            until_dark(false, Passes::sweep_spreading)
        ];
    "index-wraps":
        wrong "A room's index wraps round the edge of the barn, or is the same as another room's."
              "방의 인덱스가 헛간 가장자리를 넘어 반대편으로 이어지거나, 다른 방의 인덱스와 겹칩니다.",
        mend  "Check x and y against their bounds before you flatten them, and multiply by more than the largest y."
              "x와 y의 범위를 먼저 확인한 뒤에 하나의 수로 합치고, 곱하는 수는 y의 최댓값보다 크게 잡으세요.",
        models![
            wrapping(|room, side| to_next_row(room, side).or(to_row_before(room, side))),
            wrapping(to_next_row),
            wrapping(to_row_before),
            // Rows that are 100 apart touch only at the limit.
            wrapping(|room, side| {
                let wrapped = to_next_row(room, 100).or(to_row_before(room, 100));
                wrapped.filter(|_| side == 100)
            }),
            // Python reads index -1 as the last.
            wrapping(|room, side| Some(room.map(|place| if place == 0 { side } else { place }))),
            wrapping(|room, side| Some(room.map(|place| (place + side - 1) % side + 1))),
            switches_collide(|room, side| flat(room, side - 1)),
            switches_collide(|room, _| flat(room, 10)),
            switches_collide(|room, _| flat(room, 99)),
            switches_collide(joined_digits),
            rooms_collide(|room, side| flat(room, side - 1)),
            rooms_collide(|room, _| flat(room, 10)),
            rooms_collide(|room, _| flat(room, 99)),
            rooms_collide(joined_digits),
            last_column_lost(None, true),
            last_column_lost(None, false),
            last_column_lost(Some(100), true),
            last_column_lost(Some(100), false)
        ];
    "queue-size-loop":
        wrong "A loop runs up to a queue's size while popping it, and so stops about halfway."
              "큐에서 꺼내면서 그 큐의 크기까지 반복해, 절반쯤에서 멈춥니다.",
        mend  "Loop until the queue is empty, or save its size first."
              "큐가 빌 때까지 반복하거나, 크기를 미리 저장해 두세요.",
        models![
            by_rules(right_but!(flips: |all| &all[..all.len().div_ceil(2)])),
            by_rules(right_but!(flips: |all| &all[all.len() / 2..])),
            in_every_order(RIGHT, Kind::Queue, |walk| {
                walk.run_while(|done, queued| done < queued).lit.len()
            })
        ];
    "first-room-not-counted":
        wrong "The room (1, 1) is not counted."
              "(1, 1) 방을 세지 않습니다.",
        mend  "Mark (1, 1) as lit, and start the count at 1."
              "(1, 1)을 켜진 것으로 표시하고 1부터 세세요.",
        models![
            counting(|walk| walk.lit.len() - 1),
            counting(|walk| walk.lit.len() - usize::from(!lights_first_room(&walk)))
        ];
    "one-switch-per-room":
        wrong "Only one switch of each room is kept."
              "방마다 스위치를 하나만 기억합니다.",
        mend  "Keep a list of switches for each room."
              "방마다 스위치의 목록을 두세요.",
        models![
            by_rules(right_but!(flips: |all| &all[all.len().saturating_sub(1)..])),
            by_rules(right_but!(flips: |all| &all[..all.len().min(1)]))
        ];
    "switch-coordinates-swapped":
        wrong "Row and column are swapped at one end of a switch."
              "스위치의 한쪽 끝에서만 행과 열이 뒤바뀝니다.",
        mend  "Read (x, y) and (a, b) in the same order."
              "(x, y)와 (a, b)를 같은 순서로 읽으세요.",
        models![misreading(|barn| {
            barn.switches.iter_mut().for_each(|[_, to]| to.reverse());
        })];
    "walks-diagonally":
        wrong "She steps to rooms that touch only at a corner."
              "대각선으로 맞닿은 방으로도 이동합니다.",
        mend  "Step only up, down, left and right."
              "상하좌우로만 이동하세요.",
        models![by_rules(right_but!(diagonals: true))];
    "last-row-and-column-missed":
        wrong "She never enters row N or column N."
              "N행과 N열의 방에 들어가지 않습니다.",
        mend  "Rooms count from 1, so N itself is within bounds."
              "방 번호는 1부터이므로 N도 범위 안입니다.",
        models![
            // The margin of the smaller barn still holds their lights.
            misreading(|barn| barn.side -= 1)
        ];
};

/// A right walk in a barn that was read wrongly.
fn misreading(input: &str, misread: fn(&mut Barn)) -> Option<String> {
    let mut barn = barn(input);
    misread(&mut barn);
    printed(walk(&barn, RIGHT).lit.len())
}

fn new_lights(input: &str, rule: NewLight, kind: Kind) -> Option<String> {
    let behaviour = right_but!(new_light: rule);
    in_every_order(input, behaviour, kind, |walk| walk.run().lit.len())
}

fn wrapping(input: &str, rule: fn(Room, u8) -> Option<Room>) -> Option<String> {
    by_rules(input, right_but!(beyond: rule))
}

fn switches_collide(input: &str, slot: fn(Room, usize) -> usize) -> Option<String> {
    by_rules(input, right_but!(switch_slot: slot))
}

fn rooms_collide(input: &str, slot: fn(Room, usize) -> usize) -> Option<String> {
    let behaviour = right_but!(flag_slot: slot, switch_slot: slot);
    in_every_order(input, behaviour, Kind::Queue, |walk| walk.run().lit.len())
}

/// A right walk, counted wrongly.
fn counting(input: &str, count: fn(Walk) -> usize) -> Option<String> {
    printed(count(walk(&barn(input), RIGHT)))
}

fn lights_first_room(walk: &Walk) -> bool {
    walk.flips.iter().any(|&([_, to], _)| to == START)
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

/// With rooms from 1, `x * stride + y` comes apart as (x + 1, 0) when y is the stride, which is N
/// unless given. Such a room is never entered, and `counted` only where a counter is kept.
fn last_column_lost(input: &str, stride: Option<u8>, counted: bool) -> Option<String> {
    let mut barn = barn(input);
    let stride = stride.unwrap_or(barn.side);
    for [_, to] in barn.switches.iter_mut().filter(|[_, to]| to[1] == stride) {
        *to = [to[0] + 1, 0];
    }
    let lit = walk(&barn, RIGHT).lit;
    printed(lit.iter().filter(|[_, y]| counted || *y != 0).count())
}
