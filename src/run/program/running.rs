//! How a program is started, and what its end means.

use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

use super::{Kind, Program};
use crate::error::{Error, Result};
use crate::executor::{Bounds, End, EndCause, Outcome, Request, RunnerKind};
use crate::run::build::{Artifact, CacheKey};
use crate::run::fresh::FreshRunner;
use crate::run::function::MISFIT_MESSAGE;
use crate::run::language::Language;
use crate::run::launch::{ExitReport, Launch, MEGABYTE, ProcessLimits, Role, args};
use crate::run::sandbox::Sandbox;
use crate::run::source::{LocalFiles, pattern};
use crate::run::stub::Stub;
use crate::run::supervisor::Supervisor;

impl Program {
    pub(in crate::run) fn supervisor(&self) -> Result<Supervisor> {
        Supervisor::new(&self.0.context.sandbox, &self.0.context.scratch)
    }

    pub(in crate::run) fn artifact(&self) -> Option<&Artifact> {
        Some(&self.compilation()?.built.artifact)
    }

    /// The file that an interpreter runs, which ends the command line.
    pub(in crate::run) fn script(&self) -> Option<&Path> {
        match self.artifact()? {
            Artifact::Script { source, .. } => Some(source),
            _ => None,
        }
    }

    pub(in crate::run) fn local_files(&self) -> &LocalFiles {
        static NONE: LocalFiles = LocalFiles {
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        self.compilation().map_or(&NONE, |it| &it.built.local_files)
    }

    /// The fastest of the allowed kinds that can be built. A failure only means a slower runner.
    pub(in crate::run) fn fastest_stub(
        &self,
        allowed: impl Fn(RunnerKind) -> bool,
    ) -> Option<Stub> {
        let compilation = self.compilation()?;
        let writes_files = !self.local_files().outputs.is_empty();
        // The stubs of native programs need Linux and glibc.
        let is_native = matches!(compilation.built.artifact, Artifact::Native { .. });
        if is_native && !cfg!(target_os = "linux") || compilation.is_sanitized || writes_files {
            return None;
        }
        [RunnerKind::Resident, RunnerKind::ForkServer]
            .into_iter()
            .filter(|&kind| allowed(kind))
            .find_map(|kind| (compilation.language.description().stub)(&compilation.built, kind))
    }

    /// The ordinary command line.
    pub(in crate::run) fn launch(&self, bounds: Bounds) -> Launch {
        let mut launch = self.bare_launch(bounds);
        match &self.0.kind {
            Kind::Command(command) => command.add_to(&mut launch),
            Kind::Compiled(compilation) => launch.push(match &compilation.built.artifact {
                Artifact::Native { executable, .. } => args![executable],
                Artifact::Script { source, .. } => args![source],
                Artifact::Classes {
                    class_path,
                    main_class,
                } => args!["-cp", class_path, main_class],
            }),
        }
        launch
    }

    /// The limits, the environment, and the runtime with its flags, but nothing for it to run.
    pub(in crate::run) fn bare_launch(&self, bounds: Bounds) -> Launch {
        let output_bytes = bounds.output_bytes as u64;
        let mut launch = Launch::new(ProcessLimits {
            role: Role::Solution,
            time: Some(bounds.time),
            may_sleep: false,
            may_write: !self
                .compilation()
                .is_some_and(|it| it.submission.is_read_only),
            memory_bytes: bounds.memory_bytes,
            // Each thread reserves as much, and Linux refuses to reserve more than it has.
            stack_bytes: bounds.memory_bytes.clamp(8 * MEGABYTE, 1024 * MEGABYTE),
            file_bytes: output_bytes.saturating_add(1).max(64 * MEGABYTE),
            output_bytes: Some(output_bytes),
        });
        // A command may be a sanitizer build too. The leak checker needs `ptrace`, which the
        // sandbox refuses, and no judge minds a leak.
        launch.set("LSAN_OPTIONS", "detect_leaks=0");
        launch.set(
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=64",
        );
        launch.set("UBSAN_OPTIONS", "print_stacktrace=1");
        let judge = self.judge();
        for (name, value) in judge.rules().environment {
            launch.set(name, value);
        }
        let Some(compilation) = self.compilation() else {
            return launch;
        };
        let built = &compilation.built;
        built.toolchain.grant_to(&mut launch);
        launch
            .readable
            .extend(built.libraries.iter().map(|it| it.path().to_owned()));
        (compilation.language.description().add_runtime)(&mut launch, &built.toolchain, judge);
        launch.readable.push(built.entry.path().to_owned());
        if let Artifact::Script {
            module_path: Some((variable, path)),
            ..
        } = &built.artifact
        {
            launch.set(variable, path);
        }
        if compilation.is_sanitized {
            // Room for the sanitizer's shadow memory, red zones and quarantine.
            launch.limits.memory_bytes = bounds
                .memory_bytes
                .saturating_mul(3)
                .saturating_add(128 * MEGABYTE);
        }
        launch
    }

    /// The program's language, or for a command every language that it may be in.
    fn possible_languages(&self) -> impl Iterator<Item = Language> {
        let own = self.language();
        Language::ALL
            .iter()
            .copied()
            .filter(move |&language| own.is_none_or(|own| own == language))
    }

    /// Whether its output may change with the order of a hash table, which fast runners keep fixed.
    pub(in crate::run) fn may_depend_on_hash_seed(&self) -> bool {
        self.compilation().is_some_and(|it| it.sees_hash_seed)
    }

    /// The seed that a fresh process gets for `request`, if another seed changes the output.
    pub(crate) fn hash_seed_that_matters(
        &self,
        request: Request<'_>,
        bounds: Bounds,
    ) -> Result<Option<u32>> {
        /// Two items of a set come in the same order under this many seeds once in 32 times.
        const OTHER_SEEDS: u32 = 5;
        /// A slow program is run under fewer.
        const SEEDS_TIME: Duration = Duration::from_secs(1);

        if !self.may_depend_on_hash_seed() {
            return Ok(None);
        }
        let mut runner = FreshRunner::new(self)?;
        let own = runner.run(request, bounds)?;
        for seed in (1..=OTHER_SEEDS).take_while(|&seed| own.cpu_time * (seed - 1) < SEEDS_TIME) {
            runner.hash_seed = Some(seed);
            let other = runner.run(request, bounds)?;
            if (other.end, &other.stdout) != (own.end, &own.stdout) {
                return Ok(Some(hash_seed(request)));
            }
        }
        Ok(None)
    }

    pub(in crate::run) fn set_hash_seed(
        &self,
        launch: &mut Launch,
        request: Request<'_>,
        chosen: Option<u32>,
    ) {
        for seed in self
            .possible_languages()
            .filter_map(|language| language.description().hash_seed.as_ref())
        {
            launch.set(
                seed.variable,
                chosen.unwrap_or_else(|| hash_seed(request)).to_string(),
            );
        }
    }

    /// Fails if the run failed for a cause on this machine: the sandbox, or something not installed.
    pub(in crate::run) fn check_environment(
        &self,
        report: &ExitReport,
        limits: &ProcessLimits,
    ) -> Result<()> {
        let has_ruled =
            matches!(&self.0.kind, Kind::Command(it) if it.verdicts.contains(&report.end));
        if !has_failed(report.end) || has_ruled {
            return Ok(());
        }
        let stderr = self.readable_stderr(&report.stderr);
        let (name, text) = self.source().unwrap_or(("--cmd".to_owned(), ""));
        let missing = |language: Language| (language.description().missing_at_run_time)(&stderr);
        if let Some(missing) = self.possible_languages().find_map(missing) {
            return Err(Error::Unavailable(tr!(
                "{name} needs {missing}, which was not found here. Install it or a newer version of the language. If it is your own file, name its folder with --include DIR",
                "{name}에 필요한 {missing}을(를) 여기서 찾을 수 없습니다. 설치하거나 언어의 새 버전을 설치하세요. 직접 만든 파일이라면 --include DIR로 폴더를 지정하세요"
            )));
        }
        if let Some(limit) = inherited_limit_behind(report, limits) {
            return Err(Error::Unavailable(tr!(
                "{name} may have failed only because of this system's own limit ({limit}), which a judge does not have. Run banrye without that limit",
                "{name}은(는) 채점기에는 없는 이 시스템의 제한({limit}) 때문에 실패했을 수 있습니다. 그 제한 없이 banrye를 실행하세요"
            )));
        }
        let refusal = Sandbox::refusal_in(&stderr)
            .filter(|phrase| self.0.context.sandbox.is_on() && !text.contains(phrase));
        let cause =
            match refusal.and_then(|phrase| stderr.lines().rfind(|line| line.contains(phrase))) {
                _ if report.was_refused_memory => tr!(
                    "it maps more shared memory than its memory limit",
                    "메모리 제한보다 큰 공유 메모리를 매핑합니다"
                ),
                Some(line) => line
                    .trim()
                    .chars()
                    .filter(|character| !character.is_control())
                    .take(200)
                    .collect(),
                None => return Ok(()),
            };
        Err(Error::Unavailable(tr!(
            "{name} failed because the sandbox refused it something: {cause}\nIf you trust the program, run it with --no-sandbox",
            "샌드박스가 요청을 거부하여 {name} 실행에 실패했습니다: {cause}\n믿을 수 있는 프로그램이라면 --no-sandbox로 실행하세요"
        )))
    }

    pub(in crate::run) fn outcome(&self, report: ExitReport, stdout: Vec<u8>) -> Outcome {
        let mut signs = self
            .possible_languages()
            .flat_map(|language| language.description().out_of_memory);
        // A thread that dies this way leaves the exit status alone.
        let is_out_of_memory = (has_failed(report.end)
            || stdout.is_empty() && report.end == End::Exited(0))
            && signs.any(|sign| report.stderr.contains(sign));
        let is_misfit = has_failed(report.end) && report.stderr.contains(MISFIT_MESSAGE);
        Outcome {
            end: if is_out_of_memory {
                End::OutOfMemory
            } else {
                report.end
            },
            end_cause: report
                .end_cause
                .or(is_misfit.then_some(EndCause::MisfitInput)),
            stdout,
            stderr: self.readable_stderr(&report.stderr).into_bytes(),
            cpu_time: report.cpu_time,
            peak_memory_bytes: report.peak_memory_bytes,
            undefined: None,
            dialogue: None,
        }
    }

    /// With the user's file name, and without the runtime's own frames.
    fn readable_stderr(&self, text: &str) -> String {
        match self.compilation().filter(|_| !text.is_empty()) {
            Some(it) => (it.language.description().clean_trace)(
                it.submission.with_users_name(text, &it.built_name),
            ),
            None => text.to_owned(),
        }
    }
}

/// The hard limit, inherited by banrye itself, that can explain a failed run.
fn inherited_limit_behind(report: &ExitReport, limits: &ProcessLimits) -> Option<String> {
    let below = |resource, bytes| getrlimit(resource).maximum.filter(|&most| most < bytes);
    let stack = below(Resource::Stack, limits.stack_bytes).filter(|&stack| {
        matches!(report.end, End::Signaled(libc::SIGSEGV | libc::SIGABRT))
            && report.peak_memory_bytes >= stack
    });
    // Runtimes and threads reserve far more than they use.
    let refused = pattern!(r"(?i)bad_alloc|MemoryError|reserve|allocat|out of memory|new thread");
    let addresses = below(Resource::As, u64::MAX).filter(|_| refused.is_match(&report.stderr));
    let shown = |flag, bytes: u64| format!("ulimit {flag} {}", bytes / 1024);
    (stack.map(|bytes| shown("-s", bytes))).or(addresses.map(|bytes| shown("-v", bytes)))
}

fn has_failed(end: End) -> bool {
    matches!(end, End::Signaled(_) | End::Exited(1..))
}

/// It differs between requests, and is the same whenever one is run again.
fn hash_seed(request: Request<'_>) -> u32 {
    let mut key = CacheKey::new();
    key.add(request.stdin).add(request.arguments.join("\0"));
    u32::from_str_radix(&key.name()[..8], 16).unwrap_or_default()
}
