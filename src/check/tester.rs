//! Building and hunting solutions, with the results cached.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Budget;
use super::cache::{Cache, Key};
use super::package::LoadedPackage;
use super::results::FileInfo;
use super::select::{self, SelectedFile};
use crate::error::{Error, IoContext, Result};
use crate::executor::RunnerKind;
use crate::files::Contained;
use crate::findings::{FaultKind, Findings, Role, StopReason, Warning};
use crate::home::Home;
use crate::load::files::package::{Requirement, Submission};
use crate::load::identify::Confidence;
use crate::load::settings::Settings;
use crate::load::{ProblemRef, Purpose, Toolbox, illegal_tests};
use crate::problem::Problem;
use crate::run::{
    Build, BuildOptions, Builder, JudgeSetup, Language, Program, Sandbox, read_source,
};
use crate::search::Options;
use crate::session::Session;

/// Lowers the default number of inputs for a solution that needs a new process for each.
const DEFAULT_NOMINAL_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Hunting { done: usize, solutions: usize },
    Sharing { done: usize, solutions: usize },
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Work<'a> {
    /// Perhaps from an input that the solution fails on.
    Hunt(Option<&'a str>),
    /// The problem's tests, up to a failure that one of these forbids.
    Tests(&'a [Requirement]),
    /// The problem's tests, up to the one with this name.
    TestsUpTo(&'a str),
}

pub(crate) struct Tester<'a> {
    builder: Builder,
    pub(super) settings: &'a Settings,
    pub(super) budget: Budget,
    pub(super) jobs: usize,
    /// Store the findings in the repository's corpus.
    pub saves: bool,
    pub(super) cache: Cache,
    /// This very build of banrye, and its sandbox.
    base_key: Key,
    progress: &'a (dyn Fn(Progress) + Sync),
}

/// What a run may draw on besides the repository.
#[derive(Clone, Copy)]
pub(crate) struct Permissions {
    pub uses_cache: bool,
    pub may_download: bool,
}

impl<'a> Tester<'a> {
    pub(crate) fn new(
        home: &Home,
        settings: &'a Settings,
        sandbox: Sandbox,
        budget: Budget,
        jobs: usize,
        permissions: Permissions,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        let mut executable = blake3::Hasher::new();
        let path = std::env::current_exe().doing("banrye")?;
        executable
            .update_reader(File::open(&path).at(&path)?)
            .at(&path)?;
        let base_key = Key::of(executable.finalize().as_bytes());
        Ok(Self {
            base_key: base_key.with(format!("{sandbox:?}")),
            builder: Builder::for_contributed(home, sandbox, permissions.may_download)?,
            settings,
            budget,
            jobs,
            saves: false,
            cache: Cache::new(home.folder("results")?, permissions.uses_cache),
            progress,
        })
    }

    pub(super) fn report(&self, progress: Progress) {
        (self.progress)(progress);
    }

    /// A note if the cache could not be written.
    pub(super) fn finish(&self) -> Option<String> {
        self.cache.close()
    }

    pub(super) fn toolbox(&self) -> Toolbox {
        Toolbox {
            builder: self.builder.clone(),
            options: self.settings.build_options(Path::new("")),
            fastest_runner: RunnerKind::fastest(self.budget.fresh_process),
            builds_ahead: false,
        }
    }

    /// `solutions` may get a vote on the answers.
    pub(super) fn load(
        &self,
        reference: ProblemRef,
        solutions: &[SelectedFile],
    ) -> Result<LoadedProblem> {
        let (toolbox, mut manifest) = (self.toolbox(), reference.manifest()?);
        let voters = self.add_voters(&mut manifest, solutions);
        let problem = manifest.build(&toolbox, self.budget.max_size, Purpose::Judge)?;
        problem.release();
        // What a spec takes on trust reaches the findings in words, and so in one language.
        let assumptions = [problem.layout.doubts(""), problem.layout.notes(Some(""))].concat();
        let mut cache_key = voters
            .with(&problem.label.identity)
            .with(assumptions.concat());
        for program in manifest.programs() {
            let options = BuildOptions {
                language: program.language,
                headers: Vec::from_iter(manifest.testlib.clone()),
                imports_siblings: true,
                package: program.in_package.clone(),
                ..toolbox.options.clone()
            };
            // A program that cannot be built here is left out of the problem too.
            let fingerprint = self.builder.fingerprint(&program.path, &options);
            cache_key = cache_key.with(fingerprint.unwrap_or_default());
        }
        let mut loaded = LoadedProblem {
            warnings: problem.warnings.clone(),
            cache_key,
            package: (manifest.package().zip(manifest.flags.folder.as_deref())).map(
                |(rules, folder)| LoadedPackage {
                    folder: Contained::named(folder),
                    time_rule: rules.time,
                    derived_limit: OnceLock::new(),
                },
            ),
            judge_setup: manifest.judge_setup(),
            reference,
            problem,
        };
        loaded
            .warnings
            .extend(self.compare_accepted(&loaded, solutions));
        if let Some(package) = &loaded.package {
            let faults = illegal_tests(&package.folder, &toolbox)?;
            loaded
                .warnings
                .extend(faults.into_iter().map(Warning::IllegalTest));
        }
        Ok(loaded)
    }

    pub(super) fn not_judged(&self, reason: String) -> Findings {
        let mut findings = Findings::not_judged(reason);
        findings.facts.seed = self.budget.seed;
        findings
    }

    /// The built-in corpus, the inputs at the limits and a seeded search.
    pub(super) fn hunt_alone(&self, info: &mut FileInfo, problem: &LoadedProblem) -> Findings {
        info.problem_key = Some(problem.identity().clone());
        let judged = match problem.package.as_ref().zip(Submission::at(&info.path)) {
            Some((package, submission)) => {
                submission.and_then(|it| self.judge_submission(info, problem, package, &it))
            }
            None => self.hunt(info, problem, Work::Hunt(None)),
        };
        let (findings, cached) = judged.unwrap_or_else(|error| {
            let mut findings = self.not_judged(error.to_string());
            findings.facts.problem = Some(problem.name().to_owned());
            if let Error::Disagreement { input, .. } = error {
                findings.facts.input = Some(input);
            }
            (findings, false)
        });
        info.cached = cached;
        findings
    }

    /// Also says whether the result is from an earlier run.
    pub(super) fn hunt(
        &self,
        info: &FileInfo,
        problem: &LoadedProblem,
        work: Work<'_>,
    ) -> Result<(Findings, bool)> {
        let confidence = info.confidence.as_ref().unwrap_or(&Confidence::Confirmed);
        let key = (self.source_key(info, &problem.judge_setup)?)
            .with(problem.cache_key.hex())
            .with(format!("{:?} {:?}", self.budget, info.time_limit))
            .with(format!("{confidence:?} {work:?}"));
        // Equal sources share a result, unless it quotes the file's name.
        let own_key = key.with(info.file());
        for key in [own_key, key] {
            if let Some(findings) = self.cache.get(key) {
                return Ok((findings, !self.cache.is_from_this_run(key)));
            }
        }
        let findings = self.build_and_hunt(info, problem, work)?;
        if !findings.warnings.iter().all(is_cacheable) {
            return Ok((findings, false));
        }
        let stem = info.path.file_stem().unwrap_or_default().to_string_lossy();
        let quotes = format!(
            "{:?}",
            (&findings.details, &findings.diagnoses, &findings.warnings)
        );
        let quotes_name = quotes.contains(&stem.escape_debug().to_string());
        self.cache
            .put(if quotes_name { own_key } else { key }, &findings);
        Ok((findings, false))
    }

    fn build_and_hunt(
        &self,
        info: &FileInfo,
        problem: &LoadedProblem,
        work: Work<'_>,
    ) -> Result<Findings> {
        let (budget, seed, is_default) = (self.budget, self.budget.seed, self.budget.is_default);
        let began = Instant::now();
        let build = self.build(info, &problem.judge_setup)?;
        let build_seconds = began.elapsed().as_secs_f64();
        let mut findings = match build {
            Build::Rejected(compiler_output) => {
                let mut findings = Findings::compile_error(compiler_output);
                findings.facts.problem = Some(problem.name().to_owned());
                findings.facts.seed = seed;
                findings.facts.language =
                    Language::of(&info.path).map(|language| language.id().to_owned());
                findings
            }
            Build::Ready(program) => {
                let options = Options {
                    time: (budget.seconds).and_then(|it| Duration::try_from_secs_f64(it).ok()),
                    is_time_binding: !is_default,
                    cases: budget.cases,
                    nominal_time: is_default.then_some(DEFAULT_NOMINAL_TIME),
                    legal_only: true,
                    strict_time: self.is_strict(info),
                    ..Options::new(&problem.problem, seed)
                };
                let source = read_source(&info.path)?;
                let session = self.session(info, problem, &program, &source);
                match work {
                    Work::Hunt(start) => session.hunt(&Options {
                        skips_tests: info.missed_by_tests,
                        first_inputs: start.into_iter().map(str::to_owned).collect(),
                        ..options
                    })?,
                    Work::Tests(requirements) => session.test(&options, &|run| {
                        requirements.iter().any(|it| it.forbids(run))
                    })?,
                    Work::TestsUpTo(name) => session.test(&options, &|run| run.name == name)?,
                }
            }
        };
        findings.facts.build_seconds += build_seconds;
        if is_default && findings.facts.stopped == Some(StopReason::Time) {
            findings.warn(Warning::OutOfTime {
                cases: findings.facts.cases,
            });
        }
        Ok(findings)
    }

    /// A package's submission is held to the limit itself.
    pub(super) fn is_strict(&self, info: &FileInfo) -> bool {
        self.budget.strict_time || info.time_limit.is_some()
    }

    pub(super) fn session<'s>(
        &self,
        info: &FileInfo,
        problem: &'s LoadedProblem,
        program: &'s Program,
        source: &'s str,
    ) -> Session<'s> {
        Session {
            problem: &problem.problem,
            program,
            source,
            fastest_runner: RunnerKind::fastest(self.budget.fresh_process),
            confidence: info.confidence.clone().unwrap_or(Confidence::Confirmed),
            time_limit: info.time_limit,
            progress: &|_| {},
        }
    }

    pub(super) fn source_key(&self, info: &FileInfo, judge: &JudgeSetup) -> Result<Key> {
        let fingerprint = self
            .builder
            .fingerprint(&info.path, &self.build_options(info, judge))?;
        Ok(self.base_key.with(fingerprint).with(&info.source_digest))
    }

    pub(super) fn build_options(&self, info: &FileInfo, judge: &JudgeSetup) -> BuildOptions {
        let options = self.settings.build_options(&info.path);
        options.for_judge(judge)
    }

    /// Only of the text that the digest stands for: another's result must not be cached under it.
    pub(super) fn build(&self, info: &FileInfo, judge: &JudgeSetup) -> Result<Build> {
        let unchanged = || match select::read(&info.path)? {
            (digest, _) if digest == info.source_digest => Ok(()),
            _ => Err(changed(info)),
        };
        unchanged()?;
        let build = self
            .builder
            .build(&info.path, &self.build_options(info, judge))?;
        unchanged().map(|()| build)
    }
}

/// False for a warning that is worded already, or whose cause lies in this machine.
fn is_cacheable(warning: &Warning) -> bool {
    match warning {
        Warning::ProgramLeftOut(fault)
        | Warning::TestSkipped(fault)
        | Warning::InputsSkipped(fault)
        | Warning::ValidatorRejectsMost { first: fault, .. } => {
            fault.program.role != Role::Spec && !matches!(fault.kind, FaultKind::Unavailable(_))
        }
        _ => true,
    }
}

fn changed(info: &FileInfo) -> Error {
    let file = info.file();
    Error::Usage(tr!(
        "{file} has changed since the run began",
        "검사를 시작한 뒤 {file} 파일이 바뀌었습니다"
    ))
}

pub(super) struct LoadedProblem {
    pub reference: ProblemRef,
    pub problem: Problem,
    pub judge_setup: JudgeSetup,
    /// Stands for the problem, with its programs' compilers and all that they include.
    pub cache_key: Key,
    /// The problem's own, and what came of comparing a package's accepted submissions.
    pub warnings: Vec<Warning>,
    pub package: Option<LoadedPackage>,
}

impl LoadedProblem {
    pub(super) fn identity(&self) -> &String {
        &self.problem.label.identity
    }

    pub(super) fn name(&self) -> &str {
        &self.problem.label.name
    }
}
