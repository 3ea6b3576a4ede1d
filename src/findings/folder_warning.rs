//! Warnings about the files of a problem folder.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum FolderWarning {}

impl FolderWarning {
    pub(crate) fn id(&self) -> &'static str {
        match *self {}
    }
}
