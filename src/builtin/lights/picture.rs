//! What explains a barn: a picture of the rooms lit against the rooms entered, and the features that
//! may tell failures from passes.

use std::collections::HashSet;

use super::input::{Barn, Room, START, Switch, barn, rooms};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::locale::Phrase;
use crate::picture::{Cell, Label, Panel, Picture, Tone};

const DARK: Cell = Cell {
    plain: '.',
    label: Label::Symbol('.'),
    tone: Tone::Plain,
    step: 0,
};

pub(super) fn draw(barn: &Barn) -> Picture {
    let trace = Trace::of(barn);
    let cell = |label, tone, step| Cell {
        label,
        tone,
        step,
        ..DARK
    };
    let lit = |room| {
        trace.lit(room).map_or(DARK, |round| {
            cell(Label::Number(round), Tone::Highlight, round)
        })
    };
    let entered = |room| match (trace.lit(room), trace.entered(room)) {
        (_, Some(round)) => cell(Label::Number(round), Tone::Reached, round),
        (Some(_), None) => cell(Label::Symbol('o'), Tone::Missed, trace.rounds),
        (None, None) => DARK,
    };
    let telling = trace.lit_late().chain(trace.out_of_reach()).chain([START]);
    Picture {
        height: barn.side.into(),
        width: barn.side.into(),
        panels: vec![
            Panel {
                title: tr!("Lit in round", "불이 켜진 차례"),
                cells: rooms(barn.side).map(lit).collect(),
            },
            Panel {
                title: tr!("Entered in round", "들어간 차례"),
                cells: rooms(barn.side).map(entered).collect(),
            },
        ],
        focus: telling
            .map(|[x, y]| (usize::from(x - 1), usize::from(y - 1)))
            .collect(),
        last_step: trace.rounds,
        events: events(&trace),
        legend: tr!(
            "x is the row and y the column; . dark, o lit and never entered",
            "x는 행, y는 열; . 꺼진 방, o 불은 켜졌지만 들어가지 못한 방"
        ),
        summary: summary(&trace),
    }
}

fn events(trace: &Trace) -> Vec<(u32, String)> {
    let mut returns: Vec<(u32, Room)> = trace
        .lit_late()
        .filter_map(|room| Some((trace.entered(room)?, room)))
        .collect();
    returns.sort_unstable();
    returns.dedup_by_key(|&mut (round, _)| round);
    let start = tr!(
        "She starts in (1, 1) and flips its switches.",
        "(1, 1)에서 출발해 그 방의 스위치를 켭니다."
    );
    let returns = returns
        .into_iter()
        .map(|(round, room)| (round, going_back(room)));
    std::iter::once((1, start)).chain(returns).collect()
}

fn going_back([x, y]: Room) -> String {
    tr!(
        "She goes back to ({x}, {y}), which was dark when she first passed it.",
        "처음 지나칠 때는 꺼져 있던 ({x}, {y}) 방으로 되돌아갑니다."
    )
}

fn summary(trace: &Trace) -> Vec<String> {
    let (lit, entered) = (trace.lit_count(), trace.entered_count());
    let mut summary = vec![tr!(
        "Rooms lit: {lit}, counting (1, 1). Rooms entered: {entered}.",
        "불이 켜진 방은 (1, 1)을 포함해 {lit}개, 들어간 방은 {entered}개입니다."
    )];
    summary.extend(trace.lit_late().next().map(going_back));
    if let Some([x, y]) = trace.out_of_reach().next() {
        summary.push(tr!(
            "({x}, {y}) counts because it is lit, though she can never enter it.",
            "({x}, {y}) 방은 들어갈 수 없지만 불이 켜졌으므로 셉니다."
        ));
    }
    summary
}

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
