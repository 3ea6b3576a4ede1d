//! What the threads of one hunt share. It ends with the hunt, so no finding depends on another.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::effort::Effort;
use super::reach::Reach;
use super::{Observer, Options};
use crate::error::Result;
use crate::executor::Outcome;
use crate::findings::{Fault, FaultKind, Origin, Role, Warning};
use crate::problem::{Case, Problem};

/// CPU time after which a run on a small input is first taken to hang.
const FIRST_TIMEOUT: Duration = Duration::from_millis(200);
/// Beyond this, distinct inputs are not counted.
const MAX_DISTINCT: usize = 1 << 17;

pub(super) struct Context<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub progress: Observer<'a>,
    /// A generator has made an illegal input, so its others are validated before they are run.
    pub doubts_generators: AtomicBool,
    /// Whether any generated input has been usable since the generators were last doubted.
    pub has_generated: AtomicBool,
    pub answered: AtomicU64,
    pub unanswered: AtomicU64,
    hasher: RandomState,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub reach: Reach,
    pub warnings: Vec<Warning>,
    /// How long a fast run on a small input is waited for.
    pub timeout: Duration,
    pub peaks: Peaks,
    seen: HashSet<u64>,
}

/// The most that any one fresh process took.
#[derive(Default)]
pub(super) struct Peaks {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
    /// The lines and words of the input that took `cpu_time`.
    pub slowest_input: (usize, usize),
}

impl State {
    pub(super) fn distinct_cases(&self) -> Option<u64> {
        (self.seen.len() < MAX_DISTINCT).then_some(self.seen.len() as u64)
    }
}

impl<'a> Context<'a> {
    pub(super) fn new(problem: &'a Problem, options: &'a Options, progress: Observer<'a>) -> Self {
        Self {
            problem,
            options,
            progress,
            doubts_generators: AtomicBool::new(false),
            has_generated: AtomicBool::new(false),
            answered: AtomicU64::new(0),
            unanswered: AtomicU64::new(0),
            hasher: RandomState::new(),
            state: Mutex::new(State {
                timeout: FIRST_TIMEOUT,
                ..State::default()
            }),
        }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.options.interrupted.load(Relaxed)
    }

    pub(super) fn effort(&self, budget: Duration) -> Effort {
        Effort::new(
            budget,
            self.options.cases.is_some() || self.options.time.is_none(),
        )
    }

    /// Keeps the first warning of each kind.
    pub(super) fn warn(&self, warning: Warning) {
        let warnings = &mut self.state().warnings;
        if warnings.iter().all(|earlier| earlier.id() != warning.id()) {
            warnings.push(warning);
        }
    }

    /// Gives up a legal input for a fault of the problem's own programs, or ends the hunt if that
    /// program has to be right.
    pub(super) fn skip(&self, fault: Fault) -> Result<()> {
        if fault.kind == FaultKind::RejectsInput && !self.doubts_generators.swap(true, Relaxed) {
            self.has_generated.store(false, Relaxed);
        }
        if is_fatal(&fault) {
            return Err(fault.into());
        }
        self.warn(Warning::InputsSkipped(fault));
        Ok(())
    }

    pub(super) fn note_tried(&self, cases: &[Case]) {
        let answered = cases.iter().filter(|case| case.expected.is_some()).count();
        self.answered.fetch_add(answered as u64, Relaxed);
        self.unanswered
            .fetch_add((cases.len() - answered) as u64, Relaxed);
        let seen = &mut self.state().seen;
        if seen.len() < MAX_DISTINCT {
            seen.extend(cases.iter().map(|case| self.hasher.hash_one(case.text())));
        }
    }

    pub(super) fn note_fresh_run(&self, input: &str, outcome: &Outcome) {
        let peaks = &mut self.state().peaks;
        peaks.memory_bytes = peaks.memory_bytes.max(outcome.peak_memory_bytes);
        if outcome.cpu_time > peaks.cpu_time {
            peaks.cpu_time = outcome.cpu_time;
            peaks.slowest_input = (
                input.lines().count(),
                input.split_ascii_whitespace().count(),
            );
        }
    }
}

pub(super) fn is_fatal(fault: &Fault) -> bool {
    match (&fault.kind, &fault.origin) {
        (FaultKind::RejectsInput, Origin::Generator { in_folder, .. }) => !in_folder,
        (FaultKind::RejectsInput, _) => false,
        // A spec may lack a guarantee that the brute force relies on.
        (FaultKind::Failed(_), Origin::Made) if fault.program.role == Role::BruteForce => false,
        _ => !fault.program.in_folder,
    }
}
