//! `banrye spec`.

use crate::common::{Workspace, stderr, stdout};

const STATEMENT: &str =
    "### 입력\n\n첫째 줄에 N(1 ≤ N ≤ 500)이 주어진다. 둘째 줄에 N개의 정수가 주어진다.\n";

fn spec(workspace: &Workspace, flags: &str) -> std::process::Output {
    let mut command = workspace.banrye();
    command
        .arg("spec")
        .args(flags.split_whitespace())
        .output()
        .unwrap()
}

#[test]
fn samples_alone_give_a_draft_of_guesses() {
    let workspace = Workspace::new();
    workspace.write("samples/1.in", "3 \r\n40 7 40\r\n");
    workspace.write("samples/2.in", "2\n15 15");
    let output = spec(&workspace, "--samples samples");
    assert_eq!(
        (output.status.code(), stderr(&output)),
        (Some(0), String::new())
    );
    assert_eq!(
        stdout(&output),
        "# guess: from the samples\nN\nA_1 ... A_N\n\n\
         1 <= N <= 30  # guess: from the samples\n\
         1 <= A_i <= 100  # guess: from the samples\n"
    );
}

#[test]
fn a_statement_saved_by_notepad_gives_its_bounds() {
    let workspace = Workspace::new();
    let utf16 = "\u{feff}".encode_utf16().chain(STATEMENT.encode_utf16());
    workspace.write(
        "README.md",
        utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    workspace.write("1.in", "3\n40 7 40\n");
    let with_sample = stdout(&spec(&workspace, "--statement README.md --samples 1.in"));
    let alone = stdout(&spec(&workspace, "--statement README.md"));
    for (draft, values) in [
        (
            with_sample,
            "1 <= A_i <= 40  # guess: from the samples; safe if 7 <= A_i <= 40\n",
        ),
        (alone, "1 <= A_i <= 100  # guess: nothing states this\n"),
    ] {
        assert!(
            draft.ends_with(&format!("N\nA_1 ... A_N\n\n1 <= N <= 500\n{values}")),
            "{draft}"
        );
    }
}

#[test]
fn what_gives_no_draft_is_an_error_that_says_why() {
    let workspace = Workspace::new();
    workspace.write("empty.in", "\n");
    workspace.write("other.md", "Nothing to see here.\n");
    for (flags, cause) in [
        ("", "--samples"),
        ("--samples missing.in", "missing.in"),
        ("--statement missing.md", "missing.md"),
        ("--samples empty.in", "are empty"),
        ("--statement other.md", "no description of the input"),
    ] {
        let output = spec(&workspace, flags);
        assert_eq!(
            (output.status.code(), stdout(&output)),
            (Some(2), String::new())
        );
        assert!(
            stderr(&output).contains(cause),
            "{flags}: {}",
            stderr(&output)
        );
    }
}
