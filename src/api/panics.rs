//! Panics as values.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`, and returns the place and message of its panic, if any, without printing them.
///
/// Shrinking repeats a panic many times, and a fuzzer's hook aborts at the first. So a hook of our
/// own goes in front, which hands on every panic that is not being caught here.
pub(super) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if CATCHING.get() {
                LAST_MESSAGE.set(Some(panic.to_string().replace('\n', " ")));
            } else {
                earlier(panic);
            }
        }));
    });
    let outer = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(outer);
    let message = LAST_MESSAGE.take();
    result.map_err(|_| message.unwrap_or_else(|| "panicked".to_owned()))
}
