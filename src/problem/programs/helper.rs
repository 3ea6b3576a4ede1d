//! One of the user's programs other than the solution: built when first needed, and blamed by name.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::lock;
use super::plan::Source;
use crate::error::{Error, Result};
use crate::locale::Phrase;
use crate::run::{self, Bounds, Build, BuildOptions, Builder, End, Outcome, Program, RunnerKind};

/// How much of an input or of a program's words goes into a message.
const EXCERPT_LINES: usize = 12;
const EXCERPT_WIDTH: usize = 160;

/// The gaps between audits grow with the number of runs, between these bounds.
const AUDIT_GAPS: (u64, u64) = (256, 8192);

/// Generous, since a brute force is slow on purpose.
pub(super) const BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(20),
    memory_bytes: 2 << 30,
    output_bytes: 64 << 20,
};

pub(super) const BRUTE_FORCE: Phrase = Phrase::new("the brute force", "정답 코드");
pub(super) const GENERATOR: Phrase = Phrase::new("the generator", "생성기");
pub(super) const VALIDATOR: Phrase = Phrase::new("the validator", "검증기");
pub(super) const CHECKER: Phrase = Phrase::new("the checker", "채점기");

pub(super) struct Helper {
    role: Phrase,
    pub source: Source,
    pub includes_testlib: bool,
    testlib: Option<PathBuf>,
    builder: Builder,
    program: OnceLock<Result<Program, String>>,
    /// Lowered for all threads once a runner is caught differing from a fresh process.
    fastest_runner: Mutex<RunnerKind>,
    /// How many runs there have been on all threads, and after how many the next audit is.
    runs: Mutex<(u64, u64)>,
}

impl Helper {
    pub(super) fn new(
        role: Phrase,
        source: Source,
        testlib: Option<&Path>,
        builder: &Builder,
        fastest_runner: RunnerKind,
    ) -> Result<Self> {
        let text = run::read_source(&source.path)?;
        let includes_testlib = text.lines().any(|line| {
            line.trim_start().starts_with('#')
                && line.contains("include")
                && line.contains("testlib.h")
        });
        Ok(Self {
            role,
            source,
            includes_testlib,
            testlib: testlib.filter(|_| includes_testlib).map(Path::to_owned),
            builder: builder.clone(),
            program: OnceLock::new(),
            fastest_runner: Mutex::new(fastest_runner),
            // A first run has no earlier one to inherit from.
            runs: Mutex::new((0, 2)),
        })
    }

    /// Such as "the generator gen.py".
    pub(super) fn name(&self) -> String {
        format!("{} {}", self.role, self.source.path.display())
    }

    pub(super) fn program(&self) -> Result<&Program> {
        self.program
            .get_or_init(|| self.build())
            .as_ref()
            .map_err(|message| Error::Helper(message.clone()))
    }

    fn build(&self) -> Result<Program, String> {
        let name = self.name();
        let options = BuildOptions {
            language: self.source.language,
            headers: self.testlib.iter().cloned().collect(),
            ..BuildOptions::default()
        };
        match self.builder.build(&self.source.path, &options) {
            Ok(Build::Ready(program)) => Ok(program),
            Ok(Build::Rejected(_)) if self.includes_testlib && self.testlib.is_none() => Err(tr!(
                "{name} needs testlib.h; put it beside the program, or give it with --testlib",
                "{name}에 testlib.h가 필요합니다. 같은 폴더에 두거나 --testlib으로 지정하세요"
            )),
            Ok(Build::Rejected(words)) => Err(tr!(
                "{name} does not compile:{}",
                "{name} 컴파일에 실패했습니다:{}",
                excerpt(&words)
            )),
            Err(error) => Err(format!("{name}: {error}")),
        }
    }

    pub(super) fn fastest_runner(&self) -> RunnerKind {
        *lock(&self.fastest_runner)
    }

    /// Counts runs, and says when the last of them is to be repeated in a fresh process.
    pub(super) fn is_due_for_audit(&self, new_runs: usize) -> bool {
        let (runs, next_audit) = &mut *lock(&self.runs);
        *runs += new_runs as u64;
        let is_due = runs >= next_audit;
        if is_due {
            *next_audit = *runs + (7 * *runs).clamp(AUDIT_GAPS.0, AUDIT_GAPS.1);
        }
        is_due
    }

    /// Keeps every thread to runners slower than `kind`.
    pub(super) fn distrust(&self, kind: RunnerKind) {
        let slower = if kind == RunnerKind::Resident {
            RunnerKind::ForkServer
        } else {
            RunnerKind::FreshProcess
        };
        let mut fastest = lock(&self.fastest_runner);
        *fastest = slower.min(*fastest);
    }

    /// Says how a run went wrong. `occasion` completes the sentence, and may end in an excerpt.
    pub(super) fn failure(&self, outcome: &Outcome, occasion: &str) -> Error {
        let (name, seconds) = (self.name(), BOUNDS.time.as_secs());
        let how = match outcome.end {
            End::Exited(status) => tr!("exit status {status}", "종료 코드 {status}"),
            End::Signaled(number) => {
                let signal = signal_hook::low_level::signal_name(number)
                    .map_or(number.to_string(), str::to_owned);
                tr!("signal {signal}", "시그널 {signal}")
            }
            End::OutOfTime => tr!(
                "still running after {seconds} s",
                "{seconds}초 안에 끝나지 않음"
            ),
            End::OutOfMemory => tr!("out of memory", "메모리 부족"),
            End::TooMuchOutput => tr!(
                "over {} MB of output",
                "출력이 {} MB를 넘음",
                BOUNDS.output_bytes >> 20
            ),
        };
        Error::Helper(tr!(
            "{name} failed ({how}) {occasion}{}",
            "{name} 실행에 실패했습니다({how}). {occasion}{}",
            last_words(outcome)
        ))
    }
}

pub(super) fn succeeded(outcome: &Outcome) -> bool {
    outcome.end == End::Exited(0)
}

/// The end of what a program said on standard error, as the last part of a message.
pub(super) fn last_words(outcome: &Outcome) -> String {
    let words = String::from_utf8_lossy(&outcome.stderr);
    let lines: Vec<&str> = words.trim().lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    let tail = lines[lines.len().saturating_sub(EXCERPT_LINES)..].join("\n");
    tr!("\nIt said:{}", "\n메시지:{}", excerpt(&tail))
}

/// The start of a text, indented on lines of its own.
pub(super) fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (number, line) in text.lines().enumerate().take(EXCERPT_LINES + 1) {
        let width = if number < EXCERPT_LINES {
            EXCERPT_WIDTH
        } else {
            0
        };
        shown.push_str("\n  ");
        shown.extend(line.chars().take(width));
        if width == 0 || line.chars().nth(width).is_some() {
            shown.push('…');
        }
    }
    shown
}
