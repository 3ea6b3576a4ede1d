//! What the text of a solution says, and its title as evidence for the number in its name.

use std::path::{Path, PathBuf};

use super::name::{self, BOJ, Clue, Names, Number};
use crate::builtin::{self, BuiltIn};
use crate::load::files::title_of;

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

/// How sure it is that a file is meant to solve a problem. A number in a name may be a slip, a
/// year, or another judge's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Confidence {
    /// The user says so, or a title or the source agrees with the number.
    Confirmed,
    /// Only a number says so. A file that fails every input probably solves something else.
    Guessed { title: Option<String> },
    /// The name seems to have a title, and not this one. Failing every sample is enough to show
    /// that the file solves something else.
    Contradicted { title: String },
}

/// Where the names have several numbers, or one that may be a date: the folder of the only one
/// whose title they have too.
pub(super) fn folder_by_title(
    names: &Names,
    folder_of: impl Fn(u32) -> Option<PathBuf>,
) -> Option<PathBuf> {
    let [file, parent @ ..] = &names.words[..names.words.len().min(2)] else {
        return None;
    };
    let words = file.iter().chain(parent.iter().flatten());
    let mut values: Vec<u32> = words.filter_map(|word| name::number_in(word)).collect();
    values.sort_unstable();
    values.dedup();
    let numbers = || values.iter().map(|&value| Number { value, judge: None });
    let is_in_doubt = values.len() > 1 || numbers().any(|number| number.may_be_date());
    if !is_in_doubt
        || !names.may_be_baekjoon()
        || numbers().any(|number| number.built_in().is_some())
    {
        return None;
    }
    let is_nameless = file
        .iter()
        .all(|word| name::is_filler(word) && name::number_in(word).is_none());
    let nearest = parent.first().filter(|_| is_nameless).unwrap_or(file);
    let mut folders = (values.iter().filter_map(|&value| folder_of(value)))
        .filter(|folder| title_of(folder).is_some_and(|title| has_title(nearest, &title)));
    folders.next().filter(|_| folders.next().is_none())
}

pub(super) fn confidence_in_folder(folder: &Path, names: &Names, source: &Source) -> Confidence {
    let number = folder
        .file_name()
        .and_then(|name| name::number_in(name.to_str()?));
    let title = title_of(folder);
    match (weigh_titles(title.as_slice(), names), title) {
        (Some(true), _) => Confidence::Confirmed,
        _ if number.is_some_and(|number| is_in_both(number, names, source)) => {
            Confidence::Confirmed
        }
        (Some(false), Some(title)) => Confidence::Contradicted { title },
        (_, title) => Confidence::Guessed { title },
    }
}

/// A built-in problem's number has been held against the source already, so only a title that
/// differs leaves doubt.
pub(super) fn confidence_in_built_in(
    problem: &BuiltIn,
    names: &Names,
    source: &Source,
) -> Confidence {
    let info = problem.info;
    let is_confirmed = source.points_to(problem) || is_in_both(info.number, names, source);
    match info.titles.first() {
        Some(&title) if !is_confirmed && weigh_titles(info.titles, names) == Some(false) => {
            Confidence::Guessed {
                title: Some(title.to_owned()),
            }
        }
        _ => Confidence::Confirmed,
    }
}

/// Whether the nearest name that may have a title has one of these. `None` if no name seems to
/// have a title: only Korean words count as one, since Latin ones are mostly people and remarks.
fn weigh_titles(titles: &[impl AsRef<str>], names: &Names) -> Option<bool> {
    for words in &names.words {
        if titles.iter().any(|title| has_title(words, title.as_ref())) {
            return Some(true);
        }
        if words
            .iter()
            .any(|word| !word.is_ascii() && !name::is_filler(word))
        {
            return Some(false);
        }
        if words.iter().any(|word| name::number_in(word).is_some()) {
            break;
        }
    }
    None
}

/// Whether the path and the source's heading both have this number.
fn is_in_both(number: u32, names: &Names, source: &Source) -> bool {
    let mut words = names.words.iter().flatten();
    words.any(|word| name::number_in(word) == Some(number))
        && (source.header().numbers.iter()).any(|headed| headed.value == number)
}

/// As whole words, however they are spaced. A title that is only a number is no evidence.
fn has_title(words: &[String], title: &str) -> bool {
    let title = name::words(title).concat();
    !title.bytes().all(|byte| byte.is_ascii_digit())
        && (0..words.len()).any(|start| name::words_spelling(&title, &words[start..]).is_some())
}
