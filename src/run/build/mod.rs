//! Running compilers and keeping what they make. Nothing here knows a language.

mod cache;
mod directory;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::launch::MEGABYTE;
use super::sandbox::Sandbox;
use super::scratch;
use super::source::LocalFiles;
use super::toolchain::{Tool, Toolchain};
use crate::error::{Error, Result};
use crate::home::Home;
use cache::Cache;
pub(super) use cache::{BuildResult, CacheEntry, CacheKey, copy_tree, list_files};
pub(super) use directory::BuildDirectory;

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

pub(super) struct BuildContext {
    pub sandbox: Sandbox,
    pub scratch: PathBuf,
    /// A project's dependencies may be fetched.
    pub may_download: bool,
    /// The sources are other people's, so a project may use no file outside its repository.
    pub is_contributed: bool,
    cache: Cache,
    /// By [`Tool::variable`].
    toolchains: Mutex<HashMap<&'static str, Arc<Toolchain>>>,
}

impl BuildContext {
    pub(super) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let builds = home.folder("builds")?;
        let cache = Cache::new(builds.canonicalize().unwrap_or(builds), cache_limit()?);
        let scratch = home.folder("scratch")?;
        scratch::sweep(&scratch);
        scratch::sweep(&cache.staging());
        Ok(Self {
            sandbox,
            scratch,
            may_download: true,
            is_contributed: false,
            cache,
            toolchains: Mutex::default(),
        })
    }

    /// The default installation of `tool`.
    pub(super) fn toolchain(&self, tool: &Tool) -> Result<Arc<Toolchain>> {
        let mut known = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = known.get(tool.variable) {
            return Ok(Arc::clone(toolchain));
        }
        let toolchain = self.toolchain_at(tool, &tool.locate()?)?;
        known.insert(tool.variable, Arc::clone(&toolchain));
        Ok(toolchain)
    }

    pub(super) fn toolchain_at(&self, tool: &Tool, program: &Path) -> Result<Arc<Toolchain>> {
        Toolchain::at(tool, program, &self.cache.toolchains()).map(Arc::new)
    }

    /// Lets `make` work in a folder that holds `files`, unless the cache has the result.
    pub(super) fn cached(
        &self,
        mut key: CacheKey,
        toolchain: &Toolchain,
        files: &[(&str, &[u8])],
        make: impl FnOnce(&mut BuildDirectory) -> Result<BuildResult>,
    ) -> Result<CacheEntry> {
        // An unconfined compiler may have read what a confined one must not, and the reverse.
        key.add(&toolchain.id)
            .add([u8::from(self.sandbox.hides_files())]);
        for (name, contents) in files {
            key.add(name).add(contents);
        }
        self.cache.get_or_make(&key, || {
            let staging = self.cache.staging();
            let mut directory = BuildDirectory::new(&self.sandbox, &staging, toolchain, files)?;
            let result = make(&mut directory)?;
            Ok((directory, result))
        })
    }

    /// An optional step, such as a precompiled header: runs `commands` on `files`, letting them
    /// read the builds `from`. `None` if that fails in any way.
    pub(super) fn derive(
        &self,
        toolchain: &Toolchain,
        from: &[&CacheEntry],
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Option<CacheEntry> {
        let mut key = CacheKey::new();
        key.add(format!("{commands:?}"));
        let entry = self.cached(key, toolchain, files, |directory| {
            from.iter()
                .for_each(|entry| directory.may_read_entry(entry));
            directory.first_to_succeed([commands.to_vec()])
        });
        entry.ok().filter(|entry| entry.result.is_ok())
    }
}

fn cache_limit() -> Result<u64> {
    let Some(text) = std::env::var_os("BANRYE_CACHE_MB") else {
        return Ok(1024 * MEGABYTE);
    };
    let megabytes = text.to_str().and_then(|text| text.parse::<u64>().ok());
    megabytes
        .map(|megabytes| megabytes.saturating_mul(MEGABYTE))
        .ok_or_else(|| {
            Error::Usage(tr!(
                "BANRYE_CACHE_MB must be a whole number, not {text:?}",
                "BANRYE_CACHE_MB는 정수여야 합니다: {text:?}"
            ))
        })
}
