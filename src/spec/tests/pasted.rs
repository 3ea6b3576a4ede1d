use super::{assert_same, spec};
use crate::spec::oracle::means_the_same;
use crate::spec::parse;

const LAYOUT: &str = "N M / A_1 ... A_N / S / U_1 V_1 / ... / U_M V_M / 1 <= U_i, V_i <= N";

/// A line as a statement has it, and in the written notation.
#[rustfmt::skip]
const LINES: &[(&str, &str)] = &[
    (r"- $1 \leq A\_i \leq 2 \times 10^{5}$", "1 <= A_i <= 200000"),
    ("• 1≤N≦2×10⁵", "1 <= N <= 200000"),
    ("−10⁹ ≤ Aᵢ ≤ 1e9", "-1000000000 <= A_i <= 1000000000"),
    ("(1 ≤ N, M ≤ 100,000)", "1 <= N <= 100000 / 1 <= M <= 100000"),
    (r"N \le 200\,000, M \le 100{,}000", "N <= 200000 / M <= 100000"),
    ("A_i in {1,100}", "A_i in {1, 100}"),
    ("1 ≤ Ai ≤ NM", "1 <= A_i <= N*M"),
    ("<li><var>1 &lt; N \\le 10<sup>5</sup></var></li>", "1 < N <= 100000"),
    (r"M \le \min\left(\frac{N(N-1)}{2}, 2N\right)", "M <= min(N*(N-1)/2, 2*N)"),
    (r"\sum_{i=1}^{N} A_i \le M", "sum(A) <= M"),
    (r"A_1 + A_2 + \cdots + A_N \le M", "sum(A) <= M"),
    (r"N + M \equiv 1 \pmod{3}", "(N+M) % 3 = 1"),
    (r"N \in \{1, 2, \ldots, M\}", "1 <= N <= M"),
    (r"0 \le A_i \le 9\ (1 \le i \le N)", "0 <= A_i <= 9"),
    ("A_i ≤ A_{i+1} (i = 1, 2, …, N−1)", "A_i <= A_{i+1}"),
    (r"A_i \ne A_j (i \ne j)", "distinct(A)"),
    ("If i < j, then A_i < A_j.", "A_i < A_{i+1}"),
    (r"(U_i, V_i) \neq (U_j, V_j) if i \neq j.", "distinct(U, V)"),
    ("(U_i, V_i) ≠ (V_j, U_j) (i ≠ j)", "simple(U, V)"),
    ("All input values are integers.", ""),
    ("1≤N≤105, −109≤Ai≤231−1", "1 <= N <= 10^5 / -10^9 <= A_i <= 2^31-1"),
    ("1 <= N <= 105", "1 <= N <= 100+5"),
    ("Ai<Ai+1", "A_i < A_{i+1}"),
    ("Ai−1≠Ai", "A_{i-1} != A_i"),
    (r"N ≤ 100 000, M \le 200\ 000, A_i ≤ 10만", "N, A_i <= 10^5 / M <= 2*10^5"),
    ("1 <= |A_i| <= 100", "1 <= |A_i| <= 100 / integer(A)"),
    (r"> $M \leq \dfrac{N(N+1)}2$", "M <= N*(N+1)/2"),
    ("A_i = 3, 4", "A_i in {3, 4}"),
    ("N is an integer such that 4 <= N <= 77.", "4 <= N <= 77"),
    ("N is one of 100, 200, or 300.", "N in {100, 200, 300}"),
    ("N is prime and M is a power of two.", "prime(N) / power(M, 2)"),
    ("S is a number with three digits after the decimal point.", "decimals(S) = 3"),
    ("S consists of `a` - `z`. 2 <= |S| <= 9 (|S| is the length of S.)", "S in [a-z] / 2 <= |S| <= 9"),
    ("S는 A ~ Z로 이루어져 있다.", "S in [A-Z]"),
    ("S is 0 or a string of lowercase letters.", r#"S in [a-z] / either(S, "0")"#),
    ("S consists of digits. S contains exactly two `7`.", "S in [0-9] / count(S, '7') = 2"),
    ("The given undirected graph is simple and acyclic.", "simple(U, V) / forest(U, V)"),
    ("There are no multiple edges.", "unordered(U, V)"),
    ("{U_i, V_i} ≠ {U_j, V_j} (i ≠ j)", "unordered(U, V)"),
    ("N is an even integer between 2 and 50, inclusive.", "2 <= N <= 50 / N % 2 = 0"),
    ("S is a string of length N consisting of lowercase English letters.", "S in [a-z] / |S| = N"),
    ("S consists of `(` and `)`, and the length of S is at most 9.", "S in [()] / |S| <= 9"),
    ("S_i is `.` or `#`.", "S in [.#]"),
    ("N is even and M is odd.", "N % 2 = 0 / M % 2 = 1"),
    ("S consists of a and b and N is odd.", "S in [ab] / N % 2 = 1"),
    ("S_i is # or ..", "S in [.#]"),
    ("S is `Yes` or `No`.", "S in {Yes, No}"),
    ("The given graph is simple and connected.", "simple(U, V) / connected(U, V)"),
    ("The given directed graph is simple.", "U_i != V_i / distinct(U, V)"),
    ("A is a permutation of (1,...,N).", "permutation(A) / 1 <= A_i <= N"),
    (r"A_1, A_2, \ldots, A_N are pairwise distinct.", "distinct(A)"),
    ("(U_i, V_i) are distinct.", "distinct(U, V)"),
    ("U_i and V_i are distinct.", "U_i != V_i"),
    ("Time Limit: 2 sec /\u{a0}Memory Limit: 1024 MB", "time limit: 2 s / memory limit: 1 GB"),
    ("time limit per test1 second", "time limit: 1000 ms"),
    ("입력으로 주어지는 모든 수는 정수이다.", ""),
    ("N은 1,000보다 작거나 같은 자연수이다.", "1 <= N <= 1000"),
    ("S는 알파벳 소문자로만 이루어져 있고, 길이는 100을 넘지 않는다.", "S in [a-z] / |S| <= 100"),
    ("A_i는 서로 다르다. 주어지는 그래프는 트리이다.", "distinct(A) / tree(U, V)"),
];

#[test]
fn pasted_lines_mean_what_the_written_ones_do() {
    for (pasted, written) in LINES {
        assert_same(
            &format!("{LAYOUT} / {pasted}"),
            &format!("{LAYOUT} / {written}"),
        );
    }
}

#[test]
fn a_statement_in_markdown_is_a_spec() {
    let statement = r"### Constraints
* $1 \le T, N \le 99$
* The sum of $N$ over all test cases is at most $500$.

* * *
### Input
The input is given from Standard Input in the following format:
```
$T$
$\mathrm{case}_1$
$\vdots$
$\text{case}_T$
```
Each test case is given in the following format:
```
N
{\rm query}_1
\vdots
{\rm query}_N
```
Each query is in one of the following formats:
```
1 x
```
```
2
```";
    let written = "T / case_1 / ... / case_T / case: / N / query_1 / ... / query_N / query: / 1 x / 2 / 1 <= T, N <= 99 / sum(N) <= 500";
    assert_same(statement, written);
    let saved = format!("\u{feff}{}", statement.replace('\n', " \r\n"));
    assert!(means_the_same(&parse(&saved).unwrap(), &spec(written)));
}

#[test]
fn formulas_copied_from_a_browser_are_put_together_again() {
    let written = "N / A_1 ... A_N / 1 <= A_i <= 10^9";
    let on_lines = "1≤A \ni\n\u{200b}\n ≤10 \n9\n \nN\nA \n1\n\u{200b}\n  … A \nN\n\u{200b}\n ";
    assert_same(on_lines, written);
    let tripled = "1≤Ai≤1091 \\leq A_i \\leq 10^{9}1≤Ai\u{200b}≤109\nNNN\nA1A_1A1\u{200b} …\\ldots… ANA_NAN\u{200b}";
    assert_same(tripled, written);
    assert_same("N / A1 A2 … AN−1", "N / A_1 ... A_{N-1}");
    assert_same(r"N / $G_1\cdots G_N$", "N / G_1...G_N");
    assert_same("n / 1≤n≤1051≤n≤105", "n / 1 <= n <= 10^5");
    assert_same("n / 1≤n≤2⋅1051≤n≤2⋅105", "n / 1 <= n <= 200000");
}
