//! Ctrl-C: the first ends a search with a report, and the second ends the process at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag;
use signal_hook::iterator::Signals;

/// Signals so close together count as one, as when `timeout` signals a process and then its group.
const SAME_PRESS: Duration = Duration::from_millis(300);

pub(super) struct Interrupt {
    /// Whether the signal ends the process, as it does by default.
    is_fatal: Arc<AtomicBool>,
    pub received: Arc<AtomicBool>,
}

pub(super) static INTERRUPT: LazyLock<Interrupt> = LazyLock::new(|| {
    let interrupt = Interrupt {
        is_fatal: Arc::new(AtomicBool::new(true)),
        received: Arc::default(),
    };
    // Without the handlers, Ctrl-C only loses the finding.
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&interrupt.is_fatal))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&interrupt.received)));
    if let Ok(mut signals) = Signals::new([SIGINT]) {
        let is_fatal = Arc::clone(&interrupt.is_fatal);
        let _ = thread::Builder::new().spawn(move || {
            signals.forever().next();
            thread::sleep(SAME_PRESS);
            is_fatal.store(true, Ordering::Relaxed);
        });
    }
    interrupt
});

impl Interrupt {
    /// The next signal only sets `received`.
    pub(super) fn defer(&self) {
        self.is_fatal.store(self.was_received(), Ordering::Relaxed);
    }

    pub(super) fn stop_deferring(&self) {
        self.is_fatal.store(true, Ordering::Relaxed);
    }

    pub(super) fn was_received(&self) -> bool {
        self.received.load(Ordering::Relaxed)
    }
}

/// Holds Ctrl-C back while `write` runs, so that it leaves no half-written files.
pub(in crate::cli) fn without_interruption<T>(write: impl FnOnce() -> T) -> T {
    INTERRUPT.defer();
    let result = write();
    INTERRUPT.stop_deferring();
    if INTERRUPT.was_received() {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
    result
}
