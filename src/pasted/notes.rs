//! What was forgiven.

use crate::locale::Phrase;

macro_rules! phrases {
    ($($name:ident: $english:literal, $korean:literal;)*) => {
        $(pub(super) const $name: Phrase = Phrase::new($english, $korean);)*
        const ALL: &[Phrase] = &[$($name),*];
    };
}

phrases! {
    ENCODING: "an encoding other than plain UTF-8", "BOM이나 UTF-8이 아닌 인코딩";
    LINE_ENDS: "line ends other than LF", "LF가 아닌 줄 끝";
    NO_FINAL_BREAK: "no line break at the end", "마지막 줄바꿈 누락";
    BLANK_LINES: "blank lines", "빈 줄";
    SPACES: "extra spaces", "여분의 공백";
    TABS: "tabs", "탭";
    ODD_SPACES: "non-breaking or invisible spaces", "특수 공백 문자";
    SEPARATORS: "code fences, quotes or commas", "코드 블록 표시·따옴표·쉼표";
    LOOK_ALIKES: "full-width or escaped characters", "전각 문자나 이스케이프";
    LINE_BREAKS: "line breaks out of place", "제자리에 있지 않은 줄바꿈";
    MARKS: "a comment mark before each line", "줄마다 붙은 주석 기호";
    OTHER_TEXT: "labels or comments", "설명이나 주석";
    ANSWER: "an answer under the input", "입력 아래에 적힌 답";
    LEADING_ZEROS: "leading zeros", "수 앞의 0";
    SPACED_CELLS: "spaces between cells", "칸 사이의 공백";
    LOWER_CASE: "cells in lower case", "소문자로 적은 칸";
    MISSING_COUNT: "no case count", "테스트 케이스 수 누락";
    EXTRA_COUNT: "a case count that this problem does not have", "이 문제에는 없는 테스트 케이스 수";
    SEVERAL_INPUTS: "several inputs in one text", "한꺼번에 적은 여러 입력";
}

#[derive(Clone, Default)]
pub(super) struct Notes(Vec<Phrase>);

impl Notes {
    pub(super) fn add(&mut self, note: Phrase) {
        if !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    pub(super) fn add_if(&mut self, holds: bool, note: Phrase) {
        if holds {
            self.add(note);
        }
    }

    /// For a text that is not strictly legal, so at least one is added.
    pub(super) fn add_spacing(&mut self, text: &str) {
        self.add_if(!text.ends_with('\n'), NO_FINAL_BREAK);
        for line in text.lines() {
            let is_padded = line.starts_with(' ') || line.ends_with(' ') || line.contains("  ");
            let is_blank = line.trim().is_empty();
            self.add_if(is_blank, BLANK_LINES);
            self.add_if(is_padded && !is_blank, SPACES);
        }
        self.add_if(self.0.is_empty(), SPACES);
    }

    pub(super) fn texts(&self) -> Vec<String> {
        let added = ALL.iter().filter(|note| self.0.contains(note));
        added.map(Phrase::to_string).collect()
    }
}
