//! Every format, read by a real reader, with names and output that try to be more than text.

use std::process::Command;

use serde_json::json;

use crate::browser::Browser;
use crate::common::{self, stderr};
use crate::tree::{RIGHT, SMALL_BUDGET, Tree, but, wrong_from};

const NAME: &str = "4179/<img src=x onerror=alert(1)>&\"`|,%0A\u{1b}[31m\n::error::##[error]@kim.c";
const SHOWN_NAME: &str =
    "4179/<img src=x onerror=alert(1)>&\"`|,%0A\\u{1b}[31m\\n::error::##\\[error]@kim.c";
const OUTPUT: &str = r#""</pre><script>alert(1)</script>]]>\n```\n ::stop-commands::x\n##[error]\x1b[2J\0\xff\xc2\x9b\xef\xbf\xbf\r""#;

/// A tree with one solution of each standing, and its report in `format`.
fn hostile(format: &str) -> Option<(Tree, String)> {
    let tree = Tree::new()?;
    tree.write(
        NAME,
        but(&format!("fwrite({OUTPUT}, 1, sizeof {OUTPUT}, stdout);")),
    );
    tree.write("4179/right.c", RIGHT);
    tree.write("4179/known.c", wrong_from(2));
    tree.write("4179/huge.c", "#".repeat(2 << 20));
    tree.write(
        "banrye.toml",
        "[expected-failures]\n'4179/known.c' = 'wrong-answer'",
    );
    let output = tree
        .command(&format!("check {SMALL_BUDGET} --format {format}"))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", stderr(&output));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        !report.contains(|character: char| character.is_control() && character != '\n'),
        "{report}"
    );
    assert!(!report.contains("##["), "{report}");
    assert!(
        format == "github"
            || !report
                .lines()
                .any(|line| line.trim_start().starts_with("::")),
        "{report}"
    );
    Some((tree, report))
}

#[test]
fn text_shows_the_finding_then_the_table_then_the_sum() {
    let Some((_, text)) = hostile("text") else {
        return;
    };
    assert!(
        text.starts_with(&format!(
            "Wrong answer (fire): {SHOWN_NAME}\n  input     1 1\n            J\n  expected  1\n"
        )),
        "{text}"
    );
    assert!(
        text.contains("\nWrong answer, as expected  fire "),
        "{text}"
    );
    assert!(
        text.contains(
            "\n4 solutions: 1 failing, 1 not judged, 1 failing as expected, 1 with nothing found.\n"
        ),
        "{text}"
    );
}

#[test]
fn the_table_lines_up_in_korean() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179/a.c", RIGHT);
    tree.write("4179/b.c", but("return 3;"));
    let text = tree.run(&format!("check --lang ko {SMALL_BUDGET}")).stdout;
    let table: Vec<&str> = text
        .lines()
        .skip_while(|line| !line.starts_with("판정"))
        .take(3)
        .collect();
    let width = |text: &str| {
        text.chars()
            .map(|character| if character.is_ascii() { 1 } else { 2 })
            .sum::<usize>()
    };
    let starts: Vec<usize> = table
        .iter()
        .map(|line| width(line.rsplit_once("  ").unwrap().0))
        .collect();
    assert_eq!(starts, [starts[0]; 3], "{text}");
}

#[test]
fn json_keeps_the_very_text_and_every_field_of_the_contract() {
    let Some((_, report)) = hostile("json") else {
        return;
    };
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let solution = &report["solutions"][0];
    assert_eq!(
        (&report["schema"], &solution["file"]),
        (&json!(1), &json!(NAME))
    );
    assert!(
        solution["actual"]
            .as_str()
            .unwrap()
            .contains("##[error]\u{1b}[2J\0\u{fffd}\u{9b}"),
        "{solution}"
    );
    for field in "schema problem seed verdict input expected actual oracle diagnosis cases seconds build_seconds warnings".split(' ') {
        assert!(report["solutions"].as_array().unwrap().iter().all(|solution| solution.get(field).is_some()), "{field}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_apart() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let Some(tree) = Tree::new() else { return };
    tree.write(OsStr::from_bytes(b"4179-\xba\xd2.c"), RIGHT);
    tree.write(OsStr::from_bytes(b"4179-\xba\xd3.c"), wrong_from(1));
    assert_eq!(
        tree.check(".").each("verdict"),
        [
            r"4179-\xba\xd2.c: none-found",
            r"4179-\xba\xd3.c: wrong-answer"
        ]
    );
}

#[test]
fn junit_is_read_by_junitparser() {
    let Some((tree, xml)) = hostile("junit").filter(|_| common::installed("python3")) else {
        return;
    };
    let python = |script: &str| {
        Command::new("python3")
            .current_dir(tree.path())
            .args(["-c", script])
            .output()
            .unwrap()
    };
    if !python("import junitparser").status.success() {
        return common::skip_without(common::Missing::Program("junitparser"));
    }
    tree.write("junit.xml", xml);
    let read = common::json(&python(include_str!("../programs/check/read_junit.py")));
    assert_eq!(
        read["totals"],
        json!({"tests": 4, "failures": 1, "errors": 1, "skipped": 1})
    );
    assert_eq!(
        read["results"],
        json!({SHOWN_NAME: ["Failure"], "4179/huge.c": ["Error"], "4179/known.c": ["Skipped"], "4179/right.c": []})
    );
    assert!(
        read["texts"][SHOWN_NAME]
            .as_str()
            .unwrap()
            .contains("<script>alert(1)</script>]]>"),
        "{read}"
    );
}

#[test]
fn markdown_keeps_other_peoples_text_in_code() {
    let Some((_, markdown)) = hostile("markdown") else {
        return;
    };
    assert!(
        markdown
            .lines()
            .filter(|line| line.starts_with('|'))
            .map(|line| line.matches('|').count())
            .eq([7; 4]),
        "{markdown}"
    );
    let (before, rest) = markdown.split_once("\n````text\n").unwrap();
    let (fenced, after) = rest.split_once("\n````\n").unwrap();
    assert!(
        fenced.contains("<script>") && fenced.contains("\n```\n"),
        "{markdown}"
    );
    assert!(
        !["<img", "<script", "@kim"]
            .iter()
            .any(|live| before.contains(live) || after.contains(live)),
        "{markdown}"
    );
}

#[test]
fn annotations_are_one_command_for_each_file() {
    let Some((_, commands)) = hostile("github") else {
        return;
    };
    let heads: Vec<&str> = commands
        .lines()
        .map(|line| line[2..].split_once("::").unwrap().0)
        .collect();
    let file = SHOWN_NAME
        .replace('%', "%25")
        .replace(',', "%2C")
        .replace(':', "%3A");
    let wrong = format!("error file={file},line=1,title=Wrong answer (fire)");
    assert_eq!(
        heads,
        [
            &wrong,
            "error file=4179/huge.c,line=1,title=Not judged",
            "notice title=banrye"
        ]
    );
}

#[test]
fn the_page_works_in_a_browser() {
    let Some((tree, html)) = hostile("html") else {
        return;
    };
    let Some(mut browser) = Browser::open(&tree.write("report.html", html)) else {
        return;
    };
    let visible = |selector: &str| {
        format!(
            "[...document.querySelectorAll({selector:?})].filter(found => found.checkVisibility()).length"
        )
    };
    assert_eq!(
        browser.eval("document.querySelectorAll('script, img, link, [src]').length"),
        0
    );
    assert_eq!(
        browser.eval("document.querySelector('tbody a').textContent"),
        SHOWN_NAME
    );
    let account = browser.eval(
        "document.querySelector('tbody a').click(), document.querySelector(':target').textContent",
    );
    assert!(
        account
            .as_str()
            .unwrap()
            .contains("</pre><script>alert(1)</script>"),
        "{account}"
    );
    assert_eq!(
        browser.eval("document.querySelectorAll('article .picture').length"),
        2
    );

    let columns = browser.eval(&visible("thead .input"));
    assert!(columns.as_u64().unwrap() > 3);
    assert_eq!(browser.eval(&visible("tr.passes .ok")), columns);
    assert_eq!(browser.eval(&visible("tr.fails .no")), columns);
    assert_eq!(browser.eval(&visible(".matrix tbody tr")), 4);
}

#[test]
fn a_maintainer_sees_failures_then_limits_then_warnings_then_folders() {
    let Some(tree) = Tree::new().filter(|_| common::installed("python3")) else {
        return;
    };
    tree.write(
        "sum/metadata.yaml",
        "title: A plus B\nexternalLink: https://example.com/sum\nmemoryLimitMb: 64",
    );
    tree.write(
        "quiet/metadata.yaml",
        "title: Quiet\nexternalLink: 'javascript:alert(1)'",
    );
    for problem in ["sum", "quiet"] {
        tree.write(format!("{problem}/sample.in"), "1 2\n");
        tree.write(format!("{problem}/sample.out"), "3\n");
    }
    tree.write(
        "banrye.toml",
        "[problems]\n'*/sum.*' = 'sum'\n'*/quiet.*' = 'quiet'",
    );
    tree.write("ahn/quiet.py", "print(3)");
    tree.write("ahn/sum.c", "#include <stdio.h>\nvolatile char heap[52 << 20];\nint main(void) { for (int i = 0; i < 52 << 20; i += 4096) heap[i] = 1; puts(\"3\"); }");
    tree.write("yun/sum.py", "print(4)");
    let run = |flags: &str| {
        tree.run(&format!("check ahn yun --report html=report.html{flags}"))
            .stdout
    };

    let text = run("");
    let parts = [
        "Wrong answer (sum): yun/sum.py",
        "Problem: sum (A plus B), https://example.com/sum",
        "Near the memory limit (5",
        "thin-search, in 2 solutions",
        "2          0               1             ahn/",
        "Near or over a limit: 1.",
    ];
    let places = parts.map(|part| text.find(part));
    assert!(
        places[0] == Some(0) && places.is_sorted(),
        "{places:?}\n{text}"
    );

    if let Some(mut browser) = Browser::open(&tree.path().join("report.html")) {
        let each = |selector: &str, field: &str| {
            format!("[...document.querySelectorAll('{selector}')].map(it => it.{field})")
        };
        assert_eq!(
            browser.eval(&each("main > *", "localName")),
            json!(["article", "section", "section", "section", "section"])
        );
        assert_eq!(
            browser.eval(&each("#problems details", "open")),
            json!([true, false])
        );
        assert_eq!(
            browser.eval(&each("a[rel]", "href")),
            json!(["https://example.com/sum", "https://example.com/sum"])
        );
    }
    assert!(!run(" --mute thin-search").contains("thin-search"));
}

#[test]
fn report_paths_are_checked_before_the_work() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    tree.check("--report html=missing/report.html")
        .assert_refused("missing/report.html");
    tree.check("--report html=.").assert_refused("is a folder");
    tree.check("--report html=a --report json=./a")
        .assert_refused("two reports");
    tree.check("--report pdf=a").assert_refused("FORMAT=FILE");
    assert!(!tree.home().join("results").exists());
}

#[test]
fn a_report_replaces_a_link_and_leaves_its_target() {
    let Some(tree) = Tree::new() else { return };
    tree.write("4179.c", RIGHT);
    std::os::unix::fs::symlink("4179.c", tree.path().join("junit.xml")).unwrap();
    let report = tree.check("--report junit=junit.xml --report markdown=/dev/stderr");
    assert!(
        tree.read("junit.xml").starts_with("<?xml") && report.stderr.contains("## banrye check"),
        "{report:?}"
    );
    assert_eq!(tree.read("4179.c"), RIGHT);
}
