//! Asking an installed tool where its files really are.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The folders of programs and libraries that were installed with `program`. Never the prefix
/// itself, which may be the user's home.
pub(in crate::run) fn installation_folders(program: &Path) -> Vec<PathBuf> {
    let real = program
        .canonicalize()
        .unwrap_or_else(|_| program.to_owned());
    let home = std::env::home_dir();
    let prefix = real
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    // The system's own prefixes are readable anyway.
    let is_own = |prefix: &&Path| {
        Some(*prefix) != home.as_deref()
            && *prefix != Path::new("/usr")
            && *prefix != Path::new("/")
    };
    let is_software = |name: &str| {
        ["bin", "include", "lib", "lib64", "libexec"].contains(&name) || name.contains("-linux-")
    };
    let mut folders = prefix
        .filter(is_own)
        .map(|prefix| children_of(prefix, is_software))
        .unwrap_or_default();
    folders.push(real);
    folders
}

pub(in crate::run) fn children_of(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted))
        .map(|entry| entry.path())
        .collect()
}

pub(in crate::run) fn ask(program: &Path, arguments: &[&str]) -> io::Result<String> {
    ask_both_streams(program, arguments).map(|[stdout, _]| stdout)
}

pub(in crate::run) fn ask_both_streams(
    program: &Path,
    arguments: &[&str],
) -> io::Result<[String; 2]> {
    // Not in the current folder, where somebody else's repository could choose the tool.
    let output = Command::new(program)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .output()?;
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).trim().to_owned());
    if output.status.success() {
        Ok([stdout, stderr])
    } else {
        Err(io::Error::other(format!("{stderr} ({})", output.status)))
    }
}

pub(in crate::run) fn first_path(answer: &str) -> io::Result<PathBuf> {
    let path = Path::new(answer.lines().next().unwrap_or_default());
    if path.is_absolute() && path.exists() {
        return Ok(path.to_owned());
    }
    Err(io::Error::other(tr!(
        "it does not say where it is installed",
        "설치된 위치를 알려 주지 않습니다"
    )))
}
