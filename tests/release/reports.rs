//! JSON reports: the release's own still open, and today's have every field that those have.

use std::fs;
use std::mem::discriminant;

use serde_json::Value;

use crate::common::Workspace;
use crate::{copy_folder, fixture, repository, run, run_json, stored_report};

/// Asserts that `new` has all of `old`. Objects may have gained fields.
#[track_caller]
pub fn assert_includes(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (key, old) in old {
                let path = format!("{path}.{key}");
                let new = new.get(key).unwrap_or_else(|| panic!("{path} is lost"));
                assert_includes(new, old, &path);
            }
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            for (index, (new, old)) in new.iter().zip(old).enumerate() {
                assert_includes(new, old, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

/// Asserts that `new` has every field of `old`, with the same type.
#[track_caller]
pub fn assert_same_types(new: &Value, old: &Value, path: &str) {
    assert_eq!(discriminant(new), discriminant(old), "{path}: {new}");
    assert_eq!(new.is_u64(), old.is_u64(), "{path}: {new}");
    match (new, old) {
        // The keys of `trials` are data, not fields.
        (Value::Object(new), Value::Object(old)) if path.ends_with(".trials") => {
            assert!(old.is_empty() || !new.is_empty(), "{path} is empty");
            for (new, old) in new.values().zip(old.values()) {
                assert_same_types(new, old, path);
            }
        }
        (Value::Object(new), Value::Object(old)) => {
            for (key, old) in old {
                let path = format!("{path}.{key}");
                let new = new.get(key).unwrap_or_else(|| panic!("{path} is lost"));
                assert_same_types(new, old, &path);
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            for (new, old) in new.iter().zip(old) {
                assert_same_types(new, old, &format!("{path}[]"));
            }
        }
        _ => {}
    }
}

pub fn solutions(report: &Value) -> &[Value] {
    report["solutions"].as_array().unwrap()
}

pub fn solution<'a>(report: &'a Value, file: &Value) -> &'a Value {
    let found = solutions(report).iter().find(|each| each["file"] == *file);
    found.unwrap_or_else(|| panic!("{file} is not in {report}"))
}

/// The reports without the files that they are about.
fn reports_alone() -> Workspace {
    let workspace = Workspace::new();
    copy_folder(&fixture("reports"), workspace.path());
    workspace
}

#[test]
fn a_whole_report_opens_with_nothing_lost() {
    let workspace = reports_alone();
    let reopened = run_json(&workspace, "merge whole.json", 1);
    assert_includes(&reopened, &stored_report("whole"), "report");

    workspace.write("again.json", reopened.to_string());
    assert_eq!(run_json(&workspace, "merge again.json", 1), reopened);
}

#[test]
fn shards_merge_with_nothing_lost() {
    let arguments = "merge shard-2.json shard-1.json --no-spread";
    let mut merged = run_json(&reports_alone(), arguments, 1);
    let mut expected = stored_report("merged");
    // The last note is the one that `merge` adds, whose wording is free.
    for report in [&mut merged, &mut expected] {
        report["notes"].as_array_mut().unwrap().pop();
    }
    assert_includes(&merged, &expected, "report");
}

#[test]
fn shards_merged_beside_their_files_share_their_counterexamples() {
    let arguments = "merge reports/shard-1.json reports/shard-2.json";
    let merged = run_json(&repository(), arguments, 1);
    let whole = stored_report("whole");
    assert_includes(&merged["summary"], &whole["summary"], "summary");
    for old in solutions(&whole) {
        let new = solution(&merged, &old["file"]);
        for field in ["verdict", "standing", "input", "diagnosis", "detail"] {
            assert_includes(&new[field], &old[field], field);
        }
    }
    let right = "solutions/week3/right.py".into();
    for id in solution(&whole, &right)["trials"]
        .as_object()
        .unwrap()
        .keys()
    {
        assert_eq!(solution(&merged, &right)["trials"][id][0], "none-found");
    }
}

#[test]
fn a_stored_report_renders_in_every_format() {
    let workspace = reports_alone();
    for format in ["text", "junit", "html", "markdown", "github"] {
        let arguments = format!("merge whole.json --report {format}=out");
        run(&workspace, &arguments, 1);
        let rendered = fs::read_to_string(workspace.path().join("out")).unwrap();
        for part in [
            "solutions/week3/tie.py",
            "enter a cell in the same minute as the fire",
            "was never closed",
            "has no correct_",
        ] {
            let rendered = rendered.replace('\\', "");
            assert!(
                rendered.contains(part),
                "no {part:?} in {format}:\n{rendered}"
            );
        }
    }
}

#[test]
fn hunt_and_shrink_print_every_field() {
    let (workspace, old) = (repository(), stored_report("hunt"));
    workspace.write("tie.txt", "4 4\nF###\n.J.#\n#..#\n####\n");
    for command in ["hunt", "shrink -i tie.txt"] {
        let arguments = format!("{command} solutions/week3/tie.py --seed 3 --cases 150 -o out.txt");
        let new = run_json(&workspace, &arguments, 1);
        assert_same_types(&new, &old, command);
        for field in [
            "schema", "file", "problem", "seed", "verdict", "expected", "actual", "oracle",
            "language", "runner",
        ] {
            assert_eq!(new[field], old[field], "{field}");
        }
        assert_eq!(new["diagnosis"]["id"], old["diagnosis"]["id"]);
        let written = fs::read_to_string(workspace.path().join("out.txt")).unwrap();
        assert_eq!(new["input"], written);
        assert_eq!(written.len(), old["input"].as_str().unwrap().len());
    }
}

#[test]
fn check_prints_every_field_and_the_same_verdicts() {
    let workspace = repository();
    // The other tests cover what these would add, and each takes seconds.
    for slow in ["plus.py", "sums/wrong.py", "week3/tie.py", "week3/late.py"] {
        fs::remove_file(workspace.path().join("solutions").join(slow)).unwrap();
    }
    let (new, old) = (run_json(&workspace, "check", 1), stored_report("whole"));
    assert_same_types(&new["run"], &old["run"], "run");
    assert_same_types(&new["notes"], &old["notes"], "notes");
    assert_includes(&new["run"]["budget"], &old["run"]["budget"], "budget");
    assert_same_types(&new["summary"], &old["summary"], "summary");
    for field in ["schema", "skipped"] {
        assert_includes(&new[field], &old[field], field);
    }
    assert_eq!(solutions(&new).len(), solutions(&old).len() - 4);
    for new_row in solutions(&new) {
        let old_row = solution(&old, &new_row["file"]);
        // A later release may fill in what this one left null.
        let mut fields = old_row.as_object().unwrap().clone();
        fields.retain(|key, value| {
            assert!(new_row.get(key).is_some(), "{key} is lost in {new_row}");
            !value.is_null()
        });
        assert_same_types(new_row, &fields.into(), &old_row["file"].to_string());
        for field in ["file", "verdict", "standing", "expected_verdict", "oracle"] {
            assert_eq!(new_row[field], old_row[field], "{field} in {new_row}");
        }
        if let (Some(new_key), Some(old_key)) = (new_row["task"].as_str(), old_row["task"].as_str())
        {
            assert_eq!(new_row["problem"], old_row["problem"]);
            let (new, old) = (&new["problems"][new_key], &old["problems"][old_key]);
            assert_same_types(new, old, "problems");
            assert_includes(&new["subject"], &old["subject"], "subject");
        }
    }
}
