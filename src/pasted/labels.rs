//! The words with which people label an input, its answer, and what their own program printed.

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
