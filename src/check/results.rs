//! The result of a run. Its JSON form is a promise: add fields, never change them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Shard;
use super::matrix::{InputId, ProblemRecord, Trials};
use super::spool::{Slot, Spool};
use crate::error::Result;
use crate::findings::{Facts, Findings, Verdict, Warning};
use crate::load::identify::Confidence;

pub(crate) struct Results {
    pub run: RunInfo,
    pub skipped: BTreeMap<Skip, usize>,
    /// By the key that their solutions have as `problem_key`.
    pub problems: BTreeMap<String, ProblemRecord>,
    /// What the user should know, about the run as a whole.
    pub notes: Vec<String>,
    /// About the problems, by their names.
    pub warnings: Vec<(String, Warning)>,
    /// How many counterexamples this run added to the corpus.
    pub saved: usize,
    /// The ids of the warnings that no report shows.
    pub muted: Vec<String>,
    pub(super) rows: Vec<Row>,
    pub(super) spool: Spool,
}

/// What all shards of a run have in common, and which of them this is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunInfo {
    /// Stands for the version, the budget, and every solution's name and content.
    pub id: String,
    pub version: String,
    pub shard: Shard,
    /// How many files all shards together had to look at.
    pub files: usize,
    pub budget: Budget,
    pub corpus: Option<String>,
}

/// What each solution's own hunt may spend.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Budget {
    pub seed: u64,
    pub cases: Option<u64>,
    pub seconds: Option<f64>,
    /// The user has set neither of those, so a solution that is slow to start may get fewer cases.
    pub is_default: bool,
    pub max_size: Option<usize>,
    pub fresh_process: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub strict_time: bool,
}

/// Why a file or folder was passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skip {
    OtherProblem,
    Unrecognized,
    NotSource,
    Helper,
    Ignored,
}

/// What `check` knows of a file, beyond what a hunt does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FileInfo {
    #[serde(skip)]
    pub(super) path: PathBuf,
    /// How sure its problem is, unless that is certain.
    #[serde(skip)]
    pub(super) confidence: Option<Confidence>,
    /// The name itself, where it is not UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file_bytes: Option<Vec<u8>>,
    pub(super) source_digest: String,
    /// A key of [`Results::problems`].
    #[serde(rename = "task")]
    pub problem_key: Option<String>,
    pub expected_verdict: Option<Verdict>,
    /// A package's submission that ought to fail passes all of the package's tests.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub missed_by_tests: bool,
    /// What a package expects of this submission and does not get, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmet_requirement: Option<String>,
    /// A package's limit, which holds without any margin.
    #[serde(skip)]
    pub(super) time_limit: Option<Duration>,
    /// Its own hunt is from an earlier run.
    pub cached: bool,
    /// The id of the shared input that it failed on, after passing its own hunt.
    #[serde(rename = "fell_to")]
    pub failed_on: Option<String>,
    /// The first file by name that has the same content and problem.
    #[serde(default)]
    pub copy_of: Option<String>,
}

impl FileInfo {
    pub(super) fn new(path: PathBuf) -> Self {
        let file_bytes = path
            .to_str()
            .is_none()
            .then(|| path.as_os_str().as_encoded_bytes().to_vec());
        Self {
            path,
            file_bytes,
            ..Self::default()
        }
    }

    pub(crate) fn file(&self) -> String {
        path_text(&self.path)
    }

    /// Fills in what a report leaves out.
    pub(super) fn locate(&mut self, file: &str) {
        self.path = self
            .file_bytes
            .clone()
            .map_or_else(|| file.into(), OsString::from_vec)
            .into();
    }
}

/// A path as text, with `\xNN` for each byte that is not UTF-8, so that two names stay two.
pub(super) fn path_text(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        let _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// A verdict, held against what the settings expect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    Fails,
    /// It should fail, and does not, or fails in another way.
    Unexpected,
    NotJudged,
    Undecided,
    FailsAsExpected,
    Passes,
}

impl Standing {
    pub(crate) fn needs_attention(self) -> bool {
        self < Self::FailsAsExpected
    }
}

/// One object of the report's `solutions`.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Solution<F = Findings> {
    #[serde(flatten)]
    pub findings: F,
    pub standing: Standing,
    #[serde(flatten)]
    pub info: FileInfo,
    pub trials: Trials,
}

/// What stays in memory of a solution.
pub(super) struct Row {
    pub info: FileInfo,
    pub verdict: Verdict,
    pub suspected: Option<Verdict>,
    pub near_limit: Option<NearLimit>,
    /// The input to try on the others.
    pub counterexample: Option<InputId>,
    pub findings: Slot<Findings>,
    pub trials: Slot<Trials>,
}

impl Row {
    pub(super) fn new(info: FileInfo, mut findings: Findings, spool: &Spool) -> Result<Self> {
        findings.facts.file = info.file();
        Ok(Self {
            info,
            verdict: findings.facts.verdict,
            suspected: findings.facts.suspected,
            near_limit: NearLimit::of(&findings.facts),
            counterexample: findings.legal_counterexample().map(InputId::of),
            findings: spool.put(&findings)?,
            trials: spool.put(&Trials::new())?,
        })
    }

    pub(super) fn replace(&mut self, findings: Findings, spool: &Spool) -> Result<()> {
        let mut new = Self::new(self.info.clone(), findings, spool)?;
        std::mem::swap(&mut new.trials, &mut self.trials);
        *self = new;
        Ok(())
    }

    fn standing(&self) -> Standing {
        let shown = self.suspected.unwrap_or(self.verdict);
        match (self.verdict, self.info.expected_verdict) {
            (Verdict::Error, _) => Standing::NotJudged,
            _ if self.info.missed_by_tests || self.info.unmet_requirement.is_some() => {
                Standing::Unexpected
            }
            (_, Some(expected)) if shown == expected => Standing::FailsAsExpected,
            (Verdict::Undecided, _) => Standing::Undecided,
            (_, Some(_)) => Standing::Unexpected,
            (Verdict::NoneFound, None) => Standing::Passes,
            (_, None) => Standing::Fails,
        }
    }

    /// It has not been proved wrong, so a shared input may yet do that.
    pub(super) fn is_unrefuted(&self) -> bool {
        matches!(self.verdict, Verdict::NoneFound | Verdict::Undecided)
    }
}

impl Results {
    pub(super) fn new(run: RunInfo, spool: Spool) -> Self {
        Self {
            run,
            skipped: BTreeMap::new(),
            problems: BTreeMap::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            saved: 0,
            muted: Vec::new(),
            rows: Vec::new(),
            spool,
        }
    }

    pub(super) fn finish(&mut self, note: Option<String>) {
        self.rows.sort_by_cached_key(|row| row.info.file());
        let mut originals = BTreeMap::new();
        for Row { info, .. } in &mut self.rows {
            let Some(problem_key) = &info.problem_key else {
                continue;
            };
            let key = (&info.source_digest, problem_key);
            let original = *originals.entry(key).or_insert(&info.path);
            info.copy_of = (*original != info.path).then(|| path_text(original));
        }
        self.notes.extend(note);
        let mut seen = std::collections::HashSet::new();
        self.notes.retain(|note| seen.insert(note.clone()));
    }

    /// Sorted by file, and read from disk one at a time.
    pub(crate) fn solutions(&self) -> impl Iterator<Item = io::Result<Solution>> {
        self.solutions_where(|_, _| true)
    }

    pub(crate) fn solutions_where(
        &self,
        wanted: impl Fn(Standing, &FileInfo) -> bool,
    ) -> impl Iterator<Item = io::Result<Solution>> {
        let rows = (self.rows.iter()).filter(move |row| wanted(row.standing(), &row.info));
        rows.map(|row| self.solution(row))
    }

    /// What needs attention first, then what is near a limit.
    pub(crate) fn ranked(
        &self,
        wanted: impl Fn(Standing, Option<NearLimit>, &FileInfo) -> bool,
    ) -> impl Iterator<Item = io::Result<Solution>> {
        let rows = self.rows.iter();
        let mut rows: Vec<&Row> = rows
            .filter(|row| wanted(row.standing(), row.near_limit, &row.info))
            .collect();
        rows.sort_by_key(|row| {
            let standing = row.standing();
            (
                !standing.needs_attention(),
                standing == Standing::FailsAsExpected,
                standing,
                row.near_limit.is_none(),
                row.near_limit,
            )
        });
        rows.into_iter().map(|row| self.solution(row))
    }

    /// What is known of each solution without reading it from disk.
    pub(crate) fn outline(&self) -> impl Iterator<Item = (Standing, Option<NearLimit>, &FileInfo)> {
        self.rows
            .iter()
            .map(|row| (row.standing(), row.near_limit, &row.info))
    }

    fn solution(&self, row: &Row) -> io::Result<Solution> {
        let mut findings: Findings = self.spool.read(&row.findings)?;
        // The reason for `error` is a warning too, and must stay.
        findings
            .warnings
            .retain(|it| row.verdict == Verdict::Error || !self.mutes(it));
        Ok(Solution {
            findings,
            standing: row.standing(),
            info: row.info.clone(),
            trials: self.spool.read(&row.trials)?,
        })
    }

    pub(crate) fn mutes(&self, warning: &Warning) -> bool {
        self.muted.iter().any(|id| id == warning.id())
    }

    pub(crate) fn counts(&self) -> BTreeMap<Standing, usize> {
        let mut counts = BTreeMap::new();
        for row in &self.rows {
            *counts.entry(row.standing()).or_default() += 1;
        }
        counts
    }

    /// The standing of the whole run. A solution whose answers nothing could check makes it
    /// undecided only if no other's were checked.
    pub(crate) fn standing(&self) -> Standing {
        let is_unchecked =
            |row: &&Row| row.verdict == Verdict::Undecided && row.suspected.is_none();
        let checked = self.rows.iter().filter(|row| !is_unchecked(row));
        match checked.map(Row::standing).min() {
            _ if self.problems.values().any(|it| it.has_illegal_tests) => Standing::Fails,
            Some(worst) => worst,
            None if self.rows.is_empty() => Standing::Passes,
            None => Standing::Undecided,
        }
    }

    pub(crate) fn cached(&self) -> usize {
        self.rows.iter().filter(|row| row.info.cached).count()
    }

    /// Each copy with its original.
    pub(crate) fn copies(&self) -> impl Iterator<Item = (String, &str)> {
        (self.rows.iter()).filter_map(|row| Some((row.info.file(), row.info.copy_of.as_deref()?)))
    }

    /// One shard of several may be empty without fault.
    pub(crate) fn found_nothing_to_check(&self) -> bool {
        self.run.files == 0 || self.run.shard == Shard::WHOLE && self.rows.is_empty()
    }

    pub(crate) fn problem_of(&self, info: &FileInfo) -> Option<&ProblemRecord> {
        self.problems.get(info.problem_key.as_ref()?)
    }
}

/// From this share of a limit on, a slower judge or a harder input may well pass it.
const NEAR: f64 = 0.7;

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NearLimit {
    OverTime,
    NearTime,
    NearMemory,
}

impl NearLimit {
    pub(crate) fn of(facts: &Facts) -> Option<Self> {
        let share = |used: Option<f64>, limit: Option<f64>| {
            used.zip(limit).map_or(0.0, |(used, limit)| used / limit)
        };
        let as_float = |bytes: Option<u64>| bytes.map(|bytes| bytes as f64);
        let time = share(facts.peak_cpu_seconds, facts.time_limit_seconds);
        let memory = share(
            as_float(facts.peak_memory_bytes),
            as_float(facts.memory_limit_bytes),
        );
        match facts.verdict {
            Verdict::NoneFound if time > 1.0 => Some(Self::OverTime),
            Verdict::NoneFound if time >= NEAR => Some(Self::NearTime),
            Verdict::NoneFound if memory >= NEAR => Some(Self::NearMemory),
            _ => None,
        }
    }
}
