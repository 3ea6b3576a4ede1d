//! The state of one build, which a language's build function works on.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Language, Project};
use crate::error::{Error, Result};
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{
    Artifact, BuildContext, BuildDirectory, BuildResult, CacheEntry, CacheKey,
};
use crate::run::includes::IncludedFile;
use crate::run::judge::OnlineJudge;
use crate::run::launch::search_path;
use crate::run::source::Source;
use crate::run::toolchain::Toolchain;

/// What a build made, or the compiler's message.
pub(in crate::run) type Compiled = Result<(CacheEntry, Artifact), String>;

pub(in crate::run) struct BuildJob<'a> {
    pub context: &'a BuildContext,
    pub path: &'a Path,
    pub judge: OnlineJudge,
    pub sanitize: bool,
    /// The user's extra compiler flags.
    pub flags: &'a [String],
    pub included: &'a [IncludedFile],
    pub project: Option<&'a Project>,
    /// The builds of its dependencies.
    pub libraries: Vec<CacheEntry>,
    /// A build may find that the source needs another language or toolchain than its name says.
    pub language: Language,
    pub toolchain: Arc<Toolchain>,
    pub source: Source,
    /// The name under which the source was last built. It is fixed, so that the cache depends on
    /// the content alone.
    pub file_name: String,
    /// If the source is a function with a driver: the driver's further files, by name.
    pub driver: Option<Vec<(&'static str, String)>>,
}

impl BuildJob<'_> {
    pub(super) fn warn(&mut self, warning: BuildWarning) {
        self.source.warnings.push(warning);
    }

    /// Lets `make` build the source as `file_name`, beside `files` and the included files, unless
    /// that was done before. `variant` is whatever else `make` depends on.
    pub(super) fn cached(
        &mut self,
        file_name: &str,
        files: &[(&str, &[u8])],
        variant: &str,
        make: impl FnOnce(&Self, &mut BuildDirectory) -> Result<BuildResult>,
    ) -> Result<CacheEntry> {
        file_name.clone_into(&mut self.file_name);
        let prefix = self.language.description().include_prefix;
        let paths: Vec<_> = self
            .included
            .iter()
            .map(|file| format!("{prefix}{}", file.path))
            .collect();
        let included = paths
            .iter()
            .zip(self.included)
            .map(|(path, file)| (&**path, &*file.contents));
        let source = (file_name, self.source.text.as_bytes());
        let driver = self.driver.iter().flatten();
        let files: Vec<_> = included
            .chain(driver.map(|(name, text)| (*name, text.as_bytes())))
            .chain(files.iter().copied())
            .chain([source])
            .collect();
        let mut key = CacheKey::new();
        key.add(build_logic_id())
            .add(variant)
            .add(format!("{:?}", self.flags));
        self.context
            .cached(key, &self.toolchain, &files, |directory| {
                make(self, directory)
            })
    }

    /// A build whose result is an executable named `solution`.
    pub(super) fn native(entry: CacheEntry, object: Option<&str>) -> Compiled {
        entry.result.clone()?;
        let executable = entry.path().join("solution");
        let object = object.map(|name| entry.path().join(name));
        Ok((entry, Artifact::Native { executable, object }))
    }

    /// A build whose result is the source itself. `variable` tells the interpreter where included
    /// modules are.
    pub(super) fn script(&self, entry: CacheEntry, variable: &'static str) -> Result<Compiled> {
        if let Err(message) = &entry.result {
            return Ok(Err(message.clone()));
        }
        let source = entry.path().join(&self.file_name);
        let modules = entry
            .path()
            .join(self.language.description().include_prefix);
        // The build may have dropped included files, and their folder with them.
        let has_modules = !self.included.is_empty() && modules.exists();
        let modules = has_modules.then(|| search_path(&[modules])).transpose()?;
        let script = Artifact::Script {
            source,
            module_path: modules.map(|modules| (variable, modules)),
        };
        Ok(Ok((entry, script)))
    }

    /// The error for something that the source needs and this machine does not have.
    pub(super) fn lacks(&self, name: &str, advice: &str) -> Error {
        let path = self.path.display();
        Error::Unavailable(tr!(
            "{path} needs {name}, which was not found. {advice}",
            "{path}에 필요한 {name}을(를) 찾을 수 없습니다. {advice}"
        ))
    }

    /// As [`Self::lacks`], for a header or module that may be the user's own `file`.
    pub(super) fn lacks_file(&self, name: &str, file: &str, advice: &str) -> Error {
        let sibling = self.path.with_file_name(file);
        if Path::new(file).is_absolute() || !sibling.is_file() {
            let own = tr!(
                "If it is your own, name its folder with --include DIR",
                "직접 만든 파일이라면 --include DIR로 폴더를 지정하세요"
            );
            return self.lacks(name, format!("{advice}\n{own}").trim_start());
        }
        let (path, folder) = (
            self.path.display(),
            crate::files::folder_of(self.path).display(),
        );
        Error::Unavailable(tr!(
            "{path} needs {file} from beside it, but a solution is one file, as on the judge. To allow it here, add --include {folder}",
            "{path}에 옆의 {file} 파일이 필요하지만, 채점기에서처럼 풀이는 파일 하나입니다. 여기서 허용하려면 --include {folder} 옵션을 추가하세요"
        ))
    }

    /// The source uses a feature of `needed`, such as `Java 16`, and the toolchain is older.
    pub(super) fn too_old_for(&self, needed: &str) -> Error {
        let (path, tool) = (self.path.display(), self.toolchain.compiler.display());
        let [major, minor] = self.toolchain.version_numbers();
        let variable = self.language.description().tool.variable;
        Error::Unavailable(tr!(
            "{path} needs {needed} or later, but {tool} is {major}.{minor}. Install a newer one, or set {variable} to its path",
            "{path}에는 {needed} 이상이 필요하지만 {tool}의 버전은 {major}.{minor}입니다. 새 버전을 설치하거나 {variable}에 경로를 지정하세요"
        ))
    }
}

/// A hash of this folder's code, which holds every compiler flag. It is part of each cache key.
pub(in crate::run) fn build_logic_id() -> &'static str {
    fn add(key: &mut CacheKey, folder: &Dir<'_>) {
        for file in folder.files() {
            key.add(file.contents());
        }
        folder.dirs().for_each(|folder| add(key, folder));
    }
    static ID: LazyLock<String> = LazyLock::new(|| {
        let mut key = CacheKey::new();
        add(
            &mut key,
            &include_dir!("$CARGO_MANIFEST_DIR/src/run/language"),
        );
        key.add(env!("CARGO_PKG_VERSION")).name()
    });
    &ID
}
