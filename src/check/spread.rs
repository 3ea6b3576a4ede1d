//! Trying the shared inputs on every solution, until no more of them fall.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::loaded::Loaded;
use super::pool::{Pool, SMALL_BYTES};
use super::results::{Row, Sheet, Trials};
use super::spool::Spool;
use super::{Cell, Judge, Progress, Results, Shard, workers};
use crate::corpus::Folder;
use crate::error::Result;
use crate::findings::{Findings, Verdict, Warning};
use crate::search::Runs;

/// How many failing inputs a solution may pass on a second look before it is left in peace.
const SECOND_LOOKS: usize = 3;

/// What becomes of a solution that has passed so far and cannot be run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Untriable {
    IsNotJudged,
    KeepsItsVerdict,
}

pub(super) fn spread(
    problems: &[Loaded],
    judge: &Judge<'_>,
    results: &mut Results,
    untriable: Untriable,
) -> Result<()> {
    let corpus = results
        .run
        .corpus
        .as_ref()
        .map(|root| Folder::open(Path::new(root)))
        .transpose()?;
    let pools = problems
        .iter()
        .map(|problem| Pool::new(problem, corpus.as_ref()));
    let mut pools: Vec<Pool<'_>> = pools.collect::<Result<_>>()?;

    // The first round has only the findings of the solutions' own hunts. A shard stops after it, so
    // that it never tries an input that the whole run would not have come to.
    let rounds = if results.run.shard == Shard::WHOLE {
        usize::MAX
    } else {
        1
    };
    for is_first in (0..rounds).map(|round| round == 0) {
        let mut grown = Vec::new();
        for pool in &mut pools {
            let gives = |row: &&Row| solves(row, pool) && is_first == row.about.fell_to.is_none();
            let givers: Vec<&Row> = results.rows.iter().filter(gives).collect();
            if pool.gather(&givers, &results.spool)? || is_first {
                grown.push(&*pool);
            }
        }
        if grown.is_empty() {
            break;
        }
        Round {
            judge,
            spool: &results.spool,
            is_first,
            untriable,
        }
        .play(&grown, &mut results.rows)?;
    }

    for pool in pools {
        let Loaded {
            reference, problem, ..
        } = pool.problem;
        let name = problem.label.name.clone();
        if let Some(corpus) = corpus.as_ref().filter(|_| judge.saves) {
            results.saved += pool.save(corpus)?;
        }
        results.warnings.extend(
            problem
                .warnings
                .iter()
                .map(|warning| (name.clone(), warning.clone())),
        );
        results.problems.insert(
            problem.label.identity.clone(),
            Sheet {
                name,
                subject: reference.clone(),
                inputs: pool.columns(),
            },
        );
        results.notes.extend(pool.notes);
    }
    Ok(())
}

fn solves(row: &Row, pool: &Pool<'_>) -> bool {
    row.about.task.as_ref() == Some(pool.problem.identity())
        && !matches!(row.verdict, Verdict::Error | Verdict::CompileError)
}

struct Round<'a> {
    judge: &'a Judge<'a>,
    spool: &'a Spool,
    is_first: bool,
    untriable: Untriable,
}

impl Round<'_> {
    fn play(&self, pools: &[&Pool<'_>], rows: &mut [Row]) -> Result<()> {
        let players: Vec<_> = rows
            .iter_mut()
            .filter_map(|row| Some((*pools.iter().find(|pool| solves(row, pool))?, row)))
            .collect();
        let (solutions, done) = (players.len(), AtomicUsize::new(0));
        let turn = |(pool, row)| {
            self.judge.report(Progress::Spreading {
                done: done.fetch_add(1, Ordering::Relaxed),
                solutions,
            });
            self.turn(pool, row)
        };
        workers::map(self.judge.jobs, players, turn)
            .into_iter()
            .collect()
    }

    fn turn(&self, pool: &Pool<'_>, row: &mut Row) -> Result<()> {
        // One that fell within its shard may fall to an earlier input now that all are known.
        let is_open =
            row.verdict == Verdict::NoneFound || self.is_first && row.about.fell_to.is_some();
        let mut trials = self.spool.get(&row.trials)?;
        let own = row.counterexample.as_ref().filter(|_| !is_open);
        if let Some(own) = own {
            trials
                .entry(own.id.clone())
                .or_insert(Cell(row.verdict, 0, 0));
        }
        // A solution that has failed is tried only to fill the matrix, and only where that is cheap.
        let inputs = match own {
            _ if is_open => pool.up_to(usize::MAX),
            Some(own) if row.verdict.is_limit() && own.bytes <= SMALL_BYTES => Vec::new(),
            _ => pool.up_to(SMALL_BYTES),
        };
        let is_convicted = !is_open && row.about.fell_to.is_none();
        let runs = if is_convicted {
            Runs::One
        } else {
            Runs::Confirmed
        };
        let tried = self
            .judge
            .try_on(&row.about, pool.problem, &inputs, &mut trials, runs);
        if is_open && let Err(error) = tried.and_then(|()| self.fell(pool, row, &inputs, &trials)) {
            let mut findings = self.spool.get(&row.findings)?;
            findings
                .warnings
                .insert(0, Warning::NotShared(error.to_string()));
            if self.untriable == Untriable::IsNotJudged {
                findings.facts.verdict = Verdict::Error;
            }
            row.replace(findings, self.spool)?;
        }
        let shared = pool.up_to(usize::MAX).into_iter();
        row.trials = self.spool.put(
            &shared
                .filter_map(|(id, _)| trials.remove_entry(id))
                .collect(),
        )?;
        Ok(())
    }

    /// Hunts from the shortest input that the solution fails on, which shrinks and confirms it.
    fn fell(
        &self,
        pool: &Pool<'_>,
        row: &mut Row,
        inputs: &[(&str, &str)],
        trials: &Trials,
    ) -> Result<()> {
        let failing = inputs
            .iter()
            .filter(|(id, _)| trials.get(*id).is_some_and(|cell| cell.0.is_failure()));
        for &(id, input) in failing.take(SECOND_LOOKS) {
            if row.about.fell_to.as_deref() == Some(id) {
                break;
            }
            let (mut findings, _) = self.judge.hunt(&row.about, pool.problem, Some(input))?;
            let mut before: Findings = self.spool.get(&row.findings)?;
            if findings.facts.verdict.is_failure() {
                row.about.fell_to = Some(id.to_owned());
                findings.facts.cases += before.facts.cases;
                findings.facts.seconds += before.facts.seconds;
                findings.facts.build_seconds = before.facts.build_seconds;
                return row.replace(findings, self.spool);
            }
            before.warn(Warning::FailedSharedInputOnce { id: id.to_owned() });
            row.replace(before, self.spool)?;
        }
        Ok(())
    }
}
