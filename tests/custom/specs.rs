//! Problems given by a spec, or by samples alone.

use crate::common::{Workspace, installed, stderr, stdout};
use crate::{assert_says, refusal, text, warning_ids};

const SPEC: &str = "--brute brute.py --spec spec.txt --seed 1 --jobs 1";
const READ: &str = "input()\na = list(map(int, input().split()))\n";

/// The sum of a list.
fn lists() -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write(
        "spec.txt",
        "N\nA_1 ... A_N\n\n1 ≤ N ≤ 3,000\n1 \\leq A_i \\leq 10^9\n",
    );
    workspace.write("brute.py", format!("{READ}print(sum(a))"));
    workspace.write("no_repeats.py", format!("{READ}print(sum(set(a)))"));
    installed("python3").then_some(workspace)
}

fn run(workspace: &Workspace, arguments: &str, stdin: &str, status: i32) -> String {
    let mut command = workspace.banrye();
    let output = command
        .args(arguments.split(' '))
        .write_stdin(stdin)
        .output()
        .unwrap();
    let said = stdout(&output) + &stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
    said
}

#[test]
fn a_spec_alone_gives_the_smallest_legal_counterexample() {
    let Some(workspace) = lists() else { return };
    let report = workspace.hunt("no_repeats.py", &format!("{SPEC} --cases 300"));
    assert_eq!(report["input"], "2\n1 1\n");
    // A list of one element has too many values to try them all, so that is no proof.
    assert_eq!(
        (&report["legality"], &report["smallest"]),
        (&"spec".into(), &false.into())
    );
    assert_eq!(warning_ids(&report), [""; 0]);
}

#[test]
fn numbers_come_down_even_when_the_failure_depends_on_a_remainder() {
    let Some(workspace) = lists() else { return };
    workspace.write(
        "odd.py",
        format!("{READ}print(sum(a) + (a[-1] % 2 == 0 and a[-1] > 1000))"),
    );
    assert_eq!(
        workspace.hunt("odd.py", &format!("{SPEC} --cases 300"))["input"],
        "1\n1002\n"
    );
}

#[test]
fn a_constant_in_the_source_leads_to_its_failure() {
    let Some(workspace) = lists() else { return };
    workspace.write(
        "magic.py",
        format!("{READ}print(sum(x for x in a if x != 271828))"),
    );
    assert_eq!(
        workspace.hunt("magic.py", &format!("{SPEC} --cases 2000 --max-size 9"))["input"],
        "1\n271828\n"
    );
}

#[test]
fn above_what_the_brute_force_can_answer_the_solution_runs_alone() {
    let Some(workspace) = lists() else { return };
    workspace.write("spec.txt", "N\n1 <= N <= 10^9\n");
    workspace.write(
        "brute.py",
        "n = int(input())\nif n > 1000: raise MemoryError\nprint(n)",
    );
    workspace.write("right.py", "print(input())");
    let report = workspace.hunt("right.py", &format!("{SPEC} --cases 40"));
    assert_eq!(
        (&report["verdict"], warning_ids(&report)),
        (&"none-found".into(), vec!["unanswered-inputs"])
    );
    workspace.write("crash.py", "n = int(input())\nassert n < 50000\nprint(n)");
    let report = workspace.hunt("crash.py", &format!("{SPEC} --cases 40"));
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&"runtime-error".into(), &"50000\n".into())
    );
    assert!(report["expected"].is_null() && report["oracle"].is_null());
}

#[test]
fn a_validator_that_rejects_most_attempts_gets_repaired_inputs_or_a_clear_word() {
    let Some(workspace) = lists() else { return };
    workspace.write(
        "valid.py",
        format!("{READ}assert len(a) > 1 and max(a) == 2 * min(a), 'twice'"),
    );
    workspace.write("s/1.in", "2\n4 8\n");
    let report = workspace.hunt(
        "no_repeats.py",
        &format!("{SPEC} --cases 200 --max-size 8 --validator valid.py --samples s"),
    );
    assert_eq!(report["legality"], "validator");
    assert_eq!(
        text(&report["input"]).split_whitespace().count(),
        4,
        "{report:#}"
    );
    assert!(warning_ids(&report).contains(&"validator-rejects-most"));
    workspace.write("valid.py", "raise SystemExit('never')");
    let said = refusal(
        &workspace,
        "no_repeats.py --brute brute.py --spec spec.txt --validator valid.py",
    );
    assert_says(said, &["no input made from the spec is legal", "never"]);
}

#[test]
fn a_spec_that_is_wrong_is_refused_with_its_line() {
    let Some(workspace) = lists() else { return };
    let hunt = "brute.py --brute brute.py --spec spec.txt";
    workspace.write("1.in", "1\n0\n");
    assert_says(
        refusal(&workspace, &format!("{hunt} --samples 1.in")),
        &["spec.txt", "1.in", "line 2"],
    );
    workspace.write("spec.txt", "N\n\nN is rather large\n");
    assert_says(refusal(&workspace, hunt), &["spec.txt: line 3"]);
}

#[test]
fn samples_alone_give_a_guess_that_never_fails_a_check() {
    let Some(workspace) = lists() else { return };
    workspace.write("s/1.in", "4\n3 9 1 7\n");
    workspace.write("s/2.in", "3\n5 5 2\n");
    workspace.write("single.py", format!("{READ}print(sum(a) * (len(a) > 1))"));
    let flags = "--brute brute.py --samples s --seed 1 --jobs 1 --cases 100";
    let report = workspace.hunt("single.py", flags);
    assert_eq!(
        (&report["input"], &report["legality"]),
        (&"1\n1\n".into(), &"guessed".into())
    );
    assert_says(&report["draft"], &["A_1 ... A_N"]);
    let said = run(
        &workspace,
        &format!("check single.py {flags} --format json --allow-partial-sandbox"),
        "",
        3,
    );
    assert_says(
        said,
        &["\"suspected\":\"wrong-answer\"", "\"id\":\"legality\""],
    );
}

#[test]
fn every_command_takes_a_spec() {
    let Some(workspace) = lists() else { return };
    let input = run(&workspace, "gen spec.txt --seed 3 --max-size 4", "", 0);
    assert_says(
        run(&workspace, "validate spec.txt", &input, 0),
        &["A legal input"],
    );
    assert_says(
        run(&workspace, "validate spec.txt", "2\n1 0\n", 1),
        &["line 2, column 3"],
    );
    assert_says(
        run(
            &workspace,
            "solve spec.txt --brute brute.py",
            "Input:\r\n2\r\n3  4 \r\nOutput: 8",
            0,
        ),
        &["7\n", "8, differs"],
    );
    assert_says(
        run(&workspace, "problems spec.txt", "", 0),
        &["1024 MB", "gen --shape"],
    );
    let shrink = "shrink no_repeats.py --problem spec.txt --brute brute.py";
    assert_says(
        run(&workspace, shrink, "5\n70 8 900 8 31\n", 1),
        &["\n  2\n  1 1\n"],
    );

    let in_corpus = "spec.txt --brute brute.py --corpus kept";
    run(
        &workspace,
        &format!("corpus add {in_corpus} --name pair"),
        "2\n5 5\n",
        0,
    );
    run(
        &workspace,
        &format!("corpus add {in_corpus}"),
        "2\n5 0\n",
        2,
    );
    run(&workspace, &format!("corpus verify {in_corpus}"), "", 0);
    workspace.write("kept/custom/pair.out", "5\n");
    assert_says(
        run(&workspace, &format!("corpus verify {in_corpus}"), "", 1),
        &["the right one is `10`"],
    );
}

#[test]
fn gen_writes_a_numbered_test_set_up_to_the_limits_and_over_nothing() {
    let Some(workspace) = lists() else { return };
    let command = "gen spec.txt --brute brute.py --seed 1 --count 6 --output t";
    run(&workspace, command, "", 0);
    let read = |name: &str| std::fs::read_to_string(workspace.path().join("t").join(name)).unwrap();
    assert_eq!([read("01.in"), read("01.out")], ["1\n1\n", "1\n"]);
    let largest = read("06.in");
    let sum: u64 = largest
        .split_whitespace()
        .skip(1)
        .map(|word| word.parse::<u64>().unwrap())
        .sum();
    assert!(largest.starts_with("3000\n") && read("06.out") == format!("{sum}\n"));
    assert_says(run(&workspace, command, "", 2), &["exists"]);
}
