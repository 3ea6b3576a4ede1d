use super::unfold;
use crate::spec::error::{FORMS, Limit};
use crate::spec::{Cause, MAX_SPEC_BYTES, SpecError, parse};

#[track_caller]
fn refusal(text: &str) -> SpecError {
    match parse(&unfold(text)) {
        Ok(format) => panic!("{text} reads as\n{format}"),
        Err(error) => error,
    }
}

#[test]
fn a_line_that_is_not_understood_gets_its_number_and_the_nearest_form() {
    assert_eq!(
        refusal("N / A_1 ... A_N /  / distinkt(A)").to_string(),
        "line 4: `distinkt(A)` is not understood. The nearest known form is `distinct(A)`. To keep it as a doubt, put `unchecked: ` before it"
    );
}

#[test]
fn a_sentence_that_says_more_than_is_understood_is_refused() {
    for line in [
        "N is a perfect square",
        "N is S or A",
        "A is a permutation of (1, 3, ..., 2N-1)",
        "S consists of distinct lowercase letters",
        "S has lowercase letters and digits",
        "N is even or at most 5",
        "S is a good string",
        "S is a string of lowercase letters without repeats",
        "The graph is connected and bipartite",
        "The answer is at most 100",
        "A_i <= 5 if N is large",
        "S는 팰린드롬이다",
        "Queries are sorted by time",
        "Sorted input.",
        "sorted(A)",
    ] {
        assert_eq!(
            refusal(&format!("N S / A_1 ... A_N / {line}")).line,
            3,
            "{line}"
        );
    }
}

#[test]
fn a_total_is_never_read_as_a_bound_on_each_part() {
    for line in [
        "The sum of N, M and K is at most 10",
        "The total length of S, T and U is at most 10",
        "The number of `a`s in S, T and U is at most 2",
        "S, T and U have at most two `a`s in total",
        "The strings contain at most two `a`s in total",
        "`a` occurs exactly once in S and T",
    ] {
        let spec = format!("N M K S T U / S, T, U in [ab] / {line}");
        assert_eq!(refusal(&spec).line, 3, "{line}");
    }
}

#[test]
fn a_choice_of_two_comparisons_is_an_implication() {
    let format = parse(&unfold("N / N <= 5 or N >= 9")).unwrap().to_string();
    assert!(format.contains("if 5 < N then 9 <= N"), "{format}");
}

#[test]
fn each_mistake_has_its_cause_and_line() {
    let name = |text: &str| text.to_owned();
    let unknown = Cause::UnknownName {
        name: name("n"),
        nearest: Some(name("N")),
    };
    for (text, line, cause) in [
        ("1 <= N <= 9", 0, Cause::NoLayout),
        ("N K / 1 <= n <= 9", 2, unknown.clone()),
        ("N / A_1 ... A_n", 2, unknown),
        ("N / N", 2, Cause::NameUsedTwice(name("N"))),
        ("N / A_1 ... B_N", 2, Cause::UnmatchedDots),
        ("N / A_1 / A_2 / ...", 4, Cause::UnmatchedDots),
        (
            "Q / query_1 / ... / query_Q",
            2,
            Cause::MissingBlock(name("query")),
        ),
        ("N / case: / K", 2, Cause::UnusedBlock(name("case"))),
        (
            "N / A_1 ... A_N / A_{i,j,k} <= 9",
            3,
            Cause::WrongSubscripts(name("A")),
        ),
        (
            "N / A_1 ... A_N / A_i <= 9 (2 <= i <= N)",
            3,
            Cause::PartialRange,
        ),
        (
            "N / A_1 ... A_N / A_1 + ... + A_{N-1} <= 9",
            3,
            Cause::PartialRange,
        ),
        (
            "S / 1 <= S <= 9 / S in [a-z]",
            2,
            Cause::NotANumber(name("S")),
        ),
        (
            "S / S in [a-z] / decimals(S) = 1",
            3,
            Cause::ConflictingKinds(name("S")),
        ),
        (
            "N / A_1 ... A_N / B_1 ... B_N / tree(A, B)",
            4,
            Cause::NotOneList,
        ),
        (
            "N / A_1 ... A_N / The graph is connected",
            3,
            Cause::AmbiguousEdges,
        ),
        ("S / 1 <= |S| <= 9", 2, Cause::MissingAlphabet(name("S"))),
        ("N / N <= 1/0", 2, Cause::DivisionByZero),
        ("N / N <= 5 <= 4", 2, Cause::NeverTrue),
        ("h:m / 00 <= m <= 59", 2, Cause::PaddedNumber(name("00"))),
        ("N / N <= 100.000", 2, Cause::DottedNumber(name("100.000"))),
        (
            "N / A_1...A_N / A_i <= 100",
            3,
            Cause::TouchingNumbers(name("A")),
        ),
        ("N / time limit: 0 s", 2, Cause::LimitOutOfRange),
        (
            "The first line has an integer n (1 <= n <= 9).",
            1,
            Cause::WholeStatement,
        ),
        (
            "N / 1 <= N <= 99 / ## Subtask 1 (30 points) / N <= 9",
            3,
            Cause::WholeStatement,
        ),
        (
            "N / 1 <= N <= 99 / ## Sample Input 1 / 3",
            3,
            Cause::WholeStatement,
        ),
    ] {
        assert_eq!(refusal(text), SpecError { line, cause }, "{text}");
    }
}

#[test]
fn a_spec_past_a_limit_is_refused() {
    let bound = |text: String| format!("N / N <= {text}");
    let nested: String = (1..12)
        .map(|depth| format!(" / b{depth} / b{depth}:"))
        .collect();
    for (text, limit) in [
        ("#\n".repeat(MAX_SPEC_BYTES), Limit::SpecBytes),
        (bound("1".repeat(1000)), Limit::LineCharacters),
        ("0\n".repeat(1001), Limit::LayoutValues),
        (bound(format!("{}N", "(".repeat(900))), Limit::BracketDepth),
        (bound(format!("{}N", "-".repeat(900))), Limit::BracketDepth),
        (
            bound(format!("{}N", "N+".repeat(450))),
            Limit::ExpressionDepth,
        ),
        (format!("N{nested} / K"), Limit::LayoutDepth),
        (
            bound(format!("min({}N)", "N,".repeat(450))),
            Limit::ExpressionDepth,
        ),
        (bound("10^10^10".to_owned()), Limit::ConstantDigits),
        (bound("1e99999".to_owned()), Limit::ConstantDigits),
        (bound("10^9999*10^9999".to_owned()), Limit::ConstantDigits),
        ("x / decimals(x) = 101".to_owned(), Limit::DecimalPlaces),
        ("S / S in [ -\u{10ffff}]".to_owned(), Limit::AlphabetSize),
        (format!("N / {}N <= 9", "N, ".repeat(99)), Limit::Rules),
    ] {
        assert_eq!(refusal(&text).cause, Cause::TooLarge(limit));
    }
}

#[test]
fn every_suggested_form_is_understood() {
    for form in FORMS {
        let text = unfold(&format!(
            "N M K / S / A_1 B_1 / ... / A_N B_N / A_i, B_i <= N / string(S) / {form}"
        ));
        assert_eq!(parse(&text).err(), None, "{form}");
    }
}
