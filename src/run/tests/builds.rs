//! What a build says, and what it can be asked for.

use super::*;
use crate::executor::{Executor, Request, RunnerKind, SourceLine};
use crate::home::Home;
#[cfg(target_os = "linux")]
use crate::run::build::Artifact;
use crate::run::fresh::FreshRunner;
use crate::run::testing::{build, builder, ready};
use crate::run::{Build, BuildOptions, Builder, ProcessExecutor, Sandbox};

fn rejection(name: &str, source: &str) -> String {
    match build(&builder(), name, source, &BuildOptions::default()).unwrap() {
        Build::Rejected(message) => message,
        Build::Ready(_) => panic!("{name} was built"),
    }
}

#[test]
fn compile_errors_have_the_users_file_name_and_line() {
    for (name, source, place) in [
        (
            "내 풀이.c",
            "\nint main() { puts(\"out of memory\") }",
            "내 풀이.c:2:",
        ),
        (
            "my_solution.cpp",
            "\nint main() { return x; }",
            "my_solution.cpp:2:",
        ),
        ("불.py", "\nif True print()", "\"불.py\", line 2"),
        (
            "불.java",
            "public class Fire {\nint a = \"\"; }",
            "불.java:2:",
        ),
        ("불.js", "\nlet let = (", "불.js:2"),
        ("불.rs", "\nfn main() { x }", "불.rs:2:"),
        ("불.go", "package main\nfunc main() { x() }", "불.go:2:"),
    ] {
        if can_build(name) {
            let message = rejection(name, source);
            assert!(
                message.contains(place) && !message.contains('/'),
                "{message}"
            );
        }
    }
}

#[test]
fn a_class_without_main_is_rejected() {
    if installed(Language::Java) {
        assert!(rejection("Solution.java", "class Solution { }").contains("no `main`"));
    }
}

#[test]
fn traces_have_the_users_file_name_and_line() {
    for (name, source, place) in [
        ("불.py", "\n[][0]", "File \"불.py\", line 2"),
        (
            "불.java",
            "class Main { public static void main(String[] a) {\na[0] = null; } }",
            "(불.java:2)",
        ),
        ("불.js", "\nnull.x", "(불.js:2:"),
        ("불.rs", "fn main() {\npanic!() }", "at 불.rs:2:"),
    ] {
        if can_build(name) {
            let outcome = run(&program(name, source), "", BOUNDS);
            assert!(
                matches!(outcome.end, End::Exited(1..)) && text(&outcome.stderr).contains(place),
                "{}",
                text(&outcome.stderr)
            );
        }
    }
}

#[test]
fn a_trace_from_node_ends_with_the_solutions_own_frame() {
    if installed(Language::Javascript) {
        let stderr = text(&run(&program("a.js", "null.x"), "", BOUNDS).stderr);
        assert!(stderr.ends_with("(a.js:1:6)"), "{stderr}");
    }
}

#[test]
fn an_unknown_extension_points_to_cmd() {
    let built = build(&builder(), "a.rb", "puts 1", &BuildOptions::default());
    assert!(matches!(built, Err(Error::Usage(message)) if message.contains("--cmd")));
}

#[test]
fn sanitizers_show_the_line() {
    if installed(Language::C) {
        let source = "#include <stdlib.h>
int main(int n, char **a) { int *volatile p = malloc(8);
return p[n + 1]; }";
        let executor =
            ProcessExecutor::new(&program("불.c", source), RunnerKind::Resident).unwrap();
        let mut sanitized = executor
            .variant(crate::executor::Variant::Sanitized)
            .unwrap();
        let report = crate::executor::undefined_behaviour(
            &mut *sanitized,
            crate::executor::Request::stdin(""),
        )
        .unwrap();
        let line = SourceLine {
            file: "불.c".into(),
            number: 3,
            code: "return p[n + 1]; }".into(),
        };
        assert_eq!(
            (&*report.fault, report.location),
            ("heap-buffer-overflow", Some(line))
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_that_was_built_with_sanitizers_runs() {
    if installed(Language::C) {
        let sanitized = program("a.c", "int main() { }")
            .sanitized()
            .unwrap()
            .unwrap();
        let Some(Artifact::Native { executable, .. }) = sanitized.artifact() else {
            panic!("C is native")
        };
        let command = builder().command(&format!("{executable:?}")).unwrap();
        assert_prints(&run(&command, "", BOUNDS), "");
    }
}

#[test]
fn a_home_that_a_class_path_cannot_hold_is_named() {
    if installed(Language::Java) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(&folder.path().join("a:b")).unwrap();
        let builder = Builder::new(&home, Sandbox::strongest()).unwrap();
        let source = "class Main { public static void main(String[] a) { } }";
        let message = unavailable(build(
            &builder,
            "Main.java",
            source,
            &BuildOptions::default(),
        ));
        assert!(
            message.contains("a:b") && message.contains("BANRYE_HOME"),
            "{message}"
        );
    }
}

#[test]
fn a_changed_header_makes_a_new_build() {
    if !installed(Language::Cpp) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let options = BuildOptions {
        headers: vec![folder.path().join("status.h")],
        ..BuildOptions::default()
    };
    for status in [4, 5] {
        std::fs::write(
            &options.headers[0],
            format!("int status() {{ return {status}; }}"),
        )
        .unwrap();
        let program = ready(build(
            &builder(),
            "a.cpp",
            "#include \"status.h\"\nint main() { return status(); }",
            &options,
        ));
        assert_eq!(run(&program, "", BOUNDS).end, End::Exited(status));
    }
}

#[test]
fn arguments_and_files_reach_the_program() {
    if installed(Language::Python) {
        let program = program("checker.py", "import sys\nprint(open(sys.argv[1]).read())");
        let request = Request {
            arguments: &["answer".to_owned()],
            files: &[("answer", b"42")],
            ..Request::default()
        };
        assert_prints(
            &FreshRunner::new(&program)
                .unwrap()
                .run(request, BOUNDS)
                .unwrap(),
            "42",
        );
    }
}

#[test]
fn a_command_may_be_a_program_or_a_shell_line() {
    let output = |line| run(&builder().command(line).unwrap(), "21\n", BOUNDS);
    assert_prints(&output("tr 12 24"), "42");
    assert_prints(&output("cat | tr 1 4 | rev"), "42");
    assert_prints(&output("sh -c 'read n; echo $((2 * n))'"), "42");
    assert!(
        matches!(builder().command("./absent x"), Err(Error::Unavailable(message)) if message.contains("./absent"))
    );
    assert!(matches!(builder().command("echo 'a"), Err(Error::Usage(_))));
}
