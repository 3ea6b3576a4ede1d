//! The words for warnings about a source file and its build.

use crate::findings::build_warning::BuildWarning;

pub(crate) fn warning(warning: &BuildWarning) -> String {
    match *warning {}
}
