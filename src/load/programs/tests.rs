//! How far each kind of right program is believed. Every program prints a fixed word.

use std::fs;

use super::Toolbox;
use crate::executor::RunnerKind;
use crate::files::Contained;
use crate::findings::{Doubt, Trust};
use crate::home::Home;
use crate::load::{Manifest, ProgramFile, Purpose};
use crate::problem::{Answer, CrossCheck, Problem, Timeout};
use crate::run::{BuildOptions, Builder, Sandbox};
use crate::skip::{Missing, skip_without};

/// A problem whose right programs and voters print one letter each of `right` and `voters`.
fn with_problem<T>(trust: Trust, right: &str, voters: &str, work: impl Fn(&Problem) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let program = |name: String, letter: char, trust| {
        let path = folder.path().join(&name);
        fs::write(&path, format!("print('{letter}') # {name}")).unwrap();
        ProgramFile::new(Contained::named(&path), trust)
    };
    let right = right
        .char_indices()
        .map(|(at, letter)| program(format!("right{at}.py"), letter, trust));
    let voters = voters.char_indices().map(|(at, letter)| {
        (
            program(format!("voter{at}.py"), letter, Trust::ThirdParty),
            BuildOptions::default(),
        )
    });
    let manifest = Manifest {
        right_programs: right.collect(),
        voters: voters.collect(),
        ..Manifest::default()
    };
    let home = Home::at(
        &std::env::current_exe()
            .unwrap()
            .with_file_name("banrye-home"),
    )
    .unwrap();
    let toolbox = Toolbox {
        builder: Builder::new(&home, Sandbox::strongest()).unwrap(),
        options: BuildOptions::default(),
        fastest_runner: RunnerKind::Resident,
        builds_ahead: false,
    };
    let purpose = if manifest.right_programs.is_empty() {
        Purpose::Test
    } else {
        Purpose::Solve
    };
    work(&manifest.build(&toolbox, None, purpose).unwrap())
}

fn answer(problem: &Problem, input: &str) -> Option<String> {
    match problem
        .answer(&problem.given(input.to_owned()), Timeout::Long)
        .unwrap()
    {
        Answer::Known(output) => Some(String::from_utf8(output).unwrap().trim().to_owned()),
        _ => None,
    }
}

fn judged(problem: &Problem) -> String {
    let (Some(oracle), Some(expected)) = (&problem.oracle, answer(problem, "1\n")) else {
        return "no answer".to_owned();
    };
    let input = problem.given("1\n".to_owned());
    match oracle
        .cross_check(problem, &input, expected.as_bytes())
        .unwrap()
    {
        CrossCheck::Confirmed(it) => match &it.doubts[..] {
            [Doubt::Vote(ballots)] => {
                let sizes: Vec<usize> = ballots.iter().map(|ballot| ballot.files.len()).collect();
                format!("{expected} in doubt {sizes:?}")
            }
            _ if it.is_lone => format!("{expected} alone"),
            _ => format!("{expected} by {}", it.files.len()),
        },
        CrossCheck::Refuted(_) => "refuted".to_owned(),
        CrossCheck::Stale => "stale".to_owned(),
    }
}

fn has_python() -> bool {
    let is_there = which::which("python3").is_ok();
    if !is_there {
        skip_without(Missing::Program("python3"));
    }
    is_there
}

#[test]
fn an_answer_is_believed_by_who_gives_it_and_who_agrees() {
    use Trust::{Folder, Jury, ThirdParty, User};

    for (trust, right, voters, expected) in [
        (User, "a", "", "a by 1"),
        (ThirdParty, "a", "", "a alone"),
        (ThirdParty, "ab", "", "refuted"),
        // One more program is asked, but all of a package's.
        (ThirdParty, "aab", "", "a by 2"),
        (Jury, "aab", "", "refuted"),
        (ThirdParty, "a", "abb", "a by 2"),
        (Folder, "a", "bb", "a in doubt [2, 1]"),
        (Folder, "", "abb", "b in doubt [2, 1]"),
        (Folder, "", "bb", "no answer"),
    ] {
        if has_python() {
            assert_eq!(
                with_problem(trust, right, voters, judged),
                expected,
                "{trust:?} {right} {voters}"
            );
        }
    }
}

#[test]
fn in_a_tie_each_side_gives_the_answer_to_some_input() {
    let answers = |problem: &Problem| {
        let answers = (0..6).filter_map(|number| answer(problem, &format!("{number}\n")));
        answers.collect::<std::collections::BTreeSet<_>>()
    };
    if has_python() {
        assert_eq!(
            Vec::from_iter(with_problem(Trust::Folder, "", "aabbc", answers)),
            ["a", "b"]
        );
    }
}
