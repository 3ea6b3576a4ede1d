//! Finding the files of an untrusted tree.
//!
//! The walk is written out, with the `ignore` crate only matching, because it has to count what it
//! passes over and must not read a `.gitignore` that is a link to a device.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::{self, MEGABYTE};
use crate::load::portable;
use crate::load::settings::Settings;

const MAX_IGNORE_BYTES: u64 = MEGABYTE;

pub(super) struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// Given on the command line.
    Named,
    /// Found in a folder, and of any type but a folder.
    Found,
    /// Hidden, in `.gitignore`, or excluded by the settings. A folder counts once.
    Ignored,
    Unreadable(String),
}

/// Everything in and below `paths`, in no set order.
pub(super) fn walk(paths: &[PathBuf], settings: &Settings) -> Vec<Entry> {
    let mut walk = Walk {
        settings,
        rules: Vec::new(),
        entries: Vec::new(),
    };
    for path in paths {
        let shown = path.strip_prefix(".").unwrap_or(path);
        let kind = match path.canonicalize() {
            _ if settings.excludes(path) => Kind::Ignored,
            Ok(real) if real.is_dir() => {
                walk.rules = rules_above(&real);
                walk.folder(shown, &real);
                continue;
            }
            Err(error) if !path.is_symlink() => Kind::Unreadable(error.to_string()),
            _ => Kind::Named,
        };
        walk.add(shown.to_owned(), kind);
    }
    walk.entries
}

struct Walk<'a> {
    settings: &'a Settings,
    /// Of the folders above, the outermost first.
    rules: Vec<Gitignore>,
    entries: Vec<Entry>,
}

impl Walk<'_> {
    fn add(&mut self, path: PathBuf, kind: Kind) {
        self.entries.push(Entry { path, kind });
    }

    fn folder(&mut self, shown: &Path, real: &Path) {
        let listing: Vec<fs::DirEntry> = match fs::read_dir(real).and_then(Iterator::collect) {
            Ok(listing) => listing,
            Err(error) => return self.add(portable(shown), Kind::Unreadable(error.to_string())),
        };
        self.rules.push(rules_in(real));
        for entry in listing.iter().filter(|entry| entry.file_name() != ".git") {
            let (path, real) = (shown.join(entry.file_name()), entry.path());
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let mut matches = self
                .rules
                .iter()
                .rev()
                .map(|rules| rules.matched(&real, is_folder));
            let is_ignored = matches
                .find(|rule| !rule.is_none())
                .is_some_and(|rule| rule.is_ignore());
            if is_hidden || is_ignored || self.settings.excludes(&real) {
                self.add(path, Kind::Ignored);
            } else if is_folder {
                self.folder(&path, &real);
            } else {
                self.add(path, Kind::Found);
            }
        }
        self.rules.pop();
    }
}

fn rules_above(folder: &Path) -> Vec<Gitignore> {
    let top = files::top_of(folder);
    let above: Vec<&Path> = folder
        .ancestors()
        .skip(1)
        .filter(|above| above.starts_with(top))
        .collect();
    above.into_iter().rev().map(rules_in).collect()
}

fn rules_in(folder: &Path) -> Gitignore {
    let file = folder.join(".gitignore");
    let mut rules = GitignoreBuilder::new(folder);
    // As in Git, a link is not followed, and a line that makes no sense is passed over.
    if !file.is_symlink() {
        let text = files::read_text(&file, MAX_IGNORE_BYTES).unwrap_or_default();
        text.lines()
            .for_each(|line| drop(rules.add_line(None, line)));
    }
    rules.build().unwrap_or_else(|_| Gitignore::empty())
}
