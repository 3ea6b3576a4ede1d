//! `solve`, `validate`, `gen` and `problems`.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::common::{Workspace, shared_data, stderr, stdout};
use crate::{MAZE, assert_has, run};

#[test]
fn typed_inputs_give_their_results_or_name_the_cause() {
    let Some(folder) = shared_data("typed") else {
        return;
    };
    let causes = [
        (
            "fire-short-row.txt",
            "line 4, column 5: this row has 4 cells, not 5",
        ),
        (
            "fire-sizes-swapped.txt",
            "the sizes are swapped: the grid fits `4 5`, not `5 4`",
        ),
        ("fire-two-jihoons.txt", "line 4, column 2: a second J"),
        (
            "fire-other-problem.txt",
            "this is an input of building-fire (5427)",
        ),
        (
            "keys-dollars-collapsed.txt",
            "line 3, column 4: this row has 3 cells, not 4",
        ),
        (
            "keys-no-key-line.txt",
            "line 5, column 1: expected the keys held (lower-case letters) or `0`",
        ),
        ("keys-too-small.txt", "h is 1, the least is 2"),
        (
            "lights-zero-based.txt",
            "line 2, column 1: x is 0, the least is 1",
        ),
        (
            "lights-too-few-switches.txt",
            "M is 4, but the switches end after 2",
        ),
    ];
    let workspace = Workspace::new();
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, problem, result] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (solve, input) = (
            format!("solve {problem}"),
            fs::read(folder.join(file)).unwrap(),
        );
        if result.starts_with("error:") {
            let (_, cause) = causes.iter().find(|(name, _)| *name == file).expect(file);
            assert_has(&stderr(&run(&workspace, &solve, input, 2)), cause);
        } else {
            let output = stdout(&run(&workspace, &solve, input, 0));
            assert!(
                output.split_whitespace().eq(result.split(' ')),
                "{file}: {output}"
            );
        }
    }
}

#[test]
fn a_legal_input_is_solved_in_silence_from_a_file_or_a_pipe() {
    let workspace = Workspace::new();
    workspace.write("미로.txt", MAZE);
    for arguments in [
        "solve fire",
        "solve 4179 -",
        "solve FIRE 미로.txt",
        "solve 불! --reference",
    ] {
        let output = run(&workspace, arguments, MAZE, 0);
        assert_eq!(
            (stdout(&output).as_str(), stderr(&output).as_str()),
            ("3\n", "")
        );
    }
    assert_has(
        &stderr(&run(&workspace, "solve fire missing.txt", "", 2)),
        "missing.txt",
    );
    assert_has(
        &stderr(&run(&workspace, "solve tetris", "", 2)),
        "lights (11967)",
    );
}

#[test]
fn only_a_wrong_claimed_answer_gets_a_warning() {
    let workspace = Workspace::new();
    let right = stderr(&run(&workspace, "solve fire", format!("{MAZE}ans: 3"), 0));
    assert!(
        right.contains("forgiven") && !right.contains("warning"),
        "{right}"
    );
    let wrong = run(&workspace, "solve fire", format!("{MAZE}ans: 4"), 0);
    assert_eq!(stdout(&wrong), "3\n");
    assert_has(&stderr(&wrong), "4, differs from the right one, 3");
}

#[test]
fn each_of_several_inputs_is_answered_and_compared() {
    let text = format!("{MAZE}\n1 1\nJ\n정답: 1\n출력: 5\n\n{MAZE}\n4\n");
    let output = run(&Workspace::new(), "solve fire", text, 0);
    assert_eq!(stdout(&output), "3\n1\n3\n");
    assert_eq!(stderr(&output).matches("warning").count(), 1);
    assert_has(
        &stderr(&output),
        "under case 3, 4, differs from the right one, 3",
    );
}

#[test]
fn validate_forgives_nothing() {
    let workspace = Workspace::new();
    assert_has(&stdout(&run(&workspace, "validate fire", MAZE, 0)), "4 × 5");
    let crlf = MAZE.replace('\n', "\r\n");
    assert_has(
        &stdout(&run(&workspace, "validate fire", crlf.as_str(), 1)),
        "line 1, column 4",
    );
    assert_has(
        &stdout(&run(&workspace, "validate fire --lang ko", crlf, 1)),
        "1번째 줄 4번째 칸",
    );
    run(&workspace, "validate fire", MAZE.trim_end(), 1);
    run(&workspace, "validate fire", "", 1);
}

#[test]
fn an_endless_input_is_refused_after_its_first_megabytes() {
    let cases = [
        (
            "solve fire",
            "100000 100000\n",
            "....",
            2,
            "R is 100000, the most is 1000",
        ),
        ("solve building-fire", "", "\0", 2, "not a text file"),
        (
            "solve building-fire",
            "1\n2 2\n@.\n",
            "..\n",
            2,
            "line 5, column 1",
        ),
        ("solve multi-fire", "", "y\n", 2, "expected the number T"),
        (
            "solve multi-fire",
            "1\n1 1\nJ\n",
            "y\n",
            2,
            "expected the end of the input",
        ),
        ("solve lights", "", " ", 2, "the input is empty"),
        (
            "corpus add lights",
            "2 1\n",
            "1 1 1 2\n",
            2,
            "more than the sizes announce",
        ),
        ("validate multi-fire", "", "y\n", 1, "line 1, column 1"),
    ];
    let workspace = Workspace::new();
    for (arguments, head, filling, status, cause) in cases {
        let mut command = workspace.process();
        command
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        pipe.write_all(head.as_bytes()).unwrap();
        let megabyte = filling.repeat((1 << 20) / filling.len());
        let refused = (0..8).any(|_| pipe.write_all(megabyte.as_bytes()).is_err());
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert!(refused, "{arguments} read 8 MB");
        assert_eq!(output.status.code(), Some(status));
        assert_has(&(stdout(&output) + &stderr(&output)), cause);
    }
}

#[test]
fn a_pasted_input_at_the_limit_is_read_to_its_end() {
    let rows =
        format!("J{}\r\n", ".".repeat(999)) + &format!("{}\r\n", "#".repeat(1000)).repeat(999);
    let output = run(
        &Workspace::new(),
        "solve fire",
        format!("1000 1000\r\n{rows}"),
        0,
    );
    assert_eq!(stdout(&output), "1\n");
}

#[test]
fn gen_prints_legal_inputs_that_a_seed_repeats() {
    let workspace = Workspace::new();
    let generate = |arguments: &str| stdout(&run(&workspace, &format!("gen {arguments}"), "", 0));
    for problem in banrye::Problem::all() {
        let name = problem.name();
        let input = generate(&format!("{name} --seed 7 --max-size 5"));
        assert_eq!(input, problem.generate(7, 5));
        run(&workspace, &format!("validate {name}"), input, 0);
        let (shape, input) = problem.extremes(7, 9).next().unwrap();
        assert_eq!(
            generate(&format!("{name} --seed 7 --max-size 9 --shape {shape}")),
            input
        );
        assert_has(
            &stdout(&run(&workspace, &format!("problems {name}"), "", 0)),
            shape,
        );
    }
    let unseeded = run(&workspace, "gen fire", "", 0);
    let flag = stderr(&unseeded).replace("note: ", "");
    assert_eq!(
        generate(&format!("fire {}", flag.trim())),
        stdout(&unseeded)
    );
    assert_has(
        &stderr(&run(&workspace, "gen keys --max-size 1", "", 2)),
        "the least side in keys is 2",
    );
    assert_has(
        &stderr(&run(&workspace, "gen keys --shape blob", "", 2)),
        "no shape `blob`",
    );
}

#[test]
fn problems_lists_names_numbers_and_titles() {
    let list = stdout(&run(&Workspace::new(), "problems", "", 0));
    let has_all = |line: &str| {
        ["keys", "9328", "열쇠"]
            .iter()
            .all(|part| line.contains(part))
    };
    assert!(list.lines().any(has_all), "{list}");
    assert_eq!(list.lines().count(), 1 + banrye::Problem::all().count());
}
