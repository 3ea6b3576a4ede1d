//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;
use super::notes::{Forgiven, Notes};
use super::words::{error_at, is_line_break};

/// Bytes that do not decode become U+FFFD, which is an error in the input and harmless in a label.
pub(super) fn text<'a>(bytes: &'a [u8], notes: &mut Notes) -> Result<Cow<'a, str>, InputError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    if encoding == UTF_16LE || encoding == UTF_16BE {
        notes.add(Forgiven::Utf16);
    } else if encoding != UTF_8 {
        notes.add(Forgiven::CodePage);
    } else if mark > 0 {
        notes.add(Forgiven::ByteOrderMark);
    }
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if let Some(offset) = text.find('\0') {
        let cause = tr!(
            "the byte 0x00: this is not a text file",
            "바이트 0x00이 있습니다. 텍스트 파일이 아닙니다"
        );
        return Err(error_at(&text, &text[offset..], cause));
    }
    Ok(without_written_breaks(text, notes))
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, _, 0, ..] => return UTF_16LE,
        [0, 1..=255, 0, _, ..] => return UTF_16BE,
        _ => {}
    }
    let only_cut_short = |error: std::str::Utf8Error| {
        error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii()
    };
    if str::from_utf8(bytes).err().is_none_or(only_cut_short) {
        UTF_8
    } else if bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xA0) {
        // Non-breaking spaces, which as CP949 would swallow the cell after them.
        WINDOWS_1252
    } else {
        EUC_KR
    }
}

/// Blanks out `\n`, `<br>` and `/` in a text of one line, keeping every column where it was.
fn without_written_breaks<'a>(mut text: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    if text.trim().contains(is_line_break) || text.contains("//") {
        return text;
    }
    for written in ["\\r", "\\n", "<br>", "<br/>", "<br />", "/"] {
        if text.contains(written) {
            text = text.replace(written, &" ".repeat(written.len())).into();
            notes.add(Forgiven::LineBreaks);
        }
    }
    text
}
