//! The words with which people label an input, its answer and what their own program printed, and
//! finding those answers in a line.

use super::lines::is_number;

/// Of two labelled answers, the one with the greater label is taken for the right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelKind {
    Input,
    /// Any other word, or a horizontal rule.
    Unknown,
    /// The right answer, unless there is a [`Self::RightAnswer`] too.
    Output,
    RightAnswer,
    /// What the poster's program printed. Never taken for the right answer.
    WrongOutput,
}

/// A Korean word that ends in `-` may have a particle or another word attached.
const VOCABULARY: [(LabelKind, &str); 4] = [
    (
        LabelKind::WrongOutput,
        "wrong my mine your yours actual got code program \
         오답- 내 제 나의 실제 실행- 틀린- 코드- 프로그램- 내답- 내출력-",
    ),
    (
        LabelKind::RightAnswer,
        "answer answers ans expected correct 답- 정답- 기댓값- 기대- 예상- 올바른",
    ),
    (
        LabelKind::Output,
        "output out stdout result 출력- 예제출력 결과- 결괏값- 아웃풋",
    ),
    (
        LabelKind::Input,
        "input in stdin sample example test case testcase tc counterexample text \
         입력- 예제- 반례- 테스트- 케이스 테케 인풋",
    ),
];
const ARROWS: [&str; 3] = ["->", "=>", "→"];
pub(super) const COLONS: [char; 3] = [':', '：', '='];

impl LabelKind {
    pub(super) fn of_word(word: &str) -> Option<Self> {
        if word.len() < 2 {
            return None;
        }
        let matches = |known: &str| match known.strip_suffix('-') {
            Some(stem) => word.starts_with(stem),
            None => word.eq_ignore_ascii_case(known),
        };
        let mut rows = VOCABULARY.iter();
        let row = rows.find(|(_, words)| words.split(' ').any(matches))?;
        Some(row.0)
    }

    /// The label that a line starts with, and the rest of the line.
    pub(super) fn at_start(line: &str) -> Option<(Self, &str)> {
        let mut rest = line.trim_start();
        let mut found = ARROWS.iter().find_map(|arrow| {
            rest = rest.strip_prefix(arrow)?;
            Some(Self::Output)
        });
        loop {
            let start = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            let word = start.split(|c: char| !c.is_alphabetic()).next()?;
            let Some(label) = Self::of_word(word) else {
                return Some((found?, rest));
            };
            found = found.max(Some(label));
            rest = &start[word.len()..];
        }
    }

    fn may_be_right(self) -> bool {
        !matches!(self, Self::Input | Self::WrongOutput)
    }
}

pub(super) fn is_korean(text: &str) -> bool {
    text.contains(|character| matches!(character, '가'..='힣'))
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The unmistakable label of a line, and the value after it. An English word without a colon could well be
/// input, so it counts only if `takes_plain_words`, and only the plainest words do.
pub(super) fn clear(line: &str, takes_plain_words: bool) -> Option<(LabelKind, &str)> {
    let (label, rest) = LabelKind::at_start(line)?;
    let name = &line[..line.len() - rest.len()];
    let is_numbering = |text: &str| {
        !text
            .replace("복사", "")
            .replace("Copy", "")
            .contains(char::is_alphabetic)
    };
    if let Some((numbering, value)) = rest.split_once(&COLONS[..2]) {
        return is_numbering(numbering).then_some((label, value.trim_start_matches('*').trim()));
    }
    let is_arrow = !name.contains(char::is_alphabetic) && rest.starts_with(' ');
    if is_arrow || is_korean(name) {
        let value = rest
            .trim()
            .trim_end_matches("복사")
            .trim_end_matches('.')
            .trim_end_matches("입니다");
        let value = Some(value.trim()).filter(|value| value.contains(char::is_alphanumeric));
        return Some((label, value.unwrap_or_default()));
    }
    let name = name.to_lowercase();
    let is_plain = ["input", "output", "answer", "expected"]
        .iter()
        .any(|word| name.contains(word));
    (takes_plain_words && is_plain && is_numbering(rest)).then_some((label, ""))
}

/// The first fence or label of an input, with its line number, if only prose stands above it.
pub(super) fn heading(text: &str) -> Option<(usize, &str)> {
    let is_numbers = |line: &str| line.split_whitespace().next().is_some_and(is_number);
    let (index, line) = (text.lines().enumerate())
        .find(|(_, line)| is_fence(line) || is_numbers(line) || clear(line, true).is_some())?;
    let is_input = matches!(clear(line, index == 0), Some((LabelKind::Input, _)));
    (is_input || is_fence(line)).then_some((index, line))
}

/// An answer with the label that it stands under.
pub(super) struct Labelled {
    pub label: LabelKind,
    /// The label's words, which tell two labels of one kind apart.
    pub name: String,
    pub words: Vec<String>,
    /// The one word may be a part of the label, as in `Sample output 1`.
    pub may_be_numbering: bool,
}

impl Labelled {
    pub(super) fn new(label: LabelKind, name: impl Into<String>) -> Self {
        Self {
            label,
            name: name.into(),
            words: Vec::new(),
            may_be_numbering: false,
        }
    }

    pub(super) fn awaits_answer(&self) -> bool {
        self.words.is_empty() || self.may_be_numbering
    }

    /// Adds the words of a line below the label.
    pub(super) fn extend(&mut self, words: impl IntoIterator<Item = String>) {
        if std::mem::take(&mut self.may_be_numbering) {
            self.words.clear();
        }
        self.words.extend(words);
    }
}

/// The words that are claimed to be right. A label that recurs gives the answers of several cases.
pub(super) fn claimed(mut answers: Vec<Labelled>) -> Vec<String> {
    answers.retain(|answer| answer.label.may_be_right() && !answer.words.is_empty());
    let first_of_greatest = answers.iter().rev().max_by_key(|answer| answer.label);
    let name = first_of_greatest.map(|answer| answer.name.clone());
    answers.retain(|answer| Some(&answer.name) == name.as_ref());
    answers
        .into_iter()
        .flat_map(|answer| answer.words)
        .collect()
}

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
