use crate::input::InputError;
use crate::pasted::Reading;
use crate::problem::{InputFormat, Spec};

const PAIRS: &str = "N\nA_1 B_1\n...\nA_N B_N\n1 <= N <= 9\n-9 <= A_i, B_i <= 9";
const CLEAN: &str = "2\n1 -2\n3 4\n";
const CASES: &str =
    "T\ncase_1\n...\ncase_T\ncase:\nN K\nS\n1 <= T, N, K <= 9\n|S| = N\nS in [LR]\nsum(N) <= 9";

fn read(spec: &str, text: &str) -> Result<Reading, InputError> {
    Spec::new("spec", crate::spec::parse(spec).unwrap())
        .unwrap()
        .read_pasted(text.as_bytes())
}

#[track_caller]
fn assert_reads(spec: &str, text: &str, inputs: &[&str], claimed: Option<&str>) {
    let reading = read(spec, text).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(reading.inputs, inputs, "{text:?}");
    assert_eq!(reading.claimed_answer.as_deref(), claimed, "{text:?}");
}

#[test]
fn the_empty_line_after_the_last_case_may_be_missing() {
    let spec = "T\ncase_1\n...\ncase_T\ncase:\nN\n\"\"\n1 <= T, N <= 9";
    assert_reads(spec, "2\n5\n\n7\n", &["2\n5\n\n7\n\n"], None);
}

#[test]
fn spacing_is_forgiven() {
    for text in [
        CLEAN,
        "2\r\n1 -2\r\n3 4",
        "\u{feff}2 \n1\u{a0}\u{2212}2\t\n  3   4\n\n\n",
        "\n2\n\n1 -2\n\n3 4\n",
        "2 1 -2 3 4",
        "2\n1\n-2\n3\n4\n",
        "2\n[1, -2], [3, 04]\n",
        "> 2\n> 1 -2\n> 3 4 // the last\n",
    ] {
        assert_reads(PAIRS, text, &[CLEAN], None);
    }
}

#[test]
fn labels_and_answers_are_set_apart() {
    for (above, below, claimed) in [
        ("예제 입력 1", "\n예제 출력 1\n6\n", Some("6")),
        ("Mine fails on:\n```", "```\nAnswer: 6", Some("6")),
        ("Hmm", "6\n", Some("6")),
        ("", "wrong answer: 2", None),
        ("", "wrong answer: 2\nanswer: Yes", Some("Yes")),
        ("", "expected 7, got 8", Some("7")),
        ("", "정답은 7입니다", Some("7")),
        ("", "\n2\n1 2\nThanks!", Some("2 1 2")),
        ("", "감사합니다", None),
    ] {
        assert_reads(
            PAIRS,
            &format!("{above}\n{CLEAN}{below}"),
            &[CLEAN],
            claimed,
        );
    }
    let twice = format!("Input 1:\n{CLEAN}Output 1:\n6\n\nInput 2:\n{CLEAN}Output 2:\n7\n");
    assert_reads(PAIRS, &twice, &[CLEAN; 2], Some("6 7"));
}

#[test]
fn cases_are_read_with_what_stands_between_them() {
    let clean = "2\n2 1\nLR\n1 1\nR\n";
    assert_reads(
        CASES,
        "2\nCase 1:\n2 1\nl r\nans: 4\n1 1\nR\nans: 5",
        &[clean],
        Some("4 5"),
    );
    assert_reads(CASES, &clean[2..], &[clean], None);
    let error = read(CASES, "2\r\n5 1\r\nLLLLL\r\n5 1\r\nRRRRR").unwrap_err();
    assert!(error.cause.contains("sum(N)"), "{error}");
}

#[test]
fn a_label_is_not_taken_for_a_string_nor_an_answer_for_a_case() {
    let word = "S\nS in [a-z]\n1 <= |S| <= 9";
    assert_reads(word, "input\nabc\noutput\n3\n", &["abc\n"], Some("3"));
    assert_reads(word, "input\r\n", &["input\n"], None);
    let open = "case_1\n...\nEOF\ncase:\nA\n0 <= A <= 9\nlen(case) <= 9";
    assert_reads(open, "1 \n2\nOutput\n3\n", &["1\n2\n"], Some("3"));
}

#[test]
fn a_wrong_count_or_value_stays_an_error_at_its_own_line() {
    let line = |text: &str| read(PAIRS, text).unwrap_err().line;
    assert_eq!(line("1\n1 2\n3 4\n"), 3);
    assert_eq!(line("Input\r\n\r\n2\r\n1 2\r\n3 40\r\n"), 5);
    assert_eq!(line("2\n\n1 2\n\n30 4\n"), 5);
    assert_eq!(line("3\n1 2\n3 4\n"), 4);
}

#[test]
fn no_value_is_guessed() {
    assert!(read("A_1 ... A_?\nlen(A) <= 9\n0 <= A_i <= 9999", "1,500 2").is_err());
    assert!(read(PAIRS, &format!("1\n{CLEAN}")).is_err());
    let digits = "S\nS in [01]\n1 <= |S| <= 9";
    assert_reads(digits, "Input: 001", &["001\n"], None);
    assert!(read("S\nS in [a-z]\n1 <= |S| <= 9", "ab cd").is_err());
}
