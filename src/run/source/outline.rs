//! Telling code from comments and string literals, which is all the parsing that repairs need.

use std::ops::Range;

/// How a language writes comments and literals.
pub(in crate::run) struct Syntax {
    pub line_comment: &'static str,
    pub has_block_comments: bool,
    /// Longest first. Unless `'` is among them, it starts a character literal.
    pub quotes: &'static [Quote],
    /// Given the code before a `"` and the text from it on: the length of a raw string's opening,
    /// and its closing, where the program chooses them.
    pub raw_string: fn(&str, &str) -> Option<(usize, String)>,
}

pub(in crate::run) enum Quote {
    /// With escapes, and within a line.
    Line(&'static str),
    /// With escapes.
    Multiline(&'static str),
    Raw(&'static str),
}

impl Syntax {
    pub(in crate::run) const C: Self = Self {
        line_comment: "//",
        has_block_comments: true,
        quotes: &[Quote::Line("\"")],
        raw_string: |_, _| None,
    };
}

#[derive(Clone)]
pub(in crate::run) struct Outline {
    /// The text with comments and the insides of literals blanked. Offsets and lines are unchanged.
    pub code: String,
    /// The inside of each string literal.
    pub strings: Vec<Range<usize>>,
}

/// A comment or a literal, by the lengths of its parts.
enum Span {
    Comment(usize),
    Character(usize),
    String {
        opening: usize,
        inside: usize,
        closing: usize,
    },
}

impl Outline {
    pub(in crate::run) fn of(text: &str, syntax: &Syntax) -> Self {
        let mut outline = Self {
            code: String::with_capacity(text.len()),
            strings: Vec::new(),
        };
        while let Some(character) = text[outline.code.len()..].chars().next() {
            let at = outline.code.len();
            let rest = &text[at..];
            match span_at(rest, &outline.code, syntax) {
                None => outline.code.push(character),
                Some(Span::Comment(length)) => outline.blank(&rest[..length]),
                Some(Span::Character(length)) => {
                    outline.code.push('\'');
                    outline.blank(&rest[1..length]);
                }
                Some(Span::String {
                    opening,
                    inside,
                    closing,
                }) => {
                    outline.code.push_str(&rest[..opening]);
                    outline.blank(&rest[opening..][..inside]);
                    outline.code.push_str(&rest[opening + inside..][..closing]);
                    outline.strings.push(at + opening..at + opening + inside);
                }
            }
        }
        outline
    }

    fn blank(&mut self, text: &str) {
        self.code.extend(
            text.bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
        );
    }

    /// The offset of the brace that closes the first one at or after `from`.
    pub(in crate::run) fn end_of_block(&self, from: usize) -> usize {
        let mut depth = 0;
        let end = self.code[from..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            byte == b'}' && depth <= 0
        });
        end.map_or(self.code.len(), |end| from + end)
    }
}

fn span_at(rest: &str, before: &str, syntax: &Syntax) -> Option<Span> {
    if !rest.starts_with(|first: char| first.is_ascii_punctuation()) {
        return None;
    }
    if rest.starts_with(syntax.line_comment) {
        return Some(Span::Comment(rest.find('\n').unwrap_or(rest.len())));
    }
    if rest.starts_with('"')
        && let Some((opening, closer)) = (syntax.raw_string)(before, rest)
    {
        return Some(raw(rest, opening, &closer));
    }
    let string = syntax.quotes.iter().find_map(|quote| match *quote {
        Quote::Line(mark) => rest.starts_with(mark).then(|| escaped(rest, false)),
        Quote::Multiline(mark) => rest.starts_with(mark).then(|| escaped(rest, true)),
        Quote::Raw(mark) => rest.starts_with(mark).then(|| raw(rest, mark.len(), mark)),
    });
    if string.is_some() {
        return string;
    }
    Some(match rest.as_bytes() {
        [b'/', b'*', ..] if syntax.has_block_comments => {
            Span::Comment(rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
        }
        [b'\'', b'\\', _, tail @ ..] => {
            Span::Character(4 + tail.iter().take(10).position(|&byte| byte == b'\'')?)
        }
        // Anything longer is a lifetime or a digit separator.
        [b'\'', ..] => Span::Character(
            rest.char_indices()
                .nth(2)
                .filter(|&(_, close)| close == '\'')?
                .0
                + 1,
        ),
        _ => return None,
    })
}

fn raw(rest: &str, opening: usize, closer: &str) -> Span {
    let (inside, closing) = rest[opening..]
        .find(closer)
        .map_or((rest.len() - opening, 0), |end| (end, closer.len()));
    Span::String {
        opening,
        inside,
        closing,
    }
}

fn escaped(rest: &str, spans_lines: bool) -> Span {
    let (quote, mut after_backslash) = (rest.as_bytes()[0], false);
    let end = rest.bytes().skip(1).position(|byte| {
        let ends = !after_backslash && (byte == quote || byte == b'\n' && !spans_lines);
        after_backslash = !after_backslash && byte == b'\\';
        ends
    });
    Span::String {
        opening: 1,
        inside: end.unwrap_or(rest.len() - 1),
        closing: usize::from(end.is_some()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::run::Language;

    fn strings(text: &str, language: Language) -> Vec<&str> {
        Outline::of(text, &language.description().syntax)
            .strings
            .into_iter()
            .map(|range| &text[range])
            .collect()
    }

    #[test]
    fn quotes_in_comments_and_characters_open_nothing() {
        assert_eq!(
            strings(
                r#"/* "a" */ c == '"'; 1'000; f("b\"//"); // "c""#,
                Language::Cpp
            ),
            [r#"b\"//"#]
        );
        assert_eq!(strings(r#"R"x(a)")x" "b""#, Language::Cpp), [r#"a)""#, "b"]);
        assert_eq!(
            strings("a // 2 + len('#') # 'b'\n'''c\n'd' '''", Language::Python),
            ["#", "c\n'd' "]
        );
        assert_eq!(
            strings(
                r##"fn f<'a>(x: &'a str) { r#"a"b"#; '\''; "c" }"##,
                Language::Rust
            ),
            [r#"a"b"#, "c"]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_keeps_its_offsets(text in "[\"'`/*#\\\\Rr()불 \n]{0,24}") {
            for &language in Language::ALL {
                let outline = Outline::of(&text, &language.description().syntax);
                prop_assert_eq!(outline.code.len(), text.len());
                prop_assert!(outline.strings.into_iter().all(|range| text.get(range).is_some()));
            }
        }
    }
}
