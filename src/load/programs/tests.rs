//! How far each kind of right program is believed. Every program prints a fixed word.

use std::fs;

use super::Toolbox;
use crate::executor::{Mode, RunnerKind};
use crate::files::Contained;
use crate::findings::{Doubt, Trust};
use crate::home::Home;
use crate::load::{Manifest, ProblemRef, ProgramFile, Purpose, Sources, SpecFile};
use crate::problem::{Answer, Check, CrossCheck, Problem, Timeout};
use crate::run::{BuildOptions, Builder, Sandbox};
use crate::skip::{Missing, skip_without};

fn toolbox() -> Toolbox {
    let home = Home::at(
        &std::env::current_exe()
            .unwrap()
            .with_file_name("banrye-home"),
    )
    .unwrap();
    Toolbox {
        builder: Builder::new(&home, Sandbox::strongest()).unwrap(),
        options: BuildOptions::default(),
        fastest_runner: RunnerKind::Resident,
        builds_ahead: false,
    }
}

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
    let purpose = if manifest.right_programs.is_empty() {
        Purpose::Test
    } else {
        Purpose::Solve
    };
    work(&manifest.build(&toolbox(), None, purpose).unwrap())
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

#[test]
fn without_a_checker_only_some_differences_are_proof() {
    const NO: &str = "several answers: yes\nno answer: NO";
    const LEAST: &str = "several answers: yes\nsame in every answer: first number";
    const COUNT: &str = "several answers: yes\nsame in every answer: number of words";
    for (has_cases, rules, expected, actual, verdict) in [
        (false, COUNT, "1 2 3", "3\n2 1\n", "suspect"),
        (false, COUNT, "1 2 3", "1 2", "wrong"),
        (false, "any order: words", "1 2\n3", "3 1 2", "right"),
        (false, "any order: words", "1 2 2", "1 1 2", "wrong"),
        (
            false,
            "any order: lines",
            "1 2\n3\n",
            "3 \r\n\r\n1  2",
            "right",
        ),
        (false, "any order: lines", "1 2\n3", "2 1\n3", "wrong"),
        (false, "any order: lines", "1 2\n3", "1\n2 3", "wrong"),
        (
            false,
            "any order: words\ntolerance: 0.01",
            "10.0 9.5",
            "9.5 9.999",
            "right",
        ),
        (
            false,
            "any order: words\nletter case: any",
            "a B",
            "b A",
            "right",
        ),
        (false, "tolerance: 0.01", "0.491", "0.509", "right"),
        (false, "tolerance: 0.01", "0.491", "0.52", "wrong"),
        (false, "several answers: yes", "1 2", "1 2", "right"),
        (false, "several answers: yes", "1 2", "NO", "suspect"),
        (false, NO, "YES\n1 2", "YES\n2 1", "suspect"),
        (false, NO, "YES\n1 2", "NO", "wrong"),
        (false, NO, "NO", "no", "wrong"),
        (false, NO, "YES\nab", "YES\nno", "suspect"),
        (true, NO, "YES\n1\nNO", "NO\nYES\n1", "wrong"),
        (true, NO, "YES\n1\nNO", "YES\n2\nNO", "suspect"),
        (
            true,
            "several answers: yes\nno answer: -1",
            "1\n2",
            "1\n-1",
            "wrong",
        ),
        (false, LEAST, "2\n1 3", "2\n3 1", "suspect"),
        (false, LEAST, "2\n1 3", "3\n1 2 3", "wrong"),
    ] {
        let layout = if has_cases {
            "T\ncase_1\n...\ncase_T\n\ncase:\nN\n\n1 <= T <= 9"
        } else {
            "N"
        };
        let text = format!("{layout}\n1 <= N <= 9\n{rules}");
        let path = "spec.txt".into();
        let spec = crate::spec::parse(&text).map(|format| SpecFile { path, text, format });
        let manifest = Manifest {
            spec: Some(spec.unwrap()),
            ..Manifest::default()
        };
        let problem = manifest.build(&toolbox(), None, Purpose::Test).unwrap();
        let [expected, actual] = [expected, actual].map(str::as_bytes);
        let input = problem.given(String::new());
        let found = match problem
            .checker
            .check(&problem, &input, expected, actual, Mode::Fresh)
            .unwrap()
        {
            Check::Right => "right",
            Check::Wrong(_) => "wrong",
            Check::Suspect(Doubt::SeveralAnswers) => "suspect",
            _ => "other",
        };
        assert_eq!(found, verdict, "{rules}: {}", actual.escape_ascii());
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

#[test]
fn a_built_in_problem_takes_large_samples_too() {
    let folder = tempfile::tempdir().unwrap();
    let maze = format!("40 999\n{}", format!("{}\n", ".".repeat(999)).repeat(40));
    let flags = Sources {
        samples: Some(folder.path().to_owned()),
        ..Sources::default()
    };
    let build = |text: &str| {
        fs::write(folder.path().join("large.in"), text).unwrap();
        let fire = ProblemRef::Adjusted("fire".to_owned(), Box::new(flags.clone()));
        fire.manifest()?.build(&toolbox(), None, Purpose::Test)
    };
    let legal = maze.replacen('.', "J", 1);
    let problem = build(&legal).unwrap();
    assert!(problem.tests().any(|test| test.unwrap().text == legal));
    assert!(build(&maze).is_err_and(|error| error.to_string().contains("the grid has no J")));
}
