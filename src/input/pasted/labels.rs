//! The words with which people label an input, its answer, and what their own program printed.

use super::words::is_gap;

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
        let mut rest = line.trim_start_matches(is_gap);
        let mut found = ARROWS.iter().find_map(|arrow| {
            rest = rest.strip_prefix(arrow)?;
            Some(Self::Output)
        });
        loop {
            let start = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            let word = start.split(|c: char| !c.is_alphabetic()).next()?;
            let Some(label) = Self::of_word(word).filter(|_| !word.is_empty()) else {
                return Some((found?, rest));
            };
            found = found.max(Some(label));
            rest = &start[word.len()..];
        }
    }

    pub(super) fn may_be_right(self) -> bool {
        !matches!(self, Self::Input | Self::WrongOutput)
    }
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
