use super::*;

const ONE: &str = "N\n1 <= N <= 10^18";
const TWO: &str = "A B\n1 <= A, B <= 10^9";

#[test]
fn a_lone_number_reaches_the_lowest_that_fails() {
    let lowest = |start: i64, fails: fn(i64) -> bool| {
        smallest_rows(ONE, &[vec![start]], |rows| fails(rows[0][0]))
    };
    assert_eq!(lowest(987_654_322, |n| n % 2 == 0), "2\n");
    assert_eq!(lowest(987_654_322, |n| n % 2 == 0 && n > 5000), "5002\n");
    assert_eq!(lowest(97 * 1_234_567 + 50, |n| n % 97 == 50), "50\n");
    assert_eq!(lowest(1009 * 987_654, |n| n % 1009 == 0), "1009\n");
    assert_eq!(
        lowest(999_999_999_999_999_999, |n| n > i32::MAX.into()),
        "2147483648\n"
    );
    assert_eq!(lowest(123_456_400, |n| n % 400 == 0), "400\n");
    assert_eq!(
        lowest(31_607 * 31_607, |n| n > 1 && n.isqrt().pow(2) == n),
        "4\n"
    );
}

#[test]
fn numbers_that_fail_together_go_down_together() {
    let lowest = |a: i64, b: i64, fails: fn(i64, i64) -> bool| {
        smallest_rows(TWO, &[vec![a, b]], |rows| fails(rows[0][0], rows[0][1]))
    };
    assert_eq!(
        lowest(876_543_210, 876_543_210, |a, b| a == b && a > 99),
        "100 100\n"
    );
    assert_eq!(
        lowest(876_543_210, 876_543_777, |a, b| b - a == 567),
        "1 568\n"
    );
    assert_eq!(lowest(111_222_333, 333_666_999, |a, b| b == 3 * a), "1 3\n");
    assert_eq!(
        lowest(400_000_000, 600_000_001, |a, b| a + b == 1_000_000_001),
        "1 1000000000\n"
    );
}

#[test]
fn a_fault_in_a_binary_search_comes_down_to_single_digits() {
    let spec = "N M\nA_1 ... A_N\n1 <= N <= 100\n0 <= A_i <= 10^9\n1 <= M <= sum(A)";
    let fails = |rows: &[Vec<i64>]| {
        let above = |height: i64| rows[1].iter().map(|one| (one - height).max(0)).sum::<i64>();
        let (mut low, mut high, mut last) = (0, *rows[1].iter().max().unwrap(), 0);
        while low < high && above(last) != rows[0][1] {
            last = (low + high) / 2;
            (low, high) = if above(last) < rows[0][1] {
                (low, last)
            } else {
                (last + 1, high)
            };
        }
        above(last) < rows[0][1]
    };
    let inputs = (0..).map(|seed| {
        vec![
            vec![12, 1_234_567_890],
            several(&mut random_at(2, seed), 12, 1_000_000_000),
        ]
    });
    for input in inputs.filter(|input| fails(input)).take(3) {
        let shrunk = smallest_rows(spec, &input, fails);
        assert_eq!(shrunk.len(), "2 2\n3 2\n".len(), "{shrunk}");
    }
}

#[test]
fn an_order_among_large_values_comes_down_to_ranks() {
    let is_zigzag = |rows: &[Vec<i64>]| rows[1].windows(3).any(|w| w[1] < w[0] && w[0] < w[2]);
    assert_eq!(
        smallest_rows(ARRAY, &array(50, 1_000_000_000), is_zigzag),
        "3\n2 1 3\n"
    );
}

#[test]
fn signs_and_decimals_get_plain() {
    let signed = "N\nA_1 ... A_N\n1 <= N <= 9\n-10^9 <= A_i <= 10^9";
    let input = [vec![4], vec![-81_234, 5555, -999_999, -31]];
    assert_eq!(
        smallest_rows(signed, &input, |rows| rows[1].iter().all(|&a| a != 0)),
        "1\n1\n"
    );
    assert_eq!(
        smallest_rows(signed, &input, |rows| rows[1].iter().any(|&a| a < -500)),
        "1\n-501\n"
    );
    let above = |input: &str| input.trim().parse::<f64>().unwrap() > 17.125;
    assert_eq!(
        smallest("x\n0 < x < 1000\ndecimals(x) = 2", "987.65\n", above),
        "17.13\n"
    );
}

#[test]
fn a_number_of_hundreds_of_digits_comes_down() {
    let (spec, input) = ("N\n1 <= N <= 10^1000", "7316".repeat(200) + "\n");
    assert_eq!(
        smallest(spec, &input, |input| input.ends_with("6\n")),
        "6\n"
    );
    assert_eq!(
        smallest(spec, &input, |input| input.len() > 30),
        format!("1{}\n", "0".repeat(29))
    );
}

#[test]
fn order_sums_and_distinct_values_are_kept() {
    let long = |rows: &[Vec<i64>]| rows[1].len() >= 4;
    let input = [vec![9], (1..=9).map(|n| n * n * 1000).collect()];
    let with = |rule: &str| smallest_rows(&format!("{ARRAY}\n{rule}"), &input, long);
    assert_eq!(with("A_1 < A_2 < ... < A_N"), "4\n1 2 3 4\n");
    assert_eq!(with("N % 2 = 1"), "5\n1 1 1 1 1\n");
    assert_eq!(size(&with("distinct(A)")), size("4\n1 2 3 4\n"));
    assert_eq!(with("sum(A) = 285000").len(), "4\n1 1 1 284997\n".len());
}
