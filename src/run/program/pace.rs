//! Telling a program that is slow on every input, as when it fills a large table first.

use std::time::Duration;

/// Well above the start of an interpreter.
const SLOW_RUN: Duration = Duration::from_millis(30);
/// About what it costs to start under another runtime.
const SWITCHING_TIME: Duration = Duration::from_millis(300);

/// What a program's runs have taken, on all threads.
#[derive(Default)]
pub(in crate::run) struct Pace {
    spent: Duration,
    has_run_fresh: bool,
    has_been_quick: bool,
    /// The faster runtime cannot run the program, or has given another result.
    pub keeps_its_runtime: bool,
}

impl Pace {
    pub(in crate::run) fn note_fresh(&mut self, cpu_time: Duration) {
        self.has_run_fresh = true;
        self.note(cpu_time, 1);
    }

    pub(in crate::run) fn note(&mut self, time: Duration, runs: usize) {
        self.spent += time;
        self.has_been_quick |= time < SLOW_RUN * runs as u32;
    }

    /// It takes a fresh process to tell, since a busy machine does not add to its CPU time.
    pub(in crate::run) fn needs_faster_runtime(&self) -> bool {
        self.has_run_fresh
            && self.spent >= SWITCHING_TIME
            && !(self.has_been_quick || self.keeps_its_runtime)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_was_never_quick_needs_a_faster_runtime() {
        let (mut pace, time) = (Pace::default(), Duration::from_millis(400));
        pace.note(time, 1);
        assert!(!pace.needs_faster_runtime(), "the machine may be busy");
        pace.note_fresh(time);
        assert!(pace.needs_faster_runtime());
        pace.note(time, 100);
        assert!(!pace.needs_faster_runtime());
    }
}
