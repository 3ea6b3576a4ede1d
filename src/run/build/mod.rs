//! Running compilers and keeping what they make. Nothing here knows a language.

mod cache;
mod context;
mod directory;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::cache::{BuildResult, CacheEntry, CacheKey, copy_tree, list_files};
pub(super) use self::context::BuildContext;
pub(super) use self::directory::BuildDirectory;
use super::source::LocalFiles;
use super::toolchain::Toolchain;

pub(super) enum Artifact {
    Native {
        executable: PathBuf,
        object: Option<PathBuf>,
    },
    Script {
        source: PathBuf,
        /// The variable, with its value, by which the interpreter finds included modules.
        module_path: Option<(&'static str, OsString)>,
    },
    Classes {
        class_path: OsString,
        main_class: String,
    },
}

/// What a successful build leaves.
pub(super) struct Built {
    pub context: Arc<BuildContext>,
    pub toolchain: Arc<Toolchain>,
    pub entry: CacheEntry,
    /// Other builds that it was linked with, or that it runs with.
    pub libraries: Vec<CacheEntry>,
    pub artifact: Artifact,
    pub local_files: LocalFiles,
}

impl Built {
    /// A further step with the same toolchain; see [`BuildContext::derive`].
    pub(super) fn derive(
        &self,
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Option<CacheEntry> {
        let from = Vec::from_iter(self.libraries.iter().chain([&self.entry]));
        self.context.derive(&self.toolchain, &from, files, commands)
    }
}
