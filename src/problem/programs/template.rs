//! The problem folder that `banrye init` writes.

use std::path::Path;

use crate::error::Result;
use crate::files;

macro_rules! template {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/init/", $name)))),*]
    };
}

/// The names and texts of a small working problem.
pub(crate) const TEMPLATE: [(&str, &str); 7] = template!(
    "metadata.yaml",
    "correct_brute.py",
    "generator_random.py",
    "validator.py",
    "sample_1.in",
    "sample_1.out",
    "solution.py"
);

/// Writes all of these files into `folder`, or none of them.
pub(crate) fn write_folder(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let files: Vec<_> = files
        .iter()
        .map(|&(name, text)| (folder.join(name), text))
        .collect();
    files::create_all(&files)
}

pub(crate) fn write_template(folder: &Path) -> Result<()> {
    write_folder(folder, &TEMPLATE)
}
