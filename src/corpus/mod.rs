//! Shrunk counterexamples, each named for what it catches: built in, or on disk as `FORMAT` and
//! `<problem>/NAME.in`, `NAME.out` and `NAME.why`.
//!
//! An entry exists once its `.in` does, so that file is written last. Readers take no lock.

pub(crate) mod artifact;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::builtin::{self, BuiltIn};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, Contained, DRAFT_PREFIX, MEGABYTE};

/// An input that is worth trying on every solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What it catches, as a file name.
    pub name: String,
    /// One line on why it is kept.
    pub why: String,
    /// The input.
    pub input: String,
    /// The right output.
    pub output: String,
}

/// The entries that the binary holds for a built-in problem, by name.
pub(crate) fn embedded(problem: &str) -> Vec<Entry> {
    static FILES: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/corpus");
    let Some(folder) = FILES.get_dir(problem) else {
        return Vec::new();
    };
    let text = |path: std::path::PathBuf| FILES.get_file(path)?.contents_utf8().map(str::to_owned);
    folder
        .files()
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .filter_map(|path| {
            Some(Entry {
                name: path.file_stem()?.to_str()?.to_owned(),
                why: text(path.with_extension("why"))?.trim_end().to_owned(),
                input: text(path.to_owned())?,
                output: text(path.with_extension("out"))?,
            })
        })
        .collect()
}

const FORMAT: u32 = 1;
/// With an entry's name after it, marks that entry as not yet whole.
const PENDING_PREFIX: &str = ".banrye-pending-";
const MAX_BYTES: u64 = 128 * MEGABYTE;

pub(crate) struct Folder {
    root: PathBuf,
}

/// The name under which an input is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Added {
    New(String),
    AlreadyThere(String),
}

impl Folder {
    /// Writes nothing; a missing folder is an empty corpus. Refuses a newer format.
    pub(crate) fn open(root: &Path) -> Result<Self> {
        let path = root.join("FORMAT");
        if let Some(format) = read_text(&path, 1024)?
            && format.trim().parse() != Ok(FORMAT)
        {
            let (path, format) = (path.display(), format.trim());
            return Err(Error::Usage(tr!(
                "{path}: this corpus has format `{format}`, and this banrye reads only format {FORMAT}",
                "{path}: 이 코퍼스의 형식은 `{format}`인데 이 banrye는 형식 {FORMAT}만 읽습니다"
            )));
        }
        Ok(Self {
            root: root.to_owned(),
        })
    }

    /// The path of an entry's input.
    pub(crate) fn path(&self, problem: &str, name: &str) -> PathBuf {
        self.folder(problem).join(format!("{name}.in"))
    }

    fn folder(&self, problem: &str) -> PathBuf {
        self.root.join(safe_name(problem))
    }

    /// The problems that have a folder here, built in or not.
    #[cfg(feature = "cli")]
    pub(crate) fn problems(&self) -> Result<Vec<String>> {
        let mut names = file_names(&self.root)?;
        names.retain(|name| !name.starts_with('.') && self.root.join(name).is_dir());
        names.sort_unstable();
        Ok(names)
    }

    /// By name. For a built-in problem, an input that was put there by hand is read as pasted, and
    /// the solver answers it if there is no `.out`. An output that nobody knows is empty.
    pub(crate) fn read(&self, problem: &str) -> Result<Vec<Entry>> {
        let folder = self.folder(problem);
        Contained::found(&folder)?;
        let mut names = file_names(&folder)?;
        names.retain(|name| !name.starts_with('.'));
        let mut stems: Vec<&str> = names
            .iter()
            .filter_map(|name| name.strip_suffix(".in"))
            .collect();
        stems.sort_unstable();
        let entries = stems
            .into_iter()
            .map(|name| read_entry(&folder, name, builtin::find(problem)));
        entries.filter_map(Result::transpose).collect()
    }

    /// Atomic, safe from two runs at once, and free of duplicates. A taken name gets a suffix.
    pub(crate) fn store(&self, problem: &str, entry: &Entry) -> Result<Added> {
        let folder = self.folder(problem);
        Contained::found(&folder)?;
        fs::create_dir_all(&folder).at(&folder)?;
        let _lock = files::lock_folder(&self.root)?;
        remove_leftovers(&self.root)?;
        remove_leftovers(&folder)?;
        let format = self.root.join("FORMAT");
        if !exists(&format) {
            files::create_all(&[(format, format!("{FORMAT}\n"))])?;
        }

        let mut stored = self.read(problem)?.into_iter();
        if let Some(twin) = stored.find(|stored| stored.input == entry.input) {
            return Ok(Added::AlreadyThere(twin.name));
        }
        let stem = safe_name(&entry.name);
        let mut name = stem.clone();
        for suffix in 2.. {
            if write_entry(&folder, &name, entry)? {
                break;
            }
            name = format!("{stem}-{suffix}");
        }
        Ok(Added::New(name))
    }
}

fn read_entry(folder: &Path, name: &str, problem: Option<&BuiltIn>) -> Result<Option<Entry>> {
    let path = |extension: &str| folder.join(format!("{name}.{extension}"));
    let max_bytes = problem.map_or(64 * MEGABYTE, |it| it.max_pasted_bytes() as u64);
    let Some(bytes) = read(&path("in"), max_bytes)? else {
        return Ok(None);
    };
    let input = match problem.and_then(|it| it.read_pasted(&bytes).ok()) {
        Some(mut reading) if reading.inputs.len() == 1 => reading.inputs.remove(0),
        _ => files::decode(&path("in"), &bytes)?,
    };
    let why = read_text(&path("why"), MAX_BYTES)?.unwrap_or_default();
    Ok(Some(Entry {
        name: name.to_owned(),
        why: one_line(&why),
        output: read_text(&path("out"), MAX_BYTES)?
            .or_else(|| problem?.answer(input.as_bytes()).ok())
            .unwrap_or_default(),
        input,
    }))
}

/// Returns false if the name is taken. A failure leaves none of the new files behind.
fn write_entry(folder: &Path, name: &str, entry: &Entry) -> Result<bool> {
    let why = format!("{}\n", one_line(&entry.why));
    let pending = folder.join(format!("{PENDING_PREFIX}{name}"));
    let mut missing = vec![(pending.clone(), "")];
    for (extension, text) in [("out", &entry.output), ("why", &why), ("in", &entry.input)] {
        let path = folder.join(format!("{name}.{extension}"));
        if !exists(&path) {
            missing.push((path, text));
        } else if read_text(&path, MAX_BYTES)?.as_ref() != Some(text) {
            return Ok(false);
        }
    }
    files::create_all(&missing)?;
    fs::remove_file(&pending).at(&pending)?;
    Ok(true)
}

/// Under the lock, any draft or pending entry is what a killed run left.
fn remove_leftovers(folder: &Path) -> Result<()> {
    let remove = |name: &str| match fs::remove_file(folder.join(name)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.at(folder.join(name)),
    };
    for name in file_names(folder)? {
        if let Some(entry) = name.strip_prefix(PENDING_PREFIX) {
            if !exists(&folder.join(format!("{entry}.in"))) {
                remove(&format!("{entry}.out"))?;
                remove(&format!("{entry}.why"))?;
            }
            remove(&name)?;
        } else if name.starts_with(DRAFT_PREFIX) {
            remove(&name)?;
        }
    }
    Ok(())
}

fn file_names(folder: &Path) -> Result<Vec<String>> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.at(folder)?,
    };
    let names = listing.map(|file| Ok(file.at(folder)?.file_name().to_string_lossy().into_owned()));
    names.collect()
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Only regular files count: in someone else's repository a link could lead to a private file.
fn read(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>> {
    let metadata = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata.at(path)?,
    };
    metadata
        .is_file()
        .then(|| files::read(path, max_bytes))
        .transpose()
}

fn read_text(path: &Path, max_bytes: u64) -> Result<Option<String>> {
    (read(path, max_bytes)?.map(|bytes| files::decode(path, &bytes))).transpose()
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Lower-case words joined by hyphens, which every file system keeps apart and no shell expands.
fn safe_name(name: &str) -> String {
    let name: String = name.nfc().flat_map(char::to_lowercase).collect();
    let words = name.split(|character: char| !character.is_alphanumeric() && character != '_');
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(name.floor_char_boundary(120));
    if name.is_empty() {
        "entry".to_owned()
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_add_removes_half_an_entry_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("sum");
        fs::create_dir(&folder).unwrap();
        let left = ".banrye-pending-half half.out half.why .banrye-pending-whole whole.in whole.out mine.out";
        for name in left.split(' ') {
            fs::write(folder.join(name), "0\n").unwrap();
        }
        let [name, why, input, output] = ["new", "", "1\n", "1\n"].map(str::to_owned);
        let entry = Entry {
            name,
            why,
            input,
            output,
        };
        let corpus = Folder::open(root.path()).unwrap();
        corpus.store("sum", &entry).unwrap();
        let mut names = file_names(&folder).unwrap();
        names.sort();
        assert_eq!(
            names.join(" "),
            "mine.out new.in new.out new.why whole.in whole.out"
        );
    }
}
