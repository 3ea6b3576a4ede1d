//! The `testcases/NAME.yml` files of cargo-compete.

use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::test_files::{MAX_INPUT_BYTES, Test};
use crate::error::Result;
use crate::files::Contained;
use crate::load::Tolerance;

pub(super) const EXTENSION: &str = "yml";

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Suite {
    r#type: String,
    /// Such as `2s 500ms`.
    timelimit: Option<String>,
    r#match: Value,
    cases: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
}

impl Suite {
    pub(super) fn read(path: &Contained) -> Result<Self> {
        let suite: Self = path.read_yaml(MAX_INPUT_BYTES)?;
        if suite.r#type == "Interactive" {
            return Err(super::interactive(path));
        }
        Ok(suite)
    }

    /// Its own cases, then those in the folders that its template's `extend` names.
    pub(super) fn tests(&self, path: &Contained) -> Result<Vec<Test>> {
        let own = (1..).zip(&self.cases).map(|(number, case): (usize, _)| {
            let name = case.name.clone().unwrap_or_else(|| number.to_string());
            Test::within(path, name, &case.r#in, case.out.as_deref())
        });
        let mut tests = Vec::from_iter(own);
        let (inputs, answers) = (
            extension_folder(path, "in")?,
            extension_folder(path, "out")?,
        );
        if inputs.is_dir() {
            for name in inputs
                .list()?
                .files
                .iter()
                .filter(|name| name.ends_with(".txt"))
            {
                let answer = Some(answers.join(name)?).filter(|answer| answer.is_file());
                tests.push(Test::new(inputs.join(name)?, answer, false)?);
            }
        }
        Ok(tests)
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        let seconds = |part: &str| match part.strip_suffix("ms") {
            Some(number) => Some(number.parse::<f64>().ok()? / 1000.0),
            None => part.strip_suffix('s')?.parse().ok(),
        };
        let parts = self.timelimit.as_ref()?.split_whitespace().map(seconds);
        super::stated_seconds(parts.sum::<Option<f64>>()?)
    }

    pub(super) fn tolerance(&self) -> Option<Tolerance> {
        let errors = ["relative_error", "absolute_error"].map(|key| &self.r#match["Float"][key]);
        let errors = errors.into_iter().filter_map(Value::as_f64);
        errors.reduce(f64::max).map(Tolerance)
    }
}

/// Where the suite's further tests have their `in` or their `out`.
pub(super) fn extension_folder(suite: &Contained, side: &str) -> Result<Contained> {
    Contained::found(&suite.with_extension(""))?.join(side)
}
