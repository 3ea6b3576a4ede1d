//! A source file with everything that decides its build.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::findings::build_warning::BuildWarning;
use crate::run::build::{BuildContext, Built, CacheKey};
use crate::run::builder::BuildOptions;
use crate::run::function::Entry;
use crate::run::includes::{IncludedFile, SearchPath};
use crate::run::judge::OnlineJudge;
use crate::run::language::{BuildJob, Language, Project, build_logic_id};
use crate::run::source::{LocalFiles, Source, pattern, read_source};

/// All is read at the start, so that a second build is of the same program as the first.
#[derive(Clone)]
pub(in crate::run) struct Submission {
    pub(super) context: Arc<BuildContext>,
    pub(super) path: PathBuf,
    pub(super) text: Arc<str>,
    pub(super) language: Language,
    pub(super) judge: OnlineJudge,
    /// C and C++ get the address and undefined-behaviour sanitizers, and Rust overflow checks.
    pub(super) sanitize: bool,
    pub(super) help: Help,
    /// The function that a driver calls, if the source is not a whole program.
    entry: Option<Entry>,
    pub(super) is_read_only: bool,
    keeps_own_files: bool,
    named_files: LocalFiles,
    /// From variables such as `CXXFLAGS`, which may be meant for other builds.
    environment_flags: Vec<String>,
    flags: Vec<String>,
    included: Arc<[IncludedFile]>,
    project: Option<Arc<Project>>,
}

/// How much banrye does that the judge would not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    /// Edits for the compiler's sake.
    Repairs,
    /// Also local files, and the environment's flags.
    Full,
}

/// A submission that has been built.
pub(super) struct Compilation {
    pub submission: Submission,
    pub built: Built,
    /// What it turned out to be in.
    pub language: Language,
    pub warnings: Vec<BuildWarning>,
    /// The most help that made a difference.
    pub help_used: Help,
    pub sees_hash_seed: bool,
    pub is_sanitized: bool,
    pub built_name: String,
}

impl Submission {
    pub(in crate::run) fn read(
        context: &Arc<BuildContext>,
        path: &Path,
        options: &BuildOptions,
    ) -> Result<Self> {
        let mut text = read_source(path)?;
        if let Some(package) = &options.package {
            text = package.with_constants(&text);
        }
        let language = options.language.or_else(|| Language::of(path));
        let language = language.ok_or_else(|| unknown_language(path))?;
        let description = language.description();
        let entry = Entry::read(path, &text, language, options.judge)?;

        let values = description
            .flag_variables
            .iter()
            .filter_map(|name| env::var(name).ok());
        let mut environment_flags = values
            .filter_map(|value| shlex::split(&value))
            .flatten()
            .collect();
        let mut flags = options.flags.of(language);
        let mut folders = options.include_folders.clone();
        folders.extend(
            [&mut flags, &mut environment_flags]
                .map(description.take_include_flags)
                .concat(),
        );
        for list in description.include_variables.iter().filter_map(env::var_os) {
            // An empty item would stand for the current folder, and is seldom meant.
            folders.extend(env::split_paths(&list).filter(|folder| folder != Path::new("")));
        }
        let project = (description.project)(path, context.is_contributed)?.map(Arc::new);
        let own_folder = path.with_file_name(".");
        let search = SearchPath {
            headers: &options.headers,
            siblings: (options.imports_siblings || project.is_some()).then_some(&own_folder),
            folders,
            package: options.package.as_ref(),
        };
        let mut included = search.collect(&text, description.references)?;
        for header in included.iter_mut().filter(|file| file.is_given_header) {
            header.contents.extend(options.header_appendix.bytes());
        }
        Ok(Self {
            context: Arc::clone(context),
            path: path.to_owned(),
            included: included.into(),
            project,
            text: text.into(),
            language,
            judge: entry.as_ref().map_or(options.judge, Entry::judge),
            entry,
            sanitize: false,
            help: Help::Full,
            is_read_only: options.package.as_ref().is_some_and(|it| it.is_read_only),
            keeps_own_files: options.keeps_own_files,
            named_files: options.named_files.clone(),
            environment_flags,
            flags,
        })
    }

    pub(in crate::run) fn fingerprint(&self) -> Result<String> {
        let toolchain = self.context.toolchain(self.language.description().tool)?;
        let extension = self.path.extension();
        let settings = (
            self.language,
            extension,
            self.judge,
            &self.named_files,
            &self.environment_flags,
            &self.flags,
        );
        let mut key = CacheKey::new();
        key.add(build_logic_id())
            .add(&toolchain.id)
            .add(format!("{settings:?}"))
            .add(&*self.text);
        for file in self.included.iter() {
            key.add(&file.path)
                .add(&file.contents)
                .add([u8::from(file.is_compiled)]);
        }
        self.project.iter().for_each(|it| it.add_to(&mut key));
        Ok(key.name())
    }

    /// The inner error is the compiler's message.
    pub(super) fn compile(&self) -> Result<Result<Compilation, String>> {
        let from_environment = self
            .environment_flags
            .iter()
            .filter(|_| self.help == Help::Full);
        let flags: Vec<_> = from_environment.chain(&self.flags).cloned().collect();
        let result = self.compile_with(&flags)?;
        // The judge has no such flags, so they must not cause a compile error.
        if result.is_err()
            && !flags.is_empty()
            && let Ok(Ok(mut plain)) = self.compile_with(&[])
        {
            plain.warnings.push(BuildWarning::FlagsLeftOut { flags });
            return Ok(Ok(plain));
        }
        Ok(result)
    }

    fn compile_with(&self, flags: &[String]) -> Result<Result<Compilation, String>> {
        let description = self.language.description();
        let mut job = BuildJob {
            context: &self.context,
            path: &self.path,
            judge: self.judge,
            sanitize: self.sanitize,
            flags,
            included: &self.included,
            project: self.project.as_deref(),
            libraries: Vec::new(),
            language: self.language,
            toolchain: self.context.toolchain(description.tool)?,
            source: Source::new(self.text.to_string(), &description.syntax),
            file_name: String::new(),
            driver: None,
        };
        let (local_files, help_used) = self.give_help(&mut job);
        job.driver = (self.entry.as_ref()).map(|it| it.add_driver(&mut job.source, self.language));
        let (entry, artifact) = match (description.build)(&mut job)? {
            Ok(compiled) => compiled,
            Err(message) => return Ok(Err(self.with_users_name(&message, &job.file_name))),
        };
        let code = &job.source.outline.code;
        let sees_hash_seed = description
            .hash_seed
            .as_ref()
            .is_some_and(|seed| (seed.is_visible_to)(code));
        Ok(Ok(Compilation {
            submission: self.clone(),
            built: Built {
                context: Arc::clone(&self.context),
                toolchain: job.toolchain,
                entry,
                libraries: job.libraries,
                artifact,
                local_files,
            },
            language: job.language,
            warnings: job.source.warnings,
            help_used,
            sees_hash_seed,
            is_sanitized: job.sanitize || flags.iter().any(|flag| flag.starts_with("-fsanitize=")),
            built_name: job.file_name,
        }))
    }

    fn give_help(&self, job: &mut BuildJob<'_>) -> (LocalFiles, Help) {
        let description = self.language.description();
        let (mut local_files, mut used) = (self.named_files.clone(), Help::None);
        if self.help >= Help::Repairs {
            job.source.replace_odd_spaces();
            (description.repair)(&mut job.source);
            if *job.source.text != *self.text {
                used = Help::Repairs;
            }
        }
        if self.help == Help::Full {
            if !self.keeps_own_files {
                let unused = (description.unused_code)(job);
                local_files.add_mentioned(&mut job.source, &unused, self.judge);
            }
            if local_files != self.named_files || job.flags.len() > self.flags.len() {
                used = Help::Full;
            }
        }
        (local_files, used)
    }

    pub(super) fn file_name(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    /// Puts the user's file name in place of `built_name` and its folder.
    pub(super) fn with_users_name(&self, text: &str, built_name: &str) -> String {
        let folders = pattern!(r#"(?:file://)?/[^\n"'():]*/(?:entries/[0-9a-f]{32}|\w{10}/work)/"#);
        let without_driver = self
            .entry
            .as_ref()
            .map(|_| Entry::users_view(text, built_name));
        folders
            .replace_all(without_driver.as_deref().unwrap_or(text), "")
            .replace(&format!("./{built_name}"), built_name)
            .replace(built_name, &self.file_name())
    }
}

fn unknown_language(path: &Path) -> Error {
    let usual = Language::ALL
        .iter()
        .map(|language| language.description().extensions[0]);
    let (path, extensions) = (path.display(), usual.collect::<Vec<_>>().join(", ."));
    Error::Usage(tr!(
        "cannot tell the language of {path} from its extension (.{extensions}); --cmd runs anything else",
        "확장자로 {path}의 언어를 알 수 없습니다 (.{extensions}). 그 밖의 언어는 --cmd로 실행하세요"
    ))
}
