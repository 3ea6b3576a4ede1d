//! Solutions that name a file on their author's machine.

use super::*;

#[test]
fn c_reads_and_writes_fixed_files() {
    let body = "int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n);";
    let program = |setup: &str| format!("#include <stdio.h>\nint main() {{\n{setup}\n{body} }}");
    assert_doubles(
        "a.c",
        program(r#"freopen("C:\\Users\\me\\in.txt", "r", stdin);"#),
        &["line: 3"],
    );
    let usaco = r#"freopen("lightson.in", "r", stdin); freopen("lightson.out", "w", stdout);"#;
    assert_doubles("a.c", program(usaco), &["lightson.in", "lightson.out"]);
    let joined = "#define NAME \"lightson\"\nfreopen(NAME \".in\", \"r\", stdin); freopen(NAME \".out\", \"w\", stdout);";
    assert_doubles("a.c", program(joined), &["ReadsFile", "WritesFile"]);
    let unused = "// freopen(\"a.txt\", \"r\", stdin);\n#ifndef ONLINE_JUDGE\nfreopen(\"b.txt\", \"r\", stdin);\n#endif";
    assert_doubles("a.c", program(unused), &[]);
}

#[test]
fn python_reads_from_any_folder() {
    for path in [
        "'input.txt'",
        "'../data/입력'",
        "'/Users/me/boj/4179.txt'",
        "os.path.dirname(__file__) + '/in.txt'",
        "f'{sys.path[0]}/in.txt'",
    ] {
        assert_doubles(
            "a.py",
            format!("import os, sys\nsys.stdin = open({path})\nprint(2 * int(input()))"),
            &["ReadsFile"],
        );
    }
}

#[test]
fn java_reads_from_its_project_folder() {
    let source = r#"class Main { public static void main(String[] a) throws Exception {
        System.setIn(new java.io.FileInputStream("src\\week1\\input.txt"));
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"#;
    assert_doubles("Main.java", source, &["ReadsFile"]);
}

#[test]
fn javascript_reads_beside_itself() {
    let program =
        |path: &str| format!("console.log(2 * require('fs').readFileSync({path}, 'utf8'))");
    for path in [
        "'./input.txt'",
        "__dirname + '/../input.txt'",
        "`${__dirname}/input.txt`",
        "require('path').join(__dirname, 'input.txt')",
    ] {
        assert_doubles("a.js", program(path), &["ReadsFile"]);
    }
    if cfg!(target_os = "linux") {
        assert_doubles(
            "a.js",
            program("process.platform === 'win32' ? '1.txt' : 0"),
            &[],
        );
        assert_doubles(
            "a.js",
            program("process.platform === 'linux' ? '/dev/stdin' : 'input.txt'"),
            &[],
        );
    }
}

#[test]
fn a_path_is_followed_through_variables_and_functions() {
    for setup in [
        "path = '/home/me/in.txt'\nsys.stdin = open(path)",
        "first: str = 'a/in.txt'\nsecond = first\nsys.stdin = open(second)",
        "def use(name):\n  sys.stdin = open(name)\nuse('data/1.in')",
    ] {
        assert_doubles(
            "a.py",
            format!("import sys\n{setup}\nprint(2 * int(input()))"),
            &["ReadsFile"],
        );
    }
    let chosen = "const path = process.argv[2]\n  ? '/dev/stdin'\n  : '../in.txt';\nconsole.log(2 * require('fs').readFileSync(path, 'utf8'))";
    assert_doubles("a.js", chosen, &["MayReadFile"]);
}

#[test]
fn a_literal_that_is_not_opened_stays_as_written() {
    let printed = "print(int(input()) * len('docs/a.txt'.split('/')))";
    assert_doubles("a.py", printed, &[]);
    assert_doubles(
        "a.py",
        format!("import sys\nsys.stdin = open('in.txt')\n{printed}"),
        &["in.txt"],
    );
    if cfg!(target_os = "linux") {
        assert_doubles(
            "a.py",
            "print(2 * int(input()) if 'Pid' in open('/proc/self/status').read() else 0)",
            &[],
        );
    }
}

#[test]
fn a_log_of_standard_error_is_not_the_output() {
    let source = "import sys\nsys.stderr = open('debug.out', 'w')\nprint('done', file=sys.stderr)\nprint(2 * int(input()))";
    assert_doubles("a.py", source, &[]);
    let source =
        r#"int main() { freopen("debug.out", "w", stderr); fputs("done", stderr); puts("42"); }"#;
    assert_doubles("a.c", format!("#include <stdio.h>\n{source}"), &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_test_of_the_platform_that_guards_a_file_hides_it() {
    let test = "const isLinux = process.platform === 'linux';";
    let read =
        |path| format!("{test}\nconsole.log(2 * require('fs').readFileSync({path}, 'utf8'))");
    assert_doubles("a.js", read("'test.txt'"), &["test.txt"]);
    assert_doubles("a.js", read("isLinux ? 0 : 'test.txt'"), &[]);
}

#[test]
fn unaided_a_program_gets_no_file_and_only_its_standard_output_counts() {
    if !installed(Language::Python) {
        return;
    }
    let body = "import os\nopen('run.out', 'w').write('log')\nprint(os.path.exists('in.txt'))";
    // The second does not compile without its repair.
    for source in [body.to_owned(), body.replace("import os", "import\u{a0}os")] {
        let aided = program("a.py", source);
        assert_prints(&run(&aided, "", BOUNDS), "log");
        let unaided = aided.unaided().unwrap().unwrap();
        assert_prints(&run(&unaided, "", BOUNDS), "False");
        assert!(unaided.unaided().unwrap().is_none());
    }
    assert!(program("a.py", "print(1)").unaided().unwrap().is_none());
}
