//! Telling code from comments and string literals, which is all the parsing that repairs need.

use std::ops::Range;

use crate::run::Language;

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
    pub(in crate::run) fn of(text: &str, language: Language) -> Self {
        let mut outline = Self {
            code: String::with_capacity(text.len()),
            strings: Vec::new(),
        };
        while let Some(character) = text[outline.code.len()..].chars().next() {
            let at = outline.code.len();
            let rest = &text[at..];
            match span_at(rest, &outline.code, language) {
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
    pub(super) fn end_of_block(&self, from: usize) -> usize {
        let mut depth = 0;
        let end = self.code[from..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            byte == b'}' && depth <= 0
        });
        end.map_or(self.code.len(), |end| from + end)
    }
}

fn span_at(rest: &str, before: &str, language: Language) -> Option<Span> {
    use Language::{Cpp, Go, Java, Javascript, Kotlin, Pypy, Python, Rust};

    let is_python = matches!(language, Python | Pypy);
    let line = || rest.find('\n').unwrap_or(rest.len());
    Some(match rest.as_bytes() {
        [b'#', ..] if is_python => Span::Comment(line()),
        [b'/', b'/', ..] if !is_python => Span::Comment(line()),
        [b'/', b'*', ..] if !is_python => {
            Span::Comment(rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
        }
        [b'"', b'"', b'"', ..] if is_python || matches!(language, Java | Kotlin) => {
            raw(rest, 3, "\"\"\"")
        }
        [b'\'', b'\'', b'\'', ..] if is_python => raw(rest, 3, "'''"),
        [b'`', ..] if language == Go => raw(rest, 1, "`"),
        [b'`', ..] if language == Javascript => escaped(rest, true),
        [b'"', ..] if language == Cpp && before.ends_with('R') => match rest[..line()].find('(') {
            Some(open) => raw(rest, open + 1, &format!("){}\"", &rest[1..open])),
            None => escaped(rest, false),
        },
        [b'"', ..] if language == Rust && before.trim_end_matches('#').ends_with('r') => raw(
            rest,
            1,
            &format!("\"{}", &before[before.trim_end_matches('#').len()..]),
        ),
        [b'"', ..] => escaped(rest, language == Rust),
        [b'\'', ..] if is_python || language == Javascript => escaped(rest, false),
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

    fn strings(text: &str, language: Language) -> Vec<&str> {
        Outline::of(text, language)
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
            for &language in <Language as clap::ValueEnum>::value_variants() {
                let outline = Outline::of(&text, language);
                prop_assert_eq!(outline.code.len(), text.len());
                prop_assert!(outline.strings.into_iter().all(|range| text.get(range).is_some()));
            }
        }
    }
}
