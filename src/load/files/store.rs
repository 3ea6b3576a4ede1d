//! Where a contestant keeps a solution's tests.

use std::path::{Path, PathBuf};

use super::test_files::{self, Test};
use super::{compete, cph, is_problem_folder};
use crate::error::Result;
use crate::files::{self, Contained, folder_of};
use crate::load::Manifest;

/// `oj` makes the first, and `atcoder-cli` the second.
const FOLDERS: [&str; 2] = ["test", "tests"];
const SAVED_NAME: &str = "counterexample";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TestStore {
    Cph(Contained),
    Compete(Contained),
    /// A folder for tests alone.
    Folder(Contained),
    /// Among other files. With a `stem`, only those that are named after that source.
    Loose {
        folder: Contained,
        stem: Option<String>,
    },
}

impl TestStore {
    /// The first place that has tests for this source, the most certain first.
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
            FOLDERS.map(|name| {
                above
                    .join(Path::new(name).join(inner).components().as_path())
                    .map(Self::Folder)
            })
        };
        let in_package =
            (package.iter()).flat_map(|it| within(it, if stem == "main" { "" } else { stem }));
        // A problem folder's files are the problem's already.
        let is_free = !is_problem_folder(folder_of(source));
        let loose = |stem: Option<&str>| {
            let (folder, stem) = (Contained::named(folder_of(source)), stem.map(str::to_owned));
            is_free.then_some(Ok(Self::Loose { folder, stem }))
        };
        let places = (within(&folder, stem).into_iter().chain(in_package))
            .chain(loose(Some(stem)))
            .chain(within(&folder, ""))
            .chain(loose(None));
        for place in places {
            let place = place?;
            if place.tests().is_ok_and(|tests| !tests.is_empty()) {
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
        match self {
            Self::Folder(folder) => FOLDERS.iter().any(|name| folder.ends_with(name)),
            Self::Loose { stem, .. } => stem.is_none(),
            Self::Cph(_) | Self::Compete(_) => false,
        }
    }

    pub(crate) fn path(&self) -> &Contained {
        let (Self::Cph(path)
        | Self::Compete(path)
        | Self::Folder(path)
        | Self::Loose { folder: path, .. }) = self;
        path
    }

    pub(crate) fn tests(&self) -> Result<Vec<Test>> {
        let mut tests = match self {
            Self::Cph(path) => return Ok(cph::Record::read(path)?.tests(path)),
            Self::Compete(path) => return compete::Suite::read(path)?.tests(path),
            Self::Folder(folder) | Self::Loose { folder, .. } => {
                test_files::tests_in(&folder.list()?)?
            }
        };
        if let Self::Loose { stem, .. } = self {
            // An input that lies about without an answer may be anything.
            let is_meant = |test: &Test| test.answer.is_some() || test.name.contains(SAVED_NAME);
            let is_own = |test: &Test| {
                stem.as_ref()
                    .is_none_or(|it| is_named_after(&test.name, it))
            };
            tests.retain(|test| is_meant(test) && is_own(test));
        }
        for test in &mut tests {
            test.is_sample = test.answer.is_some() && !test.name.contains(SAVED_NAME);
        }
        tests.sort_by_key(|test| !test.is_sample);
        Ok(tests)
    }

    /// Adds a test unless its input is there already, and returns the file that holds it.
    pub(crate) fn save(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let tests = match self.path().exists() {
            true => self.tests()?,
            false => Vec::new(),
        };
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
            Self::Loose {
                stem: Some(stem), ..
            } => format!("{stem}-{SAVED_NAME}"),
            Self::Loose { .. } | Self::Compete(_) | Self::Folder(_) => SAVED_NAME.to_owned(),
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
    name.strip_prefix(stem)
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
