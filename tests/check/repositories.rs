//! What `check` reads from a repository, and what it leaves alone.

use crate::common;
use crate::tree::{RIGHT, Tree};

/// A C program that reads `n` and prints `value`.
fn printing(value: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {value}); }}"
    )
}

#[test]
fn the_list_names_every_skipped_file_with_its_reason() {
    let Some(tree) = Tree::new() else { return };
    for name in ["boj_1000.c", "util.c", "gen.c", "notes.md", ".hidden.c"] {
        tree.write(format!("week/{name}"), "");
    }
    let listed = tree.run("check week --list");
    listed.assert_refused("--collection");
    for line in [
        "week/boj_1000.c: for BOJ 1000",
        "week/util.c: nothing in it",
        "week/gen.c: a helper",
        "week/notes.md: not in a supported language",
        "week/.hidden.c: hidden",
        "Files skipped: 1 for other problems",
    ] {
        assert!(listed.stdout.contains(line), "{line}: {listed:?}");
    }
}

#[test]
fn a_pattern_that_covers_no_file_gets_a_warning() {
    let Some(tree) = Tree::new() else { return };
    tree.write("week3/a.c", "");
    tree.write("drafts/a.c", "");
    tree.write(
        "banrye.toml",
        "exclude = ['drafts', 'darfts']\npypy = ['week3']\n[problems]\nweek3 = 4179\nweak3 = 4179",
    );
    let listed = tree.run("check --list");
    assert_eq!(
        (listed.status, listed.stderr.lines().count()),
        (0, 3),
        "{listed:?}"
    );
    for unused in [
        "`darfts` under exclude",
        "`week3` under pypy",
        "`weak3` under [problems]",
    ] {
        assert!(listed.stderr.contains(unused), "{unused}: {listed:?}");
    }
}

#[test]
fn a_report_never_replaces_a_source_or_an_input() {
    let Some(tree) = Tree::new() else { return };
    let files = [
        ("banrye.toml", "corpus = 'corpus'\n[problems]\n'a.c' = 'p'"),
        ("a.c", "// mine"),
        ("skipped.py", "# mine"),
        ("p/correct.c", "// mine"),
        ("p/1.in", "1\n"),
        ("corpus/p/kept.in", "2\n"),
    ];
    for (name, text) in files {
        tree.write(name, text);
    }
    for (name, text) in files {
        let report = tree.check(&format!("a.c --report json={name}"));
        report.assert_refused("would overwrite");
        assert_eq!(tree.read(name), text);
    }
    tree.write("shard.json", "{}");
    let merged = tree.run("merge shard.json --report html=shard.json");
    merged.assert_refused("would overwrite");
}

#[test]
fn the_settings_lead_to_no_private_file() {
    let Some(tree) = Tree::new() else { return };
    let outside = tempfile::tempdir().unwrap();
    for name in ["1.in", "1.out"] {
        std::fs::write(outside.path().join(name), "private words").unwrap();
    }
    let outside = outside.path().display();
    tree.write(".env", "private words");
    tree.write("spec.txt", "N\n1 <= N <= 9\n");
    for name in ["a.c", "b.c", "c.c", "d.c"] {
        tree.write(name, printing("n"));
    }
    tree.write(
        "banrye.toml",
        format!("[problems]\n'a.c' = '{outside}'\n'b.c' = '{outside}/1.in'\n'c.c' = '.env'\n'd.c' = 'spec.txt'"),
    );
    let listed = tree.run("check --list").stdout;
    let problems: Vec<_> = listed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(problems[..4], ["error", "error", "error", "spec.txt"]);
    assert!(!tree.check("a.c b.c c.c").stdout.contains("private words"));
}

#[test]
fn a_result_follows_the_settings_and_what_a_helper_includes() {
    let Some(tree) = Tree::new() else { return };
    tree.write(
        "banrye.toml",
        "include = ['library']\n[flags]\nc = ['-DTWO=2']\n[problems]\n'a.c' = 'p'",
    );
    tree.write("library/one.h", "#define ONE 1\n");
    tree.write(
        "a.c",
        format!("#include <one.h>\n{}", printing("n * TWO * ONE")),
    );
    tree.write(
        "p/correct.c",
        format!("#include \"factor.h\"\n{}", printing("n * FACTOR")),
    );
    tree.write("p/1.in", "5\n");
    for (factor, verdict) in [(2, "a.c: none-found"), (3, "a.c: wrong-answer")] {
        tree.write("p/factor.h", format!("#define FACTOR {factor}\n"));
        assert_eq!(tree.check("a.c").each("verdict"), [verdict]);
    }
}

#[test]
fn a_finding_does_not_depend_on_the_other_solutions() {
    let Some(tree) = Tree::new() else { return };
    tree.write("slow.c", printing("n"));
    tree.write(
        "make.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { printf(\"%d\\n\", atoi(words[1]) % 900 + 100); }",
    );
    tree.write("a.c", printing("n % 2 ? 0 : n"));
    tree.write("b.c", printing("n % 3 ? n : 0"));
    let [alone, together] = ["b.c", "a.c b.c"].map(|files| {
        let flags = "--brute slow.c --gen make.c --cases 40 --jobs 1 --no-cache --format json";
        tree.run(&format!("check {files} {flags}")).solution("b.c")
    });
    assert_eq!(alone["verdict"], "wrong-answer");
    for field in ["verdict", "input", "guessed_input", "cases"] {
        assert_eq!(alone[field], together[field], "{field}");
    }
}

#[test]
fn an_annotation_names_its_file_from_the_root_of_the_repository() {
    let Some(tree) = Tree::new() else { return };
    tree.write(".git/HEAD", "");
    tree.write("week/kim/4179.c", format!("{RIGHT}\n#error"));
    let mut command = tree.command("check kim --format github");
    let output = command
        .current_dir(tree.path().join("week"))
        .output()
        .unwrap();
    let annotations = common::stdout(&output);
    assert!(
        annotations.starts_with("::error file=week/kim/4179.c,"),
        "{annotations}"
    );
}
