//! What the second build of 0.1.0 (commit 0686b76) stored and documented.

use std::fs;
use std::path::PathBuf;

use arbitrary::{Arbitrary, Unstructured};
use banrye::{Counterexample, Legal, Problem, ProblemType, SpecError};
use serde_json::Value;

use crate::command_line::assert_accepted;
use crate::common::{self, Workspace, stdout};
use crate::reports::{assert_includes, assert_same_types, solution, solutions};
use crate::{copy_folder, run, run_json};

fn fixture(path: &str) -> PathBuf {
    common::repository("tests/release/0.1.0-0686b76").join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(fixture(path)).unwrap()
}

fn stored_report(name: &str) -> Value {
    serde_json::from_str(&read(&format!("reports/{name}.json"))).unwrap()
}

fn repository() -> Workspace {
    let workspace = Workspace::new();
    copy_folder(&fixture("repository"), workspace.path());
    workspace
}

/// Asserts that `new` has every field of `old`. A later release may fill in what was null.
#[track_caller]
fn assert_same_fields(new: &Value, old: &Value) {
    let mut fields = old.as_object().unwrap().clone();
    fields.retain(|key, value| {
        assert!(new.get(key).is_some(), "{key} is lost in {new}");
        !value.is_null()
    });
    assert_same_types(new, &fields.into(), &old["file"].to_string());
}

#[test]
fn every_flag_is_accepted() {
    const PROBLEM: &str = "--brute b --spec s --samples t --gen g --gen-args a --validator v \
        --checker c --testlib testlib.h --include i --include j --collection c --no-sandbox";
    const JUDGING: &str =
        "-p p --time-limit 1.5 --memory-limit 64 --tolerance 1e-6 --ignore-case --strict-time";
    assert_accepted(&[
        ("hunt", &[PROBLEM, JUDGING, "--save --verbose|-v"]),
        ("shrink", &[PROBLEM, JUDGING, "--save --verbose|-v"]),
        (
            "test",
            &[
                PROBLEM,
                JUDGING,
                "file --watch --cmd c --language pypy --format json",
            ],
        ),
        ("check", &[PROBLEM, JUDGING, "--download --mute no-effect"]),
        ("merge", &["--mute no-effect --mute thin-search"]),
        ("solve", &[PROBLEM]),
        ("validate", &[PROBLEM]),
        ("gen", &[PROBLEM, "p --count 30 --output d|p -o d"]),
        ("corpus list", &[PROBLEM]),
        ("corpus add", &[PROBLEM]),
        ("corpus verify", &[PROBLEM]),
        ("corpus export", &[PROBLEM, "p folder --corpus c"]),
        ("problems", &[PROBLEM]),
        ("init", &["folder --spec s --checker --gen|folder --crate"]),
        ("spec", &["--samples s --statement f"]),
        ("collection", &["clone d --url u|use d|forget"]),
    ]);
}

#[test]
fn specs_and_drafts_accept_and_reject_the_same_inputs() {
    let specs: toml::Table = read("specs.toml").parse().unwrap();
    let mut changes = Vec::new();
    for (name, stored) in &specs {
        let problem = Problem::new("stored", stored["spec"].as_str().unwrap(), str::to_owned)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        for (list, is_legal) in [("accepts", true), ("rejects", false)] {
            for input in stored[list].as_array().unwrap() {
                let verdict = problem.validate(input.as_str().unwrap());
                if verdict.is_ok() != is_legal {
                    changes.push(format!("{name} no longer {list} {input}: {verdict:?}"));
                }
            }
        }
    }
    assert!(changes.is_empty(), "{changes:#?}");
}

#[test]
fn saved_tests_are_found_with_their_limits() {
    let workspace = repository();
    for (arguments, count, time_limit) in [
        ("saved/oj/a.py", 2, None),
        ("saved/fresh/a.py", 1, None),
        ("saved/cph/a.py", 2, Some(1.5)),
        (
            "saved/compete/a.py --samples saved/compete/testcases/a.yml",
            2,
            Some(3.0),
        ),
    ] {
        let report = run_json(&workspace, &format!("test {arguments}"), 1);
        assert_eq!(report["tests"].as_array().unwrap().len(), count, "{report}");
        assert_eq!(report["input"], "1\n-1\n", "{report}");
        assert_eq!(report["expected"], "-1\n", "{report}");
        if let Some(seconds) = time_limit {
            assert_eq!(report["time_limit_seconds"], seconds, "{report}");
        }
    }
}

#[test]
fn the_users_settings_name_the_collection() {
    let workspace = repository();
    fs::remove_file(workspace.path().join("banrye.toml")).unwrap();
    let settings = read("home/settings.toml");
    let settings = settings.replace("/home/user", workspace.path().to_str().unwrap());
    fs::write(workspace.home().join("settings.toml"), settings).unwrap();
    assert_eq!(run_json(&workspace, "test 1000.py", 0)["cases"], 1);
}

#[test]
fn the_corpus_of_a_spec_opens() {
    let listed = run(&repository(), "corpus list specs/plus.txt", 0);
    assert!(stdout(&listed).contains("wrong-answer-53fdc9"));
}

#[test]
fn stored_reports_open_with_nothing_lost() {
    let workspace = Workspace::new();
    copy_folder(&fixture("reports"), workspace.path());
    for (name, status) in [("whole", 1), ("package", 0)] {
        let reopened = run_json(&workspace, &format!("merge {name}.json"), status);
        assert_includes(&reopened, &stored_report(name), name);
    }
}

#[test]
fn hunt_and_test_print_every_field() {
    let workspace = repository();
    let hunt = "hunt solutions/sums/wrong.py -p ./problem --seed 1 --cases 50";
    for (name, arguments) in [("hunt", hunt), ("test", "test saved/oj/a.py")] {
        let (new, old) = (run_json(&workspace, arguments, 1), stored_report(name));
        assert_same_fields(&new, &old);
        let same = "schema file problem verdict input expected actual first_wrong_word oracle \
            oracle_files legality comparison smallest language";
        for field in same.split(' ') {
            assert_eq!(new[field], old[field], "{field} of {name}");
        }
    }
}

#[test]
fn check_prints_every_field_and_the_same_verdicts() {
    let workspace = repository();
    // The changelog says what became of problems without a right program.
    for (name, arguments, status) in [
        ("whole", "check solutions/sums solutions/lone/crashes.py", 1),
        ("package", "check package --cases 20", 0),
    ] {
        let (new, old) = (run_json(&workspace, arguments, status), stored_report(name));
        assert!(solutions(&new).len() >= 2, "{new}");
        for new_row in solutions(&new) {
            let old_row = solution(&old, &new_row["file"]);
            assert_same_fields(new_row, old_row);
            for field in ["problem", "verdict", "standing", "input", "legality"] {
                assert_eq!(new_row[field], old_row[field], "{field} in {new_row}");
            }
        }
    }
}

const SPEC: &str = "N \n A_1 ... A_N \n 1 <= N <= 1000 \n -100 <= A_i <= 100";

fn numbers(input: &str) -> impl Iterator<Item = i64> {
    let words = input.split_whitespace().skip(1);
    words.map(|word| word.parse().unwrap())
}

fn naive(input: &str) -> String {
    numbers(input).max().unwrap().to_string()
}

fn fast(input: &str) -> String {
    numbers(input).fold(0, i64::max).to_string()
}

struct Largest;

impl ProblemType for Largest {
    fn problem() -> Problem {
        Problem::new("largest", SPEC, naive).unwrap()
    }
}

#[test]
fn the_library_tests_a_function_against_a_spec() {
    let workspace = Workspace::new();
    let (problem, corpus) = (Largest::problem(), workspace.path().join("corpus"));
    let failure: Counterexample = problem.test(fast).corpus(&corpus).run().unwrap_err();
    assert_eq!(failure.input, "1\n-1\n");
    let stored = corpus.join("largest/wrong-answer.in");
    assert_eq!(failure.stored(), Some(stored.as_path()));

    let lenient: Problem = problem.checker(|_input, _expected, actual| !actual.is_empty());
    assert!(lenient.test(fast).cases(50).max_side(4).run().is_ok());

    // Closures that capture nothing need no more types than the README gave them.
    let naive = |input: &str| numbers(input).max().unwrap().to_string();
    let fuzzed = Problem::new("largest", SPEC, naive).unwrap();
    fuzzed.test(naive).fuzz(b"any bytes");

    let error: SpecError = Problem::new("bad", "N\n1 <= N <=", naive).unwrap_err();
    let SpecError { line, cause, .. } = error;
    assert!(line == 2 && !cause.is_empty());
}

#[test]
fn the_library_has_an_arbitrary_input() {
    let input = Legal::<Largest>::arbitrary(&mut Unstructured::new(&[7; 40])).unwrap();
    assert_eq!(Largest::problem().validate(input.as_bytes()), Ok(()));
    let smallest: Legal<Largest> = input.clone().shrink(|_: &str| true);
    assert!(smallest.starts_with("1\n"), "{smallest:?}");
}
