use super::{assert_judges, assert_same, spec, unfold};
use crate::format::Kind;
use crate::spec::settle_kinds;

/// A layout, an input that fits it, and one that does not.
#[rustfmt::skip]
const LAYOUTS: &[(&str, &str, &str)] = &[
    ("N M", "1 2", "1 / 2"),
    ("N / A_1 ... A_N", "2 / 5 6", "2 / 5"),
    ("N / B_1 B_2 ... B_{N-1}", "2 / 5", "2 / 5 6"),
    ("N / c_0 ... c_N", "1 / 5 6", "1 / 5"),
    ("N / a_1 ... a_{2N}", "1 / 5 6", "1 / 5"),
    ("M / U_1 V_1 / : / U_M V_M", "2 / 1 2 / 3 4", "2 / 1 2"),
    ("H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W}", "2 1 / 7 / 8", "1 2 / 7 / 8"),
    ("H W / A_{1,1}...A_{1,W} / ... / A_{H,1}...A_{H,W}", "1 2 / #.", "1 2 / #.."),
    ("N / K_1 A_{1,1} ... A_{1,K_1} / ... / K_N A_{N,1} ... A_{N,K_N}", "2 / 0 / 2 7 8", "2 / 1 / 2 7 8"),
    ("T / case_1 / ... / case_T / case: / N / A_1 ... A_N", "2 / 1 / 7 / 2 / 7 8", "2 / 1 / 7"),
    ("Q / query_1 / ... / query_Q / query: / 1 u v / 2 k / \"pop\"", "3 / 2 7 / pop / 1 4 5", "1 / 2 4 5"),
    ("Q / query_1 / ... / query_Q / query: / + x / - x", "2 / + 7 / - 7", "1 / 7"),
    ("case_1 / ... / 0 0 / case: / w h / A_1 ... A_w", "1 5 / 7 / 0 0", "1 5 / 7"),
    ("A_1 B_1 / ... / EOF", "1 2 / 3 4", "1 2 / 3"),
    ("N / v_1 u_{1,1} d_{1,1} ... -1 / ... / v_N u_{N,1} d_{N,1} ... -1", "2 / 1 2 9 -1 / 2 1 9 3 9 -1", "1 / 1 2 9"),
    ("A_1 ... A_? / K", "1 2 3 / 4", "1 2 3"),
    ("n / a_{1,1} / a_{2,1} a_{2,2} / ... / a_{n,1} ... a_{n,n}", "2 / 7 / 3 8", "2 / 7 1 / 3 8"),
    ("N / D_{1,2} ... D_{1,N} / ... / D_{N-1,N}", "3 / 1 2 / 3", "3 / 1 / 2 3"),
    ("N / row_1 / ... / row_N / row: / a_1 ... a_{2i-1}", "2 / 1 / 1 2 3", "2 / 1 / 1 2"),
    ("D H W / layer_1 / ... / layer_D / layer: / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W}", "2 1 2 / 1 2 / 3 4", "2 1 2 / 1 2"),
    ("n / [x_1,...,x_n]", "3 / [1,2,3]", "3 / [1, 2, 3]"),
    ("n / [x_1,...,x_n]", "0 / []", "1 / []"),
    ("x–'='", "1-=", "1="),
    ("h:m", "12:30", "12 30"),
    ("M / B_1 ... B_M (if M > 0) / K", "0 / 5", "0 /  / 5"),
    ("N / S_1 / T_1 / ... / S_N / T_N", "1 / 2 / 3", "2 / 2 / 3"),
];

#[test]
fn each_layout_accepts_its_inputs_and_no_others() {
    for (layout, legal, illegal) in LAYOUTS {
        assert_judges(layout, legal, illegal);
    }
}

#[test]
fn spellings_of_one_layout_agree() {
    let matrix = "H W / A_{1,1} ... A_{1,W} / ... / A_{H,1} ... A_{H,W}";
    assert_same(
        "H W / a_{11} a_{12} .. a_{1W} / . / . / a_{H1} a_{H2} .. a_{HW}",
        matrix,
    );
    assert_same(
        "H W / a[1][1] ... a[1][W] / ⋮ / a[H][1] ... a[H][W]",
        matrix,
    );
    assert_same(
        "H W / a_{(1,1)} ... a_{(1,W)} / : : / a_{(H,1)} ... a_{(H,W)}",
        matrix,
    );
    assert_same("N / A1 A2 ... AN", "N / A_1 ... A_N");
    assert_same("N / A_1 ... A_i ... A_N", "N / A_1 ... A_N");
    assert_same("N / A_1 A_2 ... A_{N-1} A_N", "N / A_1 ... A_N");
    assert_same("A_1 A_2 A_3", "A_1 ... A_3");
    assert_same(
        "D H / A_{1,1,1} ... A_{1,1,3} / ... / A_{1,H,1} ... A_{1,H,3} / ... / A_{D,1,1} ... A_{D,1,3} / ... / A_{D,H,1} ... A_{D,H,3}",
        "D H / layer_1 / ... / layer_D / layer: / A_{1,1} ... A_{1,3} / ... / A_{H,1} ... A_{H,3}",
    );
}

#[test]
fn a_tidy_spec_prints_as_it_was_written() {
    let text = "N K / A_1 ... A_N / U_1 V_1 / ... / U_{N-1} V_{N-1} /  / 1 <= K < N <= 2*10^5 / 0 <= A_i < 2^63 / 1 <= U_i, V_i <= N / tree(U, V) / time limit: 1.5 s / memory limit: 256 MB";
    assert_eq!(spec(text).to_string(), unfold(text));
}

#[test]
fn samples_settle_the_kinds() {
    let samples = ["1\n0.5 ab L 007\n", "1\n-2.25 7 R 12\n"].map(str::to_owned);
    let format = settle_kinds(spec("N / x_1 s_1 c_1 z_1 / : / x_N s_N c_N z_N"), &samples).unwrap();
    let kinds: Vec<Kind> = format
        .variables
        .iter()
        .map(|variable| variable.kind)
        .collect();
    let decimal = Kind::Decimal {
        min_places: 1,
        max_places: 2,
    };
    assert_eq!(
        kinds,
        [
            Kind::Integer,
            decimal,
            Kind::String,
            Kind::Character,
            Kind::String
        ]
    );
}
