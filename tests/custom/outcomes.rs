//! Each doubt, in each command and report format.

use serde_json::Value;

use crate::common::{self, Workspace, json, stdout};
use crate::{assert_says, text};

const ECHO: &str = "print(input())";
const SPEC: &str = "N\n1 <= N <= 3\n";
const SPINS: &str = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass\nprint(input())";

/// A problem folder with one solution, whose result is in doubt.
struct Scenario {
    doubt: &'static str,
    suspected: Option<&'static str>,
    /// What the doubt's text says would decide it.
    advice: &'static str,
    solution: &'static str,
    /// They add to, or replace, a spec and a right program that echo a number. An empty one is left out.
    files: &'static [(&'static str, &'static str)],
    commands: &'static [&'static str],
}

const ALL: &[&str] = &["test", "hunt", "shrink --input two.txt"];

const SCENARIOS: &[Scenario] = &[
    Scenario {
        doubt: "legality",
        suspected: Some("wrong-answer"),
        advice: "\"N is even.\"",
        solution: "print(int(input()) // 2 * 2)",
        files: &[("spec.txt", "N\n1 <= N <= 3\nunchecked: N is even.\n")],
        // A test, or an input that the user gives, is legal.
        commands: &["hunt"],
    },
    Scenario {
        doubt: "legality",
        suspected: Some("runtime-error"),
        advice: "fails on it too",
        solution: "print(2 // (int(input()) - 1))",
        files: &[
            ("correct_a.py", ""),
            ("brute.py", "print(int(2 / (int(input()) - 1)))"),
        ],
        commands: &["hunt"],
    },
    Scenario {
        doubt: "several-answers",
        suspected: Some("wrong-answer"),
        advice: "--checker",
        solution: "print(-int(input()))",
        files: &[
            ("spec.txt", "N\n1 <= N <= 3\nseveral answers: yes\n"),
            ("1.in", "2\n"),
        ],
        commands: ALL,
    },
    Scenario {
        doubt: "near-limit",
        suspected: Some("time-limit"),
        advice: "--strict-time",
        solution: SPINS,
        files: &[
            ("spec.txt", "N\n2 <= N <= 2\ntime limit: 0.25 s\n"),
            ("1.in", "2\n"),
        ],
        commands: ALL,
    },
    Scenario {
        doubt: "tolerance",
        suspected: Some("wrong-answer"),
        advice: "--tolerance",
        solution: "print(f'{int(input()) / 7:.7f}')",
        files: &[
            ("correct_a.py", "print(f'{int(input()) / 7:.10f}')"),
            ("1.in", "2\n"),
        ],
        commands: ALL,
    },
    Scenario {
        doubt: "nothing-compared",
        suspected: None,
        advice: "--brute",
        solution: "print('banana')",
        files: &[("correct_a.py", ""), ("1.in", "2\n")],
        commands: ALL,
    },
    Scenario {
        doubt: "nothing-compared",
        suspected: None,
        advice: "printed nothing",
        solution: "class Solution: pass",
        files: &[("correct_a.py", "class Solution: pass"), ("1.in", "2\n")],
        commands: ALL,
    },
    Scenario {
        doubt: "nothing-compared",
        suspected: Some("wrong-answer"),
        advice: "printed nothing",
        solution: ECHO,
        files: &[("correct_a.py", "class Solution: pass"), ("1.in", "2\n")],
        commands: ALL,
    },
];

impl Scenario {
    fn workspace(&self) -> Workspace {
        let workspace = Workspace::new();
        let usual = [("spec.txt", SPEC), ("correct_a.py", ECHO)];
        let kept = (usual.iter()).filter(|usual| self.files.iter().all(|own| own.0 != usual.0));
        for (name, contents) in kept.chain(self.files).filter(|file| !file.1.is_empty()) {
            workspace.write(format!("p/{name}"), contents);
        }
        workspace.write("my.py", self.solution);
        workspace.write("two.txt", "2\n");
        workspace
    }

    fn arguments(&self, command: &str) -> String {
        let has_brute = self.files.iter().any(|file| file.0 == "brute.py");
        let brute = if has_brute { "--brute p/brute.py" } else { "" };
        let budget = if command == "test" {
            ""
        } else {
            "--seed 1 --jobs 1 --cases"
        };
        let cases = match (command, self.doubt) {
            ("test", _) => "",
            (_, "near-limit") => "1",
            _ => "12",
        };
        format!("{command} my.py --problem p {brute} {budget} {cases}")
    }

    #[track_caller]
    fn assert_is_in(&self, report: &Value) {
        assert_eq!(report["verdict"], "undecided", "{report:#}");
        assert_eq!(report["suspected"].as_str(), self.suspected, "{report:#}");
        assert_eq!(report["input"].is_string(), self.suspected.is_some());
        assert_eq!(report["doubts"][0]["id"], self.doubt, "{report:#}");
        assert_says(text(&report["doubts"][0]["text"]), &[self.advice]);
    }
}

#[track_caller]
fn run(workspace: &Workspace, arguments: &str, status: i32) -> std::process::Output {
    let output = (workspace
        .banrye()
        .args(arguments.split_whitespace())
        .output())
    .unwrap();
    let said = stdout(&output) + &common::stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{arguments}\n{said}");
    output
}

#[test]
fn each_doubt_makes_each_command_undecided() {
    if !common::installed("python3") {
        return;
    }
    for scenario in SCENARIOS {
        let workspace = scenario.workspace();
        for command in scenario.commands {
            let arguments = scenario.arguments(command);
            scenario.assert_is_in(&json(&run(
                &workspace,
                &format!("{arguments} --format json"),
                3,
            )));
            let shown = stdout(&run(
                &workspace,
                &format!("{arguments} --undecided pass"),
                0,
            ));
            assert_says(shown, &["Undecided", "To decide: ", scenario.advice]);
        }
    }
}

#[test]
fn each_doubt_is_in_each_report_of_check_and_merge() {
    if !common::installed("python3") {
        return;
    }
    for scenario in SCENARIOS {
        let workspace = scenario.workspace();
        let check = scenario.arguments("check") + " --allow-partial-sandbox --corpus corpus --save";
        let report = run(&workspace, &format!("{check} --format json"), 3);
        workspace.write("report.json", &report.stdout);
        assert_is_in_each_report(&workspace, scenario);
    }
}

#[test]
fn a_vote_fails_nobody_and_passes_nobody() {
    if !common::installed("python3") {
        return;
    }
    let scenario = Scenario {
        doubt: "vote",
        suspected: Some("wrong-answer"),
        advice: "other.py, same.py printed",
        solution: ECHO,
        files: &[("correct_a.py", "")],
        commands: &[],
    };
    let workspace = scenario.workspace();
    workspace.write("other.py", "print(min(2, int(input())))");
    workspace.write("same.py", "print(min(int(input()), 2))");
    let check = scenario.arguments("check other.py same.py");
    let report = run(
        &workspace,
        &format!("{check} --allow-partial-sandbox --corpus corpus --save --format json"),
        3,
    );
    assert_eq!(
        json(&report)["summary"],
        serde_json::json!({"undecided": 3})
    );
    workspace.write("report.json", &report.stdout);
    assert_is_in_each_report(&workspace, &scenario);
}

/// `report.json` is from `check --save`, and its first solution is the scenario's.
fn assert_is_in_each_report(workspace: &Workspace, scenario: &Scenario) {
    let saved = std::fs::read(workspace.path().join("report.json")).unwrap();
    let merged = json(&run(workspace, "merge report.json --format json", 3));
    for report in [serde_json::from_slice(&saved).unwrap(), merged] {
        scenario.assert_is_in(&report["solutions"][0]);
        assert_eq!(report["solutions"][0]["standing"], "undecided");
    }
    assert!(
        !workspace.path().join("corpus/p").exists(),
        "a suspect was saved"
    );
    for (format, sign) in [
        ("text", " undecided."),
        ("junit", "<skipped"),
        ("html", "class=\"unjudged\""),
        ("markdown", "| Undecided"),
        ("github", "::warning file=my.py"),
    ] {
        let shown = run(
            workspace,
            &format!("merge report.json --format {format}"),
            3,
        );
        assert_says(stdout(&shown), &[sign, scenario.advice.trim_matches('"')]);
    }
    workspace.write("banrye.toml", "undecided = \"fail\"");
    run(workspace, "merge report.json", 1);
    run(workspace, "merge report.json --undecided pass", 0);
}

#[test]
fn a_proved_failure_goes_before_a_smaller_suspect_and_only_it_is_saved() {
    if !common::installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("brute.py", ECHO);
    workspace.write(
        "spec.txt",
        "N\n1 <= N <= 50  # guess: no lower bound; safe if N >= 5\n",
    );
    let hunt =
        "hunt my.py --brute brute.py --spec spec.txt --seed 1 --cases 200 --save --format json";

    workspace.write("my.py", "n = int(input())\nprint(n if n > 1 else 0)");
    assert_eq!(json(&run(&workspace, hunt, 3))["input"], "1\n");
    assert!(!workspace.path().join("test").exists());

    workspace.write("my.py", "n = int(input())\nprint(n if n % 8 > 1 else 0)");
    let report = json(&run(&workspace, hunt, 1));
    assert_eq!(
        (&report["input"], &report["legality"]),
        (&"8\n".into(), &"spec".into())
    );
    assert_eq!(report["doubts"], Value::Array(Vec::new()));
    assert!(workspace.path().join("test").exists());
}

#[test]
fn one_solution_without_answers_does_not_hold_up_a_check_of_others() {
    if !common::installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("known/1.in", "2\n");
    workspace.write("known/1.out", "2\n");
    workspace.write("unknown/spec.txt", SPEC);
    workspace.write("src/a.py", ECHO);
    workspace.write("src/b.py", ECHO);
    workspace.write(
        "banrye.toml",
        "[problems]\n\"src/a.py\" = \"known\"\n\"src/b.py\" = \"unknown\"",
    );
    let report = run(
        &workspace,
        "check src --cases 8 --allow-partial-sandbox --format json",
        0,
    );
    assert_eq!(
        json(&report)["summary"],
        serde_json::json!({"undecided": 1, "passes": 1})
    );
}

#[test]
fn no_test_over_a_stated_limit_is_called_passed() {
    if !common::installed("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.write("my.py", SPINS);
    for name in ["1.in", "1.out", "2.in", "2.out"] {
        workspace.write(format!("test/{name}"), &name[..1]);
    }
    let report = json(&run(
        &workspace,
        "test my.py --time-limit 0.25 --format json",
        3,
    ));
    assert_eq!(
        [0, 1].map(|at| text(&report["tests"][at]["verdict"])),
        ["undecided"; 2]
    );
}
