//! Something that can be run, and the other ways to build the same source.

mod pace;
mod running;
mod submission;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::build::{BuildContext, CacheEntry, CacheKey};
use super::builder::PackageProgram;
use super::judge::OnlineJudge;
use super::language::Language;
use super::launch::{Launch, Role, args};
use super::toolchain::installation_folders;
use crate::edit::Grammar;
use crate::error::{Error, IoContext, Result};
use crate::executor::End;
use crate::findings::build_warning::BuildWarning;
pub(crate) use pace::FasterRuntime;
use pace::Pace;
pub(super) use submission::Submission;
use submission::{Compilation, Help};

pub(crate) enum Build {
    Ready(Program),
    /// The compiler's message, with the user's file name in it.
    Rejected(String),
}

impl Build {
    pub(crate) fn ready(self) -> Option<Program> {
        match self {
            Self::Ready(program) => Some(program),
            Self::Rejected(_) => None,
        }
    }
}

/// Cheap to clone, `Send` and `Sync`.
#[derive(Clone)]
pub(crate) struct Program(Arc<Shared>);

struct Shared {
    context: Arc<BuildContext>,
    kind: Kind,
    warnings: Vec<BuildWarning>,
    unaided: OnceLock<Option<Program>>,
    pace: Mutex<Pace>,
}

enum Kind {
    Compiled(Box<Compilation>),
    Command(Command),
}

impl Program {
    pub(super) fn build(submission: Submission) -> Result<Build> {
        Ok(match submission.compile()? {
            Ok(compilation) => {
                let warnings = compilation.warnings.clone();
                let kind = Kind::Compiled(Box::new(compilation));
                Build::Ready(Self::new(&submission.context, kind, warnings))
            }
            Err(message) => Build::Rejected(message),
        })
    }

    pub(super) fn command(context: &Arc<BuildContext>, line: &str) -> Result<Self> {
        let kind = Kind::Command(resolve(context, line)?);
        Ok(Self::new(context, kind, Vec::new()))
    }

    pub(super) fn scripted(
        context: &Arc<BuildContext>,
        script: &Path,
        package: &PackageProgram,
    ) -> Result<Build> {
        Ok(
            match build_by_scripts(context, &package.scripted_contents(script)?)? {
                Ok(command) => Build::Ready(Self::new(context, Kind::Command(command), Vec::new())),
                Err(message) => Build::Rejected(message),
            },
        )
    }

    fn new(context: &Arc<BuildContext>, kind: Kind, mut warnings: Vec<BuildWarning>) -> Self {
        warnings.extend(context.sandbox.warnings());
        Self(Arc::new(Shared {
            context: Arc::clone(context),
            kind,
            warnings,
            unaided: OnceLock::new(),
            pace: Mutex::default(),
        }))
    }

    fn compilation(&self) -> Option<&Compilation> {
        match &self.0.kind {
            Kind::Compiled(compilation) => Some(compilation),
            Kind::Command(_) => None,
        }
    }

    pub(super) fn pace(&self) -> MutexGuard<'_, Pace> {
        self.0.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` for a command.
    pub(crate) fn language(&self) -> Option<Language> {
        Some(self.compilation()?.language)
    }

    /// The one that it was built for.
    pub(crate) fn judge(&self) -> OnlineJudge {
        self.compilation()
            .map(|it| it.submission.judge)
            .unwrap_or_default()
    }

    /// What was forgiven to make it run, and the protections that its sandbox lacks.
    pub(crate) fn build_warnings(&self) -> &[BuildWarning] {
        &self.0.warnings
    }

    /// The source file's name and text.
    pub(super) fn source(&self) -> Option<(String, &str)> {
        let submission = &self.compilation()?.submission;
        Some((submission.file_name(), &submission.text))
    }

    /// The program as the judge would run it: its source unchanged, no files supplied, and standard
    /// output alone. If that does not compile, the repairs stay. `None` if it would be this program.
    pub(crate) fn unaided(&self) -> Result<Option<Self>> {
        if let Some(unaided) = self.0.unaided.get() {
            return Ok(unaided.clone());
        }
        let used = self.compilation().map_or(Help::None, |it| it.help_used);
        let mut unaided = None;
        for help in [Help::None, Help::Repairs] {
            if help < used && unaided.is_none() {
                unaided = self.rebuilt(|submission| submission.help = help)?;
            }
        }
        Ok(self.0.unaided.get_or_init(|| unaided).clone())
    }

    /// The program with its repairs, but with no files supplied. `None` if it would be this program.
    pub(crate) fn without_files(&self) -> Result<Option<Self>> {
        match self.compilation().map(|it| it.help_used) {
            Some(Help::Full) => self.rebuilt(|submission| submission.help = Help::Repairs),
            _ => Ok(None),
        }
    }

    /// A Python program under PyPy, for example. `None` where no such runtime can run it.
    pub(crate) fn under_faster_runtime(&self) -> Result<Option<Self>> {
        match self
            .language()
            .and_then(|language| language.description().faster_runtime)
        {
            Some(language) => self.rebuilt(|submission| submission.language = language),
            None => Ok(None),
        }
    }

    pub(crate) fn sanitized(&self) -> Result<Option<Self>> {
        if !(self.language()).is_some_and(|language| language.description().has_sanitizers) {
            return Ok(None);
        }
        self.rebuilt(|submission| submission.sanitize = true)
    }

    /// `None` if its source cannot be edited.
    pub(crate) fn grammar(&self) -> Option<Grammar> {
        match self.language()? {
            Language::C => Some(Grammar::C),
            Language::Cpp => Some(Grammar::Cpp),
            Language::Java => Some(Grammar::Java),
            Language::Python | Language::Pypy => Some(Grammar::Python),
            _ => None,
        }
    }

    /// Builds another text with this program's flags and included files.
    pub(crate) fn with_source(&self, text: &str) -> Result<Build> {
        self.changed(|submission| {
            submission.text = text.into();
            submission.language = self.language().unwrap_or(submission.language);
        })
    }

    fn rebuilt(&self, change: impl FnOnce(&mut Submission)) -> Result<Option<Self>> {
        self.changed(change).map(Build::ready)
    }

    /// Also rejected if the changed submission needs what this machine lacks.
    fn changed(&self, change: impl FnOnce(&mut Submission)) -> Result<Build> {
        let Some(mut submission) = self.compilation().map(|it| it.submission.clone()) else {
            return Ok(Build::Rejected(String::new()));
        };
        change(&mut submission);
        match Self::build(submission) {
            Err(Error::Unavailable(message)) => Ok(Build::Rejected(message)),
            built => built,
        }
    }
}

const OPERATORS: [char; 7] = ['|', '&', ';', '<', '>', '(', ')'];
const EXPANSIONS: [char; 7] = ['$', '`', '*', '?', '~', '=', '\n'];

struct Command {
    words: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    readable: Vec<PathBuf>,
    /// Where it starts, if not in its scratch folder.
    folder: Option<PathBuf>,
    /// Ends that are its answer, even if it has met a harmless refusal on the way.
    verdicts: &'static [End],
    _build: Option<CacheEntry>,
}

impl Command {
    fn add_to(&self, launch: &mut Launch) {
        launch.push(&self.words);
        launch.environment.extend_from_slice(&self.environment);
        launch.readable.extend_from_slice(&self.readable);
        launch.folder = self.folder.clone().map(Into::into);
        launch.limits.role = Role::Tool;
    }
}

/// Runs `build`, if it is among the files, and gives the command `run`. The inner error is what `build` said.
fn build_by_scripts(
    context: &BuildContext,
    files: &[(String, Vec<u8>)],
) -> Result<Result<Command, String>> {
    let files = Vec::from_iter(files.iter().map(|(name, contents)| (&**name, &**contents)));
    let toolchain = context.toolchain(Language::C.description().tool)?;
    let entry = context.cached(CacheKey::new(), &toolchain, &files, |directory| {
        directory.make_programs_executable()?;
        let script = directory.folder().join("build");
        directory.first_to_succeed([Vec::from_iter(script.exists().then(|| args![&script]))])
    })?;
    Ok(entry.result.clone().map(|_| Command {
        words: args![entry.path().join("run")],
        environment: Vec::new(),
        readable: vec![entry.path().to_owned()],
        folder: None,
        verdicts: &PackageProgram::VERDICTS,
        _build: Some(entry),
    }))
}

/// `--cmd` runs in the user's current folder, and may read what its words name.
fn resolve(context: &BuildContext, line: &str) -> Result<Command> {
    let mut words = shlex::split(line)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| {
            Error::Usage(tr!(
                "--cmd is empty or has an unclosed quote: {line}",
                "--cmd가 비었거나 따옴표가 닫히지 않았습니다: {line}"
            ))
        })?;
    let folder = env::current_dir().at(".")?;
    let (mut readable, mut environment, mut search) = (Vec::new(), Vec::new(), Vec::new());

    // A word may itself be a command line, as after `sh -c`, or a list, as after `-cp`.
    let is_separator = |character: char| {
        character.is_whitespace() || OPERATORS.contains(&character) || "=:'\"".contains(character)
    };
    let pieces = words
        .iter()
        .flat_map(|word| word.split(is_separator).chain([word.as_str()]));
    for piece in pieces.filter(|piece| !piece.trim_matches('/').is_empty()) {
        let named = piece
            .strip_prefix("~/")
            .and_then(|rest| Some(env::home_dir()?.join(rest)));
        readable.extend(
            folder
                .join(named.as_deref().unwrap_or(Path::new(piece)))
                .canonicalize(),
        );
        let mut tools = Language::ALL
            .iter()
            .map(|language| language.description().tool);
        let tool =
            tools.find(|tool| tool.programs.contains(&piece) || tool.companions.contains(&piece));
        if let Some(toolchain) = tool.and_then(|tool| context.toolchain(tool).ok()) {
            // Ahead of any shim, which needs the user's files to work.
            search.extend(
                toolchain
                    .runtime
                    .parent()
                    .filter(|folder| folder.join(piece).exists())
                    .map(Path::to_owned),
            );
            readable.extend_from_slice(&toolchain.readable);
            environment.extend(
                toolchain
                    .environment
                    .iter()
                    .map(|(name, value)| (name.into(), value.into())),
            );
        } else if let Ok(program) = which::which(piece) {
            readable.extend(installation_folders(&program));
        }
    }
    readable.sort();
    readable.dedup();
    search.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let search = env::join_paths(search).unwrap_or_default();

    let is_shell_syntax = |word: &String| word.contains(OPERATORS) || word.contains(EXPANSIONS);
    let program = which::which_in(&words[0], Some(&search), &folder);
    let words = if words.iter().any(is_shell_syntax)
        || program.is_err() && ["exit", "exec"].contains(&words[0].as_str())
    {
        environment.extend(env::home_dir().map(|home| ("HOME".into(), home.into())));
        args!["/bin/sh", "-c", line]
    } else {
        let name = words.remove(0);
        let program: PathBuf = program.map_err(|_| {
            Error::Unavailable(tr!(
                "--cmd: {name} was not found, or is not executable",
                "--cmd: {name}을(를) 찾을 수 없거나 실행할 수 없습니다"
            ))
        })?;
        args![program, ..words]
    };
    environment.push(("PATH".into(), search));
    Ok(Command {
        words,
        environment,
        readable,
        folder: Some(folder),
        verdicts: &[],
        _build: None,
    })
}
