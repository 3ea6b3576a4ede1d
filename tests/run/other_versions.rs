//! Compilers of other versions and machines, played by scripts, and the compilers' own variables.

use std::ffi::OsStr;
use std::fs;
use std::process::Output;

use crate::common::{Workspace, installed, repository, stdout};
use crate::toolchains::{assert_gave_up, script};

const C: &str = "global_arrays.c";
const PYTHON: &str = "readline_deque.py";

/// Hunts in a right solution with `first_line` put above it.
fn hunt(
    workspace: &Workspace,
    first_line: &str,
    name: &str,
    variable: &str,
    value: impl AsRef<OsStr>,
) -> Output {
    let right = fs::read_to_string(repository("tests/solutions/fire/right").join(name)).unwrap();
    let mut command = workspace.process();
    command
        .arg("hunt")
        .arg(workspace.write(name, format!("{first_line}\n{right}")));
    command.args("--problem fire --cases 2 --max-size 4 --fresh-process --format json".split(' '));
    command.env(variable, value).output().unwrap()
}

#[track_caller]
fn assert_passed(output: &Output, warning_id: &str) {
    assert!(
        output.status.success() && stdout(output).contains(warning_id),
        "{output:?}"
    );
}

#[test]
fn c_builds_on_arm_and_with_later_versions_of_gcc() {
    if !installed("gcc") {
        return;
    }
    let arm = "set -- -funsigned-char \"$@\"";
    let gcc_13 = "grep -qs 'GCC target' solution.c && echo 'error: inlining failed: target specific option mismatch' && exit 1";
    let gcc_14 = r#"case "$*" in
        --version) echo 'gcc (GCC) 14.1.0, Free Software Foundation'; exit;;
        *-fpermissive*) ;;
        *solution.c*) echo "error: 'return' with no value"; exit 1;;
    esac"#;
    for (difference, first_line, warning_id) in [
        (arm, "_Static_assert((char)-1 < 0, \"signed\");", ""),
        (gcc_13, "#pragma GCC target(\"sse2\")", "target-pragma"),
        (gcc_14, "int nothing(void) { return; }", ""),
    ] {
        let workspace = Workspace::new();
        let compiler = script(&workspace, "cc", &format!("{difference}\nexec gcc \"$@\""));
        // Otherwise a failure would be built again as C++.
        let only_c = format!("{first_line}\nint class;");
        assert_passed(
            &hunt(&workspace, &only_c, C, "BANRYE_CC", compiler),
            warning_id,
        );
    }
}

#[test]
fn the_compilers_variables_name_include_folders() {
    if !installed("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("lib/contest/all", "int from_the_library;");
    let include = "#include <contest/all>";
    assert_gave_up(&hunt(&workspace, include, C, "CPATH", ""), "contest/all");
    for (variable, value) in [("C_INCLUDE_PATH", "absent:lib"), ("CFLAGS", "-Wall -I lib")] {
        assert_passed(&hunt(&workspace, include, C, variable, value), "none-found");
    }
}

#[test]
fn syntax_that_is_too_new_gets_a_newer_python_or_no_verdict() {
    if !installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    let python_3_7 = r#"[ "$1" = -E ] && printf '%s\n3.7.0\n' "$0" && exit
        echo 'File "solution.py", line 1'; exit 1"#;
    let old = script(&workspace, "old/python3", python_3_7);
    let path = format!(
        "{}:{}",
        old.parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let walrus = "(unused := 1)";
    assert_passed(
        &hunt(&workspace, walrus, PYTHON, "PATH", path),
        "newer-python",
    );
    assert_gave_up(
        &hunt(&workspace, walrus, PYTHON, "BANRYE_PYTHON", old),
        "Python 3.8",
    );
}
