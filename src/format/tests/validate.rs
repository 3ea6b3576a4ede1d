use super::schema;

const ARRAY: &str = "N\nA_1 ... A_N\n1 <= N <= 9\n-99 <= A_i <= 99";
const GRAPH: &str = "N M\nU_1 V_1\n...\nU_M V_M\n1 <= N <= 10^18\n0 <= M <= 9\n1 <= U_i, V_i <= N";
const MATRIX: &str =
    "N\nA_{1,1} ... A_{1,N}\n...\nA_{N,1} ... A_{N,N}\n1 <= N <= 9\n0 <= A_{i,j} <= 9";

/// The legal inputs must also be written back as they were read.
#[track_caller]
fn assert_tells_apart(spec: &str, legal: &[&str], illegal: &[&str]) {
    let schema = schema(spec);
    for input in legal {
        assert_eq!(
            schema
                .parse(input)
                .map(|parsed| schema.write(&parsed))
                .as_deref(),
            Ok(*input)
        );
    }
    for input in illegal {
        assert!(schema.validate(input.as_bytes()).is_err(), "{input:?}");
    }
}

fn error(spec: &str, input: &str) -> String {
    schema(spec)
        .validate(input.as_bytes())
        .unwrap_err()
        .to_string()
}

#[test]
fn spacing_and_spelling_are_strict() {
    let illegal = [
        "",
        "2\n1 2",
        "2\n1 2 \n",
        "2\n1  2\n",
        "2\r\n1 2\r\n",
        "2\n1 2\n\n",
        "2\n1\n",
        "2\n1 2 3\n",
        "2\n01 2\n",
        "2\n-0 2\n",
        "2\n+1 2\n",
        "2\n1.0 2\n",
        " 2\n1 2\n",
        "2\n1\t2\n",
    ];
    assert_tells_apart(ARRAY, &["2\n0 -99\n"], &illegal);
    assert_eq!(schema(ARRAY).validate(b"1\n\xff\n").unwrap_err().line, 2);
}

#[test]
fn an_error_says_where_and_why() {
    assert_eq!(
        error(ARRAY, "3\n1 100 3\n"),
        "line 2, column 3: `A_i <= 99` (line 4 of the spec) does not hold: A_2 = 100"
    );
    assert_eq!(
        error(ARRAY, "3\n1 x 3\n"),
        "line 2, column 3: expected A_2 (an integer), found `x`"
    );
    assert_eq!(
        error(ARRAY, "3\n1 2\n"),
        "line 2, column 4: expected a space, found a line break"
    );
    assert_eq!(
        error(ARRAY, "70\n1 2\n"),
        "line 1, column 1: `N <= 9` (line 3 of the spec) does not hold: N = 70"
    );
    assert_eq!(
        error(&format!("{GRAPH}\nsimple(U, V)"), "3 3\n1 2\n2 3\n2 1\n"),
        "line 4, column 1: `simple(U, V)` (line 8 of the spec) does not hold: U_3 = 2, V_3 = 1 repeats U_1, V_1"
    );
    let message = error("S\nS in [가나]\n1 <= |S| <= 9", "가나다\n");
    assert!(
        message.starts_with("line 1, column 3: ") && message.ends_with("S_3 = 다"),
        "{message}"
    );
}

#[test]
fn comparisons_hold_at_every_index() {
    let with = |rule: &str| format!("{ARRAY}\n{rule}");
    assert_tells_apart(
        &with("A_1 < A_2 < ... < A_N"),
        &["1\n5\n", "3\n1 2 4\n"],
        &["3\n1 2 2\n"],
    );
    assert_tells_apart(&with("A_i % 3 = 1"), &["2\n4 -2\n"], &["2\n4 -1\n"]);
    assert_tells_apart(&with("|A_i| <= i"), &["2\n-1 2\n"], &["2\n-2 1\n"]);
    assert_tells_apart(
        &with("sum(A) <= N*(N-1)/2"),
        &["3\n1 1 1\n"],
        &["3\n1 1 2\n"],
    );
    assert_tells_apart(
        &with("count(A, 9) = 1"),
        &["2\n9 99\n"],
        &["2\n9 9\n", "1\n1\n"],
    );
    let symmetric = format!("{MATRIX}\nA_{{i,i}} = 0\nA_{{i,j}} = A_{{j,i}}");
    assert_tells_apart(
        &symmetric,
        &["2\n0 3\n3 0\n"],
        &["2\n0 3\n4 0\n", "2\n0 3\n3 1\n"],
    );
}

#[test]
fn two_lists_are_compared_in_all_pairs() {
    let with = |rule: &str| format!("N\nA_1 ... A_N\nB_1 ... B_N\n1 <= N, A_i, B_i <= 9\n{rule}");
    assert_tells_apart(&with("A_i < B_j"), &["2\n1 2\n4 3\n"], &["2\n1 3\n3 4\n"]);
    assert_tells_apart(&with("A_i != B_j"), &["2\n1 5\n4 3\n"], &["2\n1 3\n3 4\n"]);
}

#[test]
fn rules_hold_within_each_test_case_and_sums_over_all() {
    let spec = "T\ncase_1\n...\ncase_T\ncase:\nN\nA_1 ... A_N\n1 <= T, N <= 9\n1 <= A_i <= N\ndistinct(A)\nsum(N) <= 4";
    let illegal = [
        "2\n2\n1 2\n1\n2\n",
        "2\n2\n1 2\n2\n1 1\n",
        "2\n2\n1 2\n3\n1 2 3\n",
    ];
    assert_tells_apart(spec, &["2\n2\n1 2\n2\n2 1\n"], &illegal);
}

#[test]
fn sets_and_permutations() {
    let with = |rule: &str| format!("{ARRAY}\n{rule}");
    assert_tells_apart(
        &with("permutation(A)"),
        &["3\n2 3 1\n"],
        &["3\n2 2 1\n", "2\n0 1\n", "2\n1 3\n"],
    );
    assert_tells_apart(&with("A_i in {0, 1, 9}"), &["2\n9 0\n"], &["2\n9 2\n"]);
    assert_tells_apart(
        &format!("{GRAPH}\ndistinct(U, V)"),
        &["2 2\n1 2\n2 1\n"],
        &["2 2\n1 2\n1 2\n"],
    );
    assert_tells_apart(
        &format!("{MATRIX}\ndistinct(A)"),
        &["2\n1 2\n3 4\n"],
        &["2\n1 2\n3 1\n"],
    );
}

#[test]
fn graphs() {
    let with = |rule: &str| format!("{GRAPH}\n{rule}(U, V)");
    let (path, cycle, huge) = (
        "3 2\n1 2\n3 2\n",
        "3 3\n1 2\n2 3\n3 1\n",
        "1000000000000000000 1\n1 2\n",
    );
    assert_tells_apart(
        &with("tree"),
        &[path, "1 0\n"],
        &[cycle, huge, "2 0\n", "4 3\n1 2\n2 1\n3 4\n"],
    );
    assert_tells_apart(
        &with("connected"),
        &[path, cycle],
        &[huge, "4 2\n1 2\n3 4\n"],
    );
    assert_tells_apart(
        &with("simple"),
        &[cycle, huge],
        &["2 1\n1 1\n", "2 2\n1 2\n2 1\n"],
    );
    assert_tells_apart(
        &with("acyclic"),
        &["3 3\n1 2\n2 3\n1 3\n", huge],
        &[cycle, "1 1\n1 1\n"],
    );
    let parents = "N\np_2 ... p_N\n1 <= N <= 9\n1 <= p_i <= N\ntree(p)";
    assert_tells_apart(parents, &["1\n\n", "3\n3 1\n"], &["3\n3 2\n", "2\n2\n"]);
    let with_root = "N\np_1 ... p_N\n1 <= N <= 9\n0 <= p_i <= N\ntree(p)";
    assert_tells_apart(with_root, &["3\n2 0 1\n"], &["3\n0 0 1\n", "2\n2 1\n"]);
}

#[test]
fn layouts() {
    let rows =
        "N\nK_1 A_{1,1} ... A_{1,K_1}\n...\nK_N A_{N,1} ... A_{N,K_N}\n0 <= N, K_i, A_{i,j} <= 9";
    assert_tells_apart(rows, &["2\n0\n2 5 6\n"], &["2\n0 \n2 5 6\n", "1\n2 5\n"]);
    let queries = "Q\nquery_1\n...\nquery_Q\nquery:\n1 x\n10 x y\n1 <= Q, x, y <= 9";
    assert_tells_apart(
        queries,
        &["2\n10 2 3\n1 4\n"],
        &["1\n1 2 3\n", "1\n2 2\n", "1\n10 2 0\n"],
    );
    assert_tells_apart(
        "A_1 ... -1\n-99 <= A_i <= 99",
        &["5 -12 -1\n", "-1\n"],
        &["5 6\n", "-1 -1\n"],
    );
    assert_tells_apart(
        "case_1\n...\nEOF\ncase:\nA B\n0 <= A, B <= 9",
        &["1 2\n3 4\n"],
        &["1 2\n3\n"],
    );
    let absent = "M\nB_1 ... B_M (if M > 0)\n0 <= M, B_i <= 9";
    assert_tells_apart(absent, &["0\n", "1\n5\n"], &["0\n\n", "1\n"]);
    assert_tells_apart(
        "n\n[x_1,...,x_n]\n0 <= n, x_i <= 9",
        &["0\n[]\n", "2\n[1,2]\n"],
        &["2\n[1, 2]\n"],
    );
    assert_tells_apart(
        "S\nS in [a-z ]\n1 <= |S| <= 5",
        &["a b c\n"],
        &["\n", "a b cd\n"],
    );
    assert_tells_apart(
        "x\n-1 < x < 1\ndecimals(x) = 2",
        &["-0.05\n", "0.00\n"],
        &["1.00\n", "0.5\n", "-0.00\n"],
    );
}

#[test]
fn bounds_are_exact_at_any_size() {
    assert_tells_apart(
        "N\n-2^63 <= N < 2^63",
        &["9223372036854775807\n", "-9223372036854775808\n"],
        &["9223372036854775808\n"],
    );
    let zeros = "0".repeat(4999);
    assert_tells_apart(
        "N\n0 <= N <= 10^5000",
        &[&format!("1{zeros}0\n")],
        &[&format!("1{zeros}1\n")],
    );
}

#[test]
fn huge_counts_and_powers_are_refused_at_once() {
    let grid = "H W\nS_{1,1}...S_{1,W}\n...\nS_{H,1}...S_{H,W}\n0 <= H, W <= 10^30\nS_{i,j} in [.]";
    let illegal = [
        "999999999999999999 0\n\n",
        "1 999999999999999999\n.\n",
        "99999999999999999999999 1\n.\n",
    ];
    assert_tells_apart(grid, &["2 0\n\n\n"], &illegal);
    assert_tells_apart(
        "N K\n0 <= N <= 10^18\n0 <= K <= 2^N",
        &["3 8\n"],
        &["3 9\n", "999999999999999999 1\n"],
    );
}

#[test]
fn an_input_is_described_by_its_sizes() {
    let described = |spec: &str, input: &str| {
        let schema = schema(spec);
        let parsed = schema.parse(input).unwrap();
        (schema.describe(&parsed), schema.side(input))
    };
    assert_eq!(
        described(GRAPH, "200 2\n1 2\n3 4\n"),
        ("N = 200, M = 2".to_owned(), 2)
    );
    let cases = "T\ncase_1\n...\ncase_T\ncase:\nS\n1 <= T <= 9\nS in [ab]\n1 <= |S| <= 9";
    assert_eq!(
        described(cases, "2\nabab\nb\n"),
        ("T = 2, |S| <= 4".to_owned(), 4)
    );
}
