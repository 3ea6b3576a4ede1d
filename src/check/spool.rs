//! Keeps results on disk, since thousands of solutions may each have a megabyte of counterexample.

use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{IoContext, Result};
use crate::home::Home;

/// A file without a name, so that nothing is left however banrye ends.
pub(super) struct Spool {
    file: File,
    subject: String,
    end: AtomicU64,
}

/// Where a value lies in the spool.
pub(super) struct Slot<T> {
    offset: u64,
    length: usize,
    holds: PhantomData<fn() -> T>,
}

impl Spool {
    /// In `BANRYE_HOME`, because the temporary folder is often memory.
    pub(super) fn new(home: &Home) -> Result<Self> {
        let folder = home.folder("results")?;
        Ok(Self {
            file: tempfile::tempfile_in(&folder).at(&folder)?,
            subject: folder.display().to_string(),
            end: AtomicU64::new(0),
        })
    }

    pub(super) fn put<T: Serialize>(&self, value: &T) -> Result<Slot<T>> {
        let bytes = serde_json::to_vec(value).doing(&self.subject)?;
        let offset = self.end.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        self.file
            .write_all_at(&bytes, offset)
            .doing(&self.subject)?;
        Ok(Slot {
            offset,
            length: bytes.len(),
            holds: PhantomData,
        })
    }

    pub(super) fn get<T: DeserializeOwned>(&self, slot: &Slot<T>) -> Result<T> {
        self.read(slot).doing(&self.subject)
    }

    pub(super) fn read<T: DeserializeOwned>(&self, slot: &Slot<T>) -> io::Result<T> {
        let mut bytes = vec![0; slot.length];
        self.file.read_exact_at(&mut bytes, slot.offset)?;
        Ok(serde_json::from_slice(&bytes)?)
    }
}
