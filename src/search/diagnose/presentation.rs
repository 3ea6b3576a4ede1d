//! Failures in which the right answer is there, in the wrong form.

use std::collections::HashSet;

use super::probe::{Probe, Probes};
use crate::findings::{Diagnosis, Verdict};
use crate::problem::compare::{is_invisible, same_but_for_case, same_words};

const MIN_PROBES: usize = 5;

pub(super) fn diagnose(probes: &Probes) -> Option<Diagnosis> {
    let Probe {
        expected,
        output,
        verdict,
        ..
    } = probes.finding();
    if *verdict == Verdict::WrongAnswer {
        // Bytes that are not UTF-8 look alike here, and may differ.
        if output.contains(char::REPLACEMENT_CHARACTER) || expected == output {
            return None;
        }
        if same_words(expected, output) {
            return Some(Diagnosis::Whitespace);
        }
        if let Some(character) = invisible_difference(expected, output) {
            return Some(Diagnosis::InvisibleCharacter(character));
        }
    }
    let count = probes.all.len();
    let every_failure = |has_fault: &dyn Fn(&Probe) -> bool| {
        let mut failures = probes.all.iter().filter(|probe| probe.fails());
        count >= MIN_PROBES
            && failures.all(|probe| probe.verdict == Verdict::WrongAnswer && has_fault(probe))
    };
    let answers = Answers::of(probes);
    if every_failure(&|probe| answers.are_surrounded(&probe.output, &probe.expected)) {
        return Some(Diagnosis::ExtraOutput { count });
    }
    every_failure(&|probe| same_but_for_case(probe.output.as_bytes(), probe.expected.as_bytes()))
        .then_some(Diagnosis::LetterCase { count })
}

/// The first character of `output` that looks like a blank or like nothing, if the outputs match
/// without such characters.
fn invisible_difference(expected: &str, output: &str) -> Option<char> {
    let first = output.chars().find(|&character| is_invisible(character))?;
    let is_blank = |character: char| is_invisible(character) && character.is_whitespace();
    same_words(
        expected,
        output.replace(is_blank, " ").replace(is_invisible, ""),
    )
    .then_some(first)
}

/// What the right outputs look like.
struct Answers {
    line_forms: HashSet<String>,
    /// Every input has as many lines of answer, and the solution fails on every one.
    is_always_longer: bool,
}

impl Answers {
    fn of(probes: &Probes) -> Self {
        let lines = |probe: &Probe| probe.expected.lines().count();
        Self {
            line_forms: probes
                .all
                .iter()
                .flat_map(|probe| probe.expected.lines().map(form))
                .collect(),
            is_always_longer: (probes.all.iter())
                .all(|probe| probe.fails() && lines(probe) == lines(probes.finding())),
        }
    }

    /// Whether the expected lines stand in `output` in order, alone or after a label, among text
    /// that is no answer. A bare number in a printed grid is not the answer, and one more item in a
    /// list of answers is a wrong answer.
    fn are_surrounded(&self, output: &str, expected: &str) -> bool {
        let holds = |line: &str, answer: &str| {
            line.trim().strip_suffix(answer).is_some_and(|label| {
                label.is_empty()
                    || label.ends_with([' ', ':', '='])
                        && label.contains(|c: char| c.is_alphabetic() || "#:=".contains(c))
            })
        };
        let is_foreign =
            |line: &str| !line.trim().is_empty() && !self.line_forms.contains(&form(line));
        let mut lines = output.lines();
        let mut answers = expected
            .lines()
            .map(str::trim)
            .filter(|answer| !answer.is_empty());
        !expected.trim().is_empty()
            && (self.is_always_longer || output.lines().any(is_foreign))
            && answers.all(|answer| lines.any(|line| holds(line, answer)))
    }
}

/// A line with each number as `0` and each word of letters as `a`.
fn form(line: &str) -> String {
    let class = |character: char| match character {
        '0'..='9' | '-' => '0',
        _ if character.is_alphabetic() => 'a',
        _ => character,
    };
    let mut classes: Vec<char> = line.trim().chars().map(class).collect();
    classes.dedup();
    classes.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn surrounds(output: &str, expected: &str) -> bool {
        let line_forms = expected.lines().map(form).collect();
        Answers {
            line_forms,
            is_always_longer: false,
        }
        .are_surrounded(output, expected)
    }

    #[test]
    fn an_answer_is_found_among_debugging_lines_but_not_inside_them() {
        assert!(surrounds("queue: 1 2\n3\n", "3\n"));
        assert!(surrounds("3\nelapsed 0.1\n", "3\n"));
        assert!(surrounds("#1 4\n#2 0\n", "4\n0\n"));
        assert!(surrounds("answer=3\n", "3\n"));
        assert!(!surrounds("1 2 3\n4 5 6\n", "3\n"));
        assert!(!surrounds("13\n", "3\n"));
        assert!(!surrounds("-3\n", "3\n"));
        assert!(!surrounds("0\n4\n", "4\n0\n"));
    }

    #[test]
    fn one_more_item_in_a_list_is_no_extra_text() {
        assert!(!surrounds("1\n2\n3\n5\n", "2\n3\n5\n"));
    }

    #[test]
    fn an_invisible_character_is_named_only_if_it_is_the_whole_difference() {
        assert_eq!(invisible_difference("1 1\n", "1\u{a0}1\n"), Some('\u{a0}'));
        assert_eq!(invisible_difference("ab\n", "ab\0\n"), Some('\0'));
        assert_eq!(invisible_difference("1 2\n", "1\u{a0}1\n"), None);
    }
}
