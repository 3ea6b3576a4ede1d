//! Finding each language's compiler or interpreter, behind whatever shim stands before it.

mod probe;

use std::env;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub(super) use self::probe::installation_folders;
use super::Language;
use super::launch::Launch;
use crate::error::{Error, Result};
use crate::home::write_atomically;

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

/// How a language's tool is found.
struct Tool {
    variable: &'static str,
    programs: &'static [&'static str],
    /// What to install, on Debian or Ubuntu where there is a package.
    install: &'static str,
}

fn tool(language: Language) -> Tool {
    let (variable, programs, install): (_, &[_], _) = match language {
        Language::C => ("BANRYE_CC", &["gcc", "clang", "cc"], "apt install gcc"),
        Language::Cpp => ("BANRYE_CXX", &["g++", "clang++", "c++"], "apt install g++"),
        Language::Python => (
            "BANRYE_PYTHON",
            &["python3", "python"],
            "apt install python3",
        ),
        Language::Pypy => ("BANRYE_PYPY", &["pypy3", "pypy"], "apt install pypy3"),
        Language::Java => ("BANRYE_JAVAC", &["javac"], "apt install default-jdk"),
        Language::Kotlin => (
            "BANRYE_KOTLINC",
            &["kotlinc"],
            "conda install -c conda-forge kotlin",
        ),
        Language::Javascript => ("BANRYE_NODE", &["node", "nodejs"], "apt install nodejs"),
        Language::Rust => (
            "BANRYE_RUSTC",
            &["rustc"],
            "rustup toolchain install stable",
        ),
        Language::Go => ("BANRYE_GO", &["go"], "apt install golang-go"),
    };
    Tool {
        variable,
        programs,
        install,
    }
}

impl Toolchain {
    /// Asking a tool about itself is slow, so the answer is kept in `memory` until the tool changes.
    pub(super) fn find(language: Language, memory: &Path) -> Result<Self> {
        let found = locate(language)?;
        let java = (language == Language::Kotlin)
            .then(|| Self::find(Language::Java, memory))
            .transpose()?;
        let question = format!(
            "{} {language:?} {} {:?} {java:?}",
            probe::REVISION,
            fingerprint(&found),
            shim_settings()
        );
        let record = memory.join(&blake3::hash(question.as_bytes()).to_hex()[..32]);
        let remembered = fs::read(&record)
            .ok()
            .and_then(|text| serde_json::from_slice::<Self>(&text).ok());
        if let Some(toolchain) =
            remembered.filter(|toolchain| toolchain.id == toolchain.current_id())
        {
            return Ok(toolchain);
        }
        let mut toolchain = probe::probe(language, &found, java).map_err(|cause| {
            let (Tool { install, .. }, found) = (tool(language), found.display());
            Error::Unavailable(tr!(
                "{found} does not work: {cause}\nInstall it again (for example: {install})",
                "{found}이(가) 동작하지 않습니다: {cause}\n다시 설치하세요 (예: {install})"
            ))
        })?;
        toolchain.id = toolchain.current_id();
        if let (Ok(()), Ok(text)) = (fs::create_dir_all(memory), serde_json::to_vec(&toolchain)) {
            let _ = write_atomically(&record, &text);
        }
        Ok(toolchain)
    }

    /// The language whose tool, or runtime, goes by this name.
    pub(super) fn language_of(program: &str) -> Option<Language> {
        let known = |language: &&Language| tool(**language).programs.contains(&program);
        let languages = <Language as clap::ValueEnum>::value_variants();
        languages
            .iter()
            .find(known)
            .copied()
            .or((program == "java").then_some(Language::Java))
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
    pub(super) fn equip(&self, launch: &mut Launch) {
        launch.readable.extend_from_slice(&self.readable);
        for (name, value) in &self.environment {
            launch.set(name, value);
        }
    }
}

fn locate(language: Language) -> Result<PathBuf> {
    let Tool {
        variable,
        programs,
        install,
    } = tool(language);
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
