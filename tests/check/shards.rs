//! `--shard` and `merge`.

use std::fs;

use crate::tree::{RIGHT, Tree, but, on, only_on, wrong_from};

const ALL: &str = "merge .1.json .2.json .3.json --format json";

/// Hidden files, so that they do not count as skipped.
fn run_shards(tree: &Tree) -> Vec<i32> {
    (1..=3)
        .map(|shard| {
            tree.check(&format!(". --shard {shard}/3 --report json=.{shard}.json"))
                .status
        })
        .collect()
}

#[test]
fn merged_shards_give_the_verdicts_of_one_run() {
    let Some(tree) = Tree::new() else { return };
    let shorter = tree.counterexample("4179/a.c", &wrong_from(3));
    let longer = tree.counterexample("4179/b.c", &wrong_from(4));
    tree.write("4179/c.c", only_on(&shorter, "answer = 99;"));
    tree.write("4179/d.c", RIGHT);
    // In its shard it meets only the longer input, on which it fails in another way.
    tree.write(
        "4179/e.c",
        but(&(on(&longer, "answer = 99;") + &on(&shorter, "for (;;) puts(text);"))),
    );
    tree.write("1697.c", "");
    assert_eq!(run_shards(&tree), [1, 1, 0]);

    let joined = tree.run(&format!("{ALL} --no-spread"));
    assert_eq!(
        joined.each("verdict")[2..],
        [
            "4179/c.c: none-found",
            "4179/d.c: none-found",
            "4179/e.c: wrong-answer"
        ]
    );
    assert!(
        joined
            .stderr
            .contains("not tried on the other shards' counterexamples: 3"),
        "{joined:?}"
    );

    fs::remove_dir_all(tree.home().join("results")).unwrap();
    let merged = tree.run(ALL);
    assert_eq!(
        merged.each("verdict")[2..],
        [
            "4179/c.c: wrong-answer",
            "4179/d.c: none-found",
            "4179/e.c: output-limit"
        ]
    );
    let whole = tree.check(". --no-cache");
    for field in ["verdict", "input", "fell_to"] {
        assert_eq!(merged.each(field), whole.each(field));
    }
    assert_eq!(
        (merged.status, &merged.json()["problems"]),
        (whole.status, &whole.json()["problems"])
    );
    assert_eq!(merged.json()["skipped"]["other-problem"], 1);

    fs::remove_dir_all(tree.home().join("results")).unwrap();
    tree.write("4179/c.c", wrong_from(1));
    let edited = tree.run(ALL).solution("4179/c.c");
    assert!(
        edited["verdict"] == "none-found"
            && edited["warnings"][0]
                .as_str()
                .unwrap()
                .contains("has changed"),
        "{edited}"
    );

    fs::remove_dir_all(tree.path().join("4179")).unwrap();
    assert_eq!(tree.run(ALL).each("verdict"), joined.each("verdict"));
}

#[test]
fn merge_takes_exactly_the_shards_of_one_run() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    assert_eq!(run_shards(&tree), [0, 0, 0], "an empty shard is no fault");
    assert_eq!(tree.run(ALL).status, 0);
    tree.run("merge .1.json .3.json")
        .assert_refused("missing shards: 2/3");
    tree.run("merge .1.json .2.json .3.json .2.json")
        .assert_refused("shard 2/3 is repeated");

    for (flags, cause) in [
        ("--shard 3/4", "1/3 and 3/4"),
        ("--shard 3/3 --seed 9", "seeds"),
        ("--shard 3/3 --problem keys", "settings"),
    ] {
        tree.check(&format!(". {flags} --report json=.3.json"));
        tree.run(ALL).assert_refused(cause);
    }
    tree.write("4179.c", wrong_from(1));
    tree.check(". --shard 3/3 --report json=.3.json");
    tree.run(ALL).assert_refused("the files");

    let whole = tree.read(".3.json");
    for damaged in [
        "",
        "[]",
        "{}",
        &whole[..whole.len() / 2],
        &whole.replace("\"schema\": 1", "\"schema\": 2"),
        &whole.replace("3/3", "0/3"),
    ] {
        tree.write(".3.json", damaged);
        tree.run(ALL)
            .assert_refused(".3.json cannot be read as a JSON report");
    }
    for shard in ["0/3", "4/3", "1/0", "1", "a/b"] {
        tree.check(&format!(". --shard {shard}"))
            .assert_refused("K/N");
    }
}

#[test]
fn merge_renders_a_report_as_check_would_have() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179/a.c", wrong_from(2));
    tree.write("4179/b.c", RIGHT);
    let formats = ["json", "text", "junit", "html", "markdown", "github"];
    tree.check(
        &formats
            .map(|format| format!("--report {format}=.{format}"))
            .join(" "),
    );
    for format in formats {
        let rendered = tree.run(&format!("merge .json --format {format}"));
        let written = tree.read(&format!(".{format}"));
        // The last digit of a time may not survive being read again.
        let words = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
        assert_eq!(
            (rendered.status, words(&rendered.stdout)),
            (1, words(&written)),
            "{format}"
        );
    }
}
