//! Solutions against shared inputs, as a report holds them. The JSON names are a promise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cache::Key;
use crate::findings::Verdict;
use crate::load::ProblemRef;

/// A problem, with the inputs that its solutions have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProblemRecord {
    pub name: String,
    /// How a heading names it.
    pub title: Option<String>,
    pub link: Option<String>,
    /// It is a package, and its validators reject one of its tests.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_illegal_tests: bool,
    #[serde(rename = "subject")]
    pub reference: ProblemRef,
    pub inputs: Vec<SharedInput>,
}

/// One input of the matrix.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SharedInput {
    #[serde(flatten)]
    pub input: InputId,
    pub origin: SharedOrigin,
    /// The entry of a corpus, or the file whose counterexample it is.
    pub name: String,
    /// Left out if it is large.
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SharedOrigin {
    BuiltIn,
    Corpus,
    Found,
}

/// Names an input, and orders inputs the same way on every machine: the shortest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct InputId {
    pub bytes: usize,
    pub id: String,
}

impl InputId {
    pub(super) fn of(input: &str) -> Self {
        Self {
            bytes: input.len(),
            id: Key::of(input.as_bytes()).hex()[..16].to_owned(),
        }
    }
}

/// One solution on one input: the verdict, then microseconds of CPU and bytes of memory, which are
/// 0 where they were not measured. The verdict is `error` for an input that is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TrialResult(pub Verdict, pub u64, pub u64);

/// By the id of the input.
pub(super) type Trials = BTreeMap<String, TrialResult>;
