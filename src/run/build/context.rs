//! What all builds share: the cache, the toolchains and the sandbox.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::{BuildResult, Cache, CacheEntry, CacheKey};
use super::directory::BuildDirectory;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::run::launch::MEGABYTE;
use crate::run::sandbox::Sandbox;
use crate::run::scratch;
use crate::run::toolchain::{Tool, Toolchain};

pub(in crate::run) struct BuildContext {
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
    pub(in crate::run) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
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
    pub(in crate::run) fn toolchain(&self, tool: &Tool) -> Result<Arc<Toolchain>> {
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

    pub(in crate::run) fn toolchain_at(
        &self,
        tool: &Tool,
        program: &Path,
    ) -> Result<Arc<Toolchain>> {
        Toolchain::at(tool, program, &self.cache.toolchains()).map(Arc::new)
    }

    /// Lets `make` work in a folder that holds `files`, unless the cache has the result.
    pub(in crate::run) fn cached(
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
    pub(in crate::run) fn derive(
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
