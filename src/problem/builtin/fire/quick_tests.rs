//! The parser, the solver and the references, with nothing else of the problem.

use super::input::{describe_shape, mazes, parse, text};
use super::maze::{DEN, START, place};
use super::rules::{BuildingFire, Fire, Flood, MultiFire, Rules, Variant};
use super::solve;
use crate::problem::builtin::grid::Grid;
use crate::problem::builtin::quick::{Dice, assert_refusal, lines};

fn random_maze(rules: &Rules, dice: &mut Dice, max_side: usize) -> Grid {
    let (height, width) = (dice.roll(2..=max_side), dice.roll(2..=max_side));
    let (walls, fires) = (dice.pick(&[0, 20, 35]), dice.pick(&[0, 2, 10]));
    let border_walls = dice.pick(&[walls, 60, 90]);
    let mut maze = Grid::from_fn(height, width, |(row, column)| {
        let on_border = row % (height - 1) == 0 || column % (width - 1) == 0;
        match dice.roll(0..=99) {
            roll if roll < fires => b'F',
            roll if roll < if on_border { border_walls } else { walls } => b'#',
            _ => b'.',
        }
    });
    let mut anywhere = || (dice.roll(0..=height - 1), dice.roll(0..=width - 1));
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
    let mut dice = Dice(1);
    for _ in 0..200 {
        for rules in [
            Fire::RULES,
            BuildingFire::RULES,
            Flood::RULES,
            MultiFire::RULES,
        ] {
            let cases = if rules.has_cases() {
                dice.roll(1..=2)
            } else {
                1
            };
            let drawn: Vec<Grid> = (0..cases)
                .map(|_| random_maze(rules, &mut dice, 7))
                .collect();
            let input = text(rules, &drawn);
            assert_eq!(mazes(rules, &input), drawn);
            assert_every_way(rules, &input, &(rules.reference)(&input));
        }
    }
}

#[test]
fn the_ways_agree_across_the_seams_of_tiles() {
    let mut dice = Dice(2);
    for rules in [Fire::RULES, Flood::RULES].repeat(100) {
        let input = text(rules, [&random_maze(rules, &mut dice, 26)]);
        assert_every_way(rules, &input, &solve::every_way(rules, &input)[0].1);
    }
}

#[test]
fn the_queue_takes_over_in_a_long_corridor() {
    let (wall, floor) = ("#".repeat(300), ".".repeat(298));
    let input = lines(&format!("3 300/{wall}/#J{floor}/{wall}"));
    assert_every_way(Fire::RULES, &input, "299\n");
}

#[test]
fn the_shape_is_that_of_the_largest_maze() {
    let mazes = mazes(BuildingFire::RULES, &lines("2/1 2/@/./3 1/@.."));
    assert_eq!(describe_shape(&mazes[..1]), "2 × 1");
    assert_eq!(describe_shape(&mazes), "2 cases, up to 1 × 3");
}

#[test]
fn errors_say_where_and_why() {
    for (rules, input, expected) in [
        (
            Fire::RULES,
            "0 1/J",
            "line 1, column 1: R is 0, the least is 1",
        ),
        (
            Fire::RULES,
            "1 1001/J",
            "line 1, column 3: C is 1001, the most is 1000",
        ),
        (
            Fire::RULES,
            "2 3/.J./..",
            "line 3, column 3: this row has 2 cells, not 3",
        ),
        (
            Fire::RULES,
            "2 2/.J/...",
            "line 3, column 3: this row has 3 cells, not 2",
        ),
        (
            Fire::RULES,
            "2 2/.J",
            "line 3, column 1: expected a row of the grid, found the end of the input",
        ),
        (
            Fire::RULES,
            "1 1/J/.",
            "line 3, column 1: expected the end of the input, found `.`",
        ),
        (
            Fire::RULES,
            "2 3/.J./.#J",
            "line 3, column 3: a second J; a grid has exactly one",
        ),
        (
            Fire::RULES,
            "1 3/JFJ",
            "line 2, column 3: a second J; a grid has exactly one",
        ),
        (
            Fire::RULES,
            "2 2/.#/F.",
            "line 2, column 1: the grid has no J; it needs exactly one",
        ),
        (
            Fire::RULES,
            "2 2/J./.@",
            "line 3, column 2: `@` is not a cell of fire, whose cells are `.#FJ`",
        ),
        (
            Fire::RULES,
            "1 2/JD",
            "line 2, column 2: `D` is not a cell of fire, whose cells are `.#FJ`",
        ),
        (
            MultiFire::RULES,
            "101/1 1/J",
            "line 1, column 1: T is 101, the most is 100",
        ),
        (
            MultiFire::RULES,
            "2/1 1/J",
            "line 4, column 1: expected the number R, found the end of the input",
        ),
        (
            MultiFire::RULES,
            "2/1 1/J/1 1/.",
            "line 5, column 1: the grid has no J; it needs exactly one",
        ),
        (
            BuildingFire::RULES,
            "1/0 1/@",
            "line 2, column 1: w is 0, the least is 1",
        ),
        (
            BuildingFire::RULES,
            "1/1 2/@.",
            "line 3, column 2: this row has 2 cells, not 1",
        ),
        (
            BuildingFire::RULES,
            "1/2 1/@F",
            "line 3, column 2: `F` is not a cell of building-fire, whose cells are `.#*@`",
        ),
        (
            Flood::RULES,
            "51 1/S",
            "line 1, column 1: R is 51, the most is 50",
        ),
        (
            Flood::RULES,
            "1 2/S.",
            "line 2, column 1: the grid has no D; it needs exactly one",
        ),
        (
            Flood::RULES,
            "1 2/D*",
            "line 2, column 1: the grid has no S; it needs exactly one",
        ),
        (
            Flood::RULES,
            "1 3/DSD",
            "line 2, column 3: a second D; a grid has exactly one",
        ),
    ] {
        let input = lines(input).into_bytes();
        let solve = |output: &mut String| solve::answer(rules, &input, solve::fastest, output);
        assert_refusal(parse(rules, &input), solve, expected);
    }
}

#[test]
fn a_stray_byte_is_found_in_any_column_of_a_long_row() {
    for column in 0..100 {
        let mut row = b".#F.".repeat(25);
        row[column] = 0xC3;
        let input = [b"2 100\n".as_slice(), &row, b"\nJ", &[b'.'; 99], b"\n"].concat();
        let error = parse(Fire::RULES, &input).unwrap_err();
        assert_eq!((error.line, error.column), (2, column + 1));
    }
}
