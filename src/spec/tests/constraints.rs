use super::{assert_judges, assert_same};

const LIST: &str = "N / A_1 ... A_N";
const PAIRS: &str = "N M / U_1 V_1 / ... / U_M V_M / 1 <= U_i, V_i <= N";
const MATRIX: &str = "N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N}";
const WORDS: &str = "N W / S_1 / ... / S_N / S_i in [.#J]";
const STRINGS: &str = "S T / S, T in [ab]";
const CASES: &str = "T / case_1 / ... / case_T / case: / H W";
const QUERIES: &str = "Q / query_1 / ... / query_Q / query: / 1 u v / 2 v / 3";

/// A layout, a constraint, an input that meets it, and one that does not.
#[rustfmt::skip]
const RULES: &[(&str, &str, &str, &str)] = &[
    ("N", "0 <= N < 2^63", "9223372036854775807", "9223372036854775808"),
    ("N K", "N > K >= 1", "2 1", "1 1"),
    ("N M", "M <= min(N*(N-1)/2, 2*10^5)", "3 3", "3 4"),
    ("N K", "N/2 <= K", "5 3", "5 2"),
    ("N K", "K < N/2", "5 2", "4 2"),
    ("N K", "floor(N/2) <= K", "5 2", "5 1"),
    ("N", "N % 2 = 0", "4", "5"),
    ("N", "1 <= |N| <= 5 / N is an integer", "-5", "0"),
    ("N", "|N| <= 5", "-5", "-6"),
    ("a b", "1 <= a <= 2, 5 <= b <= 6", "2 5", "2 4"),
    ("a b", "1 <= a != b <= 5", "5 1", "6 1"),
    ("a b c", "distinct(a, b, c)", "1 2 3", "1 2 1"),
    ("x_1 y_1 x_2 y_2", "0 <= x_i <= 5", "0 9 5 9", "0 0 6 0"),
    ("x_1 y_1 x_2 y_2", "(x_1, y_1) != (x_2, y_2)", "1 2 1 3", "1 2 1 2"),
    ("x", "decimals(x) = 2 / 0.5 <= x <= 1.5*10", "15.00", "15.01"),
    ("x", "0.01 <= x <= 9.99", "0.5", "0.005"),
    ("S", "S in [L,R]", "LR", "L,R"),
    ("x", "decimals(x) = 2", "1.50", "1.5"),
    ("S T", "S, T in [A-Z] / 1 <= |S| <= 2", "AB CDE", "ABC D"),
    ("S", "S in [ab] / S_i != S_{i+1}", "aba", "abb"),
    ("c", "c in [LR] / |c| = 1", "L", "LR"),
    ("op", "op in {push, pop}", "pop", "top"),
    ("N M", "The sum of N and M is at most 10", "9 1", "6 5"),
    ("N M", "The sum of N and M is even", "3 5", "2 5"),
    ("N M", "The sums of N and M are at most 10", "6 5", "11 1"),
    (STRINGS, "The total length of S and T is at most 4", "aaa b", "aaa bb"),
    (STRINGS, "S and T have two or more `a`s in total", "ab ba", "ab bb"),
    (STRINGS, "The total number of `a`s in S and T is at most 2", "aa b", "aa a"),
    (STRINGS, "The number of `a`s in each of S and T is at most 2", "aa a", "aaa b"),
    (STRINGS, "`a` occurs exactly once in T", "aa ab", "a b"),
    (STRINGS, "`a` appears in T exactly once", "aa ab", "a b"),
    (LIST, "A_i in {0, 1, 9}", "2 / 9 0", "2 / 9 2"),
    (LIST, "1 <= A_1 < A_2 < ... < A_N <= 5", "2 / 1 5", "2 / 5 5"),
    (LIST, "0 = A_1 < ... < A_N", "2 / 0 5", "2 / 1 5"),
    (LIST, "sum(A) <= N", "2 / 1 1", "2 / 1 2"),
    (LIST, "count(A, 9) = 1", "2 / 9 0", "2 / 9 9"),
    (LIST, "distinct(A)", "2 / 1 2", "2 / 2 2"),
    (LIST, "permutation(A)", "2 / 2 1", "2 / 2 3"),
    ("N / p_2 ... p_N", "1 <= p_i < i", "3 / 1 2", "3 / 2 1"),
    ("N / p_2 ... p_N", "1 <= p_i <= N / tree(p)", "3 / 3 1", "3 / 3 2"),
    ("N / L_1 R_1 / ... / L_N R_N", "L_1 <= R_1 < L_2 <= ... <= R_N", "2 / 1 1 / 2 3", "2 / 1 2 / 2 3"),
    ("A_1 ... A_?", "len(A) <= 2", "1 2", "1 2 3"),
    (PAIRS, "U_i != V_i", "2 1 / 1 2", "2 1 / 2 2"),
    (PAIRS, "distinct(U, V)", "2 2 / 1 2 / 2 1", "2 2 / 1 2 / 1 2"),
    (PAIRS, "simple(U, V)", "3 2 / 1 2 / 2 3", "3 2 / 1 2 / 2 1"),
    (PAIRS, "tree(U, V)", "3 2 / 1 2 / 2 3", "3 3 / 1 2 / 2 3 / 1 3"),
    (PAIRS, "connected(U, V)", "2 1 / 1 2", "3 1 / 1 2"),
    (PAIRS, "acyclic(U, V)", "3 3 / 1 2 / 2 3 / 1 3", "3 3 / 1 2 / 2 3 / 3 1"),
    (MATRIX, "A_{1,1} = 1", "2 / 1 5 / 5 5", "1 / 2"),
    (MATRIX, "A_{i,i} = 0", "2 / 0 5 / 5 0", "2 / 0 5 / 5 1"),
    (MATRIX, "A_{i,j} = A_{j,i}", "2 / 1 5 / 5 2", "2 / 1 5 / 6 2"),
    (MATRIX, "sum(A_i) <= 3", "2 / 1 2 / 2 1", "2 / 0 0 / 2 2"),
    (WORDS, "|S_i| = W", "2 2 / .# / J.", "2 2 / .# / J"),
    (WORDS, "count(S, 'J') = 1", "2 1 / J / .", "2 1 / J / J"),
    ("N / c_1...c_N", "1 <= c_i <= 3", "2 / 13", "2 / 1a"),
    (CASES, "sum(H) <= 3", "2 / 1 9 / 2 9", "2 / 2 1 / 2 1"),
    (CASES, "sum(H*W) <= 4", "2 / 1 2 / 2 1", "2 / 2 2 / 1 1"),
    (QUERIES, "1 <= u < v <= 5", "2 / 1 1 2 / 2 5", "1 / 2 6"),
    (QUERIES, "For a query of type 2, v <= 3 / 1 <= v", "2 / 1 1 9 / 2 3", "1 / 2 4"),
    (QUERIES, "In a type 2 query, v <= 3 / 1 <= v", "1 / 2 1", "1 / 2 0"),
    (QUERIES, "len(v) < Q", "2 / 2 1 / 3", "1 / 2 1"),
];

#[test]
fn each_constraint_accepts_what_meets_it_and_nothing_else() {
    for (layout, constraint, legal, illegal) in RULES {
        assert_judges(&format!("{layout} / {constraint}"), legal, illegal);
    }
}

#[test]
fn constraints_may_come_first_and_carry_comments() {
    assert_same("# limits / 1 <= N <= 9  # a guess / N", "N / 1 <= N <= 9");
}
