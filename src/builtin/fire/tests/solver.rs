//! The solver against the references, at the limits and at the seams between tiles.

use rand::RngExt;

use super::rules;
use crate::builtin::conformance::{extremes, solved};
use crate::builtin::fire::generate::Swarm;
use crate::builtin::fire::input::{mazes, text};
use crate::builtin::fire::maze::{DEN, START, place};
use crate::builtin::fire::rules::{BuildingFire, Fire, Flood, MultiFire, Rules, Variant};
use crate::builtin::fire::{FIRE, FLOOD, solve};
use crate::builtin::grid::Grid;
use crate::builtin::testing::{assert_output, lines, pick};
use crate::builtin::{Opinion, Random, random_at};

/// The answers follow from how the shapes are built.
#[test]
fn the_extremes_have_the_answers_that_they_were_built_for() {
    // 499 rows of 997 steps and two more after each. His head start pays for the step outside.
    let serpentine = 499 * (997 + 2);
    for (name, input) in extremes(&FIRE, usize::MAX) {
        let minutes = match name {
            "longest-route" | "longest-chase" => serpentine,
            "open-room" => 499 + 498 + 1,
            "most-fires" | "wide-corridor" | "tall-corridor" => 997 + 1,
            "fires-in-line" => 250 / 3 + 1 + 1,
            "one-row" | "one-column" => 1,
            _ => {
                let (oracle, expected) = FIRE.second_opinion(&input);
                assert_eq!(oracle, Opinion::SecondSolver);
                assert!(expected.trim_end().parse::<u32>().unwrap() >= 998);
                assert_eq!(solved(&FIRE, &input), expected);
                continue;
            }
        };
        assert_eq!(solved(&FIRE, &input), format!("{minutes}\n"), "{name}");
    }
}

#[test]
fn every_way_agrees_on_mazes_of_many_tiles() {
    let mut swarm = Swarm::default();
    for problem in [&FIRE, &FLOOD] {
        for index in 0..150 {
            swarm.draw(rules(problem), &mut random_at(1, index), 26);
            let input = text(rules(problem), std::slice::from_ref(&swarm.maze));
            assert_output(problem, &input, &solved(problem, &input));
        }
    }
}

#[test]
fn every_way_agrees_after_the_tiles_give_up() {
    for (_, input) in extremes(&FIRE, 41) {
        assert_output(&FIRE, &input, &solved(&FIRE, &input));
    }
}

fn random_maze(rules: &Rules, random: &mut Random, max_side: usize) -> Grid {
    let (height, width) = (
        random.random_range(2..=max_side),
        random.random_range(2..=max_side),
    );
    let (walls, fires) = (pick(random, &[0, 20, 35]), pick(random, &[0, 2, 10]));
    let border_walls = pick(random, &[walls, 60, 90]);
    let mut maze = Grid::from_fn(height, width, |(row, column)| {
        let on_border = row % (height - 1) == 0 || column % (width - 1) == 0;
        match random.random_range(0..100) {
            roll if roll < fires => b'F',
            roll if roll < if on_border { border_walls } else { walls } => b'#',
            _ => b'.',
        }
    });
    let mut anywhere = || {
        (
            random.random_range(0..=height - 1),
            random.random_range(0..=width - 1),
        )
    };
    place(&mut maze, anywhere(), START);
    if rules.has_den() {
        place(&mut maze, anywhere(), DEN);
    }
    maze
}

#[track_caller]
fn assert_every_way(rules: &Rules, input: &str, expected: &str) {
    let expected = ["fastest", "queue", "tiles"].map(|way| (way, expected.to_owned()));
    assert_eq!(solve::every_way(rules, input), expected, "{input}");
}

#[test]
fn every_way_agrees_with_the_references() {
    let mut random = random_at(1, 0);
    for _ in 0..200 {
        for rules in [
            Fire::RULES,
            BuildingFire::RULES,
            Flood::RULES,
            MultiFire::RULES,
        ] {
            let cases = if rules.has_cases() {
                random.random_range(1..=2)
            } else {
                1
            };
            let drawn: Vec<Grid> = (0..cases)
                .map(|_| random_maze(rules, &mut random, 7))
                .collect();
            let input = text(rules, &drawn);
            assert_eq!(mazes(rules, &input), drawn);
            assert_every_way(rules, &input, &(rules.reference)(&input));
        }
    }
}

#[test]
fn the_ways_agree_across_the_seams_of_tiles() {
    let mut random = random_at(2, 0);
    for rules in [Fire::RULES, Flood::RULES].repeat(100) {
        let input = text(rules, &[random_maze(rules, &mut random, 26)]);
        assert_every_way(rules, &input, &solve::every_way(rules, &input)[0].1);
    }
}

#[test]
fn the_queue_takes_over_in_a_long_corridor() {
    let (wall, floor) = ("#".repeat(300), ".".repeat(298));
    let input = lines(&format!("3 300/{wall}/#J{floor}/{wall}"));
    assert_every_way(Fire::RULES, &input, "299\n");
}
