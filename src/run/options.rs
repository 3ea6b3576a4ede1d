//! What a caller can ask of a build.

use std::path::PathBuf;

use super::judge::OnlineJudge;
use super::language::Language;

#[derive(Clone, Debug, Default)]
pub(crate) struct BuildOptions {
    /// In place of what the extension says.
    pub language: Option<Language>,
    pub judge: OnlineJudge,
    /// Headers that the source may include by their file name, such as `testlib.h`.
    pub headers: Vec<PathBuf>,
    /// Text that is added to the end of each of `headers`.
    pub header_appendix: &'static str,
    /// Folders of headers and modules. Hidden files, and links that lead out, are never used.
    pub include_folders: Vec<PathBuf>,
    /// The source may include or import the files in its own folder, as helper programs do.
    pub imports_siblings: bool,
    /// The files that the source names are its own business, and stand for no standard stream.
    pub keeps_own_files: bool,
    pub flags: CompilerFlags,
    /// C and C++ get the address and undefined-behaviour sanitizers, and Rust overflow checks.
    pub sanitize: bool,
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
