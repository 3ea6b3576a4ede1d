//! Commands, flags and exit codes.

use std::fs;

use crate::common::{Workspace, stdout};
use crate::{fixture, repository, run};

const PROBLEM_FLAGS: &str =
    "--problem fire|-p fire|--brute b --gen g --validator v --checker c --testlib testlib.h";
const SEARCH_FLAGS: &str = "--seed 18446744073709551615 --jobs 2 --time 0.5 --cases 1 --max-size 1 \
    --fresh-process --no-sandbox|-j 2";
const SOLUTION_FLAGS: &str = "file --cmd c --format text --output o|--format json -o o|\
    --language c|--language cpp|--language python|--language pypy|--language java|\
    --language kotlin|--language javascript|--language rust|--language go";
const REPORT_FLAGS: &str = "--format text|--format json|--format junit|--format html|\
    --format markdown|--format github|--report text=a --report json=b --report junit=c \
    --report html=d --report markdown=e --report github=f|--allow-partial-sandbox|--save";

/// Each command, with lists of arguments that are separated by `|`.
const COMMANDS: &[(&str, &[&str])] = &[
    (
        "hunt",
        &[PROBLEM_FLAGS, SEARCH_FLAGS, SOLUTION_FLAGS, "--watch"],
    ),
    (
        "shrink",
        &[
            PROBLEM_FLAGS,
            SEARCH_FLAGS,
            SOLUTION_FLAGS,
            "--input i|-i -",
        ],
    ),
    (
        "check",
        &[
            PROBLEM_FLAGS,
            SEARCH_FLAGS,
            REPORT_FLAGS,
            "a b --shard 1/2 --corpus c --no-cache --list",
        ],
    ),
    (
        "merge",
        &[REPORT_FLAGS, "a b --no-spread --jobs 2 --no-sandbox|-j 2"],
    ),
    ("solve", &["fire input --reference"]),
    (
        "explain",
        &["fire input --format text --case 1 --output o|--format html -o o"],
    ),
    ("validate", &["fire input"]),
    ("gen", &["fire --seed 1 --max-size 3 --shape open-room"]),
    ("corpus", &["--corpus c"]),
    ("corpus list", &["fire --corpus c"]),
    (
        "corpus add",
        &["fire input --name n --why w --corpus c|fire --artifact a"],
    ),
    ("corpus verify", &["fire --corpus c"]),
    ("problems", &["fire"]),
    ("init", &["folder"]),
    ("completions", &["bash|elvish|fish|powershell|zsh"]),
];

/// Arguments are parsed from left to right, so `--help` is reached only past known ones.
pub fn assert_accepted(commands: &[(&str, &[&str])]) {
    let workspace = Workspace::new();
    for (command, lists) in commands {
        run(&workspace, &format!("--lang en {command} -h"), 0);
        for arguments in lists.iter().flat_map(|list| list.split('|')) {
            let arguments = format!("{command} {arguments} --lang ko --help");
            run(&workspace, &arguments, 0);
        }
    }
}

#[test]
fn every_flag_and_value_is_accepted() {
    let workspace = Workspace::new();
    run(&workspace, "hunt --unknown --help", 2);
    run(&workspace, "hunt --format unknown --help", 2);
    assert_accepted(COMMANDS);
    for arguments in ["-V", "--version", "-h", "help", "help hunt", "corpus help"] {
        assert!(stdout(&run(&workspace, arguments, 0)).contains("banrye"));
    }
}

#[test]
fn the_exit_status_tells_a_failure_from_an_error() {
    let workspace = repository();
    workspace.write("illegal.txt", "1 1\n.\n");
    for (arguments, status) in [
        ("validate fire corpus/fire/tie-at-the-door.in", 0),
        ("validate fire illegal.txt", 1),
        ("validate fire missing.txt", 2),
        ("solve fire illegal.txt", 2),
        ("solve tetris illegal.txt", 2),
        ("explain 9328 corpus/keys/key-in-corner.in --case 1", 0),
        ("explain keys corpus/keys/key-in-corner.in --case 2", 2),
        ("problems", 0),
        ("completions bash", 0),
        ("init fresh", 0),
        ("init problem", 2),
        ("hunt solutions/week3/right.py --cases 5 --max-size 3", 0),
        ("hunt solutions/week3/unfinished.py", 1),
        ("hunt missing.py -p fire", 2),
        ("hunt solutions/week3/right.py --cases 0", 2),
        ("check solutions/week3/unfinished.py", 1),
        ("check solutions/missing.py", 2),
        ("check third_party", 2),
        ("merge reports/shard-1.json", 2),
        ("merge reports/hunt.json", 2),
        ("", 2),
    ] {
        run(&workspace, arguments, status);
    }
}

#[test]
fn a_problem_goes_by_its_name_number_or_title() {
    let workspace = repository();
    for name in ["lights", "LIGHTS", "11967", "불켜기"] {
        for flag in ["", "--reference"] {
            let arguments = format!("solve {name} corpus/lights/entry.in {flag}");
            assert_eq!(stdout(&run(&workspace, &arguments, 0)), "3\n");
        }
    }
}

/// Scripts pass a shape to `gen --shape`, and read a mistake as `diagnosis.id`.
#[test]
fn every_shape_and_mistake_keeps_its_name() {
    let workspace = Workspace::new();
    let table = fs::read_to_string(fixture("names.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    for rows in rows.chunk_by(|one, other| one[0] == other[0]) {
        let problem = rows[0][0];
        let listed = stdout(&run(&workspace, &format!("problems {problem}"), 0));
        for row in rows {
            assert!(
                listed.split_whitespace().any(|word| word == row[2]),
                "{row:?}"
            );
        }
        let shape = rows[0][2];
        let arguments = format!("gen {problem} --shape {shape} --max-size 5 --seed 1");
        workspace.write("shape.txt", run(&workspace, &arguments, 0).stdout);
        run(&workspace, &format!("validate {problem} shape.txt"), 0);
    }
}
