//! Source files as people hand them in, made fit for a compiler with every line where it was.

mod decode;
mod java;
mod local_files;
mod msvc;
mod outline;

use std::ops::Range;

pub(crate) use self::decode::read_source;
pub(super) use self::java::{JavaLayout, package_of};
pub(super) use self::local_files::LocalFiles;
pub(super) use self::msvc::uses_msvc_library;
pub(super) use self::outline::Outline;
use super::Language;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

pub(super) struct Source {
    pub text: String,
    pub outline: Outline,
    pub local_files: LocalFiles,
    pub warnings: Vec<String>,
    language: Language,
}

impl Source {
    pub(super) fn repaired(text: String, language: Language) -> Self {
        let outline = Outline::of(&text, language);
        let mut source = Self {
            text,
            outline,
            local_files: LocalFiles::default(),
            warnings: Vec::new(),
            language,
        };
        source.replace_odd_spaces();
        match language {
            Language::C | Language::Cpp => msvc::repair(&mut source),
            Language::Python | Language::Pypy => source.drop_encoding_declaration(),
            _ => {}
        }
        local_files::find(&mut source);
        source
    }

    /// Applies replacements that are in order and do not overlap.
    pub(super) fn edit<Text: AsRef<str>>(&mut self, edits: &[(Range<usize>, Text)]) {
        if edits.is_empty() {
            return;
        }
        let (mut text, mut done) = (String::new(), 0);
        for (range, replacement) in edits {
            text.extend([&self.text[done..range.start], replacement.as_ref()]);
            done = range.end;
        }
        self.text = text + &self.text[done..];
        self.outline = Outline::of(&self.text, self.language);
    }

    fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// Blogs indent with spaces that no compiler takes. Strings and comments keep theirs.
    fn replace_odd_spaces(&mut self) {
        let replacement = |character| match character {
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => Some(" "),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => Some(""),
            _ => None,
        };
        let edits: Vec<_> = (self.outline.code.char_indices())
            .filter_map(|(at, character)| {
                Some((at..at + character.len_utf8(), replacement(character)?))
            })
            .collect();
        if let Some((first, _)) = edits.first() {
            let line = self.line_at(first.start);
            self.warnings.push(tr!(
                "non-breaking or invisible spaces (first on line {line}) were read as plain ones; the judge may refuse them",
                "줄 바꿈 없는 공백이나 보이지 않는 공백({line}번째 줄부터)을 보통 공백으로 읽었습니다. 채점기는 거부할 수 있습니다"
            ));
        }
        self.edit(&edits);
    }

    /// The text is UTF-8 by now, whatever it says of itself.
    fn drop_encoding_declaration(&mut self) {
        let declaration =
            pattern!(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").captures(&self.text);
        if let Some(name) = declaration.and_then(|found| found.get(1)) {
            self.edit(&[(name.range(), "utf-8")]);
        }
    }
}
