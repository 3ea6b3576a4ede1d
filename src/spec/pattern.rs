//! Regular expressions that are made of named parts.

/// As `text::pattern!`, from a format string, so that it can name constants such as `{NAME}`.
macro_rules! regex {
    ($pattern:literal) => {
        $crate::text::pattern!(&std::fmt::format(format_args!($pattern)))
    };
}
pub(crate) use regex;
