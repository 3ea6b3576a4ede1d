//! Telling a program that is slow on every input, as when it fills a large table first, or on long ones.

use std::time::Duration;

/// Well above the start of an interpreter.
const SLOW_RUN: Duration = Duration::from_millis(30);
/// About what it costs to start under another runtime.
const SWITCHING_TIME: Duration = Duration::from_millis(300);

const SLOW_BATCH: Duration = Duration::from_millis(200);
/// On shorter inputs, a runtime that compiles has no time to warm up.
const MIN_LONG_BYTES: usize = 4096;

/// When a program's fast runs go to a faster runtime, such as PyPy. Like any fast runner, that is only
/// a filter: fresh processes keep the program's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FasterRuntime {
    Never,
    IfAlwaysSlow,
    /// Not for a solution, which may fail on long inputs under its own runtime alone.
    AlsoForLongInputs,
}

/// What a program's runs have taken, on all threads.
#[derive(Default)]
pub(in crate::run) struct Pace {
    spent: Duration,
    has_run_fresh: bool,
    has_been_quick: bool,
    /// The length of the shortest long input that has made a batch slow.
    slow_bytes: Option<usize>,
    /// The faster runtime cannot run the program, or has given another result.
    pub keeps_its_runtime: bool,
}

impl Pace {
    pub(in crate::run) fn note_fresh(&mut self, cpu_time: Duration) {
        self.has_run_fresh = true;
        self.note(cpu_time, 1);
    }

    /// `bytes` is the length of the batch's longest input.
    pub(in crate::run) fn note_batch(&mut self, time: Duration, runs: usize, bytes: usize) {
        self.note(time, runs);
        if time >= SLOW_BATCH
            && (MIN_LONG_BYTES..self.slow_bytes.unwrap_or(usize::MAX)).contains(&bytes)
        {
            self.slow_bytes = Some(bytes);
        }
    }

    fn note(&mut self, time: Duration, runs: usize) {
        self.spent += time;
        self.has_been_quick |= time < SLOW_RUN * runs as u32;
    }

    /// It takes a fresh process to tell, since a busy machine does not add to its CPU time.
    pub(in crate::run) fn is_always_slow(&self) -> bool {
        self.has_run_fresh && self.spent >= SWITCHING_TIME && !self.has_been_quick
    }

    /// For a batch whose longest input has this many bytes.
    pub(in crate::run) fn needs_faster_runtime(&self, when: FasterRuntime, bytes: usize) -> bool {
        let is_long = self.slow_bytes.is_some_and(|it| bytes >= it);
        !self.keeps_its_runtime
            && match when {
                FasterRuntime::Never => false,
                FasterRuntime::IfAlwaysSlow => self.is_always_slow(),
                FasterRuntime::AlsoForLongInputs => self.is_always_slow() || is_long,
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_was_quick_once_needs_a_faster_runtime_only_for_long_inputs() {
        let (mut pace, time) = (Pace::default(), Duration::from_millis(400));
        pace.note_batch(time, 1, 50_000);
        assert!(!pace.is_always_slow(), "the machine may be busy");
        pace.note_fresh(time);
        assert!(pace.needs_faster_runtime(FasterRuntime::IfAlwaysSlow, 9));
        pace.note_batch(time, 100, 90_000);
        assert!(!pace.needs_faster_runtime(FasterRuntime::IfAlwaysSlow, 50_000));
        assert!(pace.needs_faster_runtime(FasterRuntime::AlsoForLongInputs, 50_000));
        assert!(!pace.needs_faster_runtime(FasterRuntime::AlsoForLongInputs, 9_000));
    }
}
