//! The words for warnings, diagnoses and details, in both languages.

pub(crate) mod build;
pub(crate) mod folder;
