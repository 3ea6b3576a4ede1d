//! Findings as a JSON report holds them, with their words.

use serde::{Deserialize, Serialize};

use super::{Detail, Diagnosis, Doubt, Facts, Findings, Warning, WordedDoubt};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(flatten)]
    pub facts: Facts,
    #[serde(default)]
    pub doubts: Vec<WordedDoubt>,
    pub diagnosis: Option<WordedDiagnosis>,
    pub detail: Option<String>,
    pub warnings: Vec<String>,
    /// Reports of 0.1.0 have none.
    #[serde(default)]
    pub warning_ids: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordedDiagnosis {
    pub id: String,
    pub text: String,
}

/// A saved report keeps the words that it was saved with.
impl From<Record> for Findings {
    fn from(record: Record) -> Self {
        let mut ids = record.warning_ids.into_iter();
        let warning = |text| Warning::Saved {
            id: ids.next().unwrap_or_else(|| "other".to_owned()),
            text,
        };
        Self {
            facts: record.facts,
            doubts: record.doubts.into_iter().map(Doubt::Saved).collect(),
            diagnoses: Vec::from_iter(record.diagnosis.map(Diagnosis::Saved)),
            details: Vec::from_iter(record.detail.map(Detail::Saved)),
            warnings: record.warnings.into_iter().map(warning).collect(),
        }
    }
}
