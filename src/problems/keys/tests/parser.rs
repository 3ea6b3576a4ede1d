//! What is read, and what is refused.

use crate::problems::keys::input::{CELLS, MOST_BYTES};
use crate::problems::keys::{Keys, solve};
use crate::problems::spelled_out::{assert_error, assert_output, lines};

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
        assert_error(&Keys, &lines(input), &expected);
    }
}

#[test]
fn the_longest_input_is_as_long_as_stated() {
    let building = format!("100 100\n{}", ("a".repeat(100) + "\n").repeat(101));
    assert_eq!("100\n".len() + 100 * building.len(), MOST_BYTES);
    assert_output(&Keys, &format!("1\n{building}"), "0\n");
    let longer = format!("1\n{}a\n", building.trim_end());
    assert_error(
        &Keys,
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
