//! Shrunk counterexamples, each named for what it catches.

use crate::problems::Problem;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub name: String,
    /// One line on why it is kept.
    pub why: String,
    pub input: String,
    pub output: String,
}

/// The entries built into the binary, by name.
pub(crate) fn built_in(problem: &dyn Problem) -> Vec<Entry> {
    static FILES: include_dir::Dir<'_> = include_dir::include_dir!("$CARGO_MANIFEST_DIR/corpus");
    let Some(folder) = FILES.get_dir(problem.info().name) else {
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

#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
pub(crate) use folder::{Added, Folder};
