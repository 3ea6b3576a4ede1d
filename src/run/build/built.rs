//! What a successful build leaves.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::cache::CacheEntry;
use super::context::BuildContext;
use crate::run::source::LocalFiles;
use crate::run::toolchain::Toolchain;

pub(in crate::run) enum Artifact {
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

pub(in crate::run) struct Built {
    pub context: Arc<BuildContext>,
    pub toolchain: Arc<Toolchain>,
    pub entry: CacheEntry,
    /// Other builds that it was linked with.
    pub libraries: Vec<CacheEntry>,
    pub artifact: Artifact,
    pub local_files: LocalFiles,
}

impl Built {
    /// A further step with the same toolchain; see [`BuildContext::derive`].
    pub(in crate::run) fn derive(
        &self,
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Option<CacheEntry> {
        let from = Vec::from_iter(self.libraries.iter().chain([&self.entry]));
        self.context.derive(&self.toolchain, &from, files, commands)
    }
}
