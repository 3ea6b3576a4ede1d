//! What is generated is legal, is written as it was read, and shrinks through legal inputs alone.

use super::*;
use crate::generate::{Generator, InputSpace, Scale};

const SCALE: Scale = Scale {
    max_side: 8,
    ..Scale::FULL
};

/// A ` / ` stands for a line break.
const SPECS: &[&str] = &[
    "N K / A_1 ... A_N / 1 <= K < N <= 99 / -10^18 <= A_i <= 10^18",
    "N L / X_1 ... X_N / 1 <= N <= 99 / 0 < X_1 < ... < X_N < L <= 10^9",
    "N / A_1 ... A_N / B_1 ... B_{N-1} / 2 <= N <= 99 / 1 <= A_i, B_i <= 999 / distinct(A)",
    "N / c_0 ... c_N / 0 <= N <= 99 / -9 <= c_i <= 9 / c_N != 0",
    "N / A_1 ... A_{2N} / 1 <= N <= 99 / 1 <= A_i <= N",
    "N / A_1 ... A_{2^N} / 1 <= N <= 5 / 1 <= A_i <= 999",
    "N S / A_1 ... A_N / 1 <= N <= 99 / 1 <= A_i, S <= 9999 / sum(A) = S",
    "N / P_1 ... P_N / Q_1 ... Q_N / 1 <= N <= 99 / permutation(P) / permutation(Q)",
    "N / x_1 y_1 / ... / x_N y_N / 2 <= N <= 99 / -99 <= x_i, y_i <= 99 / distinct(x, y)",
    "N / x_1 ... x_N / 1 <= N <= 99 / -9.5 <= x_i <= 99 / 1 <= decimals(x) <= 3",
    "N M / A_1 ... A_M / 1 <= M <= N <= 99 / 1 <= A_i <= N / distinct(A)",
    "N Q / L_1 R_1 / ... / L_Q R_Q / 2 <= N <= 10^9 / 1 <= Q <= 99 / 1 <= L_i < R_i <= N",
    "N / C_1 ... C_N / U_1 V_1 / ... / U_{N-1} V_{N-1} / 1 <= N, C_i <= 99 / 1 <= U_i < V_i <= N / tree(U, V)",
    "N / U_1 V_1 / ... / U_{N-1} V_{N-1} / 2 <= N <= 99 / 0 <= U_i, V_i < N / tree(U, V)",
    "N / p_2 ... p_N / 2 <= N <= 99 / 1 <= p_i <= N / tree(p)",
    "N M / U_1 V_1 / ... / U_M V_M / S T / 2 <= N <= 99 / N-1 <= M <= N*(N-1)/2 / 1 <= U_i, V_i, S, T <= N / \
     S != T / simple(U, V) / connected(U, V)",
    "N M / U_1 V_1 / ... / U_M V_M / 2 <= N <= 99 / 0 <= M <= 99 / 1 <= U_i, V_i <= N / acyclic(U, V)",
    "H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W} / 1 <= H, W / 2 <= H*W <= 99 / A_{i,j} in {0, 1, 9} / \
     count(A, 9) = 1",
    "H W y x / S_1 / ... / S_H / 1 <= y <= H <= 99 / 1 <= x <= W <= 99 / |S_i| = W / S_i in [.#SG] / \
     count(S, 'S') = 1 / count(S, 'G') = 1",
    "N / A_{1,1} ... A_{1,N} / ... / A_{N,1} ... A_{N,N} / 2 <= N <= 99 / 0 <= A_{i,j} <= 99 / A_{i,i} = 0 / \
     A_{i,j} = A_{j,i}",
    "N / a_{1,1} / ... / a_{N,1} ... a_{N,N} / 1 <= N <= 99 / 0 <= a_{i,j} <= 99",
    "N M / K_1 A_{1,1} ... A_{1,K_1} / ... / K_N A_{N,1} ... A_{N,K_N} / 1 <= N, M <= 99 / 0 <= K_i <= M / \
     1 <= A_{i,j} <= M",
    "N / K_1 ... K_N / A_{1,1} ... A_{1,K_1} / ... / A_{N,1} ... A_{N,K_N} / 1 <= N, K_i, A_{i,j} <= 99",
    "T / case_1 / ... / case_T / case: / N K / S / 1 <= T <= 99 / 1 <= K <= N <= 99 / |S| = N / S in [01] / sum(N) <= 99",
    "case_1 / ... / 0 0 / case: / W H / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W} / 1 <= W, H <= 9 / \
     0 <= A_{i,j} <= 1 / 1 <= len(case) <= 9",
    "N Q / query_1 / ... / query_Q / query: / 1 u v / 2 k / 3 / 2 <= N <= 99 / 1 <= Q, k <= 99 / 1 <= u < v <= N",
    "N / op_1 x_1 / ... / op_N x_N / 1 <= N, x_i <= 99 / op_i in {push, pop, top}",
    "S / T / S, T in [a-z] / 1 <= |S| <= 99 / |S| = |T|",
    "N / S_1 / ... / S_N / 1 <= N <= 20 / S_i in [가-힣] / 1 <= |S_i| <= 9 / distinct(S)",
    "N M / B_1 ... B_M (if M > 0) / 0 <= N <= 10^30 / 0 <= M <= 9 / 0 <= B_i <= 9",
    "N P / A_1 ... A_N / 2 <= N <= 99 / 10 <= P, A_i <= 10^9 / power(N, 2) / prime(P) / gcd(A) = 1",
    "N / S / T / 1 <= N, |T| <= 99 / |S| = N / balanced(S) / unpadded(T)",
    "N K / A_1 ... A_N / 1 <= N, K <= 99 / 1 <= A_i <= K / covers(A)",
    "N M / U_1 V_1 / ... / U_M V_M / 1 <= N, M <= 99 / 1 <= U_i, V_i <= N / forest(U, V)",
    "N M / U_1 V_1 / ... / U_M V_M / 1 <= N, M <= 99 / 1 <= U_i, V_i <= N / unordered(U, V)",
    "Q / query_1 / ... / query_Q / query: / 1 x / 2 S / 1 <= Q, x, |S| <= 99 / S in [a-z] / either(S, 0) / \
     count(query, 1) >= 1",
];

#[test]
fn generated_inputs_shrink_through_legal_ones() {
    for (spec, seed) in SPECS.iter().zip(0..) {
        let spec = spec.replace(" / ", "\n");
        let schema = Arc::new(schema(&spec));
        let generator = Generator::new(Arc::clone(&schema)).expect(&spec);
        let generate = |index| generator.random(&mut random_at(seed, index), SCALE, &[]);
        let inputs: Vec<String> = (0..4).filter_map(generate).collect();
        for input in &inputs {
            assert_eq!(&schema.write(&schema.parse(input).unwrap()), input);
        }
        let input = inputs.iter().max_by_key(|input| size(input)).expect(&spec);
        let tiniest = generator
            .enumerate()
            .take(20)
            .map(|tiny| size(&tiny).elements)
            .min();
        let shrunk = smallest(&spec, input, |_| true);
        assert!(Some(size(&shrunk).elements) <= tiniest, "{spec}\n{shrunk}");
        // A failure that comes and goes leads through the rarer passes.
        let checksum = |text: &str| text.bytes().map(usize::from).sum::<usize>() % 3;
        smallest(&spec, input, |text| checksum(text) == checksum(input));
    }
}
