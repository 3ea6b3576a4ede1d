//! Solutions that name a file on their author's machine.

use super::*;

#[test]
fn c_reads_and_writes_fixed_files() {
    let body = "int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n);";
    let program = |setup: &str| format!("#include <stdio.h>\nint main() {{\n{setup}\n{body} }}");
    assert_doubles(
        "a.c",
        program(r#"freopen("C:\\Users\\me\\in.txt", "r", stdin);"#),
        &["line 3 reads"],
    );
    let usaco = r#"freopen("lightson.in", "r", stdin); freopen("lightson.out", "w", stdout);"#;
    assert_doubles("a.c", program(usaco), &["lightson.in", "lightson.out"]);
    let joined = "#define NAME \"lightson\"\nfreopen(NAME \".in\", \"r\", stdin); freopen(NAME \".out\", \"w\", stdout);";
    assert_doubles("a.c", program(joined), &["reads", "writes"]);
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
            &["line 2 reads"],
        );
    }
}

#[test]
fn java_reads_from_its_project_folder() {
    let source = r#"class Main { public static void main(String[] a) throws Exception {
        System.setIn(new java.io.FileInputStream("src\\week1\\input.txt"));
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }"#;
    assert_doubles("Main.java", source, &["line 2 reads"]);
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
        assert_doubles("a.js", program(path), &["line 1 reads"]);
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
