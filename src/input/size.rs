//! The order in which inputs shrink.

/// How large an input is. The order of the fields is the order of shrinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    /// Test cases. It is 1 where they are not known.
    pub cases: usize,
    /// Cells or switches, or in plain text numbers and other visible characters. Over all cases.
    pub elements: usize,
    /// The longest side of a grid, or the bytes of plain text.
    pub side: usize,
    /// Lower for lower numbers, plainer cells and earlier letters.
    pub clutter: u64,
}

impl Size {
    /// The size without its cosmetic parts.
    pub(crate) fn bulk(self) -> (usize, usize) {
        (self.cases, self.elements)
    }
}

/// The length of a text of unknown layout, in words.
#[cfg(feature = "cli")]
pub(crate) fn describe_length(lines: usize, words: usize) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    let english = format!(
        "{lines} line{}, {words} word{}",
        plural(lines),
        plural(words)
    );
    tr!("{english}", "{lines}줄, 토큰 {words}개")
}
