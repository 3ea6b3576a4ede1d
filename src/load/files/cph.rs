//! The `.prob` files of the editor extension Competitive Programming Helper.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::test_files::{MAX_INPUT_BYTES, Test};
use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};
use crate::home::write_atomically;
use crate::run::OnlineJudge;

pub(super) const EXTENSION: &str = "prob";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record {
    url: String,
    interactive: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    src_path: PathBuf,
    tests: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    input: String,
    output: String,
}

impl Record {
    pub(super) fn read(path: &Contained) -> Result<Self> {
        let record: Self = parse(path)?;
        if record.interactive {
            return Err(super::interactive(path));
        }
        Ok(record)
    }

    /// The extension leaves a blank test in a new problem, and a blank output where none was typed.
    pub(super) fn tests(&self, path: &Contained) -> Vec<Test> {
        let is_blank = |text: &str| text.trim().is_empty();
        let tests = (1..).zip(&self.tests);
        let tests = tests.filter(|(_, test)| !(is_blank(&test.input) && is_blank(&test.output)));
        let test = |(number, Case { input, output }): (usize, &Case)| {
            let answer = Some(output.as_str()).filter(|output| !is_blank(output));
            Test::within(path, format!("TC {number}"), input, answer)
        };
        tests.map(test).collect()
    }

    pub(super) fn time_limit(&self) -> Option<Duration> {
        super::stated_seconds(self.time_limit? / 1000.0)
    }

    pub(super) fn memory_limit_bytes(&self) -> Option<u64> {
        let megabytes = self.memory_limit.filter(|&limit| limit >= 1.0)?;
        Some((megabytes as u64).saturating_mul(MEGABYTE))
    }

    pub(super) fn judge(&self) -> Option<OnlineJudge> {
        OnlineJudge::named_in(&self.url)
    }
}

fn parse<T: serde::de::DeserializeOwned>(path: &Contained) -> Result<T> {
    let text = path.read_text(MAX_INPUT_BYTES)?;
    serde_json::from_str(&text).map_err(|cause| not_a_record(path, &cause.to_string()))
}

fn not_a_record(path: &Path, cause: &str) -> Error {
    let path = path.display();
    Error::Usage(tr!(
        "{path} cannot be read as a CPH problem: {cause}",
        "{path}을(를) CPH 문제 파일로 읽을 수 없습니다: {cause}"
    ))
}

/// The file for this source. Its name has a hash of the source's path, so a folder that has moved
/// holds several: the one for the present path is taken, or else the newest.
pub(super) fn record_of(source: &Path) -> Result<Option<Contained>> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let is_for_source = |file: &String| {
        let hash = file.strip_prefix(&format!(".{name}_"));
        let hash = hash.and_then(|rest| rest.strip_suffix(EXTENSION)?.strip_suffix('.'));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let folder = Contained::found(&source.with_file_name(".cph"))?;
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = entries.flat_map(|entry| entry.file_name().into_string());
    let paths: Result<Vec<_>> = names
        .filter(is_for_source)
        .map(|name| folder.join(name))
        .collect();
    Ok(paths?.into_iter().max_by_key(|path| {
        let is_current =
            parse(path).is_ok_and(|it: Record| files::is_same_file(&it.src_path, source));
        (
            is_current,
            path.metadata().and_then(|it| it.modified()).ok(),
        )
    }))
}

/// Adds a test, and keeps every other field as it is.
pub(super) fn append(path: &Contained, input: &str, answer: &str) -> Result<()> {
    let mut record: Value = parse(path)?;
    let tests = record.get_mut("tests").and_then(Value::as_array_mut);
    let tests = tests.ok_or_else(|| not_a_record(path, "`tests`"))?;
    let last_id = tests.iter().filter_map(|test| test["id"].as_u64()).max();
    let id = last_id.map_or(0, |id| id.saturating_add(1));
    tests.push(json!({"id": id, "input": input, "output": answer}));
    write_atomically(path, record.to_string().as_bytes())
}
