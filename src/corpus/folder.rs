//! A corpus on disk: `FORMAT`, and `<problem>/NAME.in`, `NAME.out` and `NAME.why`.
//!
//! An entry exists once its `.in` does, so that file is written last. Readers take no lock.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Entry;
use crate::error::{Error, IoContext, Result};
use crate::input::pasted;
use crate::problem::builtin::{self, BuiltIn};

const FORMAT: u32 = 1;
const DRAFT_PREFIX: &str = ".banrye-draft-";
/// The limit on the files of a problem that is not built in.
const MAX_BYTES: usize = 64 << 20;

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
        if let Some(format) = read_text(&path, 64)?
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
    pub(crate) fn problems(&self) -> Result<Vec<String>> {
        let mut names = file_names(&self.root)?;
        names.retain(|name| !name.starts_with('.') && self.root.join(name).is_dir());
        names.sort_unstable();
        Ok(names)
    }

    /// By name. An input that was put there by hand is read forgivingly and, without a `.out`,
    /// answered by the solver. One that is not legal comes as it is.
    pub(crate) fn entries(&self, problem: &str) -> Result<Vec<Entry>> {
        let folder = self.folder(problem);
        let mut names = file_names(&folder)?;
        names.retain(|name| !name.starts_with('.'));
        let mut stems: Vec<&str> = names
            .iter()
            .filter_map(|name| name.strip_suffix(".in"))
            .collect();
        stems.sort_unstable();
        let model = builtin::find(problem);
        let entries = stems
            .into_iter()
            .map(|name| read_entry(&folder, name, model));
        entries.filter_map(Result::transpose).collect()
    }

    /// Atomic, safe from two runs at once, and free of duplicates. A taken name gets a suffix.
    pub(crate) fn add(&self, problem: &str, entry: &Entry) -> Result<Added> {
        let folder = self.folder(problem);
        fs::create_dir_all(&folder).at(&folder)?;
        // Locking the folder itself leaves no file behind, and the kernel frees it after a kill.
        let lock = File::open(&self.root).at(&self.root)?;
        lock.lock().at(&self.root)?;
        remove_drafts(&self.root)?;
        remove_drafts(&folder)?;
        let format = self.root.join("FORMAT");
        if !exists(&format) {
            create(&format, &format!("{FORMAT}\n")).at(&format)?;
        }

        let mut stored = self.entries(problem)?.into_iter();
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

fn read_entry(folder: &Path, name: &str, model: Option<&dyn BuiltIn>) -> Result<Option<Entry>> {
    let path = |extension: &str| folder.join(format!("{name}.{extension}"));
    let max_bytes = model.map_or(MAX_BYTES, pasted::max_bytes);
    let Some(bytes) = read(&path("in"), max_bytes)? else {
        return Ok(None);
    };
    let reading = model.and_then(|model| pasted::read(model, &bytes).ok());
    let input = match reading.map(|reading| <[String; 1]>::try_from(reading.inputs)) {
        Some(Ok([input])) => input,
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    let solved = || {
        let mut output = String::new();
        model?.solve(input.as_bytes(), &mut output).ok()?;
        Some(output)
    };
    let why = read_text(&path("why"), MAX_BYTES)?.unwrap_or_default();
    Ok(Some(Entry {
        name: name.to_owned(),
        why: one_line(&why),
        output: read_text(&path("out"), MAX_BYTES)?
            .or_else(solved)
            .unwrap_or_default(),
        input,
    }))
}

/// Returns false if the name is taken. A failure leaves none of the new files behind.
fn write_entry(folder: &Path, name: &str, entry: &Entry) -> Result<bool> {
    let why = format!("{}\n", one_line(&entry.why));
    let mut missing = Vec::new();
    for (extension, text) in [("out", &entry.output), ("why", &why), ("in", &entry.input)] {
        let path = folder.join(format!("{name}.{extension}"));
        if !exists(&path) {
            missing.push((path, text));
        } else if read_text(&path, MAX_BYTES)?.as_ref() != Some(text) {
            // Only what a killed run left of this very entry is taken over.
            return Ok(false);
        }
    }
    for (index, (path, text)) in missing.iter().enumerate() {
        if let Err(error) = create(path, text) {
            for (written, _) in &missing[..index] {
                let _ = fs::remove_file(written);
            }
            return Err(error).at(path);
        }
    }
    Ok(true)
}

/// Makes a file appear whole or not at all, and never in place of another.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .permissions(fs::Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(path))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    Ok(())
}

/// Under the lock, any draft is what a killed run left.
fn remove_drafts(folder: &Path) -> Result<()> {
    for name in file_names(folder)? {
        if name.starts_with(DRAFT_PREFIX) {
            fs::remove_file(folder.join(name)).at(folder)?;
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
fn read(path: &Path, max_bytes: usize) -> Result<Option<Vec<u8>>> {
    let metadata = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata.at(path)?,
    };
    if !metadata.is_file() {
        return Ok(None);
    }
    if metadata.len() > max_bytes as u64 {
        let path = path.display();
        return Err(Error::Usage(tr!(
            "{path}: over {max_bytes} bytes, too long for this file of a corpus",
            "{path}: {max_bytes}바이트를 넘어 코퍼스에 둘 수 없는 파일입니다"
        )));
    }
    let mut bytes = Vec::new();
    let file = File::open(path).at(path)?;
    file.take(max_bytes as u64)
        .read_to_end(&mut bytes)
        .at(path)?;
    Ok(Some(bytes))
}

fn read_text(path: &Path, max_bytes: usize) -> Result<Option<String>> {
    let decode = |bytes: Vec<u8>| encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    Ok(read(path, max_bytes)?.map(decode))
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
