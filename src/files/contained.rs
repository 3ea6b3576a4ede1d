//! The one rule for links and for nesting in files that others wrote.
//!
//! Reports quote inputs and compilers quote sources, so a link in a pull request could publish any
//! file of the user's. A path therefore stays within its tree (see [`top_of`]), and reaches no
//! hidden file, such as `.git/config`, through a link.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::{folder_of, is_hidden, located, resolved, top_of};
use crate::error::{Error, Result};

/// More links to folders on one path are taken for a cycle.
const MAX_FOLDER_LINKS: usize = 2;

/// A path that obeys the rule. Its [`join`](Self::join) checks each further step.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Contained {
    /// As messages show it.
    path: PathBuf,
    resolved: PathBuf,
    top: PathBuf,
    folder_links: usize,
}

impl Contained {
    /// A path that the user gave. It may lead anywhere, and its tree is the one that it leads to.
    pub(crate) fn named(path: &Path) -> Self {
        let resolved = resolved(path);
        let folder = if resolved.is_file() {
            folder_of(&resolved)
        } else {
            &resolved
        };
        Self {
            path: path.to_owned(),
            top: top_of(folder).to_owned(),
            resolved,
            folder_links: 0,
        }
    }

    /// A path that banrye found in a folder that the user gave.
    pub(crate) fn found(path: &Path) -> Result<Self> {
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => Self::named(folder).join(name),
            _ => Ok(Self::named(path)),
        }
    }

    /// `relative` may come from a contributed file, have `..` in it, and not exist.
    pub(crate) fn join(&self, relative: impl AsRef<Path>) -> Result<Self> {
        let relative = relative.as_ref();
        let (path, direct) = (self.path.join(relative), self.resolved.join(relative));
        let resolved = resolved(&direct);
        let is_direct = relative.is_relative() && resolved == direct;
        let is_below = is_direct && (relative.iter().count() == 1 || !is_hidden(relative));
        let is_visible = || (resolved.strip_prefix(&self.top)).is_ok_and(|it| !is_hidden(it));
        let is_folder_link = resolved != located(&direct) && resolved.is_dir();
        let folder_links = self.folder_links + usize::from(is_folder_link);
        let shown = path.display();
        if !is_below && !is_visible() {
            return Err(Error::Usage(tr!(
                "{shown} is a link out of the tree or to a hidden file, and such links are not followed",
                "{shown}: 폴더 밖이나 숨김 파일을 가리키는 링크는 따라가지 않습니다"
            )));
        }
        if folder_links > MAX_FOLDER_LINKS {
            return Err(Error::Usage(tr!(
                "{shown} passes through more than {MAX_FOLDER_LINKS} links to folders, which may form a cycle",
                "{shown}: 폴더 링크를 {MAX_FOLDER_LINKS}개보다 많이 거칩니다. 순환하는 링크일 수 있습니다"
            )));
        }
        Ok(Self {
            path,
            resolved,
            top: self.top.clone(),
            folder_links,
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn read_text(&self, max_bytes: u64) -> Result<String> {
        super::read_text(&self.path, max_bytes)
    }
}

impl Deref for Contained {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

#[cfg(feature = "cli")]
pub(crate) use command::Listing;

/// What only the command reads.
#[cfg(feature = "cli")]
mod command {
    use std::collections::BTreeSet;
    use std::path::Path;

    use serde::de::DeserializeOwned;

    use super::{Contained, resolved};
    use crate::error::{Error, IoContext, Result};

    /// The YAML parser takes time quadratic in how deeply brackets nest. Those for JSON and TOML
    /// bound the depth themselves.
    const MAX_BRACKETS: usize = 500;

    /// The names in a folder, without hidden files and editors' backups.
    pub(crate) struct Listing {
        pub folder: Contained,
        /// Everything but folders, so that a FIFO or a broken link is refused and not overlooked.
        pub files: BTreeSet<String>,
        /// With the links to folders.
        pub subfolders: BTreeSet<String>,
    }

    impl Listing {
        /// The first of these files that is there.
        pub(crate) fn first_of(
            &self,
            names: impl IntoIterator<Item = impl AsRef<str>>,
        ) -> Result<Option<Contained>> {
            let name = names
                .into_iter()
                .find(|name| self.files.contains(name.as_ref()));
            name.map(|name| self.folder.join(name.as_ref())).transpose()
        }

        /// How a warning names a file.
        pub(crate) fn shown(&self, name: &str) -> String {
            self.folder.path.join(name).display().to_string()
        }
    }

    impl Contained {
        /// As [`found`](Self::found), but a link may lead to a file of its own name anywhere: a
        /// shared `testlib.h` cannot be some other file of the user's.
        pub(crate) fn found_or_shared(path: &Path) -> Result<Self> {
            match resolved(path).file_name() == path.file_name() {
                true => Ok(Self::named(path)),
                false => Self::found(path),
            }
        }

        pub(crate) fn read(&self, max_bytes: u64) -> Result<Vec<u8>> {
            crate::files::read(&self.path, max_bytes)
        }

        pub(crate) fn list(&self) -> Result<Listing> {
            let (mut files, mut subfolders) = (BTreeSet::new(), BTreeSet::new());
            for entry in self.resolved.read_dir().at(&self.path)? {
                let entry = entry.at(&self.path)?;
                match entry.file_name().into_string() {
                    Ok(name) if name.starts_with('.') || name.ends_with('~') => false,
                    Ok(name) if entry.path().is_dir() => subfolders.insert(name),
                    Ok(name) => files.insert(name),
                    Err(_) => false,
                };
            }
            Ok(Listing {
                folder: self.clone(),
                files,
                subfolders,
            })
        }

        /// An empty file gives the default.
        pub(crate) fn read_yaml<T: DeserializeOwned + Default>(&self, max_bytes: u64) -> Result<T> {
            let (text, file) = (self.read_text(max_bytes)?, self.display());
            if count_brackets(&text) > MAX_BRACKETS {
                return Err(Error::Usage(tr!(
                    "{file} has more than {MAX_BRACKETS} brackets; it is nested too deeply",
                    "{file}: 괄호가 {MAX_BRACKETS}개를 넘습니다. 중첩이 너무 깊습니다"
                )));
            }
            let value = serde_norway::from_str::<Option<T>>(&text);
            (value.map(Option::unwrap_or_default))
                .map_err(|error| Error::Usage(format!("{file}: {error}")))
        }
    }

    /// Leaves out blocks of text (`in: |`), where a test may have any number. After a bracket or a
    /// quote only a parser could tell such a block, so from there on every bracket counts.
    fn count_brackets(yaml: &str) -> usize {
        let block = crate::text::pattern!(r"^([ -]*)\w+: [|>][\d+-]*$");
        let (mut lines, mut block_indent) = (yaml.lines(), None);
        let first = lines.find(|line| {
            let indent = line
                .find(|character| character != ' ')
                .unwrap_or(usize::MAX);
            if block_indent.is_some_and(|key| indent > key) {
                return false;
            }
            block_indent = block.captures(line).map(|found| found[1].len());
            line.contains(['[', '{', '"', '\''])
        });
        let rest = first.into_iter().chain(lines);
        rest.map(|line| line.matches(['[', '{']).count()).sum()
    }
}
