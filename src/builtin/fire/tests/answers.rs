//! Answers that are known from elsewhere: the statements and a jury's data.

use super::rules;
use crate::builtin::fire::input::{mazes, text};
use crate::builtin::fire::{BUILDING_FIRE, FIRE, FLOOD, MULTI_FIRE};
use crate::builtin::testing::{assert_output, features, lines, official};

#[test]
fn the_worked_examples() {
    for (problem, input, output) in [
        (&FIRE, "4 4/####/#JF#/#..#/#..#", "3"),
        (&FIRE, "3 3/F.F/.J./F.F", "IMPOSSIBLE"),
        (&FIRE, "1 1/J", "1"),
        (&FIRE, "2 2/JF/FF", "1"),
        (&FIRE, "3 3/###/#J./###", "2"),
        (
            &MULTI_FIRE,
            "2/4 4/####/#JF#/#..#/#..#/3 3/###/#J./#.F",
            "3/IMPOSSIBLE",
        ),
        (&BUILDING_FIRE, "2/4 3/####/#*@./####/1 2/@/*", "2/1"),
        (&FLOOD, "3 3/D.*/.../.S.", "3"),
        (&FLOOD, "3 3/D.*/.../..S", "KAKTUS"),
        (&FLOOD, "3 6/D...*./.X.X../....S.", "6"),
        (&FLOOD, "1 5/*D..S", "3"),
        (&FLOOD, "1 3/SXD", "KAKTUS"),
    ] {
        let (input, output) = (lines(input), lines(output));
        assert_output(problem, &input, &output);
        assert_eq!((problem.reference)(&input), output);
    }
}

#[test]
fn the_official_answers_of_building_fire() {
    let Some((input, output)) = official("building-fire/bapc") else {
        return;
    };
    assert_output(&BUILDING_FIRE, &input, &output);

    let buildings = mazes(rules(&BUILDING_FIRE), &input);
    assert_eq!(buildings.len(), 35);
    for (building, answer) in buildings.iter().zip(output.split_inclusive('\n')) {
        let mut solved = String::new();
        (FIRE.solve)(
            text(rules(&FIRE), std::slice::from_ref(building)).as_bytes(),
            &mut solved,
        )
        .unwrap();
        assert_eq!(solved, answer);
        if building.cells.len() < 100 {
            for problem in [&FIRE, &BUILDING_FIRE, &MULTI_FIRE] {
                assert_eq!(
                    (problem.reference)(&text(rules(problem), std::slice::from_ref(building))),
                    answer
                );
            }
        }
    }
}

#[test]
fn features_hold_where_they_should() {
    let holding = |problem, input| features(problem, &lines(input)).join(" ");
    assert_eq!(
        holding(&FIRE, "3 3/F.F/.J./..."),
        "some-fire several-fires way-out"
    );
    assert_eq!(
        holding(&FLOOD, "1 3/SXD"),
        "not-square wider-than-tall one-line no-fire start-on-border start-never-burns no-way-out"
    );
    assert_eq!(
        holding(&BUILDING_FIRE, "2/1 2/@/*/1 2/@/*"),
        "several-cases not-square taller-than-wide one-line some-fire start-on-border start-beside-fire way-out"
    );
}
