//! When a run counts as a failure.

use std::time::Duration;

use super::{Case, Examiner, Verdict};
use crate::error::Result;
use crate::problem::builtin::Limits;
use crate::run::{Bounds, End, Language, Outcome};

/// A slow or busy machine must not convict, so `time-limit` takes this many allowances.
pub(super) const CONVICTING_ALLOWANCES: u32 = 3;

/// Output beyond twice the right one's length that is still compared rather than cut off.
const SPARE_OUTPUT_BYTES: usize = 4 << 20;

/// What the judge allows one program.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Allowance {
    /// A command of unknown language gets the most lenient allowance.
    pub(super) fn new(limits: Limits, language: Option<Language>) -> Self {
        let (time, memory_bytes) = language
            .unwrap_or(Language::Python)
            .allowance(limits.time, limits.memory_bytes);
        Self { time, memory_bytes }
    }

    pub(super) fn convicting_time(self) -> Duration {
        self.time * CONVICTING_ALLOWANCES
    }

    pub(super) fn bounds(self, time: Duration, cases: &[Case]) -> Bounds {
        let longest = cases
            .iter()
            .map(|case| case.expected.len())
            .max()
            .unwrap_or(0);
        Bounds {
            time,
            memory_bytes: self.memory_bytes,
            output_bytes: SPARE_OUTPUT_BYTES + 2 * longest,
        }
    }
}

pub(super) fn judge(
    outcome: &Outcome,
    case: &Case,
    bounds: Bounds,
    examiner: &mut dyn Examiner,
) -> Result<Verdict> {
    Ok(match outcome.end {
        End::OutOfMemory => Verdict::MemoryLimit,
        _ if outcome.peak_memory_bytes > bounds.memory_bytes => Verdict::MemoryLimit,
        End::OutOfTime => Verdict::TimeLimit,
        End::TooMuchOutput => Verdict::OutputLimit,
        End::Exited(0) => {
            if same_tokens(&outcome.stdout, case.expected.as_bytes())
                || examiner.accepts(case, &outcome.stdout)?
            {
                Verdict::NoneFound
            } else {
                Verdict::WrongAnswer
            }
        }
        End::Exited(_) | End::Signaled(_) => Verdict::RuntimeError,
    })
}

/// Whitespace does not matter, letter case does.
pub(crate) fn same_tokens(left: &[u8], right: &[u8]) -> bool {
    left == right || tokens(left).eq(tokens(right))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use super::same_tokens;

    #[test]
    fn outputs_are_compared_token_by_token() {
        assert!(same_tokens(b"1\n2\n", b" 1 \t2\r\n\r\n"));
        assert!(!same_tokens(b"1\n2\n", b"12\n"));
        assert!(!same_tokens(b"1\n", b"1\n1\n"));
        assert!(!same_tokens(b"1\n", b""));
        assert!(!same_tokens(b"IMPOSSIBLE\n", b"Impossible\n"));
    }
}
