//! The headers and modules that a source names, found in the user's folders.
//!
//! They are copied into the build. So the cache key covers exactly what is used, and the sandbox
//! never opens a user's folder to a compiler or a program.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::builder::PackageProgram;
use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};

const MAX_MEGABYTES: u64 = 64;

/// A file that a source may need, by its path within any of the folders.
pub(super) struct Reference {
    path: PathBuf,
    may_be_sibling: bool,
}

impl Reference {
    pub(super) fn anywhere(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            may_be_sibling: true,
        }
    }

    /// Not among the source's siblings, where `queue` is more likely a program than `<queue>`.
    pub(super) fn library(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            may_be_sibling: false,
        }
    }
}

/// The references in the text of the file at this relative path, which is empty for the source.
pub(super) type Scanner = fn(&str, &Path) -> Vec<Reference>;

pub(super) struct IncludedFile {
    /// Relative, and without `..`.
    pub path: String,
    pub contents: Vec<u8>,
    /// One of [`SearchPath::headers`].
    pub is_given_header: bool,
    /// It is compiled beside the source.
    pub is_compiled: bool,
}

/// Where to look, in order.
pub(super) struct SearchPath<'a> {
    /// Single files, found by their name.
    pub headers: &'a [PathBuf],
    pub siblings: Option<&'a Path>,
    pub folders: Vec<PathBuf>,
    pub package: Option<&'a PackageProgram>,
}

impl SearchPath<'_> {
    /// The files that `text` names, and those that they name in turn.
    pub(super) fn collect(&self, text: &str, scan: Scanner) -> Result<Vec<IncludedFile>> {
        let mut included = Vec::new();
        if self.headers.is_empty() && self.siblings.is_none() && self.folders.is_empty() {
            return Ok(included);
        }
        let (mut pending, mut seen, mut bytes) = (scan(text, Path::new("")), HashSet::new(), 0);
        let other_sources = self.package.map_or(&[][..], |it| &it.other_sources);
        pending.extend(other_sources.iter().map(Reference::anywhere));
        while let Some(reference) = pending.pop() {
            let Some(path) = normalized(&reference.path).filter(|path| !seen.contains(path)) else {
                continue;
            };
            let header = self
                .headers
                .iter()
                .find(|header| header.file_name() == Some(path.as_os_str()));
            let mut folders = (self
                .siblings
                .filter(|_| reference.may_be_sibling)
                .into_iter())
            .chain(self.folders.iter().map(PathBuf::as_path));
            let found = header
                .cloned()
                .or_else(|| folders.find_map(|folder| self.file_in(folder, &path)));
            let Some(found) = found else {
                continue;
            };
            let mut contents = files::read(&found, MAX_MEGABYTES * MEGABYTE)?;
            if let (Some(package), Ok(text)) = (self.package, str::from_utf8(&contents)) {
                contents = package.with_constants(text).into();
            }
            bytes += contents.len() as u64;
            if bytes > MAX_MEGABYTES * MEGABYTE {
                let found = found.display();
                return Err(Error::Usage(tr!(
                    "with {found}, the included files are over {MAX_MEGABYTES} MB",
                    "{found}까지 포함하면 가져오는 파일이 {MAX_MEGABYTES} MB를 넘습니다"
                )));
            }
            pending.extend(scan(
                &crate::text::decode(&contents).unwrap_or_default(),
                &path,
            ));
            included.push(IncludedFile {
                path: path.to_string_lossy().into_owned(),
                contents,
                is_given_header: header.is_some(),
                is_compiled: other_sources.contains(&path),
            });
            seen.insert(path);
        }
        Ok(included)
    }

    /// The ordinary file at `path` in `folder`, unless the rule for links refuses it.
    fn file_in(&self, folder: &Path, path: &Path) -> Option<PathBuf> {
        let in_package = self.package.and_then(|it| {
            Contained::named(&it.package)
                .join(files::resolved(folder))
                .ok()
        });
        let file = in_package
            .unwrap_or_else(|| Contained::named(folder))
            .join(path)
            .ok()?;
        file.is_file().then(|| file.to_path_buf())
    }
}

/// Without `.` and `..`. `None` for a path that leaves its folder or names something hidden.
fn normalized(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".") => {
                plain.push(name)
            }
            _ => return None,
        }
    }
    Some(plain)
}
