//! Properties of inputs that may tell a solution's failures from its passes.

use super::arrivals::{Arrivals, NEVER};
use super::input::mazes;
use super::maze::{FIRE, find_all, start};
use super::rules::Variant;
use crate::builtin::Feature;
use crate::builtin::grid::Grid;

pub(super) fn all<V: Variant>() -> Vec<Feature> {
    let rules = V::RULES;
    macro_rules! some_case {
        ($id:literal, $english:literal, $korean:literal, $holds:expr) => {
            Feature {
                id: $id,
                when: rules.phrase($english, $korean),
                holds: |input| mazes(V::RULES, input).iter().any($holds),
            }
        };
    }
    let mut features = vec![
        some_case!(
            "not-square",
            "the height differs from the width",
            "높이와 너비가 다를 때",
            |maze| maze.height != maze.width
        ),
        some_case!(
            "wider-than-tall",
            "the grid is wider than it is tall",
            "너비가 높이보다 클 때",
            |maze| maze.height < maze.width
        ),
        some_case!(
            "taller-than-wide",
            "the grid is taller than it is wide",
            "높이가 너비보다 클 때",
            |maze| maze.height > maze.width
        ),
        some_case!(
            "one-line",
            "the grid is a single row or column",
            "격자가 한 행 또는 한 열일 때",
            |maze| maze.height.min(maze.width) == 1
        ),
        some_case!(
            "no-fire",
            "there is no {hazard}",
            "{hazard}이 없을 때",
            |maze| fires(maze) == 0
        ),
        some_case!(
            "some-fire",
            "there is {hazard}",
            "{hazard}이 있을 때",
            |maze| fires(maze) > 0
        ),
        some_case!(
            "several-fires",
            "the {hazard} starts in several cells",
            "{hazard}이 여러 칸에서 시작할 때",
            |maze| fires(maze) > 1
        ),
        some_case!(
            "start-on-border",
            "{walker} starts on the border",
            "{walker}가 가장자리에서 시작할 때",
            |maze| maze.on_border(start(maze))
        ),
        some_case!(
            "start-beside-fire",
            "{walker} starts next to the {hazard}",
            "{walker}가 {hazard} 바로 옆에서 시작할 때",
            |maze| maze.neighbours(start(maze)).any(|at| maze[at] == FIRE)
        ),
        some_case!(
            "start-never-burns",
            "the {hazard} never reaches the start",
            "{hazard}이 시작 칸에 끝내 닿지 않을 때",
            |maze| Arrivals::of(maze).fire.at(start(maze)) == NEVER
        ),
        some_case!(
            "no-way-out",
            "the answer is {trapped}",
            "정답이 {trapped}일 때",
            |maze| Arrivals::of(maze).exit.is_none()
        ),
        some_case!(
            "way-out",
            "the answer is a number",
            "정답이 수일 때",
            |maze| Arrivals::of(maze).exit.is_some()
        ),
    ];
    if rules.has_cases() {
        features.insert(
            0,
            Feature {
                id: "several-cases",
                when: rules.phrase(
                    "the input has several cases",
                    "테스트 케이스가 여러 개일 때",
                ),
                holds: |input| mazes(V::RULES, input).len() > 1,
            },
        );
    }
    features
}

fn fires(maze: &Grid) -> usize {
    find_all(maze, FIRE).count()
}
