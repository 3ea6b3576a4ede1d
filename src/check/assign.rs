//! Which problem a file is checked against, as far as that can be told without running it.

use std::path::Path;

use super::Scope;
use super::results::path_text;
use crate::findings::Verdict;
use crate::identify::{self, Candidates, Confidence, Identity};
use crate::problem::files::Sources;
use crate::session::ProblemRef;

pub(super) enum Assignment {
    Solves(ProblemRef),
    MaySolve(Candidates),
    Unreadable(String),
}

/// A problem that banrye does not have, such as "BOJ 1697".
pub(super) struct OtherProblem(pub String);

impl Assignment {
    /// With the confidence in a problem that was worked out from the file.
    pub(super) fn of(
        path: &Path,
        source: &str,
        scope: &Scope,
    ) -> Result<(Self, Option<Confidence>), OtherProblem> {
        if let Some(problem) = &scope.problem {
            return Ok((Self::Solves(problem.clone()), None));
        }
        let (settings, flags) = (&scope.settings, scope.sources.clone());
        let identity = match identify::from_settings(path, settings) {
            None => identify::from_file(path, source, settings),
            Some(Ok(identity)) => identity,
            Some(Err(error)) => {
                let spec = settings.spec_of(path).map(|spec| Sources {
                    spec: Some(spec),
                    ..flags
                });
                let solves = spec.map(|sources| Self::Solves(ProblemRef::own(sources)));
                return Ok((
                    solves.unwrap_or_else(|| Self::Unreadable(error.to_string())),
                    None,
                ));
            }
        };
        let confidence = identify::confidence(&identity, path, source, settings);
        let assignment = match identity {
            Identity::BuiltIn(problem) => Self::Solves(ProblemRef::built_in(problem, &flags)),
            Identity::Folder(folder) => Self::Solves(ProblemRef::own(Sources {
                folder: Some(folder),
                ..flags
            })),
            Identity::Uncertain(candidates) => Self::MaySolve(candidates),
            Identity::Other(name) => return Err(OtherProblem(name)),
        };
        Ok((assignment, Some(confidence)))
    }

    pub(super) fn problem(&self) -> Option<&ProblemRef> {
        match self {
            Self::Solves(problem) => Some(problem),
            Self::MaySolve(_) | Self::Unreadable(_) => None,
        }
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Solves(ProblemRef::BuiltIn(name) | ProblemRef::Adjusted(name, _)) => name.clone(),
            Self::Solves(ProblemRef::Own(own)) => {
                let mut paths = [&own.folder, &own.brute, &own.spec].into_iter().flatten();
                paths.next().map(|path| path_text(path)).unwrap_or_default()
            }
            Self::MaySolve(candidates) => candidates.names() + "?",
            Self::Unreadable(_) => Verdict::Error.id().to_owned(),
        }
    }
}
