//! Regression-testing many solutions.
//!
//! ```text
//! walk -> select -> hunt each alone -> share the corpus and the findings -> save
//! ```
//! A solution's own hunt depends on nothing but that solution and the budget, which is what lets
//! it be cached and lets shards agree. Everything shared comes after it, one input at a time.

mod cache;
mod matrix;
mod merge;
mod package;
mod pool;
mod results;
mod select;
mod shard;
mod share;
mod spool;
mod tester;
mod vote;
mod walk;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::builtin::{self, BuiltIn};
use crate::error::Result;
use crate::findings::Findings;
use crate::home::Home;
use crate::load::identify::{self, Candidates, Identity};
use crate::load::settings::Settings;
use crate::load::{ProblemRef, Sources};
use crate::run::{Build, JudgeSetup};
use crate::threads;
pub(crate) use matrix::{ProblemRecord, SharedInput, SharedOrigin, TrialResult};
pub(crate) use merge::{finish_sharing, lacks_trials, merge};
use results::Row;
pub(crate) use results::{Budget, FileInfo, NearLimit, Results, RunInfo, Skip, Solution, Standing};
pub(crate) use select::Selection;
use select::{SelectedFile, Target};
pub(crate) use shard::Shard;
use spool::Spool;
use tester::LoadedProblem;
pub(crate) use tester::{Permissions, Progress, Tester};

/// A problem of the user's own holds its programs open, so only so many are loaded together.
const PROBLEMS_AT_ONCE: usize = 16;

/// What to check.
pub(crate) struct Scope {
    pub paths: Vec<PathBuf>,
    pub settings: Settings,
    /// The problem of every file, if the user has named one.
    pub problem: Option<ProblemRef>,
    /// What the flags add to any problem.
    pub sources: Sources,
    pub budget: Budget,
    pub shard: Shard,
    pub corpus: Option<PathBuf>,
}

pub(crate) fn run(
    scope: &Scope,
    selection: Selection,
    tester: &Tester<'_>,
    home: &Home,
) -> Result<Results> {
    let skipped = selection.skip_counts();
    let mut results = Results::new(selection.run, Spool::new(home)?);
    results.skipped = skipped;
    results.notes = selection.notes;
    let (solutions, done) = (selection.files.len(), AtomicUsize::new(0));
    let advance = |step| {
        tester.report(Progress::Hunting {
            done: done.fetch_add(step, Ordering::Relaxed) + step,
            solutions,
        })
    };
    advance(0);

    let mut by_problem: BTreeMap<ProblemRef, Vec<SelectedFile>> = BTreeMap::new();
    let recognize = |file: SelectedFile| (tester.recognize(&file, &scope.sources), file);
    for (recognition, file) in threads::map(tester.jobs, selection.files, recognize) {
        match recognition {
            Recognition::Solves(problem) => {
                by_problem.entry(problem).or_default().push(file);
                continue;
            }
            Recognition::Uncertain(reason) if !file.named => {
                *results.skipped.entry(Skip::Unrecognized).or_default() += 1;
                results
                    .notes
                    .push(format!("{}: {reason}", file.info.file()));
            }
            Recognition::Uncertain(reason) | Recognition::Failed(reason) => {
                let row = Row::new(file.info, tester.not_judged(reason), &results.spool)?;
                results.rows.push(row);
            }
        }
        advance(1);
    }

    let mut groups = by_problem.into_iter().peekable();
    while groups.peek().is_some() {
        check_groups(
            groups.by_ref().take(PROBLEMS_AT_ONCE).collect(),
            tester,
            &advance,
            &mut results,
        )?;
    }
    results.finish(tester.finish());
    Ok(results)
}

fn check_groups(
    groups: Vec<(ProblemRef, Vec<SelectedFile>)>,
    tester: &Tester<'_>,
    advance: &(dyn Fn(usize) + Sync),
    results: &mut Results,
) -> Result<()> {
    let (references, files): (Vec<ProblemRef>, Vec<Vec<SelectedFile>>) = groups.into_iter().unzip();
    let load = |(reference, files): (ProblemRef, &Vec<SelectedFile>)| tester.load(reference, files);
    let problems = threads::map(
        tester.jobs,
        references.into_iter().zip(&files).collect(),
        load,
    );
    let files = problems.iter().zip(files);
    let files =
        files.flat_map(|(problem, files)| files.into_iter().map(move |file| (problem, file)));
    let mut files: Vec<_> = files.collect();
    // A package's time limit may come from the runs of its accepted submissions.
    files.sort_by_key(|(_, file)| file.info.expected_verdict.is_some());
    let rows = threads::map(
        tester.jobs,
        files,
        |(problem, SelectedFile { mut info, .. })| {
            let findings: Findings = match problem {
                Ok(problem) => tester.hunt_alone(&mut info, problem),
                Err(error) => tester.not_judged(error.to_string()),
            };
            advance(1);
            Row::new(info, findings, &results.spool)
        },
    );
    for row in rows {
        results.rows.push(row?);
    }
    let problems: Vec<LoadedProblem> = problems.into_iter().flatten().collect();
    share::share(&problems, tester, results, share::OnError::MarkNotJudged)
}

enum Recognition {
    Solves(ProblemRef),
    Uncertain(String),
    Failed(String),
}

impl Tester<'_> {
    fn recognize(&self, file: &SelectedFile, flags: &Sources) -> Recognition {
        let candidates = match &file.target {
            Target::Solves(problem) => return Recognition::Solves(problem.clone()),
            Target::Unreadable(reason) => return Recognition::Failed(reason.clone()),
            Target::MaySolve(candidates) => candidates,
        };
        match self.by_samples(&file.info, candidates) {
            Ok(Some(problem)) => Recognition::Solves(ProblemRef::built_in(problem, flags)),
            Err(error) if file.named || candidates.exhaustive => {
                Recognition::Failed(error.to_string())
            }
            Err(error) => Recognition::Uncertain(error.to_string()),
            Ok(None) => {
                let names = candidates.names();
                let maybe = tr!(" (perhaps {names})", "({names}일 수도 있습니다)");
                let maybe = if names.is_empty() { "" } else { &maybe };
                Recognition::Uncertain(tr!(
                    "it is not certain which problem this solves{maybe}; name it with --problem or under [problems] in banrye.toml",
                    "어느 문제의 풀이인지 확실하지 않습니다{maybe}. --problem이나 banrye.toml의 [problems]로 지정하세요"
                ))
            }
        }
    }

    fn by_samples(
        &self,
        info: &FileInfo,
        candidates: &Candidates,
    ) -> Result<Option<&'static BuiltIn>> {
        let key = self
            .source_key(info, &JudgeSetup::default())?
            .with("samples")
            .with(candidates.names())
            .with([candidates.exhaustive.into()]);
        if let Some(name) = self.cache.get::<Option<String>>(key) {
            return Ok(name.and_then(|name| builtin::find(&name)));
        }
        let problem = match self.build(info, &JudgeSetup::default())? {
            Build::Rejected(_) => candidates
                .problems
                .first()
                .copied()
                .filter(|_| candidates.exhaustive),
            Build::Ready(program) => match identify::by_running(&program, candidates)? {
                Identity::BuiltIn(problem) => Some(problem),
                _ => None,
            },
        };
        let name = problem.map(|problem| problem.info.name.to_owned());
        self.cache.put(key, &name);
        Ok(problem)
    }
}
