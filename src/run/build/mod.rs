//! From a source file to a [`Program`].

mod c;
mod cache;
mod command;
mod jvm;
mod native;
mod script;
mod site;
mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use self::cache::Entry;
pub(crate) use self::cache::lacks_a_header;
use self::cache::{Key, Verdict};
pub(super) use self::site::Site;
use self::workshop::Workshop;
use super::program::{Artifact, Origin, Parts};
use super::source::{Source, pattern};
use super::toolchain::Toolchain;
use super::{BuildOptions, Language, Program, Sandbox, read_source};
use crate::error::{Error, Result};
use crate::home::Home;

/// A command line from words and paths; `..list` spreads a list.
macro_rules! words {
    (@ $words:ident) => {};
    (@ $words:ident ..$list:expr $(, $($rest:tt)*)?) => {
        $words.extend($list.into_iter().map(std::ffi::OsString::from));
        words!(@ $words $($($rest)*)?);
    };
    (@ $words:ident $word:expr $(, $($rest:tt)*)?) => {
        $words.extend([std::ffi::OsString::from($word)]);
        words!(@ $words $($($rest)*)?);
    };
    ($($parts:tt)*) => {{
        let mut words = Vec::<std::ffi::OsString>::new();
        words!(@ words $($parts)*);
        words
    }};
}
use words;

pub(crate) enum Build {
    Ready(Program),
    /// The compiler's words, with the user's file name in them.
    Rejected(String),
}

/// Shared by all threads; cheap to clone.
#[derive(Clone)]
pub(crate) struct Builder {
    site: Arc<Site>,
}

/// A source is built under a fixed name, so that the cache depends on its content alone.
pub(super) struct Names {
    built: String,
    shown: String,
}

impl Names {
    /// Puts the user's file name in place of the built one and its folder.
    pub(super) fn restore(&self, text: &str) -> String {
        let folders = pattern!(r#"(?:file://)?/[^\n"'():]*/(?:entries/[0-9a-f]{32}|\w{10}/work)/"#);
        folders
            .replace_all(text, "")
            .replace(&format!("./{}", self.built), &self.built)
            .replace(&self.built, &self.shown)
    }
}

/// One source on its way through a language's recipe.
struct Job<'a> {
    site: &'a Site,
    options: &'a BuildOptions,
    path: &'a Path,
    /// A recipe may find that the source is in another language than its name says.
    language: Language,
    source: Source,
    /// The name under which the source was last laid out.
    file_name: String,
}

/// What a recipe made, or the compiler's words.
type Made = Result<(Entry, Artifact), String>;

impl Job<'_> {
    fn toolchain(&self) -> Result<Arc<Toolchain>> {
        self.site.toolchain(self.language)
    }

    /// Lays the source out as `file_name` beside `files` and lets `make` build it, unless that was
    /// done before. `variant` is whatever else `make` depends on.
    fn cached(
        &mut self,
        file_name: &str,
        files: &[(&str, &[u8])],
        variant: &str,
        make: impl FnOnce(&mut Workshop) -> Result<Verdict>,
    ) -> Result<Entry> {
        file_name.clone_into(&mut self.file_name);
        let files = [files, &[(file_name, self.source.text.as_bytes())]].concat();
        let mut key = Key::new();
        key.add(self.site.toolchain_id(self.language)?).add(variant);
        self.site.cached(key, &*self.toolchain()?, &files, make)
    }
}

impl Builder {
    pub(crate) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let site = Arc::new(Site::new(home, sandbox)?);
        Ok(Self { site })
    }

    pub(crate) fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        let text = read_source(path)?;
        let language = options.language.or_else(|| Language::of(path)).ok_or_else(|| {
            let path = path.display();
            Error::Usage(tr!(
                "cannot tell the language of {path} from its extension (.c, .cpp, .py, .java, .kt, .js, .rs, .go); --cmd runs anything else",
                "확장자로 {path}의 언어를 알 수 없습니다 (.c, .cpp, .py, .java, .kt, .js, .rs, .go). 그 밖의 언어는 --cmd로 실행하세요"
            ))
        })?;
        let source = Source::repaired(text, language);
        let mut job = Job {
            site: &self.site,
            options,
            path,
            language,
            source,
            file_name: String::new(),
        };
        let made = match language {
            Language::C | Language::Cpp => c::build(&mut job),
            Language::Python | Language::Pypy => script::python(&mut job),
            Language::Javascript => script::javascript(&mut job),
            Language::Java => jvm::java(&mut job),
            Language::Kotlin => jvm::kotlin(&mut job),
            Language::Rust => native::rust(&mut job),
            Language::Go => native::go(&mut job),
        }?;
        let shown = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let (toolchain, names) = (
            job.toolchain()?,
            Names {
                built: job.file_name,
                shown,
            },
        );
        let (entry, artifact) = match made {
            Ok(made) => made,
            Err(words) => return Ok(Build::Rejected(names.restore(&words))),
        };
        let Source {
            local_files,
            warnings,
            ..
        } = job.source;
        let sanitized = options.sanitize && matches!(language, Language::C | Language::Cpp);
        let origin = Some(Origin {
            language: job.language,
            toolchain,
            names,
            entry,
            sanitized,
        });
        Ok(Build::Ready(Program::new(Parts {
            site: Arc::clone(&self.site),
            artifact,
            origin,
            local_files,
            warnings,
        })))
    }

    /// `--cmd`: a command line of the user's own.
    pub(crate) fn command(&self, command_line: &str) -> Result<Program> {
        Ok(Program::new(Parts {
            site: Arc::clone(&self.site),
            artifact: command::resolve(&self.site, command_line)?,
            origin: None,
            local_files: Default::default(),
            warnings: Vec::new(),
        }))
    }

    /// Changes with anything that decides what `build` makes of the file.
    pub(crate) fn fingerprint(&self, path: &Path, options: &BuildOptions) -> Result<String> {
        let mut key = Key::new();
        if let Some(language) = options.language.or_else(|| Language::of(path)) {
            key.add(self.toolchain_id(language)?);
        }
        Ok(key
            .add(read_source(path)?)
            .add(format!("{options:?}"))
            .name())
    }

    /// Changes whenever the compiler, its version or the flags do.
    pub(crate) fn toolchain_id(&self, language: Language) -> Result<String> {
        self.site.toolchain_id(language)
    }
}
