//! Solutions in Cargo projects. Their crates are among banrye's own, so nothing is downloaded.

use std::path::{Path, PathBuf};

use crate::common::{Workspace, json, stderr, stdout};
use crate::{assert_says, sums, text};

const MANIFEST: &str = r#"
[package]
name = "abc001"
edition.workspace = true

[workspace]
package.edition = "2021"
dependencies.words = { path = "../my library" }

[dependencies]
distance = { package = "strsim", version = "0.11" }
either = "1"
words.workspace = true
"#;
const SUITE: &str = "type: Batch\ntimelimit: 2s\nmatch: Lines\ncases:\n  - name: sample1\n    in: |\n      1 2\n    out: |\n      3\n";
/// Tells the library what it could reach.
const BUILD_SCRIPT: &str = r#"fn main() {
    let reached = std::fs::write("{project}/planted", "").is_ok() || std::fs::read("{project}/Cargo.toml").is_ok();
    println!("cargo:rustc-env=REACHED={}", u8::from(reached));
}"#;
const WORDS: &str = r#"pub fn read() -> Vec<i64> {
    assert_eq!(env!("REACHED"), "0");
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}"#;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| [files_under(&path), vec![path]].concat())
        .collect();
    files.sort();
    files
}

#[test]
fn a_contest_of_cargo_compete_is_tested_and_hunted_in_place() {
    let Some(workspace) = sums() else { return };
    let project = workspace.path().join("abc001");
    let script = BUILD_SCRIPT.replace("{project}", project.to_str().unwrap());
    for (name, contents) in [
        ("abc001/Cargo.toml", MANIFEST),
        ("abc001/testcases/a.yml", SUITE),
        ("abc001/src/lib.rs", "pub mod math;"),
        (
            "abc001/src/math.rs",
            "pub fn add(a: i64, b: i64) -> i64 { a | b }",
        ),
        (
            "abc001/src/bin/a.rs",
            "fn main() { let n = words::read(); println!(\"{}\", abc001::math::add(n[0], n[1]) + distance::levenshtein(\"\", \"\") as i64) }",
        ),
        (
            "abc001/src/bin/b.rs",
            "mod io; fn main() { io::say::three() }",
        ),
        ("abc001/src/bin/io.rs", "pub mod say;"),
        (
            "abc001/src/bin/io/say.rs",
            "pub fn three() { println!(\"{}\", either::Left::<u8, u8>(3).into_inner()) }",
        ),
        (
            "my library/Cargo.toml",
            "[package]\nname = \"words\"\nedition = \"2018\"",
        ),
        ("my library/build.rs", &script),
        ("my library/src/lib.rs", WORDS),
    ] {
        workspace.write(name, contents);
    }
    let before = files_under(workspace.path());
    let test = |arguments: &str| {
        let mut command = workspace.banrye();
        let output = command
            .args(["test", "--format", "json"])
            .args(arguments.split(' '));
        json(&output.output().unwrap())
    };
    assert_eq!(test("abc001/src/bin/a.rs")["verdict"], "none-found");
    assert_eq!(
        test("abc001/src/bin/b.rs --samples abc001/testcases/a.yml")["verdict"],
        "none-found"
    );
    assert_eq!(files_under(workspace.path()), before);

    let report = crate::hunt_own(&workspace, "abc001/src/bin/a.rs", "--save");
    assert_eq!(report["verdict"], "wrong-answer", "{report}");
    assert!(
        project
            .join("testcases/a/out/counterexample-1.txt")
            .is_file()
    );
    assert_eq!(test("abc001/src/bin/a.rs")["verdict"], "wrong-answer");
    workspace.write(
        "abc001/src/math.rs",
        "pub fn add(a: i64, b: i64) -> i64 { a + b }",
    );
    assert_eq!(test("abc001/src/bin/a.rs")["verdict"], "none-found");
}

#[test]
fn a_lone_file_gets_the_crates_of_the_judge() {
    let Some(workspace) = sums() else { return };
    let source = "use either::Left; fn main() { println!(\"{}\", Left::<u8, u8>(2).into_inner()) }";
    workspace.write("two.rs", source);
    assert_eq!(crate::hunt_own(&workspace, "two.rs", "")["actual"], "2\n");
}

#[test]
fn check_downloads_nothing_and_a_bad_manifest_accuses_nobody() {
    let workspace = Workspace::new();
    // Its own version, so that no earlier build answers for it.
    let manifest =
        "[package]\nname = \"fire\"\nedition = \"2021\"\n[dependencies]\neither = \"=1.0.1\"";
    workspace.write("4179/Cargo.toml", manifest);
    workspace.write("4179/src/main.rs", "use either::Left; fn main() {}");
    let empty = tempfile::tempdir().unwrap();
    let check = || {
        let mut command = workspace.banrye();
        let arguments = "check . --problem fire --format json".split(' ');
        let output = command
            .env("CARGO_HOME", empty.path())
            .args(arguments)
            .output()
            .unwrap();
        assert_eq!(
            output.status.code(),
            Some(2),
            "{}{}",
            stdout(&output),
            stderr(&output)
        );
        text(&json(&output)["solutions"][0]["warnings"][0]).to_owned()
    };
    assert_says(check(), &["4179/src/main.rs", "--download"]);
    let is_crate = |path: &PathBuf| path.extension() == Some("crate".as_ref());
    assert!(!files_under(empty.path()).iter().any(is_crate));
    workspace.write("4179/Cargo.toml", "[package]\nname = fire");
    assert_says(check(), &["Cargo.toml", "line 2"]);
}

#[test]
fn a_contributed_manifest_names_no_crate_outside_its_repository() {
    let workspace = Workspace::new();
    workspace.write("private/Cargo.toml", "[package]\nname = \"private\"");
    workspace.write("private/src/lib.rs", "compile_error!(\"CANARY\");");
    workspace.write("repository/.git/HEAD", "");
    let manifest = "[package]\nname = \"a\"\n[dependencies]\nprivate.path = \"../../private\"";
    workspace.write("repository/4179/Cargo.toml", manifest);
    workspace.write(
        "repository/4179/src/main.rs",
        "extern crate private; fn main() {}",
    );
    let arguments = "check repository --problem fire --format json".split(' ');
    let output = workspace.banrye().args(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_says(stdout(&output), &["out of the tree"]);
    assert!(!stdout(&output).contains("CANARY"));
}
