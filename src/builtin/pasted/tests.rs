use super::*;
use crate::builtin::find;

pub(super) const FIRE: &str = "4 5\n#####\n#.J.F\n#..##\n##.##\n";
pub(super) const KEYS: &str = "2\n3 4\n*B**\n*$a*\n****\nbc\n2 3\n$*A\n**$\n0\n";
pub(super) const LIGHTS: &str = "3 2\n1 1 1 2\n1 2 2 1\n";
pub(super) const ALL: [(&str, &str); 3] = [("fire", FIRE), ("keys", KEYS), ("lights", LIGHTS)];

pub(super) fn try_read(problem: &str, text: impl AsRef<[u8]>) -> Result<Reading, InputError> {
    read_pasted(find(problem).unwrap(), text.as_ref())
}

#[track_caller]
pub(super) fn assert_reads(
    problem: &str,
    text: impl AsRef<[u8]>,
    clean: &str,
    note: &str,
) -> Reading {
    let shown = String::from_utf8_lossy(text.as_ref()).into_owned();
    let reading = try_read(problem, text).unwrap_or_else(|error| panic!("{error} in {shown:?}"));
    assert_eq!(reading.inputs, [clean], "{shown:?}");
    let notes = reading.notes.join("; ");
    assert!(notes.contains(note), "{notes} in {shown:?}");
    reading
}

/// Each row is a text, and the start of its error.
#[track_caller]
fn assert_refuses(problem: &str, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        let error = try_read(problem, text).expect_err(text);
        let error = format!("{}:{} {}", error.line, error.column, error.cause);
        assert!(error.starts_with(expected), "{error} in {text:?}");
    }
}

#[test]
fn every_way_of_saving_gives_the_clean_input() {
    for (problem, clean) in ALL {
        let labelled = format!("입력:\n{clean}");
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let forms: [(Vec<u8>, &str); 4] = [
            (format!("\u{feff}{clean}").into(), "byte-order mark"),
            (
                utf16(&format!("\u{feff}{labelled}"), u16::to_le_bytes),
                "UTF-16",
            ),
            (
                utf16(&format!("\u{feff}{labelled}"), u16::to_be_bytes),
                "UTF-16",
            ),
            (encoding_rs::EUC_KR.encode(&labelled).0.into(), "code page"),
        ];
        for (bytes, note) in forms {
            assert_reads(problem, bytes, clean, note);
        }
    }
}

#[test]
fn a_file_whose_encoding_cannot_be_told_is_refused_with_the_remedy() {
    let unmarked_utf16: Vec<u8> = FIRE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let western_spaces = b"2\xa02\n\xa0J.\n\xa0F.\n".to_vec();
    for bytes in [unmarked_utf16, western_spaces] {
        let error = try_read("fire", bytes).unwrap_err();
        assert!(error.cause.contains("save it as UTF-8"), "{error}");
    }
}

#[test]
fn every_way_of_spacing_gives_the_clean_input() {
    let replacements = [
        ("\n", "\r\n", "line ends"),
        ("\n", "\r", "line ends"),
        ("\n", "\n\n", "blank lines"),
        ("\n", "  \n    ", "extra spaces"),
        ("\n", "\u{200b}\n", "invisible"),
        ("\n", " ", "line breaks"),
        ("\n", "/", "line breaks"),
        ("\n", "\\n", "line breaks"),
        ("\n", "<br>", "line breaks"),
        ("\n", " // 설명\n", "comments"),
        (" ", "\t", "tabs"),
        (" ", "\u{a0}", "non-breaking"),
        (" ", "\u{3000}", "non-breaking"),
        (" ", ", ", "commas"),
        ("3", "３", "full-width"),
        (" ", " 0", "leading zeros"),
    ];
    for (problem, clean) in ALL {
        assert_reads(problem, clean.trim_end(), clean, "no line break at the end");
        for (from, to, note) in replacements {
            if clean.contains(from) {
                assert_reads(problem, clean.replace(from, to), clean, note);
            }
        }
    }
}

#[test]
fn a_mark_before_each_line_is_not_a_wall() {
    for (problem, clean) in ALL {
        for mark in [
            "# ", "#", "// ", "//", "> ", "* ", " * ", "*", "- ", "-- ", ">>> ", "#\t",
        ] {
            let text: String = clean
                .lines()
                .map(|line| format!("{mark}{line}\n"))
                .collect();
            assert_reads(problem, &text, clean, "comment mark");
            assert_reads(
                problem,
                format!("{mark}반례 1\n{text}{mark}\n"),
                clean,
                "comment mark",
            );
        }
    }
    assert_reads(
        "fire",
        "# 2 3\n# # J #\n# # . #\n",
        "2 3\n#J#\n#.#\n",
        "between cells",
    );
}

#[test]
fn headings_are_passed_over() {
    let headings = [
        "# 1\n",
        "#1\n",
        "// 4 5\n",
        "예제 입력 1 복사\n",
        "1번 반례\n",
        "1 번 반례\n",
        "1.\n",
        "Input: ",
        "입력 : ",
        "### Input\n",
        "**Input**\n",
        "```text\n",
        "/*\n",
        "Try this, it fails.\n",
        "-----\n",
        "#####\n",
        "Counterexample\n",
        "Test case 3:\n",
    ];
    for (problem, clean) in ALL {
        for heading in headings {
            let reading = assert_reads(problem, format!("{heading}{clean}"), clean, "labels");
            assert_eq!(reading.claimed_answer, None);
        }
    }
}

#[test]
fn cells_are_read_as_people_type_them() {
    assert_reads(
        "fire",
        "2 3\n# j #\nf . #\n",
        "2 3\n#J#\nF.#\n",
        "lower case",
    );
    assert_reads("fire", "1 4\nJ…\n", "1 4\nJ...\n", "full-width");
    assert_reads("fire", "2\n1\nJ\n.\n", "2 1\nJ\n.\n", "line breaks");
    assert_reads("fire", "2 2\n[\"J.\", \"#F\"]\n", "2 2\nJ.\n#F\n", "quotes");
    assert_reads("keys", KEYS.replace('*', "\\*"), KEYS, "escaped");
    assert_reads("keys", KEYS.replace("bc", "b, c"), KEYS, "between keys");
    assert_reads(
        "keys",
        "1\n2 2\na A\nb B\n0",
        "1\n2 2\naA\nbB\n0\n",
        "between cells",
    );
}

#[test]
fn a_case_count_may_be_missing_or_extra() {
    assert_reads("keys", &KEYS[2..], KEYS, "no case count");
    assert_reads("lights", format!("1\n{LIGHTS}"), LIGHTS, "case count");
    assert_reads(
        "building-fire",
        "3 1\n#@*\n",
        "1\n3 1\n#@*\n",
        "no case count",
    );
    let reading = try_read("fire", format!("2\n{FIRE}1 1\nJ\n")).unwrap();
    assert_eq!(reading.inputs, [FIRE, "1 1\nJ\n"]);
}

#[test]
fn a_faulty_grid_is_refused_at_its_place_in_the_pasted_text() {
    assert_refuses(
        "fire",
        &[
            ("", "1:1 the input is empty"),
            ("J.\n..\n", "1:1 expected the size line `R C`, found `J.`"),
            ("입력\r\n\r\n  2 2\r\n  J .\r\n  . j\r\n", "5:5 a second"),
            ("# 2 2\n# J.\n# .\n", "3:4 this row has 1 cell, not 2"),
            ("2 2\nJ.\n...\n", "3:3 this row has 3 cells, not 2"),
            ("2 2\nJ . .\n. .\n", "2:5 this row has 3 cells, not 2"),
            ("2 2\nJ .\n. . .\n", "3:5 this row has 3 cells, not 2"),
            ("1 4\nJ. .#\n", "2:3 this row is broken"),
            ("2 2\nJ.\n.?\n", "3:2 `?` is not a cell of fire"),
            ("3 2\nJ.\n..\n", "4:1 3 rows announced, 2 given"),
            ("3 2\nJ.\n..\nans: 1\n", "4:1 3 rows announced, 2 given"),
            ("1 2\nJ.\n##\n", "3:1 the grid has more rows"),
            ("1 3\nJ..\n#x#\n", "3:1 the grid has more rows"),
            ("1 3\nJ..\n# . #\n", "3:1 the grid has more rows"),
            ("1 5\nJ....\nFFFFF\n", "3:1 the grid has more rows"),
            (
                "3 2\nJ..\n...\n",
                "1:1 the sizes are swapped: the grid is 2 by 3",
            ),
            (
                "2 2\n*@\n..\n",
                "2:1 `*` and `@` are cells of building-fire (5427), not of fire",
            ),
            ("1 1001\nJ\n", "1:3 C is 1001, the most is 1000"),
            ("-1 1\nJ\n", "1:1 expected the number R, found `-1`"),
            ("1\n1 1\nJ\n1 1\nJ\n", "4:1 there are more cases than the 1"),
            ("1 1\nJ\n\n2 1\nJ\n", "6:1 2 rows announced, 1 given"),
            ("1 3\nJ..\n####\n1\n", "3:1 the grid has more rows"),
            (
                &"1 1\nJ\n".repeat(1001),
                "2001:1 there are more than 1000 inputs",
            ),
            ("3\n1 1\nJ\n", "4:1 3 cases announced, 1 given"),
            ("# 2 3\n# J #\n# . #\n", "2:6 this row has 2 cells, not 3"),
            ("1 1\nJ\0", "2:2 the byte 0x00"),
        ],
    );
}

#[test]
fn a_key_line_is_never_guessed() {
    assert_refuses(
        "keys",
        &[
            ("1\n2 2\n$A\n**\n", "5:1 expected the keys held"),
            ("1\n2 2\n$A\n**\nA\n", "5:1 expected the keys held"),
            ("1\n2 2\n$A\n**\nans: 1\n", "5:1 expected the keys held"),
            (
                "1\n2 2\n$A\n**\noutput\n1\n",
                "5:1 `output` may or may not be the keys",
            ),
            (
                "1\n2 2\n$A\n**\nab\n0\n",
                "5:1 `ab` may or may not be the keys",
            ),
            ("1\n2 2\n$A\n**\nab\ncd\n", "6:1 the grid has more rows"),
            ("1\n2 2\n$A\n**\nab cd\n", "5:4 "),
            ("1\n2 2\n$A\n**\na bc de\n", "5:3 "),
            (
                "1\n2 2\n$A\n**\n0\n2 2\n**\n**\n0\n",
                "6:1 there are more cases than the 1 announced",
            ),
        ],
    );
}

#[test]
fn switches_are_counted() {
    assert_refuses(
        "lights",
        &[
            ("2 1\n1 1 0 1\n", "2:5 a is 0, but rooms count from 1"),
            ("2 1\n1 1\t1 3\n", "2:7 b is 3, the most is 2"),
            ("2 2\n1 1 1 2\n", "3:1 2 switches announced, 1 given"),
            (
                "2 2\n1 1 1\n2 1 2 2 2\n",
                "2:1 a switch is 4 numbers, but this line has 3",
            ),
            ("2 1\n1 1 1 2\n1 2 2 2\n", "3:1 there are more switches"),
            (
                "2 1\n1 1 1 2\n// late\n1 2 2 2\n",
                "4:1 there are more switches",
            ),
            ("2 1\n1 1 1 2\n1) 1 2 2 2\n", "3:1 "),
            (
                "2 1\n1 1 1 2 2\n",
                "2:1 a switch is 4 numbers, but this line has 5",
            ),
            ("2 1 1 2\n1 2 2 2\n", "1:1 expected the size line `N M`"),
        ],
    );
}

#[test]
fn a_text_far_past_the_limits_is_refused_unread() {
    let error = try_read("lights", LIGHTS.to_owned() + &" ".repeat(8 << 20)).unwrap_err();
    assert!(error.cause.contains("far more than any input of lights"));
}
