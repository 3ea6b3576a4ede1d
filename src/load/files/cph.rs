//! The JSON that Competitive Companion sends, and that the editor extension Competitive Programming
//! Helper (CPH) keeps in `.prob` files.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::strict::Strict;
use super::test_files::{MAX_INPUT_BYTES, Test};
use crate::error::{Error, Result};
use crate::files::{self, Contained, MEGABYTE};
use crate::findings::Trust;
use crate::home::write_atomically;
use crate::load::{Manifest, ProgramFile, Protocol};
use crate::run::{Language, OnlineJudge};
use crate::spec::regex;

/// The milliseconds and megabytes of a record that was made in the editor, until the user changes them.
const PLACEHOLDER_LIMITS: (f64, f64) = (3000.0, 1024.0);

pub(super) const EXTENSION: &str = "prob";
/// `input` and `output` may name files, which a solution gets under any name that it opens.
const HARMLESS: &str = "name group testType input output languages batch tests.id";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record {
    url: String,
    interactive: bool,
    /// Made in the editor.
    local: bool,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    src_path: PathBuf,
    custom_checker_path: Option<PathBuf>,
    tests: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Case {
    input: String,
    output: String,
    #[serde(rename = "savedByBanrye")]
    is_saved: bool,
}

impl Record {
    pub(super) fn read(path: &Contained) -> Result<Self> {
        parse::<Strict<Self>>(path)?.accept(path, HARMLESS)
    }

    /// The extension leaves a blank test in a new problem, and a blank output where none was typed.
    pub(super) fn tests(&self, path: &Contained) -> Vec<Test> {
        let is_blank = |text: &str| text.trim().is_empty();
        let tests = (1..).zip(&self.tests);
        let tests = tests.filter(|(_, test)| !(is_blank(&test.input) && is_blank(&test.output)));
        // An interactive problem's samples are dialogues, and not hidden inputs.
        let tests = tests.filter(|(_, test)| test.is_saved || !self.interactive);
        let test = |(number, case): (usize, &Case)| {
            let answer = Some(case.output.as_str()).filter(|output| !is_blank(output));
            let mut test = Test::within(path, format!("TC {number}"), &case.input, answer);
            (test.is_saved, test.is_sample) = (case.is_saved, test.is_sample && !case.is_saved);
            test
        };
        tests.map(test).collect()
    }

    /// Adds what the record states, where the problem has nothing of its own.
    pub(super) fn add_rules(&self, path: &Path, manifest: &mut Manifest) -> Result<()> {
        if self.interactive && manifest.interactor.is_none() {
            return Err(super::interactive(path));
        }
        let limits = self.time_limit.zip(self.memory_limit);
        let has_placeholders = self.local && limits == Some(PLACEHOLDER_LIMITS);
        if manifest.metadata.is_none() && !has_placeholders {
            manifest.time_limit = self
                .time_limit
                .and_then(|it| super::stated_seconds(it / 1000.0));
            let megabytes = self.memory_limit.filter(|&limit| limit >= 1.0);
            manifest.memory_limit_bytes = megabytes.map(|it| (it as u64).saturating_mul(MEGABYTE));
            manifest.judge = OnlineJudge::named_in(&self.url).unwrap_or(manifest.judge);
        }
        let script = self
            .custom_checker_path
            .as_ref()
            .filter(|it| *it != Path::new(""));
        if let Some(script) = script.filter(|_| manifest.checker.is_none()) {
            // A relative path starts in some folder above the record. CPH leaves that to the editor.
            let path = files::located(path);
            let mut folders = path.ancestors().skip(1);
            let folder = folders.find(|folder| folder.join(script).is_file());
            let folder = folder.ok_or_else(|| {
                let (path, script) = (path.display(), script.display());
                Error::Usage(tr!(
                    "{path} has the customCheckerPath {script}, and there is no such file; correct it, or give --checker",
                    "{path}의 customCheckerPath인 {script} 파일이 없습니다. 경로를 고치거나 --checker를 주세요"
                ))
            })?;
            manifest.checker = Some(ProgramFile {
                language: Some(Language::Python),
                protocol: Protocol::Cph,
                ..ProgramFile::new(Contained::named(folder).join(script)?, Trust::User)
            });
        }
        Ok(())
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

/// The file for this source, in `.cph` beside it or else where the workspace's settings say.
pub(super) fn record_of(source: &Path) -> Result<Option<Contained>> {
    let beside = Contained::found(&source.with_file_name(".cph"))?;
    if let Some(record) = records_in(&beside, source)?.pop() {
        return Ok(Some(record.0));
    }
    let Some(shared) = save_location(source) else {
        return Ok(None);
    };
    // That folder also has the records of other sources with the same name.
    let mut records = records_in(&shared, source)?;
    records.retain(|(_, owner)| files::is_same_file(owner, source) || !owner.exists());
    Ok(records.pop().map(|record| record.0))
}

/// Each record with the source that it names. Its file name has a hash of that path, so a folder that
/// has moved holds several. The last is the one for the present path, or else the newest.
fn records_in(folder: &Contained, source: &Path) -> Result<Vec<(Contained, PathBuf)>> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let is_for_source = |file: &String| {
        let hash = file.strip_prefix(&format!(".{name}_"));
        let hash = hash.and_then(|rest| rest.strip_suffix(EXTENSION)?.strip_suffix('.'));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut records = Vec::new();
    for name in entries
        .flat_map(|entry| entry.file_name().into_string())
        .filter(is_for_source)
    {
        let path = folder.join(name)?;
        let owner = parse(&path).map(|it: Record| it.src_path);
        records.push((path, owner.unwrap_or_default()));
    }
    records.sort_by_cached_key(|(path, owner)| {
        let modified = path.metadata().and_then(|it| it.modified());
        (files::is_same_file(owner, source), modified.ok())
    });
    Ok(records)
}

/// The folder that `cph.general.saveLocation` names in the nearest `.vscode/settings.json`.
fn save_location(source: &Path) -> Option<Contained> {
    // The file may have comments and trailing commas, so it is no JSON.
    let setting = regex!(r#"(?m)(?:^|[{{,])\s*"cph\.general\.saveLocation"\s*:\s*"([^"]+)""#);
    let source = files::located(source);
    let mut folders = source.ancestors().skip(1);
    let workspace =
        Contained::named(folders.find(|it| it.join(".vscode/settings.json").is_file())?);
    let settings = workspace
        .join(".vscode")
        .and_then(|it| it.join("settings.json"));
    let text = settings.and_then(|it| it.read_text(MEGABYTE)).ok()?;
    // It may lie anywhere, since only this source's own record is read from it.
    let location = &setting.captures(&text)?[1];
    Some(Contained::named(&Path::join(&workspace, location)))
}

/// Adds a test, and keeps every other field as it is.
pub(super) fn append(path: &Contained, input: &str, answer: &str) -> Result<()> {
    let mut record: Value = parse(path)?;
    let tests = record.get_mut("tests").and_then(Value::as_array_mut);
    let tests = tests.ok_or_else(|| not_a_record(path, "`tests`"))?;
    let last_id = tests.iter().filter_map(|test| test["id"].as_u64()).max();
    let id = last_id.map_or(0, |id| id.saturating_add(1));
    tests.push(json!({"id": id, "input": input, "output": answer, "savedByBanrye": true}));
    write_atomically(path, record.to_string().as_bytes())
}
