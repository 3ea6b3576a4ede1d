//! Everything that runs a solution, each behind the cache.

use std::fs::File;
use std::time::{Duration, Instant};

use super::cache::{Cache, Key};
use super::results::{About, Trials};
use super::select;
use super::subject::Loaded;
use super::{Budget, Cell};
use crate::error::{Error, IoContext, Result};
use crate::home::Home;
use crate::locale;
use crate::run::{
    Build, BuildOptions, Builder, Language, Program, RunnerKind, Sandbox, lacks_a_header,
};
use crate::search::{self, Findings, Options, Scrutiny, Verdict};

/// Binds only where every input needs a process of its own.
const DEFAULT_NOMINAL_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Hunting { done: usize, solutions: usize },
    Spreading { done: usize, solutions: usize },
}

pub(crate) struct Judge<'a> {
    pub(super) builder: Builder,
    pub(super) budget: Budget,
    pub(super) jobs: usize,
    /// Store the findings in the repository's corpus.
    pub saves: bool,
    pub(super) cache: Cache,
    /// This very build of banrye, its language and its sandbox.
    basis: Key,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Judge<'a> {
    pub(crate) fn new(
        home: &Home,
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
            basis: basis
                .with([locale::is_korean().into()])
                .with(format!("{sandbox:?}")),
            builder: Builder::new(home, sandbox)?,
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

    pub(super) fn not_judged(&self, reason: String) -> Findings {
        Findings {
            verdict: Verdict::Error,
            seed: self.budget.seed,
            warnings: vec![reason],
            ..Findings::default()
        }
    }

    /// The built-in corpus, the inputs at the limits and a seeded search.
    pub(super) fn hunt_alone(&self, about: &mut About, problem: &Loaded) -> Findings {
        about.task = Some(problem.identity.clone());
        let (findings, cached) = self.hunt(about, problem, None).unwrap_or_else(|error| {
            let mut findings = self.not_judged(error.to_string());
            findings.problem = Some(problem.task.name().to_owned());
            if let Error::Disagreement { input, .. } = error {
                findings.input = Some(input);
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
        let key = self
            .source_key(about)?
            .with(&problem.identity)
            .with(format!("{:?}", self.budget));
        let key = key.with("hunt").with(start.unwrap_or_default());
        // Equal sources share a result, unless it quotes the file's name.
        let own_key = key.with(about.file());
        if let Some(findings) = self.cache.get(own_key).or_else(|| self.cache.get(key)) {
            return Ok((findings, true));
        }
        let findings = self.build_and_hunt(about, problem, start)?;
        if findings.detail.as_deref().is_some_and(lacks_a_header) {
            return Ok((findings, false));
        }
        let stem = about.path.file_stem().unwrap_or_default().to_string_lossy();
        let diagnosis = findings.diagnosis.iter().map(|diagnosis| &diagnosis.text);
        let mut texts = findings
            .detail
            .iter()
            .chain(&findings.warnings)
            .chain(diagnosis);
        let is_personal = texts.any(|text| text.contains(&*stem));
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
        let build = self.build(about)?;
        let build_seconds = began.elapsed().as_secs_f64();
        let mut findings = match build {
            Build::Rejected(words) => Findings {
                problem: Some(problem.task.name().to_owned()),
                seed,
                language: Language::of(&about.path),
                ..Findings::compile_error(words)
            },
            Build::Ready(program) => {
                let options = Options {
                    seed,
                    jobs: 1,
                    time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
                    cases,
                    nominal_time: is_default.then_some(DEFAULT_NOMINAL_TIME),
                    fastest_runner: self.fastest_runner(),
                    first_inputs: start.into_iter().map(str::to_owned).collect(),
                };
                search::hunt(&*problem.task, &program, &options, &|_| {})?
            }
        };
        search::with_sanitizers(&mut findings, &self.builder, &about.path);
        findings.build_seconds += build_seconds;
        let ran_out =
            seconds.is_some_and(|most| findings.seconds >= most) && Some(findings.cases) < cases;
        if is_default && ran_out && findings.verdict == Verdict::NoneFound {
            let cases = findings.cases;
            findings.warnings.push(tr!(
                "the search ran out of time after {cases} inputs; --cases sets a budget without a clock",
                "입력 {cases}개를 시도한 뒤 탐색 시간이 다 되었습니다. --cases를 주면 시간 제한 없이 탐색합니다"
            ));
        }
        Ok(findings)
    }

    /// Adds to `trials` how the solution fares on `inputs`, given with their ids, up to the first
    /// one on which it passes a limit: each of those costs seconds.
    pub(super) fn try_on(
        &self,
        about: &About,
        problem: &Loaded,
        inputs: &[(&str, &str)],
        trials: &mut Trials,
        scrutiny: Scrutiny,
    ) -> Result<()> {
        if untried(inputs, trials).is_empty() {
            return Ok(());
        }
        let key = self
            .source_key(about)?
            .with(&problem.identity)
            .with("trials")
            .with(format!("{scrutiny:?} {:?}", self.fastest_runner()));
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
        let program = self.rebuild(about)?;
        let outcomes = search::try_inputs(
            &*problem.task,
            &program,
            &texts,
            self.fastest_runner(),
            scrutiny,
        )?;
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

    pub(super) fn source_key(&self, about: &About) -> Result<Key> {
        let language = Language::of(&about.path).ok_or_else(|| changed(about))?;
        let extension = about
            .path
            .extension()
            .unwrap_or_default()
            .as_encoded_bytes();
        Ok(self
            .basis
            .with(self.builder.toolchain_id(language)?)
            .with(extension)
            .with(&about.source_digest))
    }

    /// Only of the text that the digest stands for: another's result must not be cached under it.
    pub(super) fn build(&self, about: &About) -> Result<Build> {
        let unchanged = || match select::read(&about.path).map_err(Error::Usage)? {
            (digest, _) if digest == about.source_digest => Ok(()),
            _ => Err(changed(about)),
        };
        unchanged()?;
        let build = self.builder.build(&about.path, &BuildOptions::default())?;
        unchanged().map(|()| build)
    }

    fn rebuild(&self, about: &About) -> Result<Program> {
        match self.build(about)? {
            Build::Ready(program) => Ok(program),
            Build::Rejected(words) => Err(Error::Unavailable(words)),
        }
    }
}

fn untried<'a>(inputs: &[(&'a str, &'a str)], trials: &Trials) -> Vec<(&'a str, &'a str)> {
    let before_limit = inputs
        .iter()
        .take_while(|(id, _)| !trials.get(*id).is_some_and(|cell| cell.0.is_runaway()));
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
