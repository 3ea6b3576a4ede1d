//! From a file's bytes to its text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE};

use crate::error::{Error, IoContext, Result};

const MAX_MEGABYTES: u64 = 8;

/// A source file's text, whatever its encoding, with plain line ends.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let most = MAX_MEGABYTES << 20;
    File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .at(path)?;
    if bytes.len() as u64 > most {
        let path = path.display();
        return Err(Error::Usage(tr!(
            "{path} is over {MAX_MEGABYTES} MB, too large for a source file",
            "{path}은(는) {MAX_MEGABYTES} MB를 넘어 소스 파일로 보기에는 너무 큽니다"
        )));
    }
    Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> String {
    let (encoding, bytes) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (Some(encoding), &bytes[mark..]),
        (None, [1..=255, 0, ..]) => (Some(UTF_16LE), bytes),
        (None, [0, 1..=255, ..]) => (Some(UTF_16BE), bytes),
        (None, _) => (None, bytes),
    };
    if let Some(wide) = encoding.filter(|encoding| !encoding.is_ascii_compatible()) {
        return wide.decode_without_bom_handling(bytes).0.into_owned();
    }
    // Much CP949 happens to be valid UTF-8 for a short way, but never with Hangul in it.
    let is_hangul = |character| ('가'..='힣').contains(&character);
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        // Line by line, since a file that went through two editors has both encodings.
        Err(_) => (bytes.split_inclusive(|&byte| byte == b'\n'))
            .map(|line| match str::from_utf8(line) {
                Ok(text) if text.chars().any(is_hangul) => text.to_owned(),
                utf8 => (EUC_KR
                    .decode_without_bom_handling_and_without_replacement(line)
                    .map(String::from))
                .or(utf8.ok().map(String::from))
                .unwrap_or_else(|| line.iter().map(|&byte| char::from(byte)).collect()),
            })
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "int a; // 불이 번진다\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [
            [b"\xef\xbb\xbf", TEXT.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
        ];
        for bytes in marked
            .into_iter()
            .chain([EUC_KR.encode(TEXT).0.into_owned(), little, big])
        {
            assert_eq!(decode(&bytes), TEXT);
        }
    }

    #[test]
    fn lines_may_differ_in_encoding() {
        let bytes = [TEXT.as_bytes(), &EUC_KR.encode(TEXT).0, b"\xa0x\xa0\n"].concat();
        assert_eq!(decode(&bytes), format!("{TEXT}{TEXT}\u{a0}x\u{a0}\n"));
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert!(
            read_source(Path::new("/dev/zero"))
                .unwrap_err()
                .to_string()
                .contains("too large")
        );
    }
}
