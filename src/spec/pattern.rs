//! Regular expressions that are compiled once.

/// A `&'static Regex`. The pattern is a format string, so it can name constants such as `{NAME}`.
macro_rules! regex {
    ($pattern:literal) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&std::fmt::format(format_args!($pattern)))
                .expect("the pattern is a constant")
        });
        &*COMPILED
    }};
}
pub(crate) use regex;
