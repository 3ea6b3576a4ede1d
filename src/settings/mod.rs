//! The settings file, `banrye.toml`.
//!
//! The file may come from a pull request, so it cannot point `check` at the user's other files.

mod pattern;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::Read;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;
use std::{fs, path};

use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, IoContext, Result};
use crate::search::Verdict;
use pattern::Pattern;

const FILE_NAME: &str = "banrye.toml";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 4 << 20;

#[derive(Debug, Default)]
pub(crate) struct Settings {
    /// The folder that holds the file, if there is one.
    pub root: Option<PathBuf>,
    /// What `check` looks at when it is given no path.
    pub paths: Vec<PathBuf>,
    pub corpus: Option<PathBuf>,
    /// A clone of the testcase-ac collection.
    pub collection: Option<PathBuf>,
    pub testlib: Option<PathBuf>,
    pub budget: Budget,
    exclude: Vec<Pattern>,
    problems: Vec<(Pattern, String)>,
    expected_failures: Vec<(Pattern, Verdict)>,
}

/// What `check` spends on one solution, where no flag says otherwise.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Budget {
    pub seed: Option<u64>,
    pub cases: Option<NonZeroU64>,
    #[serde(default, deserialize_with = "seconds")]
    pub time: Option<Duration>,
    pub max_size: Option<NonZeroUsize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Written {
    format: Option<u32>,
    paths: Vec<Spanned<PathBuf>>,
    exclude: Vec<String>,
    corpus: Option<Spanned<PathBuf>>,
    collection: Option<PathBuf>,
    testlib: Option<Spanned<PathBuf>>,
    budget: Budget,
    problems: BTreeMap<String, String>,
    expected_failures: BTreeMap<String, Spanned<Verdict>>,
}

/// A complaint about the text at a byte offset.
type Fault = (usize, String);

impl Settings {
    /// The nearest file in or above `start`, or the defaults. The search ends at the top of a Git
    /// repository.
    pub(crate) fn discover(start: &Path) -> Result<Self> {
        for folder in resolved(start).ancestors() {
            let file = folder.join(FILE_NAME);
            if file.symlink_metadata().is_ok() {
                return Self::read(&file, folder);
            }
            if folder.join(".git").exists() {
                break;
            }
        }
        Ok(Self::default())
    }

    fn read(file: &Path, root: &Path) -> Result<Self> {
        let name = file.display();
        let metadata = fs::metadata(file).at(file)?;
        if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err(Error::Usage(tr!(
                "{name}: the settings must be an ordinary file of at most 4 MB",
                "{name}: 설정은 4 MB 이하의 일반 파일이어야 합니다"
            )));
        }
        let mut text = String::new();
        let opened = fs::File::open(file).at(file)?;
        opened.take(MAX_BYTES).read_to_string(&mut text).at(file)?;
        Self::parse(&text, &resolved(root)).map_err(|(offset, cause)| {
            let line = text
                .bytes()
                .take(offset)
                .filter(|&byte| byte == b'\n')
                .count()
                + 1;
            Error::Usage(tr!(
                "{name}, line {line}: {cause}",
                "{name} {line}번째 줄: {cause}"
            ))
        })
    }

    fn parse(text: &str, root: &Path) -> Result<Self, Fault> {
        refuse_other_formats(text)?;
        let written: Written = toml::from_str(text).map_err(fault)?;
        let inside = |path| inside(root, path);
        let failure = |(pattern, verdict): (String, Spanned<Verdict>)| {
            if verdict.get_ref().is_failure() {
                return Ok((Pattern::new(&pattern), verdict.into_inner()));
            }
            let id = verdict.get_ref().id();
            let cause = tr!(
                "`{id}` is not a way to fail",
                "`{id}`은(는) 실패 판정이 아닙니다"
            );
            Err((verdict.span().start, cause))
        };
        let problem = |(pattern, name): (String, String)| (Pattern::new(&pattern), name);
        Ok(Self {
            root: Some(root.to_owned()),
            paths: written
                .paths
                .into_iter()
                .map(inside)
                .collect::<Result<_, _>>()?,
            corpus: written.corpus.map(inside).transpose()?,
            collection: written.collection.map(|path| root.join(path)),
            testlib: written
                .testlib
                .map(|path| testlib(root, path))
                .transpose()?,
            budget: written.budget,
            exclude: written
                .exclude
                .iter()
                .map(|text| Pattern::new(text))
                .collect(),
            problems: written.problems.into_iter().map(problem).collect(),
            expected_failures: written
                .expected_failures
                .into_iter()
                .map(failure)
                .collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn excludes(&self, path: &Path) -> bool {
        !self.exclude.is_empty()
            && self
                .relative(path)
                .is_some_and(|path| self.exclude.iter().any(|pattern| pattern.covers(&path)))
    }

    /// The problem that the file assigns to `path`, as `--problem` would name it.
    pub(crate) fn problem_of(&self, path: &Path) -> Option<&str> {
        self.most_specific(&self.problems, path).map(String::as_str)
    }

    pub(crate) fn expected_failure(&self, path: &Path) -> Option<Verdict> {
        self.most_specific(&self.expected_failures, path).copied()
    }

    /// The keys of `[expected-failures]` that cover none of `files`.
    pub(crate) fn idle_expectations<'a>(&self, files: impl Iterator<Item = &'a Path>) -> Vec<&str> {
        let mut idle: Vec<&Pattern> = self
            .expected_failures
            .iter()
            .map(|(pattern, _)| pattern)
            .collect();
        for file in files {
            if idle.is_empty() {
                break;
            }
            if let Some(file) = self.relative(file) {
                idle.retain(|pattern| !pattern.covers(&file));
            }
        }
        idle.into_iter()
            .map(|pattern| pattern.text.as_str())
            .collect()
    }

    fn most_specific<'a, T>(&self, table: &'a [(Pattern, T)], path: &Path) -> Option<&'a T> {
        if table.is_empty() {
            return None;
        }
        let path = self.relative(path)?;
        let covering = table.iter().filter(|(pattern, _)| pattern.covers(&path));
        covering
            .max_by_key(|(pattern, _)| pattern.specificity())
            .map(|(_, value)| value)
    }

    fn relative(&self, path: &Path) -> Option<PathBuf> {
        // A link is known by its own name, not by its target's.
        let path = path::absolute(path).ok()?;
        let path = resolved(path.parent()?).join(path.file_name()?);
        let relative = path.strip_prefix(self.root.as_ref()?).ok()?;
        Some(relative.to_string_lossy().nfc().collect::<String>().into())
    }
}

/// Looked at first, since a newer format may have keys that this version would call unknown.
fn refuse_other_formats(text: &str) -> Result<(), Fault> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    match toml::from_str::<Version>(text).map_err(fault)?.format {
        Some(format) if *format.get_ref() != FORMAT => Err((
            format.span().start,
            tr!(
                "this banrye reads format {FORMAT}, not {format}; a newer one may read it",
                "이 banrye는 형식 {FORMAT}만 읽습니다. 형식 {format}에는 새 버전이 필요합니다"
            ),
        )),
        _ => Ok(()),
    }
}

fn fault(error: toml::de::Error) -> Fault {
    (
        error.span().map_or(0, |span| span.start),
        error.message().to_owned(),
    )
}

fn inside(root: &Path, path: Spanned<PathBuf>) -> Result<PathBuf, Fault> {
    let full = resolved(&root.join(path.get_ref()));
    if full.starts_with(root) && !full.components().any(|part| part == Component::ParentDir) {
        return Ok(full);
    }
    let name = path.get_ref().display();
    let cause = tr!(
        "`{name}` lies outside the folder of the settings; give it on the command line instead",
        "`{name}`은(는) 설정 파일의 폴더 밖에 있습니다. 명령줄에서 지정하세요"
    );
    Err((path.span().start, cause))
}

fn testlib(root: &Path, path: Spanned<PathBuf>) -> Result<PathBuf, Fault> {
    let full = resolved(&root.join(path.get_ref()));
    if full.ends_with("testlib.h") {
        return Ok(full);
    }
    let cause = tr!(
        "the file must be named testlib.h",
        "파일 이름이 testlib.h여야 합니다"
    );
    Err((path.span().start, cause))
}

/// `path` made absolute, with the links followed in as much of it as exists.
fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let existing = path.ancestors().find_map(|start| {
        let mut full = start.canonicalize().ok()?;
        full.extend(path.strip_prefix(start).ok()?);
        Some(full)
    });
    existing.unwrap_or(path)
}

fn seconds<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    match Duration::try_from_secs_f64(f64::deserialize(value)?) {
        Ok(time) if !time.is_zero() => Ok(Some(time)),
        _ => Err(serde::de::Error::custom(tr!(
            "the time must be a number of seconds above 0",
            "시간은 0보다 큰 초 단위 수여야 합니다"
        ))),
    }
}
