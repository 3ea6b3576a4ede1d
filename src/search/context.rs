//! What the threads of one hunt share. It ends with the hunt, so no finding depends on another.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::growth::Growth;
use super::outcome::Comparisons;
use super::reach::Reach;
use super::worker::Candidate;
use super::{Observer, Options};
use crate::effort::Effort;
use crate::error::Result;
use crate::executor::Outcome;
use crate::findings::{Exhausted, Fault, FaultKind, Origin, Role, Trust, Warning};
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
    pub started: Instant,
    hasher: RandomState,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// The inputs that are too slow for the oracle.
    pub reach: Reach,
    /// The inputs like those that have been set aside as too slow for the solution.
    pub set_aside: Reach,
    /// The number of the input at the limits that the failure in hand began with.
    pub failing_shape: Option<u64>,
    /// What smaller inputs of that shape have taken.
    pub growth: Option<Growth>,
    /// See [`Options::yields_to_faster_runtime`].
    pub needs_faster_runtime: bool,
    /// The last input that the faster runtime did not end in time either.
    pub slow_under_faster_runtime: String,
    /// The longest input whose output was compared.
    pub largest_compared: String,
    pub exhausted: Option<Exhausted>,
    pub warnings: Vec<Warning>,
    /// How long a fast run on a small input is waited for.
    pub timeout: Duration,
    pub peaks: Peaks,
    pub comparisons: Comparisons,
    /// The slowest run that passed, if it took more than the time limit.
    pub slowest: Option<Candidate>,
    /// The case that needed most of an unstated tolerance, with its error.
    pub least_exact: Option<(f64, Case)>,
    /// An output that is only suspect counts as right.
    pub needs_proved_outputs: bool,
    /// Shrinking passes over an input whose legality is in doubt.
    pub needs_proved_inputs: bool,
    /// The solution and the right program have both failed on a small input.
    pub fails_with_oracle: bool,
    /// The right program has shown undefined behaviour, so every answer that counts is checked for it.
    pub distrusts_oracle: bool,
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

            started: Instant::now(),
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

    /// How long runs may still start, if `--time` binds.
    pub(super) fn time_left(&self) -> Option<Duration> {
        let time = self.options.time.filter(|_| self.options.is_time_binding)?;
        Some(time.saturating_sub(self.started.elapsed()))
    }

    /// No more runs may start, but for a failure in hand.
    pub(super) fn must_stop(&self) -> bool {
        self.is_interrupted() || self.time_left() == Some(Duration::ZERO)
    }

    pub(super) fn effort(&self, budget: Duration) -> Effort {
        let (options, budget) = (self.options, budget / self.options.effort_divisor);
        let effort = Effort::new(budget, options.cases.is_some() || options.time.is_none());
        match options.hurry_after {
            Some(time) => effort.ending_by((self.started + time).max(Instant::now() + budget / 4)),
            None => effort,
        }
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

    /// Returns how many of the cases had a right answer to be held to.
    pub(super) fn note_tried(&self, cases: &[Case]) -> u64 {
        let is_vote = (self.problem.oracle.as_ref()).is_some_and(|oracle| oracle.is_vote());
        let needs_answer = self.problem.checker.needs_answer();
        let State {
            comparisons,
            seen,
            largest_compared,
            ..
        } = &mut *self.state();
        let before = comparisons.answered();
        for case in cases {
            let is_official = case.input.official.is_some();
            let count = match &case.expected {
                _ if !needs_answer || is_official => &mut comparisons.compared,
                None => {
                    comparisons.unanswered += 1;
                    continue;
                }
                Some(_) if is_vote => {
                    comparisons.voted += 1;
                    continue;
                }
                Some(expected) if expected.trim_ascii().is_empty() => &mut comparisons.empty,
                Some(_) => &mut comparisons.compared,
            };
            *count += 1;
            if case.text().len() > largest_compared.len() {
                case.text().clone_into(largest_compared);
            }
        }
        if seen.len() < MAX_DISTINCT {
            seen.extend(cases.iter().map(|case| self.hasher.hash_one(case.text())));
        }
        comparisons.answered() - before
    }

    /// Of equal errors the shortest input is kept, so that the order of threads does not matter.
    pub(super) fn note_tolerated(&self, error: f64, case: &Case) {
        let key = |error: f64, case: &Case| (-error, case.text().len(), case.text().to_owned());
        let least_exact = &mut self.state().least_exact;
        if (least_exact.as_ref())
            .is_none_or(|(most, other)| error >= *most && key(error, case) < key(*most, other))
        {
            *least_exact = Some((error, case.clone()));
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
        (FaultKind::RejectsInput, Origin::Generator { trust, .. }) => *trust == Trust::User,
        (FaultKind::RejectsInput, _) => false,
        // A spec may lack a guarantee that the brute force relies on.
        (FaultKind::Failed(_), Origin::Made) if fault.program.role == Role::BruteForce => false,
        _ => fault.program.trust == Trust::User,
    }
}
