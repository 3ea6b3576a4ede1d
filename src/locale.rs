//! The language of messages: English, or Korean once the command line asks for it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

static KOREAN: AtomicBool = AtomicBool::new(false);

#[cfg(feature = "cli")]
pub(crate) fn set_korean(korean: bool) {
    KOREAN.store(korean, Ordering::Relaxed);
}

pub(crate) fn is_korean() -> bool {
    KOREAN.load(Ordering::Relaxed)
}

/// Formats the English or the Korean text: `tr!("line {line}", "{line}번째 줄")`.
macro_rules! tr {
    ($english:literal, $korean:literal $(, $($argument:tt)*)?) => {
        if $crate::locale::is_korean() {
            format!($korean $(, $($argument)*)?)
        } else {
            format!($english $(, $($argument)*)?)
        }
    };
}

/// A fixed text in both languages, for tables of constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    english: &'static str,
    korean: &'static str,
}

impl Phrase {
    pub(crate) const fn new(english: &'static str, korean: &'static str) -> Self {
        Self { english, korean }
    }

    pub(crate) fn as_str(&self) -> &'static str {
        if is_korean() {
            self.korean
        } else {
            self.english
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
