//! Programs that are slow on some inputs.

use crate::common::{self, Workspace};
use crate::{assert_says, warning_ids};

const LIST: &str = "N\nA_1 ... A_N\n1 <= N <= 200000\n1 <= A_i <= 10^9\n";

fn workspace(spec: &str, brute: &str, solution: &str) -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write("spec.txt", spec);
    workspace.write("brute.py", brute);
    workspace.write("my.py", solution);
    common::installed("python3").then_some(workspace)
}

fn hunt(workspace: &Workspace, flags: &str) -> serde_json::Value {
    workspace.hunt(
        "my.py",
        &format!("--brute brute.py --spec spec.txt --seed 1 {flags}"),
    )
}

#[test]
fn a_tiny_wrong_answer_goes_before_a_hang_or_a_flood() {
    for trouble in ["while n > 100: pass", "while n > 100: print(n)"] {
        let solution = format!("n = int(input())\n{trouble}\nprint(n if n != 3 else 0)");
        let Some(workspace) = workspace("N\n1 <= N <= 10^9\n", "print(input())", &solution) else {
            return;
        };
        let report = hunt(&workspace, "--cases 100");
        assert_eq!(
            (&report["verdict"], &report["input"]),
            (&"wrong-answer".into(), &"3\n".into())
        );
    }
}

#[test]
fn a_slow_input_waits_for_the_cheap_ones_at_any_number_of_jobs() {
    let solution = "n = int(input())\nwhile n > 10**6: pass\nprint(0 if 5000 < n < 10**6 else n)";
    let Some(workspace) = workspace("N\n1 <= N <= 10^9\n", "print(input())", solution) else {
        return;
    };
    for jobs in [1, 3] {
        let report = hunt(&workspace, &format!("--cases 300 --jobs {jobs}"));
        assert_eq!(
            (&report["verdict"], &report["input"]),
            (&"wrong-answer".into(), &"5001\n".into())
        );
    }
}

#[test]
fn steady_growth_shows_slowness_after_one_run_at_the_limit() {
    // Each step waits for a division, which takes the same time in every run.
    let solution = "int main() { static int a[200000]; int n; long long c = 0; scanf(\"%d\", &n);
        for (int i = 0; i < n; i++) scanf(\"%d\", a + i);
        volatile unsigned m = 1000003, h = 1;
        for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) c++, h = (3 * h + j) % m;
        printf(\"%lld\\n\", c); }";
    let brute = "n = int(input())\nprint(n * (n - 1) // 2)";
    let Some(workspace) = workspace(LIST, brute, "").filter(|_| common::installed("gcc")) else {
        return;
    };
    workspace.write("my.c", format!("#include <stdio.h>\n{solution}"));
    let report = workspace.hunt(
        "my.c",
        "--brute brute.py --spec spec.txt --seed 1 --jobs 1 --cases 200 --time-limit 1",
    );
    assert_eq!(report["verdict"], "time-limit");
    assert_says(
        &report["detail"],
        &["Stopped after the 1 s allowed", "grows steadily"],
    );
}

#[test]
fn a_given_time_binds_and_the_report_says_what_was_left() {
    let echo = "import time\ntime.sleep(0.1)\nprint(input())";
    let Some(workspace) = workspace(LIST, "print(input())", echo) else {
        return;
    };
    let report = hunt(&workspace, "--time 0.5 --jobs 1");
    assert_eq!(report["stopped"], "time");
    assert!(warning_ids(&report).contains(&"out-of-time"), "{report:#}");
    assert_says(&report["warnings"], &["of the inputs at the limits"]);
}

#[test]
fn a_pass_says_what_it_covered() {
    let Some(workspace) = workspace(
        "N\nA_1 ... A_N\n1 <= N <= 777\n1 <= A_i <= 9\n",
        "print(input())",
        "print(input())",
    ) else {
        return;
    };
    let report = hunt(&workspace, "--cases 3000");
    assert_says(&report["largest_compared"], &["777"]);
    let all = serde_json::json!({"inputs": 4 + 16 + 64 + 256, "max_side": 4, "max_value": 4});
    assert_eq!(report["exhausted"], all);
}

#[test]
fn a_slow_sample_waits_for_the_small_inputs_and_is_not_forgotten() {
    let solution = |small: &str| {
        format!(
            "import time\nn = int(input())\nif n == 777777: time.sleep(0.7); n = 0\nprint({small})"
        )
    };
    for (small, input, sample) in [("n % 3 and n", "3\n", false), ("n", "777777\n", true)] {
        let Some(workspace) = workspace("N\n1 <= N <= 10^9\n", "print(input())", &solution(small))
        else {
            return;
        };
        for (name, text) in [("1", "1\n"), ("2", "777777\n")] {
            workspace.write(format!("samples/{name}.in"), text);
            workspace.write(format!("samples/{name}.out"), text);
        }
        let report = hunt(&workspace, "--samples samples --cases 100");
        assert_eq!(report["input"], input);
        assert_eq!(
            report["detail"].to_string().contains("2.in"),
            sample,
            "{report:#}"
        );
    }
}

#[test]
fn a_program_that_is_slow_only_under_cpython_is_judged_under_pypy() {
    let solution = "import sys\nn = int(input())\nwhile n > 10**6 and 'PyPy' not in sys.version: pass\n\
                    print(n if n < 10**8 else 0)";
    let workspace = workspace("N\n1 <= N <= 10^9\n", "print(input())", solution);
    let Some(workspace) = workspace.filter(|_| common::installed("pypy3")) else {
        return;
    };
    let report = hunt(&workspace, "--cases 100 --time-limit 1");
    assert_eq!(report["language"], "pypy");
    assert_eq!(report["input"], "100000000\n");
    assert!(warning_ids(&report).contains(&"needs-pypy"), "{report:#}");

    for file in ["test/1.in", "test/1.out"] {
        workspace.write(file, "7000000\n");
    }
    let mut test = workspace.banrye();
    let passed = test
        .args(["test", "my.py", "--time-limit", "0.2"])
        .assert()
        .success();
    assert_says(common::stderr(passed.get_output()), &["PyPy"]);
}
