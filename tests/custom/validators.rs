//! A validator alone gives inputs, up to its limits.

use std::fs;

use crate::common::{Workspace, installed, repository};
use crate::{assert_says, text, warning_ids};

const TREE: &str = r#"#include "testlib.h"
int root[3001];
int find(int v) { if (v && root[v] == v) std::abort(); return root[v] ? root[v] = find(root[v]) : v; }
int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInteger(2, 3000, "n");
    inf.readEoln();
    for (int i = 1; i < n; i++) {
        int u = find(inf.readInt(1, n, "u"));
        inf.readSpace();
        int v = find(inf.readInt(1, n, "v"));
        inf.readEoln();
        ensuref(u != v, "a cycle");
        root[u] = v;
    }
    inf.readEof();
}"#;

const MOST_DEGREE: &str = "import sys, collections
print(max(collections.Counter(sys.stdin.read().split()[1:]).values()))";

#[test]
fn a_testlib_validator_draws_trees_from_the_tiniest_to_its_limit() {
    if !installed("g++") || !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    let testlib = fs::read(repository("tests/programs/testlib/testlib.h")).unwrap();
    workspace.write("testlib.h", testlib);
    workspace.write("tree.cpp", TREE);
    workspace.write("brute.py", MOST_DEGREE);
    let hunt = |source: String| {
        workspace.write("my.py", source);
        let flags = "--brute brute.py --validator tree.cpp --seed 1 --jobs 1 --cases 130";
        workspace.hunt("my.py", flags)
    };
    let right = hunt(MOST_DEGREE.to_owned());
    assert_eq!(right["verdict"], "none-found");
    assert_eq!(warning_ids(&right), [""; 0]);
    assert!(right["distinct_cases"].as_u64().unwrap() > 60, "{right}");

    let mut command = workspace.banrye();
    command.args("gen . --validator tree.cpp --shape star --seed 1".split(' '));
    workspace.write("correct.py", MOST_DEGREE);
    let star = crate::common::stdout(&command.output().unwrap());
    assert!(star.starts_with("3000\n"), "{star:.40}");

    let wrong = hunt(MOST_DEGREE.replace("print(", "print(min(2, ") + ")");
    assert_eq!(wrong["legality"], "validator");
    assert!(text(&wrong["input"]).starts_with("4\n"), "{wrong}");
}

#[test]
fn any_other_validator_widens_the_samples_to_the_bounds_that_it_enforces() {
    let Some(workspace) = crate::sums() else {
        return;
    };
    workspace.write("tests/1.in", "3\n1 2 3\n");
    workspace.write("tests/2.in", "4\n4 1 1 2\n");
    workspace.write(
        "valid.py",
        "n = int(input())\na = list(map(int, input().split()))\n\
         assert 1 <= n <= 700 and len(a) == n and all(1 <= x <= 5000 for x in a)",
    );
    workspace.write("all.py", "input()\nprint(sum(map(int, input().split())))");
    workspace.write(
        "short.py",
        "input()\nprint(sum(map(int, input().split()[:699])))",
    );
    let flags = "--brute all.py --samples tests --validator valid.py --seed 1 --cases 100";
    let report = workspace.hunt("short.py", flags);
    assert_says(&report["draft"], &["<= 700", "<= 5000"]);
    assert!(text(&report["input"]).starts_with("700\n"), "{report}");
}

#[test]
fn distinct_values_and_texts_of_one_length_reach_their_limits() {
    if !installed("g++") {
        return;
    }
    let workspace = Workspace::new();
    let testlib = fs::read(repository("tests/programs/testlib/testlib.h")).unwrap();
    workspace.write("testlib.h", testlib);
    workspace.write("p/sample_1.in", "2\n-1\n1\nabc\ncde\n");
    let validator = r#"#include "testlib.h"
#include <set>
int main(int argc, char **argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000, "n");
    inf.readEoln();
    std::set<int> seen;
    while (n--) {
        ensuref(seen.insert(inf.readInt(-1000, 1000, "a")).second, "twice");
        inf.readEoln();
    }
    auto first = inf.readToken("[a-z]{1,5000}", "s");
    inf.readEoln();
    ensuref(inf.readToken("[a-z]{1,5000}", "t").size() == first.size(), "lengths");
    inf.readEoln();
    inf.readEof();
}"#;
    workspace.write("p/validator.cpp", validator);
    let mut command = workspace.banrye();
    command.args("gen ./p --testlib testlib.h --shape random --seed 1".split(' '));
    let input = crate::common::stdout(&command.output().unwrap());
    assert!(input.starts_with("1000\n"), "{input:.40}");
    assert_eq!(input.lines().last().map(str::len), Some(5000));
}
