//! The manual's recipes and `init --crate`, each in a new crate outside the checkout.

use std::fs;
use std::process::{Command, Output};

use crate::common::{Workspace, installed, repository, stderr, stdout};
use crate::manual::blocks;
use crate::{assert_has, run};

/// As `fuzz/run` builds for a smoke test, so that the two share their builds.
const FUZZ: &str = "cargo fuzz run --sanitizer none --debug-assertions --dev --no-trace-compares \
                    --features banrye/fuzzing";
const LIMITS: &str = "-- -seed=1 -runs=5000";

fn shell(workspace: &Workspace, script: &str) -> Output {
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(workspace.path());
    command.env("CARGO_TARGET_DIR", repository("fuzz/target"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false");
    command.env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false");
    command.output().unwrap()
}

#[track_caller]
fn assert_fails_with(output: &Output, part: &str) {
    assert_has(&(stdout(output) + &stderr(output)), part);
    assert!(!output.status.success());
}

/// The versions that have been built before.
fn pin_versions(workspace: &Workspace) {
    for (ours, theirs) in [
        ("Cargo.lock", "solution"),
        ("fuzz/Cargo.lock", "solution/fuzz"),
    ] {
        workspace.write(
            format!("{theirs}/Cargo.lock"),
            fs::read(repository(ours)).unwrap(),
        );
    }
}

/// One test, since its crates have the same names and share a target folder.
#[test]
fn the_recipes_and_the_crate_of_init_find_their_bugs() {
    if installed("cargo-fuzz") {
        follow_the_manual();
        follow_init();
    }
}

fn follow_the_manual() {
    let workspace = Workspace::new();
    let clone = format!("'{}'", env!("CARGO_MANIFEST_DIR"));
    let setup = shell(
        &workspace,
        &blocks("docs/fuzzing.md", "sh")[0].replace("../banrye", &clone),
    );
    assert!(setup.status.success(), "{}", stderr(&setup));
    pin_versions(&workspace);
    for block in ["docs/fuzzing.md", "README.md"]
        .iter()
        .flat_map(|page| blocks(page, "rust"))
    {
        let file = block.lines().next().unwrap().strip_prefix("// ").unwrap();
        workspace.write(format!("solution/{file}"), &block);
    }
    let in_crate = |command: &str| shell(&workspace, &format!("cd solution; {command}"));
    let tests = in_crate("cargo test --tests --no-fail-fast");
    assert_fails_with(&tests, "Kept in corpus/largest/wrong-answer.in");
    assert_fails_with(&tests, "on_every_small_input ... FAILED");
    assert_fails_with(
        &tests,
        "minimal failing input: input = Input {\n    a: [\n        -1,\n    ],",
    );
    assert_fails_with(
        &in_crate(&format!("{FUZZ} window {LIMITS}")),
        "input:\n\n3 2\n0 0 1\n",
    );

    // The artifact is of a larger maze than the one that is stored.
    assert_fails_with(
        &in_crate(&format!("{FUZZ} legal {LIMITS}")),
        "Wrong answer on fire",
    );
    let artifacts = workspace
        .path()
        .join("solution/fuzz/artifacts/legal")
        .read_dir()
        .unwrap();
    let mut names = artifacts.map(|file| file.unwrap().file_name().into_string().unwrap());
    let crash = names.find(|name| name.starts_with("crash-")).unwrap();
    let add =
        format!("corpus add fire --corpus c --artifact solution/fuzz/artifacts/legal/{crash}");
    run(&workspace, &add, "", 0);
    let stored = fs::read_to_string(workspace.path().join("c/fire/found-by-fuzzing.in")).unwrap();
    assert!(stored.starts_with("3 3\n"), "{stored}");
}

fn follow_init() {
    let workspace = Workspace::new();
    run(&workspace, "init solution --crate", "", 0);
    pin_versions(&workspace);
    let in_crate = |command: &str| shell(&workspace, &format!("cd solution; {command}"));
    assert_fails_with(&in_crate(&format!("{FUZZ} fast {LIMITS}")), "Kept in");
    // With the manual's feature, the library is not built once more.
    let test = "cargo test --test fast --features banrye/proptest";
    assert_fails_with(&in_crate(test), "input:\n\n1\n-1\n");
    let library = workspace.path().join("solution/src/lib.rs");
    let mended = fs::read_to_string(&library)
        .unwrap()
        .replace("(0, 0)", "(i64::MIN, 0)");
    fs::write(library, mended).unwrap();
    let tested = in_crate(test);
    assert!(tested.status.success(), "{}", stderr(&tested));
}
