//! What is read, and what is refused.

use crate::problems::lights::input::{self, Barn, MOST_BYTES};
use crate::problems::lights::{Lights, solve};
use crate::problems::spelled_out::{assert_error, assert_output, lines};

#[test]
fn an_error_has_its_line_column_and_cause() {
    for (input, expected) in [
        ("1 1/1 1 1 1", "line 1, column 1: N is 1, the least is 2"),
        ("101 1", "line 1, column 1: N is 101, the most is 100"),
        ("2 0", "line 1, column 3: M is 0, the least is 1"),
        ("2 20001", "line 1, column 3: M is 20001, the most is 20000"),
        ("2 1/0 1 1 1", "line 2, column 1: x is 0, the least is 1"),
        ("2 1/1 3 1 1", "line 2, column 3: y is 3, the most is 2"),
        ("2 1/1 1 01 2", "line 2, column 5: a has a leading zero"),
        (
            "2 1/1 1 2 ",
            "line 2, column 7: expected the number b, found a line break",
        ),
        (
            "2 1/1 1 2",
            "line 2, column 6: expected a space, found a line break",
        ),
        (
            "2 4/1 1 1 2/1 1 2 1",
            "line 4, column 1: M is 4, but the switches end after 2",
        ),
        (
            "2 1/1 1 1 2/1 1 2 1",
            "line 3, column 1: expected the end of the input, found `1`",
        ),
    ] {
        assert_error(&Lights, &lines(input), expected);
    }
}

#[test]
fn the_longest_input_is_as_long_as_stated() {
    let input = format!("100 20000\n{}", "100 100 100 100\n".repeat(20_000));
    assert_eq!(input.len(), MOST_BYTES);
    assert_output(&Lights, &input, "1\n");
}

#[track_caller]
fn assert_every_way_reads_alike(input: &[u8]) {
    let expected = input::parse(input);
    for &(name, bulk) in solve::WAYS {
        let mut barn = Barn::default();
        let read = input::parse_into(&mut barn, bulk, input).map(|()| barn);
        assert_eq!(read, expected, "{name}:\n{}", input.escape_ascii());
    }
}

/// All 81 ways to give four numbers one to three digits, with lines enough after them.
pub(in crate::problems::lights) fn every_shape_of_line() -> String {
    let line = |shape: usize| {
        [1, 3, 9, 27]
            .map(|place| ["7", "42", "100"][shape / place % 3])
            .join(" ")
            + "\n"
    };
    (0..100).map(line).collect()
}

#[test]
fn every_way_reads_every_shape_of_line() {
    assert_every_way_reads_alike(format!("100 100\n{}", every_shape_of_line()).as_bytes());
}

#[test]
fn no_way_leaves_a_legal_line_to_the_scanner() {
    let text = every_shape_of_line();
    for (name, bulk) in solve::WAYS {
        assert_eq!(
            bulk(text.as_bytes(), 100, 100, &mut Vec::new()),
            text.len(),
            "{name}"
        );
    }
}

#[test]
fn every_way_refuses_the_same_damage() {
    let legal = format!(
        "99 16\n{}",
        "1 10 99 7\n20 3 4 56\n9 9 9 1\n99 98 97 96\n".repeat(4)
    )
    .into_bytes();
    for at in 3..50 {
        for patch in [
            "",
            "0",
            "1",
            "9",
            "/",
            ":",
            " ",
            "\n",
            "\r",
            "é",
            "257",
            "11111111111111111",
        ] {
            for replaced in 0..2 {
                assert_every_way_reads_alike(
                    &[&legal[..at], patch.as_bytes(), &legal[at + replaced..]].concat(),
                );
            }
        }
    }
    for line in [
        "100 100 100 100 1\n",
        "100 100 100 100 \n",
        "1 1 1 1 1 1 1 1\n",
        &"1".repeat(70),
    ] {
        for before in 0..4 {
            let legal = |count| "100 100 100 100\n".repeat(count);
            assert_every_way_reads_alike(
                format!("100 12\n{}{line}{}", legal(before), legal(11 - before)).as_bytes(),
            );
        }
    }
}
