//! The online judges, each as one row of rules. `docs/judges.md` gives the source of each fact.

use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::language::Language;
use super::launch::MEGABYTE;

/// The judge that a program was written for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OnlineJudge {
    #[default]
    #[value(skip)]
    Unknown,
    #[value(alias = "boj")]
    Baekjoon,
    Atcoder,
    Codeforces,
    Usaco,
    /// Kattis, DOMjudge and the tools for problem packages
    #[value(alias = "kattis", alias = "domjudge")]
    Icpc,
    Leetcode,
    Programmers,
    /// Any judge without rules of its own
    Other,
}

/// What a judge does that can change a verdict.
pub(crate) struct JudgeRules {
    /// The sites that it runs.
    hosts: &'static [&'static str],
    /// The C and C++ macros that are defined as 1.
    pub(super) macros: &'static [&'static str],
    /// The C++ standard that is tried first, as GCC names it.
    pub(super) cpp_standard: &'static str,
    /// C and C++ locals start as zero.
    pub zeroes_locals: bool,
    /// C and C++ are built for Windows: `long` has 32 bits, and `%I64d` is a format.
    pub(super) is_windows: bool,
    pub(super) rust_edition: &'static str,
    /// Set for Java and Kotlin, as `NAME=VALUE`.
    pub(super) java_properties: &'static [&'static str],
    /// The Java release that it compiles for, if that is an old one.
    pub(super) java_release: Option<u32>,
    /// It starts the Java class `Main`, whatever the source has.
    pub(super) needs_main_class: bool,
    /// Python refuses to read or print an integer of over 4,300 digits.
    pub(super) limits_python_digits: bool,
    pub(super) environment: &'static [(&'static str, &'static str)],
    /// Some problems name files for the input and the output.
    pub(super) has_named_files: bool,
    /// Most of its checkers take `YES`, `Yes` and `yes` for the same.
    pub any_case_yes_no: bool,
    /// Its solutions are functions, whose arguments and results are JSON.
    pub calls_function: bool,
    bonuses: &'static [Bonus],
}

const USUAL: JudgeRules = JudgeRules {
    hosts: &[],
    macros: &["ONLINE_JUDGE"],
    cpp_standard: "gnu++17",
    zeroes_locals: false,
    is_windows: false,
    rust_edition: "2021",
    java_properties: &["ONLINE_JUDGE=true"],
    java_release: None,
    needs_main_class: false,
    limits_python_digits: false,
    environment: &[("ONLINE_JUDGE", "true")],
    has_named_files: false,
    any_case_yes_no: false,
    calls_function: false,
    bonuses: &[],
};

const BAEKJOON: JudgeRules = JudgeRules {
    hosts: &["acmicpc.net", "boj.kr", "solved.ac"],
    macros: &["ONLINE_JUDGE", "BOJ"],
    java_properties: &["ONLINE_JUDGE=1", "BOJ=1"],
    java_release: Some(11),
    needs_main_class: true,
    limits_python_digits: true,
    bonuses: &[
        (Language::Rust, (1, 0), (1, 16)),
        (Language::Go, (1, 2), (1, 512)),
        (Language::Java, (2, 1), (2, 16)),
        (Language::Kotlin, (2, 1), (2, 16)),
        (Language::Python, (3, 2), (2, 32)),
        (Language::Pypy, (3, 2), (2, 128)),
        (Language::Javascript, (3, 2), (2, 0)),
    ],
    ..USUAL
};

const ATCODER: JudgeRules = JudgeRules {
    hosts: &["atcoder.jp"],
    macros: &["ONLINE_JUDGE", "ATCODER"],
    cpp_standard: "gnu++2b",
    zeroes_locals: true,
    rust_edition: "2024",
    needs_main_class: true,
    environment: &[("ONLINE_JUDGE", "true"), ("ATCODER", "1")],
    ..USUAL
};

const CODEFORCES: JudgeRules = JudgeRules {
    hosts: &["codeforces.com", "codeforces.ru"],
    is_windows: true,
    any_case_yes_no: true,
    ..USUAL
};

const USACO: JudgeRules = JudgeRules {
    hosts: &["usaco.org"],
    macros: &[],
    java_properties: &[],
    environment: &[],
    has_named_files: true,
    ..USUAL
};

const ICPC: JudgeRules = JudgeRules {
    hosts: &["kattis.com"],
    macros: &[],
    java_properties: &[],
    environment: &[],
    ..USUAL
};

const LEETCODE: JudgeRules = JudgeRules {
    hosts: &["leetcode.com", "leetcode.cn"],
    cpp_standard: "gnu++2b",
    calls_function: true,
    ..USUAL
};

const PROGRAMMERS: JudgeRules = JudgeRules {
    hosts: &["programmers.co.kr"],
    calls_function: true,
    ..USUAL
};

const OTHER: JudgeRules = JudgeRules {
    hosts: &[
        "cses.fi",
        "codechef.com",
        "spoj.com",
        "luogu.com.cn",
        "yukicoder.me",
        "yosupo.jp",
        "u-aizu.ac.jp",
        "onlinejudge.org",
        "dmoj.ca",
        "qoj.ac",
        "hackerrank.com",
        "swexpertacademy.com",
    ],
    ..USUAL
};

impl OnlineJudge {
    pub(crate) fn rules(self) -> &'static JudgeRules {
        match self {
            Self::Unknown => &USUAL,
            Self::Baekjoon => &BAEKJOON,
            Self::Atcoder => &ATCODER,
            Self::Codeforces => &CODEFORCES,
            Self::Usaco => &USACO,
            Self::Icpc => &ICPC,
            Self::Leetcode => &LEETCODE,
            Self::Programmers => &PROGRAMMERS,
            Self::Other => &OTHER,
        }
    }

    /// By the name that `--judge` takes. An unknown one has no rules of its own.
    pub(crate) fn named(name: &str) -> Self {
        Self::from_str(name, true).unwrap_or(Self::Other)
    }

    /// The judge whose site is named first in `text`, which may be a URL or a whole page.
    pub(crate) fn named_in(text: &str) -> Option<Self> {
        let judges = Self::value_variants();
        let is_on = |word: &str, host: &&str| {
            (word.strip_suffix(host)).is_some_and(|start| start.is_empty() || start.ends_with('.'))
        };
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-');
        words.find_map(|word| {
            (judges.iter().copied())
                .find(|judge| judge.rules().hosts.iter().any(|h| is_on(word, h)))
        })
    }

    /// The time and memory that it gives `language`, from those in the statement.
    pub(super) fn with_bonus(
        self,
        language: Language,
        time: Duration,
        bytes: u64,
    ) -> (Duration, u64) {
        let bonus = self.rules().bonuses.iter().find(|it| it.0 == language);
        let Some(&(_, (time_factor, seconds), (memory_factor, megabytes))) = bonus else {
            return (time, bytes);
        };
        (
            (time.saturating_mul(time_factor)).saturating_add(Duration::from_secs(seconds)),
            (bytes.saturating_mul(memory_factor)).saturating_add(megabytes * MEGABYTE),
        )
    }
}

/// What a judge adds to the statement's limits for a language: a factor and then seconds for the
/// time, and a factor and then megabytes for the memory.
type Bonus = (Language, (u32, u64), (u64, u64));

/// `versions` of a language in the order in which they are tried: the judge's, then the others.
pub(super) fn starting_with<'a>(usual: &'a str, versions: &[&'a str]) -> Vec<&'a str> {
    let others = versions.iter().copied().filter(|&other| other != usual);
    [usual].into_iter().chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::OnlineJudge::{self, *};

    #[test]
    fn a_judge_is_known_by_its_whole_host() {
        for (text, judge) in [
            ("https://www.acmicpc.net/problem/1", Some(Baekjoon)),
            (
                "https://m1.codeforces.com/contest/1/problem/A",
                Some(Codeforces),
            ),
            (
                "// atcoder.jp/contests/abc001, as acmicpc.net/problem/1",
                Some(Atcoder),
            ),
            ("https://open.kattis.com/problems/hello", Some(Icpc)),
            ("https://cses.fi/problemset/task/1068", Some(Other)),
            ("https://notatcoder.jp/ atcoder.jp.example.org", None),
        ] {
            assert_eq!(OnlineJudge::named_in(text), judge, "{text}");
        }
    }
}
