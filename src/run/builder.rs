//! From a source file, or a command line, to a [`Program`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::{BuildContext, CacheKey};
use super::judge::OnlineJudge;
use super::language::Language;
use super::program::{Build, Program, Submission};
use super::sandbox::Sandbox;
use super::source::LocalFiles;
use crate::error::Result;
use crate::executor::End;
use crate::files::{self, MEGABYTE};
use crate::home::Home;

/// Shared by all threads; cheap to clone.
#[derive(Clone)]
pub(crate) struct Builder {
    context: Arc<BuildContext>,
}

impl Builder {
    pub(crate) fn new(home: &Home, sandbox: Sandbox) -> Result<Self> {
        let context = Arc::new(BuildContext::new(home, sandbox)?);
        Ok(Self { context })
    }

    /// For other people's solutions, whose manifests could name any address or folder.
    pub(crate) fn for_contributed(
        home: &Home,
        sandbox: Sandbox,
        may_download: bool,
    ) -> Result<Self> {
        let mut context = BuildContext::new(home, sandbox)?;
        (context.is_contributed, context.may_download) = (true, may_download);
        let context = Arc::new(context);
        Ok(Self { context })
    }

    /// A mistake in the source is [`Build::Rejected`]. Whatever this machine lacks is an error.
    pub(crate) fn build(&self, path: &Path, options: &BuildOptions) -> Result<Build> {
        match options.scripted() {
            Some(package) => Program::scripted(&self.context, path, package),
            None => Program::build(Submission::read(&self.context, path, options)?),
        }
    }

    /// `--cmd`: a command line of the user's own.
    pub(crate) fn command(&self, command_line: &str) -> Result<Program> {
        Program::command(&self.context, command_line)
    }

    /// Changes with anything that decides what `build` makes of the file.
    pub(crate) fn fingerprint(&self, path: &Path, options: &BuildOptions) -> Result<String> {
        let Some(package) = options.scripted() else {
            return Submission::read(&self.context, path, options)?.fingerprint();
        };
        let mut key = CacheKey::new();
        for (name, contents) in package.scripted_contents(path)? {
            key.add(name).add(contents);
        }
        Ok(key.name())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// In place of what the extension says.
    pub language: Option<Language>,
    pub judge: OnlineJudge,
    /// The files that the problem has in place of the standard streams.
    pub named_files: LocalFiles,
    /// Headers that the source may include by their file name, such as `testlib.h`.
    pub headers: Vec<PathBuf>,
    /// Text that is added to the end of each of `headers`.
    pub header_appendix: &'static str,
    /// Folders of headers and modules. Hidden files, and links that lead out, are never used.
    pub include_folders: Vec<PathBuf>,
    /// The source may include or import the files in its own folder, as helper programs do.
    pub imports_siblings: bool,
    /// File names in the source are not replaced by standard input and output.
    pub keeps_own_files: bool,
    pub package: Option<PackageProgram>,
    pub flags: CompilerFlags,
}

/// What a problem says about how its solutions are built and run.
#[derive(Clone, Debug, Default)]
pub(crate) struct JudgeSetup {
    pub judge: OnlineJudge,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl BuildOptions {
    pub(crate) fn for_judge(self, setup: &JudgeSetup) -> Self {
        let named_files = LocalFiles {
            inputs: setup.input_file.iter().cloned().collect(),
            outputs: setup.output_file.iter().cloned().collect(),
        };
        Self {
            judge: setup.judge,
            named_files,
            ..self
        }
    }

    fn scripted(&self) -> Option<&PackageProgram> {
        self.package
            .as_ref()
            .filter(|it| !it.scripted_files.is_empty())
    }
}

/// What a problem package adds to the build of one of its programs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackageProgram {
    /// A link may lead anywhere in this folder.
    pub package: PathBuf,
    /// The program is a folder, and not one file.
    pub has_folder: bool,
    /// It may make no file, not even in its working folder.
    pub is_read_only: bool,
    /// C, C++ or Java files that are compiled with the source, by their paths from its folder.
    pub other_sources: Vec<PathBuf>,
    /// If the program is built and run by scripts of its own, the names of the files in its folder.
    pub scripted_files: Vec<String>,
    /// Texts to replace in the source and its included files, each with its replacement.
    pub constants: Vec<(String, String)>,
}

impl PackageProgram {
    /// The exit statuses with which a validator says yes and no.
    pub(crate) const ACCEPTS: i32 = 42;
    pub(crate) const REJECTS: i32 = 43;
    pub(crate) const VERDICTS: [End; 2] = [End::Exited(Self::ACCEPTS), End::Exited(Self::REJECTS)];

    /// Of the files beside `script`.
    pub(super) fn scripted_contents(&self, script: &Path) -> Result<Vec<(String, Vec<u8>)>> {
        let read = |name: &String| {
            let contents = match String::from_utf8(files::read(
                &script.with_file_name(name),
                16 * MEGABYTE,
            )?) {
                Ok(text) => self.with_constants(&text).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            Ok((name.clone(), contents))
        };
        self.scripted_files.iter().map(read).collect()
    }

    pub(crate) fn with_constants(&self, text: &str) -> String {
        (self.constants.iter()).fold(text.to_owned(), |text, (name, value)| {
            text.replace(name, value)
        })
    }
}

/// Extra compiler flags, by language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CompilerFlags(Vec<(Language, String)>);

impl CompilerFlags {
    /// A flag from the user's own command line, which may be anything.
    pub(crate) fn add_trusted(&mut self, language: Language, flag: &str) {
        self.0.push((language, flag.to_owned()));
    }

    /// A flag from a repository's settings. It is added only if [`Language::allows_flag`].
    #[must_use = "a refused flag must be reported"]
    pub(crate) fn add_untrusted(&mut self, language: Language, flag: &str) -> bool {
        let is_allowed = language.allows_flag(flag);
        if is_allowed {
            self.add_trusted(language, flag);
        }
        is_allowed
    }

    pub(super) fn of(&self, language: Language) -> Vec<String> {
        let own = self.0.iter().filter(|(owner, _)| *owner == language);
        own.map(|(_, flag)| flag.clone()).collect()
    }
}
