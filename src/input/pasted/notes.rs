//! What was forgiven.

use std::collections::BTreeSet;

use super::words::{is_invisible, is_separator};
use crate::locale::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Forgiven {
    ByteOrderMark,
    Utf16,
    CodePage,
    LineEnds,
    NoFinalLineBreak,
    BlankLines,
    Spaces,
    Tabs,
    UnusualSpaces,
    Separators,
    LookAlikes,
    LineBreaks,
    Prefix,
    OtherText,
    Answer,
    LeadingZeros,
    SpacedCells,
    LowerCase,
    SpacedKeys,
    MissingCaseCount,
    ExtraCaseCount,
    SeveralInputs,
}

impl Forgiven {
    fn phrase(self) -> Phrase {
        let (english, korean) = match self {
            Self::ByteOrderMark => ("a byte-order mark", "BOM"),
            Self::Utf16 => ("UTF-16", "UTF-16 인코딩"),
            Self::CodePage => ("a Windows code page", "Windows 코드 페이지(CP949 등)"),
            Self::LineEnds => ("line ends other than LF", "LF가 아닌 줄 끝"),
            Self::NoFinalLineBreak => ("no line break at the end", "마지막 줄바꿈 누락"),
            Self::BlankLines => ("blank lines", "빈 줄"),
            Self::Spaces => ("extra spaces", "여분의 공백"),
            Self::Tabs => ("tabs", "탭"),
            Self::UnusualSpaces => ("non-breaking or invisible spaces", "특수 공백 문자"),
            Self::Separators => (
                "code fences, quotes or commas",
                "코드 블록 표시·따옴표·쉼표",
            ),
            Self::LookAlikes => ("full-width or escaped characters", "전각 문자나 이스케이프"),
            Self::LineBreaks => ("line breaks out of place", "제자리에 있지 않은 줄바꿈"),
            Self::Prefix => ("a comment mark before each line", "줄마다 붙은 주석 기호"),
            Self::OtherText => ("labels or comments", "설명이나 주석"),
            Self::Answer => ("an answer under the input", "입력 아래에 적힌 답"),
            Self::LeadingZeros => ("leading zeros", "수 앞의 0"),
            Self::SpacedCells => ("spaces between cells", "칸 사이의 공백"),
            Self::LowerCase => ("cells in lower case", "소문자로 적은 칸"),
            Self::SpacedKeys => ("spaces between keys", "열쇠 사이의 공백"),
            Self::MissingCaseCount => ("no case count", "테스트 케이스 수 누락"),
            Self::ExtraCaseCount => (
                "a case count that this problem does not have",
                "이 문제에는 없는 테스트 케이스 수",
            ),
            Self::SeveralInputs => ("several inputs in one text", "한꺼번에 적은 여러 입력"),
        };
        Phrase::new(english, korean)
    }
}

#[derive(Default)]
pub(super) struct Notes(BTreeSet<Forgiven>);

impl Notes {
    pub(super) fn add(&mut self, forgiven: Forgiven) {
        self.0.insert(forgiven);
    }

    pub(super) fn has(&self, forgiven: Forgiven) -> bool {
        self.0.contains(&forgiven)
    }

    /// Notes what the cursor passes over in silence. `data` is the part of `text` that was read.
    pub(super) fn add_spacing(&mut self, text: &str, data: &str) {
        if !text.ends_with(['\n', '\r']) {
            self.add(Forgiven::NoFinalLineBreak);
        }
        if text.contains(['\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            self.add(Forgiven::LineEnds);
        }
        if text.contains('`') || data.contains(is_separator) {
            self.add(Forgiven::Separators);
        }
        for line in text.lines() {
            if line.trim().is_empty() {
                self.add(Forgiven::BlankLines);
            } else if line.starts_with(' ') || line.ends_with(' ') || line.contains("  ") {
                self.add(Forgiven::Spaces);
            }
        }
        for character in data.chars() {
            match character {
                '\t' => self.add(Forgiven::Tabs),
                '/' | '<' | '←' => self.add(Forgiven::OtherText),
                '\\' | '…' | '！'..='～' => self.add(Forgiven::LookAlikes),
                ' ' | '\n' | '\r' => {}
                _ if character.is_whitespace() || is_invisible(character) => {
                    self.add(Forgiven::UnusualSpaces);
                }
                _ => {}
            }
        }
        // The text is not strictly legal, so something was forgiven.
        if self.0.is_empty() {
            self.add(Forgiven::Spaces);
        }
    }

    pub(super) fn into_texts(self) -> Vec<String> {
        let phrases = self.0.into_iter().map(Forgiven::phrase);
        phrases.map(|phrase| phrase.to_string()).collect()
    }
}
