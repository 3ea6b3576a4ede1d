//! A problem folder's `metadata.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::Result;
use crate::files::Contained;
use crate::findings::folder_warning::FolderWarning;

/// In order of preference.
pub(super) const FILE_NAMES: [&str; 2] = ["metadata.yaml", "metadata.yml"];
const KEYS: [&str; 8] = [
    "title",
    "externalLink",
    "authors",
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
    "codes",
];
pub(super) const MAX_YAML_BYTES: u64 = 256 << 10;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    title: Option<serde_norway::Value>,
    external_link: Option<serde_norway::Value>,
    /// 0 if not stated.
    pub time_limit_ms: u32,
    /// 0 if not stated.
    pub memory_limit_mb: u32,
    pub is_special_judge: Option<bool>,
    pub output_only: bool,
    /// Language tags by file name.
    pub codes: BTreeMap<String, String>,
}

impl Metadata {
    pub(super) fn read(path: &Contained) -> Result<(Self, Vec<FolderWarning>)> {
        let (metadata, file) = (path.read_yaml(MAX_YAML_BYTES)?, path.display().to_string());
        let keys: BTreeMap<String, IgnoredAny> = path.read_yaml(MAX_YAML_BYTES)?;
        let warnings = (keys.into_keys())
            .filter(|key| !KEYS.contains(&key.as_str()))
            .map(|key| FolderWarning::UnknownKey {
                file: file.clone(),
                suggestion: nearest_key(&key).map(str::to_owned),
                key,
            });
        Ok((metadata, warnings.collect()))
    }

    pub(super) fn title(&self) -> Option<String> {
        match self.title.as_ref()? {
            serde_norway::Value::String(title) => Some(title.clone()),
            serde_norway::Value::Number(title) => Some(title.to_string()),
            _ => None,
        }
    }

    pub(super) fn link(&self) -> Option<&str> {
        self.external_link.as_ref()?.as_str()
    }

    pub(super) fn links_to_baekjoon(&self) -> bool {
        self.link()
            .is_some_and(|link| link.contains("acmicpc.net/"))
    }
}

fn nearest_key(key: &str) -> Option<&'static str> {
    let key = key.to_lowercase();
    let similarity = |known: &str| strsim::jaro_winkler(&key, &known.to_lowercase());
    KEYS.into_iter()
        .max_by(|left, right| similarity(left).total_cmp(&similarity(right)))
        .filter(|nearest| similarity(nearest) > 0.8)
}

/// The title of the problem in a folder, if its metadata can be read and has one.
pub(crate) fn title_of(folder: &Path) -> Option<String> {
    let folder = Contained::named(folder);
    let mut paths = FILE_NAMES.iter().flat_map(|name| folder.join(name));
    let (metadata, _) = Metadata::read(&paths.find(|path| path.exists())?).ok()?;
    metadata.title()
}
