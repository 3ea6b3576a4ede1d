//! Having Cargo build the crates that a solution names, once for all solutions of a manifest.
//!
//! Cache entries never change, so Cargo's target folder is kept in layers. A solution that names
//! a crate which no layer has yet adds one, with only the files that are new.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::project::{LOCK, MANIFEST, Project};
use crate::error::{Error, IoContext, Result};
use crate::run::build::{BuildDirectory, CacheEntry, CacheKey, copy_tree, list_files};
use crate::run::language::c;
use crate::run::language::job::{BuildJob, build_logic_id};
use crate::run::launch::{args, search_path};
use crate::run::toolchain::ask;

const CRATES: &str = "crates.json";
const TARGET: &str = "target";
/// `rustc` takes a linker with this ending for a C compiler.
const LINKER: &str = "banrye-gcc";

#[derive(Default)]
pub(super) struct Dependencies {
    pub builds: Vec<CacheEntry>,
    /// For `rustc`.
    pub flags: Vec<OsString>,
}

/// A direct dependency.
#[derive(Serialize, Deserialize)]
struct Crate {
    /// In the solution's code.
    name: String,
    /// Cargo's, which for a local crate holds the folder of one build.
    #[serde(skip)]
    id: String,
    /// Where Cargo puts it, under the target folder.
    file: PathBuf,
    is_local: bool,
}

impl Crate {
    fn file_in(&self, layers: &[CacheEntry]) -> Option<PathBuf> {
        let mut files = (layers.iter()).map(|layer| layer.path().join(TARGET).join(&self.file));
        files.rfind(|file| file.is_file())
    }
}

/// Builds those of the project's dependencies that are `named`.
pub(super) fn build(
    job: &BuildJob<'_>,
    project: &Project,
    named: &BTreeSet<String>,
) -> Result<Dependencies> {
    let resolved = resolve(job, project)?;
    let read = |name| fs::read(resolved.path().join(name)).at(resolved.path());
    let mut crates: Vec<Crate> = serde_json::from_slice(&read(CRATES)?).at(resolved.path())?;
    crates.retain(|it| named.contains(&it.name));
    let lock = read(LOCK)?;
    let mut files = borrowed(&project.manifests);
    files.retain(|(name, _)| *name != LOCK);
    files.push((LOCK, &lock));

    // The user's own crates come last, so that an edit to one rebuilds no other.
    let mut builds = Vec::new();
    for is_local in [false, true] {
        if is_local {
            files.extend(borrowed(&project.local_sources));
        }
        let is_missing =
            |it: &&Crate, layers: &[_]| it.is_local == is_local && it.file_in(layers).is_none();
        while crates.iter().any(|it| is_missing(&it, &builds)) {
            let missing = Vec::from_iter(crates.iter().filter(|it| is_missing(it, &builds)));
            builds.push(next_layer(job, &files, &builds, &missing)?);
        }
    }
    let folders = builds.iter().map(|layer| {
        let folder = layer.path().join(TARGET).join("release/deps");
        format!("-Ldependency={}", folder.display())
    });
    let externs = (crates.iter()).filter_map(|it| {
        Some(format!(
            "--extern={}={}",
            it.name,
            it.file_in(&builds)?.display()
        ))
    });
    Ok(Dependencies {
        flags: args![..folders, ..externs],
        builds,
    })
}

fn borrowed(files: &[(String, Vec<u8>)]) -> Vec<(&str, &[u8])> {
    (files.iter().map(|(name, contents)| (&**name, &**contents))).collect()
}

/// An entry with a complete lock file, and the list of the direct dependencies.
fn resolve(job: &BuildJob<'_>, project: &Project) -> Result<CacheEntry> {
    let mut key = CacheKey::new();
    key.add(build_logic_id());
    let files = borrowed(&project.manifests);
    job.context
        .cached(key, &job.toolchain, &files, |directory| {
            let crates = serde_json::to_vec(&fetch(job, directory)?).doing(CRATES)?;
            directory.write(CRATES, &crates).map(|()| Ok(0))
        })
}

/// The layer after `earlier`. If another solution made it, it may lack some of `missing`.
fn next_layer(
    job: &BuildJob<'_>,
    files: &[(&str, &[u8])],
    earlier: &[CacheEntry],
    missing: &[&Crate],
) -> Result<CacheEntry> {
    let mut key = CacheKey::new();
    key.add(build_logic_id()).add(TARGET);
    for layer in earlier {
        key.add(&layer.checksum);
    }
    job.context.cached(key, &job.toolchain, files, |directory| {
        let target = directory.folder().join(TARGET);
        for layer in earlier {
            copy_tree(&layer.path().join(TARGET), &target).at(&target)?;
        }
        let mut crates = fetch(job, directory)?;
        crates.retain(|it| missing.iter().any(|missing| missing.name == it.name));
        let failure = run_cargo(job, directory, &crates)?;
        if failure.is_some()
            || crates.is_empty()
            || crates.iter().any(|it| !target.join(&it.file).is_file())
        {
            let (path, message) = (job.path.display(), failure.unwrap_or_default());
            // The first version of Landlock lets no file move between folders, as `rustc` needs.
            if message.contains("cross-device link") && job.context.sandbox.hides_files() {
                return Err(Error::Unavailable(tr!(
                    "the crates that {path} uses cannot be built in the sandbox before Linux 5.19. If you trust them, give --no-sandbox",
                    "Linux 5.19 전에는 {path}에서 쓰는 크레이트를 샌드박스 안에서 빌드할 수 없습니다. 믿을 수 있다면 --no-sandbox를 주세요"
                )));
            }
            return Err(Error::Unavailable(tr!(
                "the crates that {path} uses do not build here:\n{message}",
                "{path}에서 쓰는 크레이트를 여기서 빌드할 수 없습니다:\n{message}"
            )));
        }
        for layer in earlier {
            remove_unchanged(&layer.path().join(TARGET), &target).at(&target)?;
        }
        Ok(Ok(0))
    })
}

fn remove_unchanged(original: &Path, copy: &Path) -> std::io::Result<()> {
    let time = |folder: &Path, name: &Path| folder.join(name).symlink_metadata()?.modified();
    for (name, _) in &list_files(original)? {
        if time(copy, name).ok() == Some(time(original, name)?) {
            fs::remove_file(copy.join(name))?;
        }
    }
    Ok(())
}

fn cargo(job: &BuildJob<'_>) -> Result<PathBuf> {
    let beside = Some(job.toolchain.compiler.with_file_name("cargo")).filter(|it| it.is_file());
    (beside.or_else(|| which::which("cargo").ok())).ok_or_else(|| job.lacks("cargo", ""))
}

/// The user's own, so that whatever Cargo has downloaded before serves offline.
fn cargo_home() -> PathBuf {
    let usual = || env::home_dir().unwrap_or_default().join(".cargo");
    crate::files::resolved(&env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from))
}

/// Confined, offline, and without access to Cargo's credentials. Returns the message of a failure.
fn run_cargo(
    job: &BuildJob<'_>,
    directory: &mut BuildDirectory,
    crates: &[Crate],
) -> Result<Option<String>> {
    let (folder, home) = (directory.folder().to_owned(), cargo_home());
    let (cargo, linker) = (cargo(job)?, job.context.toolchain(&c::CC)?);
    directory.may_read(&["registry", "git", "config", "config.toml"].map(|name| home.join(name)));
    directory.may_read(&linker.readable);
    directory.may_read(std::slice::from_ref(&cargo));
    directory.write(LINKER, include_bytes!("../../support/link.sh"))?;
    directory.make_programs_executable()?;
    // Cargo reads the settings in every folder above the one where it starts.
    directory.start_in(Path::new("/"));
    let programs = [
        &folder,
        Path::new("/usr/local/bin"),
        Path::new("/usr/bin"),
        Path::new("/bin"),
    ];
    directory.set("PATH", search_path(&programs.map(Path::to_owned))?);
    directory.set("BANRYE_LINKER", &linker.compiler);
    directory.set("CARGO_HOME", home);
    directory.set("CARGO_TARGET_DIR", folder.join(TARGET));
    directory.set("CARGO_BUILD_BUILD_DIR", folder.join(TARGET));
    directory.set("CARGO_INCREMENTAL", "0");
    directory.set("RUSTC", &job.toolchain.compiler);
    directory.set("RUSTC_WRAPPER", "");
    // The linker goes by its name, since a path would differ between layers and rebuild them.
    directory.set("RUSTFLAGS", format!("-Awarnings -Clinker={LINKER}"));
    let packages = crates.iter().map(|it| format!("--package={}", it.id));
    let built = directory.run(&args![
        cargo,
        .."build --release --frozen --quiet --color=never --manifest-path".split(' '),
        folder.join(MANIFEST),
        ..packages
    ])?;
    Ok(built.err().map(|error| error.message))
}

/// Has Cargo complete the lock file and unpack every crate. That runs none of their code.
fn fetch(job: &BuildJob<'_>, directory: &BuildDirectory) -> Result<Vec<Crate>> {
    let (cargo, rustc) = (cargo(job)?, &job.toolchain.compiler);
    let about = ask(rustc, &["-vV"]).at(rustc)?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    let metadata = |offline: Option<&str>| {
        let mut command = Command::new(&cargo);
        command.args("metadata --format-version=1 --color=never --manifest-path".split(' '));
        command.arg(directory.folder().join(MANIFEST)).args(offline);
        command.args(host.map(|host| format!("--filter-platform={host}")));
        command.env("RUSTC", rustc).env("CARGO_HOME", cargo_home());
        command.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        command.current_dir("/").stdin(Stdio::null());
        command.output().at(&cargo)
    };
    let mut output = metadata(Some("--offline"))?;
    if !output.status.success() && job.context.may_download {
        output = metadata(None)?;
    }
    let parsed = serde_json::from_slice(&output.stdout).ok();
    parsed.as_ref().and_then(direct_dependencies).ok_or_else(|| {
        let said = String::from_utf8_lossy(&output.stderr);
        let said = said[said.find("error").unwrap_or(0)..].trim();
        let (path, said) = (job.path.display(), said.replace(&format!("{}/", directory.folder().display()), ""));
        Error::Unavailable(match job.context.may_download {
            true => tr!(
                "Cargo could not get the crates that {path} uses:\n{said}",
                "{path}에서 쓰는 크레이트를 Cargo가 가져오지 못했습니다:\n{said}"
            ),
            false => tr!(
                "{path} uses crates that are not on this machine; --download fetches them\n{said}",
                "{path}에서 쓰는 크레이트가 이 컴퓨터에 없습니다. --download를 주면 내려받습니다\n{said}"
            ),
        })
    })
}

fn direct_dependencies(metadata: &Value) -> Option<Vec<Crate>> {
    fn with_id<'a>(list: &'a Value, id: &Value) -> Option<&'a Value> {
        list.as_array()?.iter().find(|item| item["id"] == *id)
    }
    let resolve = &metadata["resolve"];
    let direct = with_id(&resolve["nodes"], &resolve["root"])?["deps"].as_array()?;
    let describe = |dependency: &Value| {
        let package = with_id(&metadata["packages"], &dependency["pkg"])?;
        let (library, extension) = package["targets"].as_array()?.iter().find_map(|target| {
            let mut kinds = target["kind"].as_array()?.iter();
            let extension = kinds.find_map(|kind| match kind.as_str()? {
                "lib" | "rlib" => Some("rlib"),
                "proc-macro" => Some(DLL_EXTENSION),
                _ => None,
            })?;
            Some((target["name"].as_str()?.replace('-', "_"), extension))
        })?;
        Some(Crate {
            name: dependency["name"].as_str()?.to_owned(),
            id: package["id"].as_str()?.to_owned(),
            file: format!("release/lib{library}.{extension}").into(),
            is_local: package["source"].is_null(),
        })
    };
    Some(direct.iter().filter_map(describe).collect())
}
