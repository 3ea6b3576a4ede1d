//! Which files are solutions, to what, and which of them belong to this shard. Runs nothing.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::results::{FileInfo, path_text};
use super::walk::{self, Entry, Kind};
use super::{RunInfo, Scope, Skip};
use crate::error::Result;
use crate::files::{self, Contained, MEGABYTE, located};
use crate::findings::Verdict;
use crate::load::files::package::{Submission, package_of};
use crate::load::identify::{Candidates, Confidence};
use crate::load::settings::{self, UnusedPattern};
use crate::load::{Assignment, PagesBeside, ProblemRef, portable};
use crate::run::{self, Language};

/// Twice what Baekjoon takes.
const MAX_SOURCE_BYTES: u64 = MEGABYTE;

/// Source files whose names start with one of these are not solutions.
const HELPER_NAMES: &[&str] = &[
    "gen",
    "generator",
    "singlegen",
    "validator",
    "checker",
    "interactor",
    "input_reader",
    "__init__",
    "module-info",
    "package-info",
];

pub(crate) struct Selection {
    pub(super) run: RunInfo,
    pub(super) files: Vec<SelectedFile>,
    /// By name. Each is in exactly one shard.
    pub skipped: Vec<SkippedFile>,
    pub notes: Vec<String>,
}

pub(super) struct SelectedFile {
    pub info: FileInfo,
    /// The user asked for this very file, so passing it over would be a failure.
    pub named: bool,
    pub target: Target,
}

pub(crate) struct SkippedFile {
    pub name: String,
    pub reason: Skip,
    /// The other problem that it solves.
    pub problem: Option<String>,
}

impl Selection {
    pub(crate) fn of(scope: &Scope) -> Self {
        let mut entries = walk::walk(&scope.paths, &scope.settings);
        entries.sort_by(|a, b| (!is_named(a), &a.path).cmp(&(!is_named(b), &b.path)));
        entries.retain(|entry| is_named(entry) || !is_part_of_package(&entry.path));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(located(&entry.path)));

        let helpers: Vec<PathBuf> = scope.problem.iter().flat_map(ProblemRef::helpers).collect();
        let (mut files, mut skipped, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            if matches!(entry.kind, Kind::Ignored) {
                ignored.push(entry.path.clone());
            }
            let is_in_shard = scope.shard.owns(&entry.path);
            match consider(entry, scope, &helpers) {
                Ok(file) => files.push(file),
                Err(file) if is_in_shard => skipped.push(file),
                Err(_) => {}
            }
        }
        skipped.sort_by(|a, b| a.name.cmp(&b.name));
        // Languages differ tenfold in cost, so each shard gets its share of each.
        files.sort_by_cached_key(|file| {
            let extension = file.info.path.extension().map(ToOwned::to_owned);
            (extension, file.info.file())
        });
        Self {
            run: describe_run(scope, &files),
            notes: unused_patterns(scope, &files, &ignored),
            files: scope.shard.take_share(files).collect(),
            skipped,
        }
    }

    /// Whether no shard has a file to check.
    pub(crate) fn is_empty(&self) -> bool {
        self.run.files == 0
    }

    /// The problem and the name of each file, by name.
    pub(crate) fn list(&self) -> Vec<[String; 2]> {
        let row = |file: &SelectedFile| [file.target.describe(), file.info.file()];
        let mut rows: Vec<_> = self.files.iter().map(row).collect();
        rows.sort_by(|a, b| a[1].cmp(&b[1]));
        rows
    }

    pub(crate) fn skip_counts(&self) -> BTreeMap<Skip, usize> {
        let mut counts = BTreeMap::new();
        for file in &self.skipped {
            *counts.entry(file.reason).or_default() += 1;
        }
        counts
    }

    /// The solutions, their problems' files and the settings.
    pub(crate) fn read_files(&self, scope: &Scope) -> Vec<PathBuf> {
        let problems = BTreeSet::from_iter(self.files.iter().filter_map(|it| it.target.problem()));
        let mut paths = Vec::from_iter(self.files.iter().map(|it| it.info.path.clone()));
        for manifest in problems.into_iter().flat_map(ProblemRef::manifest) {
            paths.extend(manifest.paths().map(Path::to_owned));
        }
        paths.extend((scope.settings.root.iter()).map(|it| it.join(settings::FILE_NAME)));
        paths
    }
}

fn is_named(entry: &Entry) -> bool {
    matches!(entry.kind, Kind::Named)
}

fn consider(entry: Entry, scope: &Scope, helpers: &[PathBuf]) -> Result<SelectedFile, SkippedFile> {
    let named = is_named(&entry);
    let mut info = FileInfo::new(entry.path.clone());
    let path = &entry.path;
    let skip = |reason| SkippedFile {
        name: path_text(path),
        reason,
        problem: None,
    };
    let submission = Submission::at(path);
    let refusal = submission
        .as_ref()
        .and_then(|it| Some(it.as_ref().err()?.to_string()));
    let target = match entry.kind {
        Kind::Ignored => return Err(skip(Skip::Ignored)),
        Kind::Unreadable(reason) => Target::Unreadable(reason),
        _ if let Some(reason) = refusal => Target::Unreadable(reason),
        _ if Language::of(path).is_none() => return Err(skip(Skip::NotSource)),
        Kind::Found
            if submission.is_none() && (is_helper(path, helpers) || package_of(path).is_some()) =>
        {
            return Err(skip(Skip::Helper));
        }
        Kind::Found | Kind::Named => {
            let source = read(path);
            let text = source.as_ref().map_or("", |(_, text)| text);
            let (target, confidence) =
                Target::of(path, text, scope).map_err(|name| SkippedFile {
                    problem: Some(name),
                    ..skip(Skip::OtherProblem)
                })?;
            if !named
                && matches!(&target, Target::MaySolve(candidates) if candidates.problems.is_empty())
            {
                return Err(skip(Skip::Unrecognized));
            }
            info.confidence = confidence;
            match source {
                Ok((digest, _)) => {
                    info.source_digest = digest;
                    target
                }
                Err(error) => Target::Unreadable(error.to_string()),
            }
        }
    };
    info.expected_verdict = scope
        .settings
        .expected_failure(path)
        .or_else(|| submission?.ok()?.usual_failure());
    Ok(SelectedFile {
        info,
        named,
        target,
    })
}

fn is_helper(path: &Path, helpers: &[PathBuf]) -> bool {
    has_helper_name(path) || helpers.contains(&located(path))
}

/// Tests, statements and validators are the problem itself, and no files that were passed over.
fn is_part_of_package(path: &Path) -> bool {
    package_of(path).is_some_and(|package| {
        let path = located(path);
        // So are the other files of a submission that is a folder.
        let is_aside = |inside: &Path| inside.iter().count() > 2 || inside == "submissions.yaml";
        (path.strip_prefix(package.join("submissions"))).map_or(true, |inside| {
            is_aside(inside) && Submission::at(&path).is_none()
        })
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

/// The digest and the text of a source.
pub(super) fn read(path: &Path) -> Result<(String, String)> {
    let bytes = files::read(&Contained::found(path)?, MAX_SOURCE_BYTES)?;
    Ok((Key::of(&bytes).hex(), run::read_source(path)?))
}

fn describe_run(scope: &Scope, files: &[SelectedFile]) -> RunInfo {
    let version = env!("CARGO_PKG_VERSION");
    let mut id =
        Key::of(version.as_bytes()).with(format!("{:?} {:?}", scope.budget, scope.problem));
    for SelectedFile { info, .. } in files {
        id = id
            .with(info.file())
            .with(&info.source_digest)
            .with(info.expected_verdict.unwrap_or_default().id());
    }
    RunInfo {
        id: id.hex(),
        version: version.to_owned(),
        shard: scope.shard,
        files: files.len(),
        budget: scope.budget,
        corpus: scope
            .corpus
            .as_deref()
            .map(|corpus| path_text(&portable(corpus))),
    }
}

/// Shows only when the whole tree is checked.
fn unused_patterns(scope: &Scope, files: &[SelectedFile], ignored: &[PathBuf]) -> Vec<String> {
    let settings = &scope.settings;
    let checked: Vec<PathBuf> = scope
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
    let solutions: Vec<&Path> = files.iter().map(|file| file.info.path.as_path()).collect();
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

pub(super) enum Target {
    Solves(ProblemRef),
    MaySolve(Candidates),
    Unreadable(String),
}

impl Target {
    /// With the confidence in a problem that was worked out from the file. The error names a problem
    /// that banrye does not have.
    pub(super) fn of(
        path: &Path,
        source: &str,
        scope: &Scope,
    ) -> Result<(Self, Option<Confidence>), String> {
        if let Some(problem) = &scope.problem {
            return Ok((Self::Solves(problem.clone()), None));
        }
        let pages = &PagesBeside::new(path);
        let assignment = Assignment::of(pages, source, &scope.settings, &scope.sources);
        let with_page = |assignment| match assignment {
            // A function that banrye does not run is passed over, and no error.
            Assignment::Unsupported(_) => Ok(assignment),
            _ => assignment.with_statement_beside(pages, scope.sources.clone()),
        };
        match assignment.and_then(with_page) {
            Ok(Assignment::Solves(problem, confidence)) => {
                Ok((Self::Solves(problem), Some(confidence)))
            }
            Ok(Assignment::MaySolve(candidates)) => Ok((Self::MaySolve(candidates), None)),
            Ok(Assignment::Other(name) | Assignment::Unsupported(name)) => Err(name),
            Err(error) => Ok((Self::Unreadable(error.to_string()), None)),
        }
    }

    pub(super) fn problem(&self) -> Option<&ProblemRef> {
        match self {
            Self::Solves(problem) => Some(problem),
            Self::MaySolve(_) | Self::Unreadable(_) => None,
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Solves(ProblemRef::BuiltIn(name) | ProblemRef::Adjusted(name, _)) => name.clone(),
            Self::Solves(ProblemRef::Own(own)) => {
                let mut paths = [&own.folder, &own.brute, &own.spec, &own.statement]
                    .into_iter()
                    .flatten();
                paths.next().map(|path| path_text(path)).unwrap_or_default()
            }
            Self::MaySolve(candidates) => candidates.names() + "?",
            Self::Unreadable(_) => Verdict::Error.id().to_owned(),
        }
    }
}
