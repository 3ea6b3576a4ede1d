//! The languages that banrye builds. Each has one [`Description`], in a file of its own.

mod c;
mod go;
mod java;
mod javascript;
mod job;
mod jvm;
mod kotlin;
mod python;
mod rust;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::build::Built;
use super::includes::Scanner;
use super::judge::OnlineJudge;
use super::launch::{Launch, MEGABYTE};
use super::source::{Source, Syntax};
use super::stub::Stub;
use super::toolchain::{Tool, Toolchain};
use crate::error::Result;
use crate::executor::{Cost, RunnerKind};
use job::Compiled;
pub(super) use job::{BuildJob, build_logic_id};
pub(super) use rust::Project;

macro_rules! languages {
    ($($name:ident => $description:path,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum Language {
            $($name,)*
        }

        impl Language {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(super) fn description(self) -> &'static Description {
                match self {
                    $(Self::$name => &$description,)*
                }
            }
        }
    };
}

languages! {
    C => c::C,
    Cpp => c::CPP,
    Python => python::PYTHON,
    Pypy => python::PYPY,
    Java => java::JAVA,
    Kotlin => kotlin::KOTLIN,
    Javascript => javascript::JAVASCRIPT,
    Rust => rust::RUST,
    Go => go::GO,
}

impl Language {
    /// By the file's extension, in any letter case. An exact match wins, since `.C` is C++.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let with = |extension: &str| Self::find(|it| it.extensions.contains(&extension));
        let extension = path.extension()?.to_str()?;
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::find(|description| description.id.eq_ignore_ascii_case(id))
    }

    fn find(is_wanted: impl Fn(&Description) -> bool) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|language| is_wanted(language.description()))
    }

    /// Its name in flags, settings and stored files.
    pub(crate) fn id(self) -> &'static str {
        self.description().id
    }

    /// Whether a compiler flag is known to read, write and run nothing.
    pub(crate) fn allows_flag(self, flag: &str) -> bool {
        (self.description().is_safe_flag)(flag)
    }

    /// The time and memory that `judge` gives this language, from those in the statement.
    pub(crate) fn limits(
        self,
        judge: OnlineJudge,
        time: Duration,
        memory_bytes: u64,
    ) -> (Duration, u64) {
        let (time, memory_bytes) = judge.with_bonus(self, time, memory_bytes);
        let least = self.description().min_megabytes * MEGABYTE;
        (time, memory_bytes.max(least))
    }

    pub(crate) fn cost(self, runner: RunnerKind) -> Cost {
        self.description().microseconds.of(runner)
    }
}

pub(super) struct Description {
    pub id: &'static str,
    /// The usual one first.
    pub extensions: &'static [&'static str],
    pub tool: &'static Tool,
    pub syntax: Syntax,

    /// The smallest memory limit under which its runtime can run a small program here.
    pub min_megabytes: u64,
    pub microseconds: Microseconds,

    /// Rewrites common code that this compiler refuses, with a warning for each change.
    pub repair: fn(&mut Source),
    /// The parts of the source that are not compiled.
    pub unused_code: fn(&BuildJob<'_>) -> Vec<Range<usize>>,
    pub references: Scanner,
    /// Reads the project that a source belongs to, if there is one. The flag says that it is contributed.
    pub project: fn(&Path, bool) -> Result<Option<Project>>,
    /// Environment variables that list folders of headers or modules.
    pub include_variables: &'static [&'static str],
    /// Where included files go in the build directory: nothing, or a name and a slash.
    pub include_prefix: &'static str,
    /// Environment variables that hold compiler flags.
    pub flag_variables: &'static [&'static str],
    /// Takes the flags that name include folders out of a list.
    pub take_include_flags: fn(&mut Vec<String>) -> Vec<PathBuf>,
    pub is_safe_flag: fn(&str) -> bool,
    pub has_sanitizers: bool,
    pub build: fn(&mut BuildJob<'_>) -> Result<Compiled>,

    /// Adds the runtime and its flags to a launch that has its limits.
    pub add_runtime: fn(&mut Launch, &Toolchain, OnlineJudge),
    /// The stub of a fast runner of this kind, if there is one and it builds.
    pub stub: fn(&Built, RunnerKind) -> Option<Stub>,
    pub hash_seed: Option<HashSeed>,
    /// Another implementation that judges offer for the same source.
    pub faster_runtime: Option<Language>,

    /// Phrases in the error output of a program whose allocation failed.
    pub out_of_memory: &'static [&'static str],
    /// The module or library function that a failed program's error output says is not installed.
    pub missing_at_run_time: fn(&str) -> Option<&str>,
    /// Drops the runtime's own frames from a stack trace.
    pub clean_trace: fn(String) -> String,
}

impl Description {
    /// A compiled language with C's comments and strings, and nothing optional.
    const fn new(
        id: &'static str,
        extensions: &'static [&'static str],
        tool: &'static Tool,
        build: fn(&mut BuildJob<'_>) -> Result<Compiled>,
    ) -> Self {
        Self {
            id,
            extensions,
            tool,
            syntax: Syntax::C,
            min_megabytes: 16,
            microseconds: Microseconds {
                fresh: 2_000,
                forked: 500,
                resident: 25,
                per_kilobyte: 20,
            },
            repair: |_| {},
            unused_code: |_| Vec::new(),
            references: |_, _| Vec::new(),
            project: |_, _| Ok(None),
            include_variables: &[],
            include_prefix: "",
            flag_variables: &[],
            take_include_flags: |_| Vec::new(),
            is_safe_flag: |_| false,
            has_sanitizers: false,
            build,
            add_runtime: |_, _, _| {},
            stub: |_, _| None,
            hash_seed: None,
            faster_runtime: None,
            out_of_memory: &[],
            missing_at_run_time: |_| None,
            clean_trace: |trace| trace,
        }
    }
}

/// The nominal cost of a run in each runner, and of each kilobyte of input.
pub(super) struct Microseconds {
    pub fresh: u64,
    pub forked: u64,
    pub resident: u64,
    pub per_kilobyte: u64,
}

impl Microseconds {
    fn of(&self, runner: RunnerKind) -> Cost {
        let per_run = match runner {
            RunnerKind::FreshProcess => self.fresh,
            RunnerKind::ForkServer => self.forked,
            RunnerKind::Resident => self.resident,
        };
        Cost {
            per_run: Duration::from_micros(per_run),
            per_kilobyte: Duration::from_micros(self.per_kilobyte),
        }
    }
}

/// A runtime whose hash tables have another order in each process.
pub(super) struct HashSeed {
    /// The environment variable that fixes the order.
    pub variable: &'static str,
    /// Whether code, without its comments and strings, can see that order.
    pub is_visible_to: fn(&str) -> bool,
}

/// How large a garbage-collected heap may grow: the limit, less what the runtime itself takes.
fn heap_megabytes(launch: &Launch) -> u64 {
    (launch.limits.memory_bytes / MEGABYTE)
        .saturating_sub(48)
        .max(16)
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
    fn an_id_is_the_same_in_flags_and_in_stored_files() {
        for &language in Language::ALL {
            assert_eq!(Language::from_id(language.id()), Some(language));
            assert_eq!(
                clap::ValueEnum::from_str(language.id(), false),
                Ok(language)
            );
            assert_eq!(serde_json::to_value(language).unwrap(), language.id());
        }
    }

    #[test]
    fn only_baekjoon_gives_a_bonus() {
        for (language, seconds, megabytes) in [
            (Language::Cpp, 1, 256),
            (Language::Python, 5, 544),
            (Language::Pypy, 5, 640),
            (Language::Java, 3, 528),
            (Language::Kotlin, 3, 528),
            (Language::Javascript, 5, 512),
            (Language::Rust, 1, 272),
            (Language::Go, 3, 768),
        ] {
            let stated = (Duration::from_secs(1), 256 * MEGABYTE);
            let limits = |judge| language.limits(judge, stated.0, stated.1);
            let granted = (Duration::from_secs(seconds), megabytes * MEGABYTE);
            assert_eq!(limits(OnlineJudge::Baekjoon), granted, "{language:?}");
            assert_eq!(limits(OnlineJudge::Unknown), stated, "{language:?}");
        }
    }

    #[test]
    fn settings_may_give_only_flags_that_touch_no_file() {
        for (language, safe, dangerous) in [
            (
                Language::Cpp,
                "-std=c++20 -O3 -DLOCAL -DN=10 -UBOJ -Wall -Werror=shadow -fwrapv -mavx2 -march=native -lm",
                "-fplugin=a.so -fplugin=a -Wl,-T,a -Wa,a -Wp,-MD,a -B. -specs=a -wrapper @a -include -I/etc -L. -la -o -x -fprofile-use=a -mllvm -DA=\"/a\" -D a.c",
            ),
            (
                Language::Rust,
                "--edition=2024 -Coverflow-checks=on --cfg=local",
                "-Clinker=a -Clink-arg=a --extern=a -La @a",
            ),
            (
                Language::Java,
                "--release=17",
                "-J-javaagent:a -processor -Xplugin:a -cp @a",
            ),
            (Language::Kotlin, "-progressive", "-Xplugin=a -script @a"),
            (
                Language::Go,
                "-tags=local",
                "-toolexec=a -ldflags=-extld=a -overlay=a",
            ),
        ] {
            for flag in safe.split(' ') {
                assert!(language.allows_flag(flag), "{flag}");
            }
            for flag in dangerous.split(' ').chain(["-O2 -B.", "-O2\n-B."]) {
                assert!(!language.allows_flag(flag), "{flag}");
            }
        }
    }
}
