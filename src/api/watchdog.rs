//! Ends the process when a function does not return.
//!
//! A function under test need not be `Send`, so it runs on the test's own thread, and nothing can
//! make that thread unwind. One other thread watches all tests of the process.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::Duration;

use super::Problem;

/// Time is counted in these, so a machine that sleeps or a debugger that stops adds none.
const TICK: Duration = Duration::from_millis(50);
/// What a failed test exits with. libFuzzer takes any exit for a finding.
const FAILURE_STATUS: i32 = 101;

static WATCHED: Mutex<Vec<Weak<Mutex<State>>>> = Mutex::new(Vec::new());

pub(super) struct Watch(Arc<Mutex<State>>);

struct State {
    problem: Problem,
    timeout: Duration,
    /// The function that is running, as the subject of a sentence.
    function: Option<&'static str>,
    input: String,
    waited: Duration,
}

impl Watch {
    pub(super) fn new(problem: Problem, timeout: Duration) -> Self {
        static STARTED: Once = Once::new();
        // Where there are no threads, a test runs unwatched.
        STARTED.call_once(|| drop(std::thread::Builder::new().spawn(watch_all)));
        let state = Arc::new(Mutex::new(State {
            problem,
            timeout,
            function: None,
            input: String::new(),
            waited: Duration::ZERO,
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
        input: &str,
        work: impl FnOnce() -> T,
    ) -> T {
        let mut state = lock(&self.0);
        (state.function, state.waited) = (Some(function), Duration::ZERO);
        input.clone_into(&mut state.input);
        drop(state);
        let result = work();
        lock(&self.0).function = None;
        result
    }
}

fn watch_all() {
    loop {
        std::thread::sleep(TICK);
        for state in lock(&WATCHED).iter().filter_map(Weak::upgrade) {
            let state = &mut *lock(&state);
            state.waited += TICK;
            let State {
                problem,
                timeout,
                input,
                ..
            } = &*state;
            if let Some(function) = state.function.filter(|_| state.waited - TICK > *timeout) {
                // The test harness would hold back the text of `eprintln!`, and lose it.
                let _ = writeln!(
                    std::io::stderr(),
                    "\nEndless loop on {problem}? {function} has not returned after {timeout:?} on this input:\n\n{input}\n\
                     If it is only slow, give it longer with `Test::timeout`."
                );
                std::process::exit(FAILURE_STATUS);
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
