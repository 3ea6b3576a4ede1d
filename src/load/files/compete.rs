//! The `testcases/NAME.yml` files of cargo-compete.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::strict::{self, unsupported};
use super::test_files::{MAX_INPUT_BYTES, Test};
use crate::error::Result;
use crate::files::{Contained, folder_of};
use crate::load::Manifest;
use crate::run::OnlineJudge;

pub(super) const EXTENSION: &str = "yml";

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Suite {
    r#type: Option<String>,
    /// Such as `2s 500ms`.
    timelimit: Option<String>,
    r#match: Value,
    cases: Vec<Case>,
    extend: Vec<Extension>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
}

/// Further tests in files. `in` and `out` are patterns under `path`, such as `/in/*.txt`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extension {
    r#type: String,
    path: String,
    r#in: String,
    out: String,
}

impl Suite {
    pub(super) fn read(path: &Contained) -> Result<Self> {
        let suite: Self = strict::read_yaml(path, MAX_INPUT_BYTES, "extend.problem")?;
        match suite.r#type.as_deref() {
            None | Some("Batch" | "Interactive") => Ok(suite),
            Some(other) => Err(unsupported(path, &format!("type: {other}"))),
        }
    }

    /// Its own cases, those that `extend` names, and those that banrye has saved.
    pub(super) fn tests(&self, path: &Contained) -> Result<Vec<Test>> {
        let own = (1..).zip(&self.cases).map(|(number, case): (usize, _)| {
            let name = case.name.clone().unwrap_or_else(|| number.to_string());
            Test::within(path, name, &case.r#in, case.out.as_deref())
        });
        let mut tests = Vec::from_iter(own);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut patterns = vec![["in", "out"].map(|side| format!("{stem}/{side}/*.txt"))];
        for more in &self.extend {
            match more.r#type.as_str() {
                "Text" => {
                    patterns.push([&more.r#in, &more.out].map(|it| format!("{}/{it}", more.path)))
                }
                // They are in cargo-compete's own cache, once it has been told to download them.
                "SystemTestCases" => {}
                other => return Err(unsupported(path, &format!("extend.type: {other}"))),
            }
        }
        let mut seen = BTreeSet::new();
        for [input, answer] in &patterns {
            let (input, answer) = (Pattern::new(path, input)?, Pattern::new(path, answer)?);
            let names = input
                .folder
                .is_dir()
                .then(|| input.folder.list())
                .transpose()?;
            for name in names.iter().flat_map(|listing| &listing.files) {
                let file = input.folder.join(name)?;
                let stem = name
                    .strip_prefix(input.start)
                    .and_then(|it| it.strip_suffix(input.end));
                if let Some(stem) = stem.filter(|_| seen.insert(crate::files::located(&file))) {
                    let answer = answer
                        .folder
                        .join([answer.start, stem, answer.end].concat())?;
                    tests.push(Test::new(
                        file,
                        Some(answer).filter(|it| it.is_file()),
                        false,
                    )?);
                }
            }
        }
        Ok(tests)
    }

    /// Adds what the suite states, where the problem has nothing of its own.
    pub(super) fn add_rules(&self, path: &Path, manifest: &mut Manifest) -> Result<()> {
        if self.r#type.as_deref() == Some("Interactive") && manifest.interactor.is_none() {
            return Err(super::interactive(path));
        }
        let seconds = |part: &str| match part.strip_suffix("ms") {
            Some(number) => Some(number.parse::<f64>().ok()? / 1000.0),
            None => part.strip_suffix('s')?.parse().ok(),
        };
        let parse = |text: &String| -> Result<Duration> {
            let sum = text.split_whitespace().map(seconds).sum::<Option<f64>>();
            (sum.and_then(super::stated_seconds))
                .ok_or_else(|| unsupported(path, &format!("timelimit: {text}")))
        };
        manifest.time_limit =
            manifest
                .time_limit
                .or(self.timelimit.as_ref().map(parse).transpose()?);
        let errors = ["relative_error", "absolute_error"].map(|key| &self.r#match["Float"][key]);
        manifest.tolerance = errors.iter().filter_map(|it| it.as_f64()).reduce(f64::max);
        manifest.judge = OnlineJudge::Atcoder;
        let first_key = self.r#match.as_mapping().and_then(|it| it.keys().next());
        match first_key.unwrap_or(&self.r#match).as_str() {
            _ if self.r#match.is_null() || manifest.checker.is_some() => Ok(()),
            Some("Lines" | "SplitWhitespace" | "Exact" | "Float") => Ok(()),
            // A checker is a shell command, which `--checker` can stand in for.
            other => Err(unsupported(
                path,
                &format!("match: {}", other.unwrap_or("?")),
            )),
        }
    }
}

/// Files whose names have this start and this end.
struct Pattern<'a> {
    folder: Contained,
    start: &'a str,
    end: &'a str,
}

impl<'a> Pattern<'a> {
    fn new(suite: &Path, text: &'a str) -> Result<Self> {
        let (folder, name) = text.rsplit_once('/').unwrap_or(("", text));
        let is_simple = text.matches(['*', '?', '[', '{']).count() == 1;
        let parts = name.split_once('*').filter(|_| is_simple);
        let (start, end) = parts.ok_or_else(|| unsupported(suite, text))?;
        let folder = Contained::named(folder_of(suite)).join(Path::new(folder).components())?;
        Ok(Self { folder, start, end })
    }
}

/// Where the suite's saved tests have their `in` or their `out`.
pub(super) fn extension_folder(suite: &Contained, side: &str) -> Result<Contained> {
    Contained::found(&suite.with_extension(""))?.join(side)
}
