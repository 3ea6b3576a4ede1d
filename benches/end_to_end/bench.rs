//! Running and timing the `banrye` command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;

use tempfile::TempDir;

const HUNT_SECONDS: &str = "4";
const BASELINE_INPUTS: usize = 64;

/// A working folder, with a `BANRYE_HOME` in it that starts empty.
pub struct Bench {
    binary: PathBuf,
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Self {
        let chosen = std::env::var_os("BANRYE_BINARY");
        Self::of(chosen.map_or(env!("CARGO_BIN_EXE_banrye").into(), PathBuf::from))
    }

    pub fn of(binary: PathBuf) -> Self {
        Self {
            binary,
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn banrye(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .current_dir(self.folder())
            .env("BANRYE_HOME", self.folder().join("home"));
        command
    }

    pub fn hunt(&self, solution: &Path) -> Command {
        let mut command = self.banrye();
        command
            .arg("hunt")
            .arg(solution)
            .args(["--format", "json", "--seed", "1"]);
        command
    }

    /// Files with inputs as small as the hunts' own.
    pub fn inputs(&self, problem: &str) -> Vec<PathBuf> {
        let generate = |seed: usize| {
            let mut command = self.banrye();
            command.args([
                "gen",
                problem,
                "--max-size",
                "6",
                "--seed",
                &seed.to_string(),
            ]);
            let path = self.folder().join(format!("{seed}.in"));
            fs::write(&path, output(&mut command, 0).stdout).unwrap();
            path
        };
        (0..BASELINE_INPUTS).map(generate).collect()
    }
}

pub fn inputs_per_second(mut hunt: Command) -> f64 {
    let report = output(hunt.args(["--time", HUNT_SECONDS]), 0).stdout;
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    report["cases"].as_f64().unwrap() / report["seconds"].as_f64().unwrap()
}

/// Runs a command that must end with `status`, since a failed run's figure means nothing.
pub fn output(command: &mut Command, status: i32) -> Output {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}\n{stdout}{stderr}"
    );
    output
}

pub fn seconds(command: &mut Command, status: i32) -> f64 {
    let start = Instant::now();
    output(command, status);
    start.elapsed().as_secs_f64()
}

pub fn median_rate(seconds: &mut [f64]) -> f64 {
    seconds.sort_by(f64::total_cmp);
    1.0 / seconds[seconds.len() / 2]
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
