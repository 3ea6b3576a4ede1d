//! Real compilers and real processes. Tests that need the `banrye` binary are in `tests/run`.

mod builds;
#[cfg(target_os = "linux")]
mod confinement;
mod dependencies;
mod judges;
mod limits;
mod local_files;
mod real_files;

use super::testing::{BOUNDS, installed, program, run};
use super::{Language, Program};
use crate::error::{Error, Result};
use crate::executor::{End, Outcome};
use crate::findings::build_warning::BuildWarning;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().to_owned()
}

#[track_caller]
fn assert_prints(outcome: &Outcome, expected: &str) {
    let printed = (outcome.end, text(&outcome.stdout));
    assert_eq!(
        printed,
        (End::Exited(0), expected.to_owned()),
        "{}",
        text(&outcome.stderr)
    );
}

/// Those about the source, as `Debug` prints them.
fn warnings_of(program: &Program) -> Vec<String> {
    let own = program
        .build_warnings()
        .iter()
        .filter(|warning| !matches!(warning, BuildWarning::Sandbox(_)));
    own.map(|warning| format!("{warning:?}")).collect()
}

/// The message of an error that blames this machine.
#[track_caller]
fn unavailable<T>(result: Result<T>) -> String {
    match result {
        Err(Error::Unavailable(message)) => message,
        Err(other) => panic!("{other:?}"),
        Ok(_) => panic!("there was no error"),
    }
}

fn can_build(name: &str) -> bool {
    installed(Language::of(name.as_ref()).unwrap())
}

/// The file answers 21 with 42, and has one warning for each of `warnings`, whose data holds that text.
#[track_caller]
fn assert_doubles(name: &str, source: impl AsRef<[u8]>, warnings: &[&str]) {
    if !can_build(name) {
        return;
    }
    let program = program(name, source);
    assert_prints(&run(&program, "21\n", BOUNDS), "42");
    let given = warnings_of(&program);
    let all_match = given
        .iter()
        .zip(warnings)
        .all(|(given, part)| given.contains(part));
    assert!(given.len() == warnings.len() && all_match, "{given:#?}");
}
