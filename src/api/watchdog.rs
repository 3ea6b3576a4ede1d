//! Ends the process when a function does not return.
//!
//! A function under test need not be `Send`, so it runs on the test's own thread, and nothing can
//! make that thread unwind. One other thread watches all tests of the process.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::Problem;
use super::inputs::Input;

const TICK: Duration = Duration::from_millis(50);
/// No tick counts for more, so a machine that sleeps or a debugger that stops adds little time.
const LONGEST_TICK: Duration = Duration::from_millis(500);
/// What a failed test exits with. libFuzzer takes any exit for a finding.
const FAILURE_STATUS: i32 = 101;

static WATCHED: Mutex<Vec<Weak<Mutex<State>>>> = Mutex::new(Vec::new());

pub(super) struct Watch(Arc<Mutex<State>>);

struct State {
    problem: Problem,
    timeout: Duration,
    /// The function that is running, as the subject of a sentence, and its input.
    running: Option<(&'static str, Arc<Input>)>,
    waited: Duration,
    /// The folder of the test's thread in `/proc`, where there is one.
    thread: Option<PathBuf>,
    /// [`queued`] at the first tick of this call.
    queued_before: Option<Duration>,
}

impl Watch {
    pub(super) fn new(problem: Problem, timeout: Duration) -> Self {
        static STARTED: Once = Once::new();
        // Where there are no threads, a test runs unwatched.
        STARTED.call_once(|| drop(std::thread::Builder::new().spawn(watch_all)));
        thread_local!(static THREAD: Option<PathBuf> = std::fs::canonicalize("/proc/thread-self").ok());
        let state = Arc::new(Mutex::new(State {
            problem,
            timeout,
            running: None,
            waited: Duration::ZERO,
            thread: THREAD.with(Clone::clone),
            queued_before: None,
        }));
        let mut watched = lock(&WATCHED);
        watched.retain(|other| other.strong_count() > 0);
        watched.push(Arc::downgrade(&state));
        Self(state)
    }

    /// `work` must not unwind.
    pub(super) fn during<T>(
        &self,
        function: &'static str,
        input: &Arc<Input>,
        work: impl FnOnce() -> T,
    ) -> T {
        let mut state = lock(&self.0);
        (state.running, state.queued_before) = (Some((function, Arc::clone(input))), None);
        drop(state);
        let result = work();
        lock(&self.0).running = None;
        result
    }
}

fn watch_all() {
    loop {
        let start = Instant::now();
        std::thread::sleep(TICK);
        let tick = start.elapsed().min(LONGEST_TICK);
        for state in lock(&WATCHED).iter().filter_map(Weak::upgrade) {
            lock(&state).advance(tick);
        }
    }
}

impl State {
    fn advance(&mut self, tick: Duration) {
        let Some((function, input)) = &self.running else {
            return;
        };
        let queued = self.thread.as_deref().and_then(queued).unwrap_or_default();
        let Some(before) = self.queued_before else {
            (self.queued_before, self.waited) = (Some(queued), Duration::ZERO);
            return;
        };
        self.waited += tick;
        // A busy machine must not make a function look endless.
        if self.waited.saturating_sub(queued.saturating_sub(before)) <= self.timeout {
            return;
        }
        let (problem, timeout, input) = (self.problem, self.timeout, input.text());
        // The test harness would hold back the text of `eprintln!`, and lose it.
        let _ = writeln!(
            std::io::stderr(),
            "\nEndless loop on {problem}? {function} has not returned after {timeout:?} on this input:\n\n{input}\n\
             If it is only slow, give it longer with `Test::timeout`."
        );
        std::process::exit(FAILURE_STATUS);
    }
}

/// How long a thread has waited for a free processor, in all its life.
fn queued(thread: &Path) -> Option<Duration> {
    let statistics = std::fs::read_to_string(thread.join("schedstat")).ok()?;
    Some(Duration::from_nanos(
        statistics.split(' ').nth(1)?.parse().ok()?,
    ))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
