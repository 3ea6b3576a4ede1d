//! Regression-testing many solutions.
//!
//! ```text
//! walk -> select -> hunt each alone -> spread the corpus and the findings -> save
//! ```
//! A solution's own hunt depends on nothing but that solution and the budget, which is what lets
//! it be cached and lets shards agree. Everything shared comes after it, one input at a time.

mod cache;
mod judge;
mod loaded;
mod merge;
mod pool;
mod recognize;
mod results;
mod select;
mod shard;
mod spool;
mod spread;
mod walk;
mod workers;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;
use crate::findings::Findings;
use crate::home::Home;
use crate::problem::files::Sources;
use crate::session::ProblemRef;
use crate::settings::Settings;
use loaded::Loaded;
use recognize::Recognition;
use results::Row;
use select::Work;
use spool::Spool;

pub(crate) use judge::{Judge, Progress};
pub(crate) use merge::{finish_spreading, lacks_trials, merge};
pub(crate) use results::{
    Budget, Cell, Column, Origin, Results, Run, Sheet, Skip, Solution, Standing,
};
pub(crate) use shard::Shard;

/// A problem of the user's own holds its programs open, so only so many are loaded together.
const PROBLEMS_AT_ONCE: usize = 16;

/// What to check.
pub(crate) struct Plan {
    pub paths: Vec<PathBuf>,
    pub settings: Settings,
    /// The problem of every file, if the user has named one.
    pub subject: Option<ProblemRef>,
    /// What the flags add to any problem.
    pub sources: Sources,
    pub budget: Budget,
    pub shard: Shard,
    pub corpus: Option<PathBuf>,
}

/// What [`run`] would judge: each file after its problem. Runs nothing.
pub(crate) fn list(plan: &Plan) -> Vec<[String; 2]> {
    let mut work = select::select(plan).work;
    work.sort_by_cached_key(|work| work.about.file());
    work.iter()
        .map(|work| [work.claim.describe(), work.about.file()])
        .collect()
}

pub(crate) fn run(plan: &Plan, judge: &Judge<'_>, home: &Home) -> Result<Results> {
    let selection = select::select(plan);
    let mut results = Results::new(selection.run, Spool::new(home)?);
    results.skipped = selection.skipped;
    results.notes = selection.notes;
    let (solutions, done) = (selection.work.len(), AtomicUsize::new(0));
    let advance = |step| {
        judge.report(Progress::Hunting {
            done: done.fetch_add(step, Ordering::Relaxed) + step,
            solutions,
        })
    };
    advance(0);

    let mut by_subject: BTreeMap<ProblemRef, Vec<Work>> = BTreeMap::new();
    let recognize = |work: Work| (judge.recognize(&work), work);
    for (recognition, work) in workers::map(judge.jobs, selection.work, recognize) {
        match recognition {
            Recognition::Solves(subject) => {
                by_subject.entry(subject).or_default().push(work);
                continue;
            }
            Recognition::Doubtful(reason) if !work.named => {
                *results.skipped.entry(Skip::Unrecognized).or_default() += 1;
                results
                    .notes
                    .push(format!("{}: {reason}", work.about.file()));
            }
            Recognition::Doubtful(reason) | Recognition::Failed(reason) => {
                let row = Row::new(work.about, judge.not_judged(reason), &results.spool)?;
                results.rows.push(row);
            }
        }
        advance(1);
    }

    let mut groups = by_subject.into_iter().peekable();
    while groups.peek().is_some() {
        check_groups(
            groups.by_ref().take(PROBLEMS_AT_ONCE).collect(),
            judge,
            &advance,
            &mut results,
        )?;
    }
    results.finish(judge.finish());
    Ok(results)
}

fn check_groups(
    groups: Vec<(ProblemRef, Vec<Work>)>,
    judge: &Judge<'_>,
    advance: &(dyn Fn(usize) + Sync),
    results: &mut Results,
) -> Result<()> {
    let (subjects, work): (Vec<ProblemRef>, Vec<Vec<Work>>) = groups.into_iter().unzip();
    let problems = workers::map(judge.jobs, subjects, |subject| judge.load(subject));
    let work = problems.iter().zip(work);
    let work = work.flat_map(|(problem, work)| work.into_iter().map(move |work| (problem, work)));
    let rows = workers::map(
        judge.jobs,
        work.collect(),
        |(problem, Work { mut about, .. })| {
            let findings: Findings = match problem {
                Ok(problem) => judge.hunt_alone(&mut about, problem),
                Err(error) => judge.not_judged(error.to_string()),
            };
            advance(1);
            Row::new(about, findings, &results.spool)
        },
    );
    for row in rows {
        results.rows.push(row?);
    }
    let problems: Vec<Loaded> = problems.into_iter().flatten().collect();
    spread::spread(&problems, judge, results, spread::Untriable::IsNotJudged)
}
