//! The languages that banrye builds, and what the judge allows each.

use std::path::Path;
use std::time::Duration;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Language {
    C,
    Cpp,
    Python,
    Pypy,
    Java,
    Kotlin,
    Javascript,
    Rust,
    Go,
}

impl Language {
    /// By the file's extension.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        if extension == "C" {
            return Some(Self::Cpp);
        }
        Some(match extension.to_ascii_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" | "py3" => Self::Python,
            "pypy" | "pypy3" => Self::Pypy,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "js" | "cjs" | "mjs" => Self::Javascript,
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => return None,
        })
    }

    pub(crate) fn id(self) -> &'static str {
        [
            "c",
            "cpp",
            "python",
            "pypy",
            "java",
            "kotlin",
            "javascript",
            "rust",
            "go",
        ][self as usize]
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        clap::ValueEnum::from_str(id, true).ok()
    }

    pub(crate) fn allows_flag(self, flag: &str) -> bool {
        matches!(self, Self::C | Self::Cpp)
            && super::source::pattern!(r"^-(?:std=[\w+]+|O\w?|[DU]\w+(?:=\w*)?|W[\w=-]+)$")
                .is_match(flag)
    }

    pub(crate) fn limits(
        self,
        judge: super::OnlineJudge,
        time: Duration,
        memory_bytes: u64,
    ) -> (Duration, u64) {
        if judge.may_be_baekjoon() {
            self.allowance(time, memory_bytes)
        } else {
            (time, memory_bytes)
        }
    }

    pub(crate) fn cost(self, runner: super::RunnerKind) -> crate::executor::Cost {
        let [fresh, forked, resident, per_kilobyte] = match self {
            Self::C | Self::Cpp | Self::Rust | Self::Go => [2_000, 500, 25, 20],
            Self::Java | Self::Kotlin => [80_000, 80_000, 250, 150],
            Self::Javascript => [40_000, 40_000, 100, 150],
            Self::Python | Self::Pypy => [20_000, 3_000, 50, 500],
        };
        crate::executor::Cost {
            per_run: Duration::from_micros([fresh, forked, resident][runner as usize]),
            per_kilobyte: Duration::from_micros(per_kilobyte),
        }
    }

    /// The time and memory that the judge allows this language, given the statement's.
    pub(crate) fn allowance(self, time: Duration, memory_bytes: u64) -> (Duration, u64) {
        let (factor, extra_seconds) = match self {
            Self::C | Self::Cpp | Self::Rust => return (time, memory_bytes),
            Self::Go => (1, 2),
            Self::Java | Self::Kotlin => (2, 1),
            Self::Python | Self::Pypy | Self::Javascript => (3, 2),
        };
        let time = time
            .saturating_mul(factor)
            .saturating_add(Duration::from_secs(extra_seconds));
        (time, memory_bytes.saturating_mul(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_count_in_any_case_but_a_capital_c_is_cpp() {
        let of = |name| Language::of(Path::new(name));
        assert_eq!(of("불！.CPP"), Some(Language::Cpp));
        assert_eq!(of("a.c++"), Some(Language::Cpp));
        assert_eq!(of("a.C"), Some(Language::Cpp));
        assert_eq!(of("a.c"), Some(Language::C));
        assert_eq!(of("4179. 불.Py"), Some(Language::Python));
        assert_eq!(of("a.mjs"), Some(Language::Javascript));
        assert_eq!(of("README.md"), None);
        assert_eq!(of("cpp"), None);
    }

    #[test]
    fn slower_languages_get_the_judges_extra() {
        let second = Duration::from_secs(1);
        assert_eq!(Language::Rust.allowance(second, 256), (second, 256));
        assert_eq!(Language::Java.allowance(second, 256), (3 * second, 512));
        assert_eq!(Language::Python.allowance(second, 256), (5 * second, 512));
    }
}
