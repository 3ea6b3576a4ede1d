//! The solver at the limits and at the seams between tiles.

use crate::problem::builtin::conformance::{extremes, solved};
use crate::problem::builtin::fire::generate::Swarm;
use crate::problem::builtin::fire::input::text;
use crate::problem::builtin::fire::{FIRE, FLOOD};
use crate::problem::builtin::spelled_out::assert_output;
use crate::problem::builtin::{BuiltIn, Oracle, random_at};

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
            "spaced-fires" => 250 / 3 + 1 + 1,
            "one-row" | "one-column" => 1,
            _ => {
                let (oracle, expected) = FIRE.second_opinion(&input);
                assert_eq!(oracle, Oracle::Solvers);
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
            swarm.draw(problem.rules, &mut random_at(1, index), 26);
            let input = text(problem.rules, [&swarm.maze]);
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
