//! The settings file, `banrye.toml`.
//!
//! The file may come from a pull request, so it cannot point `check` at the user's other files.

mod parse;
#[cfg(test)]
mod tests;
mod user;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};
use crate::findings::Verdict;
use crate::load::files::package::Submission;
use crate::run::{BuildOptions, Language};
pub(crate) use parse::{Settings, UndecidedAs};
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

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// Patterns, each with a value. A look-up costs the same however many plain paths there are, and
/// tries only the globs that start in a folder above the file.
#[derive(Debug)]
struct PatternTable<T> {
    rows: Vec<Row<T>>,
    by_path: HashMap<PathBuf, Vec<usize>>,
    /// By the folder that comes before the first wildcard, with the row of each glob.
    globs: HashMap<PathBuf, (GlobSet, Vec<usize>)>,
}

#[derive(Debug)]
struct Row<T> {
    written: String,
    /// The number of characters other than `*`.
    specificity: usize,
    value: T,
}

impl<T> Default for PatternTable<T> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            by_path: HashMap::new(),
            globs: HashMap::new(),
        }
    }
}

impl<T> PatternTable<T> {
    fn new(
        root: &Path,
        rows: impl IntoIterator<Item = (String, T)>,
    ) -> Result<Self, globset::Error> {
        let mut table = Self::default();
        let mut globs: BTreeMap<PathBuf, (GlobSetBuilder, Vec<usize>)> = BTreeMap::new();
        for (index, (written, value)) in rows.into_iter().enumerate() {
            let text = normalized(&written);
            // `[BOJ] 4179.py` is a name if there is such a file, and `[BOJ 4179.py` always is.
            if let Some(wildcard) = text.find(|next| WILDCARDS.contains(&next) || next == '\\')
                && root.join(&text).symlink_metadata().is_err()
                && let Ok(glob) = GlobBuilder::new(&text).literal_separator(true).build()
            {
                let folder = text[..wildcard].rsplit_once('/').unwrap_or_default().0;
                let (set, rows) = (globs.entry(folder.into()))
                    .or_insert_with(|| (GlobSetBuilder::new(), Vec::new()));
                set.add(glob);
                rows.push(index);
            }
            table.rows.push(Row {
                written,
                specificity: text.chars().filter(|&next| next != '*').count(),
                value,
            });
            table.by_path.entry(text.into()).or_default().push(index);
        }
        for (folder, (set, rows)) in globs {
            table.globs.insert(folder, (set.build()?, rows));
        }
        Ok(table)
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The value of the most specific pattern that covers a path below the root.
    fn get(&self, relative: &Path) -> Option<&T> {
        let covering = self.covering(relative).into_iter();
        let best = covering.max_by_key(|&index| (self.rows[index].specificity, index))?;
        Some(&self.rows[best].value)
    }

    /// The patterns, as written, that cover none of these paths.
    fn unused(&self, relative_paths: impl Iterator<Item = PathBuf>) -> Vec<&str> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut is_used = vec![false; self.rows.len()];
        for index in relative_paths.flat_map(|path| self.covering(&path)) {
            is_used[index] = true;
        }
        let unused = self.rows.iter().zip(is_used).filter(|&(_, used)| !used);
        unused.map(|(row, _)| row.written.as_str()).collect()
    }

    fn covering(&self, relative: &Path) -> Vec<usize> {
        let mut covering = Vec::new();
        for above in relative.ancestors() {
            covering.extend(self.by_path.get(above).into_iter().flatten());
            if let Some((set, rows)) = self.globs.get(above) {
                let matches = relative.ancestors().flat_map(|path| set.matches(path));
                covering.extend(matches.map(|glob| rows[glob]));
            }
        }
        covering
    }
}

/// Takes a backslash for a slash, as on Windows, and `/week3` for `week3`, as in `.gitignore`.
fn normalized(written: &str) -> String {
    let composed: String = written.nfc().collect();
    let is_escape = |at: usize| composed[at + 1..].starts_with([']', '}']);
    // A backslash escapes brackets only in a pattern that escapes a closing one too.
    let escapes_brackets = composed.match_indices('\\').any(|(at, _)| is_escape(at));
    let slashed = if escapes_brackets {
        composed.clone()
    } else {
        composed.replace('\\', "/")
    };
    let names = slashed.split('/').filter(|name| !["", "."].contains(name));
    names.collect::<Vec<_>>().join("/")
}
