//! Files as people hand them in. Each doubles a number.

use encoding_rs::EUC_KR;
use rustix::process::{Resource, getrlimit};

use super::*;
use crate::executor::Request;
use crate::run::fresh::FreshRunner;

const C_MAIN: &str = "int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
const JAVA_MAIN: &str = "public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }";

#[test]
fn encodings_and_line_ends_need_no_warning() {
    let python = "# -*- coding: cp949 -*-\r\n# 불\r\nprint(int(input()) * len('불길'))\r\n";
    assert_doubles("4179. 불！.PY", EUC_KR.encode(python).0, &[]);
    let wide = format!("\u{feff}#include <stdio.h>\r\n// 불\r\n{C_MAIN}");
    assert_doubles(
        "wide.c",
        wide.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
        &[],
    );
    assert_doubles(
        "marked.js",
        "\u{feff}console.log(2 * require('fs').readFileSync(0, 'utf8'))",
        &[],
    );
}

#[test]
fn pasted_spaces_are_replaced_outside_strings_only() {
    let source =
        "if\u{a0}True:\n\u{a0}\u{a0}print(int(input())\u{200b} * len('\u{a0}'.encode()))\n";
    assert_doubles("blog.py", source, &["OddSpaces { line: 1 }"]);
}

#[test]
fn the_judges_symbols_are_defined() {
    assert_doubles(
        "judge.c",
        format!("#include <stdio.h>\n#if ONLINE_JUDGE && BOJ\n{C_MAIN}\n#endif\n"),
        &[],
    );
}

#[test]
fn other_standards_are_tried_in_turn() {
    let visit = format!(
        "#include <cstdio>\n#include <variant>\nusing namespace std;\nint visit[9];\nint f() {{ return visit[0]; }}\n{C_MAIN}"
    );
    assert_doubles("visit.cc", visit, &["C++14"]);
    assert_doubles(
        "new.cxx",
        format!("#include <cstdio>\nconsteval int f() {{ return 1; }}\n{C_MAIN}"),
        &["C++20"],
    );
    let rust = "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
        let n: u8 = s.trim().parse().unwrap(); for x in [n].into_iter() { println!(\"{}\", 2 * *x); } }";
    assert_doubles("불 old.rs", rust, &["Rust 2018"]);
}

#[test]
fn cpp_in_a_c_file_is_built_as_cpp() {
    if installed(Language::Cpp) {
        assert_doubles(
            "really.c",
            format!("#include <cstdio>\nusing namespace std;\n{C_MAIN}"),
            &["CppInCFile"],
        );
    }
}

#[test]
fn visual_studio_extensions_are_supplied() {
    let source = "#include \"stdafx.h\"\nvoid main() { char a, b[4];
        scanf_s(\"%c%s\", &a, 1, b, 4); __int64 n = 10 * (a - '0') + b[0] - '0';
        printf(\"%lld\\n\", 2 * n); if (n) return; }";
    for name in ["studio.c", "studio.cpp"] {
        assert_doubles(name, source, &["stdafx.h", "VoidMain", "scanf_s"]);
    }
}

#[test]
fn old_c_builds() {
    let source = "twice(n) { if (!n) return; return 2 * n; }\nmain() { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); return; }";
    assert_doubles("old.c", source, &["BareReturn"]);
}

#[test]
fn java_in_cp949_may_have_a_korean_class_name() {
    let source = format!("public class 불 {{ {JAVA_MAIN} }}");
    assert_doubles("Fire.java", EUC_KR.encode(&source).0, &["불"]);
}

#[test]
fn a_program_may_raise_its_stack_limit_and_share_memory() {
    let source = "import mmap, resource as r, sys\nr.setrlimit(r.RLIMIT_STACK, (int(sys.argv[1]),) * 2)\nmmap.mmap(-1, 1 << 20)[0] = 1\nprint(42)";
    if installed(Language::Python) {
        let own_limit = getrlimit(Resource::Stack)
            .maximum
            .map_or(-1, u64::cast_signed);
        let request = Request {
            arguments: &[own_limit.to_string()],
            ..Request::default()
        };
        let mut runner = FreshRunner::new(&program("raise.py", source)).unwrap();
        assert_prints(&runner.run(request, BOUNDS).unwrap(), "42");
    }
}

#[test]
fn the_whole_library_may_be_included_twice() {
    let source = format!(
        "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nstd::map<int, int> m;\n{C_MAIN}"
    );
    assert_doubles("whole.cpp", source, &[]);
}

#[test]
fn java_may_have_any_package_and_class() {
    assert_doubles(
        "BOJ 4179.java",
        format!("package 백준.골드;\npublic class 불 {{ {JAVA_MAIN} }}"),
        &["백준.골드", "불"],
    );
    let nested = format!(
        "import week1.Other.Node;\npublic class A {{ }}\nclass B {{ static class C {{ {JAVA_MAIN} }} }}"
    );
    assert_doubles("nested.java", nested, &["B$C", "import week1.Other.Node;"]);
}

#[test]
fn javascript_may_be_a_script_or_a_module() {
    assert_doubles(
        "return.js",
        "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'));\nreturn;\nconsole.log(0)",
        &[],
    );
    let module = "import fs from 'fs';\nconsole.log(2 * fs.readFileSync(0, 'utf8'))";
    assert_doubles("module.js", module, &["EsModule"]);
    assert_doubles("module.mjs", module, &[]);
    assert_doubles(
        "await.js",
        "for await (const n of process.stdin) console.log(2 * n)",
        &["EsModule"],
    );
}

#[test]
fn node_loses_no_output_when_it_exits_at_once() {
    if installed(Language::Javascript) {
        let program = program("exit.js", "console.log('x'.repeat(500000)); process.exit()");
        assert_eq!(run(&program, "", BOUNDS).stdout.len(), 500_001);
    }
}

#[test]
fn standard_input_is_a_regular_file() {
    let source = "import mmap, os\nprint(int(mmap.mmap(0, os.fstat(0).st_size, prot=mmap.PROT_READ)[:]) + int(open('/dev/stdin').read()))";
    assert_doubles("mapped.py", source, &[]);
}

#[test]
fn recursion_may_go_deep() {
    let c = "#include <stdio.h>\nint f(int d) { volatile char a[64] = {0}; return d ? f(d - 1) + a[1] : 2; }
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * f(1000000)); }";
    assert_doubles("deep.c", c, &[]);
    let python =
        "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 29)
def f(d): return f(d - 1) if d else 2
threading.Thread(target=lambda: print(int(input()) * f(100000))).start()";
    assert_doubles("deep.py", python, &[]);
    assert_doubles("deep.pypy", python, &[]);
    assert_doubles(
        "deep.js",
        "const f = d => d ? f(d - 1) + 0 : 2; console.log(f(5e5) * require('fs').readFileSync(0, 'utf8'))",
        &[],
    );
    let java = "class Main { static int f(int d) { return d > 0 ? f(d - 1) : 2; } public static void main(String[] a) {
        System.out.println(f(1000000) * new java.util.Scanner(System.in).nextInt()); } }";
    assert_doubles("Deep.java", java, &[]);
}

/// Recent versions of Go cannot build without it.
#[test]
fn files_can_be_locked() {
    assert_doubles(
        "lock.py",
        "import fcntl\nfcntl.flock(0, fcntl.LOCK_SH)\nprint(2 * int(input()))",
        &[],
    );
}

#[test]
fn go_may_be_in_any_package() {
    let source =
        "package boj\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }";
    assert_doubles("불_test.go", source, &["GoPackage"]);
}

#[test]
fn kotlin_may_be_in_any_package() {
    assert_doubles(
        "불 1.kt",
        "package week.one\n\nfun main() = println(2 * readln().toInt())",
        &[],
    );
}
