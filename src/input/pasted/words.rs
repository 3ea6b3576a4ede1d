//! Lines and words. Each is a slice of the pasted text, and so knows its own place.

use std::iter::repeat_n;

use super::InputError;

pub(super) fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Punctuation of lists, tables and code spans, which no problem has as a cell.
pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '"' | '\'' | '`' | '[' | ']')
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || is_separator(character)
}

pub(super) fn is_gap(character: char) -> bool {
    ends_word(character) || is_invisible(character)
}

/// The characters that a word stands for, each with the text from there on.
pub(super) fn glyphs(word: &str) -> impl Iterator<Item = (&str, char)> + Clone {
    word.char_indices().flat_map(|(index, character)| {
        let rest = &word[index..];
        let (glyph, times) = match character {
            '…' => ('.', 3),
            '！'..='～' => (char::from((u32::from(character) - 0xFEE0) as u8), 1),
            '\\' if rest[1..].starts_with(['*', '#', '$', '.']) => (character, 0),
            _ => (character, usize::from(!is_gap(character))),
        };
        repeat_n((rest, glyph), times)
    })
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = char> + Clone {
    glyphs(word).map(|(_, glyph)| glyph)
}

/// A sign counts, so that `-1` is refused as a number and not passed over as a label.
pub(super) fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    characters(digits).next().is_some() && characters(digits).all(|glyph| glyph.is_ascii_digit())
}

/// A word as a message shows it.
pub(super) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(24).collect();
    let more = if shown.len() < word.len() { "…" } else { "" };
    format!("`{shown}{more}`")
}

/// Where the slice `part` starts in `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// An error at the start of `part`, a slice of `text`. Columns count characters.
pub(super) fn error_at(text: &str, part: &str, cause: String) -> InputError {
    let before = &text[..offset(text, part)];
    let last_line = before.rsplit(is_line_break).next().unwrap_or(before);
    InputError {
        line: 1 + before.matches(is_line_break).count() - before.matches("\r\n").count(),
        column: 1 + last_line.chars().count(),
        cause,
    }
}

/// A comment or quotation mark that stands before every line.
#[derive(Clone, Copy)]
pub(super) struct Prefix<'a> {
    mark: &'a str,
    /// A space follows the mark, which tells the comment `# .J` from the wall in `#.J`.
    spaced: bool,
}

impl<'a> Prefix<'a> {
    pub(super) fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(is_gap);
        let rest = line.trim_start_matches(['#', '/', '>', '*', '-', '%', '!', '•']);
        let mark = &line[..line.len() - rest.len()];
        let spaced = rest.starts_with(is_gap);
        let is_sign = mark == "-" && !spaced;
        (!mark.is_empty() && !is_sign).then_some(Self { mark, spaced })
    }

    pub(super) fn strip(self, line: &'a str) -> Option<&'a str> {
        let rest = line.trim_start_matches(is_gap).strip_prefix(self.mark)?;
        (!self.spaced || rest.is_empty() || rest.starts_with(is_gap)).then_some(rest)
    }
}

/// A place in the text. Looking ahead is reading from a copy.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    /// What is unread of the current line.
    pub line: &'a str,
    /// A word of the current line has been read.
    pub in_mid_line: bool,
    pub prefix: Option<Prefix<'a>>,
    /// `#` starts a comment, for it is not a cell.
    hash_comments: bool,
    later_lines: &'a str,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, cells: &str) -> Self {
        Self {
            text,
            line: &text[..0],
            in_mid_line: false,
            prefix: None,
            hash_comments: !cells.contains('#'),
            later_lines: text,
        }
    }

    /// Moves to the next line that is not blank, or else to the end of the text.
    pub(super) fn next_line(&mut self) -> bool {
        self.in_mid_line = false;
        loop {
            let rest = self.later_lines.trim_start_matches(is_gap);
            let length = rest.find(is_line_break).unwrap_or(rest.len());
            (self.line, self.later_lines) = rest.split_at(length);
            if let Some(line) = self.prefix.and_then(|prefix| prefix.strip(self.line)) {
                self.line = line.trim_start_matches(is_gap);
            }
            if rest.is_empty() || !self.line.is_empty() {
                return !rest.is_empty();
            }
        }
    }

    /// Moves on, if need be, to a line with a word left on it.
    pub(super) fn find_word(&mut self) -> Option<&'a str> {
        while self.at_line_end() {
            if !self.next_line() {
                return None;
            }
        }
        self.line = self.line.trim_start_matches(is_gap);
        self.clone().word_on_line()
    }

    pub(super) fn word(&mut self) -> Option<&'a str> {
        self.find_word()?;
        self.word_on_line()
    }

    pub(super) fn word_on_line(&mut self) -> Option<&'a str> {
        if self.at_line_end() {
            return None;
        }
        let rest = self.line.trim_start_matches(is_gap);
        let word = rest.split(ends_word).next().unwrap_or(rest);
        let word = word.split("//").next().unwrap_or(word);
        self.line = &rest[word.len()..];
        self.in_mid_line = true;
        Some(word)
    }

    /// Whether nothing but a comment is left on this line.
    pub(super) fn at_line_end(&self) -> bool {
        let rest = self.line.trim_start_matches(is_gap);
        rest.is_empty()
            || ["//", "/*", "<-", "←"]
                .iter()
                .any(|mark| rest.starts_with(mark))
            || self.hash_comments && rest.starts_with("# ")
    }

    pub(super) fn words_on_line(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let mut ahead = self.clone();
        std::iter::from_fn(move || ahead.word_on_line())
    }

    /// How many numbers the rest of this line starts with, counting no further than `max`.
    pub(super) fn numbers_ahead(&self, max: usize) -> usize {
        let words = self.words_on_line().take(max);
        words.take_while(|word| is_number(word)).count()
    }

    pub(super) fn offset(&self) -> usize {
        offset(self.text, self.line)
    }

    pub(super) fn skip_line(&mut self) {
        self.line = &self.line[self.line.len()..];
    }

    pub(super) fn error(&self, cause: String) -> InputError {
        error_at(self.text, self.line, cause)
    }

    pub(super) fn error_at(&self, part: &str, cause: String) -> InputError {
        error_at(self.text, part, cause)
    }

    /// An error at the next word, which is not what the input needs there.
    pub(super) fn unexpected(&self, wanted: &str) -> InputError {
        let mut ahead = self.clone();
        let found = ahead
            .find_word()
            .map_or_else(|| crate::input::describe(None), quoted);
        ahead.error(tr!(
            "expected {wanted}, found {found}",
            "{wanted} 자리에 {found}이(가) 있습니다"
        ))
    }
}
