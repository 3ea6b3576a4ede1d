//! What is said of failures that match no known mistake.

use crate::common::{Workspace, installed, repository};
use crate::fire_ending_in;

fn diagnosis(ending: &str, flags: &str) -> (String, String) {
    let workspace = Workspace::new();
    let report = workspace.hunt(
        fire_ending_in(&workspace, ending),
        &format!("--cases 3000 --seed 1 {flags}"),
    );
    let field = |name: &str| {
        report["diagnosis"][name]
            .as_str()
            .unwrap_or_else(|| panic!("{report:#}"))
            .to_owned()
    };
    (field("id"), field("text"))
}

#[test]
fn debugging_lines_around_a_right_answer_are_named_as_the_trouble() {
    assert_eq!(
        diagnosis("print(*grid, sep='\\n')\nprint(answer)", "").0,
        "extra-output"
    );
}

#[test]
fn debugging_lines_around_a_wrong_answer_are_not() {
    assert_ne!(
        diagnosis("print(*grid, sep='\\n')\nprint(1)", "").0,
        "extra-output"
    );
}

#[test]
fn a_constant_offset_is_observed() {
    let (id, text) = diagnosis(
        "print(answer if answer == 'IMPOSSIBLE' else answer - 7)",
        "",
    );
    assert_eq!(id, "observed-always-too-low");
    assert!(text.contains("7 too low"), "{text}");
}

#[test]
fn a_property_of_the_failing_inputs_is_observed() {
    let (id, text) = diagnosis("print(answer if rows == columns else 'x')", "");
    assert!(
        id.starts_with("observed-only-") && text.contains("on none of"),
        "{id}: {text}"
    );
}

/// This mistake is rare and blind to shape, but the mutants of a tall counterexample are all tall.
#[test]
fn what_mutants_inherit_from_one_failure_is_no_pattern() {
    if !installed("gcc") {
        return;
    }
    let file = repository("tests/solutions/keys/wrong/fixed-passes.c");
    let report = Workspace::new().hunt(file, "--problem keys --cases 3000 --seed 1");
    assert_eq!(report["verdict"], "wrong-answer");
    let id = report["diagnosis"]["id"].as_str().unwrap_or_default();
    assert!(!id.contains("-than-") && !id.contains("square"), "{id}");
}

#[test]
fn a_failure_above_a_size_is_observed() {
    assert_eq!(
        diagnosis("print(answer if rows < 23 else 'x')", "--max-size 30").0,
        "observed-only-above-a-size"
    );
}
