//! The settings file, `banrye.toml`.
//!
//! The file may come from a pull request, so it cannot point `check` at the user's other files.

mod parse;
mod pattern;
#[cfg(test)]
mod tests;
mod user;

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};
use crate::findings::Verdict;
use crate::load::files::package::Submission;
use crate::run::{BuildOptions, Language};
pub(crate) use parse::{Settings, UndecidedAs};
use pattern::PatternTable;
pub(crate) use user::UserSettings;

pub(crate) const FILE_NAME: &str = "banrye.toml";
const MAX_BYTES: u64 = 4 * MEGABYTE;

/// A pattern that covers no file, and the key that it is under.
pub(crate) enum UnusedPattern<'a> {
    ExpectedFailure(&'a str),
    Other { key: &'static str, pattern: &'a str },
}

impl Settings {
    /// The nearest file in or above `start`, or the defaults. The search ends at the top of a Git
    /// repository.
    pub(crate) fn discover(start: &Path) -> Result<Self> {
        for folder in files::resolved(start).ancestors() {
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
        let text = Contained::found_or_shared(file)?.read_text(MAX_BYTES)?;
        parse::parse(&text, root).map_err(|error| {
            let before = text.bytes().take(error.offset);
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            let (name, cause) = (file.display(), error.cause);
            Error::Usage(tr!(
                "{name}, line {line}: {cause}",
                "{name} {line}번째 줄: {cause}"
            ))
        })
    }

    pub(crate) fn excludes(&self, path: &Path) -> bool {
        self.look_up(&self.exclude, path).is_some()
    }

    /// The problem that the file assigns to `path`, as `--problem` would name it.
    pub(crate) fn problem_of(&self, path: &Path) -> Option<&str> {
        self.look_up(&self.problems, path).map(String::as_str)
    }

    /// That problem as a spec, if it names a file within the root that is not hidden.
    pub(crate) fn spec_of(&self, path: &Path) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        let spec = root.join(self.problem_of(path)?).canonicalize().ok()?;
        let is_visible = !files::is_hidden(spec.strip_prefix(root).ok()?);
        (is_visible && spec.is_file()).then_some(spec)
    }

    pub(crate) fn expected_failure(&self, path: &Path) -> Option<Verdict> {
        self.look_up(&self.expected_failures, path).copied()
    }

    /// How the settings have a solution built. The command line adds to this.
    pub(crate) fn build_options(&self, solution: &Path) -> BuildOptions {
        let is_pypy = is_python(solution) && self.look_up(&self.pypy, solution).is_some();
        let submission = Submission::at(solution)
            .and_then(Result::ok)
            .map(|it| it.program);
        let (language, package) =
            submission.map_or((None, None), |it| (it.language, it.in_package));
        BuildOptions {
            language: is_pypy.then_some(Language::Pypy).or(language),
            imports_siblings: package.as_ref().is_some_and(|it| it.has_folder),
            keeps_own_files: package.is_some(),
            package,
            include_folders: self.include.clone(),
            flags: self.flags.clone(),
            ..BuildOptions::default()
        }
    }

    /// The patterns without effect, given all the solutions of the tree and all that is ignored.
    pub(crate) fn unused_patterns(
        &self,
        solutions: &[&Path],
        ignored: &[&Path],
    ) -> Vec<UnusedPattern<'_>> {
        let python: Vec<&Path> =
            (solutions.iter().copied().filter(|path| is_python(path))).collect();
        let others = [
            ("exclude", self.unused(&self.exclude, ignored)),
            ("pypy", self.unused(&self.pypy, &python)),
            ("[problems]", self.unused(&self.problems, solutions)),
        ];
        let others = others.into_iter().flat_map(|(key, patterns)| {
            (patterns.into_iter()).map(move |pattern| UnusedPattern::Other { key, pattern })
        });
        let expected = self.unused(&self.expected_failures, solutions).into_iter();
        others
            .chain(expected.map(UnusedPattern::ExpectedFailure))
            .collect()
    }

    fn unused<'a, T>(&self, table: &'a PatternTable<T>, paths: &[&Path]) -> Vec<&'a str> {
        table.unused(paths.iter().filter_map(|path| self.relative(path)))
    }

    fn look_up<'a, T>(&self, table: &'a PatternTable<T>, path: &Path) -> Option<&'a T> {
        if table.is_empty() {
            return None;
        }
        table.get(&self.relative(path)?)
    }

    fn relative(&self, path: &Path) -> Option<PathBuf> {
        let path = files::located(path);
        let relative = path.strip_prefix(self.root.as_ref()?).ok()?;
        Some(relative.to_string_lossy().nfc().collect::<String>().into())
    }
}

fn is_python(path: &Path) -> bool {
    Language::of(path) == Some(Language::Python)
}
