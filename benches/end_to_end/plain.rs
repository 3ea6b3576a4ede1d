//! Building and starting a program the ordinary way, without banrye.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::bench::output;

const LOOP_TIME: Duration = Duration::from_secs(2);

pub struct Plain {
    _folder: TempDir,
    /// For C, C++, Go, Rust and Python, just one executable.
    pub words: Vec<PathBuf>,
}

/// The interpreter itself. A version manager's shim in front of it would slow the baseline down.
pub fn python() -> Option<PathBuf> {
    let mut ask = Command::new(which::which("python3").ok()?);
    let answer = output(ask.args(["-c", "import sys; print(sys.executable)"]), 0).stdout;
    Some(String::from_utf8(answer).unwrap().trim_end().into())
}

impl Plain {
    /// `None` if the language is not installed.
    pub fn build(source: &Path) -> Option<Self> {
        let folder = TempDir::new().unwrap();
        let built = folder.path().join("program");
        let text = fs::read_to_string(source).unwrap();
        let compile = |tool: &str, file: &Path, flags: &str| {
            let mut command = Command::new(which::which(tool).ok()?);
            Some(output(
                command
                    .current_dir(&folder)
                    .args(flags.split(' '))
                    .arg(file),
                0,
            ))
        };
        let native = |tool, flags| compile(tool, source, flags).map(|_| vec![built.clone()]);
        let words = match source.extension()?.to_str()? {
            "c" => native("gcc", "-O2 -o program")?,
            "cpp" => native("g++", "-O2 -o program")?,
            "go" => native("go", "build -o program")?,
            "rs" => native("rustc", "-O --edition 2021 -o program")?,
            "js" => vec![which::which("node").ok()?, source.into()],
            "py" => {
                fs::write(&built, format!("#!{}\n{text}", python()?.display())).unwrap();
                fs::set_permissions(&built, fs::Permissions::from_mode(0o755)).unwrap();
                vec![built]
            }
            "java" => {
                let class = word_after(&text, "public class ")?;
                let file = folder.path().join(format!("{class}.java"));
                fs::write(&file, &text).unwrap();
                compile("javac", &file, "-encoding UTF-8 -d program")?;
                let package = word_after(&text, "package ").map(|package| format!("{package}."));
                let main = package.unwrap_or_default() + class;
                vec![which::which("java").ok()?, "-cp".into(), built, main.into()]
            }
            _ => return None,
        };
        Some(Self {
            _folder: folder,
            words,
        })
    }

    /// The baseline: starts only the solution, once per input, and ignores what it prints.
    pub fn starts_per_second(&self, inputs: &[PathBuf]) -> f64 {
        let mut command = Command::new(&self.words[0]);
        // Cargo points the loader at its own folders, which every start would then search.
        command
            .env_remove("LD_LIBRARY_PATH")
            .args(&self.words[1..])
            .stdout(Stdio::null());
        let start = Instant::now();
        let mut starts = 0;
        while start.elapsed() < LOOP_TIME {
            let input = File::open(&inputs[starts % inputs.len()]).unwrap();
            assert!(
                command.stdin(input).status().unwrap().success(),
                "{command:?}"
            );
            starts += 1;
        }
        starts as f64 / start.elapsed().as_secs_f64()
    }
}

fn word_after<'a>(text: &'a str, line_start: &str) -> Option<&'a str> {
    let rest = text
        .lines()
        .find_map(|line| line.strip_prefix(line_start))?;
    rest.split([' ', ';']).next()
}
