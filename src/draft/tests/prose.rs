//! Drafts from a statement's prose.

use super::{brief, owned};
use crate::draft::from_statement;

#[track_caller]
fn assert_draft(statement: &str, samples: &[&str], expected: &str) {
    assert_eq!(brief(from_statement(statement, &owned(samples))), expected);
}

/// The prose says all, so a sample changes nothing.
#[track_caller]
fn assert_draft_either_way(statement: &str, sample: &str, expected: &str) {
    assert_draft(statement, &[sample], expected);
    assert_draft(statement, &[], expected);
}

#[test]
fn names_and_inequalities_are_no_guesses() {
    assert_draft_either_way(
        "첫째 줄에 상자의 수 N(1 ≤ N ≤ 100,000)과 K(0 ≤ K < N)가 주어진다. \
         둘째 줄부터 N개의 줄에 두 정수 x, y가 주어진다. (-10^9 ≤ x, y ≤ 10^9, x ≠ y)",
        "2 1\n5 7\n-3 0\n",
        "N K; x_1 y_1; ...; x_N y_N; 1 <= N <= 10^5; 0 <= K < N; -10^9 <= x_i <= 10^9; -10^9 <= y_i <= 10^9; x_i != y_i",
    );
}

#[test]
fn bounds_in_words_go_to_the_values_of_their_line() {
    assert_draft_either_way(
        "첫째 줄에 N이 주어진다. N은 100 이하의 자연수이다. 둘째 줄에 N개의 정수가 주어진다. \
         각 수는 절댓값이 1,000보다 작거나 같은 정수이고, 서로 다르다.",
        "3\n5 -20 7\n",
        "N; A_1 ... A_N; 1 <= N <= 100; -1000 <= A_i <= 1000 ?; distinct(A) ?",
    );
}

#[test]
fn a_string_gets_its_length_and_alphabet() {
    assert_draft_either_way(
        "첫째 줄에 알파벳 소문자로 이루어진 문자열 S가 주어진다. S의 길이는 2 이상 10만 이하이다.",
        "abc\n",
        "S; 2 <= |S| <= 10^5; S in [a-z] ?",
    );
}

#[test]
fn test_cases_and_trees_are_read_from_the_prose() {
    assert_draft_either_way(
        "첫째 줄에 테스트 케이스의 수 T(1 ≤ T ≤ 20)가 주어진다. 각 테스트 케이스의 첫째 줄에 트리의 크기 N(2 ≤ N ≤ 50)이 \
         주어진다. 다음 N-1개의 줄에 간선의 양 끝 u, v가 주어진다. (1 ≤ u, v ≤ N)",
        "1\n3\n3 1\n1 2\n",
        "T; case_1; ...; case_T; case:; N; u_1 v_1; ...; u_{N-1} v_{N-1}; 1 <= T <= 20; 2 <= N <= 50; 1 <= u_i <= N; 1 <= v_i <= N; tree(u, v) ?",
    );
}

#[test]
fn english_prose_is_read_too() {
    assert_draft_either_way(
        "Input\nThe first line contains two integers n and k (1 ≤ k ≤ n ≤ 2·10^5).\n\
         The second line contains n integers a_1, a_2, ..., a_n. Each of them is between 1 and 100.\nOutput\nOne number.",
        "3 2\n50 7 50\n",
        "n k; a_1 ... a_n; 1 <= k <= n <= 2*10^5; 1 <= a_i <= 100 ?",
    );
}

#[test]
fn a_sentinel_is_read_from_the_prose() {
    assert_draft(
        "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 테스트 케이스는 한 줄이며 A와 B가 주어진다. (1 ≤ A, B ≤ 9) \
         입력의 마지막 줄에는 0이 두 개 주어진다.",
        &[],
        "A_1 B_1; ...; 0 0; 1 <= A_i <= 9; 1 <= len(A) <= 100 ?; 1 <= B_i <= 9",
    );
}

#[test]
fn the_prose_settles_what_one_sample_cannot() {
    assert_draft(
        "첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 다음 M개의 줄에 a와 b가 주어진다. (10 ≤ a, b ≤ 99)",
        &["2 2\n30 15\n30 40\n"],
        "N M; a_1 b_1; ...; a_M b_M; 1 <= N <= 9; 1 <= M <= 9; 10 <= a_i <= 99; 10 <= b_i <= 99",
    );
}

#[test]
fn what_a_sample_breaks_or_no_rule_says_is_listed() {
    let statement = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 10) 답은 항상 존재한다.";
    let text = from_statement(statement, &owned(&["25\n"])).unwrap().text;
    let (draft, left_out) = text.split_once("# Not in this draft").unwrap();
    assert!(
        draft.contains("1 <= N <= 25  # guess: from the samples"),
        "{text}"
    );
    assert!(
        left_out.ends_with("#   1 <= N <= 10\n#   답은 항상 존재한다.\n"),
        "{text}"
    );
}

#[test]
fn a_text_about_nothing_gives_no_draft() {
    assert!(from_statement("", &[]).is_none());
    assert!(from_statement("Dear reader, this page was not found.", &[]).is_none());
}
