//! Failures whose smallest input is known. Every candidate on the way must be legal and smaller.

mod grids;
mod numbers;
mod properties;
mod structures;
mod text;

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Arc;

use rand::RngExt;

use super::shrinker;
use crate::format::size;
use crate::format::tests::schema;
use crate::input::Shrinker;
use crate::random::{Random, random_at};

struct Shrunk {
    input: String,
    candidates: usize,
}

fn drive(mut shrinker: Box<dyn Shrinker>, input: &str, fails: impl Fn(&str) -> bool) -> Shrunk {
    assert!(fails(input), "the input to shrink must fail:\n{input}");
    let (mut best, mut seen) = (input.to_owned(), HashSet::new());
    while let Some(candidate) = shrinker.propose() {
        assert!(
            size(&candidate) < size(&best),
            "from\n{best}to\n{candidate}"
        );
        assert!(seen.insert(candidate.clone()), "twice:\n{candidate}");
        if fails(&candidate) {
            shrinker.accept();
            best = candidate;
        }
    }
    assert_eq!(shrinker.propose(), None);
    Shrunk {
        input: best,
        candidates: seen.len(),
    }
}

fn shrink(spec: &str, input: &str, fails: impl Fn(&str) -> bool) -> Shrunk {
    let schema = Arc::new(schema(spec));
    assert_eq!(schema.validate(input.as_bytes()), Ok(()));
    drive(
        shrinker(Arc::clone(&schema), input).unwrap(),
        input,
        |candidate| {
            assert_eq!(schema.validate(candidate.as_bytes()), Ok(()), "{candidate}");
            fails(candidate)
        },
    )
}

fn smallest(spec: &str, input: &str, fails: impl Fn(&str) -> bool) -> String {
    shrink(spec, input, fails).input
}

/// For inputs that are all integers.
fn smallest_rows(spec: &str, input: &[Vec<i64>], fails: impl Fn(&[Vec<i64>]) -> bool) -> String {
    smallest(spec, &print(input), |candidate| fails(&rows(candidate)))
}

fn rows(input: &str) -> Vec<Vec<i64>> {
    let row = |line: &str| {
        line.split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect()
    };
    input.lines().map(row).collect()
}

fn print(rows: &[Vec<i64>]) -> String {
    let line = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    rows.iter().map(line).collect()
}

fn several(random: &mut Random, count: i64, max: i64) -> Vec<i64> {
    (0..count).map(|_| random.random_range(1..=max)).collect()
}

const ARRAY: &str = "N\nA_1 ... A_N\n1 <= N <= 10^6\n1 <= A_i <= 10^9";

fn array(count: i64, max: i64) -> Vec<Vec<i64>> {
    vec![vec![count], several(&mut random_at(1, 0), count, max)]
}

#[test]
fn an_illegal_input_has_no_shrinker() {
    assert!(shrinker(Arc::new(schema(ARRAY)), "2\n1 0\n").is_none());
}

#[test]
fn two_culprits_among_thousands_take_few_candidates() {
    let mut input = array(5000, 1000);
    (input[1][1234], input[1][4321]) = (777_777, 888_888);
    let shrunk = shrink(ARRAY, &print(&input), |input| {
        input.contains("777777") && input.contains("888888")
    });
    assert_eq!(shrunk.input, "2\n777777 888888\n");
    assert!(shrunk.candidates < 1000, "{}", shrunk.candidates);
}

#[test]
fn a_failure_that_needs_a_long_list_ends_soon_with_plain_values() {
    let shrunk = shrink(ARRAY, &print(&array(3000, 1_000_000_000)), |input| {
        rows(input)[0][0] >= 1000
    });
    assert_eq!(shrunk.input, print(&[vec![1000], vec![1; 1000]]));
    assert!(shrunk.candidates < 100, "{}", shrunk.candidates);
}

#[test]
fn a_failure_that_needs_a_huge_sum_ends_soon_at_the_shortest_list() {
    let spec = "N\nA_1 ... A_N\n1 <= N <= 10^6\n1 <= A_i <= 10^4";
    let sum = |input: &str| rows(input)[1].iter().sum::<i64>();
    let shrunk = shrink(spec, &print(&array(1500, 10_000)), |input| {
        sum(input) >= 5_000_000
    });
    assert_eq!(rows(&shrunk.input)[0], [500]);
    assert!(shrunk.candidates < 1000, "{}", shrunk.candidates);
}

#[test]
fn a_failure_that_needs_many_test_cases_shortens_them_all_at_once() {
    let spec = "T\ncase_1\n...\ncase_T\ncase:\nN\nA_1 ... A_N\n1 <= T, N, A_i <= 999";
    let input = format!("600\n{}", "3\n71 82 93\n".repeat(600));
    let shrunk = shrink(spec, &input, |input| input.lines().count() > 400);
    assert_eq!(shrunk.input, format!("200\n{}", "1\n1\n".repeat(200)));
    assert!(shrunk.candidates < 100, "{}", shrunk.candidates);
}

#[test]
fn two_long_axes_cost_few_times_the_input() {
    let spec = "N Q\nA_1 ... A_N\nB_1 ... B_Q\n1 <= N, Q <= 10^5\n1 <= A_i, B_i <= 10^9";
    let random = &mut random_at(1, 0);
    let [mut list, mut queries] = [4000, 3000].map(|count| several(random, count, 1_000_000_000));
    (list[3999], queries[1234]) = (777, 777);
    let (input, bytes) = (print(&[vec![4000, 3000], list, queries]), Cell::new(0));
    let shrunk = smallest(spec, &input, |candidate| {
        bytes.set(bytes.get() + candidate.len());
        let rows = rows(candidate);
        rows[2].contains(&rows[1][rows[1].len() - 1]) && rows[2].contains(&777)
    });
    assert_eq!(shrunk, "1 1\n777\n777\n");
    assert!(
        bytes.get() < 20 * input.len(),
        "{}",
        bytes.get() / input.len()
    );
}

#[test]
fn equal_counts_shrink_even_if_the_layout_mixes_them_up() {
    let spec = "N Q\nA_1 ... A_N\nB_1 ... B_Q\n1 <= N, Q, A_i, B_i <= 999";
    let mut input = vec![vec![300, 300], vec![5; 300], vec![5; 300]];
    (input[1][77], input[2][201]) = (777, 888);
    let shrunk = smallest_rows(spec, &input, |rows| {
        rows[0] == [rows[2].len() as i64, rows[1].len() as i64]
            && rows[1].contains(&777)
            && rows[2].contains(&888)
    });
    assert!(shrunk.len() < 30, "{shrunk}");
}

#[test]
fn an_input_splits_into_its_test_cases() {
    let split = |spec: &str, input| super::split_cases(&schema(spec), input);
    let cases = "T\ncase_1\n...\ncase_T\ncase:\nN\nA_1 ... A_N\n1 <= T, N, A_i <= 9";
    assert_eq!(
        split(cases, "2\n1\n5\n2\n6 7\n"),
        ["1\n1\n5\n", "1\n2\n6 7\n"]
    );
    assert_eq!(
        split("A_1\n...\n0\n1 <= A_i <= 9", "4\n5\n0\n"),
        ["4\n0\n", "5\n0\n"]
    );
    assert_eq!(split(ARRAY, "2\n4 5\n"), [""; 0]);
}
