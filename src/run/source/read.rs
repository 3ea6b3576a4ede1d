//! From a source file to its text.

use std::path::Path;

use crate::error::Result;
use crate::files::{self, MEGABYTE};

/// A source file's text, whatever its encoding, with plain line ends.
pub(crate) fn read_source(path: &Path) -> Result<String> {
    let text = files::read_text(path, 8 * MEGABYTE)?;
    Ok(crate::text::with_plain_line_ends(&text))
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    fn read(bytes: &[u8]) -> Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_source(file.path())
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in [
            "int a; // 불이 번진다\n",
            "class 불 {}\n",
            "#덱\n",
            "n = 1 # 입력\n",
            "// 치킨 배달\n",
        ] {
            let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [
                EUC_KR.encode(text).0.into_owned(),
                little,
                big,
                marked.into_bytes(),
            ] {
                assert_eq!(read(&bytes).unwrap(), text);
            }
        }
    }

    #[test]
    fn what_is_no_source_is_refused() {
        assert!(
            read(b"i\0n\0t\0")
                .unwrap_err()
                .to_string()
                .contains("save it as UTF-8")
        );
        assert!(read_source(Path::new("/dev/zero")).is_err());
    }
}
