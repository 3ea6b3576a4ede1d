//! Trying the shared inputs on every solution, until no new failure turns up.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::matrix::{ProblemRecord, Trials};
use super::pool::{Pool, SMALL_BYTES};
use super::results::{FileInfo, Row};
use super::spool::Spool;
use super::tester::{LoadedProblem, Work};
use super::{Progress, Results, Shard, Tester, TrialResult};
use crate::corpus::Folder;
use crate::error::{Error, Result};
use crate::findings::{Findings, Verdict, Warning};
use crate::load::files::package::Submission;
use crate::run::Build;
use crate::search::Runs;
use crate::threads;

/// How many failing shared inputs a solution is hunted from, at most, to confirm a failure.
const MAX_CONFIRMATIONS: usize = 3;

/// What becomes of a solution that has passed so far and cannot be run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnError {
    MarkNotJudged,
    KeepVerdict,
}

pub(super) fn share(
    problems: &[LoadedProblem],
    tester: &Tester<'_>,
    results: &mut Results,
    on_error: OnError,
) -> Result<()> {
    let corpus = (results.run.corpus.as_ref()).map(|root| Folder::open(Path::new(root)));
    let corpus = corpus.transpose()?;
    let pools = problems.iter().map(|it| Pool::new(it, corpus.as_ref()));
    let mut pools: Vec<Pool<'_>> = pools.collect::<Result<_>>()?;
    // The first round has only the findings of the solutions' own hunts. A shard stops after it, so
    // that it never tries an input that the whole run would not have come to.
    let is_whole = results.run.shard == Shard::WHOLE;
    for is_first in (0..if is_whole { usize::MAX } else { 1 }).map(|round| round == 0) {
        let mut grown = Vec::new();
        for pool in &mut pools {
            let is_finder =
                |row: &&Row| solves(row, pool) && is_first == row.info.failed_on.is_none();
            let finders: Vec<&Row> = results.rows.iter().filter(is_finder).collect();
            if pool.gather(&finders, &results.spool)? || is_first {
                grown.push(&*pool);
            }
        }
        if grown.is_empty() {
            break;
        }
        Round {
            tester,
            spool: &results.spool,
            is_first,
            on_error,
        }
        .run(&grown, &mut results.rows)?;
    }

    for pool in pools {
        let (label, warnings) = (&pool.problem.problem.label, &pool.problem.warnings);
        if let Some(corpus) = corpus.as_ref().filter(|_| tester.saves) {
            results.saved += pool.save(corpus)?;
        }
        let named = warnings.iter().map(|it| (label.name.clone(), it.clone()));
        results.warnings.extend(named);
        let is_illegal_test = |it: &Warning| matches!(it, Warning::IllegalTest(_));
        let record = ProblemRecord {
            name: label.name.clone(),
            title: label.title.clone(),
            link: label.link.clone(),
            has_illegal_tests: warnings.iter().any(is_illegal_test),
            reference: pool.problem.reference.clone(),
            inputs: pool.columns(),
        };
        results.problems.insert(label.identity.clone(), record);
        results.notes.extend(pool.notes);
    }
    Ok(())
}

/// A package's own submissions take no part, since its tests decide their verdicts.
fn solves(row: &Row, pool: &Pool<'_>) -> bool {
    row.info.problem_key.as_ref() == Some(pool.problem.identity())
        && !matches!(row.verdict, Verdict::Error | Verdict::CompileError)
        && (pool.problem.package.is_none() || Submission::at(&row.info.path).is_none())
}

struct Round<'a> {
    tester: &'a Tester<'a>,
    spool: &'a Spool,
    is_first: bool,
    on_error: OnError,
}

impl Round<'_> {
    fn run(&self, pools: &[&Pool<'_>], rows: &mut [Row]) -> Result<()> {
        let pairs: Vec<_> = rows
            .iter_mut()
            .filter_map(|row| Some((*pools.iter().find(|pool| solves(row, pool))?, row)))
            .collect();
        let (solutions, done) = (pairs.len(), AtomicUsize::new(0));
        let try_solution = |(pool, row)| {
            self.tester.report(Progress::Sharing {
                done: done.fetch_add(1, Ordering::Relaxed),
                solutions,
            });
            self.try_solution(pool, row)
        };
        threads::map(self.tester.jobs, pairs, try_solution)
            .into_iter()
            .collect()
    }

    fn try_solution(&self, pool: &Pool<'_>, row: &mut Row) -> Result<()> {
        // One that failed on a shared input in its shard may fail on a shorter one now that all are known.
        let is_open = row.is_unrefuted() || self.is_first && row.info.failed_on.is_some();
        let mut trials = self.spool.get(&row.trials)?;
        let own = row.counterexample.as_ref().filter(|_| !is_open);
        if let Some(own) = own {
            trials
                .entry(own.id.clone())
                .or_insert(TrialResult(row.verdict, 0, 0));
        }
        // A solution that has failed is tried only to fill the matrix, and only where that is cheap.
        let inputs = match own {
            _ if is_open => pool.up_to(usize::MAX),
            Some(own) if row.verdict.is_limit() && own.bytes <= SMALL_BYTES => Vec::new(),
            _ => pool.up_to(SMALL_BYTES),
        };
        let failed_own_hunt = !is_open && row.info.failed_on.is_none();
        let runs = if failed_own_hunt {
            Runs::One
        } else {
            Runs::Confirmed
        };
        let tried = self
            .tester
            .try_on(&row.info, pool.problem, &inputs, &mut trials, runs);
        if is_open
            && let Err(error) =
                tried.and_then(|()| self.confirm_failure(pool, row, &inputs, &trials))
        {
            let mut findings = self.spool.get(&row.findings)?;
            findings
                .warnings
                .insert(0, Warning::NotShared(error.to_string()));
            if self.on_error == OnError::MarkNotJudged {
                findings.facts.verdict = Verdict::Error;
            }
            row.replace(findings, self.spool)?;
        }
        let shared = pool.up_to(usize::MAX).into_iter();
        let shared = shared.filter_map(|(id, _)| trials.remove_entry(id));
        row.trials = self.spool.put(&shared.collect())?;
        Ok(())
    }

    /// Hunts from the shortest input that the solution fails on, which shrinks and confirms it.
    fn confirm_failure(
        &self,
        pool: &Pool<'_>,
        row: &mut Row,
        inputs: &[(&str, &str)],
        trials: &Trials,
    ) -> Result<()> {
        let failing = inputs
            .iter()
            .filter(|(id, _)| trials.get(*id).is_some_and(|cell| cell.0.is_failure()));
        for &(id, input) in failing.take(MAX_CONFIRMATIONS) {
            if row.info.failed_on.as_deref() == Some(id) {
                break;
            }
            let (mut findings, _) =
                self.tester
                    .hunt(&row.info, pool.problem, Work::Hunt(Some(input)))?;
            let mut before: Findings = self.spool.get(&row.findings)?;
            if findings.facts.verdict.is_failure() {
                row.info.failed_on = Some(id.to_owned());
                findings.facts.cases += before.facts.cases;
                findings.facts.seconds += before.facts.seconds;
                findings.facts.build_seconds = before.facts.build_seconds;
                return row.replace(findings, self.spool);
            }
            if findings.facts.suspected.is_none() {
                before.warn(Warning::FailedSharedInputOnce { id: id.to_owned() });
            } else if before.facts.suspected.is_none() {
                before = findings;
            }
            row.replace(before, self.spool)?;
        }
        Ok(())
    }
}

impl Tester<'_> {
    /// Adds to `trials` how the solution fares on `inputs`, given with their ids, up to the first
    /// one on which it passes a limit: each of those costs seconds.
    pub(super) fn try_on(
        &self,
        info: &FileInfo,
        problem: &LoadedProblem,
        inputs: &[(&str, &str)],
        trials: &mut Trials,
        runs: Runs,
    ) -> Result<()> {
        if untried(inputs, trials).is_empty() {
            return Ok(());
        }
        let key = self
            .source_key(info, &problem.judge_setup)?
            .with(problem.cache_key.hex())
            .with("trials")
            .with(format!(
                "{runs:?} {:?}",
                (
                    self.budget.fresh_process,
                    self.is_strict(info),
                    info.time_limit
                )
            ));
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
        let program = match self.build(info, &problem.judge_setup)? {
            Build::Ready(program) => program,
            Build::Rejected(compiler_output) => return Err(Error::Unavailable(compiler_output)),
        };
        let outcomes = self.session(info, problem, &program, "").try_inputs(
            &texts,
            runs,
            self.is_strict(info),
        )?;
        for (id, trial) in ids.into_iter().zip(outcomes) {
            let cell = trial.map_or(TrialResult(Verdict::Error, 0, 0), |trial| {
                TrialResult(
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
