//! What a selected file is checked against.

use std::path::Path;

use super::Scope;
use super::results::path_text;
use crate::findings::Verdict;
use crate::load::identify::{Candidates, Confidence};
use crate::load::{Assignment, ProblemRef};

pub(super) enum Target {
    Solves(ProblemRef),
    MaySolve(Candidates),
    Unreadable(String),
}

/// A problem that banrye does not have, such as "BOJ 1697".
pub(super) struct OtherProblem(pub String);

impl Target {
    /// With the confidence in a problem that was worked out from the file.
    pub(super) fn of(
        path: &Path,
        source: &str,
        scope: &Scope,
    ) -> Result<(Self, Option<Confidence>), OtherProblem> {
        if let Some(problem) = &scope.problem {
            return Ok((Self::Solves(problem.clone()), None));
        }
        let assignment = Assignment::of(path, source, &scope.settings, &scope.sources);
        match assignment.and_then(|it| it.with_statement_beside(path, scope.sources.clone())) {
            Ok(Assignment::Solves(problem, confidence)) => {
                Ok((Self::Solves(problem), Some(confidence)))
            }
            Ok(Assignment::MaySolve(candidates)) => Ok((Self::MaySolve(candidates), None)),
            Ok(Assignment::Other(name)) => Err(OtherProblem(name)),
            Err(error) => Ok((Self::Unreadable(error.to_string()), None)),
        }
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
                let mut paths = [&own.folder, &own.brute, &own.spec, &own.statement]
                    .into_iter()
                    .flatten();
                paths.next().map(|path| path_text(path)).unwrap_or_default()
            }
            Self::MaySolve(candidates) => candidates.names() + "?",
            Self::Unreadable(_) => Verdict::Error.id().to_owned(),
        }
    }
}
