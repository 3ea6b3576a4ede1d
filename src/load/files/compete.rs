//! The `testcases/NAME.yml` files of cargo-compete.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::Tolerance;
use super::listing::Listing;
use super::test_files::{MAX_INPUT_BYTES, TestFile};
use crate::error::{Error, Result};
use crate::files;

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
    pub(super) fn read(path: &Path) -> Result<Self> {
        files::refuse_link_out(path)?;
        let text = files::read_text(path, MAX_INPUT_BYTES)?;
        let suite: Self = serde_norway::from_str(&text)
            .map_err(|cause| Error::Usage(format!("{}: {cause}", path.display())))?;
        if suite.r#type == "Interactive" {
            return Err(super::interactive(path));
        }
        Ok(suite)
    }

    /// Its own cases, then those in the folders that its template's `extend` names.
    pub(super) fn tests(&self, path: &Path) -> Result<Vec<TestFile>> {
        let own = (1..).zip(&self.cases).map(|(number, case): (usize, _)| {
            let name = case.name.clone().unwrap_or_else(|| number.to_string());
            TestFile::within(path, name, &case.r#in, case.out.as_deref())
        });
        let mut tests = Vec::from_iter(own);
        let inputs = path.with_extension("").join("in");
        if inputs.is_dir() {
            let listing = Listing::of(&inputs)?;
            for stem in (listing.files.iter()).filter_map(|name| name.strip_suffix(".txt")) {
                let answer = Some(extension_file(path, stem, "out")).filter(|it| it.is_file());
                answer.as_deref().map(files::refuse_link_out).transpose()?;
                let input = listing.path(&format!("{stem}.txt"))?;
                tests.push(TestFile::new(input, answer, false)?);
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

/// Where a further test of the suite has its `in` or its `out`.
pub(super) fn extension_file(suite: &Path, name: &str, side: &str) -> PathBuf {
    let folder = suite.with_extension("").join(side);
    folder.join(format!("{name}.txt"))
}
