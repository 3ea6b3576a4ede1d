//! Laws that need no reference, and so can be tried at full size.

use proptest::prelude::any;
use rand::RngExt;

use super::rules;
use crate::builtin::conformance::{extremes, randoms, seeded_runner, solved};
use crate::builtin::fire::input::{mazes, text};
use crate::builtin::fire::maze::{FIRE as BURNING, FLOOR};
use crate::builtin::fire::{FIRE, FLOOD};
use crate::builtin::grid::Grid;
use crate::builtin::testing::assert_output;
use crate::builtin::{BuiltIn, Random, random_at};

/// No way out counts as longer than any way.
fn minutes(problem: &BuiltIn, maze: &Grid) -> u32 {
    let output = solved(problem, &text(rules(problem), std::slice::from_ref(maze)));
    output.trim_end().parse().unwrap_or(u32::MAX)
}

/// A reflection and a quarter turn, which between them make every symmetry.
fn assert_laws(problem: &BuiltIn, input: &str, random: &mut Random) {
    let mut maze = mazes(rules(problem), input).remove(0);
    let answer = minutes(problem, &maze);
    assert_eq!(
        minutes(problem, &maze.mirrored()),
        answer,
        "reflected:\n{input:.400}"
    );
    assert_eq!(
        minutes(problem, &maze.transposed().mirrored()),
        answer,
        "turned:\n{input:.400}"
    );

    let from = random.random_range(0..maze.cells.len());
    if let Some(cell) = maze.cells[from..].iter_mut().find(|cell| **cell == FLOOR) {
        *cell = BURNING;
        assert!(
            minutes(problem, &maze) >= answer,
            "one more fire helps:\n{input:.400}"
        );
    }
}

#[test]
fn on_random_mazes() {
    for problem in [&FIRE, &FLOOD] {
        let lawful = |seed| {
            let input = randoms(problem, seed, usize::MAX).next().unwrap();
            assert_laws(problem, &input, &mut random_at(seed, 1));
            Ok(())
        };
        seeded_runner(500).run(&any::<u64>(), lawful).unwrap();
    }
}

#[test]
fn at_full_size() {
    for (name, input) in extremes(&FIRE, usize::MAX) {
        if ["longest-chase", "rubble", "wide-corridor"].contains(&name) {
            assert_laws(&FIRE, &input, &mut random_at(1, 1));
        }
    }
    for (_, input) in extremes(&FLOOD, usize::MAX) {
        assert_laws(&FLOOD, &input, &mut random_at(1, 1));
        assert_output(&FLOOD, &input, &(FLOOD.reference)(&input));
    }
}
