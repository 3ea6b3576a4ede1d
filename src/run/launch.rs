//! What a warden is asked to start, and how that ended.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::End;
use crate::error::{IoContext, Result};

pub(super) const MEGABYTE: u64 = 1 << 20;
/// Processes and threads that a confined solution may have at one time.
pub(super) const MAX_TASKS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Launch {
    /// The program, by its full path, and its arguments.
    pub words: Vec<OsString>,
    /// All of it: nothing is inherited.
    pub environment: Vec<(OsString, OsString)>,
    /// What it may read and execute besides the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    /// Where it starts, if not in its scratch folder.
    pub folder: Option<PathBuf>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Limits {
    pub role: Role,
    pub time: Option<Duration>,
    /// Resident memory of all its processes together.
    pub memory_bytes: u64,
    pub stack_bytes: u64,
    /// The size of any one file that it writes.
    pub file_bytes: u64,
    /// The size of its standard output, where that is a file.
    pub output_bytes: Option<u64>,
}

/// How freely a child may use its scratch folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Role {
    /// Makes a few plain files. It cannot delete one, which would hide it from the disk quota.
    Solution,
    /// A compiler or the user's own command.
    Tool,
}

#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub end: End,
    pub stderr: Vec<u8>,
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

impl Launch {
    /// With a minimal environment and no words yet.
    pub(super) fn new(limits: Limits) -> Self {
        let locale = if cfg!(target_os = "macos") {
            "en_US.UTF-8"
        } else {
            "C.UTF-8"
        };
        let mut launch = Self {
            words: Vec::new(),
            environment: Vec::new(),
            readable: Vec::new(),
            folder: None,
            limits,
        };
        launch.set("LC_ALL", locale);
        launch.set("PATH", "/usr/bin:/bin");
        launch.set("ONLINE_JUDGE", "true");
        launch
    }

    /// Sets an environment variable; the last value counts.
    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.environment.push((name.into(), value.into()));
    }

    pub(super) fn push<Word: Into<OsString>>(&mut self, words: impl IntoIterator<Item = Word>) {
        self.words.extend(words.into_iter().map(Into::into));
    }

    pub(super) fn program(&self) -> &Path {
        self.words.first().map_or(Path::new(""), Path::new)
    }
}

/// A regular file without a name, for a child's standard input or output.
pub(super) fn memory_file() -> Result<File> {
    #[cfg(target_os = "linux")]
    let file = rustix::fs::memfd_create("banrye", rustix::fs::MemfdFlags::CLOEXEC).map(File::from);
    #[cfg(not(target_os = "linux"))]
    let file = tempfile::tempfile();
    file.doing(&tr!("making a temporary file", "임시 파일 만들기"))
}

/// Up to `most` bytes, and whether they are the whole file.
pub(super) fn read_start(file: &File, most: usize) -> io::Result<(Vec<u8>, bool)> {
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut bytes = vec![0; length.min(most)];
    file.read_exact_at(&mut bytes, 0)?;
    Ok((bytes, length <= most))
}
