//! Which problem a file is held to, as far as that can be told without running it.

use std::path::Path;

use super::{ProblemRef, Sources};
use crate::error::Result;
use crate::load::files::package;
use crate::load::identify::{self, Candidates, Confidence, Identity};
use crate::load::settings::Settings;

pub(crate) enum Assignment {
    Solves(ProblemRef, Confidence),
    /// Only its answers to the samples can tell.
    MaySolve(Candidates),
    /// A problem that banrye does not have, such as "BOJ 1697".
    Other(String),
}

impl Assignment {
    /// By the settings, or else by the file's path and text. `flags` adds to the problem.
    pub(crate) fn of(
        path: &Path,
        source: &str,
        settings: &Settings,
        flags: &Sources,
    ) -> Result<Self> {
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
}
