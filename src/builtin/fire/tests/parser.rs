//! The parser's errors, and what the problem says of the shape and the length of an input.

use crate::builtin::fire::input::{describe_shape, mazes, parse};
use crate::builtin::fire::rules::{BuildingFire, Fire, Flood, MultiFire, Variant};
use crate::builtin::fire::{BUILDING_FIRE, FIRE, MULTI_FIRE, solve};
use crate::builtin::testing::{assert_refusal, lines};

#[test]
fn shapes_are_told_as_height_by_width() {
    assert_eq!((FIRE.describe)(&lines("1 2/J.")), "1 × 2");
    assert_eq!(
        (BUILDING_FIRE.describe)(&lines("2/1 1/@/3 1/@..")),
        "2 cases, up to 1 × 3"
    );
}

#[test]
fn the_bound_on_bytes_is_that_of_the_longest_input() {
    let longest_case = "1000 1000\n".len() + 1000 * 1001;
    assert_eq!(
        MULTI_FIRE.info.max_bytes,
        "100\n".len() + 100 * longest_case
    );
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
