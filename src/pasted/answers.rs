//! Finding the answers in one line of text under an input.

use super::labels::{COLONS, LabelKind, Labelled};
use super::lines::is_number;

/// More than any paste has cases.
const MAX_ANSWERS: usize = 2000;
const MAX_ANSWER_CHARACTERS: usize = 32;
/// More words than this before a colon are a sentence, not a label.
const MAX_LABEL_WORDS: usize = 3;

/// A number, or a word such as `IMPOSSIBLE`.
fn is_answer(word: &str) -> bool {
    let is_verdict = word.len() > 4
        && word.bytes().all(|byte| byte.is_ascii_uppercase())
        && LabelKind::of_word(word).is_none();
    is_number(word) || is_verdict || word.eq_ignore_ascii_case("impossible")
}

fn spelled(word: &str) -> String {
    word.chars().take(MAX_ANSWER_CHARACTERS).collect()
}

/// The words of a line if each could be an answer, and otherwise none.
pub(super) fn bare(line: &str) -> Vec<String> {
    let words = line.split_whitespace().take(MAX_ANSWERS);
    let answers = words.map(|word| is_answer(word).then(|| spelled(word)));
    answers.collect::<Option<_>>().unwrap_or_default()
}

/// Some words and the answers after them: `expected 2, got 5` has two clauses.
#[derive(Default)]
struct Clause<'a> {
    words: Vec<&'a str>,
    has_colon: bool,
    answers: Vec<String>,
}

/// Runs of digits, of Latin letters or of other letters, and single other characters.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    let class = |c: char| (c.is_numeric(), c.is_alphabetic(), c.is_ascii());
    std::iter::from_fn(move || {
        let is_negative = line.starts_with('-') && line[1..].starts_with(char::is_numeric);
        let start = usize::from(is_negative);
        let first = line[start..].chars().next()?;
        let mut rest = &line[start + first.len_utf8()..];
        if first.is_alphanumeric() {
            rest = rest.trim_start_matches(|c| class(c) == class(first));
        }
        let token = &line[..line.len() - rest.len()];
        line = rest;
        Some(token)
    })
}

fn clauses(line: &str) -> Vec<Clause<'_>> {
    let (mut done, mut clause) = (Vec::new(), Clause::default());
    let mut tokens = tokens(line).take(4 * MAX_ANSWERS).peekable();
    while let Some(token) = tokens.next() {
        let is_ordinal = tokens.peek().is_some_and(|next| next.starts_with('번'));
        if is_answer(token) {
            clause.answers.extend((!is_ordinal).then(|| spelled(token)));
        } else if token.starts_with(COLONS) && !clause.has_colon {
            // In `Sample output 1: 3` the first number belongs to the label.
            clause.answers.clear();
            clause.has_colon = true;
        } else if token == "(" || token.starts_with(char::is_alphabetic) {
            if !clause.answers.is_empty() {
                done.push(std::mem::take(&mut clause));
            }
            clause.words.extend((token != "(").then_some(token));
            clause.has_colon = false;
        }
    }
    done.push(clause);
    done
}

/// The labels in a line of text, each with the answers that follow it there.
pub(super) fn labelled(line: &str) -> Vec<Labelled> {
    let clauses = clauses(line);
    let is_alone = clauses.len() == 1;
    let lead = line.split(char::is_alphanumeric).next().unwrap_or(line);
    // Unlike `-> 2`, the lines `<2>` and `=== 2 ===` are titles.
    let has_arrow =
        lead.contains(['>', '=', '→', ':']) && !line.trim_end().ends_with(['=', '<', '>']);
    let mut found = Vec::new();
    for (index, clause) in clauses.into_iter().enumerate() {
        let known = clause
            .words
            .iter()
            .filter_map(|word| LabelKind::of_word(word));
        let leads_to_answer = clause.has_colon
            || clause.words.last().is_some_and(|last| {
                LabelKind::of_word(last).is_some() || ["is", "are", "be"].contains(last)
            });
        let label = match known.max() {
            Some(label) if leads_to_answer || clause.answers.is_empty() => label,
            None if index == 0 && clause.words.is_empty() && has_arrow => LabelKind::Output,
            None if is_alone
                && clause.has_colon
                && (1..=MAX_LABEL_WORDS).contains(&clause.words.len()) =>
            {
                LabelKind::Unknown
            }
            _ => continue,
        };
        found.push(Labelled {
            label,
            name: clause.words.join(" ").to_lowercase(),
            may_be_numbering: clause.answers.len() == 1 && !clause.has_colon && !has_arrow,
            words: clause.answers,
        });
    }
    found
}
