//! Shrunk counterexamples, each named for what it catches.

pub(crate) mod artifact;
mod folder;

pub(crate) use folder::{Added, Folder};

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
