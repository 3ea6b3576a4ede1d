use crate::builtin::find;
use crate::input::InputError;
use crate::pasted::Reading;

pub(super) const FIRE: &str = "4 5\n#####\n#.J.F\n#..##\n##.##\n";
pub(super) const KEYS: &str = "2\n3 4\n*B**\n*$a*\n****\nbc\n2 3\n$*A\n**$\n0\n";
pub(super) const LIGHTS: &str = "3 2\n1 1 1 2\n1 2 2 1\n";
pub(super) const ALL: [(&str, &str); 3] = [("fire", FIRE), ("keys", KEYS), ("lights", LIGHTS)];

pub(super) fn try_read(problem: &str, text: impl AsRef<[u8]>) -> Result<Reading, InputError> {
    find(problem).unwrap().read_pasted(text.as_ref())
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
    let wrong = rows.iter().filter_map(|(text, expected)| {
        let error =
            try_read(problem, text).map_err(|it| format!("{}:{} {}", it.line, it.column, it.cause));
        let is_right = error
            .as_ref()
            .is_err_and(|error| error.starts_with(expected));
        (!is_right).then(|| format!("{text:.60?}: {error:?}, not {expected}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_way_of_saving_gives_the_clean_input() {
    for (problem, clean) in ALL {
        let labelled = format!("입력:\n{clean}");
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let marked = format!("\u{feff}{labelled}");
        let forms: [Vec<u8>; 4] = [
            format!("\u{feff}{clean}").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            encoding_rs::EUC_KR.encode(&labelled).0.into(),
        ];
        for bytes in forms {
            assert_reads(problem, bytes, clean, "encoding");
        }
    }
}

#[test]
fn utf16_without_its_mark_is_refused_with_the_remedy() {
    let bytes: Vec<u8> = FIRE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let error = try_read("fire", bytes).unwrap_err();
    assert!(error.cause.contains("save it as UTF-8"), "{error}");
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
    assert_reads("keys", KEYS.replace("bc", "b, c"), KEYS, "between cells");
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
            ("J.\n..\n", "1:1 expected the number R, found `J`"),
            ("입력\r\n\r\n  2 2\r\n  J .\r\n  . j\r\n", "5:5 a second"),
            ("# 2 2\n# J.\n# .\n", "3:4 this row has 1 cell, not 2"),
            ("2 2\nJ.\n...\n", "3:3 this row has 3 cells, not 2"),
            ("2 2\nJ . .\n. .\n", "2:5 this row has 3 cells, not 2"),
            ("2 2\nJ .\n. . .\n", "3:5 this row has 3 cells, not 2"),
            ("1 4\nJ. .#\n", "2:5 this row has 5 cells, not 4"),
            ("2 2\nJ.\n.?\n", "3:2 `?` is not a cell of fire"),
            ("3 2\nJ.\n..\n", "4:1 expected a row of the grid"),
            ("3 2\nJ.\n..\nans: 1\n", "4:1 expected a row of the grid"),
            ("1 2\nJ.\n##\n", "3:1 expected the end of the input"),
            ("1 3\nJ..\n#x#\n", "3:1 expected the end of the input"),
            ("1 3\nJ..\n# . #\n", "3:1 expected the end of the input"),
            ("1 5\nJ....\nFFFFF\n", "3:1 expected the end of the input"),
            (
                "3 2\nJ..\n...\n",
                "2:3 this row has 3 cells, not 2; the sizes are swapped: the grid fits `2 3`",
            ),
            (
                "2 2\n*@\n..\n",
                "2:1 `*` is not a cell of fire, whose cells are `.#FJ`; this is an input of building-fire (5427)",
            ),
            ("1 1001\nJ\n", "1:3 C is 1001, the most is 1000"),
            ("-1 1\nJ\n", "1:1 expected the number R, found `-`"),
            ("1\n1 1\nJ\n1 1\nJ\n", "4:1 there are more cases than the 1"),
            ("1 1\nJ\n\n2 1\nJ\n", "6:1 expected a row of the grid"),
            ("1 3\nJ..\n####\n1\n", "3:1 expected the end of the input"),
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
            ("1\n2 2\n$A\n**\noutput\n1\n", "5:1 expected the keys held"),
            (
                "1\n2 2\n$A\n**\nab\n0\n",
                "5:1 `ab` may or may not be a row",
            ),
            (
                "1\n2 2\n$A\n**\nab\ncd\n",
                "6:1 expected the end of the input",
            ),
            ("1\n2 2\n$A\n**\nab cd\n", "5:3 expected the keys"),
            ("1\n2 2\n$A\n**\na bc de\n", "5:2 expected the keys"),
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
            ("2 1\n1 1 1\n\n2\n", "2:6 expected a space"),
            ("2 1\n1 1 0 1\n", "2:5 a is 0, the least is 1"),
            ("2 1\n1 1\t1 3\n", "2:7 b is 3, the most is 2"),
            ("2 2\n1 1 1 2\n", "3:1 M is 2, but the switches end after 1"),
            (
                "2 2\n1 1 1\n2 1 2 2 2\n",
                "2:6 expected a space, found a line break",
            ),
            (
                "2 1\n1 1 1 2\n1 2 2 2\n",
                "3:1 expected the end of the input",
            ),
            (
                "2 1\n1 1 1 2\n// late\n1 2 2 2\n",
                "4:1 expected the end of the input",
            ),
            ("2 1\n1 1 1 2\n1) 1 2 2 2\n", "3:1 "),
            (
                "2 1\n1 1 1 2 2\n",
                "2:8 expected a line break, found a space",
            ),
            ("2 1 1 2\n1 2 2 2\n", "1:4 expected a line break"),
        ],
    );
}

#[test]
fn a_text_far_past_the_limits_is_refused_unread() {
    let error = try_read("lights", LIGHTS.to_owned() + &" ".repeat(8 << 20)).unwrap_err();
    assert!(
        error
            .cause
            .contains("the most that is read for this problem")
    );
}
