//! What all builds share: the cache, the toolchains and the sandbox.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::{Cache, Entry, Key, Verdict};
use super::workshop::Workshop;
use crate::error::{Error, Result};
use crate::home::Home;
use crate::run::launch::MEGABYTE;
use crate::run::toolchain::Toolchain;
use crate::run::{Language, Sandbox, scratch};

/// The flags are in these files, so any change to them makes new builds.
const RECIPES: [&str; 6] = [
    include_str!("c.rs"),
    include_str!("jvm.rs"),
    include_str!("native.rs"),
    include_str!("script.rs"),
    include_str!("../runtime.rs"),
    env!("CARGO_PKG_VERSION"),
];

/// Where, and under what confinement, programs are built and run.
pub(in crate::run) struct Site {
    pub sandbox: Sandbox,
    pub scratch: PathBuf,
    pub(super) cache: Cache,
    toolchains: Mutex<HashMap<Language, Arc<Toolchain>>>,
}

impl Site {
    pub(super) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let builds = home.folder("builds")?;
        let cache = Cache::new(builds.canonicalize().unwrap_or(builds), cache_limit()?);
        let scratch = home.folder("scratch")?;
        scratch::sweep(&scratch);
        scratch::sweep(&cache.drafts());
        Ok(Self {
            sandbox,
            scratch,
            cache,
            toolchains: Mutex::default(),
        })
    }

    pub(super) fn toolchain(&self, language: Language) -> Result<Arc<Toolchain>> {
        let mut known = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = known.get(&language) {
            return Ok(Arc::clone(toolchain));
        }
        let toolchain = Arc::new(Toolchain::find(language, &self.cache.toolchains())?);
        known.insert(language, Arc::clone(&toolchain));
        Ok(toolchain)
    }

    pub(super) fn toolchain_id(&self, language: Language) -> Result<String> {
        let mut key = Key::new();
        for recipe in RECIPES {
            key.add(recipe);
        }
        Ok(key.add(&self.toolchain(language)?.id).name())
    }

    pub(super) fn cached(
        &self,
        mut key: Key,
        toolchain: &Toolchain,
        files: &[(&str, &[u8])],
        make: impl FnOnce(&mut Workshop) -> Result<Verdict>,
    ) -> Result<Entry> {
        // An unconfined compiler may have read what a confined one must not, and the reverse.
        key.add(&toolchain.id)
            .add([u8::from(self.sandbox.hides_files())]);
        for (name, contents) in files {
            key.add(name).add(contents);
        }
        self.cache.get_or_make(&key, || {
            let mut workshop = Workshop::new(self, toolchain, files)?;
            let verdict = make(&mut workshop)?;
            Ok((workshop, verdict))
        })
    }

    pub(in crate::run) fn derive(
        &self,
        toolchain: &Toolchain,
        from: &[&Entry],
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Result<Result<Entry, String>> {
        let mut key = Key::new();
        key.add(format!("{commands:?}"));
        let entry = self.cached(key, toolchain, files, |workshop| {
            from.iter().for_each(|entry| workshop.may_read_entry(entry));
            workshop.first_to_succeed([commands.to_vec()])
        })?;
        Ok(entry.verdict.clone().map(|_| entry))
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
