//! How closely an inferred format keeps to its examples.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// A validator filters the inputs, so the format has only the layout, alphabets and indices.
    LayoutOnly,
    /// Nothing else says what is legal, so an input may show nothing that no example showed. Only
    /// its sizes may be lower.
    LikeExamples,
}
