//! A package's `problem.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::{CONFIG_NAME, MAX_YAML_BYTES};
use crate::error::{Error, Result};
use crate::files::{Contained, MEGABYTE};
use crate::load::files::stated_seconds;
use crate::load::files::strict::{self, unsupported};

/// Credits, what only scoring problems use, and what a judge has to grant to its own programs.
const HARMLESS: &str = "
    uuid version author credits source license rights_owner embargo_until keywords grading scoring
    limits.time_safety_margin limits.time_multipliers.time_limit_to_tle
    limits.compilation_time limits.compilation_memory limits.validation_time
    limits.validation_memory limits.validation_output limits.validation_passes";
const VERSIONS: [&str; 6] = [
    "legacy",
    "legacy-icpc",
    "2023-07-draft",
    "2023-07",
    "2025-09",
    "draft",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Config {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    name: Value,
    pub source_url: Option<String>,
    validation: Value,
    pub validator_flags: Value,
    limits: Option<Limits>,
    languages: Value,
    pub allow_file_writing: bool,
    constants: Option<BTreeMap<String, Value>>,
}

/// Times are in seconds, `code` is in KiB, and the other sizes are in MiB.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Limits {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    time_multiplier: Option<Positive>,
    time_multipliers: Multipliers,
    memory: Option<Positive>,
    output: Option<Positive>,
    code: Option<Positive>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_usable = number > 0.0 && number.is_finite();
        (is_usable.then_some(Self(number))).ok_or_else(|| {
            tr!(
                "{number} is not above 0",
                "{number}은(는) 0보다 크지 않습니다"
            )
        })
    }
}

/// How a package that states no time limit gets one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeRule {
    multiplier: f64,
    resolution: f64,
}

/// The arguments of the default output validator.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct OutputFlags {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

impl Config {
    /// Refuses the kinds of problem that banrye cannot judge.
    pub(super) fn read(folder: &Contained) -> Result<Self> {
        let file = folder.join(CONFIG_NAME)?;
        let config: Self = strict::read_yaml(&file, MAX_YAML_BYTES, HARMLESS)?;
        for kind in [&config.kind, &config.validation].map(words).concat() {
            match kind.as_str() {
                "pass-fail" | "default" | "custom" | "interactive" => {}
                _ => {
                    let package = folder.display();
                    let kind = if kind == "score" { "scoring" } else { &kind };
                    return Err(Error::Usage(tr!(
                        "{package} is a {kind} problem; banrye judges only pass-fail ones",
                        "{package}: {kind} 문제는 지원하지 않습니다. pass-fail 문제만 채점합니다"
                    )));
                }
            }
        }
        match &config.problem_format_version {
            Some(version) if !VERSIONS.contains(&&**version) => Err(unsupported(
                &file,
                &format!("problem_format_version: {version}"),
            )),
            _ if words(&config.languages).iter().any(|name| name != "all") => {
                Err(unsupported(&file, "languages"))
            }
            _ => Ok(config),
        }
    }

    pub(super) fn is_legacy(&self) -> bool {
        (self.problem_format_version.as_ref()).is_none_or(|it| it.starts_with("legacy"))
    }

    pub(super) fn is_interactive(&self) -> bool {
        [&self.kind, &self.validation]
            .map(words)
            .concat()
            .iter()
            .any(|word| word == "interactive")
    }

    /// `None` where only the presence of a validator tells.
    pub(super) fn has_custom_validation(&self) -> Option<bool> {
        let is_custom = words(&self.validation).iter().any(|word| word == "custom");
        (self.is_legacy() || self.is_interactive()).then_some(is_custom || self.is_interactive())
    }

    fn limits(&self) -> Limits {
        self.limits.unwrap_or_default()
    }

    /// The legacy format has no key for it, so judges have files of their own.
    pub(super) fn time_limit(&self, folder: &Contained) -> Result<Option<Duration>> {
        let stated = self.limits().time_limit;
        let mut stated = stated.map(|seconds| (CONFIG_NAME, seconds.0.to_string()));
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let file = folder.join(name)?;
            if stated.is_none() && file.exists() {
                let text = file.read_text(MEGABYTE)?;
                let value = text.lines().find_map(|line| line.trim().strip_prefix(key));
                stated = value.map(|it| (name, it.trim_matches([' ', '=', '\'', '"']).to_owned()));
            }
        }
        let parse = |(name, text): (&str, String)| {
            let limit = text.parse().ok().and_then(stated_seconds);
            limit.ok_or_else(|| {
                unsupported(&Path::join(folder, name), &format!("time limit {text}"))
            })
        };
        stated.map(parse).transpose()
    }

    pub(super) fn time_rule(&self) -> TimeRule {
        let limits = self.limits();
        let (multiplier, usual) = match self.is_legacy() {
            true => (limits.time_multiplier, 5.0),
            false => (limits.time_multipliers.ac_to_time_limit, 2.0),
        };
        TimeRule {
            multiplier: multiplier.map_or(usual, |it| it.0),
            resolution: limits.time_resolution.map_or(1.0, |it| it.0),
        }
    }

    pub(super) fn memory_limit_bytes(&self) -> Option<u64> {
        Some((self.limits().memory?.0 * MEGABYTE as f64) as u64)
    }

    pub(super) fn output_limit_bytes(&self) -> Option<u64> {
        Some((self.limits().output?.0 * MEGABYTE as f64) as u64)
    }

    pub(super) fn code_limit_bytes(&self) -> Option<u64> {
        Some((self.limits().code?.0 * 1024.0) as u64)
    }

    /// Each `{{name}}` and `{{name.variant}}`, with the text that replaces it.
    pub(super) fn constants(&self) -> Vec<(String, String)> {
        let mut constants = Vec::new();
        for (name, value) in self.constants.iter().flatten() {
            let variants = value.as_mapping().into_iter().flatten();
            let variants = variants.map(|(key, value)| (format!(".{}", scalar(key)), value));
            let usual = value.get("value").unwrap_or(value);
            for (variant, value) in variants.chain([("".into(), usual), (".value".into(), usual)]) {
                constants.push((["{{", name, &variant, "}}"].concat(), scalar(value)));
            }
        }
        constants
    }

    pub(super) fn title(&self, folder: &Contained) -> Option<String> {
        let in_statement = |name: &str| {
            let file = folder.join(format!("problem_statement/{name}")).ok()?;
            let text = file.read_text(MEGABYTE).ok()?;
            let (_, rest) = text.split_once("\\problemname{")?;
            Some(rest.lines().next()?.rsplit_once('}')?.0.to_owned())
        };
        let name = self.name.as_str().or(self.name["en"].as_str());
        let mut statements = ["problem.en.tex", "problem.tex"].into_iter();
        name.map(str::to_owned)
            .or_else(|| statements.find_map(in_statement))
    }
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        _ => String::new(),
    }
}

/// The legacy format has a string of words. Later ones have a list, whose items stay whole.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Sequence(items) => items.iter().map(scalar).collect(),
        _ => scalar(value)
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    }
}

impl TimeRule {
    /// From the longest run of the submissions that may not be too slow.
    pub(crate) fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution).ceil();
        Duration::from_secs_f64((steps.max(1.0) * self.resolution).min(3600.0))
    }
}

impl OutputFlags {
    pub(super) fn parse(folder: &Path, arguments: &[String]) -> Result<Self> {
        let mut flags = Self::default();
        let mut arguments = arguments.iter();
        while let Some(flag) = arguments.next() {
            let invalid = || {
                let package = folder.display();
                Error::Usage(tr!(
                    "{package}: `{flag}` is not a flag of the default output validator, or lacks its number",
                    "{package}: `{flag}`은(는) 기본 출력 검증기의 옵션이 아니거나 값이 없습니다"
                ))
            };
            let mut tolerance = || {
                let number = arguments.next().and_then(|number| number.parse().ok());
                number.map(Some).ok_or_else(invalid)
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => flags.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    flags.absolute_tolerance = tolerance()?;
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => return Err(invalid()),
            }
        }
        Ok(flags)
    }
}
