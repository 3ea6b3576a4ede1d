//! Expected failures, and judging only what has changed.

use crate::common;
use crate::tree::{RIGHT, SMALL_BUDGET, Tree, but, wrong_from};

#[test]
fn an_expected_failure_must_go_on_failing_in_the_same_way() {
    let Some(tree) = Tree::new() else { return };
    tree.write(
        "banrye.toml",
        "[expected-failures]\n'4179.c' = 'wrong-answer'\n'gone.c' = 'time-limit'",
    );
    for (source, standing, status) in [
        (wrong_from(1), "fails-as-expected", 0),
        (RIGHT.to_owned(), "unexpected", 1),
        (but("return 3;"), "unexpected", 1),
    ] {
        tree.write("4179.c", source);
        let report = tree.check(".");
        assert_eq!(
            (report.each("standing"), report.status),
            (vec![format!("4179.c: {standing}")], status)
        );
        assert!(
            report.stderr.contains("expects `gone.c` to fail"),
            "{report:?}"
        );
    }
    let text = tree.run(&format!("check 4179.c {SMALL_BUDGET}"));
    assert!(
        text.stdout
            .contains("Runtime error, but wrong-answer was expected")
            && !text.stderr.contains("gone.c"),
        "{text:?}"
    );
}

#[test]
fn an_unknown_key_stops_the_run() {
    let Some(tree) = Tree::new() else { return };
    tree.write("banrye.toml", "\n[budget]\ncasse = 3");
    tree.write("4179.c", RIGHT);
    tree.check(".")
        .assert_refused("banrye.toml, line 3: unknown field `casse`");
    tree.write("banrye.toml", r#""\n::error::x" = 1"#);
    tree.check(".").assert_refused("\n\\::error::x");
}

#[test]
fn flags_outrank_the_settings() {
    let Some(tree) = Tree::new() else { return };
    tree.write(
        "banrye.toml",
        "[budget]\nseed = 7\ncases = 70\nmax-size = 3",
    );
    tree.write("4179.c", wrong_from(4));
    let written = tree.run("check --format json").solution("4179.c");
    assert_eq!(
        (written["seed"].as_u64(), written["verdict"].as_str()),
        (Some(7), Some("none-found"))
    );
    assert!(
        (60..=70).contains(&written["cases"].as_u64().unwrap()),
        "{written}"
    );
    let flagged = tree.check("--seed 8").solution("4179.c");
    assert_eq!(
        (flagged["seed"].as_u64(), flagged["verdict"].as_str()),
        (Some(8), Some("wrong-answer"))
    );
}

#[test]
fn only_what_has_changed_is_judged_again() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179/a.c", RIGHT);
    tree.write("4179/b.c", wrong_from(1));
    let first = tree.check(".");
    assert_eq!(first.each("cached"), ["4179/a.c: false", "4179/b.c: false"]);
    let second = tree.check(".");
    assert_eq!(
        second.stdout,
        first.stdout.replace("\"cached\":false", "\"cached\":true")
    );

    tree.write("4179/b.c", but("// mended"));
    let mended = tree.check(".");
    assert_eq!(
        (mended.status, mended.each("cached")),
        (0, vec!["4179/a.c: true".into(), "4179/b.c: false".into()])
    );
    for change in ["--seed 2", "--no-cache", "--no-sandbox"] {
        let mut command = tree.process();
        command.args(format!("check 4179/a.c --format json {SMALL_BUDGET} {change}").split(' '));
        command.args((change != "--no-sandbox").then_some("--allow-partial-sandbox"));
        assert_eq!(
            common::json(&command.output().unwrap())["solutions"][0]["cached"],
            false,
            "{change}"
        );
    }
}

#[test]
fn a_missing_header_is_looked_for_again() {
    let Some(tree) = Tree::new() else { return };
    tree.write("a/4179.c", "#include <not-installed.h>\n");
    tree.write("b/4179.c", "int main(void) { return missing; }\n");
    tree.check(".");
    let again = tree.check(".");
    assert_eq!(
        again.each("verdict"),
        ["a/4179.c: error", "b/4179.c: compile-error"]
    );
    assert_eq!(again.each("cached"), ["a/4179.c: false", "b/4179.c: true"]);
}

#[test]
fn a_cached_result_is_worded_in_the_language_of_each_run() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", but("puts(\"debug\");"));
    let [english, korean] = [".", ". --lang ko"].map(|flags| tree.check(flags).solution("4179.c"));
    assert_eq!(korean["cached"], true);
    assert_eq!(english["diagnosis"]["id"], korean["diagnosis"]["id"]);
    let is_english =
        |solution: &serde_json::Value| solution["diagnosis"]["text"].as_str().unwrap().is_ascii();
    assert!(is_english(&english) && !is_english(&korean));
}

#[test]
fn a_copy_is_called_a_copy_and_not_unchanged() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179_a.c", RIGHT);
    tree.write("4179_b.c", RIGHT);
    let text = tree.run(&format!("check . --jobs 1 {SMALL_BUDGET}")).stdout;
    assert!(
        text.contains("4179_b.c, a copy of 4179_a.c") && !text.contains("Unchanged"),
        "{text}"
    );
    assert_eq!(
        tree.check(".").each("copy_of"),
        ["4179_a.c: null", "4179_b.c: 4179_a.c"]
    );
}

#[test]
fn a_run_with_nothing_changed_builds_nothing() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    tree.write("my.c", wrong_from(3));
    let first = tree.check(".");
    // Every run of a solution starts from its build, which would now have to be made anew.
    let builds = tree.home().join("builds");
    std::fs::remove_file(&builds).unwrap();
    let made = || std::fs::read_dir(builds.join("entries")).map_or(0, Iterator::count);
    assert_eq!(tree.check(".").each("input"), first.each("input"));
    assert_eq!(made(), 0);
    tree.check("4179.c --no-cache --fresh-process");
    assert!(made() > 0);
}

#[test]
fn the_default_budget_is_a_count_that_shrinks_for_a_slow_runner() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    let cases = |flags: &str| {
        let report = tree.run(&format!("check --max-size 3 --format json {flags}"));
        report.solution("4179.c")["cases"].as_u64().unwrap()
    };
    if cfg!(target_os = "linux") {
        assert!((4_900..=5_000).contains(&cases("")));
    }
    assert!((2_750..2_950).contains(&cases("--fresh-process")));
}
