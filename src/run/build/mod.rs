//! From a source file to a [`Program`].

mod c;
mod cache;
mod command;
mod jvm;
mod native;
mod script;
mod workshop;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub(super) use self::cache::Entry;
use self::cache::{Cache, Key, Verdict};
use self::workshop::Workshop;
use super::launch::MEGABYTE;
use super::program::{Artifact, Origin, Parts};
use super::source::{Source, pattern};
use super::toolchain::Toolchain;
use super::{Language, Program, Sandbox, read_source, scratch};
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

/// The flags are in these files, so any change to them makes new builds.
const RECIPES: [&str; 6] = [
    include_str!("c.rs"),
    include_str!("jvm.rs"),
    include_str!("native.rs"),
    include_str!("script.rs"),
    include_str!("../runtime.rs"),
    env!("CARGO_PKG_VERSION"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// In place of what the extension says.
    pub language: Option<Language>,
    /// Headers that the source may include by their file name, such as `testlib.h`.
    pub headers: Vec<PathBuf>,
    /// C and C++: build with the address and undefined-behaviour sanitizers and line numbers.
    pub sanitize: bool,
}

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

/// Where, and under what confinement, programs are built and run.
pub(super) struct Site {
    pub sandbox: Sandbox,
    pub scratch: PathBuf,
    cache: Cache,
    toolchains: Mutex<HashMap<Language, Arc<Toolchain>>>,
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
        let builds = home.folder("builds")?;
        let cache = Cache::new(builds.canonicalize().unwrap_or(builds), cache_limit()?);
        let scratch = home.folder("scratch")?;
        scratch::sweep(&scratch);
        scratch::sweep(&cache.drafts());
        Ok(Self {
            site: Arc::new(Site {
                sandbox,
                scratch,
                cache,
                toolchains: Mutex::default(),
            }),
        })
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
            text,
            local_files,
            warnings,
            ..
        } = job.source;
        let sanitized = options.sanitize && matches!(language, Language::C | Language::Cpp);
        let origin = Some(Origin {
            language: job.language,
            toolchain,
            source: text,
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

    /// Changes whenever the compiler, its version or the flags do.
    pub(crate) fn toolchain_id(&self, language: Language) -> Result<String> {
        self.site.toolchain_id(language)
    }
}

impl Site {
    fn toolchain(&self, language: Language) -> Result<Arc<Toolchain>> {
        let mut known = self
            .toolchains
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = known.get(&language) {
            return Ok(Arc::clone(toolchain));
        }
        let toolchain = Arc::new(Toolchain::find(language, &self.cache.toolchains())?);
        known.insert(language, Arc::clone(&toolchain));
        Ok(toolchain)
    }

    fn toolchain_id(&self, language: Language) -> Result<String> {
        let mut key = Key::new();
        for recipe in RECIPES {
            key.add(recipe);
        }
        Ok(key.add(&self.toolchain(language)?.id).name())
    }

    fn cached(
        &self,
        mut key: Key,
        toolchain: &Toolchain,
        files: &[(&str, &[u8])],
        make: impl FnOnce(&mut Workshop) -> Result<Verdict>,
    ) -> Result<Entry> {
        // An unconfined compiler may have read what a confined one must not, and the reverse.
        key.add(&toolchain.id)
            .add([u8::from(self.sandbox.hides_files())]);
        for (name, contents) in files {
            key.add(name).add(contents);
        }
        self.cache.get_or_make(&key, || {
            let mut workshop = Workshop::new(self, toolchain, files)?;
            let verdict = make(&mut workshop)?;
            Ok((workshop, verdict))
        })
    }

    pub(super) fn derive(
        &self,
        toolchain: &Toolchain,
        from: &[&Entry],
        files: &[(&str, &[u8])],
        commands: &[Vec<OsString>],
    ) -> Result<Result<Entry, String>> {
        let mut key = Key::new();
        key.add(format!("{commands:?}"));
        let entry = self.cached(key, toolchain, files, |workshop| {
            from.iter().for_each(|entry| workshop.may_read_entry(entry));
            workshop.first_to_succeed([commands.to_vec()])
        })?;
        Ok(entry.verdict.clone().map(|_| entry))
    }
}

fn cache_limit() -> Result<u64> {
    let Some(text) = std::env::var_os("BANRYE_CACHE_MB") else {
        return Ok(1024 * MEGABYTE);
    };
    let megabytes = text.to_str().and_then(|text| text.parse::<u64>().ok());
    megabytes
        .map(|megabytes| megabytes.saturating_mul(MEGABYTE))
        .ok_or_else(|| {
            Error::Usage(tr!(
                "BANRYE_CACHE_MB must be a whole number, not {text:?}",
                "BANRYE_CACHE_MB는 정수여야 합니다: {text:?}"
            ))
        })
}
