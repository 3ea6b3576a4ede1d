//! The order in which inputs shrink.

/// How large an input is. The order of the fields is the order of shrinking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub cases: usize,
    /// Cells, switches or tokens, over all cases.
    pub elements: usize,
    /// The longest side.
    pub side: usize,
    /// Lower for plainer cells and earlier letters.
    pub clutter: u64,
}

impl Size {
    /// The size without its cosmetic parts.
    pub(crate) fn bulk(self) -> (usize, usize) {
        (self.cases, self.elements)
    }
}
