//! The result of a hunt, as data. `report` puts it into words.

pub(crate) mod build_warning;
pub(crate) mod folder_warning;
