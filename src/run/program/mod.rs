//! Something that can be run, and the other ways to build the same source.

mod command;
mod running;
mod submission;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use self::command::Command;
pub(super) use self::submission::Submission;
use self::submission::{Compilation, Help};
use super::build::BuildContext;
use super::builder::PackageProgram;
use super::judge::OnlineJudge;
use super::language::Language;
use crate::edit::Grammar;
use crate::error::{Error, Result};
use crate::findings::build_warning::BuildWarning;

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
        let kind = Kind::Command(command::resolve(context, line)?);
        Ok(Self::new(context, kind, Vec::new()))
    }

    pub(super) fn scripted(
        context: &Arc<BuildContext>,
        script: &Path,
        package: &PackageProgram,
    ) -> Result<Build> {
        Ok(
            match command::build_by_scripts(context, &package.scripted_contents(script)?)? {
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
        }))
    }

    fn compilation(&self) -> Option<&Compilation> {
        match &self.0.kind {
            Kind::Compiled(compilation) => Some(compilation),
            Kind::Command(_) => None,
        }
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
        let Some(compilation) = self.compilation() else {
            return Ok(Build::Rejected(String::new()));
        };
        let mut submission = compilation.submission.clone();
        (submission.text, submission.language) = (text.into(), compilation.language);
        match Self::build(submission) {
            Err(Error::Unavailable(message)) => Ok(Build::Rejected(message)),
            built => built,
        }
    }

    /// `None` if the changed submission does not compile, or needs what this machine lacks.
    fn rebuilt(&self, change: impl FnOnce(&mut Submission)) -> Result<Option<Self>> {
        let Some(mut submission) = self.compilation().map(|it| it.submission.clone()) else {
            return Ok(None);
        };
        change(&mut submission);
        match Self::build(submission) {
            Ok(Build::Ready(program)) => Ok(Some(program)),
            Ok(Build::Rejected(_)) | Err(Error::Unavailable(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
