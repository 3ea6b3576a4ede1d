//! Corpus folders, problem folders, settings and `BANRYE_HOME`, as the release left them.

use std::fs;

use crate::common::{Workspace, stdout};
use crate::{copy_folder, fixture, repository, run, run_json};

#[test]
fn a_corpus_opens_whole_and_takes_more() {
    let workspace = repository();
    workspace.write("more.txt", "1 3\n#JF\n");
    run(
        &workspace,
        "corpus add fire more.txt --name tie-at-the-door",
        0,
    );
    run(&workspace, "corpus verify --corpus corpus", 0);
    let listed = stdout(&run(&workspace, "corpus list --corpus corpus", 0));
    for part in [
        "tie-at-the-door-2",
        "불이 먼저 번진다",
        "key-in-corner",
        "The key lies in a corner",
        "N = 3, M = 2",
    ] {
        assert!(listed.contains(part), "no {part:?} in:\n{listed}");
    }
    for end in ["in", "out", "why"] {
        let file = format!("corpus/fire/tie-at-the-door.{end}");
        let old = fs::read(fixture("repository").join(&file)).unwrap();
        assert_eq!(fs::read(workspace.path().join(file)).unwrap(), old);
    }

    workspace.write("corpus/keys/key-in-corner.out", "0\n");
    run(&workspace, "corpus verify --corpus corpus", 1);
}

#[test]
fn the_settings_choose_the_files_and_their_problems() {
    let listed = stdout(&run(&repository(), "check --list", 0));
    for (problem, file) in [
        ("lights", "solutions/lessons/11967.py"),
        ("fire", "solutions/week3/right.py"),
        ("problem", "solutions/sums/wrong.py"),
        ("collection/testcase/boj/1000", "solutions/plus.py"),
    ] {
        let has_row = listed
            .lines()
            .any(|row| row.split_whitespace().eq([problem, file]));
        assert!(has_row, "no {problem} for {file} in:\n{listed}");
    }
}

#[test]
fn a_problem_folder_works_as_a_folder_and_as_flags() {
    let workspace = repository();
    for problem in [
        "--problem ./problem",
        "--brute problem/correct_brute.py --gen problem/generator_random.py --validator problem/validator.py",
    ] {
        let arguments = format!("hunt problem/solution.py {problem} --seed 1 --jobs 1");
        let report = run_json(&workspace, &arguments, 1);
        for (field, value) in [
            ("verdict", "wrong-answer"),
            ("input", "1\n-1\n"),
            ("expected", "-1\n"),
            ("actual", "0\n"),
            ("oracle", "user"),
        ] {
            assert_eq!(report[field], value, "{report}");
        }
    }
}

#[test]
fn the_corpus_and_the_findings_in_the_home_folder_are_tried() {
    let workspace = Workspace::new();
    copy_folder(&fixture("home"), workspace.home());
    // Unlike the stored finding, this one is in no corpus.
    fs::write(
        workspace.home().join("findings/fire/0123456789ab.in"),
        "1 9\nF#.#J#.#F\n",
    )
    .unwrap();
    let right = fs::read_to_string(fixture("repository/solutions/week3/right.py")).unwrap();
    for rows in [r##"["#J#", "#.F"]"##, r#"["F#.#J#.#F"]"#] {
        let source = format!("{right}assert rows != {rows}\n").replace(
            "queue = [",
            "rows = [''.join(row) for row in grid]\nqueue = [",
        );
        workspace.write("4179.py", source);
        let report = run_json(
            &workspace,
            "hunt 4179.py --seed 1 --cases 50 --max-size 9",
            1,
        );
        assert_eq!(report["verdict"], "runtime-error");
        assert_eq!(report["tried"]["generated"], 0, "{report}");
    }
}
