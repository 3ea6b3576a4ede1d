//! A problem as a report names it, so that it can be loaded again.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::builtin::{self, BuiltIn};
use crate::error::Result;
use crate::format::AnyOrder;
use crate::load::Manifest;
use crate::load::files::TestStore;
use crate::run::OnlineJudge;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProblemRef {
    BuiltIn(String),
    /// A built-in problem with other limits, more samples, or another way to compare outputs.
    Adjusted(String, Box<Sources>),
    Own(Box<Sources>),
}

impl ProblemRef {
    /// `flags` names no program and no spec.
    pub(crate) fn built_in(problem: &BuiltIn, flags: &Sources) -> Self {
        let name = problem.info.name.to_owned();
        let flags = Sources {
            testlib: None,
            likely_judge: None,
            include: Vec::new(),
            ..flags.clone()
        };
        if flags == Sources::default() {
            Self::BuiltIn(name)
        } else {
            Self::Adjusted(name, Box::new(flags))
        }
    }

    pub(crate) fn own(mut sources: Sources) -> Self {
        let paths = [
            &mut sources.folder,
            &mut sources.testlib,
            &mut sources.spec,
            &mut sources.statement,
        ]
        .into_iter()
        .flatten();
        for path in paths.chain(&mut sources.include) {
            *path = portable(path);
        }
        Self::Own(Box::new(sources))
    }

    /// With the tests that lie beside a solution, or without any such.
    pub(crate) fn with_kept(self, kept: Option<TestStore>) -> Self {
        let with = |sources: Sources| {
            Box::new(Sources {
                kept: kept.clone(),
                ..sources
            })
        };
        match self {
            Self::BuiltIn(_) if kept.is_none() => self,
            Self::BuiltIn(name) => Self::Adjusted(name, with(Sources::default())),
            Self::Adjusted(name, sources) => Self::Adjusted(name, with(*sources)),
            Self::Own(sources) => Self::Own(with(*sources)),
        }
    }

    pub(crate) fn kept(&self) -> Option<&TestStore> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Adjusted(_, sources) | Self::Own(sources) => sources.kept.as_ref(),
        }
    }

    pub(crate) fn built_in_name(&self) -> Option<&str> {
        match self {
            Self::BuiltIn(name) | Self::Adjusted(name, _) => Some(name),
            Self::Own(_) => None,
        }
    }

    /// The programs that flags name, which are no solutions to it.
    pub(crate) fn helpers(&self) -> Vec<PathBuf> {
        let Self::Own(own) = self else {
            return Vec::new();
        };
        own.programs()
            .filter_map(|file| file.canonicalize().ok())
            .collect()
    }

    pub(crate) fn manifest(&self) -> Result<Manifest> {
        let manifest = match self {
            Self::BuiltIn(_) => Manifest::default(),
            Self::Adjusted(_, sources) | Self::Own(sources) => Manifest::of(sources)?,
        };
        let Some(name) = self.built_in_name() else {
            return Ok(manifest);
        };
        let is_baekjoons = builtin::find(name).is_some_and(|problem| problem.info.judge == "BOJ");
        let judge = is_baekjoons.then_some(OnlineJudge::Baekjoon);
        Ok(Manifest {
            built_in: Some(name.to_owned()),
            judge: manifest.flags.judge.or(judge).unwrap_or_default(),
            special_judge: Some(false),
            ..manifest
        })
    }
}

/// A problem folder, files and limits from flags, or both. A flag replaces the folder's part.
///
/// Saved reports hold this, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sources {
    pub folder: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    /// With `{seed}` where the seed goes, unless it comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub generator_arguments: Vec<String>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interactor: Option<PathBuf>,
    pub testlib: Option<PathBuf>,
    pub spec: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<PathBuf>,
    /// A `.in` file or a folder of them. These add to the problem folder's tests.
    pub samples: Option<PathBuf>,
    /// The tests that were found beside the solution, in place of `samples`.
    #[serde(skip)]
    pub kept: Option<TestStore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judge: Option<OnlineJudge>,
    /// What the solution itself suggests. Anything else outranks it.
    #[serde(skip)]
    pub likely_judge: Option<OnlineJudge>,
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_order: Option<AnyOrder>,
    /// Folders of headers and modules.
    pub include: Vec<PathBuf>,
}

impl Sources {
    /// Whether the flags define a problem, or a part that a built-in one cannot take.
    pub(crate) fn has_own_files(&self) -> bool {
        self.programs().next().is_some() || self.spec.is_some() || self.statement.is_some()
    }

    /// Whether the flags define a problem that has inputs without a folder's.
    pub(crate) fn gives_inputs(&self) -> bool {
        let inputs = [&self.spec, &self.statement, &self.generator, &self.samples];
        self.has_own_files() && inputs.iter().any(|file| file.is_some())
    }

    /// The programs that flags name.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &Path> {
        [
            &self.brute,
            &self.generator,
            &self.validator,
            &self.checker,
            &self.interactor,
        ]
        .into_iter()
        .filter_map(Option::as_deref)
    }
}

/// The absolute or relative error that a number in an output may have. It holds the bits of
/// an `f64`, which are totally ordered, so that solutions can be grouped by their [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub(crate) struct Tolerance(u64);

impl From<f64> for Tolerance {
    fn from(error: f64) -> Self {
        Self(error.to_bits())
    }
}

impl From<Tolerance> for f64 {
    fn from(tolerance: Tolerance) -> Self {
        Self::from_bits(tolerance.0)
    }
}

/// Relative to the working folder if it lies there, and so the same in every checkout.
pub(crate) fn portable(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = path
        .strip_prefix(here)
        .or_else(|_| path.strip_prefix("."))
        .unwrap_or(path);
    if relative.as_os_str().is_empty() {
        ".".into()
    } else {
        relative.to_owned()
    }
}
