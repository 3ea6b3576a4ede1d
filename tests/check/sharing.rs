//! One solution's counterexample against the others, now and in later runs.

use serde_json::json;

use crate::tree::{RIGHT, Tree, only_on, wrong_from};

#[test]
fn a_counterexample_fells_a_solution_that_its_own_hunt_passes() {
    let Some(tree) = Tree::new() else { return };
    let input = tree.counterexample("4179/a.c", &wrong_from(3));
    tree.write("4179/b.c", only_on(&input, "return 3;"));
    tree.write("4179/c.c", RIGHT);
    assert_eq!(tree.check("4179/b.c").status, 0);

    let report = tree.check(".");
    assert_eq!(
        report.each("verdict"),
        [
            "4179/a.c: wrong-answer",
            "4179/b.c: runtime-error",
            "4179/c.c: none-found"
        ]
    );
    let fallen = report.solution("4179/b.c");
    assert_eq!(fallen["input"], input);
    let id = fallen["fell_to"].as_str().unwrap();
    assert_eq!(report.solution("4179/c.c")["trials"][id][0], "none-found");
    assert_eq!(
        tree.check("4179/b.c").status,
        0,
        "a verdict must not depend on earlier runs"
    );
}

#[test]
fn saved_counterexamples_are_replayed_without_hunting_again() {
    let Some(tree) = Tree::new() else { return };
    tree.write("banrye.toml", "corpus = 'corpus'");
    let input = tree.counterexample("4179/a.c", &wrong_from(3));
    tree.write("4179/b.c", only_on(&input, "answer = 99;"));
    assert_eq!(tree.check("4179/b.c").status, 0);
    assert!(
        !tree.path().join("corpus").exists(),
        "nothing is written without --save"
    );

    for _ in 0..2 {
        tree.check("4179/a.c --save");
        assert_eq!(tree.corpus("corpus"), [input.as_str()]);
    }
    let replayed = tree.check("4179/b.c").solution("4179/b.c");
    assert_eq!(
        [&replayed["verdict"], &replayed["cached"]],
        [&json!("wrong-answer"), &json!(true)]
    );
}

#[test]
fn an_illegal_corpus_entry_accuses_nobody() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    tree.write("corpus/fire/nobody.in", "2 2\n..\n..\n");
    tree.write("corpus/fire/lie.in", "1 2\nJ.\n");
    tree.write("corpus/fire/lie.out", "7\n");
    let report = tree.check(". --corpus corpus");
    assert!(
        report.status == 0 && report.stderr.contains("fire/nobody is not a legal input"),
        "{report:?}"
    );
}

#[test]
fn a_corpus_that_cannot_be_used_is_refused_before_the_work() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    tree.write("newer/FORMAT", "2\n");
    tree.check(". --save").assert_refused("--corpus");
    tree.check(". --corpus newer").assert_refused("format `2`");
    tree.check(". --corpus 4179.c/corpus --save")
        .assert_refused("4179.c/corpus");
    assert!(!tree.home().join("results").exists());
}
