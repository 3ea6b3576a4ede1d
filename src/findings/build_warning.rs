//! Warnings about a source file and its build.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BuildWarning {}

impl BuildWarning {
    pub(crate) fn id(&self) -> &'static str {
        match *self {}
    }
}
