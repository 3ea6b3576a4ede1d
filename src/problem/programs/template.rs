//! The problem folder that `banrye init` writes.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::error::{Error, IoContext, Result};

macro_rules! template {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../templates/init/", $name)))),*]
    };
}

const FILES: [(&str, &str); 7] = template!(
    "metadata.yaml",
    "correct_brute.py",
    "generator_random.py",
    "validator.py",
    "sample_1.in",
    "sample_1.out",
    "solution.py"
);

/// Writes all of the files or, if one of them exists, none.
pub(crate) fn write_template(folder: &Path) -> Result<()> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Error::Usage(tr!(
            "{} exists, so nothing was written; name another folder",
            "{} 파일이 이미 있어서 아무것도 쓰지 않았습니다. 다른 폴더를 지정하세요",
            taken.display()
        )));
    }
    fs::create_dir_all(folder).at(folder)?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        fs::File::create_new(path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .at(path)?;
    }
    Ok(())
}
