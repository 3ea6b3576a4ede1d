//! The testcase-ac collection: where its folders are, and how it treats inputs and outputs.
//!
//! It passes every input, fixed or generated, to validators, solutions and checkers unchanged.

use std::path::{Path, PathBuf};

pub(crate) const URL: &str = "https://github.com/testcase-ac/testcase-ac.git";
/// Where the problems lie, from the top of a clone or from a folder within it.
const NUMBERED_FOLDERS: [&str; 3] = ["testcase/boj", "boj", ""];

/// How many problems can be found by number.
pub(crate) fn count_problems(collection: &Path) -> usize {
    let listings = NUMBERED_FOLDERS
        .iter()
        .flat_map(|inside| collection.join(inside).read_dir());
    let is_number = |name: &str| name.parse::<u32>().is_ok();
    let entries = listings.flatten().flatten();
    entries
        .filter(|it| it.file_name().to_str().is_some_and(is_number) && it.path().is_dir())
        .count()
}

/// The folder of this problem number in a clone of the collection.
pub(crate) fn folder_in_collection(collection: &Path, number: u32) -> Option<PathBuf> {
    let folders = NUMBERED_FOLDERS.map(|inside| collection.join(inside).join(number.to_string()));
    folders.into_iter().find(|folder| folder.is_dir())
}

/// Whether a resolved folder lies in a clone of the collection.
pub(super) fn holds(folder: &Path) -> bool {
    let is_top = |above: &Path| above.ends_with("testcase") && above.join("FORMAT.md").is_file();
    folder.ancestors().any(is_top)
        || (folder.parent()).is_some_and(|above| above.ends_with("testcase/boj"))
}
