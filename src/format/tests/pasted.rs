use super::schema;

const PAIRS: &str = "N\nA_1 B_1\n...\nA_N B_N\n1 <= N <= 9\n-9 <= A_i, B_i <= 9";
const CLEAN: &str = "2\n1 -2\n3 4\n";

#[test]
fn spacing_is_forgiven() {
    let texts = [
        CLEAN,
        "2\r\n1 -2\r\n3 4",
        "\u{feff}2 \n1\u{a0}\u{2212}2\t\n  3   4\n\n\n",
        "\n2\n\n1 -2\n\n3 4\n",
        "2 1 -2 3 4",
        "2\n1\n-2\n3\n4\n",
    ];
    for text in texts {
        let pasted = schema(PAIRS).read_pasted(text).unwrap();
        assert_eq!(
            (pasted.input.as_str(), pasted.above, pasted.below),
            (CLEAN, None, None),
            "{text:?}"
        );
    }
}

#[test]
fn labels_and_answers_are_set_apart() {
    for (above, below) in [
        ("예제 입력 1", "\n예제 출력 1\n6\n"),
        ("Mine fails on:\n```", "```\nAnswer: 6"),
        ("Hmm", "6\n"),
    ] {
        let pasted = schema(PAIRS)
            .read_pasted(&format!("{above}\n{CLEAN}{below}"))
            .unwrap();
        assert_eq!(pasted.input, CLEAN);
        assert_eq!(
            (pasted.above.as_deref(), pasted.below.as_deref()),
            (Some(above), Some("6\n"))
        );
    }
}

#[test]
fn a_label_is_not_taken_for_a_string_nor_an_answer_for_a_case() {
    let word = schema("S\nS in [a-z]\n1 <= |S| <= 9");
    assert_eq!(
        word.read_pasted("input\nabc\noutput\n3\n").unwrap().input,
        "abc\n"
    );
    assert_eq!(word.read_pasted("input\r\n").unwrap().input, "input\n");
    let open = schema("case_1\n...\nEOF\ncase:\nA\n0 <= A <= 9");
    assert_eq!(
        open.read_pasted("1 \n2\nOutput\n3\n").unwrap().input,
        "1\n2\n"
    );
}

#[test]
fn a_wrong_count_or_value_stays_an_error_at_its_own_line() {
    let line = |text: &str| schema(PAIRS).read_pasted(text).unwrap_err().line;
    assert_eq!(line("1\n1 2\n3 4\n"), 3);
    assert_eq!(line("Input\r\n\r\n2\r\n1 2\r\n3 40\r\n"), 5);
    assert_eq!(line("2\n\n1 2\n\n30 4\n"), 5);
    assert_eq!(line("3\n1 2\n3 4\n"), 4);
}
