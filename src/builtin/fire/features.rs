//! Properties of inputs that may tell a solution's failures from its passes.

use super::arrivals::{Arrivals, NEVER};
use super::input::mazes;
use super::maze::{FIRE, find_all, start};
use super::rules::Variant;
use crate::builtin::Feature;
use crate::builtin::grid::Grid;

pub(super) fn all<V: Variant>() -> Vec<Feature> {
    let phrase = |english, korean| V::RULES.phrase(english, korean);
    let of_input = features! { phrase, |input, test: fn(usize) -> bool| test(mazes(V::RULES, input).len());
        "several-cases", "the input has several cases", "테스트 케이스가 여러 개일 때",
            |cases| cases > 1;
    };
    let of_a_case = features! { phrase, in_some_case::<V>;
        "not-square", "the height differs from the width", "높이와 너비가 다를 때",
            |maze| maze.height != maze.width;
        "wider-than-tall", "the grid is wider than it is tall", "너비가 높이보다 클 때",
            |maze| maze.height < maze.width;
        "taller-than-wide", "the grid is taller than it is wide", "높이가 너비보다 클 때",
            |maze| maze.height > maze.width;
        "one-line", "the grid is a single row or column", "격자가 한 행 또는 한 열일 때",
            |maze| maze.height.min(maze.width) == 1;
        "no-fire", "there is no {hazard}", "{hazard}이 없을 때",
            |maze| fires(maze) == 0;
        "some-fire", "there is {hazard}", "{hazard}이 있을 때",
            |maze| fires(maze) > 0;
        "several-fires", "the {hazard} starts in several cells", "{hazard}이 여러 칸에서 시작할 때",
            |maze| fires(maze) > 1;
        "start-on-border", "{walker} starts on the border", "{walker}가 가장자리에서 시작할 때",
            |maze| maze.on_border(start(maze));
        "start-beside-fire", "{walker} starts next to the {hazard}", "{walker}가 {hazard} 바로 옆에서 시작할 때",
            |maze| maze.neighbours(start(maze)).any(|at| maze[at] == FIRE);
        "start-never-burns", "the {hazard} never reaches the start", "{hazard}이 시작 칸에 끝내 닿지 않을 때",
            |maze| Arrivals::of(maze).fire.at(start(maze)) == NEVER;
        "no-way-out", "the answer is {trapped}", "정답이 {trapped}일 때",
            |maze| Arrivals::of(maze).exit.is_none();
        "way-out", "the answer is a number", "정답이 수일 때",
            |maze| Arrivals::of(maze).exit.is_some();
    };
    let of_input = of_input.into_iter().filter(|_| V::RULES.has_cases());
    of_input.chain(of_a_case).collect()
}

fn in_some_case<V: Variant>(input: &str, test: fn(&Grid) -> bool) -> bool {
    mazes(V::RULES, input).iter().any(test)
}

fn fires(maze: &Grid) -> usize {
    find_all(maze, FIRE).count()
}
