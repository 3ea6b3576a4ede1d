//! How close a solution that passed came to a limit.

use crate::findings::{Facts, Verdict};

/// From this share of a limit on, a slower judge or a harder input may well pass it.
const NEAR: f64 = 0.7;

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strain {
    OverTime,
    NearTime,
    NearMemory,
}

impl Strain {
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
