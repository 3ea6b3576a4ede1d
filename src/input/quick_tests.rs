//! The scanner alone, so that `tools/mutants` can run these for each of its mutants.

use super::{Field, InputError, Scanner, describe};

/// Reads a width from 2 to 12 and a number up to 99, then one row of that width.
fn read(text: &str) -> Result<(usize, &[u8]), InputError> {
    let mut scanner = Scanner::new(text.as_bytes());
    let [width, number] = scanner.numbers([Field::new("w", 2, 12), Field::new("n", 0, 99)])?;
    let row = scanner.row(width)?;
    scanner.end().map(|()| (number, row))
}

#[test]
fn both_bounds_are_legal() {
    assert_eq!(read("2 0\nab\n"), Ok((0, &b"ab"[..])));
    assert_eq!(
        read("12 99\nabcdefghijkl\n"),
        Ok((99, &b"abcdefghijkl"[..]))
    );
}

#[test]
fn an_error_has_its_line_column_and_cause() {
    for (text, line, column, cause) in [
        (
            "",
            1,
            1,
            "expected the number w, found the end of the input",
        ),
        ("1 0\n", 1, 1, "w is 1, the least is 2"),
        ("13 0\n", 1, 1, "w is 13, the most is 12"),
        ("2 00\n", 1, 3, "n has a leading zero"),
        (
            "2 18446744073709551617\n",
            1,
            3,
            "n is 18446744073709551617, the most is 99",
        ),
        ("2\t0\n", 1, 2, "expected a space, found a tab"),
        ("2 0 \n", 1, 4, "expected a line break, found a space"),
        (
            "2 0\n",
            2,
            1,
            "expected a row of the grid, found the end of the input",
        ),
        ("2 0\na\n", 2, 2, "this row has 1 cells, not 2"),
        ("2 0\nabc\n", 2, 3, "this row has 3 cells, not 2"),
        (
            "2 0\nab\r\n",
            2,
            3,
            "expected a line break, found a carriage return",
        ),
        (
            "2 0\nab",
            2,
            3,
            "expected a line break, found the end of the input",
        ),
        (
            "2 0\nab\n?",
            3,
            1,
            "expected the end of the input, found `?`",
        ),
    ] {
        let error = read(text).expect_err(text);
        assert_eq!(
            (error.line, error.column, &*error.cause),
            (line, column, cause)
        );
    }
}

#[test]
fn a_fast_path_can_skip_what_it_has_read() {
    let mut scanner = Scanner::new(b"abcdefg");
    scanner.skip(2);
    scanner.skip(3);
    assert_eq!((scanner.offset(), scanner.rest()), (5, &b"fg"[..]));
}

#[test]
fn a_byte_that_cannot_be_seen_is_shown_in_hexadecimal() {
    assert_eq!(describe(Some(0xC3)), "the byte 0xC3");
}
