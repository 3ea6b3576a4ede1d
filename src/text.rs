//! From bytes to text, its words and numbers, and the characters in it that nobody can see.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::input::InputError;

/// A `&'static Regex`, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// UTF-8, UTF-16 with its byte-order mark, or a legacy code page, Korean being the likeliest.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = (detector.guess(Some(b"kr"), Utf8Detection::Allow)).decode(bytes);
    let Some(offset) = text.find('\0') else {
        return Ok(text);
    };
    let cause = tr!(
        "the byte 0x00: this is not a text file, or it is UTF-16 without a byte-order mark; save it as UTF-8",
        "바이트 0x00이 있습니다. 텍스트 파일이 아니거나 BOM이 없는 UTF-16입니다. UTF-8로 저장하세요"
    );
    Err(InputError::at(text.as_bytes(), offset, cause))
}

/// It takes no room. Editors and web pages add such characters unasked.
pub(crate) fn is_zero_width(character: char) -> bool {
    matches!(
        character,
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2061}' | '\u{feff}'
    )
}

/// It looks like a space, and is not one to a compiler or a parser.
pub(crate) fn is_odd_space(character: char) -> bool {
    character.is_whitespace() && !character.is_ascii()
}

/// The character as a reader sees it.
pub(crate) fn as_seen(character: char) -> Option<char> {
    match character {
        _ if is_zero_width(character) => None,
        _ if is_odd_space(character) => Some(' '),
        _ => Some(character),
    }
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

/// Whitespace does not matter, letter case does.
pub(crate) fn same_words(one: impl AsRef<[u8]>, other: impl AsRef<[u8]>) -> bool {
    let (one, other) = (one.as_ref(), other.as_ref());
    one == other || words(one).eq(words(other))
}

/// The largest run of digits, saturating.
pub(crate) fn largest_number(text: &str) -> u64 {
    let runs = text.split(|character: char| !character.is_ascii_digit());
    let numbers = runs
        .filter(|run| !run.is_empty())
        .map(|run| run.parse().unwrap_or(u64::MAX));
    numbers.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::{decode, largest_number};

    #[test]
    fn a_number_of_any_length_has_a_magnitude() {
        assert_eq!(largest_number("3 -120\nabc 7\n"), 120);
        assert_eq!(largest_number(&"9".repeat(30)), u64::MAX);
        assert_eq!(largest_number("abc"), 0);
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        for text in [
            "답",
            "1 1\r\nJ\r\n답: 1",
            "class 불 {}\r\n",
            "int a; // 불이 번진다\r\nint b; // 똠\r\n",
        ] {
            let marked = format!("\u{feff}{text}");
            let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
            let forms: [Vec<u8>; 5] = [
                text.into(),
                marked.as_str().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                encoding_rs::EUC_KR.encode(text).0.into(),
            ];
            for bytes in forms {
                assert_eq!(decode(&bytes).unwrap(), text, "{}", bytes.escape_ascii());
            }
        }
    }

    #[test]
    fn a_nul_anywhere_is_refused_with_its_place() {
        let error = decode(b"1 2\n3\0").unwrap_err();
        assert_eq!((error.line, error.column), (2, 2));
        assert!(error.cause.contains("not a text file"), "{error}");
    }
}
