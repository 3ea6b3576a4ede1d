//! From bytes to text, for every file that people save.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// UTF-8, UTF-16 with its byte-order mark, or a legacy code page, Korean being the likeliest.
///
/// UTF-16 without the mark comes out with NUL characters, as a binary file does.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with_encoding(bytes).0
}

/// [`decode`], for a caller that tells the user how the file was read.
pub(crate) fn decode_with_encoding(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and lines of ASCII tell it nothing.
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for line in lines.filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(&[], true);
    let guess = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    let (text, encoding, _) = guess.decode(bytes);
    (text, encoding)
}

#[cfg(test)]
mod tests {
    use super::decode;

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
                assert_eq!(decode(&bytes), text, "{}", bytes.escape_ascii());
            }
        }
    }
}
