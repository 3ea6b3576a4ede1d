//! Where a contestant keeps a solution's tests.

use std::path::{Path, PathBuf};

use super::listing::Listing;
use super::test_files::{self, TestFile};
use super::{compete, cph, is_problem_folder};
use crate::error::Result;
use crate::files::{self, folder_of};

/// `oj` makes the first, and `atcoder-cli` the second.
const FOLDERS: [&str; 2] = ["test", "tests"];
const SAVED_NAME: &str = "counterexample";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TestStore {
    Cph(PathBuf),
    Compete(PathBuf),
    /// A folder for tests alone.
    Folder(PathBuf),
    /// Among other files. With a `stem`, only those that are named after that source.
    Loose {
        folder: PathBuf,
        stem: Option<String>,
    },
}

impl TestStore {
    /// The first place that has tests for this source, the most certain first.
    pub(crate) fn beside(source: &Path) -> Option<Self> {
        if let Some(record) = cph::record_of(source) {
            return Some(Self::Cph(record));
        }
        let folder = folder_of(source);
        let stem = source.file_stem()?.to_str()?;
        let package = package_of(source);
        let suite = package
            .as_ref()
            .map(|it| it.join(format!("testcases/{stem}.{}", compete::EXTENSION)));
        if let Some(suite) = suite.filter(|suite| suite.is_file()) {
            return Some(Self::Compete(suite));
        }
        let in_package = package.iter().flat_map(|package| {
            let of_program = if stem == "main" { "" } else { stem };
            FOLDERS.map(|name| Self::Folder(package.join(name).join(of_program)))
        });
        let loose = |stem: Option<&str>| Self::Loose {
            folder: folder.to_owned(),
            stem: stem.map(str::to_owned),
        };
        let own = FOLDERS.map(|name| Self::Folder(source.with_file_name(name).join(stem)));
        let shared = FOLDERS.map(|name| Self::Folder(source.with_file_name(name)));
        // A problem folder's files are the problem's already.
        let is_free = !is_problem_folder(folder);
        let places = (own.into_iter().chain(in_package))
            .chain(is_free.then(|| loose(Some(stem))))
            .chain(shared)
            .chain(is_free.then(|| loose(None)));
        places
            .into_iter()
            .find(|place| place.tests().is_ok_and(|tests| !tests.is_empty()))
    }

    /// What `--samples` names.
    pub(crate) fn named(path: &Path) -> Self {
        if path.is_dir() {
            Self::Folder(path.to_owned())
        } else if path.extension() == Some(cph::EXTENSION.as_ref()) {
            Self::Cph(path.to_owned())
        } else if path.extension() == Some(compete::EXTENSION.as_ref()) {
            Self::Compete(path.to_owned())
        } else {
            Self::Folder(folder_of(path).to_owned())
        }
    }

    /// For a source that has no tests yet. Its folder may hold other problems' solutions too.
    pub(crate) fn new_for(source: &Path) -> Self {
        let stem = source.file_stem().unwrap_or_default();
        Self::Folder(source.with_file_name(FOLDERS[0]).join(stem))
    }

    pub(crate) fn path(&self) -> &Path {
        let (Self::Cph(path)
        | Self::Compete(path)
        | Self::Folder(path)
        | Self::Loose { folder: path, .. }) = self;
        path
    }

    pub(crate) fn tests(&self) -> Result<Vec<TestFile>> {
        let mut tests = match self {
            Self::Cph(path) => return Ok(cph::Record::read(path)?.tests(path)),
            Self::Compete(path) => return compete::Suite::read(path)?.tests(path),
            Self::Folder(folder) | Self::Loose { folder, .. } => {
                test_files::tests_in(&Listing::of(folder)?)?
            }
        };
        if let Self::Loose { stem, .. } = self {
            // An input that lies about without an answer may be anything.
            let is_meant =
                |test: &TestFile| test.answer.is_some() || test.name.contains(SAVED_NAME);
            let is_own = |test: &TestFile| {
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
            if test.read_input()?.trim_ascii_end() == input.trim_ascii_end() {
                return Ok(test.input.clone());
            }
        }
        let start = match self {
            Self::Cph(path) => {
                return cph::append(path, input, answer.unwrap_or_default()).map(|()| path.clone());
            }
            Self::Loose {
                stem: Some(stem), ..
            } => format!("{stem}-{SAVED_NAME}"),
            Self::Loose { .. } | Self::Compete(_) | Self::Folder(_) => SAVED_NAME.to_owned(),
        };
        let file = |number: usize, extension| match self {
            Self::Compete(suite) => {
                compete::extension_file(suite, &format!("{start}-{number}"), extension)
            }
            _ => self.path().join(format!("{start}-{number}.{extension}")),
        };
        let is_free = |&number: &usize| {
            let mut files = ["in", "out", "ans"].into_iter().map(|it| file(number, it));
            files.all(|file| file.symlink_metadata().is_err())
        };
        let number = (1..).find(is_free).unwrap_or_default();
        let mut answers = tests
            .iter()
            .filter_map(|test| test.answer.as_ref()?.extension());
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
