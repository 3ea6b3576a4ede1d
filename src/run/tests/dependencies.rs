//! Headers, modules and libraries: those that are given, and those that are missing.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::executor::Request;
use crate::run::fresh::FreshRunner;
use crate::run::testing::{build, builder, builder_in, ready};
use crate::run::{Build, BuildOptions, Sandbox};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn including(folder: &TempDir) -> BuildOptions {
    BuildOptions {
        include_folders: vec![folder.path().to_owned()],
        ..BuildOptions::default()
    }
}

/// Each prints 42, given the files of [`library`].
const USERS: [(&str, &str, &str); 5] = [
    (
        "a.c",
        "#include <contest/all>\nint main() { printf(\"%d\", ANSWER); }",
        "contest/all",
    ),
    (
        "a.py",
        "from contest import answer\nprint(answer.VALUE)",
        "contest",
    ),
    ("a.js", "console.log(require('contest').value)", "contest"),
    (
        "a.rs",
        "mod answer;\nfn main() { print!(\"{}\", answer::VALUE) }",
        "answer",
    ),
    (
        "Main.java",
        "import contest.Answer;\nclass Main { public static void main(String[] a) { System.out.print(Answer.VALUE); } }",
        "contest.Answer",
    ),
];

fn library() -> TempDir {
    folder_with(&[
        (
            "contest/all",
            "#include <stdio.h>\n#include \"../contest/answer.h\"",
        ),
        ("contest/answer.h", "#define ANSWER 42"),
        ("contest/answer.py", "from .value import VALUE"),
        ("contest/value.py", "VALUE = 42"),
        ("contest/index.js", "exports.value = require('./answer')"),
        ("contest/answer.js", "module.exports = 42"),
        (
            "contest/Answer.java",
            "package contest; public class Answer { public static int VALUE = 42; }",
        ),
        ("answer.rs", "pub const VALUE: u8 = 42;"),
    ])
}

#[test]
fn an_include_folder_serves_headers_and_modules() {
    for (name, source, _) in USERS.into_iter().filter(|(name, ..)| can_build(name)) {
        let program = ready(build(&builder(), name, source, &including(&library())));
        assert_prints(&run(&program, "", BOUNDS), "42");
    }
}

#[test]
fn what_is_missing_is_named_and_is_no_verdict() {
    let others = [
        ("a.rs", "fn main() { reqwest::get(\"\"); }", "crate reqwest"),
        (
            "a.go",
            "package main\nimport \"example.test/heap\"\nfunc main() { heap.Init() }",
            "example.test/heap",
        ),
        ("a.py", "def main():\n  import absent\nmain()", "absent"),
    ];
    for (name, source, missing) in USERS
        .into_iter()
        .chain(others)
        .filter(|(name, ..)| can_build(name))
    {
        let built = build(&builder(), name, source, &BuildOptions::default());
        let ran = built
            .and_then(|built| FreshRunner::new(&ready(Ok(built)))?.run(Request::default(), BOUNDS));
        let message = unavailable(ran);
        assert!(
            message.contains(missing) && message.contains(" --"),
            "{message}"
        );
    }
    assert_doubles(
        "a.py",
        "try: import absent\nexcept ImportError: print(2 * int(input()))",
        &[],
    );
}

#[test]
fn a_module_that_the_program_makes_is_not_missing() {
    let source = "import sys, types\nsys.modules['kit'] = types.ModuleType('kit')\nimport kit\nprint(2 * int(input()))";
    assert_doubles("bundled.py", source, &[]);
}

#[test]
fn a_slip_in_a_standard_name_is_still_a_compile_error() {
    for (name, source) in [
        ("a.rs", "fn main() { io::stdin(); }"),
        (
            "a.go",
            "package main\nimport \"fmtt\"\nfunc main() { fmtt.Print() }",
        ),
    ] {
        if can_build(name) {
            let built = build(&builder(), name, source, &BuildOptions::default());
            assert!(matches!(built, Ok(Build::Rejected(_))), "{name}");
        }
    }
}

#[test]
fn only_a_helper_imports_its_siblings_and_none_hides_the_standard_library() {
    if !installed(Language::Python) {
        return;
    }
    let folder = folder_with(&[
        (
            "gen.py",
            "import heapq, util\nprint(heapq.nlargest(1, util.VALUES)[0])",
        ),
        ("util.py", "VALUES = [1, 42]"),
        ("heapq.py", "print('a solution about heaps')"),
    ]);
    let built = |imports_siblings| {
        let options = BuildOptions {
            imports_siblings,
            ..BuildOptions::default()
        };
        builder().build(&folder.path().join("gen.py"), &options)
    };
    assert_prints(&run(&ready(built(true)), "", BOUNDS), "42");
    let message = unavailable(built(false));
    assert!(
        message.contains("--include") && !message.contains("pip"),
        "{message}"
    );
}

#[test]
fn an_include_folder_gives_nothing_hidden_or_outside_it() {
    if !installed(Language::C) {
        return;
    }
    let parent = folder_with(&[
        ("outside.h", ""),
        ("lib/.git/config", ""),
        ("lib/plain.h", ""),
    ]);
    let lib = parent.path().join("lib");
    for (link, target) in [
        ("out.h", "../outside.h"),
        ("hidden.h", ".git/config"),
        ("in.h", "plain.h"),
    ] {
        std::os::unix::fs::symlink(target, lib.join(link)).unwrap();
    }
    let options = BuildOptions {
        include_folders: vec![lib],
        ..BuildOptions::default()
    };
    let built = |header| {
        build(
            &builder(),
            "a.c",
            format!("#include \"{header}\"\nint main() {{ }}"),
            &options,
        )
    };
    ready(built("in.h"));
    for header in ["../outside.h", "out.h", ".git/config", "hidden.h"] {
        assert!(unavailable(built(header)).contains(header));
    }
}

#[test]
fn the_fingerprint_follows_included_files_and_options() {
    if !installed(Language::C) {
        return;
    }
    let (folder, (name, source, _)) = (library(), USERS[0]);
    let (path, mut options) = (folder.path().join(name), including(&folder));
    fs::write(&path, source).unwrap();
    let fingerprint = |options: &BuildOptions| builder().fingerprint(&path, options).unwrap();
    let first = fingerprint(&options);
    fs::write(folder.path().join("contest/unused.h"), "").unwrap();
    assert_eq!(fingerprint(&options), first);
    fs::write(folder.path().join("contest/answer.h"), "#define ANSWER 7").unwrap();
    let second = fingerprint(&options);
    assert_prints(
        &run(&ready(builder().build(&path, &options)), "", BOUNDS),
        "7",
    );
    options.flags.add_trusted(Language::C, "-DLOCAL");
    assert!(first != second && second != fingerprint(&options));
}

#[test]
fn extra_flags_apply_but_never_cause_a_compile_error() {
    if !installed(Language::C) {
        return;
    }
    let mut options = BuildOptions::default();
    assert!(options.flags.add_untrusted(Language::C, "-DSTATUS=4"));
    assert!(
        !options
            .flags
            .add_untrusted(Language::C, "-fplugin=absent.so")
    );
    let built = |source| ready(build(&builder(), "a.c", source, &options));
    assert_eq!(
        run(&built("int main() { return STATUS; }"), "", BOUNDS).end,
        End::Exited(4)
    );
    let clashing = built("int STATUS = 5; int main() { return STATUS; }");
    assert_eq!(run(&clashing, "", BOUNDS).end, End::Exited(5));
    assert_eq!(
        warnings_of(&clashing),
        [r#"FlagsLeftOut { flags: ["-DSTATUS=4"] }"#]
    );
}

#[test]
fn a_failure_that_the_sandbox_causes_is_no_verdict() {
    if let Some(gap) = Sandbox::strongest().warnings().first() {
        return crate::skip::skip_without(crate::skip::Missing::KernelFeature(gap.id()));
    }
    for (name, source) in [
        ("folder.py", "import os\nos.mkdir('scratch')"),
        (
            "shared.c",
            "#include <sys/mman.h>\nint main() { *(char *)mmap(0, 300 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) = 1; }",
        ),
    ] {
        if can_build(name) {
            let ran = |sandbox| {
                let program = ready(build(
                    &builder_in(sandbox),
                    name,
                    source,
                    &BuildOptions::default(),
                ));
                FreshRunner::new(&program)?.run(Request::default(), BOUNDS)
            };
            assert_prints(&ran(Sandbox::off()).unwrap(), "");
            assert!(unavailable(ran(Sandbox::strongest())).contains("--no-sandbox"));
        }
    }
}
