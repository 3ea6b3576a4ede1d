//! A package's tests, in groups that pass arguments to the validators.

use std::path::Path;

use serde::Deserialize;
use serde_norway::Value;

use super::MAX_YAML_BYTES;
use super::config::words;
use crate::error::{Error, Result};
use crate::files::{Contained, Listing};
use crate::load::files::strict::{self, unsupported};
use crate::load::files::test_files::Test;

const SETTINGS_NAMES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// Scores, feedback, and the arguments of programs that judge no submission.
const HARMLESS_KEYS: &str = "
    on_reject accept_score reject_score range max_score score_aggregation require_pass full_feedback
    hint description input_visualizer_args output_visualizer_args answer_validator_args";
const HARMLESS_GRADER_FLAGS: [&str; 6] = ["worst_error", "first_error", "sum", "avg", "min", "max"];
/// Folders of `data/` that test the validators, under the format's names and those of BAPCtools.
const VALIDATOR_TESTS: &str = "
    invalid_input invalid_output valid_output invalid_answer invalid_inputs invalid_outputs
    invalid_answers bad fuzz testing_tool_test";

pub(super) struct PackageTest {
    pub test: Test,
    pub arguments: Arguments,
}

/// The settings of a group or of one test.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Arguments {
    #[serde(rename = "input_validator_args", alias = "input_validator_flags")]
    input: Option<Value>,
    #[serde(rename = "output_validator_args", alias = "output_validator_flags")]
    output: Option<Value>,
    args: Vec<Value>,
    grading: Option<String>,
    grader_flags: Value,
}

/// Samples first.
pub(super) fn read(package: &Contained) -> Result<Vec<PackageTest>> {
    let data = package.join("data")?;
    let mut tests = Vec::new();
    if data.is_dir() {
        let listing = data.list()?;
        let is_known = |name: &str| {
            ["sample", "secret"].contains(&name)
                || VALIDATOR_TESTS.split_whitespace().any(|it| it == name)
        };
        let folders = listing.subfolders.iter().filter(|name| !is_known(name));
        if let Some(name) = (listing.files.iter().filter(|name| name.ends_with(".in")))
            .chain(folders)
            .next()
        {
            return Err(unsupported(package, &format!("data/{name}")));
        }
        let arguments = Arguments::default().of_group(&listing)?;
        for name in ["sample", "secret"] {
            if listing.subfolders.contains(name) {
                gather(&data.join(name)?, name, &arguments, &mut tests)?;
            }
        }
    }
    if tests.is_empty() {
        let package = package.display();
        return Err(Error::Usage(tr!(
            "{package} has no tests in data/sample or data/secret. If its generators/ make them, run those first, as `bt generate` does",
            "{package}: data/sample과 data/secret에 테스트가 없습니다. generators/로 만드는 테스트라면 `bt generate` 등으로 먼저 만드세요"
        )));
    }
    Ok(tests)
}

fn gather(
    folder: &Contained,
    group: &str,
    above: &Arguments,
    tests: &mut Vec<PackageTest>,
) -> Result<()> {
    let listing = folder.list()?;
    let arguments = above.of_group(&listing)?;
    for stem in (listing.files.iter()).filter_map(|file| file.strip_suffix(".in")) {
        let [input, answer, settings] =
            ["in", "ans", "yaml"].map(|it| folder.join(format!("{stem}.{it}")));
        let mut test = Test::new(input?, Some(answer?), group.starts_with("sample"))?;
        test.name = format!("{group}/{stem}");
        test.is_verbatim = true;
        let settings = Some(settings?).filter(|file| file.exists());
        let arguments = arguments.with(settings)?;
        tests.push(PackageTest { test, arguments });
    }
    for inner in &listing.subfolders {
        if inner.ends_with(".files") {
            return Err(unsupported(folder, inner));
        }
        gather(
            &folder.join(inner)?,
            &format!("{group}/{inner}"),
            &arguments,
            tests,
        )?;
    }
    Ok(())
}

/// The value that all tests have, if they agree.
pub(super) fn common<T: PartialEq + Default>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next().unwrap_or_default();
    values.all(|value| value == first).then_some(first)
}

impl Arguments {
    fn of_group(&self, group: &Listing) -> Result<Self> {
        self.with(group.first_of(SETTINGS_NAMES.map(str::to_owned))?)
    }

    /// What `file` leaves out is inherited.
    fn with(&self, file: Option<Contained>) -> Result<Self> {
        let Some(file) = file else {
            return Ok(self.clone());
        };
        let own: Self = strict::read_yaml(&file, MAX_YAML_BYTES, HARMLESS_KEYS)?;
        let mut grader_flags = words(&own.grader_flags).into_iter();
        let refused = (!own.args.is_empty()).then(|| "args".to_owned());
        let refused = refused
            .or(own
                .grading
                .filter(|it| it != "default")
                .map(|it| format!("grading: {it}")))
            .or(grader_flags.find(|flag| !HARMLESS_GRADER_FLAGS.contains(&&**flag)));
        match refused {
            Some(feature) => Err(unsupported(&file, &feature)),
            None => Ok(Self {
                input: own.input.or(self.input.clone()),
                output: own.output.or(self.output.clone()),
                ..Self::default()
            }),
        }
    }

    pub(super) fn for_input_validator(&self, program: &Path) -> Vec<String> {
        words_for(self.input.as_ref(), program)
    }

    pub(super) fn for_output_validator(&self, program: &Path) -> Vec<String> {
        words_for(self.output.as_ref(), program)
    }
}

/// A map gives arguments by a program's name, or in the legacy format has a `name` and its `flags`.
fn words_for(value: Option<&Value>, program: &Path) -> Vec<String> {
    let names = [program.file_name(), program.file_stem()];
    let mut names = names.into_iter().filter_map(|name| name?.to_str());
    let own = |map: &'_ Value| {
        names.find_map(|name| match map["name"].as_str() == Some(name) {
            true => Some(words(&map["flags"])),
            false => map.get(name).map(words),
        })
    };
    match value {
        Some(map @ Value::Mapping(_)) => Some(map).and_then(own).unwrap_or_default(),
        value => value.map(words).unwrap_or_default(),
    }
}
