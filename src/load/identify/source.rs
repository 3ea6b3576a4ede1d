//! What the text of a solution says.

use super::name::{self, BOJ, Clue, Number};
use crate::builtin::{self, BuiltIn};

/// How far down a comment still counts as the heading.
const HEADER_LINES: usize = 40;

pub(super) struct Source<'a> {
    text: &'a str,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text }
    }

    /// The problems that it links to, or else that its heading names: `BOJ 4179`, `4179번`.
    pub(super) fn header(&self) -> Clue {
        let mut numbers = self.links();
        if numbers.is_empty() {
            numbers = self
                .text
                .lines()
                .take(HEADER_LINES)
                .flat_map(numbers_named)
                .collect();
        }
        numbers.dedup();
        Clue {
            numbers,
            ..Clue::default()
        }
    }

    fn links(&self) -> Vec<Number> {
        ["acmicpc.net/problem/", "boj.kr/", "icpc.me/", "noj.am/"]
            .into_iter()
            .flat_map(|site| self.text.split(site).skip(1))
            .filter_map(|rest| {
                name::number_in(
                    rest.split(|next: char| !next.is_ascii_alphanumeric())
                        .next()?,
                )
            })
            .map(|value| Number {
                value,
                judge: Some(BOJ),
            })
            .collect()
    }

    /// Whether a title may be believed: none of the problem's literals is missing.
    pub(super) fn is_consistent_with(&self, problem: &BuiltIn) -> bool {
        problem
            .info
            .source_literals
            .iter()
            .all(|literal| self.holds(literal))
    }

    /// Whether the source is evidence of its own for the problem.
    pub(super) fn points_to(&self, problem: &BuiltIn) -> bool {
        !problem.info.source_literals.is_empty() && self.is_consistent_with(problem)
    }

    /// The problems that the source points to.
    pub(super) fn candidates(&self) -> Vec<&'static BuiltIn> {
        (builtin::all().filter(|&problem| self.points_to(problem))).collect()
    }

    /// The candidates with a whole word among their literals, since many problems share a symbol.
    pub(super) fn strong_candidates(&self) -> Vec<&'static BuiltIn> {
        let mut candidates = self.candidates();
        candidates.retain(|problem| {
            (problem.info.source_literals.iter()).any(|literal| literal.len() > 1)
        });
        candidates
    }

    /// A word counts anywhere; one character only in quotes, alone or in a set like `"#F"`.
    fn holds(&self, literal: &str) -> bool {
        let is_quote = |character: char| matches!(character, '"' | '\'' | '`');
        let is_cell =
            |character: char| character.is_ascii_uppercase() || "#.*@$".contains(character);
        self.text.match_indices(literal).any(|(start, _)| {
            let before = self.text[..start]
                .chars()
                .rev()
                .take(3)
                .find(|&next| !is_cell(next));
            let after = self.text[start + literal.len()..]
                .chars()
                .take(3)
                .find(|&next| !is_cell(next));
            literal.len() > 1 || before == after && before.is_some_and(is_quote)
        })
    }
}

fn numbers_named(line: &str) -> Vec<Number> {
    if line.len() > 300 {
        return Vec::new();
    }
    let words = name::words(line);
    let is_comment = line.trim_start().starts_with(['/', '#', '*']);
    let number = |index: usize| {
        let value = name::number_in(&words[index])?;
        let before = &words[index.saturating_sub(3)..index];
        // Short marks such as `lc` and `bj` are also names of variables.
        let marks = before
            .iter()
            .rev()
            .filter(|word| is_comment || word.len() > 2);
        let judge = marks.filter_map(|word| name::judge_named(word)).next();
        let counted = is_comment && words.get(index + 1).is_some_and(|word| word == "번");
        (judge.is_some() || counted).then_some(Number { value, judge })
    };
    (0..words.len()).filter_map(number).collect()
}
