//! Judges one compiled solution, as `test`, `hunt`, `shrink` and `check` all do.

use std::slice;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::executor::{Bounds, Executor, RunnerKind, Variant, undefined_behaviour};
use crate::findings::{Detail, Diagnosis, Findings, TestRun, Verdict, Warning};
use crate::load::identify::Confidence;
use crate::problem::{Constants, LimitBasis, Limits, Problem, constants_in, words_in};
use crate::run::{FasterRuntime, Language, OnlineJudge, ProcessExecutor, Program};
use crate::search::{self, Observer, Options, Runs, Trial};

/// How many inputs besides the samples a solution must fail, to be taken for another problem's.
const WRONG_PROBLEM_INPUTS: usize = 8;

pub(crate) struct Session<'a> {
    pub problem: &'a Problem,
    pub program: &'a Program,
    /// The program's text, if it has one.
    pub source: &'a str,
    pub fastest_runner: RunnerKind,
    /// How sure it is that the program is meant to solve this problem.
    pub confidence: Confidence,
    /// In place of the problem's.
    pub time_limit: Option<Duration>,
    pub progress: Observer<'a>,
}

type Search<'a> = &'a dyn Fn(&mut dyn Executor, &Options) -> Result<Findings>;

impl Session<'_> {
    pub(crate) fn hunt(&self, options: &Options) -> Result<Findings> {
        self.judge(options, &|executor, options| {
            search::hunt(self.problem, executor, options, self.progress)
        })
    }

    pub(crate) fn shrink(&self, inputs: &[String], options: &Options) -> Result<Findings> {
        self.judge(options, &|executor, options| {
            search::shrink_from(
                self.problem,
                executor,
                inputs.to_vec(),
                options,
                self.progress,
            )
        })
    }

    /// Runs the problem's tests, up to the first failure that `is_enough`.
    pub(crate) fn test(
        &self,
        options: &Options,
        is_enough: &dyn Fn(&TestRun) -> bool,
    ) -> Result<Findings> {
        self.judge(options, &|executor, options| {
            let mut findings =
                search::run_tests(self.problem, executor, options, is_enough, self.progress)?;
            if findings.facts.verdict == Verdict::NoneFound
                && self.program.judge().rules().zeroes_locals
            {
                findings.warnings.extend(self.zeroed_local(executor));
            }
            Ok(findings)
        })
    }

    /// A local that a short test reads before it is set.
    fn zeroed_local(&self, executor: &dyn Executor) -> Option<Warning> {
        let mut filled = executor.variant(Variant::FilledLocals)?;
        let tests = self.problem.stored();
        let report = tests
            .iter()
            .filter(|test| test.is_small())
            .find_map(|test| undefined_behaviour(&mut *filled, self.problem.request_for(test)));
        report.map(Warning::ZeroedLocal)
    }

    pub(crate) fn try_inputs(
        &self,
        inputs: &[String],
        runs: Runs,
        strict_time: bool,
    ) -> Result<Vec<Option<Trial>>> {
        let trials = self.trials(self.program, inputs, runs, strict_time);
        self.problem.release();
        trials
    }

    fn judge(&self, options: &Options, search: Search<'_>) -> Result<Findings> {
        let started = Instant::now();
        let findings = self.judge_as_the_judge_would(options, search);
        let seconds = started.elapsed().as_secs_f64();
        self.problem.release();
        let mut findings = findings?;
        // There may have been several searches.
        findings.facts.seconds = seconds - findings.facts.build_seconds;
        Ok(findings)
    }

    /// A failure stands only if the program also fails without banrye's help, and under the faster
    /// runtime that its author may have chosen.
    fn judge_as_the_judge_would(&self, options: &Options, search: Search<'_>) -> Result<Findings> {
        let started = Instant::now();
        let findings = self.search(self.program, options, search)?;
        let options = &Options {
            yields_to_faster_runtime: false,
            ..options.clone()
        };
        if findings.facts.needs_faster_runtime {
            return match self.search_faster(options, started.elapsed(), search)? {
                Some(findings) => Ok(findings),
                None => self.judge_as_the_judge_would(options, search),
            };
        }
        let Some(input) = findings.facts.input.as_ref() else {
            return Ok(findings);
        };
        if let Some(unaided) = self.program.unaided()?
            && self.passes(&unaided, input, options)?
        {
            let mut second = self.search(&unaided, options, search)?;
            second.facts.is_unaided = true;
            // A program that needs the help can pass one input by luck, and fails where it is given.
            let needs_help = second
                .facts
                .input
                .as_ref()
                .map(|input| self.passes(self.program, input, options));
            if needs_help.transpose()? != Some(true) {
                return Ok(second);
            }
        }
        // A program for another problem would not print these answers with one small change.
        let is_near = |it: &Diagnosis| {
            matches!(
                it,
                Diagnosis::Offset { .. }
                    | Diagnosis::ExtraOutput { .. }
                    | Diagnosis::LetterCase { .. }
                    | Diagnosis::Whitespace
            )
        };
        if !findings.diagnoses.iter().any(is_near) {
            self.reject_wrong_problem()?;
        }
        Ok(findings)
    }

    /// The findings under a faster runtime, unless the program is too slow there as well.
    fn search_faster(
        &self,
        options: &Options,
        spent: Duration,
        search: Search<'_>,
    ) -> Result<Option<Findings>> {
        let Some(faster) = self.program.under_faster_runtime()? else {
            return Ok(None);
        };
        let session = Session {
            program: &faster,
            confidence: self.confidence.clone(),
            ..*self
        };
        let left = |time: Duration| match options.is_time_binding {
            true => time.saturating_sub(spent).max(time / 4),
            false => time,
        };
        let rest = Options {
            time: options.time.map(left),
            hurry_after: options.hurry_after.map(|it| it.saturating_sub(spent)),
            ..options.clone()
        };
        let mut findings = session.judge_as_the_judge_would(&rest, search)?;
        findings.warn(Warning::NeedsPypy);
        Ok(Some(findings).filter(|it| it.facts.verdict != Verdict::TimeLimit))
    }

    fn search(&self, program: &Program, options: &Options, search: Search<'_>) -> Result<Findings> {
        // Making a fast runner links or compiles, so it counts as building.
        let started = Instant::now();
        let mut executor = self
            .executor(program)?
            .with_faster_runtime(FasterRuntime::IfAlwaysSlow);
        let build_seconds = started.elapsed().as_secs_f64();
        let options = Options {
            limits: self.limits(program),
            constants: Constants {
                numbers: constants_in(self.source),
                words: [words_in(self.source), self.problem.words.clone()].concat(),
            },
            ..options.clone()
        };
        let mut findings = search(&mut executor, &options)?;
        findings.facts.build_seconds = build_seconds;
        findings.facts.language = program.language().map(|language| language.id().to_owned());
        findings.warnings.splice(
            ..0,
            program.build_warnings().iter().cloned().map(Warning::Build),
        );
        if let Some(input) = &findings.facts.input
            && !findings.facts.shown_verdict().is_limit()
        {
            let bounds = Bounds {
                time: options.limits.time,
                memory_bytes: options.limits.memory_bytes,
                output_bytes: Bounds::MAX_OUTPUT_BYTES,
            };
            let seed = program.hash_seed_that_matters(self.problem.request(input, None), bounds)?;
            findings.details.extend(seed.map(Detail::HashSeed));
        }
        Ok(findings)
    }

    fn executor(&self, program: &Program) -> Result<ProcessExecutor> {
        match self.problem.interactor {
            // A fast runner takes a whole input at once.
            Some(_) => ProcessExecutor::new(program, RunnerKind::FreshProcess),
            None => ProcessExecutor::new(program, self.fastest_runner),
        }
    }

    pub(crate) fn limits(&self, program: &Program) -> Limits {
        let stated = self.problem.limits;
        // A command of unknown language gets the most lenient limits.
        let language = program.language().unwrap_or(Language::Python);
        let on = |basis| {
            let judge = match basis {
                LimitBasis::Default => program.judge(),
                LimitBasis::Baekjoon => OnlineJudge::Baekjoon,
                LimitBasis::Exact => OnlineJudge::Other,
            };
            language.limits(judge, stated.limits.time, stated.limits.memory_bytes)
        };
        Limits {
            time: self.time_limit.unwrap_or(on(stated.time).0),
            memory_bytes: on(stated.memory).1,
        }
    }

    fn trials(
        &self,
        program: &Program,
        inputs: &[String],
        runs: Runs,
        strict_time: bool,
    ) -> Result<Vec<Option<Trial>>> {
        let options = Options {
            strict_time,
            limits: self.limits(program),
            ..Options::new(self.problem, 0)
        };
        let mut executor = self.executor(program)?;
        search::try_inputs(self.problem, &mut executor, &options, inputs, runs)
    }

    fn passes(&self, program: &Program, input: &String, options: &Options) -> Result<bool> {
        let trials = self.trials(
            program,
            slice::from_ref(input),
            Runs::Confirmed,
            options.strict_time,
        )?;
        Ok(matches!(&trials[..], [Some(trial)] if !trial.verdict.is_failure()))
    }

    /// A program that fails everything is more likely misnamed than wrong, unless a title says
    /// which problem it solves.
    fn reject_wrong_problem(&self) -> Result<()> {
        let (title, others) = match &self.confidence {
            Confidence::Confirmed => return Ok(()),
            Confidence::Guessed { title } => (title.as_deref(), WRONG_PROBLEM_INPUTS),
            Confidence::Contradicted { title } => (Some(&**title), 0),
        };
        let (mut inputs, rest): (Vec<_>, Vec<_>) =
            (self.problem.stored().into_iter()).partition(|input| input.origin.is_sample());
        let others = if inputs.is_empty() {
            WRONG_PROBLEM_INPUTS
        } else {
            others
        };
        inputs.extend(rest.into_iter().take(others));
        inputs.extend(self.problem.first_generated(others as u64));
        let inputs: Vec<String> = inputs.into_iter().map(|input| input.text).collect();
        let trials = self.trials(self.program, &inputs, Runs::One, false)?;
        if trials
            .iter()
            .flatten()
            .any(|trial| !trial.verdict.is_failure())
        {
            return Ok(());
        }
        let name = &self.problem.label.name;
        let title = title.map_or(String::new(), |title| format!(" ({title})"));
        Err(Error::Usage(tr!(
            "it fails every input tried, so it probably does not solve {name}{title}, which was only guessed from its name. If it does, give --problem {name}",
            "시도한 모든 입력에서 실패하므로, 파일 이름으로 짐작한 {name}{title} 문제의 풀이가 아닌 것 같습니다. 맞다면 --problem {name}을(를) 주세요"
        )))
    }
}
