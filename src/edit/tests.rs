use super::Grammar::{C, Cpp, Java, Python};
use super::*;
use crate::findings::Legality;
use crate::problem::{Case, Input};

/// A whole program around one line.
fn program(grammar: Grammar, line: &str) -> String {
    match grammar {
        Python => format!(
            "mod = 998244353\nn, k = 1, 2\na = [n]\nfor i in range(n):\n    {line}\n    print(a[i])\n"
        ),
        Java => format!(
            "class Main {{ void f(int n, int k, int[] a, String s) {{\nwhile (n > 0) {{\n    {line}\n}} }} }}"
        ),
        C | Cpp => format!(
            "#define rep(i, n) for (int i = 0; i < n; i++)\nint n, k, a[9];\nint main() {{\n    {line}\n}}"
        ),
    }
}

fn hints(input: &str, expected: &str, output: &str) -> Hints {
    let case = Case {
        input: Input::made(input.to_owned(), Legality::Given),
        expected: Some(expected.into()),
        oracle_fault: None,
    };
    let mut hints = Hints::default();
    hints.add_failure(&case, output.as_bytes());
    hints
}

fn proposed(grammar: Grammar, line: &str) -> Vec<String> {
    let source = program(grammar, line);
    let hints = hints("100000 AtCoder\n", "Yes\n", "YES\n");
    let edits = propose(&Syntax::parse(grammar, &source), &hints, |_| true);
    let lines = edits.iter().map(|edit| edit.line(&source));
    let own = lines.filter(|(_, before, _)| before.trim() == line);
    own.map(|(.., after)| after.trim().to_owned()).collect()
}

#[test]
fn the_edits_that_people_make_are_proposed_as_they_would_write_them() {
    for (grammar, before, after) in [
        (Python, "if n < k: break", "if n <= k: break"),
        (Python, "if n < k: break", "if n < k: continue"),
        (Python, "if n < k: break", "if k != 0 and n < k: break"),
        (Python, "k = n * a[i]", "k = (n + 1) * a[i]"),
        (Python, "k = k - n", "k = (k - n) % mod"),
        (Python, "k = k - n", "k = max(0, k - n)"),
        (Python, "if 9 < k < n: break", "if 9 <= k < n: break"),
        (Python, "k = a[n] + 1", "k = n + 1"),
        (Python, "k = n // k", "k = (n + k - 1) // k"),
        (Python, "k = n + 1", "k = n"),
        (Python, "k = a[n]", "k = a[i]"),
        (Python, "print('YES')", "print('Yes')"),
        (Python, "k = n == 'Atcoder'", "k = n == 'AtCoder'"),
        (Python, "print(a)", "print(*a)"),
        (Python, "print(a)", ""),
        (Python, "if n: print(k)", "if n: print(k); exit()"),
        (Java, "int x = in.nextInt();", "long x = in.nextLong();"),
        (Java, "long x = n * k;", "long x = (long) n * k;"),
        (Java, "if (s == \"a\") n--;", "if (s.equals(\"a\")) n--;"),
        (Java, "if (a[0] = 1) n--;", "if (a[0] == 1) n--;"),
        (Java, "System.out.print(n);", "System.out.print(n + \" \");"),
        (Python, "k = a[n] + a[n]", "k = a[i] + a[i]"),
        (Python, "k = a[n - 1] + a[n - 1]", "k = a[n] + a[n]"),
        (Cpp, "k = a[n] + a[n];", "k = a[n + 1] + a[n + 1];"),
        (Python, "a[i] = n", "a[i] = max(a[i], n)"),
        (Python, "if n != a: break", "if n != len(a): break"),
        (
            Java,
            "if (n > k) { n--; }",
            "if (n > k) { n--; } else break;",
        ),
        (Python, "k = n + k * i", "k = (n + k) * i"),
        (Python, "k = pow(n, k)", "k = pow(k, n)"),
        (C, "printf(\"%d\", n);", "printf(\"%lld\", n);"),
        (C, "if (n) k++;", "if (n) { k++; return 0; }"),
        (C, "int sum; sum += n;", "int sum = 0; sum += n;"),
        (Cpp, "rep(j, n) k += a[j];", "rep(j, n - 1) k += a[j];"),
        (Cpp, "rep(j, n) k += a[n];", "rep(j, n) k += a[j];"),
    ] {
        assert!(
            proposed(grammar, before).contains(&after.to_owned()),
            "{before} -> {after}"
        );
    }
}

#[test]
fn the_plainer_of_two_equal_edits_comes_first() {
    let edits = proposed(Python, "if n < k: break");
    let place = |line: &str| edits.iter().position(|it| it == line).unwrap();
    assert!(place("if n <= k: break") < place("if n < k + 1: break"));
    assert!(place("if n < k + 1: break") < place("if k == 0 or n < k: break"));
}

#[test]
fn a_line_that_reads_the_input_is_edited_late() {
    let source = "n = int(input())\nk = len(range(n))\n";
    let edits = propose(&Syntax::parse(Python, source), &Hints::default(), |_| true);
    let place = |line: &str| {
        edits
            .iter()
            .position(|it| it.line(source).2 == line)
            .unwrap()
    };
    assert!(place("k = len(range(n)) + 1") < place("n = int(input()) + 1"));
}

#[test]
fn a_variable_is_not_widened_under_its_format() {
    let edits = proposed(C, "int x; scanf(\"%d\", &x);");
    assert!(
        !edits.iter().any(|line| line.contains("long x")),
        "{edits:?}"
    );
}

#[test]
fn any_text_gives_edits_of_one_line_and_no_panic() {
    let whole = program(
        Cpp,
        "if (é\"불\" < '불') rep(j, n) k += a[j] * 0x7fffffffffffffff; // \r",
    );
    let hints = hints("불 9223372036854775807", "불꽃", "물꽃");
    for (end, _) in whole.char_indices().step_by(5) {
        for grammar in [C, Cpp, Java, Python] {
            let (source, syntax) = (&whole[..end], Syntax::parse(grammar, &whole[..end]));
            Switch::new(&syntax).source(&[], &[]);
            for edit in propose(&syntax, &hints, |_| true) {
                let (_, before, after) = edit.line(source);
                assert_eq!(
                    edit.apply(source).len() + before.len(),
                    source.len() + after.len()
                );
            }
        }
    }
}

#[test]
fn a_compilers_error_names_the_edit_on_its_line() {
    for grammar in [C, Java] {
        let source = program(grammar, "n = 1;");
        let at = source.find("1;").unwrap();
        let edits = ["2", "3", "wrong"].map(|text| Edit::new(at..at + 1, text));
        let built = Switch::new(&Syntax::parse(grammar, &source)).source(&edits, &[0, 2]);
        let line = built.lines().position(|it| it.contains("wrong")).unwrap();
        let message = format!(
            "a.c:{}: error: no\n  3 | x\n/usr/a.h:{line}: note\na.c:{}: error",
            line + 1,
            line + 3
        );
        assert_eq!(Vec::from_iter(refused_edits(&built, &message)), [2]);
    }
}

#[test]
fn only_32_bit_types_and_their_conversions_are_widened() {
    let before = r#"typedef long long int ll; unsigned char c; unsigned u; vector<int> v;
int main(int argc, char **argv) { int a = int(u) %d; printf("%3d%%d int %lld", a, 1LL); }"#;
    let after = r#"typedef long long int ll; unsigned char c; __typeof__(0ULL) u; vector<__typeof__(0LL)> v;
int main(int argc, char **argv) { __typeof__(0LL) a = __typeof__(0LL)(u) %d; printf("%3lld%%d int %lld", a, 1LL); }"#;
    assert_eq!(
        Syntax::parse(Cpp, before).with_wider_integers().unwrap(),
        after
    );
}

#[test]
fn python_is_unbuffered_after_its_future_imports() {
    let flushed = |source| Syntax::parse(Python, source).with_flushed_output().unwrap();
    assert!(flushed("print(1)\n").ends_with("(line_buffering=True)\nprint(1)\n"));
    let text = flushed("from __future__ import annotations  # types\nprint(1)\n");
    assert!(text.starts_with("from __future__ import annotations; __import__"));
    assert!(text.ends_with("(line_buffering=True)  # types\nprint(1)\n"));
}

#[test]
fn a_small_infinity_is_raised_in_any_language() {
    for (grammar, source, is_raised) in [
        (Python, "INF = 999\n", true),
        (Python, "INF = 999 ** 9\n", false),
        (Python, "# INF = 999\n", false),
        (C, "#define INF 999\n", true),
        (Java, "class A { int inf = 999, b; }", true),
        (Cpp, "const INF: i32 = 999;\nfn main() {}", true),
        (Cpp, "package main\nconst inf = 999\nfunc main() {}", true),
    ] {
        let raised = is_raised.then(|| source.replace("999", "1000000001"));
        assert_eq!(
            Syntax::parse(grammar, source).with_larger_infinity(),
            raised,
            "{source}"
        );
    }
}

#[test]
fn only_locals_that_may_be_unset_are_filled() {
    let line = "int read, set, maybe, counts[9]; static int zero; cin >> read; set = 1; \
                if (n) maybe = zero; counts[0]++;";
    let (_, locals) = Syntax::parse(Cpp, &program(Cpp, line))
        .with_filled_locals()
        .unwrap();
    assert_eq!(
        Vec::from_iter(locals.iter().map(|it| (&*it.name, it.line))),
        [("maybe", 4), ("counts", 4)]
    );
}
