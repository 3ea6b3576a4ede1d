//! Which problem a file solves, as far as that can be told without running it.

use std::path::{Path, PathBuf};

use super::statement::PagesBeside;
use super::{Manifest, ProblemRef, Purpose, Sources};
use crate::error::Result;
use crate::files::folder_of;
use crate::load::files::{is_problem_folder, package};
use crate::load::identify::{self, Candidates, Confidence, Identity};
use crate::load::settings::Settings;
use crate::problem::compare::same_words;
use crate::run::Language;
use crate::statement::function;

pub(crate) enum Assignment {
    Solves(ProblemRef, Confidence),
    /// Only its answers to the samples can tell.
    MaySolve(Candidates),
    /// A problem that banrye does not have, such as "BOJ 1697".
    Other(String),
    /// A function that banrye cannot call, with the name of its folder.
    Unsupported(String),
}

impl Assignment {
    /// By the settings, or else by the file's path and text. `flags` adds to the problem.
    pub(crate) fn of(
        pages: &PagesBeside<'_>,
        source: &str,
        settings: &Settings,
        flags: &Sources,
    ) -> Result<Self> {
        let path = pages.source;
        let own = |folder, spec| {
            ProblemRef::own(Sources {
                folder,
                spec,
                ..flags.clone()
            })
        };
        let identity = match (
            identify::from_settings(path, settings),
            settings.spec_of(path),
        ) {
            (Some(Err(_)), Some(spec)) => {
                return Ok(Self::Solves(own(None, Some(spec)), Confidence::Confirmed));
            }
            (Some(identity), _) => identity?,
            (None, _) => match package::package_of(path) {
                Some(package) => {
                    let package = own(Some(package), flags.spec.clone());
                    return Ok(Self::Solves(package, Confidence::Confirmed));
                }
                None if let Some(page) = pages.of_function() => {
                    return Ok(Self::by_function_page(path, page, flags));
                }
                None => identify::from_file(path, source, settings),
            },
        };
        let confidence = identify::confidence(&identity, path, source, settings);
        Ok(match identity {
            Identity::BuiltIn(problem) => {
                Self::Solves(ProblemRef::built_in(problem, flags), confidence)
            }
            Identity::Folder(folder) => {
                Self::Solves(own(Some(folder), flags.spec.clone()), confidence)
            }
            Identity::Uncertain(candidates) => Self::MaySolve(candidates),
            Identity::Other(name) => Self::Other(name),
        })
    }

    fn by_function_page(path: &Path, (page, text): &(PathBuf, String), flags: &Sources) -> Self {
        let has_driver = Language::of(path).is_some_and(Language::has_function_driver);
        if !has_driver || function::refusal(text).is_some() {
            return Self::Unsupported(folder_of(path).display().to_string());
        }
        let sources = Sources {
            statement: Some(page.clone()),
            ..flags.clone()
        };
        Self::Solves(ProblemRef::own(sources), Confidence::Confirmed)
    }

    /// Prefers the user's own programs and tests, or the problem folder that holds `file`, to a
    /// problem that they do not go with.
    pub(crate) fn with_own_files(
        self,
        file: Option<&Path>,
        flags: &Sources,
        purpose: Purpose,
    ) -> Result<Self> {
        let has_tests = flags.kept.is_some() || flags.samples.is_some();
        let is_own = flags.has_own_files() || purpose == Purpose::Test && has_tests;
        let around = file
            .map(folder_of)
            .filter(|it| !flags.gives_inputs() && is_problem_folder(it));
        let folder = match &self {
            Self::Solves(problem, _) if is_own && problem.built_in_name().is_some() => None,
            // A number in a name may be another judge's, and then the samples differ.
            Self::Solves(ProblemRef::Own(guess), confidence)
                if is_own
                    && has_tests
                    && *confidence != Confidence::Confirmed
                    && !shares_a_sample(guess, flags)? =>
            {
                None
            }
            // A brute force alone gets its inputs from the folder that the file is named for.
            Self::Solves(..) => return Ok(self),
            _ if around.is_some() || is_own => around.map(Path::to_owned),
            _ => return Ok(self),
        };
        let problem = ProblemRef::own(Sources {
            folder,
            ..flags.clone()
        });
        Ok(Self::Solves(problem, Confidence::Confirmed))
    }

    /// A page that nobody named is the last resort for inputs.
    pub(crate) fn with_statement_beside(
        self,
        pages: &PagesBeside<'_>,
        flags: Sources,
    ) -> Result<Self> {
        let (mut sources, confidence) = match &self {
            Self::Solves(ProblemRef::Own(own), confidence) => ((**own).clone(), confidence.clone()),
            Self::Other(_) | Self::Unsupported(_) => (flags, Confidence::Confirmed),
            _ => return Ok(self),
        };
        let page = sources.statement.is_none().then(|| pages.statement());
        let page = page.flatten();
        if page.is_none() || Manifest::of(&sources)?.describes_inputs() {
            return Ok(self);
        }
        sources.statement = page;
        Ok(Self::Solves(ProblemRef::own(sources), confidence))
    }
}

/// True also if the guessed problem has no sample to tell by.
fn shares_a_sample(guess: &Sources, flags: &Sources) -> Result<bool> {
    let samples = |sources: &Sources| -> Result<Vec<String>> {
        let tests = Manifest::of(sources)?.tests.into_iter();
        (tests
            .filter(|test| test.is_sample)
            .map(|it| it.input.read()))
        .collect()
    };
    let (folder, ours) = (guess.folder.clone(), samples(flags)?);
    let theirs = samples(&Sources {
        folder,
        ..Sources::default()
    })?;
    let is_theirs = |one: &String| theirs.iter().any(|other| same_words(one, other));
    Ok(theirs.is_empty() || ours.iter().any(is_theirs))
}
