//! Where a contestant keeps a solution's tests.

use std::path::{Path, PathBuf};

use super::test_files::{self, SAVED_NAME, Test};
use super::{compete, cph, is_problem_folder};
use crate::error::Result;
use crate::files::{self, Contained, folder_of};
use crate::load::Manifest;
use crate::run::Language;

/// `oj` makes the first, and `atcoder-cli` the second.
const FOLDERS: [&str; 2] = ["test", "tests"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TestStore {
    Cph(Contained),
    Compete(Contained),
    /// A folder for tests alone.
    Folder(Contained),
    /// Among other files, those that are named after the source.
    Loose {
        folder: Contained,
        stem: String,
    },
    /// A place that all sources in a folder share. Tests that are named after the `others` are theirs.
    Shared {
        folder: Contained,
        others: Vec<String>,
        is_loose: bool,
    },
}

impl TestStore {
    /// The first place that has tests for this source, the most certain first. A command without
    /// a file has the empty path.
    pub(crate) fn beside(source: &Path) -> Result<Option<Self>> {
        if let Some(record) = cph::record_of(source)? {
            return Ok(Some(Self::Cph(record)));
        }
        let folder = Contained::named(source.parent().unwrap_or(source));
        let stem = &*source.file_stem().unwrap_or_default().to_string_lossy();
        let package = package_of(source).as_deref().map(Contained::named);
        if let Some(package) = &package {
            let suite = package.join(format!("testcases/{stem}.{}", compete::EXTENSION))?;
            if suite.is_file() {
                return Ok(Some(Self::Compete(suite)));
            }
        }
        let within = |above: &Contained, inner: &str| {
            FOLDERS.map(|name| above.join(Path::new(name).join(inner).components().as_path()))
        };
        let own = (!stem.is_empty()).then(|| within(&folder, stem));
        let in_package =
            (package.iter()).flat_map(|it| within(it, if stem == "main" { "" } else { stem }));
        let here = Contained::named(folder_of(source));
        let names = here.list().map(|listing| listing.files).unwrap_or_default();
        let sources = names
            .iter()
            .map(Path::new)
            .filter(|name| Language::of(name).is_some());
        let stems = sources.filter_map(|name| Some(name.file_stem()?.to_str()?.to_owned()));
        // `a2.cpp` and `a_slow.py` solve the same problem as `a.cpp`.
        let others: Vec<String> = stems
            .filter(|other| !stem.is_empty() && !is_named_after(stem, other))
            .collect();
        let shared = |folder, is_loose| Self::Shared {
            folder,
            others: others.clone(),
            is_loose,
        };
        // A problem folder's files are the problem's already.
        let is_free = !stem.is_empty() && !is_problem_folder(&here);
        let loose = Self::Loose {
            folder: here.clone(),
            stem: stem.to_owned(),
        };
        let places = (own
            .into_iter()
            .flatten()
            .chain(in_package)
            .map(|it| it.map(Self::Folder)))
        .chain(is_free.then_some(Ok(loose)))
        .chain(within(&folder, "").map(|it| it.map(|folder| shared(folder, false))))
        .chain(is_free.then(|| Ok(shared(here, true))));
        for place in places {
            let place = place?;
            if place.path().read_dir().is_ok() && !place.tests()?.is_empty() {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// What `--samples` names.
    pub(crate) fn named(path: &Path) -> Self {
        let named = Contained::named(path);
        match path.extension().and_then(|it| it.to_str()) {
            _ if path.is_dir() => Self::Folder(named),
            Some(cph::EXTENSION | "json") => Self::Cph(named),
            Some(compete::EXTENSION | "yaml") => Self::Compete(named),
            _ => Self::Folder(Contained::named(folder_of(path))),
        }
    }

    /// For a source that has no tests yet. Its folder may hold other problems' solutions too.
    pub(crate) fn new_for(source: &Path) -> Result<Self> {
        let folder = Contained::found(&source.with_file_name(FOLDERS[0]))?;
        folder
            .join(source.file_stem().unwrap_or_default())
            .map(Self::Folder)
    }

    /// Adds the limits and the tolerance that its file states, where the problem has none.
    pub(crate) fn add_rules(&self, manifest: &mut Manifest) -> Result<()> {
        match self {
            Self::Compete(path) => compete::Suite::read(path)?.add_rules(path, manifest),
            Self::Cph(path) => cph::Record::read(path)?.add_rules(path, manifest),
            _ => Ok(()),
        }
    }

    /// Whether nothing ties its tests to one source, so that they may be another problem's.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self, Self::Shared { .. })
    }

    pub(crate) fn path(&self) -> &Contained {
        let (Self::Cph(path)
        | Self::Compete(path)
        | Self::Folder(path)
        | Self::Loose { folder: path, .. }
        | Self::Shared { folder: path, .. }) = self;
        path
    }

    pub(crate) fn tests(&self) -> Result<Vec<Test>> {
        // An input that lies among other files, and has no answer, may be anything.
        let is_meant = |name: &str, has_answer| has_answer || name.contains(SAVED_NAME);
        let is_wanted = |name: &str, has_answer| match self {
            Self::Loose { stem, .. } => is_meant(name, has_answer) && is_named_after(name, stem),
            Self::Shared {
                others, is_loose, ..
            } => {
                (!is_loose || is_meant(name, has_answer))
                    && !others.iter().any(|it| is_named_after(name, it))
            }
            _ => true,
        };
        let mut tests = match self {
            Self::Cph(path) => return Ok(cph::Record::read(path)?.tests(path)),
            Self::Compete(path) => return compete::Suite::read(path)?.tests(path),
            _ => test_files::tests_in(&self.path().list()?, is_wanted)?,
        };
        for test in &mut tests {
            test.is_sample = test.answer.is_some() && !test.is_saved;
        }
        tests.sort_by_key(|test| !test.is_sample);
        Ok(tests)
    }

    /// Adds a test unless its input is there already, and returns the file that holds it.
    pub(crate) fn save(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let _lock = files::lock_folder(match self {
            Self::Cph(file) | Self::Compete(file) => folder_of(file),
            _ => self.path(),
        })?;
        let tests = self.tests()?;
        for test in &tests {
            if test.input.read()?.trim_ascii_end() == input.trim_ascii_end() {
                return Ok(test.input.path.to_path_buf());
            }
        }
        let start = match self {
            Self::Cph(path) => {
                return cph::append(path, input, answer.unwrap_or_default())
                    .map(|()| path.to_path_buf());
            }
            Self::Loose { stem, .. } => format!("{stem}-{SAVED_NAME}"),
            _ => SAVED_NAME.to_owned(),
        };
        let folders = match self {
            Self::Compete(suite) => Some([
                compete::extension_folder(suite, "in")?,
                compete::extension_folder(suite, "out")?,
            ]),
            _ => None,
        };
        let file = |number: usize, extension| match &folders {
            Some(sides) => sides[usize::from(extension != "in")]
                .to_path_buf()
                .join(format!("{start}-{number}.txt")),
            None => self
                .path()
                .to_path_buf()
                .join(format!("{start}-{number}.{extension}")),
        };
        let is_free = |&number: &usize| {
            let mut files = ["in", "out", "ans"].into_iter().map(|it| file(number, it));
            files.all(|file| file.symlink_metadata().is_err())
        };
        let number = (1..).find(is_free).unwrap_or_default();
        let mut answers = tests
            .iter()
            .filter_map(|test| test.answer.as_ref()?.path.extension());
        let extension = if answers.any(|it| it == "ans") {
            "ans"
        } else {
            "out"
        };
        let answer = answer.map(|answer| (file(number, extension), answer));
        files::create_all(&Vec::from_iter(
            answer.into_iter().chain([(file(number, "in"), input)]),
        ))?;
        Ok(file(number, "in"))
    }
}

/// The Cargo package that has this source as `src/main.rs` or in `src/bin`.
fn package_of(source: &Path) -> Option<PathBuf> {
    let above = |source: &Path| {
        let folder = source.parent()?;
        let depth = ["src", "src/bin"]
            .iter()
            .position(|it| folder.ends_with(it))?;
        Some(folder.ancestors().nth(depth + 1)?.to_owned())
    };
    let package = above(source).or_else(|| above(&files::located(source)))?;
    package.join("Cargo.toml").is_file().then_some(package)
}

/// `a.in`, `a1.in` and `a-big.in` are for `a.cpp`, but not `ab.in`, nor `12.in` for `1.cpp`.
fn is_named_after(name: &str, stem: &str) -> bool {
    let ends_in_digit = stem.ends_with(|last: char| last.is_ascii_digit());
    let goes_on = |next: char| next.is_alphabetic() || ends_in_digit && next.is_ascii_digit();
    name.to_lowercase()
        .strip_prefix(&stem.to_lowercase())
        .is_some_and(|rest| !rest.starts_with(goes_on))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_named_after_a_source_only_by_its_whole_stem() {
        for name in ["a.in", "a1.in", "a-big.in", "a_2.in"] {
            assert!(is_named_after(name, "a"), "{name}");
        }
        assert!(!is_named_after("ab.in", "a") && !is_named_after("12.in", "1"));
        assert!(is_named_after("1-2.in", "1"));
    }
}
