//! The Cargo project that a source belongs to, copied so that nothing is built inside it.
//!
//! Manifests are written anew from the keys that say what to depend on. So a profile, a patch or a
//! `.cargo/config.toml` has no effect, as on the judge, and Cargo never reads the user's own.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};
use crate::run::build::CacheKey;

pub(super) const MANIFEST: &str = "Cargo.toml";
pub(super) const LOCK: &str = "Cargo.lock";
const MAX_MEGABYTES: u64 = 16;
const MAX_LOCAL_CRATES: usize = 256;
const DEPENDENCY_KEYS: &str = "version features default-features default_features optional package git rev tag branch registry";

type Files = Vec<(String, Vec<u8>)>;

pub(in crate::run) struct Project {
    pub(super) edition: String,
    /// The keys of its dependencies.
    keys: Vec<String>,
    /// What Cargo resolves versions from.
    pub(super) manifests: Files,
    /// Of its own library, and of the crates that it names by their path.
    pub(super) local_sources: Files,
}

/// A package on disk, with the workspace that it may inherit from.
struct Package {
    folder: PathBuf,
    manifest: Table,
    workspace: Option<(PathBuf, Table)>,
}

/// A contributed package, whose repository holds all that may be read. The user's own has no such bound.
struct Tree(Option<Contained>);

/// The crates that have been named by their path. Number *n* is copied to `local-n`.
#[derive(Default)]
struct LocalCrates(Vec<PathBuf>);

impl Project {
    /// The project whose nearest manifest has `source` under `src/` or as a `[[bin]]`.
    pub(super) fn of(source: &Path, is_contributed: bool) -> Result<Option<Self>> {
        let source = files::located(source);
        let mut folders = source.ancestors().skip(1);
        let Some(folder) = folders.find(|folder| folder.join(MANIFEST).is_file()) else {
            return Ok(None);
        };
        let is_under_src = source.starts_with(folder.join("src"));
        let tree = Tree(is_contributed.then(|| Contained::named(folder)));
        let package = match Package::read(folder, &tree) {
            // That manifest is then some other project's.
            Err(_) if !is_under_src => return Ok(None),
            package => package?,
        };
        if !package.manifest.contains_key("package") || !is_under_src && !package.has_bin(&source) {
            return Ok(None);
        }
        Self::copy(&package, &tree).map(Some)
    }

    pub(super) fn with_dependencies(edition: &str, dependencies: Table) -> Self {
        let keys = dependencies.keys().cloned().collect();
        let manifest = toml::toml! {
            [workspace]
            [package]
            name = "banrye-solution"
            version = "0.0.0"
            edition = edition
            [lib]
            path = "unused.rs"
        };
        let manifest = with(manifest, "dependencies", dependencies);
        Self {
            edition: edition.to_owned(),
            keys,
            manifests: vec![(MANIFEST.to_owned(), manifest.to_string().into())],
            local_sources: Vec::new(),
        }
    }

    fn copy(package: &Package, tree: &Tree) -> Result<Self> {
        let mut local = LocalCrates::default();
        let mut dependencies = package.dependencies("dependencies", "", &mut local);
        // Features are for the user's own machine, and the judge turns none on.
        dependencies.retain(|_, entry| entry.get("optional") != Some(&true.into()));
        if package.folder.join(package.library_path()).is_file()
            && let Some(name) = package.field("name").and_then(Value::as_str)
        {
            let path = local.folder_for(&package.folder);
            dependencies.insert(name.to_owned(), toml::toml! { path = path }.into());
        }
        let edition = package.field("edition").and_then(Value::as_str);
        let mut project = Self::with_dependencies(edition.unwrap_or("2015"), dependencies);
        project.manifests.extend(package.lock(tree)?);
        let mut copied = 0;
        while let Some(folder) = local.0.get(copied).filter(|_| copied < MAX_LOCAL_CRATES) {
            let (package, copy) = (Package::read(folder, tree)?, format!("local-{copied}"));
            let manifest = package.as_library(&mut local).to_string();
            (project.manifests).push((format!("{copy}/{MANIFEST}"), manifest.into()));
            project.local_sources.extend(package.sources(&copy)?);
            copied += 1;
        }
        Ok(project)
    }

    pub(super) fn has_dependencies(&self) -> bool {
        !self.keys.is_empty()
    }

    pub(super) fn may_provide(&self, name: &str) -> bool {
        self.keys.iter().any(|key| name_in_code(key) == name)
    }

    pub(in crate::run) fn add_to(&self, key: &mut CacheKey) {
        for (name, contents) in self.manifests.iter().chain(&self.local_sources) {
            key.add(name).add(contents);
        }
    }
}

/// A guess, since only Cargo knows that `ac-library-rs` is `ac_library` in code.
pub(super) fn name_in_code(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

fn with(mut table: Table, key: &str, value: impl Into<Value>) -> Table {
    table.insert(key.to_owned(), value.into());
    table
}

impl Tree {
    fn read_table(&self, path: &Path) -> Result<Table> {
        let file = match &self.0 {
            Some(package) => {
                // A crate's sources are copied from the folder of its manifest.
                package.join(files::folder_of(path))?;
                package.join(path)?
            }
            None => Contained::found(path)?,
        };
        let text = file.read_text(MAX_MEGABYTES * MEGABYTE)?;
        (text.parse()).map_err(|cause| Error::Usage(format!("{}: {cause}", path.display())))
    }
}

impl LocalCrates {
    fn folder_for(&mut self, folder: &Path) -> String {
        let folder = files::resolved(folder);
        let index = self.0.iter().position(|known| *known == folder);
        let index = index.unwrap_or_else(|| {
            self.0.push(folder);
            self.0.len() - 1
        });
        format!("local-{index}")
    }
}

impl Package {
    fn read(folder: &Path, tree: &Tree) -> Result<Self> {
        let manifest = tree.read_table(&folder.join(MANIFEST))?;
        let section = |manifest: &Table| manifest.get("workspace")?.as_table().cloned();
        let workspace = folder.ancestors().find_map(|above| {
            let table = match above == folder {
                true => section(&manifest),
                false => section(&tree.read_table(&above.join(MANIFEST)).ok()?),
            };
            Some((above.to_owned(), table?))
        });
        Ok(Self {
            folder: folder.to_owned(),
            manifest,
            workspace,
        })
    }

    fn has_bin(&self, source: &Path) -> bool {
        let bins = self.manifest.get("bin").and_then(Value::as_array);
        let mut paths = (bins.into_iter().flatten()).filter_map(|bin| bin.get("path")?.as_str());
        paths.any(|path| files::is_same_file(&self.folder.join(path), source))
    }

    /// A key of `[package]`, or the workspace's that it inherits.
    fn field(&self, key: &str) -> Option<&Value> {
        let own = self.manifest.get("package")?.get(key)?;
        match own.get("workspace") {
            Some(_) => self.workspace.as_ref()?.1.get("package")?.get(key),
            None => Some(own),
        }
    }

    fn library_path(&self) -> &str {
        let path = || self.manifest.get("lib")?.get("path")?.as_str();
        path().unwrap_or("src/lib.rs")
    }

    /// `up` leads from the new manifest's folder to the top of the copy.
    fn dependencies(&self, section: &str, up: &str, local: &mut LocalCrates) -> Table {
        let entries = self.manifest.get(section).and_then(Value::as_table);
        let copy = |(key, entry): (&String, &Value)| {
            let (mut entry, folder) = self.with_inherited(key, entry);
            let path = entry.get("path").and_then(Value::as_str);
            let path = path.map(|path| format!("{up}{}", local.folder_for(&folder.join(path))));
            entry.retain(|key, _| DEPENDENCY_KEYS.split(' ').any(|known| known == key));
            entry.extend(path.map(|path| ("path".to_owned(), path.into())));
            (key.clone(), entry.into())
        };
        entries.into_iter().flatten().map(copy).collect()
    }

    /// A dependency as a table, and the folder from which its `path` starts.
    fn with_inherited(&self, key: &str, entry: &Value) -> (Table, &Path) {
        let table = |entry: &Value| match entry {
            Value::Table(table) => table.clone(),
            version => with(Table::new(), "version", version.clone()),
        };
        let own = table(entry);
        let workspace = (self.workspace.as_ref()).filter(|_| own.contains_key("workspace"));
        let Some((folder, shared)) =
            workspace.and_then(|(folder, it)| Some((folder, it.get("dependencies")?.get(key)?)))
        else {
            return (own, &self.folder);
        };
        let mut merged = table(shared);
        let features = [&merged, &own].map(|it| it.get("features").and_then(Value::as_array));
        let features = Vec::from_iter(features.into_iter().flatten().flatten().cloned());
        merged.extend(own);
        (with(merged, "features", features), folder)
    }

    /// Only the packages from outside, so that every contest of a template has the same lock.
    fn lock(&self, tree: &Tree) -> Result<Option<(String, Vec<u8>)>> {
        let workspace = self.workspace.iter().map(|(folder, _)| folder);
        let mut locks = std::iter::once(&self.folder)
            .chain(workspace)
            .map(|it| it.join(LOCK));
        let Some(path) = locks.find(|path| path.is_file()) else {
            return Ok(None);
        };
        let mut lock = tree.read_table(&path)?;
        if let Some(Value::Array(packages)) = lock.get_mut("package") {
            packages.retain(|package| package.get("source").is_some());
        }
        Ok(Some((LOCK.to_owned(), lock.to_string().into())))
    }

    fn as_library(&self, local: &mut LocalCrates) -> Table {
        let fields = ["name", "version", "edition", "build"].into_iter();
        let mut package: Table = fields
            .filter_map(|key| Some((key.to_owned(), self.field(key)?.clone())))
            .collect();
        if self.folder.join("build.rs").is_file() {
            package.entry("build").or_insert("build.rs".into());
        }
        let table = |key| self.manifest.get(key).and_then(Value::as_table).cloned();
        let mut library = table("lib").unwrap_or_default();
        library.retain(|key, _| ["name", "proc-macro", "proc_macro"].contains(&key));
        let mut manifest = with(Table::new(), "package", package);
        manifest = with(manifest, "lib", with(library, "path", self.library_path()));
        for section in ["dependencies", "build-dependencies"] {
            manifest = with(manifest, section, self.dependencies(section, "../", local));
        }
        with(manifest, "features", table("features").unwrap_or_default())
    }

    /// Its `.rs` files but for its programs, under the folder `copy`. No link is followed.
    fn sources(&self, copy: &str) -> Result<Files> {
        let skipped = [
            "target",
            "tests",
            "benches",
            "examples",
            "src/bin",
            "src/main.rs",
        ];
        let skipped = skipped.map(|name| self.folder.join(name));
        let walk = ignore::WalkBuilder::new(&self.folder)
            .standard_filters(false)
            .hidden(true)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(move |entry| {
                let is_other_package = entry.path().join(MANIFEST).exists();
                !is_other_package && !skipped.iter().any(|path| path == entry.path())
            })
            .build();
        let (mut sources, mut room) = (Vec::new(), MAX_MEGABYTES * MEGABYTE);
        for entry in walk.flatten() {
            if let Ok(path) = entry.path().strip_prefix(&self.folder)
                && path.extension() == Some("rs".as_ref())
                && entry.file_type().is_some_and(|kind| kind.is_file())
            {
                let contents = files::read(entry.path(), room)?;
                room -= contents.len() as u64;
                sources.push((format!("{copy}/{}", path.display()), contents));
            }
        }
        Ok(sources)
    }
}
