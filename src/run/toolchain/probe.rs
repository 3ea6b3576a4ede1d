//! Asking an installed tool where its files really are.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Toolchain;
use crate::run::Language;

/// Raise it when a probe's answer changes, so that remembered answers are dropped.
pub(super) const REVISION: u32 = 1;

pub(super) fn probe(
    language: Language,
    found: &Path,
    java: Option<Toolchain>,
) -> io::Result<Toolchain> {
    match language {
        Language::C | Language::Cpp => {
            // The name stays, since `clang++` is a link to `clang` that acts by its name.
            let mut toolchain = plain(found.to_owned(), ask(found, &["--version"])?);
            toolchain.readable.extend(installation_folders(found));
            Ok(toolchain)
        }
        Language::Python | Language::Pypy => python(found),
        Language::Java => jdk(found),
        Language::Kotlin => kotlin(found, java.ok_or(io::ErrorKind::NotFound)?),
        Language::Javascript => {
            let node = first_path(&ask(found, &["-p", "process.execPath"])?)?;
            let mut toolchain = plain(node.clone(), ask(&node, &["--version"])?);
            toolchain.readable.extend(installation_folders(&node));
            // node gives up if it may not read the system's OpenSSL settings.
            toolchain
                .environment
                .push(("OPENSSL_CONF".into(), "/dev/null".into()));
            Ok(toolchain)
        }
        Language::Rust => {
            let root = first_path(&ask(found, &["--print", "sysroot"])?)?;
            let rustc = Some(root.join("bin/rustc"))
                .filter(|rustc| rustc.exists())
                .unwrap_or(found.to_owned());
            let mut toolchain = plain(rustc.clone(), ask(&rustc, &["--version"])?);
            toolchain.readable.extend(installation_folders(&rustc));
            Ok(toolchain)
        }
        Language::Go => {
            let root = first_path(&ask(found, &["env", "GOROOT"])?)?;
            let mut toolchain = plain(root.join("bin/go"), ask(found, &["version"])?);
            toolchain
                .environment
                .push(("GOROOT".into(), root.to_string_lossy().into_owned()));
            toolchain.readable.push(root);
            Ok(toolchain)
        }
    }
}

fn plain(program: PathBuf, version: String) -> Toolchain {
    Toolchain {
        compiler: program.clone(),
        runtime: program.clone(),
        libraries: Vec::new(),
        readable: vec![program],
        environment: Vec::new(),
        version,
        id: String::new(),
    }
}

fn python(found: &Path) -> io::Result<Toolchain> {
    let answer = ask(
        found,
        &["-E", "-c", include_str!("../support/describe_python.py")],
    )?;
    let executable = first_path(&answer)?;
    let mut lines = answer.lines().skip(1).map(str::to_owned);
    let mut toolchain = plain(executable.clone(), lines.next().unwrap_or_default());
    toolchain
        .environment
        .extend(lines.next().map(|folder| ("PYTHONUSERBASE".into(), folder)));
    toolchain
        .readable
        .extend(lines.map(PathBuf::from).filter(|path| path.is_absolute()));
    toolchain.readable.extend(installation_folders(&executable));
    Ok(toolchain)
}

fn jdk(found: &Path) -> io::Result<Toolchain> {
    let [_, answer] = ask_both_streams(found, &["-J-XshowSettings:properties", "-version"])?;
    let property = |name: &str| {
        answer
            .lines()
            .find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
    };
    let home = first_path(property("java.home").unwrap_or_default())?;
    // Java 8 names the runtime inside the kit.
    let home = if home.ends_with("jre") {
        home.join("..").canonicalize()?
    } else {
        home
    };
    let mut toolchain = plain(
        home.join("bin/javac"),
        property("java.runtime.version")
            .unwrap_or_default()
            .to_owned(),
    );
    toolchain.runtime = home.join("bin/java");
    // Distributions move the kit's settings to /etc, and conda its libraries to the prefix.
    toolchain
        .readable
        .extend(children_of(Path::new("/etc"), |name| {
            name.starts_with("java")
        }));
    toolchain.readable.extend(
        home.parent()
            .filter(|parent| parent.ends_with("lib"))
            .map(Path::to_owned),
    );
    toolchain.readable.push(home);
    Ok(toolchain)
}

/// The compiler is started from its jar: the launcher is a shell script that looks all over.
fn kotlin(found: &Path, java: Toolchain) -> io::Result<Toolchain> {
    let launcher = found.canonicalize()?;
    let prefix = launcher.ancestors().nth(2).unwrap_or(&launcher);
    let home = ["", "libexec", "libexec/kotlin", "share/kotlin"]
        .map(|folder| prefix.join(folder))
        .into_iter()
        .find(|home| home.join("lib/kotlin-compiler.jar").exists())
        .ok_or_else(|| {
            io::Error::other(tr!(
                "kotlin-compiler.jar is missing",
                "kotlin-compiler.jar가 없습니다"
            ))
        })?;
    Ok(Toolchain {
        compiler: home.join("lib/kotlin-compiler.jar"),
        libraries: vec![home.join("lib/kotlin-stdlib.jar")],
        readable: [
            java.readable.clone(),
            vec![home.join("lib"), home.join("build.txt")],
        ]
        .concat(),
        ..java
    })
}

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

fn children_of(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted))
        .map(|entry| entry.path())
        .collect()
}

fn ask(program: &Path, arguments: &[&str]) -> io::Result<String> {
    ask_both_streams(program, arguments).map(|[stdout, _]| stdout)
}

fn ask_both_streams(program: &Path, arguments: &[&str]) -> io::Result<[String; 2]> {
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

fn first_path(answer: &str) -> io::Result<PathBuf> {
    let path = Path::new(answer.lines().next().unwrap_or_default());
    if path.is_absolute() && path.exists() {
        return Ok(path.to_owned());
    }
    Err(io::Error::other(tr!(
        "it does not say where it is installed",
        "설치된 위치를 알려 주지 않습니다"
    )))
}
