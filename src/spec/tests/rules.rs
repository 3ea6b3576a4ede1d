//! The rules on what a value is, and on which values occur.

use super::{assert_judges, unfold};
use crate::spec::parse;

const LIST: &str = "N / A_1 ... A_N / 1 <= N <= 9";
const MATRIX: &str = "N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N}";
const EDGES: &str = "M / u_1 v_1 / ... / u_M v_M / 1 <= M <= 9 / 1 <= u_i, v_i <= 9";
const QUERIES: &str = "q / query_1 / ... / query_q / query: / 1 x / 2 / \"pop\" x / 1 <= q, x <= 9";

#[test]
fn each_rule_tells_a_legal_input_from_an_illegal_one() {
    for (layout, rule, legal, illegal) in [
        ("S", "unpadded(S)", "0", "01"),
        ("S", "unpadded(S)", "10", "1a"),
        ("P", "prime(P)", "998244353", "1"),
        (LIST, "prime(A_i)", "2 / 2 7", "2 / 2 9"),
        ("N", "power(N, 2)", "1", "6"),
        ("N", "power(N, 10)", "100000000000000000000", "0"),
        ("A B", "gcd(A, B) = 1", "4 -9", "4 6"),
        (LIST, "gcd(A) = 1", "3 / 6 10 15", "2 / 6 10"),
        (LIST, "gcd(A_1, ..., A_N) > 1", "2 / 6 10", "3 / 6 10 15"),
        (QUERIES, "count(query, 2) >= 1", "1 / 2", "1 / 1 2"),
        (
            QUERIES,
            "count(query, pop) <= 1",
            "2 / pop 1 / 1 1",
            "2 / pop 1 / pop 2",
        ),
        (
            QUERIES,
            "underflows(query, 1, 2) = 0",
            "3 / 1 5 / pop 5 / 2",
            "4 / 1 5 / 2 / 2 / 1 5",
        ),
        (
            "q / query_1 / ... / query_q / query: / 1 x / 2",
            "The heap is not empty when a type 2 query is given.",
            "2 / 1 5 / 2",
            "2 / 2 / 1 5",
        ),
        (
            EDGES,
            "if u_i = 1 then 2 <= v_i <= M",
            "2 / 1 2 / 2 9",
            "2 / 1 3 / 2 9",
        ),
        (
            EDGES,
            "If u_i < 3 and not v_i = 4, then v_i = 5",
            "3 / 1 5 / 2 4 / 3 1",
            "1 / 2 6",
        ),
        (EDGES, "u_i < 3 or v_i > 7", "2 / 2 1 / 3 8", "1 / 3 7"),
        (LIST, "A_{i+1} = 0 if A_i = 5", "3 / 5 0 5", "3 / 0 5 1"),
        ("N c", "c in [LR] / if c = 'L' then N < 0", "3 R", "3 L"),
        (
            MATRIX,
            "A_{i,j} != A_{i,k} (j != k)",
            "2 / 1 2 / 1 2",
            "2 / 1 2 / 3 3",
        ),
        ("S", "balanced(S)", "(())()", "())("),
        ("S", "balanced(S) / S in [(){}a]", "{a()}", "({)}"),
        (LIST, "covers(A) / 1 <= A_i < N", "3 / 2 1 2", "3 / 2 2 2"),
        ("S", "covers(S) / S in [abc]", "cabb", "abba"),
        (
            LIST,
            "A_i in [a-z] / sum(|A_i|) <= 3",
            "2 / a bc",
            "2 / ab cd",
        ),
        (EDGES, "forest(u, v)", "2 / 1 2 / 3 4", "2 / 1 2 / 2 1"),
        (EDGES, "unordered(u, v)", "2 / 1 1 / 1 2", "2 / 1 2 / 2 1"),
        ("S", "S in [a-z] / either(S, \"0\")", "0", "0a"),
        (
            LIST,
            "1 <= A_i <= N / distinct(A) / either(A_i, -1)",
            "3 / -1 2 -1",
            "3 / -1 2 -10",
        ),
    ] {
        assert_judges(&format!("{layout} / {rule}"), legal, illegal);
    }
}

#[test]
fn a_rule_that_cannot_hold_for_its_value_is_refused() {
    for (layout, rule) in [
        (LIST, "either(N, 0)"),
        (LIST, "covers(N)"),
        (LIST, "if N = 2 then distinct(A)"),
        (LIST, "if not 2 <= N <= 4 then A_i = 0"),
        (LIST, "power(N, 1)"),
        ("S", "S in [a-z] / prime(S)"),
        (QUERIES, "count(query, 3) = 1"),
        (QUERIES, "The heap is not empty at a type 2 query."),
    ] {
        assert!(
            parse(&unfold(&format!("{layout} / {rule}"))).is_err(),
            "{rule}"
        );
    }
}
