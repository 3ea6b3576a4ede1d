//! What the integration tests share.
#![allow(dead_code, reason = "each test binary uses its own part")]

pub mod skip;

use std::path::{Path, PathBuf};
use std::process::Output;

use assert_cmd::Command;
use tempfile::TempDir;

pub use skip::{Missing, skip_without};

/// A working folder with a `BANRYE_HOME` of its own.
pub struct Workspace {
    folder: TempDir,
    home: TempDir,
}

impl Workspace {
    pub fn new() -> Self {
        let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        // Precompiled headers and runners are slow to build, so all tests share the unit tests' cache.
        let binary = std::env::current_exe().unwrap();
        let builds = binary.with_file_name("banrye-home").join("builds");
        std::fs::create_dir_all(&builds).unwrap();
        std::os::unix::fs::symlink(builds, home.path().join("builds")).unwrap();
        Self {
            folder: TempDir::new().unwrap(),
            home,
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn process(&self) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_banrye"));
        command
            .current_dir(self.path())
            .env("BANRYE_HOME", self.home())
            .env("BANRYE_LANG", "en");
        command.env_remove("GITHUB_ACTIONS");
        command
    }

    pub fn banrye(&self) -> Command {
        Command::from_std(self.process())
    }

    /// The JSON report of `banrye hunt FILE FLAGS`.
    pub fn hunt(&self, file: impl AsRef<Path>, flags: &str) -> serde_json::Value {
        let mut command = self.banrye();
        command
            .arg("hunt")
            .arg(file.as_ref())
            .args(["--format", "json"])
            .args(flags.split_whitespace());
        json(&command.output().unwrap())
    }
}

pub fn json(output: &Output) -> serde_json::Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|error| {
        panic!(
            "{error}\nstdout: {}\nstderr: {}",
            stdout(output),
            stderr(output)
        )
    })
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder of the contest data, which lies beside the repository where it is available.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    let folder = repository("../shared/data").join(name);
    if !folder.exists() {
        skip_without(Missing::SharedData);
        return None;
    }
    Some(folder)
}

/// Whether a program is on the `PATH`. If not, the calling test is skipped.
#[track_caller]
pub fn installed(program: &str) -> bool {
    let found = skip::is_on_path(program);
    if !found {
        skip_without(Missing::Program(program));
    }
    found
}
