//! The words for warnings about the files of a problem folder.

use crate::findings::folder_warning::FolderWarning;

pub(crate) fn warning(warning: &FolderWarning) -> String {
    match *warning {}
}
