//! One of the user's programs other than the solution: built when first needed, and named in its faults.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::executor::audit::{self, Batch, Reply, Schedule};
use crate::executor::{
    Bounds, End, Executor, Mode, Outcome, Request, RunnerKind, SanitizerReport, Variant,
    undefined_behaviour,
};
use crate::findings::{Ending, Fault, FaultKind, Origin, ProgramName, Role, excerpt};
use crate::load::{ProgramFile, Protocol};
use crate::problem::Input;
use crate::run::{self, Build, BuildOptions, Builder, FasterRuntime, ProcessExecutor, Program};

/// Generous, since a brute force is slow on purpose.
pub(super) const BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(20),
    memory_bytes: 2 << 30,
    output_bytes: Bounds::MAX_OUTPUT_BYTES,
};

/// A brute force may be too slow for a sample, and is not waited for long.
pub(super) const SAMPLE_BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(3),
    ..BOUNDS
};

const TRIAL_BOUNDS: Bounds = Bounds {
    time: Duration::from_secs(2),
    ..BOUNDS
};

/// A batch ends early after so much output or time, which bounds memory and keeps the search prompt.
const BATCH_BYTES: usize = 4 << 20;
const BATCH_TIME: Duration = Duration::from_millis(500);
/// How many of the last lines of standard error go into a message.
const MESSAGE_LINES: usize = 12;

/// How a problem's programs are built and run.
#[derive(Clone)]
pub(crate) struct Toolbox {
    pub builder: Builder,
    pub options: BuildOptions,
    pub fastest_runner: RunnerKind,
    /// Cores would be idle, so what only a failure needs is built from the start.
    pub builds_ahead: bool,
}

pub(crate) struct Helper {
    pub name: ProgramName,
    pub includes_testlib: bool,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    path: PathBuf,
    builder: Builder,
    options: BuildOptions,
    program: OnceLock<Result<Program, Box<Fault>>>,
    /// The program, with or without banrye's help with local files. The first request decides.
    chosen: OnceLock<Program>,
    pool: Mutex<IdleExecutors>,
    runs: AtomicU64,
}

/// The executors that no thread is using.
struct IdleExecutors {
    idle: Vec<ProcessExecutor>,
    /// Lowered for all threads once a runner is caught differing from a fresh process.
    fastest_runner: RunnerKind,
}

impl Helper {
    pub(super) fn new(
        role: Role,
        file: &ProgramFile,
        testlib: Option<&PathBuf>,
        toolbox: &Toolbox,
    ) -> Result<Self> {
        let includes_testlib = run::read_source(&file.path)?.lines().any(|line| {
            line.trim_start().starts_with('#')
                && line.contains("include")
                && line.contains("testlib.h")
        });
        Ok(Self {
            name: ProgramName {
                role,
                path: file.path.display().to_string(),
                trust: file.trust,
            },
            includes_testlib,
            protocol: file.protocol,
            arguments: file.arguments.clone(),
            path: file.path.to_path_buf(),
            builder: toolbox.builder.clone(),
            options: BuildOptions {
                language: file.language,
                headers: Vec::from_iter(testlib.filter(|_| includes_testlib).cloned()),
                imports_siblings: true,
                package: file.in_package.clone(),
                // A judge's quirks, such as a `long` of 32 bits, must not change a right answer.
                judge: match toolbox.options.judge {
                    _ if file.in_package.is_some() => run::OnlineJudge::Icpc,
                    judge if judge.rules().calls_function => judge,
                    _ => run::OnlineJudge::default(),
                },
                keeps_own_files: matches!(role, Role::Checker | Role::Interactor)
                    || file.in_package.is_some(),
                ..toolbox.options.clone()
            },
            program: OnceLock::new(),
            chosen: OnceLock::new(),
            pool: Mutex::new(IdleExecutors {
                idle: Vec::new(),
                fastest_runner: match role {
                    Role::Interactor => RunnerKind::FreshProcess,
                    _ => toolbox.fastest_runner,
                },
            }),
            // A first run has no earlier one to inherit from, so the second is the first audited.
            runs: AtomicU64::new(0),
        })
    }

    pub(super) fn with_options(
        mut self,
        change: impl FnOnce(BuildOptions) -> BuildOptions,
    ) -> Self {
        self.options = change(self.options);
        self
    }

    pub(super) fn run_sanitized(&self, request: Request<'_>) -> Result<Option<SanitizerReport>> {
        let sanitized = self.with_executor(|executor| Ok(executor.variant(Variant::Sanitized)))?;
        Ok(sanitized.and_then(|mut it| undefined_behaviour(&mut *it, request)))
    }

    pub(super) fn program(&self) -> Result<&Program, Box<Fault>> {
        let built = self.program.get_or_init(|| {
            let (kind, message) = match self.builder.build(&self.path, &self.options) {
                Ok(Build::Ready(program)) => return Ok(program),
                _ if self.includes_testlib && self.options.headers.is_empty() => {
                    (FaultKind::LacksTestlib, String::new())
                }
                Ok(Build::Rejected(output)) => (FaultKind::DoesNotBuild, excerpt(&output)),
                Err(error) => (FaultKind::Unavailable(error.to_string()), String::new()),
            };
            Err(Box::new(self.fault(kind, message)))
        });
        built.as_ref().map_err(Box::clone)
    }

    /// Builds it with its fast runner. Whoever needs it later meets any fault again.
    pub(super) fn warm_up(&self) {
        if let Ok(program) = self.program() {
            let fastest = self.pool().fastest_runner;
            let _ = ProcessExecutor::new(program, fastest);
        }
    }

    /// A fault that concerns no input.
    pub(super) fn fault(&self, kind: FaultKind, message: String) -> Fault {
        Fault {
            program: self.name.clone(),
            kind,
            origin: Origin::Made,
            input: None,
            message,
        }
    }

    /// The fault of a run that did not end as it should.
    pub(super) fn failure(&self, input: &Input, outcome: &Outcome) -> Box<Fault> {
        let outcome = outcome.ruling().unwrap_or(outcome);
        Box::new(input.fault(
            self.name.clone(),
            FaultKind::Failed(ending(outcome)),
            last_words(outcome),
        ))
    }

    pub(super) fn run(
        &self,
        request: Request<'_>,
        bounds: Bounds,
        mode: Mode,
        is_usual: fn(&Outcome) -> bool,
    ) -> Result<Outcome> {
        match mode {
            Mode::Fast => Ok(self.run_some(&[request], bounds, is_usual)?.swap_remove(0)),
            Mode::Fresh => self.run_fresh(request, bounds),
        }
    }

    pub(super) fn run_fresh(&self, request: Request<'_>, bounds: Bounds) -> Result<Outcome> {
        self.choose(request)?;
        self.with_executor(|executor| executor.run_fresh(request, bounds))
    }

    /// What one run takes, under the runtime that does the fast runs.
    pub(super) fn time(&self, request: Request<'_>, bounds: Bounds) -> Result<Duration> {
        if !self.with_executor(|executor| Ok(executor.has_changed_runtime()))? {
            return Ok(self.run_fresh(request, bounds)?.cpu_time);
        }
        let started = Instant::now();
        self.run_some(&[request], bounds, succeeded)?;
        Ok(started.elapsed())
    }

    /// The outcomes of the first requests, at least one. An unusual outcome is the last, and unless
    /// it is a timeout, it is what a fresh process gives.
    pub(super) fn run_some(
        &self,
        requests: &[Request<'_>],
        bounds: Bounds,
        is_usual: fn(&Outcome) -> bool,
    ) -> Result<Vec<Outcome>> {
        self.choose(requests[0])?;
        let mut batch = Batch {
            requests,
            first_number: self
                .runs
                .fetch_add(requests.len() as u64, Ordering::Relaxed),
            schedule: Schedule::SPARSE,
            fast_bounds: bounds,
            fresh_bounds: bounds,
        };
        let (mut outcomes, mut bytes, started) =
            (Vec::with_capacity(requests.len()), 0, Instant::now());
        self.with_executor(|executor| {
            // A fresh process would take long, and checks any answer that a finding rests on.
            if executor.has_changed_runtime() {
                batch.schedule = Schedule::NEVER;
            }
            audit::run(executor, &batch, |_, outcome, mode| {
                if mode == Mode::Fast && !is_usual(outcome) && outcome.end != End::OutOfTime {
                    return Ok(Reply::Doubt);
                }
                bytes += outcome.stdout.len() + outcome.stderr.len();
                outcomes.push(outcome.clone());
                let goes_on =
                    is_usual(outcome) && bytes < BATCH_BYTES && started.elapsed() < BATCH_TIME;
                Ok(if goes_on { Reply::Next } else { Reply::Stop })
            })
        })?;
        Ok(outcomes)
    }

    /// Gives up the runner in use, on every thread. `false` if it was fresh processes already.
    pub(super) fn step_down(&self) -> Result<bool> {
        self.with_executor(|executor| {
            let was_fast = executor.runner() != RunnerKind::FreshProcess;
            executor.step_down();
            Ok(was_fast)
        })
    }

    /// Ends the processes that are not in use.
    pub(super) fn release(&self) {
        let idle = std::mem::take(&mut self.pool().idle);
        drop(idle);
    }

    /// A program that works as it is runs as it is, whatever files it mentions. It works if it prints
    /// something, and something else without its input. Its repairs stay: with `%I64d`, it would seem to work.
    fn choose(&self, request: Request<'_>) -> Result<()> {
        if self.chosen.get().is_some() {
            return Ok(());
        }
        let mut chosen = self.program()?.clone();
        if let Some(plain) = chosen.without_files()? {
            let mut executor = ProcessExecutor::new(&plain, RunnerKind::FreshProcess)?;
            let mut printed = |request| {
                let outcome = executor
                    .run_fresh(request, TRIAL_BOUNDS)
                    .ok()
                    .filter(succeeded)?;
                Some(outcome.stdout).filter(|output| !output.trim_ascii().is_empty())
            };
            let output = printed(request);
            if output.is_some()
                && (request.stdin.is_empty()
                    || output
                        != printed(Request {
                            stdin: &[],
                            ..request
                        }))
            {
                chosen = plain;
            }
        }
        self.chosen.get_or_init(|| chosen);
        Ok(())
    }

    pub(super) fn with_executor<T>(
        &self,
        work: impl FnOnce(&mut ProcessExecutor) -> Result<T>,
    ) -> Result<T> {
        let (idle, fastest) = {
            let mut pool = self.pool();
            (pool.idle.pop(), pool.fastest_runner)
        };
        let mut executor = match idle {
            Some(executor) => executor,
            None => ProcessExecutor::new(self.chosen.get().unwrap_or(self.program()?), fastest)?
                .with_faster_runtime(match self.name.role {
                    Role::BruteForce => FasterRuntime::AlsoForLongInputs,
                    _ => FasterRuntime::Never,
                }),
        };
        executor.step_down_to(fastest);
        let result = work(&mut executor)?;
        let mut pool = self.pool();
        pool.fastest_runner = pool.fastest_runner.min(executor.runner());
        pool.idle.push(executor);
        Ok(result)
    }

    fn pool(&self) -> MutexGuard<'_, IdleExecutors> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Against an interactor, that one has to succeed too.
pub(super) fn succeeded(outcome: &Outcome) -> bool {
    outcome.ruling().unwrap_or(outcome).end == End::Exited(0)
}

pub(super) fn ending(outcome: &Outcome) -> Ending {
    match outcome.end {
        End::Exited(status) => Ending::Status(status),
        End::Signaled(number) => Ending::Signal(
            signal_hook::low_level::signal_name(number).map_or(number.to_string(), str::to_owned),
        ),
        End::OutOfTime => Ending::Seconds(BOUNDS.time.as_secs()),
        End::OutOfMemory => Ending::Memory,
        End::TooMuchOutput => Ending::OutputMegabytes(BOUNDS.output_bytes >> 20),
    }
}

/// The end of what a program said: on standard error, or else on standard output.
pub(super) fn last_words(outcome: &Outcome) -> String {
    let said = if outcome.stderr.trim_ascii().is_empty() {
        &outcome.stdout
    } else {
        &outcome.stderr
    };
    let said = String::from_utf8_lossy(said);
    let lines: Vec<&str> = said.trim().lines().collect();
    excerpt(&lines[lines.len().saturating_sub(MESSAGE_LINES)..].join("\n"))
}
