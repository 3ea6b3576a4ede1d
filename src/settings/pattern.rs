//! How the settings name files.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use unicode_normalization::UnicodeNormalization;

/// A path or a glob, which covers what it names and everything below that.
#[derive(Debug)]
pub(super) struct Pattern {
    pub text: String,
    /// `None` for a name like `[BOJ 4179.py`, which is only itself.
    glob: Option<GlobMatcher>,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Self {
        let text: String = text
            .trim_start_matches("./")
            .trim_end_matches('/')
            .nfc()
            .collect();
        let glob = text
            .contains(['*', '?', '[', '{'])
            .then(|| GlobBuilder::new(&text).literal_separator(true).build().ok());
        Self {
            glob: glob.flatten().map(|glob| glob.compile_matcher()),
            text,
        }
    }

    pub(super) fn covers(&self, relative: &Path) -> bool {
        relative.starts_with(&self.text)
            || self
                .glob
                .as_ref()
                .is_some_and(|glob| relative.ancestors().any(|path| glob.is_match(path)))
    }

    pub(super) fn specificity(&self) -> usize {
        self.text
            .chars()
            .filter(|&character| character != '*')
            .count()
    }
}
