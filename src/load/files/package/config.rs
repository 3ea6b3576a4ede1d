//! A package's `problem.yaml`.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::CONFIG_NAME;
use crate::error::{Error, Result};
use crate::files::{Contained, MEGABYTE};
use crate::load::files::metadata::MAX_YAML_BYTES;
use crate::load::files::{interactive, stated_seconds};

/// What the format gives as typical.
const DEFAULT_MEGABYTES: u64 = 2048;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Config {
    problem_format_version: Value,
    #[serde(rename = "type")]
    kind: Value,
    name: Value,
    pub source_url: Option<String>,
    validation: Value,
    validator_flags: Value,
    limits: Value,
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
        let config: Self = folder.join(CONFIG_NAME)?.read_yaml(MAX_YAML_BYTES)?;
        let package = folder.display();
        for kind in words(&config.kind)
            .into_iter()
            .chain(words(&config.validation))
        {
            match kind.as_str() {
                "pass-fail" | "default" | "custom" => {}
                "interactive" => return Err(interactive(folder)),
                _ => {
                    let kind = if kind == "score" { "scoring" } else { &kind };
                    return Err(Error::Usage(tr!(
                        "{package} is a {kind} problem; banrye judges only pass-fail ones",
                        "{package}: {kind} 문제는 지원하지 않습니다. pass-fail 문제만 채점합니다"
                    )));
                }
            }
        }
        if folder.join("include")?.is_dir() {
            return Err(Error::Usage(tr!(
                "{package} adds code to every submission from include/, which banrye does not do",
                "{package}: include/의 코드를 제출마다 덧붙이는 문제는 지원하지 않습니다"
            )));
        }
        Ok(config)
    }

    fn is_legacy(&self) -> bool {
        (self.problem_format_version.as_str()).is_none_or(|it| it.starts_with("legacy"))
    }

    /// `None` where only the presence of a validator tells.
    pub(super) fn has_custom_validation(&self) -> Option<bool> {
        let is_custom = words(&self.validation).iter().any(|word| word == "custom");
        self.is_legacy().then_some(is_custom)
    }

    pub(super) fn validator_flags(&self) -> Vec<String> {
        words(&self.validator_flags)
    }

    /// The legacy format has no key for it, so judges have files of their own.
    pub(super) fn time_limit(&self, folder: &Contained) -> Option<Duration> {
        let in_file = |name: &str, key: &str| {
            let text = read_small(folder, name)?;
            let value = text
                .lines()
                .find_map(|line| line.trim().strip_prefix(key))?;
            value.trim_matches([' ', '=', '\'', '"']).parse().ok()
        };
        let seconds = (self.limits["time_limit"].as_f64())
            .or_else(|| in_file(".timelimit", ""))
            .or_else(|| in_file("domjudge-problem.ini", "timelimit"));
        stated_seconds(seconds?)
    }

    pub(super) fn time_multiplier(&self) -> f64 {
        match self.is_legacy() {
            true => self.limits["time_multiplier"].as_f64().unwrap_or(5.0),
            false => (self.limits["time_multipliers"]["ac_to_time_limit"].as_f64()).unwrap_or(2.0),
        }
    }

    pub(super) fn memory_limit_bytes(&self) -> u64 {
        let megabytes = self.limits["memory"].as_u64().filter(|&limit| limit > 0);
        megabytes
            .unwrap_or(DEFAULT_MEGABYTES)
            .saturating_mul(MEGABYTE)
    }

    pub(super) fn title(&self, folder: &Contained) -> Option<String> {
        let in_statement = |name: &str| {
            let text = read_small(folder, &format!("problem_statement/{name}"))?;
            let (_, rest) = text.split_once("\\problemname{")?;
            Some(rest.lines().next()?.rsplit_once('}')?.0.to_owned())
        };
        let name = self.name.as_str().or(self.name["en"].as_str());
        let mut statements = ["problem.en.tex", "problem.tex"].into_iter();
        name.map(str::to_owned)
            .or_else(|| statements.find_map(in_statement))
    }
}

fn read_small(folder: &Contained, name: &str) -> Option<String> {
    folder.join(name).ok()?.read_text(MEGABYTE).ok()
}

/// The legacy format has a string of words where later ones have a list.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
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
