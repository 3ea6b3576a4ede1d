//! Which files are solutions, to what, and which of them fall to this shard. Runs nothing.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::results::{About, spelled};
use super::walk::{self, Entry, Kind};
use super::{Plan, Run, Skip};
use crate::files::{self, MEGABYTE, located};
use crate::findings::Verdict;
use crate::identify::{self, Candidates, Identity};
use crate::problem::files::Sources;
use crate::run::{self, Language};
use crate::session::ProblemRef;
use crate::session::portable;
use crate::settings::UnusedPattern;

/// Twice what Baekjoon takes.
const MAX_SOURCE_BYTES: u64 = MEGABYTE;

/// How the programs that lie beside solutions, and are none, begin their names.
const HELPER_NAMES: &[&str] = &[
    "gen",
    "generator",
    "singlegen",
    "validator",
    "checker",
    "interactor",
    "__init__",
    "module-info",
    "package-info",
];

pub(super) struct Selection {
    pub run: Run,
    pub work: Vec<Work>,
    pub skipped: BTreeMap<Skip, usize>,
    pub notes: Vec<String>,
}

pub(super) struct Work {
    pub about: About,
    /// The user asked for this very file, so passing it over would be a failure.
    pub named: bool,
    pub claim: Claim,
}

pub(super) enum Claim {
    Solves(ProblemRef),
    MaySolve(Candidates),
    Unreadable(String),
}

impl Claim {
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Solves(ProblemRef::BuiltIn(name) | ProblemRef::Adjusted(name, _)) => name.clone(),
            Self::Solves(ProblemRef::Own(own)) => own
                .folder
                .iter()
                .chain(&own.brute)
                .next()
                .map(|path| spelled(path))
                .unwrap_or_default(),
            Self::MaySolve(candidates) => candidates.names() + "?",
            Self::Unreadable(_) => Verdict::Error.id().to_owned(),
        }
    }
}

pub(super) fn select(plan: &Plan) -> Selection {
    let mut entries = walk::walk(&plan.paths, &plan.settings);
    entries.sort_by(|a, b| (!is_named(a), &a.path).cmp(&(!is_named(b), &b.path)));
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(located(&entry.path)));

    let ignored: Vec<PathBuf> = (entries
        .iter()
        .filter(|entry| matches!(entry.kind, Kind::Ignored)))
    .map(|entry| entry.path.clone())
    .collect();
    let helpers = plan
        .subject
        .iter()
        .flat_map(ProblemRef::helpers)
        .collect::<Vec<_>>();
    let (mut work, mut skipped) = (Vec::new(), BTreeMap::new());
    for entry in entries {
        let counts_here = plan.shard.draws(&entry.path);
        match consider(entry, plan, &helpers) {
            Ok(one) => work.push(one),
            Err(skip) if counts_here => *skipped.entry(skip).or_default() += 1,
            Err(_) => {}
        }
    }
    // Languages differ tenfold in cost, so each shard gets its share of each.
    work.sort_by_cached_key(|work| {
        (
            work.about.path.extension().map(ToOwned::to_owned),
            work.about.file(),
        )
    });

    Selection {
        run: describe_run(plan, &work),
        notes: unused_patterns(plan, &work, &ignored),
        work: plan.shard.deal(work).collect(),
        skipped,
    }
}

fn is_named(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Named)
}

fn consider(entry: Entry, plan: &Plan, helpers: &[PathBuf]) -> Result<Work, Skip> {
    let named = is_named(&entry);
    let mut about = About::new(entry.path);
    about.expected_verdict = plan.settings.expected_failure(&about.path);
    let path = &about.path;
    match entry.kind {
        Kind::Ignored => return Err(Skip::Ignored),
        Kind::Unreadable(reason) => {
            return Ok(Work {
                about,
                named,
                claim: Claim::Unreadable(reason),
            });
        }
        _ if Language::of(path).is_none() => return Err(Skip::NotSource),
        Kind::Found if has_helper_name(path) || helpers.contains(&located(path)) => {
            return Err(Skip::Helper);
        }
        Kind::Found | Kind::Named => {}
    }
    let source = read(path);
    let claim = claim(path, source.as_ref().map_or("", |(_, text)| text), plan)?;
    if matches!(&claim, Claim::MaySolve(candidates) if candidates.problems.is_empty() && !named) {
        return Err(Skip::Unrecognized);
    }
    Ok(match source {
        Ok((source_digest, _)) => {
            about.source_digest = source_digest;
            Work {
                about,
                named,
                claim,
            }
        }
        Err(reason) => Work {
            about,
            named,
            claim: Claim::Unreadable(reason),
        },
    })
}

fn has_helper_name(path: &Path) -> bool {
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let rest = HELPER_NAMES
        .iter()
        .filter_map(|name| stem.strip_prefix(name));
    rest.into_iter()
        .any(|rest| !rest.starts_with(char::is_alphabetic))
}

fn claim(path: &Path, source: &str, plan: &Plan) -> Result<Claim, Skip> {
    if let Some(subject) = &plan.subject {
        return Ok(Claim::Solves(subject.clone()));
    }
    let settings = &plan.settings;
    let identity = match settings.problem_of(path).zip(settings.root.as_deref()) {
        Some((name, root)) => identify::named(name, root, settings),
        None => Ok(identify::from_file(path, source, settings)),
    };
    Ok(match identity {
        Ok(Identity::BuiltIn(problem)) => {
            Claim::Solves(ProblemRef::built_in(problem, &plan.sources))
        }
        Ok(Identity::Folder(folder)) => Claim::Solves(ProblemRef::own(Sources {
            folder: Some(folder),
            ..plan.sources.clone()
        })),
        Ok(Identity::Uncertain(candidates)) => Claim::MaySolve(candidates),
        Ok(Identity::Other(_)) => return Err(Skip::OtherProblem),
        Err(error) => Claim::Unreadable(error.to_string()),
    })
}

/// The digest and the text of a source, or why it is not read.
pub(super) fn read(path: &Path) -> Result<(String, String), String> {
    let read = || {
        files::refuse_link_out(path)?;
        let bytes = files::read(path, MAX_SOURCE_BYTES)?;
        Ok((Key::of(&bytes).hex(), run::read_source(path)?))
    };
    read().map_err(|error: crate::error::Error| error.to_string())
}

fn describe_run(plan: &Plan, work: &[Work]) -> Run {
    let version = env!("CARGO_PKG_VERSION");
    let mut id = Key::of(version.as_bytes()).with(format!("{:?} {:?}", plan.budget, plan.subject));
    for Work { about, .. } in work {
        id = id
            .with(about.file())
            .with(&about.source_digest)
            .with(about.expected_verdict.unwrap_or_default().id());
    }
    Run {
        id: id.hex(),
        version: version.to_owned(),
        shard: plan.shard,
        files: work.len(),
        budget: plan.budget,
        corpus: plan
            .corpus
            .as_deref()
            .map(|corpus| spelled(&portable(corpus))),
    }
}

/// Shows only when the whole tree is checked.
fn unused_patterns(plan: &Plan, work: &[Work], ignored: &[PathBuf]) -> Vec<String> {
    let settings = &plan.settings;
    let checked: Vec<PathBuf> = plan
        .paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let is_whole = settings
        .root
        .as_ref()
        .is_some_and(|root| checked.contains(root))
        || checked == settings.paths;
    if !is_whole {
        return Vec::new();
    }
    let solutions: Vec<&Path> = work.iter().map(|work| work.about.path.as_path()).collect();
    let ignored: Vec<&Path> = ignored.iter().map(PathBuf::as_path).collect();
    let note = |unused| match unused {
        UnusedPattern::ExpectedFailure(pattern) => tr!(
            "banrye.toml expects `{pattern}` to fail, but there is no such solution",
            "banrye.toml에 실패가 예상된다고 적힌 `{pattern}` 풀이가 없습니다"
        ),
        UnusedPattern::Other { key, pattern } => tr!(
            "banrye.toml: the pattern `{pattern}` under {key} covers no file, so it has no effect",
            "banrye.toml: {key}의 패턴 `{pattern}`에 해당하는 파일이 없어 효과가 없습니다"
        ),
    };
    let unused = settings.unused_patterns(&solutions, &ignored);
    unused.into_iter().map(note).collect()
}
