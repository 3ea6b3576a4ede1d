//! Everything that runs a solution, each behind the cache.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use super::cache::{Cache, Key};
use super::loaded::Loaded;
use super::results::{About, Trials};
use super::select;
use super::{Budget, Cell};
use crate::error::{Error, IoContext, Result};
use crate::executor::RunnerKind;
use crate::findings::{Findings, StopReason, Verdict, Warning};
use crate::home::Home;
use crate::identify::Confidence;
use crate::problem::programs::{Purpose, Toolbox};
use crate::run::{
    Build, BuildOptions, Builder, Language, OnlineJudge, Program, Sandbox, read_source,
};
use crate::search::{Options, Runs};
use crate::session::{ProblemRef, Session};
use crate::settings::Settings;

/// Binds only where every input needs a process of its own.
const DEFAULT_NOMINAL_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Hunting { done: usize, solutions: usize },
    Spreading { done: usize, solutions: usize },
}

pub(crate) struct Judge<'a> {
    builder: Builder,
    settings: &'a Settings,
    pub(super) budget: Budget,
    pub(super) jobs: usize,
    /// Store the findings in the repository's corpus.
    pub saves: bool,
    pub(super) cache: Cache,
    /// This very build of banrye, and its sandbox.
    basis: Key,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        home: &Home,
        settings: &'a Settings,
        sandbox: Sandbox,
        budget: Budget,
        jobs: usize,
        uses_cache: bool,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        let mut executable = blake3::Hasher::new();
        let path = std::env::current_exe().doing("banrye")?;
        executable
            .update_reader(File::open(&path).at(&path)?)
            .at(&path)?;
        let basis = Key::of(executable.finalize().as_bytes());
        Ok(Self {
            basis: basis.with(format!("{sandbox:?}")),
            builder: Builder::new(home, sandbox)?,
            settings,
            budget,
            jobs,
            saves: false,
            cache: Cache::new(home.folder("results")?, uses_cache),
            progress,
        })
    }

    pub(super) fn report(&self, progress: Progress) {
        (self.progress)(progress);
    }

    /// A note if the cache gave trouble.
    pub(super) fn finish(&self) -> Option<String> {
        self.cache.close()
    }

    pub(super) fn fastest_runner(&self) -> RunnerKind {
        if self.budget.fresh_process {
            RunnerKind::FreshProcess
        } else {
            RunnerKind::Resident
        }
    }

    pub(super) fn load(&self, reference: ProblemRef) -> Result<Loaded> {
        let toolbox = Toolbox {
            builder: self.builder.clone(),
            options: self.settings.build_options(Path::new("")),
            fastest_runner: self.fastest_runner(),
        };
        let problem = reference.load(&toolbox, self.budget.max_size, Purpose::Judge)?;
        problem.release();
        Ok(Loaded {
            online_judge: reference.online_judge(),
            reference,
            problem,
        })
    }

    pub(super) fn not_judged(&self, reason: String) -> Findings {
        let mut findings = Findings::not_judged(reason);
        findings.facts.seed = self.budget.seed;
        findings
    }

    /// The built-in corpus, the inputs at the limits and a seeded search.
    pub(super) fn hunt_alone(&self, about: &mut About, problem: &Loaded) -> Findings {
        about.task = Some(problem.identity().clone());
        let (findings, cached) = self.hunt(about, problem, None).unwrap_or_else(|error| {
            let mut findings = self.not_judged(error.to_string());
            findings.facts.problem = Some(problem.name().to_owned());
            if let Error::Disagreement { input, .. } = error {
                findings.facts.input = Some(input);
            }
            (findings, false)
        });
        about.cached = cached;
        findings
    }

    /// The solution's own hunt, or one that starts from an input that it fails on. Also says
    /// whether the result is from the cache.
    pub(super) fn hunt(
        &self,
        about: &About,
        problem: &Loaded,
        start: Option<&str>,
    ) -> Result<(Findings, bool)> {
        let key = (self.source_key(about, problem.online_judge)?)
            .with(problem.identity())
            .with(format!("{:?} {:?}", self.budget, about.confidence))
            .with("hunt")
            .with(start.unwrap_or_default());
        // Equal sources share a result, unless it quotes the file's name.
        let own_key = key.with(about.file());
        if let Some(findings) = self.cache.get(own_key).or_else(|| self.cache.get(key)) {
            return Ok((findings, true));
        }
        let findings = self.build_and_hunt(about, problem, start)?;
        let stem = about.path.file_stem().unwrap_or_default().to_string_lossy();
        let quotes = format!(
            "{:?}",
            (&findings.details, &findings.diagnoses, &findings.warnings)
        );
        let is_personal = quotes.contains(&stem.escape_debug().to_string());
        self.cache
            .put(if is_personal { own_key } else { key }, &findings);
        Ok((findings, false))
    }

    fn build_and_hunt(
        &self,
        about: &About,
        problem: &Loaded,
        start: Option<&str>,
    ) -> Result<Findings> {
        let Budget {
            seed,
            cases,
            seconds,
            is_default,
            ..
        } = self.budget;
        let began = Instant::now();
        let build = self.build(about, problem.online_judge)?;
        let build_seconds = began.elapsed().as_secs_f64();
        let mut findings = match build {
            Build::Rejected(compiler_output) => {
                let mut findings = Findings::compile_error(compiler_output);
                findings.facts.problem = Some(problem.name().to_owned());
                findings.facts.seed = seed;
                findings.facts.language =
                    Language::of(&about.path).map(|language| language.id().to_owned());
                findings
            }
            Build::Ready(program) => {
                let options = Options {
                    time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
                    cases,
                    nominal_time: is_default.then_some(DEFAULT_NOMINAL_TIME),
                    first_inputs: start.into_iter().map(str::to_owned).collect(),
                    legal_only: true,
                    ..Options::new(&problem.problem, seed)
                };
                self.session(about, problem, &program, &read_source(&about.path)?)
                    .hunt(&options)?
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

    fn session<'s>(
        &self,
        about: &About,
        problem: &'s Loaded,
        program: &'s Program,
        source: &'s str,
    ) -> Session<'s> {
        Session {
            problem: &problem.problem,
            program,
            source,
            fastest_runner: self.fastest_runner(),
            confidence: about.confidence.clone().unwrap_or(Confidence::Confirmed),
            progress: &|_| {},
        }
    }

    /// Adds to `trials` how the solution fares on `inputs`, given with their ids, up to the first
    /// one on which it passes a limit: each of those costs seconds.
    pub(super) fn try_on(
        &self,
        about: &About,
        problem: &Loaded,
        inputs: &[(&str, &str)],
        trials: &mut Trials,
        runs: Runs,
    ) -> Result<()> {
        if untried(inputs, trials).is_empty() {
            return Ok(());
        }
        let key = self
            .source_key(about, problem.online_judge)?
            .with(problem.identity())
            .with("trials")
            .with(format!("{runs:?} {:?}", self.fastest_runner()));
        let mut known: Trials = self.cache.get(key).unwrap_or_default();
        known.append(trials);
        *trials = known;
        let (ids, texts): (Vec<&str>, Vec<String>) = untried(inputs, trials)
            .into_iter()
            .map(|(id, text)| (id, text.to_owned()))
            .unzip();
        if ids.is_empty() {
            return Ok(());
        }
        let program = match self.build(about, problem.online_judge)? {
            Build::Ready(program) => program,
            Build::Rejected(compiler_output) => return Err(Error::Unavailable(compiler_output)),
        };
        let outcomes = self
            .session(about, problem, &program, "")
            .try_inputs(&texts, runs)?;
        for (id, trial) in ids.into_iter().zip(outcomes) {
            let cell = trial.map_or(Cell(Verdict::Error, 0, 0), |trial| {
                Cell(
                    trial.verdict,
                    trial.cpu_time.as_micros() as u64,
                    trial.peak_memory_bytes,
                )
            });
            trials.insert(id.to_owned(), cell);
        }
        self.cache.put(key, trials);
        Ok(())
    }

    pub(super) fn source_key(&self, about: &About, judge: OnlineJudge) -> Result<Key> {
        let fingerprint = self
            .builder
            .fingerprint(&about.path, &self.build_options(about, judge))?;
        Ok(self.basis.with(fingerprint).with(&about.source_digest))
    }

    fn build_options(&self, about: &About, judge: OnlineJudge) -> BuildOptions {
        BuildOptions {
            judge,
            ..self.settings.build_options(&about.path)
        }
    }

    /// Only of the text that the digest stands for: another's result must not be cached under it.
    pub(super) fn build(&self, about: &About, judge: OnlineJudge) -> Result<Build> {
        let unchanged = || match select::read(&about.path).map_err(Error::Usage)? {
            (digest, _) if digest == about.source_digest => Ok(()),
            _ => Err(changed(about)),
        };
        unchanged()?;
        let build = self
            .builder
            .build(&about.path, &self.build_options(about, judge))?;
        unchanged().map(|()| build)
    }
}

fn untried<'a>(inputs: &[(&'a str, &'a str)], trials: &Trials) -> Vec<(&'a str, &'a str)> {
    let before_limit = inputs
        .iter()
        .take_while(|(id, _)| !trials.get(*id).is_some_and(|cell| cell.0.is_limit()));
    before_limit
        .filter(|(id, _)| !trials.contains_key(*id))
        .copied()
        .collect()
}

fn changed(about: &About) -> Error {
    let file = about.file();
    Error::Usage(tr!(
        "{file} has changed since the run began",
        "검사를 시작한 뒤 {file} 파일이 바뀌었습니다"
    ))
}
