//! Mistakes in the search itself, and in the arrays that it runs on.

use super::program::{Choice, Minute, NEVER, Program, RIGHT, SPREAD, SearchKind, Spread, Step};
use crate::builtin::Mistake;
use crate::builtin::fire::maze::{DEN, FIRE, FLOOR, START, WALL, find, find_all};
use crate::builtin::fire::rules::Variant;
use crate::builtin::grid::Grid;

pub(super) fn all<V: Variant>() -> Vec<Mistake> {
    let rules = V::RULES;
    let small_types: &[fn(&str) -> Option<String>] = programs![
        { enters: is_ahead_in::<8, true>, number: |minutes| Some(stored::<8, true>(minutes)) },
        { enters: is_ahead_in::<8, false>, number: |minutes| Some(stored::<8, false>(minutes)) },
        { enters: is_ahead_in::<16, true>, number: |minutes| Some(stored::<16, true>(minutes)) },
        { enters: is_ahead_in::<16, false>, number: |minutes| Some(stored::<16, false>(minutes)) },
    ];
    let swapped: &[fn(&str) -> Option<String>] = programs![
        { read: reshaped },
        { read: |maze| through_swapped_bounds(maze, FLOOR) },
        { read: |maze| through_swapped_bounds(maze, WALL) },
        { leaves: on_swapped_border },
    ];
    // A grid with a den is too small for 16 bits to overflow, and its border means nothing.
    let (small_types, swapped) = if rules.has_den() {
        (&small_types[..2], &swapped[..3])
    } else {
        (small_types, swapped)
    };
    Vec::from(mistakes! { V::phrase;
        "rows-columns-swapped":
            wrong "The height and the width are swapped."
                  "높이와 너비가 뒤바뀌었습니다.",
            mend = if rules.format.width_first {
                V::phrase(
                    "The width comes first in the input. Bound rows by the height and columns by the width.",
                    "입력에는 너비가 먼저 나옵니다. 행은 높이와, 열은 너비와 비교하세요.",
                )
            } else {
                V::phrase(
                    "The number of rows comes first in the input. Bound rows by R and columns by C.",
                    "입력에는 행의 수가 먼저 나옵니다. 행은 R과, 열은 C와 비교하세요.",
                )
            },
            swapped;
        "depth-first":
            wrong "The search goes depth first, so the first visit to a cell is not the earliest."
                  "깊이 우선으로 탐색해서, 칸을 처음 방문한 시각이 가장 이른 시각이 아닙니다.",
            mend  "Search breadth first: take cells from the front of a queue."
                  "너비 우선으로 탐색하세요. 칸은 큐의 앞에서 꺼내야 합니다.",
            programs![in every order
                { walk: SearchKind::Stack },
                { walk: SearchKind::Stack, spread: Spread { search: SearchKind::Stack, ..SPREAD } },
                { walk: SearchKind::Recursion },
                { walk: SearchKind::Recursion, choice: Choice::Nearest },
                { walk: SearchKind::Recursion, choice: Choice::NearestPassing },
                { spread: Spread { search: SearchKind::Recursion, ..SPREAD } },
            ];
        "distance-type-too-small":
            wrong "The minutes overflow the type that holds them."
                  "시각이 그것을 담는 자료형의 범위를 넘습니다.",
            mend  "A route can wind through more than half of all cells: use 32-bit integers."
                  "경로는 전체 칸의 절반 넘게 지날 수 있습니다. 32비트 정수를 쓰세요.",
            small_types;
    })
}

/// What an integer of so many bits makes of a minute.
fn stored<const BITS: u32, const SIGNED: bool>(minute: Minute) -> Minute {
    let min = if SIGNED { -(1 << (BITS - 1)) } else { 0 };
    (minute - min).rem_euclid(1 << BITS) + min
}

fn is_ahead_in<const BITS: u32, const SIGNED: bool>(step: &Step<'_>) -> bool {
    step.fire() == NEVER
        || stored::<BITS, SIGNED>(step.minute) < stored::<BITS, SIGNED>(step.fire())
}

/// The sizes are read the wrong way round, and the cells one character at a time.
fn reshaped(maze: Grid) -> Option<Grid> {
    Some(Grid {
        height: maze.width,
        width: maze.height,
        cells: maze.cells,
    })
}

/// The grid is read rightly into a larger array, whose other cells act as `beyond`, and searched
/// within the swapped bounds.
fn through_swapped_bounds(maze: Grid, beyond: u8) -> Option<Grid> {
    let seen = Grid::from_fn(maze.width, maze.height, |(row, column)| {
        let inside = row < maze.height && column < maze.width;
        if inside { maze[(row, column)] } else { beyond }
    });
    if find(&seen, START).is_none() {
        // Out of bounds already, he takes his first step for the step outside.
        return find(&maze, DEN)
            .is_none()
            .then(|| Grid::from_fn(1, 1, |_| START));
    }
    // A fire just out of bounds gets in, or does not, by how the program found it.
    let on_the_brink = |(row, column)| {
        (row == seen.height && column < seen.width) || (column == seen.width && row < seen.height)
    };
    let predicted = !find_all(&maze, FIRE).any(on_the_brink);
    predicted.then_some(seen)
}

fn on_swapped_border(step: &Step<'_>) -> bool {
    let ((row, column), maze) = (step.at, step.scene.maze);
    row == 0 || column == 0 || row + 1 == maze.width || column + 1 == maze.height
}
