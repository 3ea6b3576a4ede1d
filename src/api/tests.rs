//! Typed problems, exhaustive runs, endless loops, and inputs from bytes.

use std::cell::RefCell;
use std::panic::catch_unwind;
use std::process::Command;
use std::time::Duration;

use rand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Problem;
use crate::random::random_at;

const LIST: &str = "N \n A_1 ... A_N \n 1 <= N <= 1000 \n -100 <= A_i <= 100";
const TREE: &str =
    "N \n U_1 V_1 \n ... \n U_{N-1} V_{N-1} \n 2 <= N <= 99 \n 1 <= U_i, V_i <= N \n tree(U, V)";
const QUERIES: &str = "T \n case_1 \n ... \n case_T \n case: \n Q \n query_1 \n ... \n query_Q
    query: \n 1 u v \n 2 k \n \"undo\" \n 1 <= T, Q <= 9 \n 1 <= u, v, k <= 9";

#[derive(Debug, Deserialize)]
struct List {
    a: Vec<i64>,
}

#[derive(Deserialize)]
struct Nothing {}

fn parsed<I: DeserializeOwned + 'static>(spec: &str, text: &str) -> I {
    let problem = Problem::typed("any", spec, |_: &I| ()).unwrap();
    problem.parse(&(text.replace('/', "\n") + "\n")).unwrap()
}

/// Declares a struct, and asserts how `Debug` shows it for an input.
macro_rules! assert_fills {
    ($spec:expr, $text:literal, {$($field:ident: $type:ty),*}, $shown:literal) => {{
        #[derive(Deserialize)]
        struct Input { $($field: $type),* }
        let input: Input = parsed($spec, $text);
        assert_eq!([$(format!("{:?}", input.$field)),*].join("; "), $shown);
    }};
}

#[test]
fn fields_are_filled_by_name() {
    assert_fills!(LIST, "2/-5 7", {a: Vec<i8>, n: usize}, "[-5, 7]; 2");
    assert_fills!(TREE, "3/1 2/3 1", {u_v: Vec<(u8, u8)>, v: Vec<u8>}, "[(1, 2), (3, 1)]; [2, 1]");
    let grid =
        "H W \n C_{1,1}...C_{1,W} \n ... \n C_{H,1}...C_{H,W} \n 1 <= H, W <= 9 \n C_{i,j} in [01]";
    assert_fills!(grid, "2 2/01/11", {c: Vec<String>}, r#"["01", "11"]"#);
    assert_fills!(grid, "1 2/01", {c: Vec<Vec<u8>>}, "[[0, 1]]");
    assert_fills!(grid, "1 2/01", {c: Vec<Vec<bool>>}, "[[false, true]]");
    let mixed =
        "S X B \n S in [ab] \n 1 <= |S| <= 9 \n decimals(X) = 1 \n 0 <= X <= 9 \n 0 <= B <= 10^30";
    assert_fills!(mixed, "ab 2.5 100000000000000000000", {s: Vec<char>, x: f64, b: u128}, "['a', 'b']; 2.5; 100000000000000000000");
    assert_fills!(QUERIES, "1/2/2 5/undo", {k: Vec<Vec<Option<u8>>>}, "[[Some(5), None]]");
}

#[test]
fn cases_lines_and_queries_become_structs_and_enums() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Query {
        Join { u: u8, v: u8 },
        Ask(u8),
        Undo,
    }
    #[derive(Deserialize)]
    struct Case {
        queries: Vec<Query>,
    }
    #[derive(Deserialize)]
    struct Input {
        cases: Vec<Case>,
    }
    let Input { cases } = parsed(QUERIES, "2/1/undo/2/1 3 4/2 5");
    assert_eq!(cases[0].queries, [Query::Undo]);
    assert_eq!(
        cases[1].queries,
        [Query::Join { u: 3, v: 4 }, Query::Ask(5)]
    );

    #[derive(Debug, Deserialize, PartialEq)]
    enum Op {
        Push,
        Pop,
    }
    #[derive(Deserialize)]
    struct Step {
        op: Op,
        x: u8,
    }
    #[derive(Deserialize)]
    struct Steps {
        #[serde(rename = "op_x")]
        steps: Vec<Step>,
    }
    let spec = "N \n op_1 x_1 \n ... \n op_N x_N \n 1 <= N, x_i <= 9 \n op_i in {push, pop}";
    let Steps { steps } = parsed(spec, "2/push 1/pop 4");
    assert_eq!((&steps[1].op, steps[1].x), (&Op::Pop, 4));
}

#[test]
fn a_struct_that_does_not_fit_is_an_error_that_names_the_field() {
    macro_rules! assert_refused {
        ($field:ident: $type:ty, $cause:literal) => {{
            #[derive(Deserialize)]
            struct Input {
                $field: $type,
            }
            let error =
                Problem::typed("list", LIST, |it: &Input| format!("{:?}", it.$field)).unwrap_err();
            let start = concat!(
                "`Input` does not fit the spec: field `",
                stringify!($field),
                "`: "
            );
            assert!(
                error.cause.starts_with(start) && error.cause.contains($cause),
                "{error}"
            );
        }};
    }
    assert_refused!(b: Option<i64>, "the names are N, A");
    assert_refused!(a: i64, "expected i64");
    assert_refused!(a: Vec<u64>, "expected u64");
    assert_refused!(n: Vec<u64>, "expected a sequence");
}

#[test]
fn closures_capture_and_a_failure_is_shrunk_stored_and_fuzzed() {
    let (floor, folder) = (-7, tempfile::tempdir().unwrap());
    let largest = |list: &List| list.a.iter().copied().max();
    let problem = Problem::typed("largest", LIST, |it| largest(it).max(Some(floor))).unwrap();
    let wrong = || problem.test(largest).corpus(folder.path());
    let failure = wrong().run().unwrap_err();
    assert_eq!(
        (&*failure.input, &*failure.expected),
        ("1\n-8\n", "Some(-7)")
    );
    assert_eq!(failure.actual.as_deref(), Ok("Some(-8)"));
    let fuzzed = catch_unwind(std::panic::AssertUnwindSafe(|| wrong().fuzz(b"1\n5\n")));
    let message = fuzzed.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("1\n-8\n"), "{message}");

    let lenient =
        problem.checker(|_, expected, actual| expected == actual || *expected == Some(floor));
    assert!(lenient.test(largest).cases(200).run().unwrap() >= 200);
}

#[test]
fn an_exhaustive_run_tries_each_input_once() {
    let list = "N \n A_1 ... A_N \n 1 <= N <= 99 \n 1 <= A_i <= 99 \n";
    for (spec, max_side, max_value, count) in [
        (LIST, 3, 1, 3 + 9 + 27),
        (&format!("{list} A_1 < A_2 < ... < A_N"), 4, 4, 15),
        (&format!("{list} distinct(A)"), 3, 3, 3 + 6 + 6),
        // The ways to write 1 to 5 as ordered sums.
        (&format!("{list} sum(A) <= 5"), 5, 5, 31),
        // Cayley's n^(n-2) trees, with their edges in any order and direction.
        (TREE, 3, 3, 2 + 3 * 2 * 4 + 16 * 6 * 8),
        (
            "S \n S in [ab] \n 1 <= |S| <= 99 \n count(S, 'a') = 1",
            4,
            0,
            10,
        ),
        // A query is one of 4 + 2 + 1, and a case has one or two.
        (QUERIES, 2, 2, 56 + 56 * 56),
    ] {
        let seen = RefCell::new(Vec::new());
        let problem = Problem::new("any", spec, |_| String::new()).unwrap();
        let test = problem.test(|input| {
            seen.borrow_mut().push(input.to_owned());
            String::new()
        });
        assert_eq!(test.run_all(max_side, max_value), Ok(count), "{spec}");
        let mut seen = seen.into_inner();
        assert!(seen.is_sorted_by_key(|input| crate::format::size(input)));
        seen.sort_unstable();
        seen.dedup();
        assert_eq!(seen.len() as u64, count, "{spec}");
    }
    let fire = Problem::find("fire").unwrap();
    let solver = fire.test(|input| fire.solve(input).unwrap());
    assert_eq!(solver.run_all(2, 2), Ok(1 + 2 * 2 * 3 + 4 * 27));
}

/// The generator prunes by each rule, and must lose nothing by that.
#[test]
fn a_rule_takes_away_just_the_inputs_that_break_it() {
    let list = "N K \n A_1 ... A_N \n 1 <= N, K, A_i <= 9";
    let edges =
        "N M \n U_1 V_1 \n ... \n U_M V_M \n 1 <= N <= 3 \n 0 <= M <= 3 \n 1 <= U_i, V_i <= N";
    let cases = "T \n case_1 \n ... \n case_T \n case: \n N \n 1 <= T, N <= 9";
    let words = "N \n S_1 \n ... \n S_N \n 1 <= N, |S_i| <= 2 \n S_i in [ab]";
    for (base, rules) in [
        (
            list,
            &[
                "sum(A) = 2K",
                "sum(A) >= 5",
                "K <= A_i",
                "A_i != A_{i+1}",
                "A_i % 2 = 1",
                "count(A, 2) = 1",
            ][..],
        ),
        (
            edges,
            &[
                "simple(U, V)",
                "connected(U, V)",
                "acyclic(U, V)",
                "distinct(U, V)",
                "U_i < V_i",
            ],
        ),
        (cases, &["sum(N) <= 7", "sum(N*N) <= 11"]),
        (words, &["distinct(S)", "count(S, 'a') >= 2"]),
    ] {
        let problem = |spec: &str| Problem::new("any", spec, str::to_owned).unwrap();
        let scale = crate::generate::Scale {
            max_side: 3,
            max_value: Some(3),
        };
        let all = problem(base).definition.all_inputs(scale, 10_000).unwrap();
        for rule in rules {
            let narrow = problem(&format!("{base}\n{rule}"));
            let legal = all.iter().filter(|input| narrow.validate(input).is_ok());
            let legal: Vec<String> = legal.cloned().collect();
            assert!(!legal.is_empty() && legal.len() < all.len(), "{rule}");
            assert_eq!(
                narrow.definition.all_inputs(scale, 10_000),
                Some(legal),
                "{rule}"
            );
        }
    }
}

#[test]
fn too_many_inputs_are_refused_before_any_is_tried() {
    let run = || {
        let problem = Problem::typed("list", LIST, |_: &Nothing| -> u8 { panic!("one is run") });
        problem.unwrap().test(|_| 0).run_all(10, 100).is_ok()
    };
    let message = catch_unwind(run).unwrap_err().downcast::<String>().unwrap();
    assert!(message.starts_with("too many inputs of list"), "{message}");
}

/// Starts this test again in a process of its own, which is the one that hangs.
#[test]
fn an_endless_loop_ends_the_test_with_its_input() {
    if std::env::var_os("BANRYE_TEST_HANGS").is_some() {
        let problem = Problem::typed("list", LIST, |_: &List| ()).unwrap();
        let test = problem.test(|list| {
            if list.a == [2] {
                loop {
                    std::thread::park();
                }
            }
        });
        test.timeout(Duration::from_secs(1)).run_all(1, 5).unwrap();
        return;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("an_endless_loop_ends_the_test_with_its_input");
    let output = command.env("BANRYE_TEST_HANGS", "1").output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(101), "{stderr}");
    let expected = "The solution has not returned after 1s on this input:\n\n1\n2\n";
    assert!(stderr.contains(expected), "{stderr}");
}

fn problems() -> Vec<Problem> {
    let spec = "N\nA_1 ... A_N\n1 <= N <= 1000\n0 <= A_i <= 10^9";
    let own = Problem::new("list", spec, |_| String::new()).unwrap();
    Problem::all().chain([own]).collect()
}

fn bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    random_at(seed, 0).fill_bytes(&mut bytes);
    bytes
}

#[test]
fn any_bytes_give_a_legal_input() {
    for problem in problems() {
        let odd = [vec![], vec![0; 500], vec![255; 500]];
        let usual = (0..40).map(|seed| bytes(seed, seed as usize % 12));
        for bytes in odd.into_iter().chain(usual) {
            let input = problem.from_bytes(&bytes);
            assert_eq!(problem.validate(&input), Ok(()), "{problem}:\n{input}");
            if let Some(built_in) = crate::builtin::find(problem.name()) {
                assert_eq!((built_in.normalize)(&input), input);
                assert!(input.len() <= built_in.info.max_bytes);
            }
        }
    }
}

#[test]
fn a_changed_edit_changes_far_less_than_a_changed_start() {
    // The first four bytes are the start.
    for problem in problems() {
        let median_distance = |position: usize| {
            let mut distances = Vec::from_iter((0..41).map(|seed| {
                let mut bytes = bytes(seed, 7);
                let before = problem.from_bytes(&bytes);
                bytes[position] ^= 1;
                let after = problem.from_bytes(&bytes);
                let [before, after] = [&before, &after].map(|it| &it[..it.len().min(300)]);
                strsim::levenshtein(before, after)
            }));
            distances.sort_unstable();
            distances[distances.len() / 2]
        };
        let [start, edit] = [0, 6].map(median_distance);
        assert!(0 < edit && 2 * edit < start, "{problem}: {edit}, {start}");
    }
}

#[test]
fn a_large_input_takes_only_the_first_edits() {
    let spec = "N\nA_1 ... A_N\nN = 3000\n10^8 <= A_i < 10^9";
    let problem = Problem::new("list", spec, |_| String::new()).unwrap();
    let bytes = bytes(1, 36);
    // Its 30 KB allow five.
    let [none, five, all] = [4, 9, 36].map(|length| problem.from_bytes(&bytes[..length]));
    assert!(none != five && five == all);
}
