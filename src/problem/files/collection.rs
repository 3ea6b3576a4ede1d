//! The testcase-ac collection: where its folders are, and how it treats inputs and outputs.
//!
//! It passes every input, fixed or generated, to validators, solutions and checkers unchanged.

use std::path::{Path, PathBuf};

/// The folder of this problem number in a clone of the collection.
pub(crate) fn folder_in_collection(collection: &Path, number: u32) -> Option<PathBuf> {
    let folders =
        ["testcase/boj", "boj", ""].map(|inside| collection.join(inside).join(number.to_string()));
    folders.into_iter().find(|folder| folder.is_dir())
}

/// Whether a resolved folder lies in a clone of the collection.
pub(super) fn holds(folder: &Path) -> bool {
    let is_top = |above: &Path| above.ends_with("testcase") && above.join("FORMAT.md").is_file();
    folder.ancestors().any(is_top)
        || (folder.parent()).is_some_and(|above| above.ends_with("testcase/boj"))
}

/// An output as the collection's checkers expect it: no blanks at the end of a line, and no
/// whitespace at the end of the text, not even one line break.
pub(crate) fn trim_output(output: &[u8]) -> Vec<u8> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines: Vec<&[u8]> = lines.map(<[u8]>::trim_ascii_end).collect();
    lines.join(&b'\n')
}

/// An input without the blanks and empty lines that people leave at the ends, and with a final
/// line break. Not for the collection's inputs, in which those can be part of the format.
pub(crate) fn trim_input(input: &str) -> String {
    let lines = input.trim_ascii_end().split('\n').map(str::trim_ascii_end);
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Whether Baekjoon takes two outputs for the same. It forgives whitespace at the end of the text,
/// one blank at the end of a line, and a line break in place of a blank or the reverse.
///
/// Where it is unclear whether the judge forgives a mix of these, this does.
pub(crate) fn same_on_baekjoon(left: &[u8], right: &[u8]) -> bool {
    let (left, right) = (left.trim_ascii_end(), right.trim_ascii_end());
    let as_blank = |byte| if byte == b'\n' { b' ' } else { byte };
    let joined = |text| lines_as_read(text, false).map(as_blank);
    let trimmed = |text| lines_as_read(text, true).map(as_blank);
    left == right || joined(left).eq(joined(right)) || trimmed(left).eq(trimmed(right))
}

/// The bytes without the `\r` of each `\r\n`, and optionally without one blank before a line break.
fn lines_as_read(text: &[u8], drop_blank: bool) -> impl Iterator<Item = u8> {
    let is_kept = move |&at: &usize| match text[at..] {
        [b'\r', b'\n', ..] => false,
        [b' ', b'\n', ..] | [b' ', b'\r', b'\n', ..] => !drop_blank,
        _ => true,
    };
    (0..text.len()).filter(is_kept).map(|at| text[at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn baekjoon_forgives_line_ends_but_not_alignment() {
        for (expected, actual, is_same) in [
            ("1 2\n3\n", "1 2 \n3 \n\n\t", true),
            ("1 2\n3\n", "1\n2 3", true),
            ("1 2\n3\n", "1 2\r\n3\r\n", true),
            ("1\n\n2\n", "1  2", true),
            (" *\n**\n", "*\n**\n", false),
            ("1\n2\n", "1  \n2\n", false),
            ("1\n2\n", "1\n\n2\n", false),
            ("1 2\n", "1\t2\n", false),
        ] {
            let [expected, actual] = [expected, actual].map(str::as_bytes);
            assert_eq!(same_on_baekjoon(expected, actual), is_same, "{actual:?}");
            assert_eq!(same_on_baekjoon(actual, expected), is_same, "{actual:?}");
        }
    }

    #[test]
    fn trimming_keeps_leading_blanks_and_inner_empty_lines() {
        assert_eq!(trim_input(" a \r\n\r\nb\t\n\n"), " a\n\nb\n");
        assert_eq!(trim_output(b" a \r\n\r\n\xff\t\n\n"), b" a\n\n\xff");
    }
}
