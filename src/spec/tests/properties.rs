use rand::RngExt;
use rand::seq::IndexedRandom;

use super::unfold;
use crate::random::{Random, random_at};
use crate::spec::check_spec;

#[rustfmt::skip]
const SPECS: &[&str] = &[
    "N K / A_1 ... A_N / 1 <= K < N <= 2*10^5 / 1 <= A_i <= 10^9 / sum(A) <= 10^12 / distinct(A)",
    "N M / U_1 V_1 / ... / U_M V_M / 2 <= N <= 50 / N-1 <= M <= min(N*(N-1)/2, 99) / 1 <= U_i < V_i <= N / connected(U, V) / simple(U, V)",
    "H W / A_{1,1}...A_{1,W} / ... / A_{H,1}...A_{H,W} / 1 <= H, W <= 9 / A_{i,j} in [.#J] / count(A, 'J') = 1",
    "T / case_1 / ... / case_T / case: / N / S / 1 <= T, N <= 99 / sum(N) <= 200 / S in [a-z] / |S| = N",
    "Q / query_1 / ... / query_Q / query: / 1 u v / 2 v / \"pop\" / 1 <= Q <= 9 / 1 <= u < v <= 9",
    "N / K_1 A_{1,1} ... A_{1,K_1} / ... / K_N A_{N,1} ... A_{N,K_N} / 0 <= N, K_i <= 5 / 0 <= A_{i,1} < ... < A_{i,K_i} <= 9",
    "x_1 y_1 / ... / 0 0 / 1 <= len(x) <= 9 / 1 <= x_i <= 9 / decimals(y) = 2 / -1.5 <= y_i <= 1.5",
    "M / [B_1,...,B_M] (if M > 0) / p_2 ... p_9 / 0 <= M <= 9 / permutation(B) / 1 <= p_i < i / time limit: 2 s",
    "n / a_{1,1} / ... / a_{n,1} ... a_{n,n} / - $1 \\le n \\le 5$ / a_{i,j} is 0 or 1.",
    "N P / A_1 ... A_N / S / T / 1 <= N, P, |S|, |T| <= 9 / 1 <= A_i <= P / prime(P) / power(N, 2) / covers(A) / gcd(A) = 1 / balanced(S) / unpadded(T) / either(T, -1)",
    "N Q / u_1 v_1 / ... / u_Q v_Q / query_1 / ... / query_Q / query: / 1 x / 2 / 1 <= N, Q, x <= 9 / 1 <= u_i, v_i <= N / forest(u, v) / unordered(u, v) / count(query, 2) >= gcd(N, Q)",
    "N / t_1 x_1 / ... / t_N x_N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N} / 1 <= N, t_i, x_i <= 9 / 0 <= A_{i,j} <= 9 / if t_i = 1 and not N < 2 then x_i < N / A_{i,j} != A_{i,k} / distinct(t) / t_i != x_j",
];

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "0", "1", "2", "9", "N", "i", "j", "A", "S", "_", "_i", "_1", "{", "}", "(", ")", "[", "]", "|", ",", " ",
    "\n", "...", "-", "+", "*", "/", "%", "^", "<", "<=", "=", "!=", "?", "\"", "'", "\\", ".", ":", "≤", "은",
];

/// Replaces, inserts or deletes a token, or takes a line from another spec.
fn mutated_spec(random: &mut Random) -> String {
    let mut text = unfold(SPECS.choose(random).unwrap());
    for _ in 0..random.random_range(1..=2) {
        let cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let position = random.random_range(0..cuts.len() - 1);
        let (start, end) = (cuts[position], cuts[position + 1]);
        match random.random_range(0..4) {
            0 => text.replace_range(start..end, TOKENS.choose(random).unwrap()),
            1 => text.insert_str(start, TOKENS.choose(random).unwrap()),
            2 => text.replace_range(start..end, ""),
            _ => {
                let lines: Vec<&str> = SPECS.choose(random).unwrap().split(" / ").collect();
                text += &unfold(lines.choose(random).unwrap());
            }
        }
    }
    text
}

#[test]
fn the_specs_to_mutate_are_valid() {
    for spec in SPECS {
        assert!(check_spec(unfold(spec).as_bytes()), "{spec}");
    }
}

#[test]
fn a_mutated_spec_is_refused_or_keeps_every_promise() {
    let is_spec = |&seed: &u64| check_spec(mutated_spec(&mut random_at(11, seed)).as_bytes());
    let accepted = (0..200).filter(is_spec).count();
    assert!((10..190).contains(&accepted), "{accepted} were specs");
}

#[test]
fn names_around_a_quotation_are_not_taken_for_one_word() {
    assert!(check_spec(b"h T#he k"));
}
