//! From bytes to text, for every file that people save.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// UTF-8, UTF-16 with its byte-order mark, or a legacy code page, Korean being the likeliest.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(Some(b"kr"), Utf8Detection::Allow);
    encoding.decode(bytes).0
}
