//! All that banrye needs to know about a language.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::job::{BuildJob, Compiled};
use super::{Language, Project};
use crate::error::Result;
use crate::executor::{Cost, RunnerKind};
use crate::run::build::Built;
use crate::run::includes::Scanner;
use crate::run::judge::OnlineJudge;
use crate::run::launch::{Launch, MEGABYTE};
use crate::run::source::{Source, Syntax};
use crate::run::stub::Stub;
use crate::run::toolchain::{Tool, Toolchain};

pub(in crate::run) struct Description {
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
    pub(super) const fn new(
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
pub(in crate::run) struct Microseconds {
    pub fresh: u64,
    pub forked: u64,
    pub resident: u64,
    pub per_kilobyte: u64,
}

impl Microseconds {
    pub(super) fn of(&self, runner: RunnerKind) -> Cost {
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
pub(in crate::run) struct HashSeed {
    /// The environment variable that fixes the order.
    pub variable: &'static str,
    /// Whether code, without its comments and strings, can see that order.
    pub is_visible_to: fn(&str) -> bool,
}

/// How large a garbage-collected heap may grow: the limit, less what the runtime itself takes.
pub(super) fn heap_megabytes(launch: &Launch) -> u64 {
    (launch.limits.memory_bytes / MEGABYTE)
        .saturating_sub(48)
        .max(16)
}
