//! What a supervisor is asked to start, and how that ended.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{Error, IoContext, Result};
use crate::executor::{End, EndCause};

/// A command line from strings and paths; `..list` spreads a list.
macro_rules! args {
    (@ $args:ident) => {};
    (@ $args:ident ..$list:expr $(, $($rest:tt)*)?) => {
        $args.extend($list.into_iter().map(std::ffi::OsString::from));
        args!(@ $args $($($rest)*)?);
    };
    (@ $args:ident $arg:expr $(, $($rest:tt)*)?) => {
        $args.extend([std::ffi::OsString::from($arg)]);
        args!(@ $args $($($rest)*)?);
    };
    ($($parts:tt)*) => {{
        let mut args = Vec::<std::ffi::OsString>::new();
        args!(@ args $($parts)*);
        args
    }};
}
pub(super) use args;

pub(super) const MEGABYTE: u64 = 1 << 20;
/// Processes and threads that a confined solution may have at one time.
pub(super) const MAX_TASKS: usize = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Launch {
    /// The program, by its full path, and its arguments.
    pub command: Vec<OsString>,
    /// All of it: nothing is inherited.
    pub environment: Vec<(OsString, OsString)>,
    /// What it may read and execute besides the system's programs and libraries.
    #[serde(with = "any_paths")]
    pub readable: Vec<PathBuf>,
    /// Where it starts, if not in its scratch folder.
    pub folder: Option<OsString>,
    pub limits: ProcessLimits,
}

/// serde refuses a path that is not UTF-8, but not an `OsString`.
mod any_paths {
    use super::{Deserialize, OsString, PathBuf};

    pub(super) fn serialize<S: serde::Serializer>(
        paths: &[PathBuf],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(paths.iter().map(|path| path.as_os_str()))
    }

    pub(super) fn deserialize<'a, D: serde::Deserializer<'a>>(
        from: D,
    ) -> Result<Vec<PathBuf>, D::Error> {
        Ok(Vec::<OsString>::deserialize(from)?
            .into_iter()
            .map(PathBuf::from)
            .collect())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ProcessLimits {
    pub role: Role,
    pub time: Option<Duration>,
    /// Sleeping does not count against `time`, since the child may be waiting for another.
    pub may_sleep: bool,
    /// In its scratch folder.
    pub may_write: bool,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ExitReport {
    pub end: End,
    pub end_cause: Option<EndCause>,
    /// The sandbox refused it shared memory beyond its bound.
    pub was_refused_memory: bool,
    pub stderr: String,
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

impl From<End> for ExitReport {
    fn from(end: End) -> Self {
        Self {
            end,
            end_cause: None,
            was_refused_memory: false,
            stderr: String::new(),
            cpu_time: Duration::ZERO,
            peak_memory_bytes: 0,
        }
    }
}

impl Launch {
    /// With a minimal environment and no command yet.
    pub(super) fn new(limits: ProcessLimits) -> Self {
        let locale = if cfg!(target_os = "macos") {
            "en_US.UTF-8"
        } else {
            "C.UTF-8"
        };
        let mut launch = Self {
            command: Vec::new(),
            environment: Vec::new(),
            readable: Vec::new(),
            folder: None,
            limits,
        };
        launch.set("LC_ALL", locale);
        launch.set("PATH", "/usr/bin:/bin");
        launch
    }

    /// Sets an environment variable; the last value counts.
    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.environment.push((name.into(), value.into()));
    }

    pub(super) fn push<Arg: Into<OsString>>(&mut self, args: impl IntoIterator<Item = Arg>) {
        self.command.extend(args.into_iter().map(Into::into));
    }

    pub(super) fn program(&self) -> &Path {
        self.command.first().map_or(Path::new(""), Path::new)
    }
}

/// Paths joined as in `PATH`, a notation that cannot hold every path.
pub(super) fn search_path(paths: &[PathBuf]) -> Result<OsString> {
    std::env::join_paths(paths).map_err(|_| {
        let has_colon = |path: &&PathBuf| path.to_string_lossy().contains(':');
        let path = paths.iter().find(has_colon).cloned().unwrap_or_default();
        let path = path.display();
        Error::Unavailable(tr!(
            "this language cannot load a program from a path with a colon: {path}\nSet BANRYE_HOME to a folder without one",
            "이 언어는 콜론이 든 경로에서 프로그램을 불러올 수 없습니다: {path}\nBANRYE_HOME을 콜론이 없는 폴더로 지정하세요"
        ))
    })
}

/// A regular file without a name, for a child's standard input or output.
pub(super) fn memory_file() -> Result<File> {
    #[cfg(target_os = "linux")]
    let file = rustix::fs::memfd_create("banrye", rustix::fs::MemfdFlags::CLOEXEC).map(File::from);
    #[cfg(not(target_os = "linux"))]
    let file = tempfile::tempfile();
    file.doing(&tr!("making a temporary file", "임시 파일 만들기"))
}

/// Up to `max` bytes, and whether they are the whole file.
pub(super) fn read_start(file: &File, max: usize) -> io::Result<(Vec<u8>, bool)> {
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut bytes = vec![0; length.min(max)];
    file.read_exact_at(&mut bytes, 0)?;
    Ok((bytes, length <= max))
}
