//! Finding the real compiler or interpreter, also behind a version manager's shim.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use super::launch::Launch;
use super::source::pattern;
use crate::error::{Error, Result};
use crate::home::write_atomically;

/// Raise it when a probe's answer changes, so that remembered answers are dropped.
const PROBE_REVISION: u32 = 2;

/// How a language's compiler or interpreter is found.
pub(super) struct Tool {
    /// The environment variable that overrides the search.
    pub variable: &'static str,
    pub programs: &'static [&'static str],
    /// Other programs of its installation, which a `--cmd` may name.
    pub companions: &'static [&'static str],
    /// What to install, on Debian or Ubuntu where there is a package.
    pub install: &'static str,
    /// The tool that it runs on.
    pub host: Option<&'static Tool>,
    /// Asks the program that was found, given its host, where its files really are.
    pub probe: fn(&Path, Option<Toolchain>) -> io::Result<Toolchain>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Toolchain {
    pub compiler: PathBuf,
    /// The interpreter or virtual machine; else the compiler again.
    pub runtime: PathBuf,
    /// Libraries that a program needs on its class path.
    pub libraries: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub environment: Vec<(String, String)>,
    pub version: String,
    /// Changes with the version and with the files themselves.
    pub id: String,
}

impl Toolchain {
    /// One program that is both compiler and runtime.
    pub(super) fn new(program: PathBuf, version: String) -> Self {
        Self {
            compiler: program.clone(),
            runtime: program.clone(),
            libraries: Vec::new(),
            readable: installation_folders(&program),
            environment: Vec::new(),
            version,
            id: String::new(),
        }
    }

    /// Probing is slow, so the answer is kept in `records` until the tool changes.
    pub(super) fn at(tool: &Tool, program: &Path, records: &Path) -> Result<Self> {
        let host = tool
            .host
            .map(|host| Self::at(host, &host.locate()?, records))
            .transpose()?;
        let (variable, file, shims) = (tool.variable, fingerprint(program), shim_settings());
        let key = format!("{PROBE_REVISION} {variable} {file} {shims:?} {host:?}");
        let record = records.join(&blake3::hash(key.as_bytes()).to_hex()[..32]);
        let remembered = fs::read(&record)
            .ok()
            .and_then(|text| serde_json::from_slice::<Self>(&text).ok());
        if let Some(toolchain) =
            remembered.filter(|toolchain| toolchain.id == toolchain.current_id())
        {
            return Ok(toolchain);
        }
        let mut toolchain = (tool.probe)(program, host).map_err(|cause| {
            let (install, program) = (tool.install, program.display());
            Error::Unavailable(tr!(
                "{program} does not work: {cause}\nInstall it again (for example: {install})",
                "{program}이(가) 동작하지 않습니다: {cause}\n다시 설치하세요 (예: {install})"
            ))
        })?;
        toolchain.id = toolchain.current_id();
        if let (Ok(()), Ok(text)) = (fs::create_dir_all(records), serde_json::to_vec(&toolchain)) {
            let _ = write_atomically(&record, &text);
        }
        Ok(toolchain)
    }

    /// The major and minor version, or zeros.
    pub(super) fn version_numbers(&self) -> [u32; 2] {
        let found = pattern!(r"(?:^|[ v])(\d+)(?:\.(\d+))?").captures(&self.version);
        let number = |group| found.as_ref()?.get(group)?.as_str().parse().ok();
        [1, 2].map(|group| number(group).unwrap_or(0))
    }

    fn current_id(&self) -> String {
        let facts = [
            fingerprint(&self.compiler),
            fingerprint(&self.runtime),
            self.version.clone(),
        ];
        blake3::hash(facts.join("\n").as_bytes()).to_hex()[..32].to_owned()
    }

    /// Lets `launch` use this toolchain's files.
    pub(super) fn grant_to(&self, launch: &mut Launch) {
        launch.readable.extend_from_slice(&self.readable);
        for (name, value) in &self.environment {
            launch.set(name, value);
        }
    }
}

impl Tool {
    pub(super) fn locate(&self) -> Result<PathBuf> {
        let Self {
            variable,
            programs,
            install,
            ..
        } = self;
        if let Some(chosen) = env::var_os(variable).filter(|chosen| !chosen.is_empty()) {
            return which::which(&chosen).map_err(|_| {
            let chosen = chosen.display();
            Error::Unavailable(tr!(
                "{variable} names {chosen}, which is not a program; install it (for example: {install}) or unset {variable}",
                "{variable}에 지정한 {chosen}은(는) 실행 파일이 아닙니다. 설치하거나 (예: {install}) {variable}을(를) 지우세요"
            ))
        });
        }
        // A compiler cache would write outside the sandbox.
        let is_cache = |path: &PathBuf| {
            path.canonicalize()
                .is_ok_and(|real| real.ends_with("ccache") || real.ends_with("sccache"))
        };
        let mut candidates = programs
            .iter()
            .filter_map(|name| which::which_all(name).ok())
            .flatten();
        candidates.find(|path| path.is_absolute() && !is_cache(path)).ok_or_else(|| {
        let name = programs[0];
        Error::Unavailable(tr!(
            "{name} is not installed. Install it (for example: {install}), or set {variable} to its path",
            "{name}이(가) 설치되어 있지 않습니다. 설치하거나 (예: {install}) {variable}에 경로를 지정하세요"
        ))
    })
    }
}

fn fingerprint(path: &Path) -> String {
    let facts = path
        .metadata()
        .ok()
        .map(|file| (file.len(), file.mtime(), file.mtime_nsec()));
    format!("{path:?} {:?} {facts:?}", path.canonicalize().ok())
}

/// Whatever makes a version manager's shim choose another version.
fn shim_settings() -> (Vec<(OsString, OsString)>, [String; 6]) {
    let prefixes = [
        "PYENV_VERSION",
        "RUSTUP_",
        "ASDF_",
        "MISE_",
        "NODENV_",
        "JENV_",
        "JAVA_HOME",
        "GOROOT",
        "PYTHONUSERBASE",
    ];
    let is_setting = |name: &OsString| {
        prefixes
            .iter()
            .any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
    };
    let variables = env::vars_os()
        .filter(|(name, _)| is_setting(name))
        .collect();
    let home = env::home_dir().unwrap_or_default();
    let files = [
        ".pyenv/version",
        ".rustup/settings.toml",
        ".tool-versions",
        ".config/mise/config.toml",
        ".nodenv/version",
        ".jenv/version",
    ];
    (variables, files.map(|file| fingerprint(&home.join(file))))
}

/// The folders of programs and libraries that were installed with `program`. Never the prefix
/// itself, which may be the user's home.
pub(super) fn installation_folders(program: &Path) -> Vec<PathBuf> {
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

pub(super) fn children_of(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted))
        .map(|entry| entry.path())
        .collect()
}

pub(super) fn ask(program: &Path, arguments: &[&str]) -> io::Result<String> {
    ask_both_streams(program, arguments).map(|[stdout, _]| stdout)
}

pub(super) fn ask_both_streams(program: &Path, arguments: &[&str]) -> io::Result<[String; 2]> {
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

pub(super) fn first_path(answer: &str) -> io::Result<PathBuf> {
    let path = Path::new(answer.lines().next().unwrap_or_default());
    if path.is_absolute() && path.exists() {
        return Ok(path.to_owned());
    }
    Err(io::Error::other(tr!(
        "it does not say where it is installed",
        "설치된 위치를 알려 주지 않습니다"
    )))
}
