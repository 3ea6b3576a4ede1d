//! ICPC problem packages, in the legacy format and its successors. See docs/packages.md.

mod config;
mod data;
mod programs;
mod submissions;

use std::path::{Path, PathBuf};

use super::strict::unsupported;
use super::{Test, folder};
use crate::error::Result;
use crate::files::{self, Contained, MEGABYTE};
use crate::findings::folder_warning::FolderWarning;
use crate::load::{Kind, Manifest, ProgramFile};
use crate::run::OnlineJudge;
use config::Config;
pub(crate) use config::{OutputFlags, TimeRule};
use data::{Arguments, PackageTest};
pub(crate) use submissions::{Requirement, Submission};

const CONFIG_NAME: &str = "problem.yaml";
const MAX_YAML_BYTES: u64 = 256 << 10;
/// What the format gives as typical.
const DEFAULT_MEMORY_BYTES: u64 = 2048 * MEGABYTE;
const DEFAULT_OUTPUT_BYTES: u64 = 8 * MEGABYTE;
/// The folders that decide verdicts. Those that banrye refuses come first.
const FOLDERS: [&str; 9] = [
    "include",
    "graders",
    "static_validator",
    "data",
    "submissions",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PackageRules {
    /// For the default output validator.
    pub output: OutputFlags,
    pub output_limit_bytes: u64,
    pub time: TimeRule,
}

pub(crate) fn is_package(folder: &Path) -> bool {
    let parts = ["data", "submissions", "generators"];
    folder.join(CONFIG_NAME).is_file() && parts.iter().any(|name| folder.join(name).is_dir())
}

/// Whether a test with this name is a package's own, which a judge uses whatever the validators say.
pub(crate) fn is_own_test(name: &str) -> bool {
    name.starts_with("sample/") || name.starts_with("secret/")
}

/// The package that holds a file.
pub(crate) fn package_of(file: &Path) -> Option<PathBuf> {
    let file = files::located(file);
    let mut above = file.ancestors().skip(1).take(6);
    above.find(|folder| is_package(folder)).map(Path::to_owned)
}

pub(crate) fn read(folder: &Contained) -> Result<Manifest> {
    let config = Config::read(folder)?;
    refuse_folders(folder)?;
    let tests = data::read(folder)?;
    let mut warnings = Vec::new();
    let validators = common_validators(folder, &config, &tests)?.unwrap_or_else(|file| {
        let file = file.display().to_string();
        warnings.push(FolderWarning::UnusableValidator { file });
        Vec::new()
    });
    let (mut checker, output) = output_validator(folder, &config, &tests)?;
    let interactor = checker.take_if(|_| config.is_interactive());
    let accepted = Submission::all(folder)?
        .into_iter()
        .filter(Submission::is_accepted);
    let mut right_programs = Vec::from_iter(accepted.map(|it| it.program));
    folder::sort_fastest_first(&mut right_programs);
    for (part, is_missing) in [
        ("data/secret", tests.iter().all(|it| it.test.is_sample)),
        ("submissions/accepted", right_programs.is_empty()),
    ] {
        let folder = Path::join(folder, part).display().to_string();
        warnings.extend(is_missing.then_some(FolderWarning::EmptyPart { folder }));
    }
    let answers = tests.iter().flat_map(|it| &it.test.answer);
    let longest_answer = answers.map(|answer| answer.bytes()).max().unwrap_or(0);
    Ok(Manifest {
        title: config.title(folder),
        link: config.source_url.clone(),
        time_limit: config.time_limit(folder)?,
        memory_limit_bytes: config.memory_limit_bytes().or(Some(DEFAULT_MEMORY_BYTES)),
        judge: OnlineJudge::Icpc,
        kind: Kind::Package(PackageRules {
            output,
            output_limit_bytes: (config.output_limit_bytes())
                .unwrap_or(DEFAULT_OUTPUT_BYTES.max(2 * longest_answer)),
            time: config.time_rule(),
        }),
        special_judge: Some(checker.is_some()),
        right_programs,
        validators,
        checker,
        interactor,
        tests: tests.into_iter().map(|it| it.test).collect(),
        metadata: Some(Path::join(folder, CONFIG_NAME)),
        warnings,
        ..Manifest::default()
    })
}

/// Refuses the features that a folder stands for, and a name that is misspelled only slightly.
fn refuse_folders(package: &Contained) -> Result<()> {
    for name in &package.list()?.subfolders {
        let plain = name.to_lowercase().replace('-', "_");
        if FOLDERS[..3].contains(&&*plain) || FOLDERS.contains(&&*plain) && *name != plain {
            return Err(unsupported(package, &format!("{name}/")));
        }
    }
    Ok(())
}

fn with_arguments(program: &ProgramFile, arguments: &[String]) -> ProgramFile {
    let package = program.in_package.clone().unwrap_or_default();
    ProgramFile {
        arguments: arguments
            .iter()
            .map(|it| package.with_constants(it))
            .collect(),
        ..program.clone()
    }
}

/// The input validators as they apply to all secret tests, and so to new inputs. The inner error is
/// one that banrye cannot use in that way. The others alone do not show an input legal.
fn common_validators(
    package: &Contained,
    config: &Config,
    tests: &[PackageTest],
) -> Result<Result<Vec<ProgramFile>, Contained>> {
    let usable = |entry: Contained| {
        let secret = tests.iter().filter(|it| !it.test.is_sample);
        let arguments = data::common(secret.map(|it| it.arguments.for_input_validator(&entry)));
        let program = programs::program(package, config, &entry, None).ok();
        (program.zip(arguments))
            .map(|(program, arguments)| with_arguments(&program, &arguments))
            .ok_or(entry)
    };
    Ok(programs::input_validators(package)?
        .into_iter()
        .map(usable)
        .collect())
}

/// A test, and the arguments that a validator gets with it.
type ValidatorRun = (Test, Vec<String>);

/// Each input validator that banrye can run, with its run on every test.
pub(crate) fn validator_runs(package: &Contained) -> Result<Vec<(ProgramFile, Vec<ValidatorRun>)>> {
    let (config, tests) = (Config::read(package)?, data::read(package)?);
    let runs = programs::input_validators(package)?
        .into_iter()
        .filter_map(|entry| {
            let program = programs::program(package, &config, &entry, None).ok()?;
            let arguments = |it: &Arguments| {
                with_arguments(&program, &it.for_input_validator(&entry)).arguments
            };
            let runs = tests
                .iter()
                .map(|it| (it.test.clone(), arguments(&it.arguments)))
                .collect();
            Some((program, runs))
        });
    Ok(runs.collect())
}

/// The package's own, or else the flags of the default one.
fn output_validator(
    package: &Contained,
    config: &Config,
    tests: &[PackageTest],
) -> Result<(Option<ProgramFile>, OutputFlags)> {
    let entry = programs::output_validator(package, config)?;
    let name = entry.as_deref().unwrap_or(Path::new("default_validator"));
    let of_tests = data::common(
        tests
            .iter()
            .map(|it| it.arguments.for_output_validator(name)),
    );
    let of_tests = of_tests.ok_or_else(|| {
        let feature = tr!(
            "output_validator_args that differ between tests",
            "테스트마다 다른 output_validator_args"
        );
        unsupported(package, &feature)
    })?;
    let arguments = [config::words(&config.validator_flags), of_tests].concat();
    Ok(match entry {
        Some(entry) => {
            let program = programs::program(package, config, &entry, None)?;
            (
                Some(with_arguments(&program, &arguments)),
                OutputFlags::default(),
            )
        }
        None => (None, OutputFlags::parse(package, &arguments)?),
    })
}
