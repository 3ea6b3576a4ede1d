//! The parser, the solver and the reference.

use rand::RngExt;

use crate::builtin::grid::Grid;
use crate::builtin::keys::input::{Building, MAX_BYTES, buildings, parse, print};
use crate::builtin::keys::{reference, solve};
use crate::builtin::testing::{SolverPaths, lines, pick};
use crate::builtin::{Random, random_at};

const CELLS: &str = "*.$ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const SOLVER: SolverPaths<solve::RowReader, Vec<Building>> = SolverPaths {
    ways: solve::WAYS,
    solve: solve::solve,
    parse,
    reference: reference::answer,
};

/// Most of its floor holds documents, so that nearly any cell missed changes the answer.
fn random_building(random: &mut Random) -> Building {
    let (height, width) = (random.random_range(2..=14), random.random_range(2..=14));
    let inside: &[u8] = pick(
        random,
        &[&b"$$$**"[..], b"$$$$$$$$.*****ABZab", b"$$$$**ABCDabcd"],
    );
    let border: &[u8] = pick(random, &[inside, b"****************.A"]);
    let grid = Grid::from_fn(height, width, |(row, column)| {
        let on_border = row % (height - 1) == 0 || column % (width - 1) == 0;
        pick(random, if on_border { border } else { inside })
    });
    let held = pick(random, &["", "", "z", "bab"]).into();
    Building { grid, held }
}

#[test]
fn every_way_agrees_with_the_reference() {
    let mut random = random_at(1, 0);
    for _ in 0..100 {
        let drawn = [(); 2].map(|()| random_building(&mut random));
        let input = print(&drawn);
        assert_eq!(buildings(&input), drawn);
        SOLVER.assert_output(&input, &reference::answer(&input));
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_vectors_leave_no_legal_row_to_the_scanner() {
    if !is_x86_feature_detected!("avx2") {
        return crate::skip::skip_without(crate::skip::Missing::Avx2);
    }
    let (_, read_rows) = solve::WAYS[0];
    let text = format!("{CELLS}{CELLS:.45}\n").repeat(3);
    assert!(read_rows(text.as_bytes(), 3, 100, &mut Vec::new()));
}

#[test]
fn a_key_is_held_once() {
    let mut building = buildings(&lines("1/2 2/../../baab")).remove(0);
    building.drop_repeated_keys();
    assert_eq!(building.held, b"ba");
}

#[test]
fn the_rules_one_by_one() {
    for (input, expected) in [
        ("1/3 3/*A*/*$*/***/0", "0"),
        ("1/3 3/*A*/*$*/***/a", "1"),
        ("1/3 3/*A*/*$*/***/baab", "1"),
        ("1/3 3/*A*/*$*/**a/0", "1"),
        ("1/3 3/*A*/*$*/**b/c", "0"),
        ("1/2 2/$*/**/0", "1"),
        ("1/3 3/.*./*$*/.*./0", "0"),
        ("1/3 3/***/.$*/***/0", "1"),
        ("1/3 3/***/*$./***/0", "1"),
        ("1/3 3/***/*$*/*.*/0", "1"),
        ("1/3 5/a****/*$A$*/*****/0", "0"),
        ("1/3 6/*.****/*ZZ$z*/******/0", "0"),
        ("1/3 6/*.****/*zZZ$*/******/0", "1"),
        // A key behind a door, and a door that opens with both of its sides reached.
        ("1/3 6/******/aAbB$*/******/0", "1"),
        ("1/4 5/*a*.*/*.A.*/**$**/*****/0", "1"),
        ("2/3 3/*A*/*$*/**a/a/3 3/*A*/*$*/***/0", "1/0"),
        ("2/3 3/*A*/***/***/0/3 3/***/*$*/**a/0", "0/0"),
    ] {
        SOLVER.assert_output(&lines(input), &lines(expected));
    }
}

/// Runs of every length, entered at either end, cross each boundary of a word or a vector.
#[test]
fn a_corridor_is_followed_to_its_end_in_both_directions() {
    for width in 4..=100 {
        let (wall, documents) = ("*".repeat(width - 2), "$".repeat(width - 3));
        let rows = format!("*.{wall}/*a{documents}*/{wall}**");
        let [building] = &buildings(&lines(&format!("1/3 {width}/{rows}/0")))[..] else {
            panic!()
        };
        let mirrored = Building {
            grid: building.grid.mirrored(),
            held: Vec::new(),
        };
        let upright = Building {
            grid: mirrored.grid.transposed(),
            held: Vec::new(),
        };
        let input = print(&[building.clone(), mirrored, upright]);
        SOLVER.assert_every_way(&input, &format!("{}\n", width - 3).repeat(3));
    }
}

#[test]
fn an_error_has_its_line_column_and_cause() {
    let keys = "expected the keys held (lower-case letters) or `0`, found";
    let cell = "expected a cell (`*`, `.`, `$` or a letter), found";
    for (input, expected) in [
        ("0", "line 1, column 1: T is 0, the least is 1".to_owned()),
        (
            "101",
            "line 1, column 1: T is 101, the most is 100".to_owned(),
        ),
        (
            "1/1 2/../0",
            "line 2, column 1: h is 1, the least is 2".to_owned(),
        ),
        (
            "1/2 101",
            "line 2, column 3: w is 101, the most is 100".to_owned(),
        ),
        (
            "1/2 3/.../../0",
            "line 4, column 3: this row has 2 cells, not 3".to_owned(),
        ),
        (
            "1/2 2/.../../0",
            "line 3, column 3: this row has 3 cells, not 2".to_owned(),
        ),
        ("1/2 2/../.#/0", format!("line 4, column 2: {cell} `#`")),
        (
            "1/2 2/../..",
            format!("line 5, column 1: {keys} the end of the input"),
        ),
        (
            "1/2 2/../../",
            format!("line 5, column 1: {keys} a line break"),
        ),
        ("1/2 2/../../abC", format!("line 5, column 3: {keys} `C`")),
        (
            "1/2 2/../../a b",
            format!("line 5, column 2: {keys} a space"),
        ),
        ("1/2 2/../../00", format!("line 5, column 1: {keys} `0`")),
        (
            "2/2 2/../../0",
            "line 6, column 1: expected the number h, found the end of the input".to_owned(),
        ),
        (
            "1/2 2/../../0/0",
            "line 6, column 1: expected the end of the input, found `0`".to_owned(),
        ),
    ] {
        SOLVER.assert_error(&lines(input), &expected);
    }
}

#[test]
fn the_longest_input_is_as_long_as_stated() {
    let building = format!("100 100\n{}", ("a".repeat(100) + "\n").repeat(101));
    assert_eq!("100\n".len() + 100 * building.len(), MAX_BYTES);
    SOLVER.assert_output(&format!("1\n{building}"), "0\n");
    let longer = format!("1\n{}a\n", building.trim_end());
    SOLVER.assert_error(
        &longer,
        "line 103, column 101: this line has 101 keys, the most is 100",
    );
}

#[test]
fn every_way_takes_the_same_bytes_for_cells() {
    for (byte, column) in
        (0..=u8::MAX).flat_map(|byte| [0, 31, 64, 99].map(|column| (byte, column)))
    {
        let mut input = format!("1\n2 100\n{0}\n{0}\n0\n", "*".repeat(100)).into_bytes();
        input["1\n2 100\n".len() + column] = byte;
        for (name, way) in solve::WAYS {
            let is_taken = solve::solve(*way, &input, &mut String::new()).is_ok();
            assert_eq!(
                is_taken,
                CELLS.as_bytes().contains(&byte),
                "{name}, {byte} in column {column}"
            );
        }
    }
}
