//! Warnings about the files of a problem folder.

use serde::{Deserialize, Serialize};

/// Each says that something in the folder has no effect. Files are named by their paths as given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FolderWarning {
    /// A validator or a checker that `init` wrote, and the user has not finished.
    Unfinished {
        file: String,
    },
    /// Only one file can have this role, and `used` has it.
    ShadowedFile {
        file: String,
        used: String,
    },
    /// The name is close to one that has a role.
    MisnamedFile {
        file: String,
        suggestion: String,
    },
    UnsupportedLanguage {
        file: String,
    },
    AnswerWithoutInput {
        file: String,
    },
    TestsInSubfolder {
        folder: String,
    },
    UnknownKey {
        file: String,
        key: String,
        suggestion: Option<String>,
    },
    /// The metadata gives a language to a file that does not exist.
    LanguageOfMissingFile {
        file: String,
        name: String,
    },
    /// An input validator of a package, without which only its tests are known to be legal.
    UnusableValidator {
        file: String,
    },
    /// A package has no secret test, or no accepted submission.
    EmptyPart {
        folder: String,
    },
    /// A package's output validator does not accept the answer files as outputs.
    AnswersAreHints,
}

impl FolderWarning {
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::Unfinished { .. } => "unfinished-program",
            Self::ShadowedFile { .. } => "shadowed-file",
            Self::MisnamedFile { .. } => "misnamed-file",
            Self::UnsupportedLanguage { .. } => "unsupported-language",
            Self::AnswerWithoutInput { .. } => "answer-without-input",
            Self::TestsInSubfolder { .. } => "tests-in-subfolder",
            Self::UnknownKey { .. } => "unknown-key",
            Self::LanguageOfMissingFile { .. } => "language-of-missing-file",
            Self::EmptyPart { .. } => "incomplete-package",
            Self::AnswersAreHints => "answers-are-hints",
            Self::UnusableValidator { .. } => "unusable-validator",
        }
    }
}
