//! How the settings name files: by a path or a glob, which covers everything below what it names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use unicode_normalization::UnicodeNormalization;

const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

/// Patterns, each with a value. A look-up costs the same however many plain paths there are, and
/// tries only the globs that start in a folder above the file.
#[derive(Debug)]
pub(super) struct PatternTable<T> {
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
    pub(super) fn new(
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

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The value of the most specific pattern that covers a path below the root.
    pub(super) fn get(&self, relative: &Path) -> Option<&T> {
        let covering = self.covering(relative).into_iter();
        let best = covering.max_by_key(|&index| (self.rows[index].specificity, index))?;
        Some(&self.rows[best].value)
    }

    /// The patterns, as written, that cover none of these paths.
    pub(super) fn unused(&self, relative_paths: impl Iterator<Item = PathBuf>) -> Vec<&str> {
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
