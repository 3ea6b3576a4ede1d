//! ICPC problem packages, in the legacy format and its successors. See docs/packages.md.

mod config;
mod data;
mod programs;

use std::path::Path;
use std::time::Duration;

use crate::error::Result;
use crate::files::Contained;
use crate::findings::folder_warning::FolderWarning;
use crate::load::{Kind, Manifest, ProgramFile};
use config::Config;
pub(crate) use config::OutputFlags;
pub(crate) use programs::{Category, Submission, package_of};

const CONFIG_NAME: &str = "problem.yaml";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PackageRules {
    /// For the default output validator.
    pub output: OutputFlags,
    time_multiplier: f64,
}

impl PackageRules {
    /// The limit of a package that states none, given the longest run of its accepted submissions.
    pub(crate) fn time_limit(&self, slowest: Duration) -> Duration {
        let seconds = (slowest.as_secs_f64() * self.time_multiplier).ceil();
        Duration::from_secs((seconds as u64).clamp(1, 3600))
    }
}

pub(crate) fn is_package(folder: &Path) -> bool {
    folder.join(CONFIG_NAME).is_file() && folder.join("data").is_dir()
}

pub(crate) fn read(folder: &Contained) -> Result<Manifest> {
    let config = Config::read(folder)?;
    let data = data::read(folder)?;
    let output_arguments = [config.validator_flags(), data.output_arguments].concat();
    let mut warnings = Vec::new();
    let validators = match (programs::input_validators(folder)?, data.input_arguments) {
        (Ok(validators), Some(arguments)) => {
            let with_arguments = |program| ProgramFile {
                arguments: arguments.clone(),
                ..program
            };
            validators.into_iter().map(with_arguments).collect()
        }
        (unusable, _) => {
            let file = unusable
                .err()
                .unwrap_or_else(|| folder.to_path_buf().join("input_validators"));
            let file = file.display().to_string();
            warnings.push(FolderWarning::UnusableValidator { file });
            Vec::new()
        }
    };
    let checker = programs::output_validator(folder, config.has_custom_validation())?;
    let output = match checker {
        Some(_) => OutputFlags::default(),
        None => OutputFlags::parse(folder, &output_arguments)?,
    };
    Ok(Manifest {
        title: config.title(folder),
        link: config.source_url.clone(),
        time_limit: config.time_limit(folder),
        memory_limit_bytes: Some(config.memory_limit_bytes()),
        judge: crate::run::OnlineJudge::Icpc,
        kind: Kind::Package(PackageRules {
            output,
            time_multiplier: config.time_multiplier(),
        }),
        special_judge: Some(checker.is_some()),
        right_programs: programs::accepted(folder)?,
        validators,
        checker: checker.map(|program| ProgramFile {
            arguments: output_arguments,
            ..program
        }),
        tests: data.tests,
        metadata: Some(folder.to_path_buf().join(CONFIG_NAME)),
        warnings,
        ..Manifest::default()
    })
}
